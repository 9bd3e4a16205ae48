//! A ball in a socket.

use serde::{Deserialize, Serialize};

use super::{Kind, Recipe};
use crate::Error;
use crate::joint::{Drive, Measure};
use crate::math::{Quat, Vec3};

/// Holds the anchors together, and lets the bodies turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[must_use]
pub struct Ball {
    /// The torque that it takes to turn it about each axis, in N·m.
    pub friction: f32,
    /// Turns it to the target.
    pub drive: Option<Drive>,
    /// The rotation of the second frame in the first.
    pub target: Quat,
}

impl Ball {
    /// A ball that turns freely.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets [`Self::friction`](#structfield.friction).
    pub const fn friction(self, friction: f32) -> Self {
        Self { friction, ..self }
    }

    /// Drives it to a rotation.
    pub fn drive(self, drive: impl Into<Drive>, target: impl Into<Quat>) -> Self {
        Self { drive: Some(drive.into()), target: target.into(), ..self }
    }

    /// All but the pin.
    pub(super) fn turning(&self, recipe: &mut Recipe) -> Result<(), Error> {
        recipe.aim(self.target)?;
        for turn in [0, 1, 2].map(Measure::Turn) {
            recipe.drive(turn, self.drive, 0.0)?;
            recipe.friction(turn, self.friction)?;
        }
        Ok(())
    }
}

impl Kind for Ball {
    fn build(&self, recipe: &mut Recipe) -> Result<(), Error> {
        recipe.pin();
        self.turning(recipe)
    }

    fn target_mut(&mut self) -> Option<(&mut Quat, Option<&mut Vec3>)> {
        Some((&mut self.target, None))
    }
}
