//! Vehicles that drive well as they are, at any size and mass.
//!
//! Times scale with the root of the length, as a pendulum's do, so a toy handles as a truck does in a film run fast.

use std::f32::consts::TAU;

use super::drivetrain::RPM;
use super::{AntiRollBar, Balance, Brakes, Curve, DrivenWheels, Suspension, Tracks, VehicleDef, WheelDef};
use crate::error::check_range;
use crate::math::{self, Real, Vec3};
use crate::{BodyDef, BodyKind, Error, Shape, limits};

/// The gravity that presets are tuned for, in m/s².
const GRAVITY: f32 = 9.81;
/// The share of its travel by which a spring sags.
const SAG: f32 = 0.4;

/// A chassis, and wheels and an engine that suit it. The [module](super) has an example.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Preset {
    /// Of the chassis: a box, until it is replaced.
    pub shape: Shape,
    /// In kg.
    pub mass: f32,
    /// In the chassis. It is low enough that the vehicle slides before it tips.
    pub centre_of_mass: Vec3,
    /// What to [give](crate::World::set_vehicle) the chassis.
    pub vehicle: VehicleDef,
}

impl Preset {
    /// A car whose chassis has this width, height and length in metres and this mass in kg. It has four driven
    /// wheels, anti-roll bars and anti-lock brakes. At 4.2 m it does about 50 m/s.
    ///
    /// At rest its underside is 0.056 of its length above the ground.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] for a size outside 0.1 to 100 m, or a mass outside 0.01 kg to 10,000 t.
    pub fn car(size: impl Into<Vec3>, mass: f32) -> Result<Self, Error> {
        let plan = Plan::new(size.into(), mass, 0.08)?;
        let x = (0.5 * plan.size.x - 0.3 * plan.radius).greater(0.25 * plan.size.x);
        let z = 0.32 * plan.size.z;
        let mut def = plan.running_gear(&[[-x, -z], [x, -z], [-x, z], [x, z]], 0.6, 27.0).drive(DrivenWheels::All);
        for front in &mut def.wheels[..2] {
            front.steering = 0.6;
            // Less grip in front makes a car at its limit run wide, and not spin.
            front.tyre.friction *= 0.85;
        }
        let spring = 0.25 * mass * GRAVITY / (SAG * plan.travel());
        def.anti_roll_bars = vec![AntiRollBar::new([0, 1], 0.6 * spring), AntiRollBar::new([2, 3], 0.4 * spring)];
        def.steering.cornering = Some(0.9 * GRAVITY);
        plan.finish(def, 0.55 * x)
    }

    /// As [`Self::car`], on two tracks of six wheels. At 6.4 m it does about 18 m/s.
    ///
    /// At rest its underside is 0.042 of its length above the ground.
    ///
    /// # Errors
    /// As for [`Self::car`].
    pub fn tank(size: impl Into<Vec3>, mass: f32) -> Result<Self, Error> {
        let plan = Plan::new(size.into(), mass, 0.06)?;
        let x = (0.5 * plan.size.x - 0.5 * plan.radius).greater(0.25 * plan.size.x);
        let axles = [-0.4, -0.24, -0.08, 0.08, 0.24, 0.4].map(|z| z * plan.size.z);
        let mut def = plan.running_gear(&axles.map(|z| [[-x, z], [x, z]]).concat(), 0.9, 7.5);
        for wheel in &mut def.wheels {
            (wheel.width, wheel.drive, wheel.tyre.rolling_resistance) = (plan.radius, 1.0, 0.03);
            wheel.tyre.across = Curve::from([[0.0, 0.0], [0.1, 0.7]]);
        }
        def.tracks = Some(Tracks::new(2.0 * x * 3.0 / math::sqrt(plan.size.z), mass * GRAVITY));
        (def.steering.cornering, def.brakes.front_bias, def.brakes.anti_lock) = (Some(0.5 * GRAVITY), 0.5, false);
        // The brakes must hold both tracks against the steering.
        def.brakes.torque *= 1.6;
        def.brakes.handbrake = def.brakes.torque;
        plan.finish(def, 0.6 * x)
    }

