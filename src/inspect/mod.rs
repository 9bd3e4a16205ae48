//! Names for the numbers in a value, so that a desync is a field with two values and not two hashes.
//!
//! It works on anything that implements `Serialize`: the engine's state, a command, or a game's own state.
//!
//! ```
//! use samestep::inspect;
//!
//! #[derive(serde::Serialize)]
//! struct Player {
//!     health: f32,
//!     ammunition: [u8; 2],
//! }
//!
//! let ours = inspect::fields("player", &Player { health: 80.0, ammunition: [6, 1] });
//! let theirs = inspect::fields("player", &Player { health: 80.0_f32.next_up(), ammunition: [6, 1] });
//! assert_eq!(ours[2].path, "player.ammunition[1]");
//!
//! let differences = inspect::compare(&ours, &theirs);
//! assert_eq!((differences[0].path.as_str(), differences[0].ulps()), ("player.health", Some(1)));
//! ```

mod bodies;
mod checksum;
mod flatten;
mod value;
mod walk;

use std::collections::BTreeMap;

pub(crate) use bodies::find_bodies;
pub use checksum::checksum;
pub use flatten::fields;
use serde::{Deserialize, Serialize};
pub use value::Value;

/// One number, flag or text within a value.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Field {
    /// The way to it, such as `velocity.x` or `points[2].separation`.
    pub path: String,
    /// What it holds.
    pub value: Value,
}

/// A field whose bits differ between two values.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct FieldDifference {
    /// As in [`Field`].
    pub path: String,
    /// What each side holds, if it has the field at all.
    pub values: [Option<Value>; 2],
}

impl FieldDifference {
    /// How many representable values apart the two are, if they are floats or coordinates of one kind.
    pub fn ulps(&self) -> Option<u64> {
        let [Some(a), Some(b)] = &self.values else { return None };
        a.ulps_from(b)
    }
}

/// The fields that differ, in the order of `a`, and then those that only `b` has.
pub fn compare(a: &[Field], b: &[Field]) -> Vec<FieldDifference> {
    if a == b {
        return Vec::new();
    }
    // Fields that share a path are matched in their order.
    let mut unmatched: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
    b.iter().enumerate().rev().for_each(|(index, field)| unmatched.entry(&field.path).or_default().push(index));
    let mut pairs: Vec<_> = a
        .iter()
        .map(|field| (field, [Some(field), unmatched.get_mut(&*field.path).and_then(Vec::pop).map(|index| &b[index])]))
        .collect();
    let mut rest: Vec<usize> = unmatched.into_values().flatten().collect();
    rest.sort_unstable();
    pairs.extend(rest.into_iter().map(|index| (&b[index], [None, Some(&b[index])])));
    let difference = |(field, both): (&Field, [Option<&Field>; 2])| FieldDifference {
        path: field.path.clone(),
        values: both.map(|field| field.map(|field| field.value.clone())),
    };
    pairs.into_iter().filter(|(_, [a, b])| a != b).map(difference).collect()
}
