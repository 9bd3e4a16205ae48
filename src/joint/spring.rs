//! Springs, and drives that are springs with a limit on their force.

use serde::{Deserialize, Serialize};

/// A damped spring. Its units are those of its axis: metres and newtons, or radians and newton-metres.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Spring {
    /// Tuned to the joint's two bodies, whatever they weigh. It does not know what else hangs on them.
    Frequency {
        /// How often the two would swing, in hertz.
        frequency: f32,
        /// 0 swings for ever, and 1 comes to rest soonest.
        damping_ratio: f32,
    },
    /// The same force whatever it holds.
    Stiffness {
        /// The force for each unit of displacement.
        stiffness: f32,
        /// The force for each unit of speed.
        damping: f32,
    },
    /// The same acceleration whatever its two bodies weigh. Unlike a frequency, this can describe a damper alone.
    Acceleration {
        /// The acceleration for each unit of displacement, in 1/s².
        stiffness: f32,
        /// The acceleration for each unit of speed, in 1/s.
        damping: f32,
    },
}

impl Spring {
    /// A [`Spring::Frequency`].
    pub const fn new(frequency: f32, damping_ratio: f32) -> Self {
        Self::Frequency { frequency, damping_ratio }
    }

    /// A [`Spring::Stiffness`].
    pub const fn with_stiffness(stiffness: f32, damping: f32) -> Self {
        Self::Stiffness { stiffness, damping }
    }

    /// Whether it has no stiffness.
    pub(crate) fn is_damper(self) -> bool {
        let (Self::Frequency { frequency: strength, .. }
        | Self::Stiffness { stiffness: strength, .. }
        | Self::Acceleration { stiffness: strength, .. }) = self;
        strength == 0.0
    }

    /// A [`Spring::Acceleration`].
    pub const fn with_acceleration(stiffness: f32, damping: f32) -> Self {
        Self::Acceleration { stiffness, damping }
    }
}

impl Default for Spring {
    /// 10 Hz, critically damped.
    fn default() -> Self {
        Self::new(10.0, 1.0)
    }
}

/// What pulls a joint to its target, along or about several axes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Drive {
    /// How hard it pulls.
    pub spring: Spring,
    /// The most that it pulls on each axis, in N or N·m. It may be infinite.
    pub max_force: f32,
}

impl Drive {
    /// A drive from its fields.
    pub const fn new(spring: Spring, max_force: f32) -> Self {
        Self { spring, max_force }
    }
}

impl From<Spring> for Drive {
    fn from(spring: Spring) -> Self {
        Self::new(spring, f32::INFINITY)
    }
}
