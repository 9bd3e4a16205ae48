//! The one place where commands are checked and applied.
//!
//! A command works on a copy of its body, and only a copy that has passed every check enters the state's edits. That
//! costs a look-up and an insertion, whatever the size of the world or of the body's island.

use std::sync::Arc;

use super::{Command, World};
use crate::dynamics::{Definition, Motion, check_position, check_rotation};
use crate::error::check_vector;
use crate::state::Record;
use crate::{BodyDef, BodyId, Error, Snapshot, float_mode, limits};

impl World {
    /// Checks a command and carries it out. Reading the world shows the change at once.
    ///
    /// # Errors
    /// If a number is outside its limits, the body does not exist or is of the wrong kind, or a key is taken.
    pub fn apply(&mut self, command: &Command) -> Result<(), Error> {
        float_mode::check()?;
        let state = &mut self.state;
        match *command {
            Command::Spawn(ref body) => state.spawn(body),
            Command::Remove { body } => state.remove(body),
            Command::Teleport { body, position, rotation } => state.edit(body, |_, motion| {
                motion.position = check_position(position)?;
                motion.rotation = rotation.map_or(Ok(motion.rotation), check_rotation)?;
                (motion.is_moved, motion.is_frozen) = (true, false);
                Ok(())
            }),
            Command::SetVelocity { body, velocity } => {
                state.edit(body, |definition, motion| motion.set_velocity(definition, velocity))
            }
            Command::SetAngularVelocity { body, angular_velocity } => {
                state.edit(body, |definition, motion| motion.set_angular_velocity(definition, angular_velocity))
            }
            Command::ApplyImpulse { body, impulse } => state.edit(body, |definition, motion| {
                check_vector("impulse", impulse, limits::IMPULSE)?;
                if !definition.is_dynamic() {
                    return Err(Error::WrongKind { kind: definition.nature.kind, refused: "impulse" });
                }
                let velocity = motion.velocity.widen() + impulse.widen() / f64::from(definition.mass);
                motion.set_velocity(definition, velocity.clamp_length(limits::SPEED.into()).narrow())
            }),
        }
    }
}

impl Snapshot {
    /// The id that `body` gets if it is spawned next.
    pub(super) fn spawn_id(&self, body: &BodyDef) -> Result<BodyId, Error> {
        match body.key {
            None => Ok(BodyId::from_counter(self.counter)),
            Some(key) if key > BodyId::MAX_KEY => Err(Error::KeyTooLarge { key }),
            Some(key) if self.body(BodyId::from_key(key)).is_ok() => Err(Error::KeyInUse { key }),
            Some(key) => Ok(BodyId::from_key(key)),
        }
    }

    fn spawn(&mut self, body: &BodyDef) -> Result<(), Error> {
        let id = self.spawn_id(body)?;
        let definition = Definition::new(body.nature, &body.colliders)?;
        let (position, rotation) = (check_position(body.position)?, check_rotation(body.rotation)?);
        let mut motion = Motion { id, position, rotation, is_new: true, ..Motion::default() };
        motion.set_velocity(&definition, body.velocity)?;
        motion.set_angular_velocity(&definition, body.angular_velocity)?;
        self.counter += u64::from(body.key.is_none());
        Arc::make_mut(&mut self.edits).insert(id, Some(Record { definition: Arc::new(definition), motion }));
        Ok(())
    }

    fn remove(&mut self, id: BodyId) -> Result<(), Error> {
        self.body(id)?;
        let has_stepped = self.stepped_body(id).is_some();
        let edits = Arc::make_mut(&mut self.edits);
        if has_stepped {
            edits.insert(id, None)
        } else {
            edits.remove(&id)
        };
        Ok(())
    }

    fn edit(
        &mut self,
        id: BodyId,
        change: impl FnOnce(&Definition, &mut Motion) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let body = self.body(id)?;
        let mut motion = *body.motion;
        change(body.definition, &mut motion)?;
        // A game that holds a platform still on every tick should not keep its load awake.
        if motion == *body.motion && (!body.definition.is_dynamic() || motion.is_frozen) {
            return Ok(());
        }
        let record = Record { definition: Arc::clone(body.definition), motion: Motion { rest_ticks: 0, ..motion } };
        Arc::make_mut(&mut self.edits).insert(id, Some(record));
        Ok(())
    }
}
