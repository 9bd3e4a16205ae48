//! Names of fields, variants and classes. A string is slow to pass, so each list of them passes once.

use std::cell::RefCell;
use std::collections::BTreeMap;

use wasm_bindgen::JsValue;

use super::{Exception, FromJs, Thrown, host};

thread_local! {
    /// By address and length.
    static PASSED: RefCell<BTreeMap<(usize, usize), JsValue>> = const { RefCell::new(BTreeMap::new()) };
}

/// Words with spaces between them, which JavaScript sees in camel case.
#[derive(Clone, Copy)]
pub struct Names(pub &'static str);

impl Names {
    #[inline(never)]
    pub fn to_js(self) -> JsValue {
        let key = (self.0.as_ptr().addr(), self.0.len());
        PASSED.with_borrow_mut(|passed| passed.entry(key).or_insert_with(|| host::names(self.0)).clone())
    }

    #[inline(never)]
    pub fn word(self, index: u32) -> JsValue {
        host::at(&self.to_js(), index)
    }

    /// The place of the word that `value` is.
    #[inline(never)]
    pub fn choose(self, value: &JsValue) -> Thrown<usize> {
        Ok(host::choose(&self.to_js(), value)? as usize)
    }

    /// The place of the word that is the `type` of `value`, and its other fields.
    #[inline(never)]
    pub fn untag(self, value: &JsValue) -> Thrown<(usize, JsValue)> {
        let pair = host::untag(&self.to_js(), value)?;
        Ok((usize::from_js(&host::at(&pair, 0))?, host::at(&pair, 1)))
    }

    /// Refuses an object that has any other field.
    #[inline(never)]
    pub fn pick(self, object: &JsValue) -> Thrown<Fields> {
        Ok(Fields { names: self, values: host::pick(&self.to_js(), object)?, next: 0 })
    }

    #[inline(never)]
    pub fn assemble(self, values: Vec<JsValue>) -> JsValue {
        host::assemble(&self.to_js(), values)
    }
}

/// An object's fields, in the order of their names.
pub struct Fields {
    names: Names,
    values: JsValue,
    next: u32,
}

impl Fields {
    #[inline(never)]
    pub fn take<T: FromJs>(&mut self) -> Thrown<T> {
        self.next += 1;
        T::from_js(&host::at(&self.values, self.next - 1)).map_err(|error| self.blame(error))
    }

    /// Only `undefined` is left out, so that `null` can take away what is there by default.
    #[inline(never)]
    pub fn given<T: FromJs>(&mut self) -> Thrown<Option<T>> {
        if host::at(&self.values, self.next).is_undefined() {
            self.next += 1;
            return Ok(None);
        }
        self.take().map(Some)
    }

    #[inline(never)]
    fn blame(&self, error: Exception) -> Exception {
        error.within(self.names.word(self.next - 1))
    }
}

#[inline(never)]
pub fn argument<T: FromJs>(value: &JsValue, name: &'static str) -> Thrown<T> {
    T::from_js(value).map_err(|error| error.within(Names(name).word(0)))
}
