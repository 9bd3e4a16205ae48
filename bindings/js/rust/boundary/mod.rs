//! How values, objects and errors pass between the two languages.

#[macro_use]
mod class;
#[macro_use]
mod records;

mod basics;
mod exception;
pub mod host;
mod names;
pub mod objects;

use wasm_bindgen::JsValue;

pub use self::basics::{Bytes, Floats};
pub use self::exception::{Exception, Thrown};
pub use self::names::{Names, argument};
#[cfg(test)]
pub use crate::typescript::{Class, Member, Module};

pub trait FromJs: Sized {
    /// How many numbers one takes in a typed array.
    const WIDTH: u32 = 1;

    fn from_js(value: &JsValue) -> Thrown<Self>;

    /// The TypeScript type that it is read from, with all that that needs declared.
    #[cfg(test)]
    fn accepted(module: &mut Module) -> String;
}

pub trait ToJs {
    fn to_js(&self) -> JsValue;

    /// The TypeScript type that it becomes, with all that that needs declared.
    #[cfg(test)]
    fn returned(module: &mut Module) -> String;
}
