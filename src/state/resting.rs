//! The bodies that cost a step nothing: sleeping islands, static and parked kinematic bodies, and frozen ones.
//!
//! Everything here is persistent: a change copies one path of each tree and shares the rest with older snapshots.

use std::sync::Arc;

use rpds::RedBlackTreeMapSync;

use super::Record;
use crate::broad_phase::{Bounds, PersistentTree};
use crate::digest::DigestSum;
use crate::dynamics::{Contact, Side};
use crate::{BodyId, Digest};

/// Bodies that wake together: an island with its contacts, or any other body alone.
pub(crate) struct Group {
    /// Sorted by id.
    pub members: Box<[(Record, Bounds)]>,
    /// Sorted by key.
    pub contacts: Box<[Contact]>,
    digest: Digest,
}

impl Group {
    pub fn new(members: impl IntoIterator<Item = Record>, contacts: Box<[Contact]>) -> Self {
        let with_bounds = |record: Record| {
            let bounds = record.motion.resting_bounds(&record.definition);
            (record, bounds)
        };
        let members: Box<[_]> = members.into_iter().map(with_bounds).collect();
        let described: Vec<_> = members.iter().map(|(record, _)| (&record.definition.digest, &record.motion)).collect();
        Self { digest: Digest::of(&(described, &contacts)), members, contacts }
    }

    /// The lowest id in the group, which names it.
    pub fn leader(&self) -> BodyId {
        self.members[0].0.motion.id
    }
}

/// One body of a group.
#[derive(Clone)]
pub(crate) struct Resident {
    pub group: Arc<Group>,
    index: u32,
}

impl Resident {
    #[inline]
    pub fn record(&self) -> &Record {
        &self.group.members[self.index as usize].0
    }

    #[inline]
    pub fn side(&self) -> Side<'_> {
        let (Record { definition, motion }, bounds) = &self.group.members[self.index as usize];
        Side { definition, motion, bounds }
    }

    /// Whether this body owns a contact with `other`.
    pub fn rests_on(&self, other: BodyId) -> bool {
        self.group
            .contacts
            .binary_search_by_key(&[self.record().motion.id, other], |contact| contact.key.bodies)
            .is_ok()
    }
}

#[derive(Clone, Default)]
pub(crate) struct Resting {
    by_id: RedBlackTreeMapSync<BodyId, Resident>,
    /// The static and parked kinematic bodies.
    pub scenery: PersistentTree<Resident>,
    pub sleepers: PersistentTree<Resident>,
    pub digest: DigestSum,
}

impl Resting {
    pub fn get(&self, id: BodyId) -> Option<&Resident> {
        self.by_id.get(&id)
    }

    /// In id order.
    pub fn iter(&self) -> impl Iterator<Item = &Resident> {
        self.by_id.values()
    }

    /// In the order of their leaders.
    pub fn groups(&self) -> impl Iterator<Item = &Group> {
        self.iter().filter(|resident| resident.index == 0).map(|resident| &*resident.group)
    }

    pub fn insert(&mut self, group: Group) {
        let group = Arc::new(group);
        self.digest.add(&group.digest);
        for (index, (record, bounds)) in group.members.iter().enumerate() {
            let resident = Resident { group: Arc::clone(&group), index: index as u32 };
            if let Some(tree) = self.tree(record) {
                tree.insert(bounds.coarse(), resident.clone());
            }
            self.by_id.insert_mut(record.motion.id, resident);
        }
    }

    /// Takes out the whole group that a body is in, if it rests.
    pub fn remove(&mut self, id: BodyId) -> Option<Arc<Group>> {
        let group = Arc::clone(&self.get(id)?.group);
        self.digest.subtract(&group.digest);
        for (index, (record, bounds)) in group.members.iter().enumerate() {
            if let Some(tree) = self.tree(record) {
                tree.remove(&bounds.coarse(), |other| {
                    Arc::ptr_eq(&other.group, &group) && other.index as usize == index
                });
            }
            self.by_id.remove_mut(&record.motion.id);
        }
        Some(group)
    }

    fn tree(&mut self, record: &Record) -> Option<&mut PersistentTree<Resident>> {
        let tree = if record.definition.is_dynamic() { &mut self.sleepers } else { &mut self.scenery };
        (!record.motion.is_frozen).then_some(tree)
    }
}
