//! Ragdolls: their plans, and what they do to a world.

mod bones;
mod mapping;

use std::ffi::c_char;

use bones::SstBone;
use samestep::ragdoll::{Ragdoll, RagdollPose};

use crate::prelude::*;

/// The plan of a ragdoll, with the keys of its bodies and joints. It never changes, and its state is in the world.
pub enum SstRagdoll {}
object!(SstRagdoll = Ragdoll);

/// How a ragdoll stands. The caller owns the rotations, also when the library fills them in.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SstRagdollPose {
    /// Of the root's pivot.
    pub position: SstPosition,
    /// For each bone, how it is turned from rest: the root in the world, and each other one in its parent.
    pub rotations: Out<SstQuat>,
    /// It must be the number of bones.
    pub rotation_count: usize,
}

fn read_pose(given: In<SstRagdollPose>, ragdoll: &Ragdoll) -> Outcome<RagdollPose> {
    let (given, mut pose) = (given.get()?, ragdoll.rest_pose());
    (pose.position, pose.rotations) =
        (given.position.into(), import_all(given.rotations.as_input(), given.rotation_count)?);
    Ok(pose)
}

fn write_pose(out: Out<SstRagdollPose>, pose: RagdollPose) -> Outcome {
    let room = out.as_input().get()?;
    room.rotations.fill_exactly(room.rotation_count, pose.rotations.into_iter())?;
    out.put(SstRagdollPose { position: pose.position.into(), ..room })
}

/// A bone's place in a ragdoll and in the world.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SstBoneIds {
    pub body: SstBodyId,
    /// What holds it to its parent, or `SST_NONE` for the root.
    pub joint: SstJointId,
    /// Its parent's number, or -1 for the root.
    pub parent: i32,
}

/// A human figure of 14 bones, which stands on the origin with its arms out and faces +z. Its bodies' keys count up from
/// `first_key`, and so do its joints'.
#[unsafe(no_mangle)]
pub extern "C" fn sst_ragdoll_humanoid(height: f32, mass: f32, first_key: u64, ragdoll: New<SstRagdoll>) -> SstStatus {
    ragdoll.build(|| Ok(Ragdoll::humanoid(height, mass)?.keys(first_key, first_key)))
}

/// A figure of `mass` kg, from bones of which each comes after its parent.
#[unsafe(no_mangle)]
pub extern "C" fn sst_ragdoll_new(
    bones: In<SstBone>,
    count: usize,
    mass: f32,
    first_key: u64,
    ragdoll: New<SstRagdoll>,
) -> SstStatus {
    ragdoll.build(|| Ok(Ragdoll::new(bones.records(count, SstBone::import)?, mass)?.keys(first_key, first_key)))
}

/// The same figure under other keys.
#[unsafe(no_mangle)]
pub extern "C" fn sst_ragdoll_with_keys(
    original: Ref<SstRagdoll>,
    first_body: u64,
    first_joint: u64,
    ragdoll: New<SstRagdoll>,
) -> SstStatus {
    ragdoll.build(|| Ok(original.cloned()?.keys(first_body, first_joint)))
}

/// Frees a plan, and leaves its bodies in their world.
#[unsafe(no_mangle)]
pub extern "C" fn sst_ragdoll_free(ragdoll: Mut<SstRagdoll>) -> SstStatus {
    ragdoll.free()
}

/// Its bones, of which the first is the root.
#[unsafe(no_mangle)]
pub extern "C" fn sst_ragdoll_bones(
    ragdoll: Ref<SstRagdoll>,
    bones: Out<SstBoneIds>,
    capacity: usize,
    count: Out<usize>,
) -> SstStatus {
    call(|| {
        let ragdoll = ragdoll.read()?;
        let ids = |bone| SstBoneIds {
            body: ragdoll.body(bone).into(),
            joint: ragdoll.joint(bone).map_or(SstJointId(SST_NONE), Into::into),
            parent: ragdoll.parent(bone).map_or(-1, |parent| parent as i32),
        };
        bones.fill(capacity, count, (0..ragdoll.names().len()).map(ids))
    })
}

