//! Wakes every island that an awake body would act on, and those that the woken touch in turn.
//!
//! This comes before the solve, so a sleeper answers a blow in the tick of the blow.

use std::sync::Arc;

use super::{Step, splice, water};
use crate::body::Path;
use crate::dynamics::{Found, Pair, Side};
use crate::math::Vec3;
use crate::settings::Timing;
use crate::soft::Meeting;
use crate::state::{Record, Relations, Resting};
use crate::vehicle::Feelers;
use crate::{Body, BodyId, Event};

/// One task's search for sleepers.
#[derive(Default)]
pub(super) struct Probe {
    found: Found,
    seen: Vec<Vec3>,
    /// A body from each island that was touched.
    pub touched: Vec<BodyId>,
}

impl Probe {
    #[inline(always)]
    pub fn find_touched(&mut self, body: Side<'_>, resting: &Resting, relations: &Relations, timing: &Timing) {
        resting.sleepers.for_each_overlap(&body.bounds.coarse(), |sleeper| {
            let other = sleeper.side();
            if sleeper.record().vehicle.is_some() || sleeper.record().soft.is_some() {
                let is_reached = reaches(Body::resting(sleeper), other, body, (relations, timing), &mut self.seen);
                self.touched.extend(is_reached.then_some(other.motion.id));
            }
            let (a, b) = if body.definition.is_dynamic() && body.motion.id < other.motion.id {
                (body, other)
            } else {
                (other, body)
            };
            let Some(pair) = Pair::new(a, b, timing).filter(|_| relations.lets_meet(a.motion.id, b.motion.id)) else {
                return;
            };
            self.found.clear();
            pair.for_each_key(|key, parts| pair.update(key, parts, &[], &mut self.found));
            self.touched.extend((!self.found.contacts.is_empty()).then_some(other.motion.id));
        });
    }

    /// Finds the sleepers that a body's wheels, particles or water would act on.
    pub fn find_reached(&mut self, body: Body<'_>, path: &Path, resting: &Resting, rules: (&Relations, &Timing)) {
        let bounds = &body.reach(path, rules.1.tick);
        let side = Side { definition: body.definition, motion: body.motion, path, bounds, slot: None };
        resting.sleepers.for_each_overlap(&bounds.coarse(), |sleeper| {
            self.touched.extend(reaches(body, side, sleeper.side(), rules, &mut self.seen).then(|| sleeper.id()));
        });
    }
}

/// Whether the wheels, particles or water of a body would act on another. Its side's box holds those too.
#[inline(never)]
fn reaches(
    body: Body<'_>,
    own: Side<'_>,
    other: Side<'_>,
    (relations, timing): (&Relations, &Timing),
    seen: &mut Vec<Vec3>,
) -> bool {
    if !own.bounds.overlaps(other.bounds) || !relations.lets_meet(body.id(), other.motion.id) {
        return false;
    }
    if let Some(vehicle) = body.attachment().filter(|_| own.definition.is_dynamic()) {
        return Feelers::new(vehicle, own.ground(), own.path, timing.tick).feel(other.ground());
    }
    if let Some(soft) = body.attachment() {
        let mut is_touched = false;
        let meeting = Meeting::new(soft, own.definition, own.motion.position, timing.gravity, timing.tick);
        meeting.find(other.traveller(), seen, |_| is_touched = true);
        return is_touched;
    }
    body.water().filter(|_| !own.definition.is_mover()).is_some_and(|water| water::wets(own, water, other, timing))
}

impl Step<'_> {
    pub(super) fn wake(&mut self) {
        let mut touched: Vec<BodyId> =
            self.scratch.probes.iter_mut().flat_map(|probe| probe.touched.drain(..)).collect();
        let mut woken = Vec::new();
        while !touched.is_empty() {
            let wave = self.rouse(&touched);
            let probe = &mut self.scratch.probes[0];
            for record @ Record { definition, motion, vehicle, soft, .. } in &wave {
                let path = &motion.free_path(definition, &self.timing);
                let side = Side { definition, motion, path, bounds: &path.bounds(definition), slot: None };
                probe.find_touched(side, self.resting, self.relations, &self.timing);
                if vehicle.is_some() || soft.is_some() {
                    probe.find_reached(Body::of_record(record), path, self.resting, (self.relations, &self.timing));
                }
            }
            touched = std::mem::take(&mut probe.touched);
            woken.extend(wave);
        }
        woken.sort_by_key(|record| record.motion.id);
        let slots = self.admit(&woken);
        let path = |record: &Record| record.motion.free_path(&record.definition, &self.timing);
        let placed = || slots.iter().copied().zip(&woken);
        splice::insert(&mut self.scratch.free_paths, placed().map(|(slot, record)| (slot, path(record))));
        splice::insert(
            &mut self.scratch.bounds,
            placed().map(|(slot, record)| (slot, path(record).bounds(&record.definition))),
        );
        self.scratch.revived.sort_by_key(|contact| contact.key);
    }

    /// Takes the groups that these bodies are in out of the resting ones, and returns their members in id order.
    pub(super) fn rouse(&mut self, bodies: &[BodyId]) -> Vec<Record> {
        let mut members = Vec::new();
        for group in bodies.iter().filter_map(|&id| Arc::make_mut(self.resting).remove(id)) {
            self.scratch.revived.extend(&group.contacts);
            members.extend(group.records().map(|record| Record { motion: record.motion.roused(), ..record.clone() }));
        }
        members.sort_by_key(|record| record.motion.id);
        self.scratch.rigging.stirred.extend(members.iter().map(|record| record.motion.id));
        let sleepers = members.iter().filter(|record| record.definition.is_mover() && record.is_present());
        self.awake.events.extend(sleepers.map(|record| Event::Wake { body: record.motion.id }));
        members
    }
}
