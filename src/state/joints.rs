//! Where joints are kept. Like bodies, they are awake, or rest in a persistent map, or are covered by an edit.
//!
//! A joint is awake while it is enabled and acts on an awake dynamic body.

use std::sync::Arc;

use rpds::{RedBlackTreeMapSync, RedBlackTreeSetSync};

use super::{Joint, Snapshot, merge};
use crate::digest::DigestSum;
use crate::joint::{JointDefinition, JointNature, Strain};
use crate::{BodyId, Digest, Error, JointId};

/// A whole joint.
#[derive(Clone)]
pub(crate) struct JointRecord {
    pub definition: Arc<JointDefinition>,
    pub strain: Strain,
}

impl JointRecord {
    /// What a hash covers of the joint.
    pub fn described(&self) -> (&Digest, &Strain) {
        (&self.definition.digest, &self.strain)
    }
}

/// What a step leaves alone, unless a joint wakes, rests or breaks.
#[derive(Clone, Default)]
pub(crate) struct Joints {
    /// How many have been added without a key.
    pub counter: u64,
    resting: RedBlackTreeMapSync<JointId, JointRecord>,
    /// Of the resting ones.
    pub digest: DigestSum,
    /// Every joint under each of its bodies, as of the last command. It follows from the rest.
    by_body: RedBlackTreeSetSync<(BodyId, JointId)>,
}

impl Joints {
    pub fn is_empty(&self) -> bool {
        self.by_body.is_empty()
    }

    pub fn attach(&mut self, id: JointId, joint: &JointNature) {
        joint.bodies().for_each(|body| self.by_body.insert_mut((body, id)));
    }

    pub fn detach(&mut self, id: JointId, joint: &JointNature) {
        joint.bodies().for_each(|body| _ = self.by_body.remove_mut(&(body, id)));
    }

    /// In id order.
    pub fn of(&self, body: BodyId) -> impl Iterator<Item = JointId> {
        let range = (!self.is_empty()).then(|| self.by_body.range((body, JointId::default())..=(body, JointId::NONE)));
        range.into_iter().flatten().map(|&(_, joint)| joint)
    }

    pub fn resting(&self, id: JointId) -> Option<&JointRecord> {
        self.resting.get(&id)
    }

    /// In id order.
    pub fn all_resting(&self) -> impl Iterator<Item = &JointRecord> {
        self.resting.values()
    }

    /// Adds a joint that does not rest yet.
    pub fn rest(&mut self, record: JointRecord) {
        self.digest.add(&Digest::of(&record.described()));
        self.resting.insert_mut(record.strain.id, record);
    }

    /// Takes out a joint, if it rests.
    pub fn rouse(&mut self, id: JointId) -> Option<JointRecord> {
        let record = self.resting.get(&id)?.clone();
        self.digest.subtract(&Digest::of(&record.described()));
        self.resting.remove_mut(&id);
        Some(record)
    }

    pub fn heap_bytes(&self) -> usize {
        // An entry of a map is a node with three pointers and a count, and its content with another count.
        let entry = |content: usize| content + 6 * size_of::<usize>();
        self.resting.size() * entry(size_of::<(JointId, JointRecord)>())
            + self.by_body.size() * entry(size_of::<(BodyId, JointId)>())
    }
}

impl Snapshot {
    /// The joint with this id.
    ///
    /// # Errors
    /// [`Error::NoSuchJoint`] if it was never added, or if it or one of its bodies was removed.
    pub fn joint(&self, id: JointId) -> Result<Joint<'_>, Error> {
        let found = match self.edits.joints.get(&id) {
            Some(edit) => edit.as_ref().map(|record| self.view_joint(record)),
            None => self.stepped_joint(id),
        };
        found.ok_or(Error::NoSuchJoint { joint: id })
    }

    /// The joint as the last step left it, before any edits.
    pub(crate) fn stepped_joint(&self, id: JointId) -> Option<Joint<'_>> {
        match self.awake.joint_slot(id) {
            Ok(slot) => Some(Joint::new(self, &self.joint_definitions[slot], &self.awake.joints[slot])),
            Err(_) => self.joints.resting(id).map(|record| self.view_joint(record)),
        }
    }

    /// Every joint, in id order.
    pub fn joints(&self) -> impl Iterator<Item = Joint<'_>> {
        let resting = self.joints.all_resting().map(|record| self.view_joint(record));
        merge(self.awake_joints(), resting.filter(|joint| !self.edits.joints.contains_key(&joint.id())), Joint::id)
    }

    /// The joints that acted in the last step and did not then fall asleep, and those that a command has changed, in
    /// id order. Its cost does not depend on how many others there are.
    pub fn awake_joints(&self) -> impl Iterator<Item = Joint<'_>> {
        let awake = self.joint_definitions.iter().zip(&self.awake.joints);
        let awake = awake.map(|(definition, strain)| Joint::new(self, definition, strain));
        let edited = self.edits.joints.values().flatten().map(|record| self.view_joint(record));
        merge(awake.filter(|joint| !self.edits.joints.contains_key(&joint.id())), edited, Joint::id)
    }

    /// The joints that hold a body, in id order.
    pub fn joints_of(&self, body: BodyId) -> impl Iterator<Item = Joint<'_>> {
        self.joints.of(body).filter_map(|id| self.joint(id).ok())
    }

    fn view_joint<'a>(&'a self, record: &'a JointRecord) -> Joint<'a> {
        Joint::new(self, &record.definition, &record.strain)
    }
}
