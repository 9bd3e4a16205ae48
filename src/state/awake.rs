//! The flat arrays that each step writes afresh, so that keeping the last ones is the save.

use std::sync::Arc;

use super::search::AwakeIndex;
use super::{Attachment, Tagged, each_attachment};
use crate::body::Motion;
use crate::character::Stance;
use crate::dynamics::Contact;
use crate::joint::Strain;
use crate::soft::SoftRecord;
use crate::vehicle::VehicleRecord;
use crate::water::{Water, Wave};
use crate::{BodyId, Event, HookAnswer, JointId};

#[derive(Clone, Default)]
pub(crate) struct Awake {
    /// Sorted by id.
    pub bodies: Vec<Motion>,
    /// Sorted by key.
    pub contacts: Vec<Contact>,
    /// Sorted by id.
    pub joints: Vec<Strain>,
    /// The bodies' [attachments](Attachment), each sorted by id.
    pub stances: Vec<Stance>,
    pub vehicles: Vec<VehicleRecord>,
    pub waters: Vec<Tagged<Water>>,
    /// A step uses these up.
    pub waves: Vec<Tagged<Wave>>,
    pub softs: Vec<SoftRecord>,
    pub events: Vec<Event>,
    pub answers: Vec<HookAnswer>,
    /// The bodies that the step moved or checked and then put among the resting, ascending.
    pub settled: Vec<BodyId>,
    /// No part of the state.
    pub index: AwakeIndex,
}

impl Awake {
    /// Where a body is, or else where it would go.
    pub fn slot(&self, id: BodyId) -> Result<usize, usize> {
        self.bodies.binary_search_by_key(&id, |motion| motion.id)
    }

    pub fn joint_slot(&self, id: JointId) -> Result<usize, usize> {
        self.joints.binary_search_by_key(&id, |strain| strain.id)
    }

    /// Forgets an old tick, and takes the bodies and joints of the last. The narrow phase overwrites the contacts.
    pub fn start_from(&mut self, last: &Self) {
        self.bodies.clone_from(&last.bodies);
        self.bodies.iter_mut().for_each(Motion::end_glide);
        self.joints.clone_from(&last.joints);
        each_attachment!(Kind => Kind::list_mut(self).clone_from(Kind::list(last)));
        self.events.clear();
        self.answers.clear();
        self.settled.clear();
        self.index.forget();
    }

    /// Orders the events, and gives back what a busier tick left reserved, since a snapshot may keep it for long.
    pub fn finish(&mut self) {
        self.events.sort_unstable_by_key(Event::order);
        let slack = 4 + self.bodies.len().min(240) / 4;
        trim(&mut self.bodies, slack);
        trim(&mut self.contacts, slack);
        trim(&mut self.joints, slack);
        each_attachment!(Kind => trim(Kind::list_mut(self), 4));
        trim(&mut self.events, slack);
        trim(&mut self.answers, slack);
        trim(&mut self.settled, slack);
    }

    pub fn heap_bytes(&self) -> usize {
        fn bytes<T>(items: &Vec<T>) -> usize {
            items.capacity() * size_of::<T>()
        }
        let mut attached = self
            .vehicles
            .iter()
            .map(VehicleRecord::heap_bytes)
            .chain(self.softs.iter().map(SoftRecord::heap_bytes))
            .sum::<usize>();
        each_attachment!(Kind => attached += bytes(Kind::list(self)));
        bytes(&self.bodies)
            + bytes(&self.contacts)
            + bytes(&self.joints)
            + attached
            + bytes(&self.events)
            + bytes(&self.answers)
            + bytes(&self.settled)
    }
}

fn trim<T>(items: &mut Vec<T>, slack: usize) {
    if items.capacity() > items.len() + items.len() / 2 + slack {
        items.shrink_to(items.len() + items.len() / 8 + slack / 2);
    }
}

/// The arrays of recent ticks, each used again once no snapshot holds it.
#[derive(Default)]
pub(crate) struct Pool(Vec<Arc<Awake>>);

impl Pool {
    /// Longer than any rollback window. Arrays that are kept beyond it are freed by their snapshots.
    const MOST_WATCHED: usize = 128;
    /// Enough for a whole window to come free at once.
    const MOST_IDLE: usize = 16;

    /// Arrays that nothing else holds, with old contents. The newest are likeliest to be in the cache.
    pub fn take(&mut self) -> Arc<Awake> {
        let is_idle = |awake: &Arc<Awake>| Arc::strong_count(awake) == 1;
        if self.0.iter().filter(|awake| is_idle(awake)).count() > Self::MOST_IDLE {
            self.0.iter().position(is_idle).map(|oldest| self.0.remove(oldest));
        }
        self.0.iter().rposition(is_idle).map(|newest| self.0.remove(newest)).unwrap_or_default()
    }

    pub fn watch(&mut self, awake: &Arc<Awake>) {
        if self.0.len() == Self::MOST_WATCHED {
            self.0.remove(0);
        }
        self.0.push(Arc::clone(awake));
    }
}
