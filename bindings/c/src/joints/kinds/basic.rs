//! The joints that hold two frames together, but for some freedoms.

use samestep::joint;

use super::SstJointKind;
use crate::joints::axes::{SstAxis, SstDrive, SstSpring};
use crate::prelude::*;

/// Holds the anchors together, and lets the bodies turn.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SstBallJoint {
    pub size: u32,
    pub kind: Tag<SstJointKind>,
    /// The torque that it takes to turn it about each axis, in N m.
    pub friction: f32,
    /// Turns it to the target.
    pub drive: SstDrive,
    /// The rotation of the second frame in the first.
    pub target: SstQuat,
}
kind!(SstBallJoint = Ball { friction, drive, target } from joint::Ball::new());

/// Fills in the defaults.
#[unsafe(no_mangle)]
pub extern "C" fn sst_ball_joint_init(params: Out<SstBallJoint>, size: usize) -> SstStatus {
    params.init(size)
}

/// Governs the distance between the anchors. By default it is a rod.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SstDistanceJoint {
    pub size: u32,
    pub kind: Tag<SstJointKind>,
    /// In metres. By default it is the distance when the joint is made.
    pub length: SstOptionalFloat,
    /// The distance less the length. Unlock it for a spring, or for a rope with limits from -INFINITY to 0.
    pub stretch: SstAxis,
}
kind!(SstDistanceJoint = Distance { length, stretch } from joint::Distance::rod());

/// Fills in the defaults.
#[unsafe(no_mangle)]
pub extern "C" fn sst_distance_joint_init(params: Out<SstDistanceJoint>, size: usize) -> SstStatus {
    params.init(size)
}

/// Holds the anchors together, and lets the bodies turn about the axis.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SstHingeJoint {
    pub size: u32,
    pub kind: Tag<SstJointKind>,
    pub angle: SstAxis,
}
kind!(SstHingeJoint = Hinge { angle } from joint::Hinge::default());

/// Fills in the defaults.
#[unsafe(no_mangle)]
pub extern "C" fn sst_hinge_joint_init(params: Out<SstHingeJoint>, size: usize) -> SstStatus {
    params.init(size)
}

/// Lets the second body slide along the axis, and nothing else.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SstSliderJoint {
    pub size: u32,
    pub kind: Tag<SstJointKind>,
    pub travel: SstAxis,
}
kind!(SstSliderJoint = Slider { travel } from joint::Slider::default());

/// Fills in the defaults.
#[unsafe(no_mangle)]
pub extern "C" fn sst_slider_joint_init(params: Out<SstSliderJoint>, size: usize) -> SstStatus {
    params.init(size)
}

/// Holds the frames together.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SstFixedJoint {
    pub size: u32,
    pub kind: Tag<SstJointKind>,
    /// Lets the anchors part.
    pub linear: SstSpring,
    /// Lets it bend.
    pub angular: SstSpring,
}
kind!(SstFixedJoint = Fixed { linear, angular } from joint::Fixed::new());

/// Fills in the defaults.
#[unsafe(no_mangle)]
pub extern "C" fn sst_fixed_joint_init(params: Out<SstFixedJoint>, size: usize) -> SstStatus {
    params.init(size)
}

/// A ball whose axis stays within a cone, and whose twist about that axis has a rule of its own.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SstConeTwistJoint {
    pub size: u32,
    pub kind: Tag<SstJointKind>,
    /// How far the axis may swing about y and about z, in radians. The defaults are 0.8.
    pub half_angles: [f32; 2],
    /// The middle of the cone, as a direction in the first frame.
    pub centre: SstVec3,
    /// What pushes back outside the cone, unless it is hard.
    pub cone_spring: SstSpring,
    pub twist: SstAxis,
    /// These three are as a ball's.
    pub friction: f32,
    pub drive: SstDrive,
    pub target: SstQuat,
}
kind!(SstConeTwistJoint = ConeTwist {
    half_angles, centre, cone_spring, twist, friction: ball.friction, drive: ball.drive, target: ball.target
} from joint::ConeTwist::new(0.8, 0.8));

/// Fills in the defaults.
#[unsafe(no_mangle)]
pub extern "C" fn sst_cone_twist_joint_init(params: Out<SstConeTwistJoint>, size: usize) -> SstStatus {
    params.init(size)
}

/// Each of the six axes is free, locked, limited or driven. By default all are locked.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SstSixDofJoint {
    pub size: u32,
    pub kind: Tag<SstJointKind>,
    /// Along the first frame's x, y and z.
    pub linear: [SstAxis; 3],
    /// About them.
    pub angular: [SstAxis; 3],
}
kind!(SstSixDofJoint = SixDof { linear, angular } from joint::SixDof::LOCKED);

/// Fills in the defaults.
#[unsafe(no_mangle)]
pub extern "C" fn sst_six_dof_joint_init(params: Out<SstSixDofJoint>, size: usize) -> SstStatus {
    params.init(size)
}
