//! Which awake bodies the awake joints hold. All of it follows from the state, and is no part of it.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::BodyId;
use crate::body::Definition;
use crate::joint::{JointDefinition, Law};
use crate::runs::counts_to_starts;

/// What a step knows about a joint beyond what the state keeps.
#[derive(Clone, Copy)]
pub(crate) struct Tie {
    /// Each body's slot, unless it rests or is the world.
    pub slots: [Option<u32>; 2],
    /// At least one is.
    pub is_dynamic: [bool; 2],
    pub has_wheels: bool,
    /// Whether it can break or has a motor.
    pub is_watched: bool,
    /// Equal for joints with equal layouts.
    pub class: u32,
}

impl Tie {
    /// The slot of a body, if the joint can move it.
    #[inline(always)]
    pub fn dynamic_slot(&self, side: usize) -> Option<u32> {
        self.slots[side].filter(|_| self.is_dynamic[side])
    }

    pub fn dynamic_slots(&self) -> impl Iterator<Item = u32> + use<> {
        [self.dynamic_slot(0), self.dynamic_slot(1)].into_iter().flatten()
    }

    /// The slot of a dynamic body, and that of the other one unless it rests.
    #[inline(always)]
    pub fn pair(&self) -> (u32, Option<u32>) {
        let own = usize::from(!self.is_dynamic[0]);
        (self.slots[own].unwrap_or(0), self.slots[1 - own])
    }
}

#[derive(Default)]
pub(crate) struct Ties {
    /// One for each awake joint.
    pub each: Vec<Tie>,
    /// The slots of the bodies that a joint with rows holds, ascending.
    pub held: Vec<u32>,
    /// How often these have been rebuilt, so that the solver can keep what it derives from them.
    pub version: u64,
    /// Each dynamic body's slot with each body that it must not collide with, ascending.
    apart: Vec<(u32, BodyId)>,
    /// For each slot and one more, where its pairs start. Empty if there are none at all.
    starts: Vec<u32>,
}

impl Ties {
    pub fn rebuild(
        &mut self,
        joints: &[Arc<JointDefinition>],
        bodies: &[Arc<Definition>],
        slot_of: impl Fn(BodyId) -> Option<usize>,
    ) {
        let Self { each, held, version, apart, starts } = self;
        *version += 1;
        each.clear();
        held.clear();
        apart.clear();
        starts.clear();
        let mut classes = BTreeMap::new();
        for joint in joints {
            let (ends, next) = (joint.nature.ends(), classes.len() as u32);
            let slots = ends.map(|body| slot_of(body?).map(|slot| slot as u32));
            let is_dynamic = slots.map(|slot| slot.is_some_and(|slot| bodies[slot as usize].is_dynamic()));
            let class = *classes.entry(&joint.recipe.layout).or_insert(next);
            let is_watched = joint.nature.break_force.is_finite()
                || joint.nature.break_torque.is_finite()
                || joint.recipe.layout.laws.iter().any(|(law, _)| matches!(law, Law::Servo | Law::Motor));
            let tie = Tie { slots, is_dynamic, has_wheels: joint.recipe.wheels.is_some(), is_watched, class };
            held.extend(slots.into_iter().flatten().filter(|_| !joint.recipe.layout.measures.is_empty()));
            apart.extend(
                (0..2).filter(|_| !joint.nature.collides).filter_map(|side| tie.dynamic_slot(side).zip(ends[1 - side])),
            );
            each.push(tie);
        }
        held.sort_unstable();
        held.dedup();
        apart.sort_unstable();
        if !apart.is_empty() {
            starts.resize(bodies.len() + 1, 0);
            apart.iter().for_each(|&(slot, _)| starts[slot as usize] += 1);
            counts_to_starts(starts);
        }
    }

    /// Whether a joint keeps an awake dynamic body from colliding with another body.
    #[inline(always)]
    pub fn keep_apart(&self, slot: usize, other: BodyId) -> bool {
        let Some(&[start, end]) = self.starts.get(slot..slot + 2) else { return false };
        self.apart[start as usize..end as usize].binary_search_by_key(&other, |&(_, body)| body).is_ok()
    }
}
