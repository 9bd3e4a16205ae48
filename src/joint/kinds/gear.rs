//! A pair of gears.

use serde::{Deserialize, Serialize};

use super::{Kind, Recipe};
use crate::Error;
use crate::error::check_range;
use crate::joint::Measure;
use crate::limits;

/// Ties the turning of two bodies, each about its own [axis](crate::joint::JointDef::axes). Each needs a hinge too.
///
/// Turning counts against the line between the anchors, so a gearbox may ride on a moving body.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[must_use]
pub struct Gear {
    /// The first body's turns for each turn of the second in the other direction: the second's teeth over the
    /// first's. A negative ratio turns both the same way, as a belt does.
    pub ratio: f32,
}

impl Gear {
    /// Gears with this ratio.
    pub const fn new(ratio: f32) -> Self {
        Self { ratio }
    }
}

impl Kind for Gear {
    fn build(&self, recipe: &mut Recipe) -> Result<(), Error> {
        check_range("the size of the ratio", self.ratio.abs(), limits::RATIO)?;
        recipe.set_ratios([self.ratio, 0.0]);
        recipe.lock([Measure::Gear]);
        Ok(())
    }

    fn spans(&self) -> bool {
        true
    }
}
