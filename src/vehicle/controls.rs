//! What a driver asks of a vehicle.

use serde::{Deserialize, Serialize};

use crate::Error;
use crate::error::admit;

/// The pedals and the steering wheel. The default has everything released.
///
/// ```
/// let drift = samestep::vehicle::Controls::default().throttle(0.8).steering(-1.0).handbrake(1.0);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[must_use]
#[non_exhaustive]
pub struct Controls {
    /// From -1 to 1. With an automatic gearbox its sign is the way to go, and a vehicle that goes the other way brakes
    /// first. With a manual one the gear decides, and under 0 is released.
    pub throttle: f32,
    /// From -1, full left, to 1, full right.
    pub steering: f32,
    /// From 0 to 1.
    pub brake: f32,
    /// From 0 to 1.
    pub handbrake: f32,
    /// From 0 to 1, at which the engine runs free. Starting and changing gear do not need it.
    pub clutch: f32,
}

impl Controls {
    /// Sets [`Self::throttle`](#structfield.throttle).
    pub fn throttle(self, throttle: f32) -> Self {
        Self { throttle, ..self }
    }

    /// Sets [`Self::steering`](#structfield.steering).
    pub fn steering(self, steering: f32) -> Self {
        Self { steering, ..self }
    }

    /// Sets [`Self::brake`](#structfield.brake).
    pub fn brake(self, brake: f32) -> Self {
        Self { brake, ..self }
    }

    /// Sets [`Self::handbrake`](#structfield.handbrake).
    pub fn handbrake(self, handbrake: f32) -> Self {
        Self { handbrake, ..self }
    }

    /// Sets [`Self::clutch`](#structfield.clutch).
    pub fn clutch(self, clutch: f32) -> Self {
        Self { clutch, ..self }
    }

    /// The controls as the state holds them, if they are within their ranges.
    pub(crate) fn checked(mut self) -> Result<Self, Error> {
        admit("throttle", &mut self.throttle, -1.0..=1.0)?;
        admit("steering", &mut self.steering, -1.0..=1.0)?;
        admit("brake", &mut self.brake, 0.0..=1.0)?;
        admit("handbrake", &mut self.handbrake, 0.0..=1.0)?;
        admit("clutch", &mut self.clutch, 0.0..=1.0)?;
        Ok(self)
    }
}
