//! Names for bodies, colliders, joints and moments. Every order in the engine comes from comparing these.

use std::fmt;
use std::ops::{Add, AddAssign};

use serde::{Deserialize, Serialize};

/// A number of steps since the world was made.
///
/// ```
/// use samestep::Tick;
///
/// let reloaded = Tick(100) + 30;
/// assert_eq!((reloaded.since(Tick(120)), reloaded.saturating_sub(200)), (10, Tick(0)));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Tick(pub u64);

impl Tick {
    /// How many ticks after `earlier` this is, or 0 if it is before.
    pub const fn since(self, earlier: Self) -> u64 {
        self.0.saturating_sub(earlier.0)
    }

    /// The tick that is this many before, or tick 0.
    #[must_use]
    pub const fn saturating_sub(self, ticks: u64) -> Self {
        Self(self.0.saturating_sub(ticks))
    }
}

impl Add<u64> for Tick {
    type Output = Self;

    fn add(self, ticks: u64) -> Self {
        Self(self.0 + ticks)
    }
}

impl AddAssign<u64> for Tick {
    fn add_assign(&mut self, ticks: u64) {
        self.0 += ticks;
    }
}

impl fmt::Display for Tick {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

/// An id that is a key which the game chose, or else comes from a counter in the world's state.
macro_rules! keyed_id {
    ($name:ident, $noun:literal, $key:literal) => {
        #[doc = concat!("Names a ", $noun, ": by a key that the game chose, or else by a counter in the world's state.")]
        ///
        /// A counter is rolled back with the world, so an id from a mispredicted tick may name another one afterwards.
        /// A key always names the same one. Keys sort before counters.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub struct $name(u64);

        impl $name {
            /// The largest key that a game may choose.
            pub const MAX_KEY: u64 = (1 << 63) - 1;
            /// Names nothing, and sorts after all that do.
            pub(crate) const NONE: Self = Self(u64::MAX);

            #[doc = concat!("The id of the ", $noun, " with this [key](", $key, ").")]
            /// A key over [`Self::MAX_KEY`] names none.
            pub const fn from_key(key: u64) -> Self {
                if key <= Self::MAX_KEY { Self(key) } else { Self::NONE }
            }

            /// The key, if the game chose one.
            pub const fn key(self) -> Option<u64> {
                if self.0 <= Self::MAX_KEY { Some(self.0) } else { None }
            }

            /// The id as a number, in the same order. A key is its own number.
            pub const fn to_bits(self) -> u64 {
                self.0
            }

            /// The id that [`Self::to_bits`] gave this number for.
            pub const fn from_bits(bits: u64) -> Self {
                Self(bits)
            }

            /// The id of the one that is made without a key after `count` others.
            pub(crate) const fn from_counter(count: u64) -> Self {
                Self(count | !Self::MAX_KEY)
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                match self.key() {
                    Some(key) => write!(formatter, "the {} with key {key}", $noun),
                    None => write!(formatter, "{} number {}", $noun, self.0 & Self::MAX_KEY),
                }
            }
        }
    };
}

keyed_id!(BodyId, "body", "crate::BodyDef::key");
keyed_id!(JointId, "joint", "crate::joint::JointDef::key");

/// Names a collider, by its body and its place among that body's colliders.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ColliderId {
    body: BodyId,
    index: u32,
}

impl ColliderId {
    /// The collider that was given to `body` after `index` others.
    pub const fn new(body: BodyId, index: u32) -> Self {
        Self { body, index }
    }

    /// The body that owns the collider.
    pub const fn body(self) -> BodyId {
        self.body
    }

    /// How many colliders the body was given before this one.
    pub const fn index(self) -> u32 {
        self.index
    }
}
