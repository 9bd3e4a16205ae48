//! A rope over two wheels.

use serde::{Deserialize, Serialize};

use super::{Kind, Recipe};
use crate::Error;
use crate::error::check_range;
use crate::joint::{Axis, Distance, Dof, Measure, Pose};
use crate::limits;
use crate::math::Position;

/// A rope that runs from the first anchor over two wheels, which are fixed in the world, to the second.
///
/// Its length is that of the first fall plus the ratio times that of the second. Nothing keeps an anchor from reaching
/// its wheel, so give the bodies something to stop against.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[must_use]
pub struct Pulley {
    /// Where each fall leaves its wheel.
    pub wheels: [Position; 2],
    /// How many times as hard the second body is pulled, as by a block and tackle.
    pub ratio: f32,
    /// The rope's length, and the rule for its stretch.
    pub rope: Distance,
}

impl Pulley {
    /// A pulley with a ratio of 1, whose rope is just taut.
    pub fn new(first_wheel: impl Into<Position>, second_wheel: impl Into<Position>) -> Self {
        Self { wheels: [first_wheel.into(), second_wheel.into()], ratio: 1.0, rope: Distance::rope() }
    }

    /// Sets [`Self::ratio`](#structfield.ratio).
    pub const fn ratio(self, ratio: f32) -> Self {
        Self { ratio, ..self }
    }

    /// Sets [`Self::rope`](#structfield.rope).
    pub const fn rope(self, rope: Distance) -> Self {
        Self { rope, ..self }
    }
}

impl Kind for Pulley {
    fn build(&self, recipe: &mut Recipe) -> Result<(), Error> {
        check_range("ratio", self.ratio, limits::RATIO)?;
        recipe.wheels = Some(self.wheels);
        recipe.set_ratios([self.ratio, 0.0]);
        recipe.set_length(self.rope.length)?;
        recipe.govern(Dof::X, Measure::Rope, &self.rope.stretch)
    }

    fn axis_mut(&mut self, dof: Dof) -> Option<&mut Axis> {
        self.rope.axis_mut(dof)
    }

    fn wheels_mut(&mut self) -> Option<&mut [Position; 2]> {
        Some(&mut self.wheels)
    }

    fn fit(&mut self, pose: &Pose<f32>) {
        self.rope.length.get_or_insert(pose.ropes[0].length() + pose.ropes[1].length() * self.ratio);
    }

    fn spans(&self) -> bool {
        true
    }
}
