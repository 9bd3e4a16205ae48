//! Decides which contacts exist, owner by owner in id order, so that they come out sorted.

use std::mem;
use std::ops::Range;

use smallvec::SmallVec;

use super::broad_phase::Partners;
use super::earlier::{self, Earlier};
use super::{Slots, Step};
use crate::collision::Workspace;
use crate::dynamics::{Contact, Link, Pair, Side};
use crate::parallel;
use crate::settings::Timing;
use crate::state::Resting;
use crate::{BodyId, Event};

/// The fewest bodies worth a task.
const LEAST_PIECE: usize = 96;

/// What one task found.
#[derive(Default)]
#[repr(align(128))]
pub(super) struct Harvest {
    workspace: Workspace,
    contacts: Vec<Contact>,
    links: Vec<Link>,
    events: Vec<Event>,
    pairs: usize,
}

/// What all tasks read.
struct Search<'a> {
    timing: &'a Timing,
    slots: Slots<'a>,
    partners: &'a Partners,
    resting: &'a Resting,
    earlier: [&'a [Contact]; 2],
}

impl Step<'_> {
    pub(super) fn narrow_phase(&mut self) {
        let (scratch, count) = (&mut *self.scratch, self.awake.bodies.len());
        let search = Search {
            timing: &self.timing,
            slots: Slots { definitions: self.definitions, bodies: &self.awake.bodies, bounds: &scratch.bounds },
            partners: &scratch.partners,
            resting: self.resting,
            earlier: [&self.last.contacts, &scratch.revived],
        };
        let size = self.crew.piece_size(count, LEAST_PIECE);
        let harvests = parallel::first(&mut scratch.harvests, count.div_ceil(size).max(1));
        self.stats.tasks.narrow_phase = harvests.len();

        if let [only] = harvests {
            // A single task can write straight into the new state.
            let mut swap = |only: &mut Harvest| {
                mem::swap(&mut only.contacts, &mut self.awake.contacts);
                mem::swap(&mut only.links, &mut scratch.links);
            };
            swap(only);
            only.reap(&search, 0..count);
            swap(only);
        } else {
            self.crew.for_each(harvests.iter_mut().enumerate(), |(piece, harvest)| {
                harvest.reap(&search, piece * size..count.min((piece + 1) * size));
            });
            let total = harvests.iter().map(|harvest| harvest.contacts.len()).sum();
            self.awake.contacts.resize(total, Contact::default());
            scratch.links.resize(total, Link::default());
            let (mut contacts, mut links) = (&mut self.awake.contacts[..], &mut scratch.links[..]);
            let mut room = |length| contacts.split_off_mut(..length).zip(links.split_off_mut(..length));
            let copies: Vec<_> =
                harvests.iter().filter_map(|harvest| Some((harvest, room(harvest.contacts.len())?))).collect();
            self.crew.for_each(copies.into_iter(), |(harvest, (contacts, links))| {
                contacts.copy_from_slice(&harvest.contacts);
                links.copy_from_slice(&harvest.links);
            });
        }
        self.stats.pairs = harvests.iter().map(|harvest| harvest.pairs).sum();
        harvests.iter_mut().for_each(|harvest| self.awake.events.append(&mut harvest.events));
    }
}

impl Harvest {
    fn reap(&mut self, search: &Search<'_>, owners: Range<usize>) {
        let slots = search.slots;
        let first = if owners.start == 0 { BodyId::default() } else { slots.bodies[owners.start].id };
        let end = slots.bodies.get(owners.end).map_or(BodyId::NONE, |motion| motion.id);
        let mut earlier = Earlier::owned_by(search.earlier, first, end);
        self.contacts.clear();
        self.links.clear();
        self.pairs = 0;

        let mut scenery: SmallVec<[Side<'_>; 64]> = SmallVec::new();
        for slot in owners.filter(|&slot| slots.definitions[slot].is_dynamic()) {
            let owner = slots.side(slot);
            scenery.clear();
            search.resting.scenery.for_each_overlap(&owner.bounds.coarse(), |resident| scenery.push(resident.side()));
            scenery.sort_unstable_by_key(|side| side.motion.id);

            let (mut awake, mut resting) = (search.partners.of(slot), &scenery[..]);
            self.pairs += awake.len() + resting.len();
            loop {
                let comes_first =
                    |other: u32| resting.first().is_none_or(|side| slots.bodies[other as usize].id < side.motion.id);
                let (other, other_slot) = match (awake, resting) {
                    ([other, rest @ ..], _) if comes_first(*other) => {
                        awake = rest;
                        (slots.side(*other as usize), Some(*other))
                    }
                    (_, [other, rest @ ..]) => {
                        resting = rest;
                        (*other, None)
                    }
                    _ => break,
                };
                if let Some(pair) = Pair::new(owner, other, search.timing) {
                    let link = Link {
                        a: slot as u32,
                        b: other_slot,
                        b_is_dynamic: other.definition.is_dynamic(),
                        ..Link::default()
                    };
                    self.update(&pair, link, &mut earlier);
                }
            }
        }
        earlier.finish(&mut self.events);
    }

    #[inline(always)]
    fn update(&mut self, pair: &Pair<'_>, link: Link, earlier: &mut Earlier<'_>) {
        pair.keys().for_each(|key| {
            let (first, old) = (self.contacts.len(), earlier.take(&key, &mut self.events));
            pair.update(key, if pair.is_new() { &[] } else { old }, &mut self.workspace, &mut self.contacts);
            if pair.is_new() || self.contacts.len() == first {
                earlier::end(old, &mut self.events);
            }
            for contact in &self.contacts[first..] {
                let offset = link.b.map(|_| pair.offset()).unwrap_or_default();
                self.links.push(Link {
                    point_count: contact.point_count,
                    bounces: contact.restitution > 0.0,
                    offset,
                    ..link
                });
            }
        });
    }
}
