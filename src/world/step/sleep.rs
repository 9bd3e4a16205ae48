//! Moves what has come to rest out of the awake arrays: whole islands, and single bodies that nothing moves.
//!
//! Islands are not kept. They are derived from this tick's contacts, joints and other edges, and only when
//! some body is ready to sleep.

use std::sync::Arc;

use super::{Step, splice};
use crate::body::{Definition, Motion};
use crate::character::Stance;
use crate::dynamics::{Forest, Link, Tie};
use crate::settings::Timing;
use crate::state::{Attachment, Awake, Group};
use crate::vehicle::VehicleRecord;
use crate::{Body, Event};

#[derive(Clone, Copy, PartialEq)]
enum Fate {
    Stays,
    /// Sleeps, if all of its island can.
    Drowsy,
    /// Rests alone: a static or parked body.
    Parks,
    Freezes,
}

#[derive(Default)]
pub(super) struct Islands {
    fates: Vec<Fate>,
    /// A union–find forest over the slots, in which a root is the lowest slot of its tree.
    forest: Forest,
}

impl Step<'_> {
    pub(super) fn sleep(&mut self) {
        let mut islands = std::mem::take(&mut self.scratch.islands);
        self.rest_islands(&mut islands);
        self.scratch.islands = islands;
    }

    fn rest_islands(&mut self, islands: &mut Islands) {
        let links = &self.scratch.found.links;
        let fates = self
            .definitions
            .iter()
            .zip(&self.awake.bodies)
            .map(|(definition, motion)| fate(definition, motion, self.awake, &self.timing));
        islands.fates.clear();
        islands.fates.extend(fates);
        if islands.fates.iter().all(|&fate| fate == Fate::Stays) {
            return;
        }
        let ties = &self.scratch.rigging.ties.each;
        islands.join(links, ties, self.scratch.edges());

        let mut bodies: Vec<(u32, usize)> =
            (0..islands.fates.len()).filter_map(|slot| Some((islands.leaving(slot as u32)?, slot))).collect();
        if bodies.is_empty() {
            return;
        }
        // A frozen body's contacts stay behind, and end in the next step.
        let sleeping = |slot: u32| islands.leaving(slot).filter(|&root| islands.fates[root as usize] == Fate::Drowsy);
        let joints: Vec<usize> = (0..ties.len()).filter(|&joint| sleeping(ties[joint].pair().0).is_some()).collect();
        let mut contacts: Vec<(u32, usize)> =
            links.iter().enumerate().filter_map(|(index, link)| Some((sleeping(link.a)?, index))).collect();
        let [slots, indices] =
            [&bodies, &contacts].map(|list| list.iter().map(|&(_, index)| index).collect::<Vec<_>>());
        bodies.sort_unstable();
        contacts.sort_unstable();

        let mut unclaimed = &contacts[..];
        for island in bodies.chunk_by(|a, b| a.0 == b.0) {
            let (own, rest) = unclaimed.split_at(unclaimed.iter().take_while(|(root, _)| *root == island[0].0).count());
            unclaimed = rest;
            let members = island.iter().map(|&(_, slot)| {
                let mut motion = self.awake.bodies[slot];
                motion.stop();
                let mut record = Body::awake(&self.definitions[slot], &motion, self.awake).record(motion);
                record.soft.iter_mut().for_each(|soft| soft.stop());
                record
            });
            let group = Group::new(members, own.iter().map(|&(_, index)| self.awake.contacts[index]).collect());
            Arc::make_mut(self.resting).insert(group);
        }
        for &slot in &slots {
            let body = self.awake.bodies[slot].id;
            self.awake.settled.push(body);
            match islands.fates[slot] {
                Fate::Drowsy => self.awake.events.push(Event::Sleep { body }),
                Fate::Freezes => self.awake.events.push(Event::Frozen { body }),
                Fate::Stays | Fate::Parks => {}
            }
        }
        splice::remove(&mut self.awake.contacts, &indices);
        self.dismiss(&slots);
        self.rest_joints(&joints);
    }
}

#[inline]
fn fate(definition: &Definition, motion: &Motion, awake: &Awake, timing: &Timing) -> Fate {
    let is_idle = || {
        Stance::find(&awake.stances, definition, motion.id).is_none_or(Stance::is_idle)
            && VehicleRecord::of(&awake.vehicles, motion.id).is_none_or(VehicleRecord::is_idle)
    };
    match definition.is_mover() {
        _ if motion.is_frozen => Fate::Freezes,
        false if motion.is_still() => Fate::Parks,
        true if motion.is_drowsy(definition, timing) && is_idle() => Fate::Drowsy,
        _ => Fate::Stays,
    }
}

impl Islands {
    /// Leaves each slot pointing at its island's root, and the island's fate in that root.
    fn join(&mut self, links: &[Link], ties: &[Tie], met: impl Iterator<Item = (u32, u32)> + Clone) {
        self.forest.reset(self.fates.len());
        let edges = || links.iter().map(|link| (link.a, link.b)).chain(ties.iter().map(Tie::pair));
        let pairs = || edges().filter_map(|(a, b)| Some((a, b?))).chain(met.clone());
        for (a, b) in pairs() {
            if self.fates[a as usize] == Fate::Drowsy && self.fates[b as usize] == Fate::Drowsy {
                self.forest.join(a, b);
            }
        }
        self.forest.flatten();
        // An edge that leads out of a tree leads to a body that moves, unless that one parks.
        for roots in pairs().map(|(a, b)| [a, b].map(|slot| self.forest.parent(slot) as usize)) {
            if roots[0] != roots[1] && self.fates[roots[1]] != Fate::Parks {
                for root in roots {
                    if self.fates[root] == Fate::Drowsy {
                        self.fates[root] = Fate::Stays;
                    }
                }
            }
        }
    }

    /// The root of the group with which a body leaves, if it does.
    fn leaving(&self, slot: u32) -> Option<u32> {
        Some(self.forest.parent(slot)).filter(|&root| self.fates[root as usize] != Fate::Stays)
    }
}
