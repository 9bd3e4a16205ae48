//! Wakes the joints of the bodies that have woken, rests those that have nothing to act on, and mounts the others.

use std::sync::Arc;

use super::Step;
use crate::BodyId;
use crate::body::Definition;
use crate::dynamics::Ties;
use crate::joint::{End, JointDefinition, Mount};

/// The ties of the awake joints. They are kept for as long as no awake body or joint comes, goes or is redefined.
#[derive(Default)]
pub(super) struct Rigging {
    pub ties: Ties,
    pub mounts: Vec<Mount>,
    /// The bodies that woke or were edited in this step.
    pub stirred: Vec<BodyId>,
    /// What the ties were made from. While they are held here, a change to either list gives it a new address.
    made_from: Option<(List<Definition>, List<JointDefinition>)>,
}

type List<T> = Arc<Vec<Arc<T>>>;

impl Step<'_> {
    pub(super) fn rig_joints(&mut self) {
        self.wake_joints();
        let is_current = |(bodies, joints): &(_, _)| {
            Arc::ptr_eq(bodies, self.definitions) && Arc::ptr_eq(joints, self.joint_definitions)
        };
        // An anchor can freeze in a step that was taken elsewhere, and leave both lists as they were.
        let is_kept = self.scratch.rigging.made_from.as_ref().is_some_and(is_current)
            && !self.last.events.iter().any(|event| event.frozen().is_some());
        if !is_kept {
            self.rest_idle_joints();
            self.tie();
        }
        let mut mounts = std::mem::take(&mut self.scratch.rigging.mounts);
        mounts.resize(self.joint_definitions.len(), Mount::default());
        for ((mount, joint), tie) in
            mounts.iter_mut().zip(&**self.joint_definitions).zip(&self.scratch.rigging.ties.each)
        {
            if let ([Some(a), Some(b)], true) = (tie.slots, is_kept && !tie.has_wheels) {
                mount.follow([a, b].map(|slot| (&*self.definitions[slot as usize], &self.awake.bodies[slot as usize])));
            } else {
                let ends =
                    [self.end(joint.nature.first, tie.slots[0]), self.end(Some(joint.nature.second), tie.slots[1])];
                *mount = Mount::new(joint, &ends, tie.slots.map(|slot| slot.is_some()));
            }
        }
        self.scratch.rigging.mounts = mounts;
    }

    #[inline(always)]
    fn end(&self, body: Option<BodyId>, slot: Option<u32>) -> End<'_> {
        End(match slot {
            Some(slot) => Some((&self.definitions[slot as usize], &self.awake.bodies[slot as usize])),
            None => {
                body.and_then(|id| self.resting.get(id)).map(|body| (&*body.record().definition, &body.record().motion))
            }
        })
    }

    /// Whether a joint is enabled, holds an awake dynamic body, and holds none that is asleep or absent.
    fn acts(&self, joint: &JointDefinition) -> bool {
        let moves = |id| self.awake.slot(id).is_ok_and(|slot| self.definitions[slot].is_dynamic());
        let is_scenery = |id| {
            self.resting
                .get(id)
                .map(|body| body.record())
                .is_some_and(|body| body.is_present() && !body.definition.is_dynamic())
        };
        joint.is_enabled()
            && joint.nature.bodies().any(moves)
            && joint.nature.bodies().all(|id| self.awake.slot(id).is_ok() || is_scenery(id))
    }

    /// One that is loaded wakes even if it is now idle, so that it lets go.
    fn wake_joints(&mut self) {
        let held = self.scratch.rigging.stirred.iter().flat_map(|&body| self.joints.of(body));
        let wakes = |&id: &_| {
            self.joints.resting(id).is_some_and(|joint| joint.strain.is_loaded() || self.acts(&joint.definition))
        };
        let mut woken: Vec<_> = held.filter(wakes).collect();
        woken.sort_unstable();
        let woken: Vec<_> = woken.into_iter().filter_map(|id| Arc::make_mut(self.joints).rouse(id)).collect();
        self.admit_joints(woken);
    }

    fn rest_idle_joints(&mut self) {
        let idle: Vec<usize> =
            (0..self.awake.joints.len()).filter(|&slot| !self.acts(&self.joint_definitions[slot])).collect();
        idle.iter().for_each(|&slot| self.awake.joints[slot].slacken());
        self.rest_joints(&idle);
    }

    fn tie(&mut self) {
        let Rigging { ties, made_from, .. } = &mut self.scratch.rigging;
        ties.rebuild(self.joint_definitions, self.definitions, |id| self.awake.slot(id).ok());
        *made_from =
            (!ties.each.is_empty()).then(|| (Arc::clone(self.definitions), Arc::clone(self.joint_definitions)));
    }
}
