//! The description of a bone.

use samestep::ragdoll::Bone;

use crate::colliders::SstColliderDef;
use crate::joints::{SstJointParams, import_kind};
use crate::prelude::*;

/// One rigid part of a ragdoll. Its places and directions are those of the whole figure at rest.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct SstBone {
    pub size: u32,
    /// Where it turns.
    pub pivot: SstVec3,
    pub name: Text,
    /// The name of the bone that it hangs on. Only the first has null.
    pub parent: Text,
    /// Its form. With null, it is a capsule of this `radius` with its tips at `pivot` and `end`.
    pub collider: In<SstColliderDef>,
    pub end: SstVec3,
    pub radius: f32,
    /// What holds it to its parent. With null, that is a cone of 0.8 rad, with 0.5 rad of twist each way.
    pub joint: In<SstJointParams>,
    /// The joint's. By default the axis points from the pivot to the centre of mass.
    pub axis: SstOptionalVec3,
    pub normal: SstOptionalVec3,
    /// The most that its drive gives at a strength of 1, in N m.
    pub torque: SstOptionalFloat,
    /// Before the figure's masses are evened out and scaled, in kg. The default is its collider's.
    pub mass: SstOptionalFloat,
}

impl SstBone {
    pub fn import(self) -> Outcome<Bone> {
        let mut bone = match self.collider.optional(|it| it.record()?.import())? {
            Some(collider) => Bone::new(self.name.text()?, self.pivot, collider),
            None => Bone::capsule(self.name.text()?, self.pivot, self.end, self.radius)?,
        };
        bone = apply(bone, self.parent.optional(Text::text)?, Bone::parent);
        bone = apply(bone, self.joint.optional(import_kind)?, Bone::joint);
        bone = apply(bone, field!(self.axis), Bone::axis);
        bone = apply(bone, field!(self.normal), Bone::normal);
        bone = apply(bone, field!(self.torque), Bone::torque);
        Ok(apply(bone, field!(self.mass), Bone::mass))
    }
}

/// Zeroes it, and sets its size.
#[unsafe(no_mangle)]
pub extern "C" fn sst_bone_init(bone: Out<SstBone>, size: usize) -> SstStatus {
    bone.init(size)
}
