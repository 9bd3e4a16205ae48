//! How a ragdoll stands: the place of its root, and each bone's rotation.

use serde::{Deserialize, Serialize};

use super::Ragdoll;
use super::build::Plan;
use crate::body::{check_position, check_rotation};
use crate::error::check_count;
use crate::math::{Position, Quat, Vec3};
use crate::{Error, Snapshot};

/// How a ragdoll stands. Start from its [rest pose](Ragdoll::rest_pose), or [read](Ragdoll::pose) one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[must_use]
pub struct RagdollPose {
    /// Of the root's pivot.
    pub position: Position,
    /// For each bone, how it is turned from rest: the root in the world, and each other one in its parent. At rest
    /// every bone has the figure's axes.
    pub rotations: Vec<Quat>,
}

impl RagdollPose {
    /// The same pose, turned about the origin and then moved from there to `position`. This stands a rest pose
    /// somewhere.
    pub fn placed(mut self, position: impl Into<Position>, rotation: impl Into<Quat>) -> Self {
        let rotation = rotation.into().normalize();
        self.position = position.into() + rotation * (self.position - Position::ORIGIN);
        self.rotations.iter_mut().take(1).for_each(|root| *root = rotation * *root);
        self
    }

    /// The pose that is a share `t` of the way to another of the same ragdoll.
    pub fn blend(mut self, other: &Self, t: f32) -> Self {
        self.position += (other.position - self.position) * t;
        self.rotations.iter_mut().zip(&other.rotations).for_each(|(from, &to)| *from = from.slerp(to, t));
        self
    }
}

impl Ragdoll {
    /// The pose in which its bones were given.
    pub fn rest_pose(&self) -> RagdollPose {
        let limbs = &self.plan.limbs;
        RagdollPose { position: Position::ORIGIN + limbs[0].pivot, rotations: vec![Quat::IDENTITY; limbs.len()] }
    }

    /// The pose that it has in a state. A bone that has been removed counts as at rest in its parent.
    ///
    /// # Errors
    /// [`Error::NoSuchBody`] if the root is not there.
    pub fn pose(&self, state: &Snapshot) -> Result<RagdollPose, Error> {
        let root = state.body(self.body(0))?;
        let (mut in_world, mut rotations) = (vec![root.rotation()], vec![root.rotation()]);
        for (bone, socket) in self.plan.sockets() {
            let parent = in_world[socket.parent];
            in_world.push(state.body(self.body(bone)).map_or(parent, |body| body.rotation()));
            rotations.push(parent.inverse() * in_world[bone]);
        }
        Ok(RagdollPose { position: root.position(), rotations })
    }
}

impl Plan {
    /// A pose's rotations, each of unit length.
    pub(super) fn rotations(&self, pose: &RagdollPose) -> Result<Vec<Quat>, Error> {
        check_count("rotations in the pose", pose.rotations.len(), self.limbs.len())?;
        pose.rotations.iter().map(|&rotation| check_rotation(rotation)).collect()
    }

    /// For each bone, the way from the root's pivot to its own, and its rotation in the world.
    pub(super) fn stance(&self, pose: &RagdollPose) -> Result<Vec<(Vec3, Quat)>, Error> {
        let rotations = self.rotations(pose)?;
        let mut stance = vec![(Vec3::ZERO, rotations[0])];
        for (bone, socket) in self.sockets() {
            let (way, parent) = stance[socket.parent];
            stance.push((way + parent * socket.offset, (parent * rotations[bone]).normalize()));
        }
        Ok(stance)
    }

    /// Where each bone's body is in a pose, and how it is turned.
    pub(super) fn places(&self, pose: &RagdollPose) -> Result<Vec<(Position, Quat)>, Error> {
        let root = check_position(pose.position)?;
        self.stance(pose)?.into_iter().map(|(way, rotation)| Ok((check_position(root + way)?, rotation))).collect()
    }
}
