//! A weld.

use serde::{Deserialize, Serialize};

use super::{Kind, Recipe};
use crate::Error;
use crate::joint::{Axis, Measure, Spring};

/// Holds the frames together. A body with several colliders is cheaper, unless it has to bend or break.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[must_use]
pub struct Fixed {
    /// Lets the anchors part.
    pub linear: Option<Spring>,
    /// Lets it bend.
    pub angular: Option<Spring>,
}

impl Fixed {
    /// A rigid weld.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets [`Self::linear`](#structfield.linear).
    pub const fn linear(self, spring: Spring) -> Self {
        Self { linear: Some(spring), ..self }
    }

    /// Sets [`Self::angular`](#structfield.angular).
    pub const fn angular(self, spring: Spring) -> Self {
        Self { angular: Some(spring), ..self }
    }
}

impl Kind for Fixed {
    fn build(&self, recipe: &mut Recipe) -> Result<(), Error> {
        recipe.travel(&[self.linear.map_or(Axis::LOCKED, |spring| Axis::FREE.spring(spring)); 3])?;
        match self.angular {
            Some(spring) => (0..3).try_for_each(|axis| recipe.drive(Measure::Turn(axis), Some(spring.into()), 0.0)),
            None => recipe.turning(&[Axis::LOCKED; 3]),
        }
    }
}
