//! The one place where commands are checked and applied.
//!
//! A command works on a copy of its body, and only a copy that has passed every check enters the state's edits. That
//! costs a look-up and an insertion, whatever the size of the world or of the body's island.

mod bodies;
mod characters;
mod colliders;
mod forces;
mod joints;
mod origin;
mod rules;
mod soft;
mod vehicles;
mod water;

use std::sync::Arc;

use super::World;
use crate::body::{Definition, Glide, Motion, Size};
use crate::dynamics::Load;
use crate::error::check_vector;
use crate::math::Vec3;
use crate::state::Record;
use crate::{BodyId, Command, Error, Snapshot, float_mode, limits};

impl World {
    /// Checks a command and carries it out. Reading the world shows the change at once.
    ///
    /// # Errors
    /// If a number is outside its limits, the body or joint does not exist or is of the wrong kind, or a key is taken.
    pub fn apply(&mut self, command: &Command) -> Result<(), Error> {
        float_mode::check()?;
        let (state, zero) = (&mut self.state, Vec3::ZERO);
        match *command {
            Command::Spawn(ref body) => state.spawn(body, &mut self.catalogue),
            Command::Remove { body } => state.remove(body),
            Command::Teleport { body, position, rotation } => state.teleport(body, position, rotation),
            Command::MoveTo { body, position, rotation } => state.move_to(body, position, rotation),
            Command::SetVelocity { body, velocity } if state.character(body).is_ok() => state.throw(body, velocity),
            Command::SetVelocity { body, velocity } if state.soft_body(body).is_ok() => {
                state.throw_soft(body, velocity)
            }
            Command::SetVelocity { body, velocity } => {
                state.steer(body, |body, motion| motion.set_velocity(body, velocity))
            }
            Command::SetAngularVelocity { body, angular_velocity: spin } => {
                state.steer(body, |body, motion| motion.set_angular_velocity(body, spin))
            }

            Command::ApplyImpulse { body, impulse } if state.character(body).is_ok() => state.knock(body, impulse),
            Command::ApplyImpulse { body, impulse } if state.soft_body(body).is_ok() => state.knock_soft(body, impulse),
            Command::ApplyImpulse { body, impulse } => state.strike(body, Load { force: impulse, torque: zero }, None),
            Command::ApplyImpulseAt { body, impulse, point } => {
                state.strike(body, Load { force: impulse, torque: zero }, Some(point))
            }
            Command::ApplyAngularImpulse { body, impulse } => {
                state.strike(body, Load { force: zero, torque: impulse }, None)
            }
            Command::ApplyForce { body, force } => state.push(body, Load { force, torque: zero }, None),
            Command::ApplyForceAt { body, force, point } => state.push(body, Load { force, torque: zero }, Some(point)),
            Command::ApplyTorque { body, torque } => state.push(body, Load { force: zero, torque }, None),
            Command::Explode { centre, radius, impulse, mask } => state.explode(centre, radius, impulse, mask),

            Command::SetKind { body, kind } => state.edit_nature(body, |nature| nature.kind = kind),
            Command::SetEnabled { body, is_enabled } => {
                state.edit_nature(body, |nature| nature.is_enabled = is_enabled)
            }
            Command::Wake { body } => state.edit(body, |_, _| Ok(())),
            Command::Sleep { body } => state.send_to_sleep(body),
            Command::SetCanSleep { body, can_sleep } => state.edit_nature(body, |nature| nature.can_sleep = can_sleep),
            Command::SetDebris { body, is_debris } => state.edit_nature(body, |nature| nature.is_debris = is_debris),
            Command::SetLocks { body, locks } => state.edit_nature(body, |nature| nature.locks = locks),
            Command::SetDamping { body, linear, angular } => {
                state.edit_nature(body, |nature| (nature.linear_damping, nature.angular_damping) = (linear, angular))
            }
            Command::SetGravityScale { body, scale } => state.edit_nature(body, |nature| nature.gravity_scale = scale),
            Command::SetMass { body, mass, centre_of_mass, inertia } => state.edit_nature(body, |nature| {
                (nature.mass, nature.centre_of_mass, nature.inertia) = (mass, centre_of_mass, inertia)
            }),
            Command::SetName { body, ref name } => state.edit_nature(body, |nature| nature.name.clone_from(name)),
            Command::SetUserData { body, user_data } => state.edit_nature(body, |nature| nature.user_data = user_data),

            Command::AddCollider { body, ref collider } => state.add_collider(body, collider),
            Command::RemoveCollider { collider } => state.remove_collider(collider),
            Command::SetCollider { collider, ref to } => state.edit_collider(collider, |_| to.clone()),
            Command::SetShape { collider, ref shape } => state.edit_collider(collider, |old| old.shape(shape.clone())),
            Command::MoveCollider { collider, position, rotation } => {
                state.edit_collider(collider, |old| old.position(position).rotation(rotation))
            }
            Command::SetColliderEnabled { collider, is_enabled } => {
                state.edit_collider(collider, |old| old.enabled(is_enabled))
            }
            Command::SetMaterial { collider, material } => state.edit_collider(collider, |old| old.material(material)),
            Command::SetFilter { collider, filter } => state.edit_collider(collider, |old| old.filter(filter)),
            Command::EditHeightfield { collider, ref edit } => state.edit_heightfield(collider, edit),

            Command::IgnorePair { a, b, ticks } => state.ignore_pair(a, b, ticks),
            Command::SetPairMassScales { a, b, scales } => state.set_pair_mass_scales(a, b, scales),
            Command::SetGravity { gravity } => state.set_gravity(gravity),
            Command::ShiftOrigin { origin } => state.shift_origin(origin),

            Command::AddJoint { ref joint } => state.add_joint(joint),
            Command::RemoveJoint { joint } => state.remove_joint(joint),
            Command::SetJointEnabled { joint, is_enabled } => {
                state.edit_joint(joint, |nature| nature.is_enabled = is_enabled)
            }
            Command::SetJointKind { joint, ref kind } => state.edit_joint(joint, |nature| nature.kind.clone_from(kind)),
            Command::SetJointMotor { joint, dof, motor } => state.edit_axis(joint, dof, |axis| axis.motor = motor),
            Command::SetJointLimits { joint, dof, limits } => state.edit_axis(joint, dof, |axis| axis.limits = limits),
            Command::SetJointTarget { joint, rotation, offset } => state.aim_joint(joint, rotation, offset),
            Command::MoveJoint { joint, position, rotation } => state.move_joint(joint, position, rotation),
            Command::SetJointFrames { joint, frames } => state.edit_joint(joint, |nature| nature.frames = frames),
            Command::SetJointCollides { joint, collides } => {
                state.edit_joint(joint, |nature| nature.collides = collides)
            }
            Command::SetJointBreakLimits { joint, break_force, break_torque } => state
                .edit_joint(joint, |nature| (nature.break_force, nature.break_torque) = (break_force, break_torque)),

            Command::Walk { body, velocity } => state.walk(body, velocity),
            Command::Jump { body, speed } => state.jump(body, speed),
            Command::Crouch { body, height } => state.crouch(body, height),
            Command::MoveCharacter { body, displacement } => {
                state.move_character(body, displacement, &mut self.character_buffers).map(drop)
            }
            Command::ResizeCharacter { body, radius, height } => {
                state.resize_character(body, Size { radius, height }, &mut self.character_buffers)
            }
            Command::TurnCharacter { body, rotation } => state.turn_character(body, rotation),
            Command::SetCharacterUp { body, up } => state.set_character_up(body, up),
            Command::SetController { body, controller } => state.set_controller(body, controller),

            Command::SetVehicle { body, ref vehicle } => state.set_vehicle(body, vehicle),
            Command::RemoveVehicle { body } => state.remove_vehicle(body),
            Command::Drive { body, controls } => state.drive(body, controls),
            Command::SetGear { body, gear } => state.set_gear(body, gear),

            Command::SetWater { body, water } => state.set_water(body, water),
            Command::ApplyWave { body, water, point, normal } => state.apply_wave(body, water, point, normal),

            Command::SetSoftBody { body, ref soft } => state.set_soft_body(body, soft),
            Command::Pin { body, ref particles, to } => state.pin(body, particles, to),
            Command::MovePin { body, particle, position } => state.move_pin(body, particle, position),
            Command::SetWind { body, wind } => state.set_wind(body, wind),
        }?;
        self.note_command(command);
        Ok(())
    }
}

