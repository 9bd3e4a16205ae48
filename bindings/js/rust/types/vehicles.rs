//! Vehicles: what they are made of, and how they stand.

use samestep::math::{Position, Quat, Vec3};
use samestep::vehicle::{
    self, AntiRollBar, Balance, Brakes, Cast, Controls, Curve, Differential, Engine, Gearbox, Preset, Steering,
    Suspension, Tracks, Tyre, VehicleDef,
};
use samestep::{Vehicle, Wheel, WheelContact};

/// A preset, and the size of its box.
pub struct Sized(pub Preset, pub Vec3);
struct Chassis<'a>(&'a Sized);
struct Cuboid(Vec3);

words! {
    Cast { Ray, Sphere, Cylinder }
    vehicle::DrivenWheels { Front, Rear, All }
}

from_js! { Curve as "ReadonlyArray<readonly [number, number]>": |value| Vec::<[f32; 2]>::from_js(value)?.into() }
to_js! { Curve as "Array<[number, number]>": |it| it.points().to_vec().to_js() }

records! {
    Controls as "Controls" () = Self::default() => { throttle, steering, brake, handbrake, clutch }
    Engine as "Engine" () = Self::default() => { torque, inertia, idle_rpm, max_rpm, drag, clutch_torque }
    Gearbox as "Gearbox" () = Self::default() => {
        ratios, reverse, final_drive, shift_time, is_automatic, shift_up, shift_down
    }
    Differential as "Differential" (sides: [Vec<u32>; 2]) = Self::new(sides[0].clone(), sides[1].clone()) => {
        bias_ratio, preload
    }
    AntiRollBar as "AntiRollBar" (wheels: [u32; 2], stiffness: f32) = Self::new(wheels, stiffness) => {}
    Steering as "Steering" () = Self::default() => { time, cornering }
    Brakes as "Brakes" () = Self::default() => { torque, front_bias, handbrake, anti_lock }
    Tracks as "Tracks" (speed: f32, force: f32) = Self::new(speed, force) => {}
    Balance as "Balance" () = Self::default() => { max_lean, frequency }
    Suspension as "Suspension" () = Self::default() => { travel, frequency, damping_ratio }
    Tyre as "Tyre" () = Self::default() => { friction, along, across, rolling_resistance }
    vehicle::WheelDef as "Wheel" (position: Vec3, radius: f32) = Self::new(position, radius) => {
        width, inertia, cast, steering, drive, suspension, tyre
    }
    VehicleDef as "Vehicle" (wheels: Vec<vehicle::WheelDef>) = Self::new(wheels) => {
        anti_roll_bars, engine, gearbox, differentials, steering, brakes, tracks, balance, filter
    } + { drive: vehicle::DrivenWheels }
}

outputs! {
    Cuboid as "BoxShape" |it| { r#box: Vec3 = it.0 }
    Chassis<'_> as "Chassis" |it| {
        shape: Cuboid = Cuboid(it.0.1), mass: f32 = it.0.0.mass, centre_of_mass: Vec3 = it.0.0.centre_of_mass
    }
    Sized as "VehiclePreset" |it| {
        /// What to spawn.
        chassis: Chassis<'_> = Chassis(it),
        /// What to give the chassis with `setVehicle`.
        vehicle: VehicleDef = it.0.vehicle
    }

    WheelContact as "WheelContact" |it| { collider, point, normal, tag }
    Wheel<'_> as "WheelState" |it| {
        position: Position, rotation: Quat, local_position: Vec3, local_rotation: Quat, compression: f32, steering: f32,
        spin: f32, contact: Option<WheelContact>, load: f32, slip_ratio: f32, slip_angle: f32
    }
    Vehicle<'_> as "VehicleState" |it| {
        controls: Controls, speed: f32, rpm: f32, gear: i32, is_shifting: bool,
        wheels: Vec<Wheel<'_>> = it.wheels().collect()
    }
}
