//! The bodies that cost a step nothing: sleeping islands, static and parked kinematic bodies, and absent ones.
//!
//! Everything here is persistent: a change copies one path of each tree and shares the rest with older snapshots.

use std::sync::Arc;

use rpds::RedBlackTreeMapSync;

use super::{Body, Record};
use crate::body::Path;
use crate::broad_phase::{Bounds, PersistentTree};
use crate::digest::DigestSum;
use crate::dynamics::{Contact, Side};
use crate::{BodyId, Digest};

/// Bodies that wake together: an island with its contacts, or any other body alone.
pub(crate) struct Group {
    /// Sorted by id.
    members: Box<[Member]>,
    /// Sorted by key.
    pub contacts: Box<[Contact]>,
    digest: Digest,
}

struct Member {
    record: Record,
    path: Path,
    bounds: Bounds,
}

impl Group {
    pub fn new(records: impl IntoIterator<Item = Record>, contacts: Box<[Contact]>) -> Self {
        let member = |record: Record| {
            let path = Path::still(&record.motion);
            Member { bounds: Body::of_record(&record).reach(&path, 0.0), path, record }
        };
        let members: Box<[Member]> = records.into_iter().map(member).collect();
        let described: Vec<_> = members.iter().map(|member| member.record.described()).collect();
        let digest = Digest::of(&(described, &contacts));
        Self { digest, members, contacts }
    }

    pub fn alone(record: Record) -> Self {
        Self::new([record], Box::default())
    }

    /// In id order.
    pub fn records(&self) -> impl ExactSizeIterator<Item = &Record> {
        self.members.iter().map(|member| &member.record)
    }
}

/// One body of a group.
#[derive(Clone)]
pub(crate) struct Resident {
    group: Arc<Group>,
    index: u32,
}

impl Resident {
    #[inline]
    pub fn record(&self) -> &Record {
        &self.group.members[self.index as usize].record
    }

    #[inline]
    pub fn id(&self) -> BodyId {
        self.record().motion.id
    }

    #[inline]
    pub fn side(&self) -> Side<'_> {
        let Member { record: Record { definition, motion, .. }, path, bounds } =
            &self.group.members[self.index as usize];
        Side { definition, motion, path, bounds, slot: None }
    }

    pub fn owned_contacts(&self) -> &[Contact] {
        Contact::owned_by(&self.group.contacts, self.id())
    }

    /// Of the whole group.
    pub fn digest(&self) -> &Digest {
        &self.group.digest
    }
}

#[derive(Clone, Default)]
pub(crate) struct Resting {
    by_id: RedBlackTreeMapSync<BodyId, Resident>,
    /// The static and parked kinematic bodies.
    pub scenery: PersistentTree<Resident>,
    pub sleepers: PersistentTree<Resident>,
    /// Those of both that have a sensor.
    pub sensors: PersistentTree<Resident>,
    /// Those that hold water.
    pub waters: PersistentTree<Resident>,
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

    /// In the order of their lowest ids.
    pub fn groups(&self) -> impl Iterator<Item = &Group> {
        self.iter().filter(|resident| resident.index == 0).map(|resident| &*resident.group)
    }

    pub fn insert(&mut self, group: Group) {
        let group = Arc::new(group);
        self.digest.add(&group.digest);
        for (index, Member { record, bounds, .. }) in (0..).zip(&group.members) {
            let resident = Resident { group: Arc::clone(&group), index };
            self.trees(record).for_each(|tree| tree.insert(bounds.coarse(), resident.clone()));
            self.by_id.insert_mut(record.motion.id, resident);
        }
    }

    /// Takes out the whole group that a body is in, if it rests.
    pub fn remove(&mut self, id: BodyId) -> Option<Arc<Group>> {
        let group = Arc::clone(&self.get(id)?.group);
        self.digest.subtract(&group.digest);
        for (index, Member { record, bounds, .. }) in (0..).zip(&group.members) {
            let is_it = |other: &Resident| Arc::ptr_eq(&other.group, &group) && other.index == index;
            self.trees(record).for_each(|tree| tree.remove(&bounds.coarse(), is_it));
            self.by_id.remove_mut(&record.motion.id);
        }
        Some(group)
    }

    /// The trees that a body belongs in.
    fn trees(&mut self, record: &Record) -> impl Iterator<Item = &mut PersistentTree<Resident>> {
        let (definition, is_present) = (&record.definition, record.is_present());
        let solid = if definition.is_mover() { &mut self.sleepers } else { &mut self.scenery };
        [
            Some(solid),
            definition.has_sensor.then_some(&mut self.sensors),
            record.water.is_some().then_some(&mut self.waters),
        ]
        .into_iter()
        .flatten()
        .filter(move |_| is_present)
    }

    pub fn heap_bytes(&self) -> usize {
        // An entry of the map is a node with three pointers and a count, and a pair with another count.
        let entry = size_of::<(BodyId, Resident)>() + 6 * size_of::<usize>();
        let group = |group: &Group| size_of::<Group>() + size_of_val(&*group.members) + size_of_val(&*group.contacts);
        let trees = [&self.scenery, &self.sleepers, &self.sensors, &self.waters].map(PersistentTree::heap_bytes);
        self.by_id.size() * entry + self.groups().map(group).sum::<usize>() + trees.iter().sum::<usize>()
    }
}
