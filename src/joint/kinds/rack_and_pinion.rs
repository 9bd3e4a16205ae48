//! A rack and its pinion.

use serde::{Deserialize, Serialize};

use super::{Kind, Recipe};
use crate::Error;
use crate::error::check_range;
use crate::joint::Measure;
use crate::limits;

/// Ties the travel of the first body along its [axis](crate::joint::JointDef::axes) to the turning of the second about
/// its own. The rack needs a slider too, and the pinion a hinge, whose anchor this joint shares.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[must_use]
pub struct RackAndPinion {
    /// How far the rack goes for each radian, in metres. If it is negative, the rack goes the other way.
    pub radius: f32,
}

impl RackAndPinion {
    /// A pinion of this radius.
    pub const fn new(radius: f32) -> Self {
        Self { radius }
    }
}

impl Kind for RackAndPinion {
    fn build(&self, recipe: &mut Recipe) -> Result<(), Error> {
        check_range("the size of the radius", self.radius.abs(), limits::RATIO)?;
        recipe.set_ratios([self.radius, 0.0]);
        recipe.lock([Measure::Rack]);
        Ok(())
    }
}
