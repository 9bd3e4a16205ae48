//! Commands about joints. Each that changes something wakes the joint's bodies.

use crate::joints::{SstDof, SstFrame, SstJointDef, SstJointParams, SstLimits, SstMotor, import_kind};
use crate::prelude::*;

/// Adds a joint. `id` may be null.
#[unsafe(no_mangle)]
pub extern "C" fn sst_add_joint(world: Mut<SstWorld>, joint: In<SstJointDef>, id: Out<SstJointId>) -> SstStatus {
    edit(world, |world| Ok(world.add_joint(joint.record()?.import()?).map(|new| id.put_if_wanted(new))?))
}

/// Removes a joint.
#[unsafe(no_mangle)]
pub extern "C" fn sst_remove_joint(world: Mut<SstWorld>, joint: SstJointId) -> SstStatus {
    edit(world, |world| Ok(world.remove_joint(joint.into())?))
}

/// Switches a joint off or on, or mends one that is broken.
#[unsafe(no_mangle)]
pub extern "C" fn sst_set_joint_enabled(world: Mut<SstWorld>, joint: SstJointId, is_enabled: SstBool) -> SstStatus {
    edit(world, |world| Ok(world.set_joint_enabled(joint.into(), is_enabled.import()?)?))
}

/// Changes all that a joint does, and keeps its frames.
#[unsafe(no_mangle)]
pub extern "C" fn sst_set_joint_kind(world: Mut<SstWorld>, joint: SstJointId, params: In<SstJointParams>) -> SstStatus {
    edit(world, |world| Ok(world.set_joint_kind(joint.into(), import_kind(params)?)?))
}

/// Changes the motor on one of a joint's axes. Null takes it away.
#[unsafe(no_mangle)]
pub extern "C" fn sst_set_joint_motor(
    world: Mut<SstWorld>,
    joint: SstJointId,
    dof: Tag<SstDof>,
    motor: In<SstMotor>,
) -> SstStatus {
    edit(world, |world| Ok(world.set_joint_motor(joint.into(), dof.import()?, nullable(motor)?.flatten())?))
}

/// Changes the limits of one of a joint's axes. Null takes them away.
#[unsafe(no_mangle)]
pub extern "C" fn sst_set_joint_limits(
    world: Mut<SstWorld>,
    joint: SstJointId,
    dof: Tag<SstDof>,
    limits: In<SstLimits>,
) -> SstStatus {
    edit(world, |world| Ok(world.set_joint_limits(joint.into(), dof.import()?, nullable(limits)?.flatten())?))
}

/// Changes the pose that a ball, a cone and twist, or a pose motor drives to: that of the second frame in the first.
/// `offset` is a pose motor's, or null to keep it.
#[unsafe(no_mangle)]
pub extern "C" fn sst_set_joint_target(
    world: Mut<SstWorld>,
    joint: SstJointId,
    rotation: SstQuat,
    offset: In<SstVec3>,
) -> SstStatus {
    edit(world, |world| Ok(world.set_joint_target(joint.into(), rotation, nullable(offset)?)?))
}

/// Puts a joint's first frame at a pose in the world, as to move a grab. It keeps its rotation if `rotation` is null.
#[unsafe(no_mangle)]
pub extern "C" fn sst_move_joint(
    world: Mut<SstWorld>,
    joint: SstJointId,
    position: SstPosition,
    rotation: In<SstQuat>,
) -> SstStatus {
    edit(world, |world| Ok(world.move_joint(joint.into(), position, nullable(rotation)?)?))
}

/// Changes a joint's two frames, each in its body's own coordinates.
#[unsafe(no_mangle)]
pub extern "C" fn sst_set_joint_frames(
    world: Mut<SstWorld>,
    joint: SstJointId,
    first: SstFrame,
    second: SstFrame,
) -> SstStatus {
    edit(world, |world| Ok(world.set_joint_frames(joint.into(), [first, second].import()?)?))
}

/// Changes whether a joint's bodies collide with each other.
#[unsafe(no_mangle)]
pub extern "C" fn sst_set_joint_collides(world: Mut<SstWorld>, joint: SstJointId, collides: SstBool) -> SstStatus {
    edit(world, |world| Ok(world.set_joint_collides(joint.into(), collides.import()?)?))
}

/// Changes the loads past which a joint breaks, in N and N m. Infinity means never.
#[unsafe(no_mangle)]
pub extern "C" fn sst_set_joint_break_limits(
    world: Mut<SstWorld>,
    joint: SstJointId,
    break_force: f32,
    break_torque: f32,
) -> SstStatus {
    edit(world, |world| Ok(world.set_joint_break_limits(joint.into(), break_force, break_torque)?))
}
