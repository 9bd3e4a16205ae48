//! Starts the new awake arrays from the last ones, and folds the commands' edits into them.
//!
//! Every edited body is awake for this step, a static one too. So one rule wakes whatever a body is put against.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Step, splice};
use crate::BodyId;
use crate::state::Record;

impl Step<'_> {
    pub(super) fn apply_edits(&mut self, edits: &mut Arc<BTreeMap<BodyId, Option<Record>>>) {
        self.awake.bodies.clone_from(&self.last.bodies);
        self.awake.events.clear();
        self.scratch.revived.clear();
        if edits.is_empty() {
            return;
        }
        let edits = Arc::unwrap_or_clone(std::mem::take(edits));
        let disturbed = self.disturbed_by(edits.keys().copied());
        let woken = self.rouse(&disturbed);
        self.admit(&woken);

        let (mut removed, mut spawned) = (Vec::new(), Vec::new());
        for (id, edit) in edits {
            match (self.awake.slot(id), edit) {
                (Ok(slot), Some(record)) => self.replace(slot, record),
                (Ok(slot), None) => removed.push(slot),
                (Err(_), edit) => spawned.extend(edit),
            }
        }
        self.dismiss(&removed);
        self.admit(&spawned);
    }

    /// The edited bodies that rest, and the sleepers that lie on any of those that are scenery.
    fn disturbed_by(&self, edited: impl Iterator<Item = BodyId>) -> Vec<BodyId> {
        let mut disturbed = Vec::new();
        for body in edited.filter_map(|id| self.resting.get(id)).map(|resident| resident.side()) {
            disturbed.push(body.motion.id);
            if !body.definition.is_dynamic() {
                self.resting.sleepers.for_each_overlap(&body.bounds.coarse(), |sleeper| {
                    disturbed.extend(sleeper.rests_on(body.motion.id).then(|| sleeper.group.leader()));
                });
            }
        }
        disturbed
    }

    fn replace(&mut self, slot: usize, Record { definition, motion }: Record) {
        self.awake.bodies[slot] = motion;
        if !Arc::ptr_eq(&self.definitions[slot], &definition) {
            Arc::make_mut(self.definitions)[slot] = definition;
        }
    }

    /// Adds bodies, given in id order, and returns the old slot before which each went.
    pub(super) fn admit(&mut self, bodies: &[Record]) -> Vec<usize> {
        let slot = |record: &Record| self.awake.slot(record.motion.id).unwrap_or_else(|slot| slot);
        let slots: Vec<usize> = bodies.iter().map(slot).collect();
        if !bodies.is_empty() {
            let placed = || slots.iter().copied().zip(bodies);
            splice::insert(&mut self.awake.bodies, placed().map(|(slot, record)| (slot, record.motion)));
            splice::insert(
                Arc::make_mut(self.definitions),
                placed().map(|(slot, record)| (slot, Arc::clone(&record.definition))),
            );
        }
        slots
    }

    /// Takes out the bodies in some ascending slots.
    pub(super) fn dismiss(&mut self, slots: &[usize]) {
        if !slots.is_empty() {
            splice::remove(&mut self.awake.bodies, slots);
            splice::remove(Arc::make_mut(self.definitions), slots);
        }
    }
}
