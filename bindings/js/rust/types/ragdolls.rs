//! Ragdolls' bones and poses.

use samestep::ColliderDef;
use samestep::joint::JointKind;
use samestep::math::{Position, Quat, Vec3};
use samestep::ragdoll::{Bone, Ragdoll, RagdollPose, SkeletonBone, Transform};

use super::only;

pub struct Described(pub Ragdoll);

/// A pose that has yet to meet its ragdoll, since only that can make one.
pub struct GivenPose(Position, Vec<Quat>);

inputs! {
    Bone as "Bone" (
        name: String,
        /// Where it turns, in the whole figure at rest.
        pivot: Vec3,
        /// A capsule from the pivot: its other end, and its radius.
        capsule: Option<(Vec3, f32)>,
        /// Any other shape, placed in the whole figure at rest.
        collider: Option<ColliderDef>,
    ) = only("capsule and collider", [
        capsule.map(|(end, radius)| Self::capsule(&name, pivot, end, radius)),
        collider.map(|collider| Ok(Self::new(&name, pivot, collider))),
    ])? => { parent: String, joint: JointKind, axis: Vec3, normal: Vec3, torque: f32, mass: f32 }

    Described as "Ragdoll" (
        /// Its bodies and its joints have the keys from this one on.
        first_key: u64,
        /// Of the whole figure. The default is 70 kg.
        mass: Option<f32>,
        /// Of a humanoid. The default is 1.75 m.
        height: Option<f32>,
        /// Each after its parent, in place of a humanoid's.
        bones: Option<Vec<Bone>>,
    ) = {
        let mass = mass.unwrap_or(70.0);
        let ragdoll = bones.map_or_else(|| Ragdoll::humanoid(height.unwrap_or(1.75), mass), |it| Ragdoll::new(it, mass));
        Self(ragdoll?.keys(first_key, first_key))
    } => {}

    GivenPose as "RagdollPose" (position: Position, rotations: Vec<Quat>) = Self(position, rotations) => {}
    SkeletonBone as "SkeletonBone" (parent: Option<usize>, bind: Transform) = Self::new(parent, bind) => {}
}

records! { Transform as "Transform" () = Self::default() => { translation, rotation } }
outputs! { samestep::ragdoll::RagdollPose as "RagdollPose" |it| { position, rotations } }

impl GivenPose {
    pub fn of(self, ragdoll: &Ragdoll) -> RagdollPose {
        let mut pose = ragdoll.rest_pose();
        (pose.position, pose.rotations) = (self.0, self.1);
        pose
    }
}
