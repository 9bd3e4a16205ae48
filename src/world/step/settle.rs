//! Checks where the solver has sent each soft body's particles, and keeps that.
//!
//! First come the [catches](super::catch). Then all rigid bodies carry along what is still in their way. No particle is
//! sent out of the box that was searched, so none meets what was not looked at.

use std::sync::Arc;

use super::soft::{Scene, Search};
use super::{Scratch, Slots, Step};
use crate::body::Path;
use crate::dynamics::Surroundings;
use crate::math::{Real, Vec3};
use crate::soft::{Meeting, SoftRecord};
use crate::tolerances::{SLEEP_SPEED, TREMBLING};

impl Step<'_> {
    pub(super) fn settle_soft_bodies(&mut self) {
        self.for_each_soft(|search, soft, around, scene| {
            search.confine(soft, &mut around.moves);
            search.catch(soft, around, scene);
        });
        self.hold_back();
        self.for_each_soft(Search::settle);
        let found = &self.scratch.softs;
        for (around, search) in found.surroundings.iter().zip(&found.searches).take(self.awake.softs.len()) {
            self.awake.bodies[around.slot as usize] = search.motion;
        }
    }

    fn for_each_soft(&mut self, work: fn(&mut Search, &mut SoftRecord, &mut Surroundings, Scene<'_>)) {
        let Scratch { softs: found, paths, bounds, partners, sweeps, .. } = &mut *self.scratch;
        let scene = Scene {
            slots: Slots::new(self.definitions, &self.awake.bodies, paths, bounds),
            tree: &partners.tree,
            sweeps: Some(sweeps),
            resting: self.resting,
            relations: self.relations,
            timing: &self.timing,
        };
        let each = self.awake.softs.iter_mut().zip(&mut found.surroundings).zip(&mut found.searches);
        self.crew.for_each(each, |((soft, around), search)| work(search, soft, around, scene));
    }
}

impl Search {
    pub fn meeting<'a>(&self, soft: &'a SoftRecord, slot: u32, scene: Scene<'_>) -> Meeting<'a> {
        let (definition, timing) = (&scene.slots.definitions[slot as usize], scene.timing);
        Meeting::new(soft, definition, self.motion.position, timing.gravity, timing.tick)
    }

    fn confine(&self, soft: &SoftRecord, moves: &mut [Vec3]) {
        let (origin, (min, max)) = (soft.origin(self.motion.position), self.bounds.corners());
        let (min, max) = (min - origin, max - origin);
        for (moved, &place) in moves.iter_mut().zip(&soft.state.particles.positions) {
            *moved = moved.max(min - place).min(max - place);
        }
    }

    fn settle(&mut self, soft: &mut SoftRecord, around: &mut Surroundings, scene: Scene<'_>) {
        let (definition, timing, start) = (&*scene.slots.definitions[around.slot as usize], scene.timing, self.motion);
        let meeting = self.meeting(soft, around.slot, scene);
        let Surroundings { moves, velocities, .. } = around;
        // What cannot give way comes last, and so wins.
        let mut obstacles = self.obstacles(soft.id, scene);
        obstacles.sort_unstable_by_key(|side| (!side.definition.is_dynamic(), side.motion.id));
        obstacles.iter().for_each(|side| meeting.stop_crossings(side.traveller(), moves, velocities, &mut self.marks));

        let particles = Arc::make_mut(&mut soft.state.particles);
        particles.positions.iter_mut().zip(&*moves).for_each(|(place, &moved)| *place += moved);
        particles.velocities.clone_from(velocities);
        let path = Path { shift: soft.settle(), ..Path::still(&start) };
        self.motion.advance(definition, &path, start.rotation, [soft.velocity(), Vec3::ZERO], timing);
        let squares =
            moves.iter().map(|moved| moved.length_squared() / (SLEEP_SPEED * timing.tick * SLEEP_SPEED * timing.tick));
        let (sum, most) = squares.fold((0.0, 0.0), |(sum, most), square| (sum + square, square.greater(most)));
        if sum * TREMBLING > moves.len() as f32 || most > TREMBLING * TREMBLING {
            self.motion = self.motion.roused();
        }
    }
}
