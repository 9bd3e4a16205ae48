//! A motor that drives to a whole pose.

use serde::{Deserialize, Serialize};

use super::{Kind, Recipe};
use crate::Error;
use crate::joint::{Ball, Drive, Measure};
use crate::math::{Quat, Vec3};

/// Drives the second frame to a pose in the first, with limited force. Nothing is locked, so walls still stop it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[must_use]
pub struct PoseMotor {
    /// Moves it to the offset.
    pub linear: Option<Drive>,
    /// Turns it to the rotation.
    pub angular: Option<Drive>,
    /// Where the second anchor is to be in the first frame, in metres.
    pub offset: Vec3,
    /// How the second frame is to be turned in the first.
    pub rotation: Quat,
}

impl PoseMotor {
    /// A motor that holds the frames together, until it is given another [target](crate::Command::SetJointTarget).
    pub fn new(linear: Option<Drive>, angular: Option<Drive>) -> Self {
        Self { linear, angular, offset: Vec3::ZERO, rotation: Quat::IDENTITY }
    }

    /// Sets the offset and the rotation.
    pub fn target(self, offset: impl Into<Vec3>, rotation: impl Into<Quat>) -> Self {
        Self { offset: offset.into(), rotation: rotation.into(), ..self }
    }
}

impl Kind for PoseMotor {
    fn build(&self, recipe: &mut Recipe) -> Result<(), Error> {
        (0..3).try_for_each(|axis| recipe.drive(Measure::Slide(axis), self.linear, self.offset[axis.into()]))?;
        Ball { friction: 0.0, drive: self.angular, target: self.rotation }.turning(recipe)
    }

    fn target_mut(&mut self) -> Option<(&mut Quat, Option<&mut Vec3>)> {
        Some((&mut self.rotation, Some(&mut self.offset)))
    }
}
