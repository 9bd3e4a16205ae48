//! The description of one wheel, with its suspension and its tyre.

use serde::{Deserialize, Serialize};

use super::Curve;
use crate::error::{admit, check_vector};
use crate::math::Vec3;
use crate::{Error, limits};

/// A wheel of a [`VehicleDef`](super::VehicleDef). It moves along the chassis's y axis, and turns about its x axis.
///
/// ```
/// use samestep::vehicle::{Cast, WheelDef};
///
/// let mut front_left = WheelDef::new([-0.8, -0.1, -1.3], 0.35);
/// (front_left.steering, front_left.cast) = (0.6, Cast::Ray);
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct WheelDef {
    /// Where its hub is in the chassis at the top of its travel, in metres.
    pub position: Vec3,
    /// In metres.
    pub radius: f32,
    /// In metres. The default is 0.6 of the radius.
    pub width: f32,
    /// About its axle, in kg·m². The default is that of a disc of 24 kg at a radius of 0.35 m, scaled to its size.
    pub inertia: f32,
    /// What it finds the ground with.
    pub cast: Cast,
    /// How far it turns at full steering, in radians, as an axle's middle would. A rear wheel's is negative. The
    /// default is 0.
    pub steering: f32,
    /// Its part of the engine's torque, against the other wheels'. The default is 0.
    pub drive: f32,
    /// What holds the chassis up.
    pub suspension: Suspension,
    /// What grips the ground.
    pub tyre: Tyre,
}

/// What a wheel finds the ground with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Cast {
    /// A ray through its hub. It is the cheapest, and drops into any crack.
    Ray,
    /// A ball of its radius, which also feels what is beside it.
    Sphere,
    /// Its own shape.
    #[default]
    Cylinder,
}

/// A spring and a damper, tuned to the part of the chassis's mass that rests on them.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Suspension {
    /// From the hard stop at the top to where the spring is slack, in metres. The default is 0.25.
    pub travel: f32,
    /// In hertz. At rest the spring sags by `g / (2π · frequency)²`. The default is 1.5.
    pub frequency: f32,
    /// At 1 the chassis comes to rest without overshooting. The default is 0.75.
    pub damping_ratio: f32,
}

/// A tyre grips with its load, times its friction against the ground, times its curves. Those along and across it are
/// the half axes of one ellipse, so braking takes grip from cornering.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Tyre {
    /// It combines with the ground's as a [`Material`](crate::Material)'s does. The default is 2, which gives 1 on the
    /// default ground.
    pub friction: f32,
    /// By slip ratio: how much faster or slower than the ground the tread goes, as a share of the ground's speed. The
    /// default rises to 1 at 0.08 and falls to 0.8 at 0.6.
    pub along: Curve,
    /// By slip angle, in radians. The default rises to 1 at 0.1 and falls to 0.85 at 0.6.
    pub across: Curve,
    /// The force against rolling, as a share of the load. The default is 0.015.
    pub rolling_resistance: f32,
}

impl Default for Suspension {
    fn default() -> Self {
        Self { travel: 0.25, frequency: 1.5, damping_ratio: 0.75 }
    }
}

impl Default for Tyre {
    fn default() -> Self {
        Self {
            friction: 2.0,
            along: Curve::from([[0.0, 0.0], [0.08, 1.0], [0.6, 0.8]]),
            across: Curve::from([[0.0, 0.0], [0.1, 1.0], [0.6, 0.85]]),
            rolling_resistance: 0.015,
        }
    }
}

impl WheelDef {
    /// A wheel that is neither steered nor driven.
    pub fn new(position: impl Into<Vec3>, radius: f32) -> Self {
        let square = radius * radius;
        Self {
            position: position.into(),
            radius,
            width: 0.6 * radius,
            inertia: 280.0 * square * square * radius,
            cast: Cast::default(),
            steering: 0.0,
            drive: 0.0,
            suspension: Suspension::default(),
            tyre: Tyre::default(),
        }
    }

    pub(super) fn admit(&mut self) -> Result<(), Error> {
        check_vector("a wheel's position", self.position, limits::COLLIDER_OFFSET)?;
        self.position = self.position.flushed();
        admit("a wheel's radius", &mut self.radius, limits::WHEEL_SIZE)?;
        admit("a wheel's width", &mut self.width, limits::WHEEL_WIDTH)?;
        admit("a wheel's inertia", &mut self.inertia, limits::ROTOR_INERTIA)?;
        admit("a wheel's steering", &mut self.steering, limits::STEERING)?;
        admit("a wheel's drive", &mut self.drive, limits::DRIVE_SHARE)?;
        let Self { suspension, tyre, .. } = self;
        admit("the suspension's travel", &mut suspension.travel, limits::TRAVEL)?;
        admit("the suspension's frequency", &mut suspension.frequency, limits::VEHICLE_FREQUENCY)?;
        admit("the suspension's damping_ratio", &mut suspension.damping_ratio, limits::DAMPING_RATIO)?;
        admit("a tyre's friction", &mut tyre.friction, limits::FRICTION)?;
        admit("a tyre's rolling_resistance", &mut tyre.rolling_resistance, 0.0..=1.0)?;
        tyre.along.admit("a tyre's curve along", limits::FRICTION)?;
        tyre.across.admit("a tyre's curve across", limits::FRICTION)
    }
}