    /// As [`Self::car`], on two wheels, of which the rear is driven. It balances by itself. At 2 m it does about 45
    /// m/s.
    ///
    /// The size and the mass include the rider's. At rest its underside is 0.15 of its length above the ground.
    ///
    /// # Errors
    /// As for [`Self::car`].
    pub fn motorcycle(size: impl Into<Vec3>, mass: f32) -> Result<Self, Error> {
        let plan = Plan { clearance: 1.0, ..Plan::new(size.into(), mass, 0.15)? };
        let z = 0.36 * plan.size.z;
        let mut def = plan.running_gear(&[[0.0, -z], [0.0, z]], 0.5, 35.0).drive(DrivenWheels::Rear);
        def.wheels.iter_mut().for_each(|wheel| wheel.width = 0.25 * plan.radius);
        (def.wheels[0].steering, def.brakes.front_bias, def.brakes.torque) = (0.5, 0.85, 0.6 * def.brakes.torque);
        def.wheels[0].tyre.friction *= 0.85;
        (def.steering.time, def.steering.cornering) = (2.0 * def.steering.time, Some(0.7 * GRAVITY));
        def.balance = Some(Balance { frequency: 3.5 / math::sqrt(plan.size.z), ..Balance::default() });
        plan.finish(def, 0.6 * z)
    }

    /// The body to spawn.
    pub fn chassis(&self) -> BodyDef {
        BodyDef::new(BodyKind::Dynamic, self.shape.clone()).mass(self.mass).centre_of_mass(self.centre_of_mass)
    }
}

#[derive(Clone, Copy)]
struct Plan {
    size: Vec3,
    mass: f32,
    radius: f32,
    /// Between the chassis and the ground at rest, in radii.
    clearance: f32,
}

impl Plan {
    fn new(size: Vec3, mass: f32, radius_share: f32) -> Result<Self, Error> {
        size.to_array()
            .into_iter()
            .try_for_each(|edge| check_range("the chassis's size", edge, limits::PRESET_SIZE))?;
        check_range("mass", mass, limits::PRESET_MASS)?;
        Ok(Self { size, mass, radius: radius_share * size.z, clearance: 0.7 })
    }

    fn travel(&self) -> f32 {
        0.75 * self.radius
    }

    /// The y of the ground at rest.
    fn ground(&self) -> f32 {
        -0.5 * self.size.y - self.clearance * self.radius
    }

    /// With its centre of mass no higher than this above the ground.
    fn finish(&self, vehicle: VehicleDef, height: f32) -> Result<Preset, Error> {
        let centre_of_mass = Vec3::Y * (self.ground() + height).lesser(0.0);
        Ok(Preset { shape: Shape::cuboid(self.size)?, mass: self.mass, centre_of_mass, vehicle })
    }

    /// Each hub is an x and a z. First gear gives `thrust` times the weight, and top gear `pace` times the root of the
    /// length.
    fn running_gear(&self, hubs: &[[f32; 2]], thrust: f32, pace: f32) -> VehicleDef {
        let (Self { mass, radius, .. }, travel, root) = (*self, self.travel(), math::sqrt(self.size.z));
        let (y, frequency) =
            (self.ground() + radius + (1.0 - SAG) * travel, math::sqrt(GRAVITY / (SAG * travel)) / TAU);
        let wheel = |&[x, z]: &[f32; 2]| WheelDef {
            inertia: 0.04 * mass * radius * radius / hubs.len() as f32,
            suspension: Suspension { travel, frequency, ..Suspension::default() },
            ..WheelDef::new([x, y, z], radius)
        };
        let mut def = VehicleDef::new(hubs.iter().map(wheel));
        let (engine, gearbox, moment) = (&mut def.engine, &mut def.gearbox, mass * GRAVITY * radius);
        gearbox.final_drive *= engine.max_rpm * RPM * radius / (pace * root * gearbox.ratio(gearbox.top_gear()));
        gearbox.shift_time = 0.1 * root;

        let (first, old_peak) = (gearbox.ratio(1), engine.torque.peak()[1]);
        let scale = thrust * moment / (first * old_peak);
        engine.torque = Curve::from(engine.torque.points().iter().map(|&[rpm, torque]| [rpm, torque * scale]));
        (engine.drag, engine.clutch_torque) = (engine.drag * scale, engine.clutch_torque * scale);
        engine.inertia = 0.15 * mass * radius * radius / (first * first);

        def.steering.time = 0.12 * root;
        def.brakes = Brakes { torque: 1.4 * moment, handbrake: 0.9 * moment, anti_lock: true, ..Brakes::default() };
        def
    }
}
