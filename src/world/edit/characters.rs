//! Commands that steer, move, turn or resize a character.

use std::sync::Arc;

use crate::body::{Controller, Definition, Motion, Path, Size, capped, check_position, check_rotation};
use crate::broad_phase::Bounds;
use crate::character::{Buffers, Movement, Mover, Neighbour, Stance};
use crate::error::{check_direction, check_range, check_vector};
use crate::math::{DVec3, Quat, Real, Vec3};
use crate::state::Record;
use crate::tolerances::KEPT_UP_COSINE;
use crate::{BodyId, Character, Error, Snapshot, limits};

impl Snapshot {
    /// An edit that changes nothing wakes nothing, so a game may repeat its input in every tick.
    pub(super) fn edit_stance(
        &mut self,
        id: BodyId,
        change: impl FnOnce(&mut Stance) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let old = self.character(id)?.stance;
        let mut stance = *old;
        change(&mut stance)?;
        if stance != *old {
            self.put(Record { stance: Some(Box::new(stance)), ..self.copy(id)? });
        }
        Ok(())
    }

    fn edit_walker(&mut self, id: BodyId, change: impl FnOnce(&mut Stance)) -> Result<(), Error> {
        self.edit_stance(id, |stance| {
            stance.controller.walks.then(|| change(stance)).ok_or(Error::NoWalker { body: id })
        })
    }

    pub(super) fn walk(&mut self, id: BodyId, velocity: Vec3) -> Result<(), Error> {
        check_range("the speed of the walk", velocity.widen().length(), 0.0..=limits::SPEED.into())?;
        self.edit_walker(id, |stance| stance.wish = velocity.flushed())
    }

    pub(super) fn jump(&mut self, id: BodyId, speed: f32) -> Result<(), Error> {
        check_range("the speed of the jump", speed, 0.0..=limits::SPEED.into())?;
        let tick = self.settings.timing().tick;
        self.edit_walker(id, |stance| {
            (stance.jump_speed, stance.jump_ticks) = (speed.flushed(), stance.grace_ticks(tick) + 1)
        })
    }

    pub(super) fn crouch(&mut self, id: BodyId, height: Option<f32>) -> Result<(), Error> {
        height.map_or(Ok(()), |height| check_range("height", height, limits::CHARACTER_SIZE))?;
        self.edit_stance(id, |stance| {
            stance.crouch = height;
            Ok(())
        })
    }

    pub(super) fn set_controller(&mut self, id: BodyId, controller: Controller) -> Result<(), Error> {
        self.edit_stance(id, |stance| {
            stance.controller = controller.checked()?;
            if !controller.walks {
                (stance.wish, stance.gait, stance.jump_ticks) = (Vec3::ZERO, Vec3::ZERO, 0);
            }
            Ok(())
        })
    }

    /// Makes its whole velocity this, until its acceleration takes back what is level.
    pub(super) fn throw(&mut self, id: BodyId, velocity: Vec3) -> Result<(), Error> {
        let Character { body, .. } = self.character(id)?;
        let mut motion = *body.motion;
        motion.set_velocity(body.definition, velocity)?;
        self.edit_walker(id, |stance| {
            stance.launch(motion.velocity);
            (stance.gait, stance.is_lost) = (Vec3::ZERO, true);
        })?;
        self.edit(id, |definition, motion| motion.set_velocity(definition, velocity))
    }

    pub(super) fn knock(&mut self, id: BodyId, impulse: Vec3) -> Result<(), Error> {
        check_vector("impulse", impulse, limits::IMPULSE)?;
        let Character { body, stance, .. } = self.character(id)?;
        let change = impulse.widen() / f64::from(body.mass());
        let velocity = (stance.gait + stance.momentum).widen() + change;
        let gait = stance.gait;
        self.throw(id, velocity.clamp_length(limits::SPEED.into()).narrow())?;
        self.edit_walker(id, |stance| {
            (stance.gait, stance.momentum) = (gait, capped(stance.momentum - gait, limits::SPEED))
        })
    }

    pub(super) fn set_character_up(&mut self, id: BodyId, up: Vec3) -> Result<(), Error> {
        let (character, up) = (self.character(id)?, check_direction("the length of up", up)?);
        self.turn_character(id, Quat::from_rotation_arc(character.up(), up) * character.body.rotation())
    }

