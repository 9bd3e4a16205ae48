//! Chooses what must be simulated again. A body that is left out is *clean*: it starts the tick as it did in the
//! precedent, and meets only what is clean or is scenery that it met then.

use std::mem;

use super::Precedent;
use super::differences::{Kinship, Lineage, list_commanded, sort};
use crate::broad_phase::{Coarse, PackedTree};
use crate::joint::JointDefinition;
use crate::lanes::native;
use crate::world::step::{Track, Trail};
use crate::{Body, BodyId, Event, JointId, Snapshot};

/// After so many attempts, or when they have stepped this share of the bodies between them, a full step is cheaper.
const MOST_ATTEMPTS: usize = 5;
const MOST_QUARTERS: usize = 3;

#[derive(Default)]
pub(super) struct Selection {
    /// Both ascending, once it is closed. They may be awake, resting or missing in either state.
    pub bodies: Vec<BodyId>,
    pub joints: Vec<JointId>,
    /// For each of the precedent's tracks.
    is_selected: Vec<bool>,
    /// The places of the tracks that are selected, and of those that are watchful.
    selected: Vec<usize>,
    watchful: Vec<usize>,
    /// The attempts so far, and how many more bodies they may step.
    attempts: usize,
    budget: usize,
    has_same_rigging: bool,
    suspects: Vec<BodyId>,
    /// Boxes in which to look for clean bodies: for only the watchful, and for all.
    boxes: [Vec<Coarse>; 2],
    tree: PackedTree,
    near: Vec<u32>,
}

impl Selection {
    /// Starts from what differs and what was upset. Returns whether that is worth an attempt.
    pub fn seed(&mut self, old: &Precedent, new: &Snapshot, lineage: &mut Lineage) -> bool {
        let (states, tracks) = ([new, &old.before], &old.trail.tracks[..]);
        let kinship = lineage.open(states);
        if new.settings != old.before.settings || states.iter().any(|state| state.edits.inputs.wakes_all) {
            return false;
        }
        self.has_same_rigging = lineage.has_same_rigging;
        self.bodies.clear();
        self.selected.clear();
        self.is_selected.clear();
        self.is_selected.resize(tracks.len(), false);
        (self.attempts, self.budget) = (0, (tracks.len() * MOST_QUARTERS).div_ceil(4));

        let mut seeds = mem::take(&mut self.suspects);
        let may_be_near = kinship != Kinship::Distant && {
            list_commanded(states, &mut seeds);
            seeds.len() <= self.budget
        };
        let is_near = may_be_near && {
            lineage.list_suspects(kinship, states, &mut seeds);
            seeds.retain(|&id| {
                let is_seed = self.bodies.len() <= self.budget && lineage.differs(kinship, id, states);
                is_seed.then(|| self.select(id, tracks)).is_some()
            });
            self.bodies.len() <= self.budget
        };
        let is_worth_it = is_near && seeds.len() + old.trail.upset.len() <= 2 * self.budget && {
            seeds.iter().chain(&old.trail.upset).for_each(|&id| self.select_around(id, old, new));
            old.trail.passive.iter().for_each(|&id| self.select(id, tracks));
            // A body that has just frozen is awake no more, but its joints are until this step.
            new.events().iter().filter_map(Event::frozen).for_each(|id| self.select(id, tracks));
            self.select_watchers(tracks);
            self.close(old, new)
        };
        if !is_near {
            lineage.note_distant();
        }
        self.suspects = seeds;
        is_worth_it
    }

    /// Takes in the clean bodies that an attempt may have concerned. Returns whether there were any.
    pub fn grow(&mut self, old: &Precedent, attempt: &Trail) -> bool {
        let count = self.bodies.len();
        attempt.tracks.iter().for_each(|track| self.look_in(track.reach, track.is_watchful));
        self.select_in_boxes(&old.trail.tracks);
        self.bodies.len() > count
    }

    /// Adds the bodies and joints that an attempt has woken.
    pub fn include(&mut self, attempt: &Trail, result: &Snapshot) {
        self.bodies.extend(&attempt.upset);
        self.joints.extend(result.awake.joints.iter().map(|strain| strain.id));
        sort(&mut self.bodies);
        sort(&mut self.joints);
    }