/// A bone's name.
#[unsafe(no_mangle)]
pub extern "C" fn sst_ragdoll_bone_name(
    ragdoll: Ref<SstRagdoll>,
    bone: usize,
    text: Out<c_char>,
    capacity: usize,
    count: Out<usize>,
) -> SstStatus {
    call(|| text.fill_text(capacity, count, nth(ragdoll.read()?.names(), bone, "bone")?))
}

/// The pose in which its bones were given, turned about the origin and then moved to `position`.
#[unsafe(no_mangle)]
pub extern "C" fn sst_ragdoll_rest_pose(
    ragdoll: Ref<SstRagdoll>,
    position: SstPosition,
    rotation: SstQuat,
    pose: Out<SstRagdollPose>,
) -> SstStatus {
    call(|| write_pose(pose, ragdoll.read()?.rest_pose().placed(position, rotation)))
}

/// The pose that it has in a view.
#[unsafe(no_mangle)]
pub extern "C" fn sst_ragdoll_pose(ragdoll: Ref<SstRagdoll>, view: View, pose: Out<SstRagdollPose>) -> SstStatus {
    inspect(view, |state| write_pose(pose, ragdoll.read()?.pose(state)?))
}

/// Adds its bodies and joints to a world, limp and still.
#[unsafe(no_mangle)]
pub extern "C" fn sst_ragdoll_spawn(
    ragdoll: Ref<SstRagdoll>,
    world: Mut<SstWorld>,
    pose: In<SstRagdollPose>,
) -> SstStatus {
    edit(world, |world| ragdoll.read().and_then(|it| Ok(it.spawn(world, &read_pose(pose, &it)?)?)))
}

/// Puts it in another pose at once. Its bones keep their velocities.
#[unsafe(no_mangle)]
pub extern "C" fn sst_ragdoll_teleport(
    ragdoll: Ref<SstRagdoll>,
    world: Mut<SstWorld>,
    pose: In<SstRagdollPose>,
) -> SstStatus {
    edit(world, |world| ragdoll.read().and_then(|it| Ok(it.teleport(world, &read_pose(pose, &it)?)?)))
}

/// Gives its bones the velocities with which they went from one pose to another in so many seconds.
#[unsafe(no_mangle)]
pub extern "C" fn sst_ragdoll_launch(
    ragdoll: Ref<SstRagdoll>,
    world: Mut<SstWorld>,
    from: In<SstRagdollPose>,
    to: In<SstRagdollPose>,
    seconds: f32,
) -> SstStatus {
    edit(world, |world| {
        let ragdoll = ragdoll.read()?;
        Ok(ragdoll.launch(world, &read_pose(from, &ragdoll)?, &read_pose(to, &ragdoll)?, seconds)?)
    })
}

/// Makes each joint pull its bone to a pose, until it is driven again. `strengths` has a number from 0 to 100 for each
/// bone, or is null for 1.
#[unsafe(no_mangle)]
pub extern "C" fn sst_ragdoll_drive(
    ragdoll: Ref<SstRagdoll>,
    world: Mut<SstWorld>,
    pose: In<SstRagdollPose>,
    strengths: In<f32>,
) -> SstStatus {
    edit(world, |world| {
        let ragdoll = ragdoll.read()?;
        let strengths = strengths.optional(|it| it.to_vec(ragdoll.names().len()))?;
        Ok(ragdoll.drive(world, &read_pose(pose, &ragdoll)?, |bone| strengths.as_ref().map_or(1.0, |it| it[bone]))?)
    })
}

/// Ends all driving.
#[unsafe(no_mangle)]
pub extern "C" fn sst_ragdoll_relax(ragdoll: Ref<SstRagdoll>, world: Mut<SstWorld>) -> SstStatus {
    edit(world, |world| Ok(ragdoll.read()?.relax(world)?))
}

/// Removes all of its bodies that are left, and so its joints.
#[unsafe(no_mangle)]
pub extern "C" fn sst_ragdoll_remove(ragdoll: Ref<SstRagdoll>, world: Mut<SstWorld>) -> SstStatus {
    edit(world, |world| Ok(ragdoll.read()?.remove(world)?))
}
