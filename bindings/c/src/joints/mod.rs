//! The description of a joint.

mod axes;
mod kinds;

pub use axes::{SstDof, SstLimits, SstMotor};
pub use kinds::{SstJointKind, SstJointParams, export_kind, import_kind, kind_of};
use samestep::joint::{Frame, JointDef};

use crate::prelude::*;

/// Where a joint holds a body, in that body's own coordinates. The world counts as a body at the origin.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SstFrame {
    /// The anchor.
    pub position: SstPosition,
    /// Takes x to the joint's axis, and y to its normal.
    pub rotation: SstQuat,
}
mirror!(SstFrame = Frame { position, rotation } from Frame::default());

/// A joint to add. Anchors and directions are given in the world, as the bodies stand then, and each may be null.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SstJointDef {
    pub size: u32,
    /// Whether its bodies collide with each other. By default they do not.
    pub collides: SstBool,
    /// It is by default.
    pub is_enabled: SstBool,
    /// What it does: an `SstHingeJoint`, say.
    pub params: In<SstJointParams>,
    /// By default it is `SST_NONE`, for the world.
    pub first: SstBodyId,
    /// The joint governs the motion of this body, relative to the first.
    pub second: SstBodyId,
    /// A number under 2^63 that becomes its id, or by default `SST_NONE`.
    pub key: u64,
    /// Where it holds the first body. The default is the second's origin, but distance joints, gears and pulleys hold
    /// each body at its own.
    pub anchor: In<SstPosition>,
    /// Where it holds the second, if that is not at `anchor` too.
    pub second_anchor: In<SstPosition>,
    /// The x of the first frame. The default is the world's x, or its y for a parallel joint.
    pub axis: In<SstVec3>,
    /// The x of the second, if that is not `axis` too.
    pub second_axis: In<SstVec3>,
    /// The first frame's y is as near to this as its axis allows. The default is up.
    pub normal: In<SstVec3>,
    /// Two frames, in place of anchors and directions.
    pub frames: In<SstFrame>,
    /// The loads past which it breaks, in N and N m. By default they are infinite.
    pub break_force: f32,
    pub break_torque: f32,
    /// For people to read, or null. It is part of the state.
    pub name: Text,
    /// The game's own number. It is part of the state, so it must not be a pointer.
    pub user_data: u64,
}

impl Default for SstJointDef {
    fn default() -> Self {
        Self {
            size: 0,
            collides: false.into(),
            is_enabled: true.into(),
            params: In::default(),
            first: SstBodyId(SST_NONE),
            second: SstBodyId(SST_NONE),
            key: SST_NONE,
            anchor: In::default(),
            second_anchor: In::default(),
            axis: In::default(),
            second_axis: In::default(),
            normal: In::default(),
            frames: In::default(),
            break_force: f32::INFINITY,
            break_torque: f32::INFINITY,
            name: In::default(),
            user_data: 0,
        }
    }
}

/// A value for each body, where the second is the first's unless it is given.
fn pair<T: Copy>(name: &str, first: In<T>, second: In<T>) -> Outcome<Option<(T, T)>> {
    match (first.optional(In::get)?, second.optional(In::get)?) {
        (None, Some(_)) => Err(Failure::new(SstStatus::NullPointer, format!("second_{name} is given without {name}"))),
        (first, second) => Ok(first.map(|first| (first, second.unwrap_or(first)))),
    }
}

impl SstJointDef {
    pub fn import(self) -> Outcome<JointDef> {
        let kind = import_kind(self.params).map_err(|it| it.within("params"))?;
        let mut joint = match self.first.optional() {
            Some(first) => JointDef::new(kind, first, self.second.into()),
            None => JointDef::to_world(kind, self.second.into()),
        };
        joint = apply(joint, (self.key != SST_NONE).then_some(self.key), JointDef::key);
        joint = apply(joint, pair("anchor", self.anchor, self.second_anchor)?, |it, (a, b)| it.anchors(a, b));
        joint = apply(joint, pair("axis", self.axis, self.second_axis)?, |it, (a, b)| it.axes(a, b));
        joint = apply(joint, nullable(self.normal)?, JointDef::normal);
        joint = apply(joint, nullable(self.frames.cast::<[SstFrame; 2]>())?, |it, [a, b]| it.frames(a, b));
        Ok(apply(joint, self.name.optional(Text::text)?, JointDef::name)
            .collides(field!(self.collides))
            .enabled(field!(self.is_enabled))
            .break_force(self.break_force)
            .break_torque(self.break_torque)
            .user_data(self.user_data))
    }
}

/// Fills in the defaults. It still needs `params` and a `second` body.
#[unsafe(no_mangle)]
pub extern "C" fn sst_joint_def_init(joint: Out<SstJointDef>, size: usize) -> SstStatus {
    joint.init(size)
}
