//! A joint that keeps a body upright.

use serde::{Deserialize, Serialize};

use super::{Kind, Recipe};
use crate::Error;
use crate::joint::{Axis, Drive, Measure};
use crate::math::Vec3;

/// Keeps the two axes parallel, and leaves all other motion free. To the world, it keeps a body upright.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[must_use]
pub struct Parallel {
    /// Lets the axes part, and pulls them back.
    pub drive: Option<Drive>,
}

impl Parallel {
    /// A joint that does not give.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets [`Self::drive`](#structfield.drive).
    pub fn drive(self, drive: impl Into<Drive>) -> Self {
        Self { drive: Some(drive.into()) }
    }
}

impl Kind for Parallel {
    fn build(&self, recipe: &mut Recipe) -> Result<(), Error> {
        match self.drive {
            None => recipe.turning(&[Axis::FREE, Axis::LOCKED, Axis::LOCKED]),
            drive => (1..3).try_for_each(|about| recipe.drive(Measure::Swing { axis: 0, about }, drive, 0.0)),
        }
    }

    fn usual_axis(&self) -> Vec3 {
        Vec3::Y
    }
}
