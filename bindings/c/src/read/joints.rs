//! Reading joints.

use std::ffi::c_char;

use samestep::Joint;

use crate::joints::{SstDof, SstFrame, SstJointKind, SstJointParams, export_kind, kind_of};
use crate::prelude::*;

/// A joint, as it is now.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct SstJointState {
    pub size: u32,
    pub kind: Tag<SstJointKind>,
    pub id: SstJointId,
    /// `SST_NONE` for the world.
    pub first: SstBodyId,
    pub second: SstBodyId,
    /// Each in its body's own coordinates.
    pub frames: [SstFrame; 2],
    /// In the world.
    pub anchors: [SstPosition; 2],
    /// Of the second frame in the first.
    pub rotation: SstQuat,
    /// What it put on its second body in the last step, in N.
    pub force: SstVec3,
    /// Likewise, about the second anchor, in N m.
    pub torque: SstVec3,
    pub break_force: f32,
    pub break_torque: f32,
    pub collides: SstBool,
    pub is_enabled: SstBool,
    pub is_broken: SstBool,
    pub user_data: u64,
}

impl From<Joint<'_>> for SstJointState {
    fn from(joint: Joint<'_>) -> Self {
        Self {
            size: 0,
            kind: kind_of(joint.kind()).tag(),
            id: joint.id().into(),
            first: joint.first().map_or(SstBodyId(SST_NONE), Into::into),
            second: joint.second().into(),
            frames: Mirror::export(joint.frames()),
            anchors: Mirror::export(joint.anchors()),
            rotation: joint.rotation().into(),
            force: joint.force().into(),
            torque: joint.torque().into(),
            break_force: joint.break_force(),
            break_torque: joint.break_torque(),
            collides: joint.collides().into(),
            is_enabled: joint.is_enabled().into(),
            is_broken: joint.is_broken().into(),
            user_data: joint.user_data(),
        }
    }
}

/// The ids of all joints, in order.
#[unsafe(no_mangle)]
pub extern "C" fn sst_joints(view: View, joints: Out<SstJointId>, capacity: usize, count: Out<usize>) -> SstStatus {
    inspect(view, |state| joints.fill(capacity, count, state.joints().map(|joint| joint.id())))
}

/// The ids of a body's joints, in order.
#[unsafe(no_mangle)]
pub extern "C" fn sst_body_joints(
    view: View,
    body: SstBodyId,
    joints: Out<SstJointId>,
    capacity: usize,
    count: Out<usize>,
) -> SstStatus {
    inspect(view, |state| {
        joints.fill(capacity, count, state.joints_of(state.body(body.into())?.id()).map(|it| it.id()))
    })
}

/// The state of one joint.
#[unsafe(no_mangle)]
pub extern "C" fn sst_joint_state(view: View, joint: SstJointId, output: Out<SstJointState>) -> SstStatus {
    inspect(view, |state| output.put_record(state.joint(joint.into())?))
}

/// What a joint does. `params` must have been through the init function of the joint's kind.
#[unsafe(no_mangle)]
pub extern "C" fn sst_joint_params(view: View, joint: SstJointId, params: Out<SstJointParams>) -> SstStatus {
    inspect(view, |state| export_kind(state.joint(joint.into())?.kind(), params).map_err(|it| it.within("params")))
}

/// How far a joint has gone along an axis, in metres, or about one, in radians. A hinge's angle counts whole turns.
#[unsafe(no_mangle)]
pub extern "C" fn sst_joint_coordinate(
    view: View,
    joint: SstJointId,
    dof: Tag<SstDof>,
    coordinate: Out<f32>,
) -> SstStatus {
    inspect(view, |state| coordinate.put(state.joint(joint.into())?.coordinate(dof.import()?)))
}

/// A joint's name, which is empty unless it was given one.
#[unsafe(no_mangle)]
pub extern "C" fn sst_joint_name(
    view: View,
    joint: SstJointId,
    text: Out<c_char>,
    capacity: usize,
    count: Out<usize>,
) -> SstStatus {
    inspect(view, |state| text.fill_text(capacity, count, state.joint(joint.into())?.name()))
}

/// A hash of all of a joint.
#[unsafe(no_mangle)]
pub extern "C" fn sst_joint_hash(view: View, joint: SstJointId, hash: Out<SstHash>) -> SstStatus {
    inspect(view, |state| hash.put(state.joint(joint.into())?.hash()))
}
