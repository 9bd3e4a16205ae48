//! Commands that make, remove, place or redefine a body.

use std::sync::Arc;

use crate::body::{Definition, Glide, Motion, Nature, Part, Parts, check_position, check_rotation};
use crate::character::Stance;
use crate::error::check_range;
use crate::math::{Position, Quat};
use crate::state::Record;
use crate::world::catalogue::Catalogue;
use crate::{BodyDef, BodyId, BodyKind, Error, Snapshot, limits};

impl Snapshot {
    /// The id that `body` gets if it is spawned next.
    pub(in crate::world) fn spawn_id(&self, body: &BodyDef) -> Result<BodyId, Error> {
        match body.key {
            None => Ok(BodyId::from_counter(self.counter)),
            Some(key) if key > BodyId::MAX_KEY => Err(Error::KeyTooLarge { key }),
            Some(key) if self.body(BodyId::from_key(key)).is_ok() => Err(Error::KeyInUse { key }),
            Some(key) => Ok(BodyId::from_key(key)),
        }
    }

    pub(super) fn spawn(&mut self, body: &BodyDef, catalogue: &mut Catalogue) -> Result<(), Error> {
        let id = self.spawn_id(body)?;
        check_range("the number of colliders", body.colliders.len() as f64, limits::COLLIDERS)?;
        let parts: Vec<Part> = (0..)
            .zip(&body.colliders)
            .map(|(index, collider)| Part::new(index, collider.clone()))
            .collect::<Result<_, _>>()?;
        let definition = Definition::new(body.nature.clone(), Parts::new(&parts, parts.len() as u32)?)?;
        let (position, rotation) = (check_position(body.position)?, check_rotation(body.rotation)?);
        let mut motion = Motion { id, position, rotation, is_new: true, ..Motion::default() };
        motion.set_velocity(&definition, body.velocity)?;
        motion.set_angular_velocity(&definition, body.angular_velocity)?;
        let stance = stance(body, &motion)?;
        self.counter += u64::from(body.key.is_none());
        self.put(Record { stance, ..Record::new(catalogue.share(definition), motion) });
        Ok(())
    }

    pub(super) fn remove(&mut self, id: BodyId) -> Result<(), Error> {
        self.body(id)?;
        self.release(id)?;
        self.remove_joints_of(id)?;
        self.forget_rules(id);
        let has_stepped = self.stepped_body(id).is_some();
        let edits = Arc::make_mut(&mut self.edits);
        edits.inputs.loads.remove(&id);
        if has_stepped {
            edits.bodies.insert(id, None)
        } else {
            edits.bodies.remove(&id)
        };
        Ok(())
    }

    pub(super) fn teleport(&mut self, id: BodyId, position: Position, rotation: Option<Quat>) -> Result<(), Error> {
        let Motion { position: from, rotation: before, .. } = *self.body(id)?.motion;
        self.edit(id, |_, motion| {
            let pose = (check_position(position)?, rotation.map_or(Ok(motion.rotation), check_rotation)?);
            motion.is_moved |= pose != (motion.position, motion.rotation) || motion.is_frozen;
            motion.arrive(pose);
            Ok(())
        })?;
        self.take_along(id, from, before);
        if self.character(id).is_ok() {
            self.edit_stance(id, |stance| {
                stance.lose_touch();
                Ok(())
            })
        } else if let Some(soft) = self.soft_body(id).ok().filter(|soft| soft.body().rotation() != before) {
            self.turn_soft(id, soft.body().rotation() * before.inverse())
        } else {
            Ok(())
        }
    }

    /// An edit of a body's velocities, which calls off its way to a target.
    pub(super) fn steer(
        &mut self,
        id: BodyId,
        change: impl FnOnce(&Definition, &mut Motion) -> Result<(), Error>,
    ) -> Result<(), Error> {
        self.edit(id, |definition, motion| {
            if definition.is_mover() && !definition.is_dynamic() {
                return Err(Error::WrongKind { kind: definition.nature.kind, refused: "target or angular velocity" });
            }
            motion.call_off_glide();
            change(definition, motion)
        })
    }

