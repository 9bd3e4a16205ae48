//! Finds the bodies for which two states of one tick hold anything different that a step would read.
//!
//! Whatever a state shares with the other is not looked at, so this costs what has changed.

use std::sync::Arc;

use crate::dynamics::Contact;
use crate::state::{Attachment, Awake, JointRecord, Record, each_attachment};
use crate::{BodyId, JointId, Snapshot};

/// How the result of the last step stands to the one that it replaced.
#[derive(Default)]
pub(super) struct Lineage {
    /// The awake arrays of both. While they are held here, no others can have their addresses.
    results: Option<[Arc<Awake>; 2]>,
    kinship: Kinship,
    changed: Vec<BodyId>,
    /// Those of them that differ in the awake arrays.
    altered: Vec<BodyId>,
    /// Whether the open states have the same joints, and differ at most in what the awake arrays hold of them.
    pub has_same_rigging: bool,
    /// The joints whose edits differ in them.
    unequal_joints: Vec<JointId>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Kinship {
    #[default]
    Unknown,
    /// All but the `changed` bodies are the same, with their contacts and joints.
    Close,
    /// The step was not worth selecting, but the next may be.
    Doubtful,
    /// Most differ, and are unlikely to agree again.
    Distant,
}

impl Lineage {
    /// How two states stand to each other. What is noted next is about their successors.
    pub fn open(&mut self, [new, old]: [&Snapshot; 2]) -> Kinship {
        let (results, kinship) = (self.results.take(), std::mem::take(&mut self.kinship));
        let described = |edit| Option::as_ref(edit).map(JointRecord::described);
        let edits = [new, old].map(|state| state.edits.joints.iter().map(|(&id, edit)| (id, described(edit))));
        self.unequal_joints.clear();
        list_unequal(edits, &mut self.unequal_joints);
        self.has_same_rigging = Arc::ptr_eq(&new.joints, &old.joints) && self.unequal_joints.is_empty();
        self.kinship = match results {
            _ if Arc::ptr_eq(&new.awake, &old.awake) => {
                self.changed.clear();
                self.altered.clear();
                Kinship::Close
            }
            Some([ours, theirs]) if Arc::ptr_eq(&ours, &new.awake) && Arc::ptr_eq(&theirs, &old.awake) => kinship,
            _ => Kinship::Unknown,
        };
        self.kinship
    }

    pub fn note_changed(&mut self, bodies: &[BodyId], is_altered: &[bool]) {
        self.kinship = Kinship::Close;
        self.altered.clear();
        self.altered.extend(bodies.iter().zip(is_altered).filter_map(|(&id, is_altered)| is_altered.then_some(id)));
        bodies.clone_into(&mut self.changed);
    }

    pub fn note_distant(&mut self) {
        self.kinship = Kinship::Distant;
    }

    /// For a tick that takes a full step. After two in a row it is no longer worth comparing.
    pub fn note_full_step(&mut self) {
        let was_doubtful = matches!(self.kinship, Kinship::Doubtful | Kinship::Distant);
        self.kinship = if was_doubtful { Kinship::Distant } else { Kinship::Doubtful };
    }

    pub fn close(&mut self, new: &Snapshot, old: &Snapshot) {
        let is_of_use = new.tick == old.tick && self.kinship != Kinship::Unknown;
        self.results = is_of_use.then(|| [new, old].map(|state| Arc::clone(&state.awake)));
        if !is_of_use {
            self.kinship = Kinship::Unknown;
        }
    }

    /// Goes on from [`list_commanded`] to list, ascending, at least the bodies that [`Self::differs`] holds for and
    /// that are awake, edited or in the way.
    pub fn list_suspects(&self, kinship: Kinship, states @ [new, old]: [&Snapshot; 2], suspects: &mut Vec<BodyId>) {
        if kinship == Kinship::Close {
            suspects.extend(&self.changed);
        }
        for state in states {
            if kinship != Kinship::Close {
                suspects.extend(
                    state.awake.bodies.iter().map(|motion| motion.id).chain(state.awake.settled.iter().copied()),
                );
            }
            suspects.extend(&state.edits.inputs.reshaped);
            let joints = self.unequal_joints.iter().flat_map(|&id| [state.joint(id).ok(), state.stepped_joint(id)]);
            suspects.extend(joints.flatten().flat_map(|joint| joint.definition.nature.bodies()));
        }
        if new.resting.digest != old.resting.digest {
            new.resting.scenery.for_each_unshared(&old.resting.scenery, |resident| suspects.push(resident.id()));
            new.resting.sleepers.for_each_unshared(&old.resting.sleepers, |resident| suspects.push(resident.id()));
        }
        if !have_same_relations(states) {
            suspects.extend(new.awake.bodies.iter().map(|motion| motion.id).filter(|&id| relations_differ(id, states)));
        }
        sort(suspects);
    }

