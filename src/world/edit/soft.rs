//! Commands that make, pin, blow on or move a soft body.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::body::{Motion, check_position};
use crate::error::{check_count_within, check_vector};
use crate::math::{Position, Quat, Vec3};
use crate::soft::{Fastening, Pin, SoftDef, SoftDefinition, SoftRecord};
use crate::state::Record;
use crate::{BodyId, Error, Snapshot, SoftBody, limits};

impl Snapshot {
    pub(super) fn set_soft_body(&mut self, id: BodyId, def: &SoftDef) -> Result<(), Error> {
        let body = self.body(id)?;
        if !body.definition.is_soft() {
            return Err(Error::WrongKind { kind: body.kind(), refused: "particles: use `BodyDef::soft`" });
        }
        let (soft, shift) = SoftRecord::new(Arc::new(SoftDefinition::new(def.clone())?), body.motion);
        self.put_soft(soft, shift)
    }

    pub(super) fn pin(&mut self, id: BodyId, particles: &[u32], pin: Pin) -> Result<(), Error> {
        let soft @ SoftBody { record, .. } = self.soft_body(id)?;
        check_count_within("particles", particles.len(), limits::PARTICLES)?;
        let anchor = if let Pin::Body(anchor) = pin { Some(self.body(anchor)?) } else { None };
        if let Some(anchor) = anchor.filter(|anchor| anchor.definition.is_soft()) {
            return Err(Error::WrongKind { kind: anchor.kind(), refused: "pin of a soft body" });
        }
        let mut pins: BTreeMap<_, _> = record.state.pins.iter().map(|pin| (pin.particle, *pin)).collect();
        for &particle in particles {
            let place = soft.position(particle)?;
            let point = match anchor {
                Some(anchor) => (anchor.rotation().widen().inverse() * place.offset_from(anchor.position())).narrow(),
                None => record.state.particles.positions[particle as usize],
            };
            match pin {
                Pin::Free => pins.remove(&particle),
                _ => pins
                    .insert(particle, Fastening { particle, body: anchor.map(|it| it.id()), point: point.flushed() }),
            };
        }
        self.repin(id, pins.into_values().collect())
    }

    pub(super) fn move_pin(&mut self, id: BodyId, particle: u32, position: Position) -> Result<(), Error> {
        let (soft @ SoftBody { record, .. }, position) = (self.soft_body(id)?, check_position(position)?);
        check_vector("the pin's move", position - soft.position(particle)?, limits::PARTICLE_PLACE)?;
        let mut pins = (*record.state.pins).clone();
        let place =
            pins.binary_search_by_key(&particle, |pin| pin.particle).map_err(|_| Error::NotPinned { particle })?;
        let point = match pins[place].body.map(|anchor| self.body(anchor)).transpose()? {
            Some(anchor) => (anchor.rotation().widen().inverse() * position.offset_from(anchor.position())).narrow(),
            None => position - record.origin(soft.body().position()),
        };
        pins[place].point = point.flushed();
        self.repin(id, pins)
    }

    /// A change of nothing wakes nothing.
    fn repin(&mut self, id: BodyId, pins: Vec<Fastening>) -> Result<(), Error> {
        let mut soft = self.soft_body(id)?.record.clone();
        if pins == *soft.state.pins {
            return Ok(());
        }
        soft.set_pins(pins);
        self.put_soft(soft, Vec3::ZERO)
    }

    pub(super) fn set_wind(&mut self, id: BodyId, wind: Vec3) -> Result<(), Error> {
        let mut soft = self.soft_body(id)?.record.clone();
        check_vector("wind", wind, limits::SPEED.into())?;
        let old = std::mem::replace(&mut soft.state.wind, wind.flushed());
        if old == soft.state.wind { Ok(()) } else { self.put_soft(soft, Vec3::ZERO) }
    }

    /// Adds to every particle's velocity.
    pub(super) fn speed_up(&mut self, id: BodyId, change: Vec3) -> Result<(), Error> {
        let mut soft = self.soft_body(id)?.record.clone();
        Arc::make_mut(&mut soft.state.particles).velocities.iter_mut().for_each(|velocity| *velocity += change);
        let shift = soft.settle();
        self.put_soft(soft, shift)
    }

    pub(super) fn throw_soft(&mut self, id: BodyId, velocity: Vec3) -> Result<(), Error> {
        let body = self.body(id)?;
        { *body.motion }.set_velocity(body.definition, velocity)?;
        self.speed_up(id, velocity - self.soft_body(id)?.record.velocity())
    }

    pub(super) fn knock_soft(&mut self, id: BodyId, impulse: Vec3) -> Result<(), Error> {
        check_vector("impulse", impulse, limits::IMPULSE)?;
        let change = impulse.widen() / f64::from(self.body(id)?.mass());
        self.speed_up(id, change.clamp_length(limits::SPEED.into()).narrow())
    }

    /// Turns the particles of a body that has been teleported. Their centre stays where the body now is.
    pub(super) fn turn_soft(&mut self, id: BodyId, turn: Quat) -> Result<(), Error> {
        let mut soft = self.soft_body(id)?.record.clone();
        soft.turn(turn);
        self.put_soft(soft, Vec3::ZERO)
    }

    /// After a body has been teleported from a pose, does the same to the soft bodies that are pinned to it alone. One
    /// that would leave the world stays.
    pub(super) fn take_along(&mut self, anchor: BodyId, position: Position, rotation: Quat) {
        let Ok(&Motion { position: to, rotation: turned, .. }) = self.body(anchor).map(|body| body.motion) else {
            return;
        };
        let turn = if turned == rotation { Quat::IDENTITY } else { turned * rotation.inverse() };
        let softs = self.relations.pinned_with(anchor).filter_map(|id| self.soft_body(id).ok());
        let own =
            softs.filter(|soft| soft.pins().all(|(_, pin)| pin == Pin::Body(anchor))).map(|soft| *soft.body().motion);
        for soft in own.collect::<Vec<_>>() {
            _ = self.teleport(soft.id, to + turn * (soft.position - position), Some(turn * soft.rotation));
        }
    }

    /// Frees all that is pinned to a body, and forgets what it is pinned to.
    pub(super) fn release(&mut self, id: BodyId) -> Result<(), Error> {
        self.relations.pins.of(id).collect::<Vec<_>>().into_iter().try_for_each(|[soft, anchor]| {
            let pins = self.soft_body(soft)?.record.state.pins.iter().filter(|pin| pin.body != Some(anchor));
            self.repin(soft, pins.copied().collect())
        })
    }

    /// The body moves by `shift`. Each body that gains or loses its pins wakes.
    fn put_soft(&mut self, soft: SoftRecord, shift: Vec3) -> Result<(), Error> {
        let (id, record) = (soft.id, self.copy(soft.id)?);
        let velocity = if record.motion.is_frozen { Vec3::ZERO } else { soft.velocity() };
        let motion = Motion { position: check_position(record.motion.position + shift)?, velocity, ..record.motion };
        let (old, new): (BTreeSet<_>, BTreeSet<_>) = (
            self.relations.pins.of(id).filter(|pair| pair[0] == id).map(|pair| pair[1]).collect(),
            soft.anchors().collect(),
        );
        self.put(Record { motion, soft: Some(Box::new(soft)), ..record });
        for &anchor in old.symmetric_difference(&new) {
            Arc::make_mut(&mut self.relations).pins.set([id, anchor], new.contains(&anchor).then_some(()));
            self.stir(anchor);
        }
        Ok(())
    }
}
