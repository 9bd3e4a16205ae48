//! Starts the new awake arrays from the last ones, and folds the commands' edits into them.
//!
//! Every edited body is awake for this step, a static one too. So one rule wakes whatever a body is put against.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Step, splice};
use crate::body::Motion;
use crate::broad_phase::Coarse;
use crate::character::Stance;
use crate::state::{Edits, Group, JointRecord, Overlap, PairKey, Record};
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
        for body in edited.filter_map(|id| self.resting.get(id)).map(|resident| resident.side()) {
            disturbed.push(body.motion.id);
            if !body.definition.is_dynamic() {
                let near = body.bounds.padded();
                self.resting.sleepers.for_each_overlap(&near.coarse(), |sleeper| {
                    let lies_on_it =
                        sleeper.owned_contacts().iter().any(|contact| contact.key.bodies[1] == body.motion.id);
                    let is_beside_it = sleeper.record().stance.is_some() && sleeper.side().bounds.overlaps(&near);
                    disturbed.extend((lies_on_it || is_beside_it).then(|| sleeper.id()));
                });
            }
        }
        disturbed
    }

    fn sleepers_joined_to(&self, edited: impl Iterator<Item = BodyId>) -> impl Iterator<Item = BodyId> {
        let joints = edited.flat_map(|body| self.joints.of(body)).filter_map(|id| self.joints.resting(id));
        let bodies =
            joints.filter(|joint| joint.definition.is_enabled()).flat_map(|joint| joint.definition.nature.bodies());
        bodies.filter(|&id| self.resting.get(id).is_some_and(|body| Body::resting(body).is_asleep()))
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
            self.awake.events.extend(is_new.then_some(Event::Created { body: id }));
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

    fn replace(&mut self, slot: usize, Record { definition, motion, stance }: Record) {
        self.awake.bodies[slot] = motion;
        if self.definitions[slot].is_character() || stance.is_some() {
            self.set_stance(motion.id, stance.as_deref());
        }
        if !Arc::ptr_eq(&self.definitions[slot], &definition) {
            Arc::make_mut(self.definitions)[slot] = definition;
        }
    }

    fn set_stance(&mut self, id: BodyId, stance: Option<&Stance>) {
        match (self.awake.stance_slot(id), stance) {
            (Ok(place), Some(stance)) => self.awake.stances[place] = *stance,
            (Ok(place), None) => _ = self.awake.stances.remove(place),
            (Err(place), stance) => stance.into_iter().for_each(|stance| self.awake.stances.insert(place, *stance)),
        }
    }

    /// Puts a disabled or frozen body straight among the resting.
    fn shelve(&mut self, mut record: Record) {
        record.motion = Motion { is_new: false, is_moved: false, ..record.motion };
        record.motion.call_off_glide();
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

    /// Adds bodies, given in id order, and returns the old slot before which each went.
    pub(super) fn admit(&mut self, bodies: &[Record]) -> Vec<usize> {
        let slot = |record: &Record| self.awake.slot(record.motion.id).unwrap_or_else(|slot| slot);
        let slots: Vec<usize> = bodies.iter().map(slot).collect();
        if !bodies.is_empty() {
            self.scratch.upset.extend(bodies.iter().map(|record| record.motion.id));
            let stances = bodies.iter().filter_map(|record| record.stance.as_deref());
            let placed: Vec<_> =
                stances.map(|it| (self.awake.stance_slot(it.id).unwrap_or_else(|at| at), *it)).collect();
            splice::insert(&mut self.awake.stances, placed.into_iter());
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
            self.scratch.upset.extend(slots.iter().map(|&slot| self.awake.bodies[slot].id));
            let places = slots.iter().filter_map(|&slot| self.awake.stance_slot(self.awake.bodies[slot].id).ok());
            let places: Vec<_> = places.collect();
            splice::remove(&mut self.awake.stances, &places);
            splice::remove(&mut self.awake.bodies, slots);
            splice::remove(Arc::make_mut(self.definitions), slots);
        }
    }
}
