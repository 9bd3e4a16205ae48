//! Muscles: a spring in each joint, which pulls its bone to a pose with a limited torque.

use super::build::Socket;
use super::{Ragdoll, RagdollPose, apply};
use crate::error::check_range;
use crate::joint::{Ball, Drive, JointKind, Motor, Spring};
use crate::math::{Quat, Real, atan2};
use crate::tolerances::MUSCLE_GIVE;
use crate::{Command, Error, Snapshot, World, limits};

impl Ragdoll {
    /// Makes each joint pull its bone to its rotation in `pose`, until it is driven again. The root is not driven.
    ///
    /// `strength` gives each bone's share of its [torque](super::Bone::torque), from 0, which is limp, to 100. Call
    /// this on every tick to follow an animation: a joint whose drive is unchanged is not woken. Joints that have been
    /// removed are skipped.
    ///
    /// # Errors
    /// If the root is not there, the pose is not one of this figure, or a strength is outside its limits.
    pub fn drive(
        &self,
        world: &mut World,
        pose: &RagdollPose,
        strength: impl FnMut(usize) -> f32,
    ) -> Result<(), Error> {
        apply(world, self.drive_commands(world.state(), pose, strength)?)
    }

    /// Ends all driving, as a strength of 0 does.
    ///
    /// # Errors
    /// [`Error::NoSuchBody`] if the root is not there.
    pub fn relax(&self, world: &mut World) -> Result<(), Error> {
        self.drive(world, &self.rest_pose(), |_| 0.0)
    }

    /// The commands of [`Self::drive`], which fails as this does.
    pub fn drive_commands(
        &self,
        state: &Snapshot,
        pose: &RagdollPose,
        mut strength: impl FnMut(usize) -> f32,
    ) -> Result<Vec<Command>, Error> {
        state.body(self.body(0))?;
        let (rotations, mut commands) = (self.plan.rotations(pose)?, Vec::new());
        for (bone, socket) in self.plan.sockets() {
            let strength = strength(bone);
            check_range("strength", strength, limits::MUSCLE_STRENGTH)?;
            let Some(joint) = self.joint(bone).and_then(|id| state.joint(id).ok()) else { continue };
            let target = socket.frame.inverse() * rotations[bone] * socket.frame;
            let kind = driven(joint.kind().clone(), socket.muscle(strength), target);
            commands.push(Command::SetJointKind { joint: joint.id(), kind });
        }
        Ok(commands)
    }
}

impl Socket {
    /// A spring that reaches its torque at [`MUSCLE_GIVE`], and is critically damped for the whole limb. One that is
    /// tuned by frequency would know only the two bones, and a shoulder would sag under the forearm.
    fn muscle(&self, strength: f32) -> Option<Drive> {
        let (torque, stiffness) = (self.torque * strength, self.torque * strength / MUSCLE_GIVE);
        let damping = (2.0 * stiffness.root() * self.inertia.root()).lesser(*limits::STIFFNESS.end() as f32 * 0.5);
        (torque > 0.0).then(|| Drive::new(Spring::with_stiffness(stiffness, damping), torque))
    }
}

/// The joint with another drive, if it is of a kind that has one.
fn driven(mut kind: JointKind, drive: Option<Drive>, target: Quat) -> JointKind {
    let aim = |ball: &mut Ball| (ball.drive, ball.target) = (drive, drive.map_or(Quat::IDENTITY, |_| target));
    match &mut kind {
        JointKind::Ball(ball) => aim(ball),
        JointKind::ConeTwist(cone) => aim(&mut cone.ball),
        JointKind::Hinge(hinge) => {
            let angle = 2.0 * atan2(if target.w < 0.0 { -target.x } else { target.x }, target.w.abs());
            hinge.angle.motor = drive.map(|drive| Motor::position(angle, drive.max_force).spring(drive.spring));
        }
        _ => {}
    }
    kind
}