    /// Whether the states hold anything different for a body.
    pub fn differs(&self, kinship: Kinship, id: BodyId, states: [&Snapshot; 2]) -> bool {
        let is_altered =
            if kinship == Kinship::Close { self.altered.binary_search(&id).is_ok() } else { awake_differs(id, states) };
        is_altered
            || differ(states, |state| state.edits.bodies.get(&id).map(|edit| edit.as_ref().map(Record::described)))
            || (differ(states, |state| state.resting.digest)
                && differ(states, |state| state.resting.get(id).map(|resident| resident.digest())))
            || differ(states, |state| (state.edits.inputs.loads.get(&id), state.edits.inputs.reshaped.contains(&id)))
            || (!have_same_relations(states) && relations_differ(id, states))
            || ((kinship != Kinship::Close || !self.has_same_rigging) && joints_differ(id, states))
    }
}

/// Lists the bodies that this tick's commands have edited or loaded differently. Each of them is sure to differ.
pub(super) fn list_commanded(states: [&Snapshot; 2], bodies: &mut Vec<BodyId>) {
    let described = |edit| Option::as_ref(edit).map(Record::described);
    bodies.clear();
    list_unequal(states.map(|state| state.edits.bodies.iter().map(|(&id, edit)| (id, described(edit)))), bodies);
    list_unequal(states.map(|state| state.edits.inputs.loads.iter().map(|(&id, load)| (id, load))), bodies);
    sort(bodies);
}

/// Leaves each id once, ascending.
pub(super) fn sort<T: Ord>(ids: &mut Vec<T>) {
    ids.sort_unstable();
    ids.dedup();
}

/// Lists the ids for which two ascending lists do not have the same entry.
fn list_unequal<Id: Copy + Ord, T: PartialEq>(lists: [impl Iterator<Item = (Id, T)>; 2], unequal: &mut Vec<Id>) {
    let [new, mut old] = lists.map(Iterator::peekable);
    for entry @ (id, _) in new {
        unequal.extend(std::iter::from_fn(|| old.next_if(|&(other, _)| other < id)).map(|(other, _)| other));
        unequal.extend(old.next_if(|&(other, _)| other == id).is_none_or(|other| other != entry).then_some(id));
    }
    unequal.extend(old.map(|(id, _)| id));
}

fn awake_differs(id: BodyId, states: [&Snapshot; 2]) -> bool {
    each_attachment!(Kind => if differ(states, |state| Kind::of(Kind::list(&state.awake), id)) {
        return true;
    });
    differ(states, |state| {
        state.awake.slot(id).ok().map(|slot| (&state.definitions[slot].digest, &state.awake.bodies[slot]))
    }) || differ(states, |state| Contact::owned_by(&state.awake.contacts, id))
}

fn joints_differ(id: BodyId, states @ [new, old]: [&Snapshot; 2]) -> bool {
    new.joints.of(id).ne(old.joints.of(id)) || new.joints.of(id).any(|joint| joint_differs(joint, states))
}

fn joint_differs(id: JointId, states: [&Snapshot; 2]) -> bool {
    differ(states, |state| state.edits.joints.get(&id).map(|edit| edit.as_ref().map(JointRecord::described)))
        || differ(states, |state| match state.awake.joint_slot(id) {
            Ok(slot) => Ok((&state.joint_definitions[slot].digest, &state.awake.joints[slot])),
            Err(_) => Err(state.joints.resting(id).map(JointRecord::described)),
        })
}

fn have_same_relations(states: [&Snapshot; 2]) -> bool {
    !differ(states, |state| (state.relations.rules().digest, state.relations.overlaps.digest))
}

fn relations_differ(id: BodyId, states: [&Snapshot; 2]) -> bool {
    let [new, old] = states.map(|state| &*state.relations);
    let rule_differs = |pair: [BodyId; 2]| new.rules().get(&pair) != old.rules().get(&pair);
    new.overlaps.of(id).ne(old.overlaps.of(id)) || new.rules().of(id).chain(old.rules().of(id)).any(rule_differs)
}

/// The state holds no NaN and no negative zero, so equal values have equal bits.
#[inline(always)]
fn differ<'a, T: PartialEq>([new, old]: [&'a Snapshot; 2], read: impl Fn(&'a Snapshot) -> T) -> bool {
    read(new) != read(old)
}