    pub(super) fn move_to(&mut self, id: BodyId, position: Position, rotation: Quat) -> Result<(), Error> {
        let rate = self.settings.rate;
        self.steer(id, |definition, motion| {
            if definition.nature.kind != BodyKind::Kinematic {
                return Err(Error::WrongKind { kind: definition.nature.kind, refused: "target" });
            }
            let (axis, angle) = (check_rotation(rotation)? * motion.rotation.inverse()).to_axis_angle();
            // What rounding left of the last move is no reason to stay awake.
            let beyond = |size: f32, noise: f32| if size > noise { rate } else { 0.0 };
            let shift = check_position(position)? - motion.position;
            motion.set_velocity(definition, shift * beyond(shift.length(), 1e-7))?;
            motion.set_angular_velocity(definition, axis * (angle * beyond(angle, 1e-6)))?;
            motion.glide = if motion.is_still() { Glide::None } else { Glide::ToTarget };
            Ok(())
        })
    }

    pub(super) fn send_to_sleep(&mut self, id: BodyId) -> Result<(), Error> {
        match self.body(id)? {
            body if body.kind() != BodyKind::Dynamic => Err(Error::WrongKind { kind: body.kind(), refused: "sleep" }),
            body if body.is_asleep() => Ok(()),
            _ => self.edit(id, |_, motion| {
                motion.stop();
                motion.glide = Glide::ToSleep;
                Ok(())
            }),
        }
    }

    pub(super) fn edit_nature(&mut self, id: BodyId, change: impl FnOnce(&mut Nature)) -> Result<(), Error> {
        let old = self.body(id)?.definition;
        let mut nature = old.nature.clone();
        change(&mut nature);
        if nature == old.nature {
            return Ok(());
        }
        if nature.kind != old.nature.kind
            && [nature.kind, old.nature.kind].iter().any(|kind| matches!(kind, BodyKind::Character | BodyKind::Soft))
        {
            return Err(Error::WrongKind {
                kind: old.nature.kind,
                refused: "change of kind to or from a character or a soft body",
            });
        }
        self.redefine(id, Definition::new(nature, old.parts.clone())?)
    }

    /// Gives a body a new definition. Every point of it keeps its velocity, as far as the new one allows.
    pub(super) fn redefine(&mut self, id: BodyId, definition: Definition) -> Result<(), Error> {
        let record = self.copy(id)?;
        let (old, mut motion) = (&record.definition, record.motion);
        match definition.nature.kind {
            BodyKind::Static => motion.stop(),
            // A prop that is carried from target to target and then let go flies on.
            kind if kind != old.nature.kind => motion = Motion { glide: Glide::None, ..self.body(id)?.motion.roused() },
            _ => {}
        }
        let arm = definition.centre_offset(motion.rotation) - old.centre_offset(motion.rotation);
        motion.set_velocity(
            &definition,
            (motion.velocity + motion.angular_velocity.cross(arm)).clamp_length(limits::SPEED),
        )?;
        motion.set_angular_velocity(&definition, motion.angular_velocity)?;
        self.put(Record { definition: Arc::new(definition), motion: Motion { is_moved: true, ..motion }, ..record });
        Ok(())
    }
}

/// What a new body has as a character, if it is one.
fn stance(body: &BodyDef, motion: &Motion) -> Result<Option<Box<Stance>>, Error> {
    let (kind, controller) = (body.nature.kind, body.controller.unwrap_or_default());
    match (kind, body.size) {
        (BodyKind::Character, Some(size)) => {
            Ok(Some(Box::new(Stance::new(motion.id, size, controller, motion.velocity)?)))
        }
        (BodyKind::Character, None) => Err(Error::WrongKind { kind, refused: "shape: use `BodyDef::character`" }),
        _ if body.controller.is_some() => Err(Error::WrongKind { kind, refused: "controller" }),
        _ => Ok(None),
    }
}
