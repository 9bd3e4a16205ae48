//! Decides which contacts exist, owner by owner in id order, so that they come out sorted.

use std::mem;
use std::ops::Range;

use smallvec::SmallVec;

use super::broad_phase::Partners;
use super::earlier::Earlier;
use super::{Slots, Step};
use crate::dynamics::{Contact, Found, Link, Pair, Side, Ties};
use crate::lanes::native;
use crate::math::Position;
use crate::parallel::{self, Crew};
use crate::settings::Timing;
use crate::state::{Relations, Resting};
use crate::{BodyId, Event};

/// The fewest bodies worth a task.
const LEAST_PIECE: usize = 96;

/// What one task found.
#[derive(Default)]
#[repr(align(128))]
pub(super) struct Harvest {
    found: Found,
    events: Vec<Event>,
    pairs: usize,
}

/// What all tasks read.
struct Search<'a> {
    timing: &'a Timing,
    slots: Slots<'a>,
    partners: &'a Partners,
    resting: &'a Resting,
    relations: &'a Relations,
    ties: &'a Ties,
    reshaped: &'a [BodyId],
    former_centres: &'a [(BodyId, Position)],
    earlier: [&'a [Contact]; 2],
}

impl Step<'_> {
    pub(super) fn narrow_phase(&mut self) {
        let (scratch, count) = (&mut *self.scratch, self.awake.bodies.len());
        let search = Search {
            timing: &self.timing,
            slots: Slots::new(self.definitions, &self.awake.bodies, &scratch.free_paths, &scratch.bounds),
            partners: &scratch.partners,
            resting: self.resting,
            relations: self.relations,
            ties: &scratch.rigging.ties,
            reshaped: &scratch.reshaped,
            former_centres: &scratch.former_centres,
            earlier: [&self.last.contacts, &scratch.revived],
        };
        let size = self.crew.piece_size(count, LEAST_PIECE);
        let harvests = parallel::first(&mut scratch.harvests, count.div_ceil(size).max(1));
        self.stats.tasks.narrow_phase = harvests.len();

        mem::swap(&mut scratch.found.contacts, &mut self.awake.contacts);
        if let [only] = harvests {
            // A single task can write straight into the new state.
            mem::swap(&mut only.found, &mut scratch.found);
            only.reap(&search, 0..count);
            mem::swap(&mut only.found, &mut scratch.found);
        } else {
            self.crew.for_each(harvests.iter_mut().enumerate(), |(piece, harvest)| {
                harvest.reap(&search, piece * size..count.min((piece + 1) * size));
            });
            join(harvests, &mut scratch.found, self.crew);
        }
        mem::swap(&mut scratch.found.contacts, &mut self.awake.contacts);
        self.stats.pairs = harvests.iter().map(|harvest| harvest.pairs).sum();
        harvests.iter_mut().for_each(|harvest| self.awake.events.append(&mut harvest.events));
    }
}

/// Lays the tasks' findings end to end.
fn join(harvests: &[Harvest], all: &mut Found, crew: &Crew) {
    let total = harvests.iter().map(|harvest| harvest.found.contacts.len()).sum();
    // Doubling would be trimmed again at the end of the step.
    all.contacts.reserve_exact(if total > all.contacts.capacity() {
        total + total / 8 - all.contacts.len()
    } else {
        0
    });
    all.contacts.resize(total, Contact::default());
    all.links.resize(total, Link::default());
    all.tunings.clear();
    let (mut contacts, mut links, mut copies) = (&mut all.contacts[..], &mut all.links[..], Vec::new());
    for Harvest { found, .. } in harvests {
        let room = contacts.split_off_mut(..found.contacts.len()).zip(links.split_off_mut(..found.links.len()));
        copies.extend(room.map(|room| (found, all.tunings.len() as u32, room)));
        all.tunings.extend(&found.tunings);
    }
    crew.for_each(copies.into_iter(), |(found, first_tuning, (contacts, links))| {
        contacts.copy_from_slice(&found.contacts);
        for (to, from) in links.iter_mut().zip(&found.links) {
            *to = Link { tuning: from.tuning.map(|index| first_tuning + index), ..*from };
        }
    });
}

impl Search<'_> {
    /// Where a body's centre was when its contacts were last solved.
    fn last_centre(&self, id: BodyId) -> Position {
        let former =
            self.former_centres.binary_search_by_key(&id, |&(id, _)| id).map(|found| self.former_centres[found].1);
        former
            .ok()
            .or_else(|| self.slots.find(id, self.resting).map(|side| side.motion.centre(side.definition)))
            .unwrap_or_default()
    }
}

impl Harvest {
    fn reap(&mut self, search: &Search<'_>, owners: Range<usize>) {
        native!(self.visit_pairs(search, owners));
    }

    #[inline(always)]
    fn visit_pairs(&mut self, search: &Search<'_>, owners: Range<usize>) {
        let slots = search.slots;
        let first = if owners.start == 0 { BodyId::default() } else { slots.bodies[owners.start].id };
        let end = slots.bodies.get(owners.end).map_or(BodyId::NONE, |motion| motion.id);
        let mut earlier = Earlier::new(search.earlier, first..end, &mut self.events, |id| search.last_centre(id));
        self.found.clear();
        self.pairs = 0;

        let mut scenery: SmallVec<[Side<'_>; 64]> = SmallVec::new();
        for slot in owners.filter(|&slot| slots.definitions[slot].is_dynamic()) {
            let owner = slots.side(slot);
            scenery.clear();
            search.resting.scenery.for_each_overlap(
                &search.partners.boxes[slot],
                #[inline(always)]
                |resident| scenery.push(resident.side()),
            );
            if scenery.len() > 1 {
                scenery.sort_unstable_by_key(|side| side.motion.id);
            }

            let (mut awake, mut resting) = (search.partners.of(slot), &scenery[..]);
            self.pairs += awake.len() + resting.len();
            loop {
                let comes_first =
                    |other: u32| resting.first().is_none_or(|side| slots.bodies[other as usize].id < side.motion.id);
                let other = match (awake, resting) {
                    ([[_, other], rest @ ..], _) if comes_first(*other) => {
                        awake = rest;
                        slots.side(*other as usize)
                    }
                    (_, [other, rest @ ..]) => {
                        resting = rest;
                        *other
                    }
                    _ => break,
                };
                if !search.ties.keep_apart(slot, other.motion.id) {
                    update(search, owner, other, &mut earlier, &mut self.found);
                }
            }
        }
        earlier.finish();
    }
}

#[inline(always)]
fn update(
    search: &Search<'_>,
    a: Side<'_>,
    b: Side<'_>,
    earlier: &mut Earlier<'_, impl Fn(BodyId) -> Position>,
    found: &mut Found,
) {
    let rule = search.relations.rule(a.motion.id, b.motion.id);
    let (Some(mut pair), None) = (Pair::new(a, b, search.timing), rule.ignored_until) else { return };
    pair.mass_scales = rule.mass_scales;
    pair.is_changed |= search.reshaped.binary_search(&b.motion.id).is_ok();
    pair.for_each_key(
        #[inline(always)]
        |key, parts| {
            let (first, old) = (found.contacts.len(), earlier.take(&key));
            pair.update(key, parts, if pair.is_new() { &[] } else { old }, found);
            if pair.is_new() || found.contacts.len() == first {
                earlier.end(old);
            }
        },
    );
}
