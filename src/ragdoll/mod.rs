//! Figures of jointed bones, which fall limp or follow an animation.
//!
//! A [`Ragdoll`] is a plan, and holds no state. What it spawns are ordinary bodies and joints under a run of keys, and
//! all that it does to them are ordinary commands. So they roll back, record and hash like any others.
//!
//! ```
//! use samestep::World;
//! use samestep::joint::{Fixed, JointDef};
//! use samestep::math::{Quat, Vec3};
//! use samestep::ragdoll::Ragdoll;
//!
//! let (mut world, figure) = (World::new(), Ragdoll::humanoid(1.75, 70.0)?.keys(100, 100));
//! let mut pose = figure.rest_pose();
//! figure.spawn(&mut world, &pose)?;
//! world.add_joint(JointDef::to_world(Fixed::new(), figure.body(0)))?;
//!
//! let arm = figure.bone("left_upper_arm").unwrap();
//! pose.rotations[arm] = Quat::from_axis_angle(Vec3::Z, 0.8);
//! figure.drive(&mut world, &pose, |_| 1.0)?;
//! for _ in 0..60 {
//!     world.step()?;
//! }
//! assert!(figure.pose(world.state())?.rotations[arm].angle_between(pose.rotations[arm]) < 0.05);
//! # Ok::<(), samestep::Error>(())
//! ```

mod bone;
mod build;
mod drive;
mod humanoid;
mod mapping;
mod pose;
mod spawn;

use std::sync::Arc;

pub use bone::Bone;
use build::Plan;
pub use mapping::{Mapping, SkeletonBone, Transform};
pub use pose::RagdollPose;

use crate::{BodyId, Command, Error, JointId, World};

/// A tree of [bones](Bone), and the keys under which they live in a world. It is cheap to clone.
///
/// Bones are numbered as they were given, so the root is 0. Each is a body whose origin is its pivot, and which is not
/// turned in the [rest pose](Self::rest_pose).
#[derive(Clone, Debug)]
#[must_use]
pub struct Ragdoll {
    plan: Arc<Plan>,
    first_body: u64,
    first_joint: u64,
}

impl Ragdoll {
    /// A figure of `mass` kg, from bones of which each comes after its parent.
    ///
    /// A bone is made heavier if it has under a quarter of a neighbour's mass, and then all are scaled to the total.
    /// No bone collides with its parent, or with any other that it overlaps at rest.
    ///
    /// # Errors
    /// [`Error::Bone`] names the first bone that is at fault, with the cause.
    pub fn new(bones: impl IntoIterator<Item = Bone>, mass: f32) -> Result<Self, Error> {
        Ok(Self { plan: Arc::new(Plan::new(bones, mass)?), first_body: 0, first_joint: 0 })
    }

    /// The same figure under other keys. Its bodies count up from the first, and its joints, of which there is one
    /// fewer, from the second. Both are 0 by default.
    pub fn keys(self, first_body: u64, first_joint: u64) -> Self {
        Self { first_body, first_joint, ..self }
    }

    /// The bones' names, in their order. Their bodies and joints have these names too.
    pub fn names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.plan.limbs.iter().map(|limb| &*limb.name)
    }

    /// The number of the bone with this name.
    pub fn bone(&self, name: &str) -> Option<usize> {
        self.names().position(|other| other == name)
    }

    /// The number of a bone's parent, unless it is the root or there is no such bone.
    pub fn parent(&self, bone: usize) -> Option<usize> {
        Some(self.plan.limbs.get(bone)?.socket.as_ref()?.parent)
    }

    /// The body of a bone.
    pub fn body(&self, bone: usize) -> BodyId {
        BodyId::from_key(self.body_key(bone))
    }

    /// The joint that holds a bone to its parent, unless it has none.
    pub fn joint(&self, bone: usize) -> Option<JointId> {
        self.parent(bone).map(|_| JointId::from_key(self.joint_key(bone)))
    }

    fn body_key(&self, bone: usize) -> u64 {
        self.first_body.saturating_add(bone as u64)
    }

    fn joint_key(&self, bone: usize) -> u64 {
        self.first_joint.saturating_add(bone as u64 - 1)
    }
}

/// Applies commands that have been checked, so that the world refuses either the first or none.
fn apply(world: &mut World, commands: Vec<Command>) -> Result<(), Error> {
    commands.iter().try_for_each(|command| world.apply(command))
}
