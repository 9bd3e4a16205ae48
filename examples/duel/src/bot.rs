//! A player that chases the nearest other. It sees only its own peer's prediction, as a person would.

use samestep::World;
use samestep::math::{Position, Random, Stick};

use crate::game::{Pad, flat};
use crate::level::{MOST_PLAYERS, REACH, Thing};

pub struct Bot {
    player: usize,
    random: Random,
    pad: Pad,
    /// For how many more ticks it keeps to that.
    patience: u32,
}

impl Bot {
    pub fn new(player: usize) -> Self {
        Self { player, random: Random::with_stream(1, player as u64), pad: Pad::default(), patience: 0 }
    }

    pub fn play(&mut self, world: &World) -> Pad {
        if self.patience == 0 {
            (self.pad, self.patience) = (self.decide(world).unwrap_or_default(), self.random.range(5..20));
        }
        self.patience -= 1;
        self.pad
    }

    fn decide(&mut self, world: &World) -> Option<Pad> {
        let place = |player| world.body(Thing::Avatar(player).id()).ok().map(|body| body.position());
        let here = place(self.player)?;
        let others = (0..MOST_PLAYERS).filter(|&player| player != self.player).filter_map(place);
        let prey = others.map(|there| flat(there - here)).min_by(|a, b| a.length().total_cmp(&b.length()))?;

        let inwards = flat(Position::ORIGIN - here);
        let is_safe = inwards.length() < REACH - 1.5;
        let way = (if is_safe { prey } else { inwards }).normalize_or_zero() + self.random.unit_vector() * 0.2;
        Some(Pad { walk: Stick::new(way.x, way.z), fires: is_safe && self.random.range(0..2) == 0 })
    }
}
