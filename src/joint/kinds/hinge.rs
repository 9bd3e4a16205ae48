//! A hinge.

use serde::{Deserialize, Serialize};

use super::{Kind, Recipe};
use crate::Error;
use crate::joint::{Axis, Dof};

/// Holds the anchors together, and lets the bodies turn about the axis.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[must_use]
pub struct Hinge {
    /// What acts on [`Dof::AboutX`].
    pub angle: Axis,
}

impl Hinge {
    /// A hinge with this rule for its angle.
    pub const fn new(angle: Axis) -> Self {
        Self { angle }
    }
}

impl Kind for Hinge {
    fn build(&self, recipe: &mut Recipe) -> Result<(), Error> {
        recipe.pin();
        recipe.turning(&[self.angle, Axis::LOCKED, Axis::LOCKED])
    }

    fn axis_mut(&mut self, dof: Dof) -> Option<&mut Axis> {
        (dof == Dof::AboutX).then_some(&mut self.angle)
    }
}
