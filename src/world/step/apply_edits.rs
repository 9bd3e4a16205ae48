//! Starts the new awake arrays from the last ones, and folds the commands' edits into them.
//!
//! Every edited body is awake for this step, a static one too. So one rule wakes whatever a body is put against.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Step, splice};
use crate::body::Motion;
use crate::broad_phase::Coarse;
use crate::state::{Attachment, Edits, Group, JointRecord, Overlap, PairKey, Record, each_attachment};
use crate::{Body, BodyId, Event, JointId};

impl Step<'_> {
    pub(super) fn apply_edits(&mut self, edits: &mut Arc<Edits>) {
        self.awake.start_from(self.last);
        let scratch = &mut *self.scratch;
        scratch.revived.clear();
        scratch.upset.clear();
        scratch.former_centres.clear();
        scratch.loads.clear();
        scratch.reshaped.clear();
        scratch.rigging.stirred.clear();
        if edits.is_empty() {
            return;
        }
        let Edits { bodies, joints, inputs } = Arc::unwrap_or_clone(std::mem::take(edits));
        scratch.loads.extend(inputs.loads);
        scratch.reshaped.extend(inputs.reshaped);

        scratch.rigging.stirred.extend(bodies.keys());
        self.fold_in_joints(joints);

        let mut disturbed = self.disturbed_by(bodies.keys().copied());
        disturbed.extend(self.sleepers_joined_to(bodies.keys().copied()));
        if inputs.wakes_all {
            self.resting.sleepers.for_each_overlap(&Coarse::EVERYWHERE, |sleeper| disturbed.push(sleeper.id()));
        }
        let woken = self.rouse(&disturbed);
        self.admit(&woken);
        // A sleeper that is removed, replaced or disabled does not wake.
        let stays = |body: &BodyId| {
            bodies
                .get(body)
                .is_none_or(|edit| edit.as_ref().is_some_and(|record| record.is_present() && !record.motion.is_new))
        };
        self.awake.events.retain(|event| !matches!(event, Event::Wake { body } if !stays(body)));
        self.fold_in(bodies.into_map());
    }

    /// The edited bodies that rest, and the sleepers that lie on any of those that are scenery.
    fn disturbed_by(&self, edited: impl Iterator<Item = BodyId>) -> Vec<BodyId> {
        let mut disturbed = Vec::new();
        for resident in edited.filter_map(|id| self.resting.get(id)) {
            let (body, holds_water) = (resident.side(), resident.record().water.is_some());
            disturbed.push(body.motion.id);
            if !body.definition.is_dynamic() {
                let near = body.bounds.padded();
                self.resting.sleepers.for_each_overlap(&near.coarse(), |sleeper| {
                    let lies_on_it =
                        sleeper.owned_contacts().iter().any(|contact| contact.key.bodies[1] == body.motion.id);
                    let Record { stance, vehicle, soft, .. } = sleeper.record();
                    let needs_no_contact = stance.is_some() || vehicle.is_some() || soft.is_some() || holds_water;
                    let is_beside_it = needs_no_contact && sleeper.side().bounds.overlaps(&near);
                    disturbed.extend((lies_on_it || is_beside_it).then(|| sleeper.id()));
                });
            }
        }
        disturbed
    }

    fn sleepers_joined_to(&self, edited: impl Iterator<Item = BodyId> + Clone) -> impl Iterator<Item = BodyId> {
        let pinned = edited.clone().flat_map(|body| self.relations.pinned_with(body));
        let joints = edited.flat_map(|body| self.joints.of(body)).filter_map(|id| self.joints.resting(id));
        let bodies =
            joints.filter(|joint| joint.definition.is_enabled()).flat_map(|joint| joint.definition.nature.bodies());
        bodies.chain(pinned).filter(|&id| self.resting.get(id).is_some_and(|body| Body::resting(body).is_asleep()))
    }

    /// Every edited joint is awake, until it is found to have nothing to act on.
    fn fold_in_joints(&mut self, edits: BTreeMap<JointId, Option<JointRecord>>) {
        let (mut leaving, mut arriving) = (Vec::new(), Vec::new());
        for (id, edit) in edits {
            match (self.awake.joint_slot(id), edit) {
                (Ok(slot), Some(JointRecord { definition, strain })) => {
                    (Arc::make_mut(self.joint_definitions)[slot], self.awake.joints[slot]) = (definition, strain);
                }
                (Ok(slot), None) => leaving.push(slot),
                (Err(_), edit) => {
                    let old = Arc::make_mut(self.joints).rouse(id);
                    old.inspect(|joint| self.upset_awake(joint.definition.nature.bodies()));
                    arriving.extend(edit);
                }
            }
        }
        self.dismiss_joints(&leaving);
        self.admit_joints(arriving);
    }

    /// Every edited body that existed before is awake by now.
    fn fold_in(&mut self, edits: BTreeMap<BodyId, Option<Record>>) {
        let (mut leaving, mut arriving) = (Vec::new(), Vec::new());
        for (id, edit) in edits {
            let (slot, is_new) = (self.awake.slot(id).ok(), edit.as_ref().is_some_and(|record| record.motion.is_new));
            if let Some(slot) = slot {
                self.scratch.former_centres.push((id, self.awake.bodies[slot].centre(&self.definitions[slot])));
                self.awake.events.extend((edit.is_none() || is_new).then_some(Event::Removed { body: id }));
            }
            self.awake.events.extend(is_new.then_some(Event::Spawned { body: id }));
            if is_new || !edit.as_ref().is_some_and(Record::is_present) {
                self.scratch.upset.push(id);
                self.leave_sensors(id);
            }
            match (slot, edit) {
                (Some(slot), Some(record)) if record.is_present() => self.replace(slot, record),
                (None, Some(record)) if record.is_present() => arriving.push(record),
                (slot, absent) => {
                    leaving.extend(slot);
                    absent.into_iter().for_each(|record| self.shelve(record));
                }
            }
        }
        self.dismiss(&leaving);
        self.admit(&arriving);
    }

    fn replace(&mut self, slot: usize, mut record: Record) {
        each_attachment!(Kind => splice::reattach(Kind::list_mut(self.awake), record.motion.id, Kind::held_mut(&mut record).take()));
        let Record { definition, motion, .. } = record;
        self.awake.bodies[slot] = motion;
        if !Arc::ptr_eq(&self.definitions[slot], &definition) {
            Arc::make_mut(self.definitions)[slot] = definition;
        }
    }

    /// Puts a disabled or frozen body straight among the resting.
    fn shelve(&mut self, mut record: Record) {
        record.motion = Motion { is_new: false, is_moved: false, ..record.motion };
        record.motion.call_off_glide();
        record.wave = None;
        Arc::make_mut(self.resting).insert(Group::alone(record));
    }

    /// Ends every overlap that a body is in.
    fn leave_sensors(&mut self, body: BodyId) {
        for overlap @ Overlap { sensor, other } in self.relations.overlaps.of(body).collect::<Vec<_>>() {
            Arc::make_mut(self.relations).overlaps.set(overlap, None);
            self.awake.events.push(Event::Exit { sensor, other });
            self.upset_awake(overlap.bodies());
        }
    }
}
