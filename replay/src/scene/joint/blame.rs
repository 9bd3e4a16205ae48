//! Places a refused joint. The engine says which number it refuses, but not on which of the axes or springs it is.

use samestep::Error;

use super::values;
use crate::scene::document::Value;
use crate::scene::error::{Cause, Fault};
use crate::scene::field::Field;

/// The keys that hold places in the world.
const PLACES: [&str; 4] = ["anchor", "anchors", "frames", "wheels"];

pub(in crate::scene) fn blame(joint: &Field<'_>, error: Error) -> Fault {
    let mut places = PLACES.into_iter().filter_map(|key| joint.get(key));
    match (&error, places.next(), places.next()) {
        (Error::OutsideWorld, Some(only), None) => only.fault(Cause::Refused(error)),
        _ => search(joint, &error).unwrap_or_else(|| joint.refusal(error)),
    }
}

/// The innermost key that the error speaks of and that holds the refused value.
pub(in crate::scene) fn search(table: &Field<'_>, error: &Error) -> Option<Fault> {
    let Value::Table(entries) = &table.node.value else { return None };
    entries.iter().find_map(|entry| {
        let value = table.get(&entry.key)?;
        let here = || is_guilty(&entry.key, value, error).then(|| value.fault(Cause::Refused(error.clone())));
        search(&value, error).or_else(here)
    })
}

fn is_guilty(key: &str, field: Field<'_>, error: &Error) -> bool {
    match *error {
        Error::ReversedLimits { min, max, .. } if key == "limits" => {
            values::limits(field).is_ok_and(|limits| limits.is_some_and(|it| (it.min, it.max) == (min, max)))
        }
        Error::OutOfRange { field: phrase, value, .. } => {
            let word = key.trim_end_matches('s').replace('_', " ");
            match phrase.rsplit_once(" to the ") {
                // An angle between two keys is written in neither, and is the fault of the second.
                Some((_, second)) => second == key,
                None => {
                    word.len() > 1 && phrase.replace('_', " ").contains(&word) && holds(&field.node.value, value as f32)
                }
            }
        }
        _ => false,
    }
}

fn holds(value: &Value<'_>, refused: f32) -> bool {
    match value {
        Value::Number(number) => *number as f32 == refused,
        Value::List(items) => items.iter().any(|item| holds(&item.value, refused)),
        Value::Table(entries) => entries.iter().any(|entry| holds(&entry.node.value, refused)),
        _ => false,
    }
}
