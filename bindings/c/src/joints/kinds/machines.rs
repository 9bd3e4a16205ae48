//! The joints that drive or couple bodies.

use samestep::joint::{self, Axis};
use samestep::math::Position;

use super::SstJointKind;
use crate::joints::axes::{SstAxis, SstDrive, SstSpring};
use crate::prelude::*;

/// Drives the second frame to a pose in the first, with limited force.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SstPoseMotorJoint {
    pub size: u32,
    pub kind: Tag<SstJointKind>,
    /// Moves it to the offset.
    pub linear: SstDrive,
    /// Turns it to the rotation.
    pub angular: SstDrive,
    pub offset: SstVec3,
    pub rotation: SstQuat,
}
kind!(SstPoseMotorJoint = PoseMotor { linear, angular, offset, rotation } from joint::PoseMotor::new(None, None));

/// Fills in the defaults.
#[unsafe(no_mangle)]
pub extern "C" fn sst_pose_motor_joint_init(params: Out<SstPoseMotorJoint>, size: usize) -> SstStatus {
    params.init(size)
}

/// The second body spins about the axis, and slides along and steers about the normal. By default it only spins.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SstWheelJoint {
    pub size: u32,
    pub kind: Tag<SstJointKind>,
    pub suspension: SstAxis,
    pub steering: SstAxis,
    pub spin: SstAxis,
}
kind!(SstWheelJoint = Wheel { suspension, steering, spin } from joint::Wheel::new(Axis::LOCKED));

/// Fills in the defaults.
#[unsafe(no_mangle)]
pub extern "C" fn sst_wheel_joint_init(params: Out<SstWheelJoint>, size: usize) -> SstStatus {
    params.init(size)
}

/// Keeps the two axes parallel. To the world, it keeps a body upright.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SstParallelJoint {
    pub size: u32,
    pub kind: Tag<SstJointKind>,
    /// Lets the axes part, and pulls them back.
    pub drive: SstDrive,
}
kind!(SstParallelJoint = Parallel { drive } from joint::Parallel::new());

/// Fills in the defaults.
#[unsafe(no_mangle)]
pub extern "C" fn sst_parallel_joint_init(params: Out<SstParallelJoint>, size: usize) -> SstStatus {
    params.init(size)
}

/// Ties the turning of two bodies, each about its own axis. Each needs a hinge too.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SstGearJoint {
    pub size: u32,
    pub kind: Tag<SstJointKind>,
    /// The first body's turns for each turn of the second in the other direction. The default is 1.
    pub ratio: f32,
}
kind!(SstGearJoint = Gear { ratio } from joint::Gear::new(1.0));

/// Fills in the defaults.
#[unsafe(no_mangle)]
pub extern "C" fn sst_gear_joint_init(params: Out<SstGearJoint>, size: usize) -> SstStatus {
    params.init(size)
}

/// Ties the travel of the first body to the turning of the second. They need a slider and a hinge too.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SstRackAndPinionJoint {
    pub size: u32,
    pub kind: Tag<SstJointKind>,
    /// How far the rack goes for each radian, in metres. The default is 1.
    pub radius: f32,
}
kind!(SstRackAndPinionJoint = RackAndPinion { radius } from joint::RackAndPinion::new(1.0));

/// Fills in the defaults.
#[unsafe(no_mangle)]
pub extern "C" fn sst_rack_and_pinion_joint_init(params: Out<SstRackAndPinionJoint>, size: usize) -> SstStatus {
    params.init(size)
}

/// A rope that runs from the first anchor over two wheels, which are fixed in the world, to the second.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SstPulleyJoint {
    pub size: u32,
    pub kind: Tag<SstJointKind>,
    /// Where each fall leaves its wheel.
    pub wheels: [SstPosition; 2],
    /// How many times as hard the second body is pulled. The default is 1.
    pub ratio: f32,
    /// These two are as a distance joint's. By default the rope is just taut, and can go slack.
    pub length: SstOptionalFloat,
    pub stretch: SstAxis,
}
kind!(SstPulleyJoint = Pulley {
    wheels, ratio, length: rope.length, stretch: rope.stretch
} from joint::Pulley::new(Position::ORIGIN, Position::ORIGIN));

/// Fills in the defaults.
#[unsafe(no_mangle)]
pub extern "C" fn sst_pulley_joint_init(params: Out<SstPulleyJoint>, size: usize) -> SstStatus {
    params.init(size)
}

/// Pulls the second anchor after the first, which `sst_move_joint` moves.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SstGrabJoint {
    pub size: u32,
    pub kind: Tag<SstJointKind>,
    /// The most that it pulls along each axis, in N. By default it is infinite.
    pub max_force: f32,
    pub spring: SstSpring,
    /// Turns the body with the hand. Without it the body dangles.
    pub hold: SstDrive,
    /// The torque that calms a dangling body, in N m.
    pub friction: f32,
}

impl Mirror for SstGrabJoint {
    type Engine = joint::Grab;

    fn import(self) -> Outcome<joint::Grab> {
        let grab = apply(joint::Grab::new(self.max_force), field!(self.spring), joint::Grab::spring);
        Ok(apply(grab, field!(self.hold), joint::Grab::hold).friction(self.friction))
    }

    fn export(joint::Grab { pull, hold, friction, .. }: joint::Grab) -> Self {
        let (spring, hold) = (Mirror::export(Some(pull.spring)), Mirror::export(hold));
        Self { size: 0, kind: SstJointKind::Grab.tag(), max_force: pull.max_force, spring, hold, friction }
    }
}

impl Default for SstGrabJoint {
    fn default() -> Self {
        Self::export(joint::Grab::new(f32::INFINITY))
    }
}

/// Fills in the defaults.
#[unsafe(no_mangle)]
pub extern "C" fn sst_grab_joint_init(params: Out<SstGrabJoint>, size: usize) -> SstStatus {
    params.init(size)
}

/// Only keeps its two bodies from colliding.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SstNoCollisionJoint {
    pub size: u32,
    pub kind: Tag<SstJointKind>,
}
kind!(SstNoCollisionJoint = NoCollision {} from joint::NoCollision::new());

/// Fills in the defaults.
#[unsafe(no_mangle)]
pub extern "C" fn sst_no_collision_joint_init(params: Out<SstNoCollisionJoint>, size: usize) -> SstStatus {
    params.init(size)
}
