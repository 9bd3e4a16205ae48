//! Ties between ragdolls and animated skeletons.

use samestep::ragdoll::{Mapping, Ragdoll, SkeletonBone, Transform};

use super::{SstRagdoll, SstRagdollPose, read_pose, write_pose};
use crate::prelude::*;

/// Carries poses between a ragdoll and a game's own skeleton. The two need not agree on their bones' axes.
pub enum SstMapping {}
object!(SstMapping = (Mapping, Ragdoll));

/// Where a skeleton's bone is in its parent, or in the model if it has none.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SstTransform {
    pub translation: SstVec3,
    pub rotation: SstQuat,
}
mirror!(SstTransform = Transform { translation, rotation } from Transform::default());

/// A bone of an animation skeleton.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SstSkeletonBone {
    /// Its parent's place in the skeleton, or a negative number for none.
    pub parent: i32,
    /// In the bind pose.
    pub bind: SstTransform,
}

/// `bind` is the ragdoll's pose that fits the skeleton's bind pose, with the model at the origin. `matches` has a place
/// in the skeleton for each bone of the ragdoll.
#[unsafe(no_mangle)]
pub extern "C" fn sst_mapping_new(
    ragdoll: Ref<SstRagdoll>,
    bind: In<SstRagdollPose>,
    skeleton: In<SstSkeletonBone>,
    count: usize,
    matches: In<u32>,
    mapping: New<SstMapping>,
) -> SstStatus {
    mapping.build(|| {
        let ragdoll = ragdoll.cloned()?;
        let import = |it: SstSkeletonBone| Ok(SkeletonBone::new(it.parent.try_into().ok(), field!(it.bind)));
        let skeleton = skeleton.list(count)?.map(import).collect::<Outcome<Vec<_>>>()?;
        let matches = Vec::from_iter(matches.list(ragdoll.names().len())?.map(|place| place as usize));
        Ok((Mapping::new(&ragdoll, &read_pose(bind, &ragdoll)?, &skeleton, &matches)?, ragdoll))
    })
}

/// The ragdoll's pose for these transforms of the skeleton's bones, when the model has this place in the world.
#[unsafe(no_mangle)]
pub extern "C" fn sst_mapping_read(
    mapping: Ref<SstMapping>,
    position: SstPosition,
    rotation: SstQuat,
    transforms: In<SstTransform>,
    count: usize,
    pose: Out<SstRagdollPose>,
) -> SstStatus {
    call(|| write_pose(pose, mapping.read()?.0.read(position, rotation, &import_all(transforms, count)?)?))
}

/// Changes the skeleton's transforms to show a pose of the ragdoll. Bones such as fingers keep the ones that they have.
#[unsafe(no_mangle)]
pub extern "C" fn sst_mapping_write(
    mapping: Ref<SstMapping>,
    pose: In<SstRagdollPose>,
    position: SstPosition,
    rotation: SstQuat,
    transforms: Out<SstTransform>,
    count: usize,
) -> SstStatus {
    call(|| {
        let ((mapping, ragdoll), mut all) = (&*mapping.read()?, import_all(transforms.as_input(), count)?);
        mapping.write(&read_pose(pose, ragdoll)?, position, rotation, &mut all)?;
        transforms.fill_exactly(count, all.into_iter().map(SstTransform::export))
    })
}

/// Frees a mapping.
#[unsafe(no_mangle)]
pub extern "C" fn sst_mapping_free(mapping: Mut<SstMapping>) -> SstStatus {
    mapping.free()
}
