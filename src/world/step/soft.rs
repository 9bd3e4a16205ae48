//! What the stages of soft bodies share: their buffers, and the search for the rigid bodies near each.

use smallvec::SmallVec;

use super::Slots;
use super::catch::Stop;
use super::sweep::Sweeps;
use crate::BodyId;
use crate::body::Motion;
use crate::broad_phase::{Bounds, Coarse, PackedTree};
use crate::dynamics::{Side, Surroundings};
use crate::math::Vec3;
use crate::settings::Timing;
use crate::soft::Marks;
use crate::state::{Relations, Resting};

#[derive(Default)]
pub(super) struct Softs {
    /// Both have one for each awake soft body, and then spares.
    pub surroundings: Vec<Surroundings>,
    pub searches: Vec<Search>,
    /// Each one's slot with each that it touches or is pinned to, and with the box in which it looked.
    pub edges: Vec<(u32, u32)>,
    pub searched: Vec<(u32, Coarse)>,
}

#[derive(Default)]
pub(super) struct Search {
    /// The body at the start of the tick, until it is the body at the end.
    pub motion: Motion,
    pub bounds: Bounds,
    near: Vec<u32>,
    pub seen: Vec<Vec3>,
    /// The awake bodies that it touches or is pinned to.
    pub met: Vec<u32>,
    pub marks: Marks,
    pub stops: Vec<Stop>,
}

/// What all searches read.
#[derive(Clone, Copy)]
pub(super) struct Scene<'a> {
    pub slots: Slots<'a>,
    pub tree: &'a PackedTree,
    /// Once there are bodies that have strayed from their boxes in that tree.
    pub sweeps: Option<&'a Sweeps>,
    pub resting: &'a Resting,
    pub relations: &'a Relations,
    pub timing: &'a Timing,
}

impl Search {
    /// The bodies in its box, in id order. One that sleeps on counts as fixed.
    pub fn obstacles<'a>(&mut self, own: BodyId, scene: Scene<'a>) -> SmallVec<[Side<'a>; 16]> {
        let (mut sides, coarse) = (SmallVec::<[Side<'a>; 16]>::new(), self.bounds.coarse());
        for tree in [&scene.resting.scenery, &scene.resting.sleepers] {
            tree.for_each_overlap(&coarse, |resident| sides.push(resident.side()));
        }
        scene.tree.for_each_overlap(&coarse, &mut self.near, |other| sides.push(scene.slots.side(other)));
        if let Some(sweeps) = scene.sweeps {
            sweeps.for_each_stray(&coarse, &mut self.near, |other| sides.push(scene.slots.side(other)));
        }
        sides.retain(|side| {
            !side.definition.is_soft()
                && side.bounds.overlaps(&self.bounds)
                && scene.relations.lets_meet(own, side.motion.id)
        });
        sides.sort_unstable_by_key(|side| side.motion.id);
        sides.dedup_by_key(|side| side.motion.id);
        sides
    }
}