impl Snapshot {
    /// A copy of a body, as the next step would start it.
    fn copy(&self, id: BodyId) -> Result<Record, Error> {
        let body = self.body(id)?;
        let mut motion = body.motion.roused();
        if motion.glide != Glide::ToTarget {
            motion.end_glide();
        }
        Ok(body.record(motion))
    }

    /// Makes this the body, and so wakes it.
    fn put(&mut self, record: Record) {
        Arc::make_mut(&mut self.edits).bodies.insert(record.motion.id, Some(record));
    }

    fn edit(
        &mut self,
        id: BodyId,
        change: impl FnOnce(&Definition, &mut Motion) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut record = self.copy(id)?;
        change(&record.definition, &mut record.motion)?;
        // A game that holds a platform still on every tick should not keep its load awake.
        if record.definition.is_mover() || record.motion != self.body(id)?.motion.roused() {
            self.put(record);
        }
        Ok(())
    }

    fn set_gravity(&mut self, gravity: Vec3) -> Result<(), Error> {
        check_vector("gravity", gravity, limits::GRAVITY)?;
        let gravity = gravity.flushed();
        if gravity != self.settings.gravity {
            self.settings.gravity = gravity;
            Arc::make_mut(&mut self.edits).inputs.wakes_all = true;
        }
        Ok(())
    }
}
