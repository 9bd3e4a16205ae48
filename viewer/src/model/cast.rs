//! A state's bodies in two flat lists. Walking a state misses the cache several times for each body that sleeps, so that
//! is done once for each tick, and not in every frame.

use std::ops::Range;

use samestep::math::Pose;
use samestep::{BodyId, BodyKind, Snapshot};

use super::Role;
use super::islands::Islands;
use crate::draw::Piece;

pub struct Cast {
    /// In id order.
    pub actors: Vec<Actor>,
    /// How many are awake and not static.
    pub awake: usize,
    /// The places of the static ones among the actors.
    statics: Vec<usize>,
    pieces: Vec<Piece>,
}

pub struct Actor {
    pub id: BodyId,
    pub pose: Pose,
    pub role: Role,
    pub is_asleep: bool,
    pub is_frozen: bool,
    /// The first body of its island, if it is in one and they have been [found](Cast::find_islands).
    pub leader: Option<BodyId>,
    pieces: Range<usize>,
}

impl Cast {
    pub fn of(state: &Snapshot) -> Self {
        let (mut actors, mut pieces) = (Vec::new(), Vec::new());
        for body in state.bodies() {
            let (role, start) = (Role::of(body), pieces.len());
            if role != Role::Soft {
                pieces.extend(body.colliders().map(Piece::of));
            }
            actors.push(Actor {
                id: body.id(),
                pose: body.pose(),
                role,
                is_asleep: body.is_asleep(),
                is_frozen: body.is_frozen(),
                leader: None,
                pieces: start..pieces.len(),
            });
        }
        let statics = (0..actors.len()).filter(|&place| actors[place].role == Role::Static).collect();
        Self { actors, awake: count_awake(state), statics, pieces }
    }

    /// The state is the one that it was made of.
    pub fn find_islands(&mut self, state: &Snapshot) {
        let islands = Islands::of(state);
        self.actors.iter_mut().for_each(|actor| actor.leader = islands.leader(actor.id));
    }

    pub fn statics(&self) -> impl Iterator<Item = &Actor> {
        self.statics.iter().map(|&place| &self.actors[place])
    }

    pub fn pieces_of(&self, actor: &Actor) -> &[Piece] {
        &self.pieces[actor.pieces.clone()]
    }
}

/// A static body that has just been spawned or edited is awake for a tick, but does not count.
pub fn count_awake(state: &Snapshot) -> usize {
    state.awake_bodies().filter(|body| body.kind() != BodyKind::Static).count()
}
