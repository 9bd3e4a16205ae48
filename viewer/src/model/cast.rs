//! A state's bodies in two flat lists. Walking a state misses the cache several times for each body that sleeps, so that
//! is done once for each tick, and not in every frame.

use std::ops::Range;

use samestep::rollback::Pose;
use samestep::{BodyId, Snapshot};

use super::Role;
use crate::draw::Piece;

pub struct Cast {
    /// In id order.
    pub actors: Vec<Actor>,
    pieces: Vec<Piece>,
}

pub struct Actor {
    pub id: BodyId,
    pub pose: Pose,
    pub role: Role,
    pub is_asleep: bool,
    pub is_frozen: bool,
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
                pose: body.into(),
                role,
                is_asleep: body.is_asleep(),
                is_frozen: body.is_frozen(),
                pieces: start..pieces.len(),
            });
        }
        Self { actors, pieces }
    }

    pub fn pieces_of(&self, actor: &Actor) -> &[Piece] {
        &self.pieces[actor.pieces.clone()]
    }
}
