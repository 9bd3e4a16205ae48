//! Cuts the selected bodies out of a state, and joins their next state to the precedent's.
//!
//! A clean body changes only the awake arrays, so all else comes from the part that was stepped.

use std::sync::Arc;

use super::runs::Runs;
use super::selection::Selection;
use crate::body::{Definition, Motion};
use crate::dynamics::Contact;
use crate::joint::{JointDefinition, Strain};
use crate::state::{Attachment, Awake, Edits, Pool, each_attachment};
use crate::world::step::Trail;
use crate::{Event, Snapshot};

#[derive(Default)]
pub(super) struct Grafter {
    runs: Runs,
    /// For each selected body, whether the last join changed what the awake arrays hold of it, its contacts or its
    /// joints.
    pub is_altered: Vec<bool>,
    /// The last part's, kept for their room.
    definitions: Arc<Vec<Arc<Definition>>>,
    joint_definitions: Arc<Vec<Arc<JointDefinition>>>,
    no_edits: Arc<Edits>,
}

impl Grafter {
    /// The state without the clean bodies, and without their contacts, joints and edits.
    pub fn cut(&mut self, state: &Snapshot, selection: &Selection, pool: &mut Pool) -> Snapshot {
        let (Selection { bodies, joints, .. }, whole, mut awake) = (selection, &*state.awake, pool.take());
        let part = Arc::make_mut(&mut awake);
        let runs = self.runs.find(&whole.bodies, bodies, |motion| motion.id);
        runs.pick(&whole.bodies, &mut part.bodies);
        runs.pick(&state.definitions, Arc::make_mut(&mut self.definitions));
        let runs = self.runs.find(&whole.contacts, bodies, |contact| contact.key.bodies[0]);
        runs.pick(&whole.contacts, &mut part.contacts);
        let runs = self.runs.find(&whole.joints, joints, |strain| strain.id);
        runs.pick(&whole.joints, &mut part.joints);
        runs.pick(&state.joint_definitions, Arc::make_mut(&mut self.joint_definitions));
        each_attachment!(Kind => self.runs.find(Kind::list(whole), bodies, Kind::body).pick(Kind::list(whole), Kind::list_mut(part)));
        pool.watch(&awake);

        let edits = Some(state.edits.only(bodies, joints)).filter(|edits| !edits.is_empty());
        Snapshot {
            awake,
            definitions: Arc::clone(&self.definitions),
            joint_definitions: Arc::clone(&self.joint_definitions),
            edits: edits.map_or_else(|| Arc::clone(&self.no_edits), Arc::new),
            ..state.clone()
        }
    }

    /// The state `part`, with the clean bodies of `old` put back.
    pub fn join(&mut self, old: &Snapshot, part: Snapshot, selection: &Selection, pool: &mut Pool) -> Snapshot {
        let (Selection { bodies, joints, .. }, mut awake) = (selection, pool.take());
        let (joined, whole, new) = (Arc::make_mut(&mut awake), &*old.awake, &*part.awake);

        let runs = self.runs.join([&whole.bodies, &new.bodies], bodies, |motion| motion.id, &mut joined.bodies);
        let definitions = runs.share(&old.definitions, &part.definitions, |a, b| a.digest == b.digest);
        let redefined =
            runs.changes([&old.definitions, &part.definitions], |a, b| Arc::ptr_eq(a, b) || a.digest == b.digest);
        self.is_altered.clear();
        self.is_altered
            .extend(runs.changes([&whole.bodies, &new.bodies], Motion::eq).zip(redefined).map(|(a, b)| a | b));

        let contacts = [&whole.contacts[..], &new.contacts];
        let runs = self.runs.join(contacts, bodies, |contact| contact.key.bodies[0], &mut joined.contacts);
        note(&mut self.is_altered, runs.changes(contacts, Contact::eq));

        each_attachment!(Kind => {
            let lists = [&Kind::list(whole)[..], Kind::list(new)];
            match lists {
                [[], []] => Kind::list_mut(joined).clear(),
                _ => note(&mut self.is_altered, self.runs.join(lists, bodies, Kind::body, Kind::list_mut(joined)).changes(lists, Kind::eq)),
            }
        });

        let runs = self.runs.join([&whole.joints, &new.joints], joints, |strain| strain.id, &mut joined.joints);
        let joint_definitions =
            runs.share(&old.joint_definitions, &part.joint_definitions, |a, b| a.digest == b.digest);
        let restrained = runs.changes([&whole.joints, &new.joints], Strain::eq);
        let redefined = runs.changes([&old.joint_definitions, &part.joint_definitions], |a, b| a.digest == b.digest);
        for (&id, _) in joints.iter().zip(restrained.zip(redefined)).filter(|(_, (a, b))| a | b) {
            let held = [old, &part].into_iter().filter_map(|state| state.stepped_joint(id));
            let places =
                held.flat_map(|joint| joint.definition.nature.bodies()).filter_map(|id| bodies.binary_search(&id).ok());
            places.for_each(|place| self.is_altered[place] = true);
        }
        join_reports(whole, new, selection, joined);
        joined.finish();
        pool.watch(&awake);

        // Equal trees that share their nodes take less room, and the next search for differences has less to visit.
        let resting = Arc::clone(if part.resting.digest == old.resting.digest { &old.resting } else { &part.resting });
        Snapshot { awake, definitions, joint_definitions, resting, ..part }
    }

    /// It may take the tracks of `old`, which only the precedent holds.
    pub fn join_trails(&mut self, old: &mut Trail, part: &Trail, selection: &Selection, joined: &mut Trail) {
        let runs = self.runs.find(&old.tracks, &selection.bodies, |track| track.id);
        if runs.places().map(|at| old.tracks[at].id).eq(part.tracks.iter().map(|track| track.id)) {
            runs.places().zip(&part.tracks).for_each(|(at, track)| old.tracks[at] = *track);
            std::mem::swap(&mut old.tracks, &mut joined.tracks);
        } else {
            self.runs.join([&old.tracks, &part.tracks], &selection.bodies, |track| track.id, &mut joined.tracks);
        }
        joined.upset.clone_from(&part.upset);
        joined.passive.clone_from(&part.passive);
        joined.is_hooked = part.is_hooked;
    }
}

fn note(is_altered: &mut [bool], changes: impl Iterator<Item = bool>) {
    is_altered.iter_mut().zip(changes).for_each(|(is_altered, too)| *is_altered |= too);
}

/// All but the events of contacts are about upset bodies, which are never clean.
fn join_reports(old: &Awake, part: &Awake, selection: &Selection, joined: &mut Awake) {
    let is_clean = |event: &&Event| event.owner().is_some_and(|id| selection.bodies.binary_search(&id).is_err());
    joined.events.clear();
    joined.events.extend(old.events.iter().filter(is_clean).chain(&part.events));
    joined.answers.clone_from(&part.answers);
    joined.settled.clone_from(&part.settled);
    joined.index.forget();
}
