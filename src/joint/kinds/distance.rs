//! A rod, a rope or a spring between two points.

use serde::{Deserialize, Serialize};

use super::{Kind, Recipe};
use crate::Error;
use crate::joint::{Axis, Dof, Measure, Pose, Spring};

/// Governs the distance between the anchors.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[must_use]
pub struct Distance {
    /// In metres. If there is none, it becomes the distance between the anchors when the joint is made.
    pub length: Option<f32>,
    /// The distance less the length, as [`Dof::X`].
    pub stretch: Axis,
}

impl Distance {
    /// A joint with any rule for its stretch.
    pub const fn new(stretch: Axis) -> Self {
        Self { length: None, stretch }
    }

    /// Keeps its length.
    pub const fn rod() -> Self {
        Self::new(Axis::LOCKED)
    }

    /// Goes slack, but does not stretch.
    pub fn rope() -> Self {
        Self::new(Axis::FREE.limits(f32::NEG_INFINITY..=0.0))
    }

    /// Pulls and pushes back to its length.
    pub const fn spring(spring: Spring) -> Self {
        Self::new(Axis::FREE.spring(spring))
    }

    /// Sets [`Self::length`](#structfield.length).
    pub const fn length(self, length: f32) -> Self {
        Self { length: Some(length), ..self }
    }
}

impl Kind for Distance {
    fn build(&self, recipe: &mut Recipe) -> Result<(), Error> {
        recipe.set_length(self.length)?;
        recipe.govern(Dof::X, Measure::Span, &self.stretch)
    }

    fn axis_mut(&mut self, dof: Dof) -> Option<&mut Axis> {
        (dof == Dof::X).then_some(&mut self.stretch)
    }

    fn fit(&mut self, pose: &Pose<f32>) {
        self.length.get_or_insert(pose.gap.length());
    }

    fn spans(&self) -> bool {
        true
    }
}
