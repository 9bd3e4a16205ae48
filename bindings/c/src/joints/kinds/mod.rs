//! What a joint does. Each kind has a struct that starts with its size and its kind, so one pointer serves for all.

/// Mirrors one kind.
macro_rules! kind {
    ($name:ident = $kind:ident $fields:tt from $default:expr) => {
        mirror!($name = joint::$kind $fields from $default, with size: 0, kind: SstJointKind::$kind.tag());
    };
}

mod basic;
mod machines;

use std::ffi::c_void;

use basic::*;
use machines::*;
use samestep::joint::JointKind;

use crate::prelude::*;

/// Any struct whose name is that of an `SstJointKind` with `Joint` after it, once its init function has filled it in.
pub type SstJointParams = c_void;

/// What a joint does.
#[repr(u32)]
pub enum SstJointKind {
    Ball = 1,
    Distance = 2,
    Hinge = 3,
    Slider = 4,
    Fixed = 5,
    ConeTwist = 6,
    PoseMotor = 7,
    Wheel = 8,
    Parallel = 9,
    SixDof = 10,
    Gear = 11,
    RackAndPinion = 12,
    Pulley = 13,
    Grab = 14,
    NoCollision = 15,
}

/// The kind that follows the size.
fn kind_at(params: In<SstJointParams>) -> Outcome<SstJointKind> {
    // Every version of every kind has these two fields.
    let [_, kind] =
        params.cast::<[Tag<SstJointKind>; 2]>().get().map_err(|it| Failure::new(it.status, "it is null"))?;
    kind.get()
}

macro_rules! kinds {
    ($($kind:ident $name:ident),*) => {
        choice!(SstJointKind { $($kind),* });

        pub fn kind_of(kind: &JointKind) -> SstJointKind {
            match kind {
                $(JointKind::$kind(_) => SstJointKind::$kind,)*
                _ => unreachable!("a test finds a kind that is not listed"),
            }
        }

        pub fn import_kind(params: In<SstJointParams>) -> Outcome<JointKind> {
            Ok(match kind_at(params)? {
                $(SstJointKind::$kind => params.cast::<$name>().imported()?.into(),)*
            })
        }

        pub fn export_kind(kind: &JointKind, params: Out<SstJointParams>) -> Outcome {
            match (kind_at(params.as_input())?, kind) {
                $((SstJointKind::$kind, JointKind::$kind(it)) => params.cast::<$name>().put_record($name::export(**it)),)*
                _ => Err(Failure::new(SstStatus::WrongKind, format!("the joint is of the kind {}", kind.name()))),
            }
        }
    };
}

kinds! {
    Ball SstBallJoint, Distance SstDistanceJoint, Hinge SstHingeJoint, Slider SstSliderJoint, Fixed SstFixedJoint,
    ConeTwist SstConeTwistJoint, PoseMotor SstPoseMotorJoint, Wheel SstWheelJoint, Parallel SstParallelJoint,
    SixDof SstSixDofJoint, Gear SstGearJoint, RackAndPinion SstRackAndPinionJoint, Pulley SstPulleyJoint,
    Grab SstGrabJoint, NoCollision SstNoCollisionJoint
}
