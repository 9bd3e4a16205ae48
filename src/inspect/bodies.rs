//! The ids of bodies within a value.

use serde::Serialize;

use super::walk::{Leaf, Part, Visitor, Walk};
use crate::BodyId;

/// Adds them to `found`, in the value's order.
pub(crate) fn find_bodies(value: &impl Serialize, found: &mut Vec<BodyId>) {
    // The engine's own types do not fail.
    let _ = value.serialize(&mut Walk(Finder { found, is_in_id: false }));
}

struct Finder<'a> {
    found: &'a mut Vec<BodyId>,
    is_in_id: bool,
}

impl Visitor for Finder<'_> {
    fn enter(&mut self, part: Part) {
        self.is_in_id = matches!(part, Part::Struct("BodyId"));
    }

    fn leaf(&mut self, leaf: Leaf<'_>) {
        if let (true, Leaf::Unsigned(bits)) = (std::mem::take(&mut self.is_in_id), leaf) {
            self.found.push(BodyId::from_bits(bits));
        }
    }
}
