//! Typed access to a document. A field knows the way back to the top, so any fault can name its owner and key
//! without a sound file paying for a single string.

use std::ops::RangeInclusive;

use samestep::math::{Position, Quat, Vec3};

use super::document::{Node, Value};
use super::error::{Cause, Fault};
use super::keys::Table;
use crate::text::excerpt;

/// In bytes. Every warning about a thing holds a copy of its name, and so does each of its rows in a table of states.
pub(super) const LONGEST_NAME: usize = 1024;

#[derive(Clone, Copy)]
pub(super) struct Field<'a> {
    pub node: &'a Node<'a>,
    way: Way<'a>,
}

#[derive(Clone, Copy)]
enum Way<'a> {
    Top,
    /// A noun, such as "body", and a name.
    Owner(&'static str, &'a str),
    /// The name of a list, and a place in it.
    Listed(&'static str, Option<usize>),
    Key(&'a Field<'a>, &'a str),
    Index(&'a Field<'a>, usize),
}

impl<'a> Field<'a> {
    pub fn top(node: &'a Node<'a>) -> Self {
        Self { node, way: Way::Top }
    }

    /// A value that is known by the name of a list and its place there, however deep that list lies.
    pub fn listed(node: &'a Node<'a>, list: &'static str, index: Option<usize>) -> Self {
        Self { node, way: Way::Listed(list, index) }
    }

    /// The same value, with faults in it told by the name of a body or a joint instead of its index.
    pub fn of(self, noun: &'static str, name: &'a str) -> Self {
        Self { way: Way::Owner(noun, name), ..self }
    }

    /// The value of a key, if this is a table that has it. A null counts as absent.
    pub fn get(&'a self, key: &str) -> Option<Self> {
        let Value::Table(entries) = &self.node.value else { return None };
        let entry = entries.iter().find(|entry| entry.key == key && !matches!(entry.node.value, Value::Null))?;
        Some(Self { node: &entry.node, way: Way::Key(self, &entry.key) })
    }

    pub fn is_false(&self) -> bool {
        matches!(self.node.value, Value::Flag(false))
    }

    /// Reads a thing that `false` turns off.
    pub fn unless_false<T>(self, read: impl FnOnce(Self) -> Result<T, Fault>) -> Result<Option<T>, Fault> {
        (!self.is_false()).then(|| read(self)).transpose()
    }

    pub fn fault(&self, cause: Cause) -> Fault {
        self.fault_at(self.node.offset, cause)
    }

    pub fn fault_at(&self, offset: usize, cause: Cause) -> Fault {
        let (owner, key) = self.describe();
        Fault::new(offset, owner.map(|(noun, name)| (noun, name.to_owned())), key, cause)
    }

    /// Blames the engine's refusal on the key that it names, if this table has it, and otherwise on this value.
    pub fn refusal(&self, error: samestep::Error) -> Fault {
        self.key_named_by(&error).unwrap_or(*self).fault(Cause::Refused(error))
    }

    /// The same for the value of an action's effect, where the key may also stand beside it.
    pub fn refusal_beside(&self, action: &Field<'_>, error: samestep::Error) -> Fault {
        self.key_named_by(&error).or_else(|| action.key_named_by(&error)).unwrap_or(*self).fault(Cause::Refused(error))
    }

    pub fn key_named_by(&'a self, error: &samestep::Error) -> Option<Self> {
        use samestep::Error::{
            DynamicMesh, EmptyCurve, OutOfRange, OutsideWorld, ShortCapsule, UnsortedCurve, WrongKind,
        };
        let phrase = match *error {
            OutOfRange { field: "linear_damping" | "angular_damping", .. } => "damping",
            OutOfRange { field, .. } | WrongKind { refused: field, .. } => field,
            EmptyCurve { curve, .. } | UnsortedCurve { curve, .. } => curve,
            OutsideWorld => "position",
            samestep::Error::NotClosed { .. } => "pressure",
            DynamicMesh => "shape",
            ShortCapsule { .. } => "radius height",
            _ => return None,
        };
        phrase.rsplit(' ').find_map(|word| self.get(word))
    }

    pub fn expected(&self, expected: impl Into<String>) -> Fault {
        let found = match &self.node.value {
            Value::Null => "null".to_owned(),
            Value::Flag(flag) => flag.to_string(),
            Value::Number(number) => format!("{number:?}").trim_end_matches(".0").to_owned(),
            Value::Text(text) => format!("the text \"{}\"", excerpt(text)),
            Value::Date => "a date".to_owned(),
            Value::List(items) => format!("a list of {}", items.len()),
            Value::Table(_) => "a table".to_owned(),
        };
        self.expected_but(expected, found)
    }

    pub fn expected_but(&self, expected: impl Into<String>, found: impl ToString) -> Fault {
        self.fault(Cause::Expected { expected: expected.into(), found: found.to_string() })
    }

    fn describe(&self) -> (Option<(&'static str, &'a str)>, String) {
        match self.way {
            Way::Top => (None, String::new()),
            Way::Owner(noun, name) => (Some((noun, name)), String::new()),
            Way::Listed(list, index) => (None, index.map_or_else(|| list.to_owned(), |it| format!("{list}[{it}]"))),
            Way::Key(parent, key) => match parent.describe() {
                (owner, way) if way.is_empty() => (owner, key.to_owned()),
                (owner, way) => (owner, format!("{way}.{key}")),
            },
            Way::Index(parent, index) => {
                let (owner, way) = parent.describe();
                (owner, format!("{way}[{index}]"))
            }
        }
    }

    pub fn flag(self) -> Result<bool, Fault> {
        match self.node.value {
            Value::Flag(flag) => Ok(flag),
            _ => Err(self.expected("true or false")),
        }
    }

    pub fn text(self) -> Result<&'a str, Fault> {
        match &self.node.value {
            Value::Text(text) => Ok(text),
            _ => Err(self.expected("text in quotes")),
        }
    }

    pub fn name(self) -> Result<&'a str, Fault> {
        let name = self.text()?;
        if name.len() > LONGEST_NAME {
            return Err(self.expected_but(format!("at most {LONGEST_NAME} bytes"), name.len()));
        }
        Ok(name)
    }

    /// A number that is finite even as an `f32`. Zero loses its sign, which writers keep or drop as they please.
    pub fn precise_number(self) -> Result<f64, Fault> {
        match self.node.value {
            Value::Number(number) if (number as f32).is_finite() => Ok(number + 0.0),
            Value::Number(_) => Err(self.expected("a finite number, below 3.4e38")),
            _ => Err(self.expected("a number")),
        }
    }

    pub fn number(self) -> Result<f32, Fault> {
        Ok(self.precise_number()? as f32 + 0.0)
    }

    /// An angle in radians. The engine would name its limits in those, and not as the file has them.
    pub fn degrees(self, limits: RangeInclusive<f32>) -> Result<f32, Fault> {
        let degrees = Some(self.number()?).filter(|degrees| limits.contains(degrees));
        let refusal = || self.expected(format!("an angle from {} to {}", limits.start(), limits.end()));
        degrees.map(|degrees| degrees * (std::f32::consts::PI / 180.0)).ok_or_else(refusal)
    }

    /// A whole number, which may be written `60.0`.
    pub fn whole(self, most: u64) -> Result<u64, Fault> {
        match self.node.value {
            Value::Number(number) if number as u64 as f64 == number && number as u64 <= most => Ok(number as u64),
            _ => Err(self.expected(format!("a whole number from 0 to {most}"))),
        }
    }

    pub fn count(self) -> Result<u32, Fault> {
        self.whole(u32::MAX.into()).map(|count| count as u32)
    }

    /// As much of a `u64` as no `f64` on the way can have rounded.
    pub fn user_data(self) -> Result<u64, Fault> {
        self.whole((1 << f64::MANTISSA_DIGITS) - 1)
    }

    pub fn tick(self) -> Result<u64, Fault> {
        self.count().map(u64::from)
    }

    pub fn items(&'a self) -> Result<impl ExactSizeIterator<Item = Self>, Fault> {
        let Value::List(items) = &self.node.value else { return Err(self.expected("a list")) };
        Ok(items.iter().enumerate().map(move |(index, node)| Self { node, way: Way::Index(self, index) }))
    }

    /// The items of a list that TOML writes under `[[headers]]`.
    pub fn sections(&'a self) -> Result<impl ExactSizeIterator<Item = Self>, Fault> {
        self.items().map_err(|_| self.expected("a list of tables (in TOML, a header in [[double brackets]])"))
    }

    pub fn list<T>(self, read: impl FnMut(Field<'_>) -> Result<T, Fault>) -> Result<Vec<T>, Fault> {
        self.items()?.map(read).collect()
    }

    /// Refuses a list of any other length, for a reason such as "one for each triangle".
    pub fn check_length(self, length: usize, reason: &str) -> Result<(), Fault> {
        let is_right = self.items().is_ok_and(|items| items.len() == length);
        if is_right { Ok(()) } else { Err(self.expected(format!("a list of {length}, {reason}"))) }
    }

    pub fn numbers<T: Copy + Default, const N: usize>(
        self,
        read: impl Fn(Field<'_>) -> Result<T, Fault>,
    ) -> Result<[T; N], Fault> {
        let items = self.items().ok().filter(|items| items.len() == N);
        let items = items.ok_or_else(|| self.expected(format!("a list of {N} numbers")))?;
        let mut numbers = [T::default(); N];
        for (number, item) in numbers.iter_mut().zip(items) {
            *number = read(item)?;
        }
        Ok(numbers)
    }

    pub fn triple(self) -> Result<[f32; 3], Fault> {
        self.numbers(|item| item.number())
    }

    pub fn vector(self) -> Result<Vec3, Fault> {
        self.triple().map(Vec3::from)
    }

    /// A vector that is not zero.
    pub fn direction(self) -> Result<Vec3, Fault> {
        let zero = || self.fault(Cause::Expected { expected: "a direction".to_owned(), found: "[0, 0, 0]".to_owned() });
        Some(self.vector()?).filter(|&vector| vector != Vec3::ZERO).ok_or_else(zero)
    }

    pub fn position(self) -> Result<Position, Fault> {
        self.numbers::<f64, 3>(|item| item.precise_number()).map(Position::from)
    }

    pub fn rotation(self) -> Result<Quat, Fault> {
        match &self.node.value {
            Value::List(items) if items.len() == 4 => self.numbers::<f32, 4>(|item| item.number()).map(Quat::from),
            Value::Table(_) => rotation_about_axis(&self.table(&["axis", "degrees"])?),
            _ => Err(self.expected("[x, y, z, w], or a table of axis and degrees")),
        }
    }
}

fn rotation_about_axis(table: &Table<'_>) -> Result<Quat, Fault> {
    let axis = table.need("axis")?.direction()?;
    let degrees = table.need("degrees")?.precise_number()?;
    // A remainder is exact, and so the same everywhere.
    let radians = degrees % 720.0 * (std::f64::consts::PI / 180.0);
    Ok(Quat::from_axis_angle(axis, radians as f32))
}
