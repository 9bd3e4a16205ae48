//! The bodies that commands have changed since the last step.
//!
//! The first query indexes them, and from then on each edit keeps the index true. So a game that spawns and queries by
//! turns pays for one path of a tree each time, and one that never queries pays nothing.

use std::collections::BTreeMap;
use std::ops::Deref;
use std::sync::OnceLock;

use super::{Body, Record};
use crate::BodyId;
use crate::broad_phase::{Coarse, PersistentTree};

/// What each edited body is now, or nothing if it is removed. It dereferences to that map.
#[derive(Clone, Default)]
pub(crate) struct EditedBodies {
    by_id: BTreeMap<BodyId, Option<Record>>,
    index: OnceLock<PersistentTree<BodyId>>,
}

impl EditedBodies {
    pub fn insert(&mut self, id: BodyId, edit: Option<Record>) {
        if let Some(index) = self.index.get_mut() {
            let [old, new] = [self.by_id.get(&id), Some(&edit)].map(|edit| edit?.as_ref().map(coarse));
            if old != new {
                old.inspect(|old| index.remove(old, |&other| other == id));
                new.inspect(|&new| index.insert(new, id));
            }
        }
        self.by_id.insert(id, edit);
    }

    /// Forgets that a body was edited.
    pub fn remove(&mut self, id: &BodyId) {
        self.insert(*id, None);
        self.by_id.remove(id);
    }

    /// Changing them all at once drops the index.
    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut Option<Record>> {
        self.index.take();
        self.by_id.values_mut()
    }

    pub fn into_map(self) -> BTreeMap<BodyId, Option<Record>> {
        self.by_id
    }

    pub(super) fn index(&self) -> &PersistentTree<BodyId> {
        self.index.get_or_init(|| {
            let mut index = PersistentTree::default();
            self.by_id.values().flatten().for_each(|record| index.insert(coarse(record), record.motion.id));
            index
        })
    }
}

fn coarse(record: &Record) -> Coarse {
    Body::of_record(record).bounds().coarse()
}

impl Deref for EditedBodies {
    type Target = BTreeMap<BodyId, Option<Record>>;

    fn deref(&self) -> &Self::Target {
        &self.by_id
    }
}

impl FromIterator<(BodyId, Option<Record>)> for EditedBodies {
    fn from_iter<I: IntoIterator<Item = (BodyId, Option<Record>)>>(edits: I) -> Self {
        Self { by_id: edits.into_iter().collect(), index: OnceLock::new() }
    }
}
