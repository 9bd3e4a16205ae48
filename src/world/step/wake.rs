//! Wakes every island that an awake body would have a contact with, and those that the woken touch in turn.
//!
//! This comes before the solve, so a sleeper answers a blow in the tick of the blow.

use std::sync::Arc;

use super::{Step, splice};
use crate::BodyId;
use crate::collision::Workspace;
use crate::dynamics::{Contact, Motion, Pair, Side};
use crate::settings::Timing;
use crate::state::{Record, Resting};

/// One task's search for sleepers.
#[derive(Default)]
pub(super) struct Probe {
    workspace: Workspace,
    contacts: Vec<Contact>,
    /// A body from each island that was touched.
    touched: Vec<BodyId>,
}

impl Probe {
    #[inline]
    pub fn find_touched(&mut self, body: Side<'_>, resting: &Resting, timing: &Timing) {
        if resting.sleepers.is_empty() {
            return;
        }
        resting.sleepers.for_each_overlap(&body.bounds.coarse(), |sleeper| {
            let other = sleeper.side();
            let owns = body.definition.is_dynamic() && body.motion.id < other.motion.id;
            let Some(pair) = (if owns { Pair::new(body, other, timing) } else { Pair::new(other, body, timing) })
            else {
                return;
            };
            self.contacts.clear();
            pair.keys().for_each(|key| pair.update(key, &[], &mut self.workspace, &mut self.contacts));
            self.touched.extend((!self.contacts.is_empty()).then_some(other.motion.id));
        });
    }
}

impl Step<'_> {
    pub(super) fn wake(&mut self) {
        let mut touched: Vec<BodyId> =
            self.scratch.probes.iter_mut().flat_map(|probe| probe.touched.drain(..)).collect();
        let mut woken = Vec::new();
        while !touched.is_empty() {
            let wave = self.rouse(&touched);
            let probe = &mut self.scratch.probes[0];
            for Record { definition, motion } in &wave {
                let bounds = &motion.swept_bounds(definition, &self.timing);
                probe.find_touched(Side { definition, motion, bounds }, self.resting, &self.timing);
            }
            touched = std::mem::take(&mut probe.touched);
            woken.extend(wave);
        }
        woken.sort_by_key(|record| record.motion.id);
        let slots = self.admit(&woken);
        let bounds = woken.iter().map(|record| record.motion.swept_bounds(&record.definition, &self.timing));
        splice::insert(&mut self.scratch.bounds, slots.into_iter().zip(bounds));
        self.scratch.revived.sort_by_key(|contact| contact.key);
    }

    /// Takes the groups that these bodies are in out of the resting ones, and returns their members in id order.
    pub(super) fn rouse(&mut self, bodies: &[BodyId]) -> Vec<Record> {
        let mut members = Vec::new();
        for group in bodies.iter().filter_map(|&id| Arc::make_mut(self.resting).remove(id)) {
            self.scratch.revived.extend(&group.contacts);
            members.extend(group.members.iter().map(|(Record { definition, motion }, _)| Record {
                definition: Arc::clone(definition),
                motion: Motion { rest_ticks: 0, ..*motion },
            }));
        }
        members.sort_by_key(|record| record.motion.id);
        members
    }
}
