//! Takes each character along by what its dynamic ground has done otherwise than expected.

use std::mem;

use super::Step;
use super::characters::{Characters, LEAST_MOVE, Outlook};
use crate::body::capped;
use crate::character::carried;
use crate::limits::SPEED;

/// In metres. The ground's two paths each have their rounding, so their difference has more than a move does.
const LEAST_RIDE: f64 = 10.0 * LEAST_MOVE;

impl Step<'_> {
    pub(super) fn ride(&mut self) {
        let mut is_announced = false;
        for index in 0..self.awake.stances.len() {
            let Some(ground) = self.dynamic_ground(&self.awake.stances[index]) else { continue };
            let (slot, rides) = (self.character_slot(index), &self.scratch.characters.rides);
            let (path, motion) = (self.scratch.paths[slot], self.awake.bodies[slot]);
            let expected = rides.binary_search_by_key(&motion.id, |&(id, _)| id).map(|at| rides[at].1);
            let rest = carried(&self.scratch.paths[ground], &self.definitions[ground], path.position)
                - expected.unwrap_or_default();
            if rest.length() < LEAST_RIDE || motion.is_frozen {
                continue;
            }
            // Waking has moved the slots.
            if !mem::replace(&mut is_announced, true) {
                self.announce();
            }
            let more = self.act(index, rest, Outlook::AsTheyStand, |mover, _| {
                mover.give_way();
                mover.feet.narrow()
            });
            let motion = &mut self.awake.bodies[slot];
            (motion.velocity, motion.is_moved) = (capped(motion.velocity + more / self.timing.tick, SPEED), true);
            motion.arrive((motion.position + more, motion.rotation));
            self.scratch.paths[slot].shift += more;
        }
        self.list_edges();
    }

    /// For sleep and the trail, now that the slots are final.
    fn list_edges(&mut self) {
        let Characters { met, edges, .. } = &mut self.scratch.characters;
        let slot = |id| self.awake.slot(id).ok().map(|slot| slot as u32);
        edges.clear();
        edges.extend(met.iter().filter_map(|&[a, b]| slot(a).zip(slot(b))));
    }
}
