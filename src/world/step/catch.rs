//! Stops a dynamic body that would go through a soft one and cannot carry it along.
//!
//! Both are wound back to before that moment, their velocities too. A state between the start of the tick and the
//! solver's has no more energy than those have, whereas holding back only a face would stretch its edges for nothing.

use smallvec::SmallVec;

use super::soft::{Scene, Search};
use super::{Scratch, Step};
use crate::body::capped;
use crate::dynamics::{Side, Surroundings};
use crate::limits;
use crate::math::{Real, Vec3};
use crate::soft::{Catch, SoftRecord};
use crate::tolerances::{CARRYING_SHARE, CATCHING_SHARE, LEAST_PROGRESS, MOST_HASTE};

/// A rigid body that has been caught.
#[derive(Clone, Copy)]
pub(super) struct Stop {
    slot: u32,
    /// The shares of the tick and of its shift that are left to it.
    fraction: f32,
    reach: f32,
    /// Whether the two go on at one velocity.
    is_seized: bool,
    /// A particle that is pinned fast, if the face can go no further from it.
    leash: Option<u32>,
}

impl Search {
    /// Winds the soft body back, and notes the stops of the rigid ones.
    pub fn catch(&mut self, soft: &SoftRecord, around: &mut Surroundings, scene: Scene<'_>) {
        let mass = scene.slots.definitions[around.slot as usize].mass;
        let caught = self.find_catches((soft, mass), around, scene);
        self.stops.clear();
        let Some(&(first, catch, _)) = caught.iter().min_by(|a, b| a.1.fraction.total_cmp(&b.1.fraction)) else {
            return;
        };
        let fraction = CATCHING_SHARE * catch.fraction;

        // They go on together for the rest of the tick, as far as that is on the path that was swept.
        let common = match around.firm_pins().next() {
            Some(_) => mean(around.firm_pins().map(|pin| around.moves[pin as usize])),
            None => first.path.shift.lerp(mean(around.moves.iter().copied()), mass / (mass + first.definition.mass)),
        };
        let along = |shift: Vec3| (common.dot(shift) * shift.length_squared().inverse_or_zero()).within(0.0, 1.0);
        self.stops.extend(caught.iter().filter_map(|&(side, catch, leash)| {
            let reach = fraction + (1.0 - fraction) * along(side.path.shift);
            Some(Stop {
                slot: side.slot?,
                fraction,
                reach,
                is_seized: catch.is_taut || fraction < LEAST_PROGRESS,
                leash,
            })
        }));
        let (common, progress) = (first.path.shift * along(first.path.shift), fraction.greater(LEAST_PROGRESS));
        for particle in (0..around.moves.len()).filter(|&particle| !soft.is_pinned(particle as u32)) {
            let before = soft.state.particles.velocities[particle];
            around.moves[particle] = common.lerp(around.moves[particle], progress);
            around.velocities[particle] = before.lerp(around.velocities[particle], progress);
        }
    }

    /// Each with its leash.
    fn find_catches<'a>(
        &mut self,
        (soft, mass): (&SoftRecord, f32),
        around: &Surroundings,
        scene: Scene<'a>,
    ) -> SmallVec<[(Side<'a>, Catch, Option<u32>); 2]> {
        let meeting = self.meeting(soft, around.slot, scene);
        let gives_way = |side: &Side<'_>| {
            side.slot.is_some()
                && side.definition.is_dynamic()
                && scene.relations.rule(soft.id, side.motion.id).mass_scales[1] > 0.0
                && soft.anchors().all(|anchor| anchor != side.motion.id)
        };
        // A particle that is carried out of place may spring back in one of the solver's steps.
        let steps = MOST_HASTE * soft.definition.def.rate * scene.timing.tick;
        let stiffness = steps * steps * mass / around.moves.len() as f32;
        let sides = self.obstacles(soft.id, scene).into_iter().filter(gives_way);
        let catches = sides.filter_map(|side| {
            let catch = meeting.catch(side.traveller(), &around.moves, &mut self.marks)?;
            let leash = around.firm_pins().find(|&pin| meeting.is_leashed(catch.face, pin, &around.moves));
            let means = CARRYING_SHARE * side.definition.mass * side.path.shift.length_squared();
            (leash.is_some() || stiffness * catch.burden > means).then_some((side, catch, leash))
        });
        catches.collect()
    }
}

impl Step<'_> {
    pub(super) fn hold_back(&mut self) {
        let (Scratch { softs: found, paths, free_paths, .. }, tick) = (&mut *self.scratch, self.timing.tick);
        for (around, search) in found.surroundings.iter_mut().zip(&found.searches).take(self.awake.softs.len()) {
            for &Stop { slot, fraction, reach, is_seized, leash } in &search.stops {
                let (path, motion) = (&mut paths[slot as usize], &mut self.awake.bodies[slot as usize]);
                let (definition, free) = (&self.definitions[slot as usize], &free_paths[slot as usize]);
                *path = path.going(definition, path.shift * reach, path.turn * fraction);
                motion.stop_short(definition, path);
                let [mut velocity, mut spin] = [(free.shift, motion.velocity), (free.turn, motion.angular_velocity)]
                    .map(|(way, after)| (way / tick).lerp(after, fraction.greater(LEAST_PROGRESS)));
                if is_seized || leash.is_some() {
                    let (mass, velocities) = (self.definitions[around.slot as usize].mass, &mut around.velocities);
                    let (aim, share) = match leash {
                        Some(pin) => (velocities[pin as usize], 1.0),
                        None => (mean(velocities.iter().copied()), mass / (mass + definition.mass)),
                    };
                    (velocity, spin) = (velocity.lerp(aim, share), spin * (1.0 - share));
                    velocities.fill(velocity);
                }
                // Only a body that has just been frozen refuses these.
                _ = motion.set_velocity(definition, capped(velocity, limits::SPEED));
                _ = motion.set_angular_velocity(definition, capped(spin, limits::ANGULAR_SPEED));
                found.edges.push((around.slot, slot));
            }
        }
    }
}

fn mean(vectors: impl Iterator<Item = Vec3>) -> Vec3 {
    let (sum, count) = vectors.fold((Vec3::ZERO, 0.0), |(sum, count), vector| (sum + vector, count + 1.0));
    sum / count
}
