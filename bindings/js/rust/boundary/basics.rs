//! Numbers, text, options and lists.

use std::time::Duration;

use wasm_bindgen::JsValue;

#[cfg(test)]
use super::Module;
use super::{Exception, FromJs, Thrown, ToJs, host};

/// The largest whole number up to which a JavaScript number holds them all.
const MAX_SAFE: u64 = (1 << 53) - 1;

pub struct Bytes(pub Vec<u8>);
pub struct Floats(pub Vec<f32>);

macro_rules! integers {
    ($($type:ty),*) => {$(
        from_js! { $type as "number": |value| host::integer(value, Self::MIN as f64, Self::MAX as f64)? as Self }
        to_js! { $type as "number": |it| JsValue::from(*it as f64) }
    )*};
}

integers!(i8, u8, u16, i32, u32, usize);
from_js! {
    f32 as "number": |value| host::number(value)? as f32,
    f64 as "number": |value| host::number(value)?,
    u64 as "Integer": |value| host::wide(value)?,
    bool as "boolean": |value| host::flag(value)?,
    String as "string": |value| host::text(value)?,
    Bytes as "Bytes": |value| Self(host::bytes(value)?),
    Duration as "number": |value| {
        let seconds = Self::try_from_secs_f64(host::number(value)?);
        seconds.map_err(|_| Exception::misfit("must be a finite number of seconds, and not negative"))?
    }
}
to_js! {
    () as "void": |_| JsValue::UNDEFINED,
    f32 as "number": |it| JsValue::from(*it),
    f64 as "number": |it| JsValue::from(*it),
    u64 as "Integer": |it| if *it <= MAX_SAFE { JsValue::from(*it as f64) } else { JsValue::from(*it) },
    bool as "boolean": |it| JsValue::from(*it),
    &str as "string": |it| JsValue::from(*it),
    String as "string": |it| JsValue::from(it),
    Bytes as "Uint8Array<ArrayBuffer>": |it| host::copy_bytes(&it.0),
    Floats as "Float32Array<ArrayBuffer>": |it| host::copy_floats(&it.0)
}

impl<T: FromJs> FromJs for Option<T> {
    fn from_js(value: &JsValue) -> Thrown<Self> {
        if value.is_null_or_undefined() { Ok(None) } else { T::from_js(value).map(Some) }
    }

    #[cfg(test)]
    fn accepted(module: &mut Module) -> String {
        format!("{} | null | undefined", T::accepted(module))
    }
}

impl<T: ToJs> ToJs for Option<T> {
    fn to_js(&self) -> JsValue {
        self.as_ref().map_or(JsValue::NULL, T::to_js)
    }

    #[cfg(test)]
    fn returned(module: &mut Module) -> String {
        format!("{} | null", T::returned(module))
    }
}

impl<T: FromJs> FromJs for Vec<T> {
    fn from_js(list: &JsValue) -> Thrown<Self> {
        let mut items = Self::new();
        for index in 0..host::count(list, T::WIDTH)? {
            items.try_reserve(1).map_err(|_| Exception::misfit("does not fit in the module's memory"))?;
            items.push(item(list, index, T::WIDTH)?);
        }
        Ok(items)
    }

    #[cfg(test)]
    fn accepted(module: &mut Module) -> String {
        let item = T::accepted(module);
        let flat = if T::WIDTH > 1 || item == "number" { " | NumberArray" } else { "" };
        format!("ReadonlyArray<{item}>{flat}")
    }
}

fn item<T: FromJs>(list: &JsValue, index: u32, width: u32) -> Thrown<T> {
    T::from_js(&host::item(list, index, width)?).map_err(|error| error.within(index))
}

fn check_count(list: &JsValue, count: usize) -> Thrown<()> {
    let found = host::count(list, 1)? as usize;
    if found == count { Ok(()) } else { Err(Exception::misfit(&format!("must have {count} items, but has {found}"))) }
}

impl<T: ToJs> ToJs for Vec<T> {
    fn to_js(&self) -> JsValue {
        host::list(self.iter().map(T::to_js).collect())
    }

    #[cfg(test)]
    fn returned(module: &mut Module) -> String {
        format!("Array<{}>", T::returned(module))
    }
}

impl<T: FromJs, const N: usize> FromJs for [T; N] {
    const WIDTH: u32 = N as u32;

    fn from_js(list: &JsValue) -> Thrown<Self> {
        check_count(list, N)?;
        let items = (0..Self::WIDTH).map(|index| item(list, index, 1)).collect::<Thrown<Vec<T>>>()?;
        Ok(items.try_into().unwrap_or_else(|_| unreachable!("there are N of them")))
    }

    #[cfg(test)]
    fn accepted(module: &mut Module) -> String {
        format!("readonly [{}]", vec![T::accepted(module); N].join(", "))
    }
}

impl<T: ToJs, const N: usize> ToJs for [T; N] {
    fn to_js(&self) -> JsValue {
        host::list(self.iter().map(T::to_js).collect())
    }

    #[cfg(test)]
    fn returned(module: &mut Module) -> String {
        format!("[{}]", vec![T::returned(module); N].join(", "))
    }
}

impl<A: FromJs, B: FromJs> FromJs for (A, B) {
    fn from_js(list: &JsValue) -> Thrown<Self> {
        check_count(list, 2)?;
        Ok((item(list, 0, 1)?, item(list, 1, 1)?))
    }

    #[cfg(test)]
    fn accepted(module: &mut Module) -> String {
        format!("readonly [{}, {}]", A::accepted(module), B::accepted(module))
    }
}

impl<A: ToJs, B: ToJs> ToJs for (A, B) {
    fn to_js(&self) -> JsValue {
        host::list(vec![self.0.to_js(), self.1.to_js()])
    }

    #[cfg(test)]
    fn returned(module: &mut Module) -> String {
        format!("[{}, {}]", A::returned(module), B::returned(module))
    }
}