    /// It turns about the middle of its lower end, which keeps that on the ground, or if it turns over about its own.
    pub(super) fn turn_character(&mut self, id: BodyId, rotation: Quat) -> Result<(), Error> {
        let (character @ Character { body, stance, .. }, rotation) = (self.character(id)?, check_rotation(rotation)?);
        if rotation == body.rotation() {
            return Ok(());
        }
        let (old, new, size) = (character.up(), rotation * Vec3::Y, stance.size);
        let (mut stance, turns_over) = (*stance, old.dot(new) < KEPT_UP_COSINE);
        let shift = ((old - new) * (size.gap() + if turns_over { 0.5 * size.length() } else { size.radius })).flushed();
        match &mut stance.ground {
            _ if turns_over => stance.lose_touch(),
            Some(ground) => ground.offset = (ground.offset - shift).flushed(),
            None => {}
        }
        let motion = Motion { rotation, ..*body.motion };
        self.put_character(Arc::clone(body.definition), motion, shift, stance)
    }

    pub(in crate::world) fn move_character(
        &mut self,
        id: BodyId,
        displacement: Vec3,
        buffers: &mut Buffers,
    ) -> Result<Movement, Error> {
        check_range("the length of the move", displacement.widen().length(), limits::MOVE)?;
        let character @ Character { body, stance, .. } = self.character(id)?;
        let (mut stance, displacement) = (*stance, displacement.flushed());
        let movement = self.with_mover(character, buffers, |mover| {
            mover.displace(&mut stance, displacement.widen());
            let hits = mover.hits().filter_map(|spot| self.surface(body.position(), spot));
            Movement { displacement: mover.feet.narrow().flushed(), hits: hits.collect() }
        });
        stance.effort = capped(stance.effort + displacement, limits::SPEED);
        self.put_character(Arc::clone(body.definition), *body.motion, movement.displacement, stance)?;
        Ok(movement)
    }

    pub(super) fn resize_character(&mut self, id: BodyId, size: Size, buffers: &mut Buffers) -> Result<(), Error> {
        let (character @ Character { body, stance, .. }, size) = (self.character(id)?, size.checked()?);
        if size == stance.size {
            return self.edit_stance(id, |stance| {
                stance.standing_height = size.height;
                Ok(())
            });
        }
        if !stance.size.holds(size)
            && let Some(collider) = self.with_mover(character, buffers, |mover| mover.obstruction(size))
        {
            return Err(Error::NoRoom { body: id, collider });
        }
        let definition = buffers.wardrobe.resized(body.definition, size);
        self.put_character(
            definition,
            *body.motion,
            Vec3::ZERO,
            Stance { size, standing_height: size.height, ..*stance },
        )
    }

    fn put_character(
        &mut self,
        definition: Arc<Definition>,
        motion: Motion,
        shift: Vec3,
        stance: Stance,
    ) -> Result<(), Error> {
        if motion.is_frozen {
            return Err(Error::Frozen { body: motion.id });
        }
        let motion = Motion { position: check_position(motion.position + shift)?, is_moved: true, ..motion.roused() };
        self.put(Record { stance: Some(Box::new(stance)), ..Record::new(definition, motion) });
        Ok(())
    }

    /// Among the bodies as they stand. A character that is disabled meets none.
    fn with_mover<'a, T>(
        &'a self,
        Character { body, stance, .. }: Character<'a>,
        buffers: &mut Buffers,
        work: impl FnOnce(&mut Mover<'a, '_>) -> T,
    ) -> T {
        let mut neighbours = |bounds: &Bounds, visit: &mut dyn FnMut(Neighbour<'a>)| {
            self.seek(&bounds.seeker(), &mut 0.0, |other, _| {
                let is_joined = self.joints_of(body.id()).any(|joint| joint.definition.keeps_off(other.id()));
                let is_met = body.is_enabled() && !is_joined && self.relations.lets_meet(body.id(), other.id());
                if is_met {
                    let (definition, motion) = (other.definition, other.motion);
                    visit(Neighbour { definition, motion, path: Path::still(motion), stance: other.stance() });
                }
            });
        };
        let character = (&**body.definition, body.motion, stance);
        buffers.lend(character, DVec3::splat(0.0), &mut neighbours, work)
    }
}