    /// Orders the bodies and finds their joints. Returns whether they are worth an attempt.
    pub fn close(&mut self, old: &Precedent, new: &Snapshot) -> bool {
        sort(&mut self.bodies);
        self.attempts += 1;
        let Some(left) = self.budget.checked_sub(self.bodies.len()).filter(|_| self.attempts <= MOST_ATTEMPTS) else {
            return false;
        };
        self.budget = left;
        let is_clean = |id| slot(&old.trail.tracks, id).is_some_and(|slot| !self.is_selected[slot]);
        self.joints.clear();
        let states = [new, &old.before];
        for state in &states[..if self.has_same_rigging { 1 } else { 2 }] {
            let is_free = |joint: &JointDefinition| !joint.nature.bodies().any(is_clean);
            let held = self.bodies.iter().flat_map(|&id| state.joints_of(id));
            self.joints.extend(held.filter(|joint| is_free(joint.definition)).map(|joint| joint.id()));
            for (&id, edit) in &state.edits.joints {
                let stepped = || state.stepped_joint(id).map(|joint| joint.definition);
                let joint = edit.as_ref().map(|record| &record.definition).or_else(stepped);
                self.joints.extend(joint.is_some_and(|joint| is_free(joint)).then_some(id));
            }
        }
        sort(&mut self.joints);
        true
    }

    /// Selects a body and its ring.
    fn select(&mut self, id: BodyId, tracks: &[Track]) {
        match slot(tracks, id) {
            Some(at) => self.select_ring(at, tracks),
            None => self.bodies.push(id),
        }
    }

    fn select_ring(&mut self, first: usize, tracks: &[Track]) {
        let mut next = Some(first);
        while let Some(at) = next.filter(|&at| !self.is_selected[at]) {
            self.is_selected[at] = true;
            self.selected.push(at);
            self.bodies.push(tracks[at].id);
            next = Some(tracks[at].next).filter(|&id| id != tracks[first].id).and_then(|id| slot(tracks, id));
        }
    }

    /// Selects a body and those that its joints hold, and looks wherever it is in either state.
    fn select_around(&mut self, id: BodyId, old: &Precedent, new: &Snapshot) {
        let (tracks, timing) = (&old.trail.tracks, new.settings.timing());
        self.select(id, tracks);
        // A ring already holds all that an awake dynamic body met in the precedent.
        let had_ring = old.before.awake.slot(id).is_ok_and(|slot| old.before.definitions[slot].is_dynamic())
            && old.trail.passive.binary_search(&id).is_err();
        let is_rigged_alike = had_ring && self.has_same_rigging;
        for (state, is_searched) in [(new, true), (&old.before, !had_ring)] {
            if !is_rigged_alike {
                let held = state.joints_of(id).flat_map(|joint| joint.definition.nature.bodies());
                held.filter(|&other| slot(tracks, other).is_some()).for_each(|other| self.select(other, tracks));
            }
            state
                .relations
                .pinned_with(id)
                .filter(|&other| slot(tracks, other).is_some())
                .for_each(|other| self.select(other, tracks));
            let edited = state.edits.bodies.get(&id).and_then(Option::as_ref).map(Body::of_record);
            for body in state.stepped_body(id).into_iter().chain(edited).filter(|_| is_searched) {
                self.look_in(body.reach(&body.motion.free_path(body.definition, &timing), timing.tick).coarse(), true);
            }
        }
    }

    /// Searches the boxes so far, and those in which the selected bodies were in the precedent. That spares attempts.
    fn select_watchers(&mut self, tracks: &[Track]) {
        for track in self.selected.iter().map(|&at| &tracks[at]) {
            self.boxes[usize::from(track.is_watchful)].push(track.reach);
        }
        self.watchful.clear();
        self.watchful.extend((0..tracks.len()).filter(|&at| tracks[at].is_watchful));
        self.select_in_boxes(tracks);
    }

    fn look_in(&mut self, bounds: Coarse, takes_all: bool) {
        self.boxes[usize::from(takes_all)].push(bounds);
    }

    fn select_in_boxes(&mut self, tracks: &[Track]) {
        let (mut boxes, mut watchful) = (mem::take(&mut self.boxes), mem::take(&mut self.watchful));
        self.select_among(0..tracks.len(), &boxes[1], tracks);
        watchful.retain(|&at| !self.is_selected[at]);
        self.select_among(watchful.iter().copied(), &boxes[0], tracks);
        boxes.iter_mut().for_each(Vec::clear);
        (self.boxes, self.watchful) = (boxes, watchful);
    }

    /// Selects those of the tracks at some places whose reach overlaps any of `boxes`.
    fn select_among(&mut self, places: impl ExactSizeIterator<Item = usize>, boxes: &[Coarse], tracks: &[Track]) {
        if boxes.is_empty() || places.len() == 0 {
            return;
        }
        self.tree.rebuild(boxes);
        native!(for at in places {
            if self.tree.has_overlap(&tracks[at].reach, &mut self.near) && !self.is_selected[at] {
                self.select_ring(at, tracks);
            }
        });
    }
}

fn slot(tracks: &[Track], id: BodyId) -> Option<usize> {
    tracks.binary_search_by_key(&id, |track| track.id).ok()
}
