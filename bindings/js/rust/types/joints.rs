//! Joints, and their kinds.

use samestep::BodyId;
use samestep::joint::{self, Axis, Dof, Frame, JointDef, JointKind, Limits, Motor, Spring};
use samestep::math::{Position, Vec3};
use wasm_bindgen::JsValue;

#[cfg(test)]
use crate::boundary::Module;
use crate::boundary::{Exception, FromJs, Thrown, ToJs, host};

words! { Dof { X, Y, Z, AboutX, AboutY, AboutZ } }

inputs! {
    Spring as "Spring" (
        /// How often it would swing in a second, whatever the mass.
        frequency: Option<f32>,
        /// With `frequency`. At 1, the default, it just does not overshoot.
        damping_ratio: Option<f32>,
        /// In N/m or N·m/rad, in place of `frequency`.
        stiffness: Option<f32>,
        /// With `stiffness`, in N·s/m or N·m·s/rad. The default is 0.
        damping: Option<f32>,
        /// With `stiffness`: whether the two give an acceleration, whatever the mass, and not a force.
        per_mass: Option<bool>,
    ) = match (frequency, damping_ratio, stiffness, damping) {
        (Some(frequency), ratio, None, None) => Self::new(frequency, ratio.unwrap_or(1.0)),
        (None, None, Some(stiffness), damping) if per_mass == Some(true) => {
            Self::with_acceleration(stiffness, damping.unwrap_or(0.0))
        }
        (None, None, Some(stiffness), damping) => Self::with_stiffness(stiffness, damping.unwrap_or(0.0)),
        _ => return Err(Exception::misfit("must have either frequency and dampingRatio, or stiffness and damping")),
    } => {}

    JointDef as "Joint" (
        /// What it does.
        kind: JointKind,
        /// By default it is the world.
        first: Option<BodyId>,
        /// The joint governs the motion of this body, relative to the first.
        second: BodyId,
    ) = match first {
        Some(first) => Self::new(kind, first, second),
        None => Self::to_world(kind, second),
    } => {
        key: u64, anchor: Position, anchors: [Position; 2] => |it, [first, second]| it.anchors(first, second),
        axis: Vec3, axes: [Vec3; 2] => |it, [first, second]| it.axes(first, second), normal: Vec3,
        frames: [Frame; 2] => |it, [first, second]| it.frames(first, second), collides: bool, break_force: f32,
        break_torque: f32, enabled: bool, name: String, user_data: u64
    }
}

to_js! {
    Spring as "SpringDef": |it| match *it {
        Self::Frequency { frequency, damping_ratio } => {
            names!(frequency damping_ratio).assemble(vec![frequency.to_js(), damping_ratio.to_js()])
        }
        Self::Stiffness { stiffness, damping } => {
            names!(stiffness damping).assemble(vec![stiffness.to_js(), damping.to_js()])
        }
        Self::Acceleration { stiffness, damping } => {
            names!(stiffness damping per_mass).assemble(vec![stiffness.to_js(), damping.to_js(), true.to_js()])
        }
        _ => JsValue::NULL,
    }
}

records! {
    Frame as "Frame" () = Self::default() => { position, rotation }
    Axis as "Axis" () = Self::FREE => { is_locked, limits, spring, rest, motor, friction }
    Limits as "Limits" () = Self::new(f32::NEG_INFINITY, f32::INFINITY) => { min, max, spring }
    Motor as "Motor" (max_force: f32) = Self::velocity(0.0, max_force) => { speed, target, spring }
    joint::Drive as "Drive" () = Spring::default().into() => { spring, max_force }

    joint::Ball as "BallJoint" () = Self::new() => { friction, drive, target }
    joint::ConeTwist as "ConeTwistJoint" (half_angles: [f32; 2]) = Self::new(half_angles[0], half_angles[1]) => {
        centre, cone_spring, twist, ball
    }
    joint::Distance as "DistanceJoint" () = Self::rod() => { length, stretch }
    joint::Fixed as "FixedJoint" () = Self::new() => { linear, angular }
    joint::Gear as "GearJoint" () = Self::new(1.0) => { ratio }
    joint::Grab as "GrabJoint" () = Self::new(f32::INFINITY) => { pull, hold, friction }
    joint::Hinge as "HingeJoint" () = Self::default() => { angle }
    joint::NoCollision as "NoCollisionJoint" () = Self::new() => {}
    joint::Parallel as "ParallelJoint" () = Self::new() => { drive }
    joint::PoseMotor as "PoseMotorJoint" () = Self::new(None, None) => { linear, angular, offset, rotation }
    joint::Pulley as "PulleyJoint" (wheels: [Position; 2]) = Self::new(wheels[0], wheels[1]) => { ratio, rope }
    joint::RackAndPinion as "RackAndPinionJoint" (radius: f32) = Self::new(radius) => {}
    joint::SixDof as "SixDofJoint" () = Self::LOCKED => { linear, angular }
    joint::Slider as "SliderJoint" () = Self::default() => { travel }
    joint::Wheel as "WheelJoint" () = Self::new(Axis::LOCKED) => { suspension, steering, spin }
}

macro_rules! kinds {
    ($($kind:ident)*) => {
        impl FromJs for JointKind {
            fn from_js(value: &JsValue) -> Thrown<Self> {
                let readers: &[fn(&JsValue) -> Thrown<Self>] = &[$(|it| Ok(joint::$kind::from_js(it)?.into())),*];
                let (index, fields) = names!($($kind)*).untag(value)?;
                readers[index](&fields)
            }

            #[cfg(test)]
            fn accepted(module: &mut Module) -> String {
                let kinds = vec![$((stringify!($kind), joint::$kind::accepted(module))),*];
                module.kinds("JointKindDef", kinds)
            }
        }

        impl ToJs for JointKind {
            fn to_js(&self) -> JsValue {
                match self {
                    $(Self::$kind(kind) => host::tagged(names!($kind).word(0), kind.to_js()),)*
                    _ => unreachable!("a test finds a kind that is not listed"),
                }
            }

            #[cfg(test)]
            fn returned(module: &mut Module) -> String {
                let kinds = vec![$((stringify!($kind), joint::$kind::returned(module))),*];
                module.kinds("JointKind", kinds)
            }
        }
    };
}

kinds! {
    Ball ConeTwist Distance Fixed Gear Grab Hinge NoCollision Parallel PoseMotor Pulley RackAndPinion SixDof Slider Wheel
}
