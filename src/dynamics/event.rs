//! What happened in a step.

use serde::{Deserialize, Serialize};

use crate::{BodyId, ColliderId};

/// A change that the last step made. Events are part of the state: a snapshot restores them and the hash covers them.
///
/// In a pair, `a` is on a dynamic body, and on the one with the lower id if both are.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Event {
    /// Two colliders have come within 5 mm of each other, or pressed on each other.
    #[non_exhaustive]
    Begin {
        /// The first collider.
        a: ColliderId,
        /// The second collider.
        b: ColliderId,
    },
    /// Two colliders that had begun to touch have parted by 2 cm, or one of them is gone. Sleep ends no contact.
    #[non_exhaustive]
    End {
        /// The first collider.
        a: ColliderId,
        /// The second collider.
        b: ColliderId,
    },
    /// A body has reached the edge of the world. It stays there, touching nothing, until it is teleported.
    #[non_exhaustive]
    Frozen {
        /// The body.
        body: BodyId,
    },
}

impl Event {
    /// Ends come first, so that a pair that ends and begins in one step is left touching.
    pub(crate) fn order(&self) -> (u8, ColliderId, Option<ColliderId>) {
        match *self {
            Self::End { a, b } => (0, a, Some(b)),
            Self::Begin { a, b } => (1, a, Some(b)),
            Self::Frozen { body } => (2, ColliderId::new(body, 0), None),
        }
    }
}
