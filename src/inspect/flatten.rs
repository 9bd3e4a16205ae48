//! From a value to the list of its fields.

use std::fmt::Write;

use serde::Serialize;

use super::walk::{Leaf, Part, Visitor, Walk};
use super::{Field, Value};
use crate::math::Fixed;
use crate::{BodyId, JointId};

/// Every number, flag and text in a value, each with a path that starts with `name`.
///
/// An enum gives the name of its variant, and then the variant's fields. A map's keys become part of the paths, so its
/// order does not matter to [`compare`](super::compare). If the value's `Serialize` fails, the last field says so.
pub fn fields(name: &str, value: &(impl Serialize + ?Sized)) -> Vec<Field> {
    let mut walk = Walk(Flattener { path: name.to_owned(), ..Flattener::default() });
    if value.serialize(&mut walk).is_err() {
        walk.0.fields.push(Field { path: name.to_owned(), value: Value::Text("cannot be serialised".to_owned()) });
    }
    walk.0.fields
}

#[derive(Default)]
struct Flattener {
    fields: Vec<Field>,
    path: String,
    entered: Vec<Entered>,
    /// Of the map's entry whose value comes next.
    key: Vec<Field>,
}

/// A part, and how long the path and the list of fields were before it.
struct Entered {
    part: Part,
    path: usize,
    fields: usize,
}

impl Flattener {
    /// Whether the part this many levels up is a struct of this name.
    fn is_within(&self, levels: usize, name: &str) -> bool {
        matches!(self.entered.iter().rev().nth(levels), Some(Entered { part: Part::Struct(found), .. }) if *found == name)
    }

    fn push_name(&mut self, name: &str) {
        self.path.extend((!self.path.is_empty()).then_some('.'));
        self.path.push_str(name);
    }

    fn push_key(&mut self) {
        let is_word =
            |text: &str| !text.is_empty() && text.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
        match &std::mem::take(&mut self.key)[..] {
            [Field { value: Value::Text(word), .. }] if is_word(word) => self.push_name(word),
            key => {
                let parts: Vec<_> = key.iter().map(|field| field.value.to_string()).collect();
                _ = write!(self.path, "[{}]", parts.join(", "));
            }
        }
    }
}

impl Visitor for Flattener {
    fn leaf(&mut self, leaf: Leaf<'_>) {
        let mut path = self.path.as_str();
        let value = match leaf {
            Leaf::Unsigned(bits) if self.is_within(0, "BodyId") => Value::Body(BodyId::from_bits(bits)),
            Leaf::Unsigned(bits) if self.is_within(0, "JointId") => Value::Joint(JointId::from_bits(bits)),
            Leaf::Signed(bits) if self.is_within(1, "FixedI64") && self.is_within(3, "Position") => {
                path = path.strip_suffix(".bits").unwrap_or(path);
                Value::Coordinate(Fixed::from_bits(bits))
            }
            Leaf::Bool(flag) => Value::Bool(flag),
            Leaf::Signed(number) => Value::Integer(number.into()),
            Leaf::Unsigned(number) => Value::Integer(number.into()),
            Leaf::WideSigned(number) => Value::Integer(number),
            Leaf::WideUnsigned(number) => number.try_into().map_or(Value::Text(number.to_string()), Value::Integer),
            Leaf::F32(number) => Value::F32(number),
            Leaf::F64(number) => Value::F64(number),
            Leaf::Text(text) | Leaf::Variant(_, text) => Value::Text(text.to_owned()),
            Leaf::Bytes(bytes) => Value::Text(bytes.iter().map(|byte| format!("{byte:02x}")).collect()),
            Leaf::IsSome(false) => Value::None,
            Leaf::IsSome(true) | Leaf::Length(_) => return,
        };
        self.fields.push(Field { path: path.to_owned(), value });
    }

    fn enter(&mut self, part: Part) {
        self.entered.push(Entered { part, path: self.path.len(), fields: self.fields.len() });
        match part {
            Part::Struct(_) | Part::Key => {}
            Part::Field(name) => self.push_name(name),
            Part::Index(index) => _ = write!(self.path, "[{index}]"),
            Part::Value => self.push_key(),
        }
    }

    fn leave(&mut self) {
        let Some(Entered { part, path, fields }) = self.entered.pop() else { return };
        self.path.truncate(path);
        match part {
            Part::Key => self.key = self.fields.split_off(fields),
            // One field, and not thirty-two.
            Part::Struct("Digest") => {
                let byte =
                    |field: &Field| if let Value::Integer(byte) = field.value { byte.try_into().ok() } else { None };
                if let Some(bytes) = self.fields[fields..].iter().map(byte).collect::<Option<Vec<u8>>>() {
                    self.fields.truncate(fields);
                    self.leaf(Leaf::Bytes(&bytes));
                }
            }
            _ => {}
        }
    }
}
