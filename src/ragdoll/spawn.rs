//! Puts a ragdoll into a world, moves it whole, and takes it out.

use super::{Ragdoll, RagdollPose, apply};
use crate::error::check_range;
use crate::{BodyId, BodyKind, Command, Error, JointId, Snapshot, World, limits};

impl Ragdoll {
    /// Adds its bodies and joints to a world, limp and still.
    ///
    /// # Errors
    /// If one of its keys is taken or too large, or the pose is outside the world or not one of this figure.
    pub fn spawn(&self, world: &mut World, pose: &RagdollPose) -> Result<(), Error> {
        apply(world, self.spawn_commands(world.state(), pose)?)
    }

    /// The commands of [`Self::spawn`], which fails as this does. The bodies come first, in their order.
    pub fn spawn_commands(&self, state: &Snapshot, pose: &RagdollPose) -> Result<Vec<Command>, Error> {
        let (plan, mut commands) = (&self.plan, Vec::new());
        for (bone, (limb, (position, rotation))) in plan.limbs.iter().zip(plan.places(pose)?).enumerate() {
            let key = vacant(self.body_key(bone), |key| state.body(BodyId::from_key(key)).is_ok())?;
            commands.push(Command::Spawn(limb.body().position(position).rotation(rotation).key(key)));
        }
        for (bone, socket) in plan.sockets() {
            let key = vacant(self.joint_key(bone), |key| state.joint(JointId::from_key(key)).is_ok())?;
            let joint = socket.joint(self.body(socket.parent), self.body(bone)).name(&plan.limbs[bone].name).key(key);
            commands.push(Command::AddJoint { joint });
        }
        let apart = |&[a, b]: &[usize; 2]| Command::IgnorePair { a: self.body(a), b: self.body(b), ticks: u64::MAX };
        commands.extend(plan.overlaps.iter().map(apart));
        Ok(commands)
    }

    /// Puts it in another pose at once. Its bones keep their velocities.
    ///
    /// # Errors
    /// If its root is not there, or the pose is outside the world or not one of this figure.
    pub fn teleport(&self, world: &mut World, pose: &RagdollPose) -> Result<(), Error> {
        let places = self.plan.places(pose)?;
        let teleport = |(bone, body): (usize, _)| Command::Teleport {
            body,
            position: places[bone].0,
            rotation: Some(places[bone].1),
        };
        let commands = self.present(world.state())?.map(teleport).collect();
        apply(world, commands)
    }

    /// Gives its bones the velocities with which they went from one pose to another, so that a figure which goes limp
    /// carries on as it was animated. Bones that are static or frozen are left alone.
    ///
    /// # Errors
    /// As for [`Self::teleport`], and [`Error::OutOfRange`] if a velocity is over its limit.
    pub fn launch(&self, world: &mut World, from: &RagdollPose, to: &RagdollPose, seconds: f32) -> Result<(), Error> {
        check_range("seconds", seconds, limits::INTERVAL)?;
        let (before, after, mut commands) = (self.plan.places(from)?, self.plan.places(to)?, Vec::new());
        let moves =
            |&(_, body): &_| world.body(body).is_ok_and(|body| body.kind() != BodyKind::Static && !body.is_frozen());
        for (bone, body) in self.present(world.state())?.filter(moves) {
            let ((start, old), (end, new), centre) = (before[bone], after[bone], self.plan.limbs[bone].centre);
            let (axis, angle) = (new * old.inverse()).to_axis_angle();
            let (velocity, angular_velocity) =
                ((end - start + (new * centre - old * centre)) / seconds, axis * (angle / seconds));
            check_range("speed", velocity.length(), 0.0..=limits::SPEED.into())?;
            check_range("angular speed", angular_velocity.length(), 0.0..=limits::ANGULAR_SPEED.into())?;
            commands.push(Command::SetVelocity { body, velocity });
            commands.push(Command::SetAngularVelocity { body, angular_velocity });
        }
        apply(world, commands)
    }

    /// Removes all of its bodies that are left, and so its joints.
    ///
    /// # Errors
    /// [`Error::NoSuchBody`] if its root is not there.
    pub fn remove(&self, world: &mut World) -> Result<(), Error> {
        let commands = self.present(world.state())?.map(|(_, body)| Command::Remove { body }).collect();
        apply(world, commands)
    }

    /// The bones that have not been removed, with their bodies.
    fn present(&self, state: &Snapshot) -> Result<impl Iterator<Item = (usize, BodyId)>, Error> {
        state.body(self.body(0))?;
        Ok((0..self.plan.limbs.len()).map(|bone| (bone, self.body(bone))).filter(|&(_, id)| state.body(id).is_ok()))
    }
}

fn vacant(key: u64, is_taken: impl FnOnce(u64) -> bool) -> Result<u64, Error> {
    if key > BodyId::MAX_KEY {
        return Err(Error::KeyTooLarge { key });
    }
    if is_taken(key) { Err(Error::KeyInUse { key }) } else { Ok(key) }
}
