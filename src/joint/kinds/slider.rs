//! A slider.

use serde::{Deserialize, Serialize};

use super::{Kind, Recipe};
use crate::Error;
use crate::joint::{Axis, Dof};

/// Lets the second body slide along the axis, and nothing else.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[must_use]
pub struct Slider {
    /// What acts on [`Dof::X`].
    pub travel: Axis,
}

impl Slider {
    /// A slider with this rule for its travel.
    pub const fn new(travel: Axis) -> Self {
        Self { travel }
    }
}

impl Kind for Slider {
    fn build(&self, recipe: &mut Recipe) -> Result<(), Error> {
        recipe.travel(&[self.travel, Axis::LOCKED, Axis::LOCKED])?;
        recipe.turning(&[Axis::LOCKED; 3])
    }

    fn axis_mut(&mut self, dof: Dof) -> Option<&mut Axis> {
        (dof == Dof::X).then_some(&mut self.travel)
    }
}
