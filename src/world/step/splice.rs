//! Bodies and joints entering and leaving the awake arrays, many in one pass.

use std::sync::Arc;

use super::Step;
use crate::BodyId;
use crate::state::{Attachment, JointRecord, Record, each_attachment};

impl Step<'_> {
    /// Adds bodies, given in id order, and returns the old slot before which each went.
    pub(super) fn admit(&mut self, bodies: &[Record]) -> Vec<usize> {
        let slot = |record: &Record| self.awake.slot(record.motion.id).unwrap_or_else(|slot| slot);
        let slots: Vec<usize> = bodies.iter().map(slot).collect();
        if !bodies.is_empty() {
            self.scratch.upset.extend(bodies.iter().map(|record| record.motion.id));
            each_attachment!(Kind => attach(Kind::list_mut(self.awake), bodies.iter().filter_map(Kind::held)));
            let placed = || slots.iter().copied().zip(bodies);
            insert(&mut self.awake.bodies, placed().map(|(slot, record)| (slot, record.motion)));
            insert(
                Arc::make_mut(self.definitions),
                placed().map(|(slot, record)| (slot, Arc::clone(&record.definition))),
            );
        }
        slots
    }

    /// Takes out the bodies in some ascending slots.
    pub(super) fn dismiss(&mut self, slots: &[usize]) {
        if !slots.is_empty() {
            let ids: Vec<_> = slots.iter().map(|&slot| self.awake.bodies[slot].id).collect();
            self.scratch.upset.extend(&ids);
            each_attachment!(Kind => detach(Kind::list_mut(self.awake), &ids));
            remove(&mut self.awake.bodies, slots);
            remove(Arc::make_mut(self.definitions), slots);
        }
    }

    /// Adds joints, given in id order.
    pub(super) fn admit_joints(&mut self, joints: Vec<JointRecord>) {
        if !joints.is_empty() {
            self.upset_awake(joints.iter().flat_map(|joint| joint.definition.nature.bodies()));
            let slot = |joint: &JointRecord| self.awake.joint_slot(joint.strain.id).unwrap_or_else(|slot| slot);
            let (strains, definitions): (Vec<_>, Vec<_>) = joints
                .into_iter()
                .map(|joint| (slot(&joint), joint))
                .map(|(slot, joint)| ((slot, joint.strain), (slot, joint.definition)))
                .unzip();
            insert(&mut self.awake.joints, strains.into_iter());
            insert(Arc::make_mut(self.joint_definitions), definitions.into_iter());
        }
    }

    /// Moves the joints in some ascending slots among the resting.
    pub(super) fn rest_joints(&mut self, slots: &[usize]) {
        for &slot in slots {
            let (definition, strain) = (Arc::clone(&self.joint_definitions[slot]), self.awake.joints[slot]);
            Arc::make_mut(self.joints).rest(JointRecord { definition, strain });
        }
        self.dismiss_joints(slots);
    }

    pub(super) fn dismiss_joints(&mut self, slots: &[usize]) {
        if !slots.is_empty() {
            slots.iter().for_each(|&slot| self.upset_awake(self.joint_definitions[slot].nature.bodies()));
            remove(&mut self.awake.joints, slots);
            remove(Arc::make_mut(self.joint_definitions), slots);
        }
    }
}

/// Puts each new item before the old one at its index. Indices ascend.
pub(super) fn insert<T>(items: &mut Vec<T>, new: impl ExactSizeIterator<Item = (usize, T)>) {
    let mut new = new.peekable();
    let Some(&(mut passed, _)) = new.peek() else { return };
    let mut tail = items.split_off(passed).into_iter();
    items.reserve(tail.len() + new.len());
    for (index, item) in new {
        items.extend(tail.by_ref().take(index - passed));
        items.push(item);
        passed = index;
    }
    items.extend(tail);
}

/// Removes the items at some ascending indices.
pub(super) fn remove<T>(items: &mut Vec<T>, indices: &[usize]) {
    if indices.is_empty() {
        return;
    }
    let (mut doomed, mut index) = (indices.iter().peekable(), 0);
    items.retain(|_| {
        index += 1;
        doomed.next_if_eq(&&(index - 1)).is_none()
    });
}

/// Adds the attachments of bodies that had none, which ascend.
pub(super) fn attach<'a, T: Attachment + 'a>(list: &mut Vec<T>, new: impl Iterator<Item = &'a T>) {
    let placed: Vec<_> = new.map(|it| (T::place(list, it.body()).unwrap_or_else(|at| at), it.clone())).collect();
    insert(list, placed.into_iter());
}

/// Removes whatever attachments some ascending bodies have.
pub(super) fn detach<T: Attachment>(list: &mut Vec<T>, bodies: &[BodyId]) {
    let places: Vec<_> = bodies.iter().filter_map(|&id| T::place(list, id).ok()).collect();
    remove(list, &places);
}

/// Makes this a body's attachment, or leaves it with none.
pub(super) fn reattach<T: Attachment>(list: &mut Vec<T>, body: BodyId, new: Option<Box<T>>) {
    match (T::place(list, body), new) {
        (Ok(place), Some(new)) => list[place] = *new,
        (Ok(place), None) => _ = list.remove(place),
        (Err(place), new) => new.into_iter().for_each(|new| list.insert(place, *new)),
    }
}
