//! A vehicle's numbers.

use samestep::math::Vec3;
use samestep::vehicle::{Balance, Cast, Controls, Tracks, VehicleDef, WheelDef};

use crate::prelude::*;

/// The pedals and the steering wheel. The default has everything released.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SstControls {
    pub size: u32,
    /// From -1 to 1. With an automatic gearbox its sign is the way to go.
    pub throttle: f32,
    /// From -1, full left, to 1.
    pub steering: f32,
    /// These three go from 0 to 1.
    pub brake: f32,
    pub handbrake: f32,
    pub clutch: f32,
}
mirror!(SstControls = Controls { throttle, steering, brake, handbrake, clutch } from Controls::default(), with size: 0);

/// What a wheel finds the ground with.
#[repr(u32)]
pub enum SstWheelCast {
    /// The cheapest. It drops into any crack.
    Ray = 0,
    Sphere = 1,
    /// Its own shape, which is the default.
    Cylinder = 2,
}
choice!(SstWheelCast = Cast { Ray, Sphere, Cylinder });

/// A wheel. It moves along the chassis's y axis, and turns about its x axis.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SstWheel {
    pub size: u32,
    /// Of its hub in the chassis, at the top of its travel.
    pub position: SstVec3,
    /// In metres. It has no default.
    pub radius: f32,
    /// In metres. The default, 0, stands for what suits the radius.
    pub width: f32,
    /// About its axle, in kg m^2. The default, 0, stands for what suits the radius.
    pub inertia: f32,
    pub cast: Tag<SstWheelCast>,
    /// How far it turns at full steering, in radians.
    pub steering: f32,
    /// Its part of the engine's torque, against the other wheels'.
    pub drive: f32,
    /// Of its suspension, in metres. The default is 0.25.
    pub travel: f32,
    /// Of its suspension, in hertz. The default is 1.5.
    pub frequency: f32,
    /// Of its suspension. The default is 0.75.
    pub damping_ratio: f32,
    /// Of its tyre. The default is 2, which gives 1 on the default ground.
    pub friction: f32,
    /// The force against rolling, as a share of the load. The default is 0.015.
    pub rolling_resistance: f32,
}
mirror!(SstWheel = WheelDef {
    position, radius, width, inertia, cast, steering, drive, travel: suspension.travel, frequency: suspension.frequency,
    damping_ratio: suspension.damping_ratio, friction: tyre.friction, rolling_resistance: tyre.rolling_resistance
} from WheelDef::new(Vec3::ZERO, 0.0), with size: 0);

impl SstWheel {
    pub fn write_wheel(self, wheel: &mut WheelDef) -> Outcome {
        let usual = WheelDef::new(self.position, self.radius);
        let or = |given: f32, usual| if given == 0.0 { usual } else { given };
        Self { width: or(self.width, usual.width), inertia: or(self.inertia, usual.inertia), ..self }.write_to(wheel)
    }

    pub fn to_wheel(self) -> Outcome<WheelDef> {
        let mut wheel = WheelDef::new(self.position, self.radius);
        self.write_wheel(&mut wheel).map(|()| wheel)
    }
}

/// Joins the unsteered wheels of each side into a track.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SstTracks {
    pub is_set: SstBool,
    /// How much faster the outer track goes at full steering, in m/s.
    pub speed: f32,
    /// The most force with which each track is made to, in N.
    pub force: f32,
}

impl Mirror for SstTracks {
    type Engine = Option<Tracks>;

    fn import(self) -> Outcome<Self::Engine> {
        Ok(field!(self.is_set).then(|| Tracks::new(self.speed, self.force)))
    }

    fn export(tracks: Self::Engine) -> Self {
        let Tracks { speed, force, .. } = tracks.unwrap_or(Tracks::new(0.0, 0.0));
        Self { is_set: tracks.is_some().into(), speed, force }
    }
}

/// A rider, who leans the vehicle into its turns and holds it there.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SstBalance {
    pub is_set: SstBool,
    /// In radians.
    pub max_lean: f32,
    /// How quickly the lean follows, in hertz.
    pub frequency: f32,
}

impl Mirror for SstBalance {
    type Engine = Option<Balance>;

    fn import(self) -> Outcome<Self::Engine> {
        let mut balance = Balance::default();
        (balance.max_lean, balance.frequency) = (self.max_lean, self.frequency);
        Ok(field!(self.is_set).then_some(balance))
    }

    fn export(balance: Self::Engine) -> Self {
        let Balance { max_lean, frequency, .. } = balance.unwrap_or_default();
        Self { is_set: balance.is_some().into(), max_lean, frequency }
    }
}

/// All of a vehicle that is not a list. Read it from a description, change it and set it again. Torques are in N m.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SstVehicleTuning {
    pub size: u32,
    /// In kg m^2.
    pub engine_inertia: f32,
    pub idle_rpm: f32,
    pub max_rpm: f32,
    /// The torque with which the engine brakes at `max_rpm` with the throttle shut.
    pub engine_drag: f32,
    /// The most that the clutch passes on.
    pub clutch_torque: f32,
    /// Without a sign.
    pub reverse_ratio: f32,
    pub final_drive: f32,
    /// For how many seconds a change of gear interrupts the drive.
    pub shift_time: f32,
    /// The shares of `max_rpm` at which an automatic gearbox changes up and down.
    pub shift_up: f32,
    pub shift_down: f32,
    /// The seconds from straight ahead to full lock.
    pub steering_time: f32,
    /// The most sideways acceleration that full steering asks for, in m/s^2.
    pub cornering: SstOptionalFloat,
    /// Of the foot brake, for all wheels together.
    pub brake_torque: f32,
    /// The share of that on the front wheels.
    pub front_bias: f32,
    pub handbrake_torque: f32,
    pub anti_lock: SstBool,
    pub is_automatic: SstBool,
    pub tracks: SstTracks,
    pub balance: SstBalance,
}
mirror!(SstVehicleTuning = VehicleDef {
    engine_inertia: engine.inertia, idle_rpm: engine.idle_rpm, max_rpm: engine.max_rpm, engine_drag: engine.drag,
    clutch_torque: engine.clutch_torque, reverse_ratio: gearbox.reverse, final_drive: gearbox.final_drive,
    shift_time: gearbox.shift_time, shift_up: gearbox.shift_up, shift_down: gearbox.shift_down,
    steering_time: steering.time, cornering: steering.cornering, brake_torque: brakes.torque,
    front_bias: brakes.front_bias, handbrake_torque: brakes.handbrake, anti_lock: brakes.anti_lock,
    is_automatic: gearbox.is_automatic, tracks, balance
} from VehicleDef::new([]), with size: 0);

/// Fills in the defaults.
#[unsafe(no_mangle)]
pub extern "C" fn sst_controls_init(controls: Out<SstControls>, size: usize) -> SstStatus {
    controls.init(size)
}

/// Fills in the defaults: a wheel that is neither steered nor driven. It still needs a radius.
#[unsafe(no_mangle)]
pub extern "C" fn sst_wheel_init(wheel: Out<SstWheel>, size: usize) -> SstStatus {
    wheel.init(size)
}
