//! The Rust values that JavaScript holds. Each has a number that is never used again, so a stale one is an error.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::marker::PhantomData;
use std::rc::Rc;

use wasm_bindgen::prelude::*;

#[cfg(test)]
use super::Module;
use super::{Exception, FromJs, Names, Thrown, ToJs, host};

thread_local! {
    static OBJECTS: RefCell<BTreeMap<u64, Rc<dyn Any>>> = const { RefCell::new(BTreeMap::new()) };
    static MADE: Cell<u64> = const { Cell::new(0) };
}

pub trait Object: 'static {
    const CLASS: &str;
}

/// Gives Rust types their classes.
macro_rules! objects {
    ($($type:ty as $class:literal),* $(,)?) => {
        $(impl $crate::boundary::objects::Object for $type {
            const CLASS: &str = $class;
        })*
    };
}
pub(crate) use objects;

/// A value that JavaScript holds too. A call keeps it alive, even if a callback frees it.
pub struct Shared<T>(Rc<RefCell<T>>);

impl<T: Object> Shared<T> {
    pub fn new(value: T) -> Self {
        Self(Rc::new(RefCell::new(value)))
    }

    pub fn of(object: Rc<dyn Any>) -> Result<Self, Rc<dyn Any>> {
        object.downcast().map(Self)
    }

    pub fn read(&self) -> Thrown<std::cell::Ref<'_, T>> {
        self.0.try_borrow().map_err(|_| busy(T::CLASS))
    }

    pub fn write(&self) -> Thrown<std::cell::RefMut<'_, T>> {
        self.0.try_borrow_mut().map_err(|_| busy(T::CLASS))
    }

    pub fn register(&self) -> Handle<T> {
        Handle(register(self.0.clone()), PhantomData)
    }
}

fn register(object: Rc<dyn Any>) -> f64 {
    MADE.set(MADE.get() + 1);
    OBJECTS.with_borrow_mut(|objects| objects.insert(MADE.get(), object));
    MADE.get() as f64
}

fn busy(class: &str) -> Exception {
    Exception::usage("Busy", &format!("the {class} is in use by the call that this callback is inside"))
}

/// The value behind an object of any class. `class` is the one that was wanted.
pub fn find(object: &JsValue, class: &str) -> Thrown<Rc<dyn Any>> {
    let handle = host::handle_of(object)? as u64;
    if handle == 0 {
        return Err(wrong_class(class));
    }
    let found = OBJECTS.with_borrow(|objects| objects.get(&handle).cloned());
    found.ok_or_else(|| Exception::usage("Freed", "the object has been freed"))
}

pub fn wrong_class(class: &str) -> Exception {
    Exception::misfit(&format!("must be a {class}"))
}

impl<T: Object> FromJs for Shared<T> {
    fn from_js(object: &JsValue) -> Thrown<Self> {
        Self::of(find(object, T::CLASS)?).map_err(|_| wrong_class(T::CLASS))
    }

    #[cfg(test)]
    fn accepted(_: &mut Module) -> String {
        T::CLASS.to_owned()
    }
}

/// A value's number. It becomes a new object of its class, which then owns it.
pub struct Handle<T>(pub f64, PhantomData<T>);

impl<T: Object> From<T> for Handle<T> {
    fn from(value: T) -> Self {
        Shared::new(value).register()
    }
}

impl<T: Object> ToJs for Handle<T> {
    fn to_js(&self) -> JsValue {
        host::resource(&Names(T::CLASS).to_js(), self.0)
    }

    #[cfg(test)]
    fn returned(_: &mut Module) -> String {
        T::CLASS.to_owned()
    }
}

/// What a constructor returns: the number alone, for the object that is being made.
pub struct New(f64);

impl New {
    pub fn of(value: impl Object) -> Self {
        Self(Handle::from(value).0)
    }
}

to_js! { New as "number": |it| JsValue::from(it.0) }

/// Lends nothing, for constructors and static members.
pub fn nothing(_: &JsValue, work: impl FnOnce(()) -> Thrown<JsValue>) -> Thrown<JsValue> {
    work(())
}

/// Declares functions for the `via` of a class, each of which lends one type to be changed.
macro_rules! lenders {
    ($($name:ident: $type:ty),* $(,)?) => {$(
        fn $name(
            this: &wasm_bindgen::JsValue,
            work: impl FnOnce(&mut $type) -> $crate::boundary::Thrown<wasm_bindgen::JsValue>,
        ) -> $crate::boundary::Thrown<wasm_bindgen::JsValue> {
            let shared = <$crate::boundary::objects::Shared<$type> as $crate::boundary::FromJs>::from_js(this)?;
            work(&mut *shared.write()?)
        }
    )*};
}
pub(crate) use lenders;

#[wasm_bindgen]
pub fn release(handle: f64) {
    // Dropping it may call back, so that waits until the table is let go.
    let _object = OBJECTS.with_borrow_mut(|objects| objects.remove(&(handle as u64)));
}

#[wasm_bindgen(js_name = liveObjects)]
pub fn live_objects() -> usize {
    OBJECTS.with_borrow(BTreeMap::len)
}
