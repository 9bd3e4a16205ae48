//! Shares the joints out among gangs and blocks. The plan lasts for as long as the ties do.

#![allow(unsafe_code, reason = "the stages laid out here are what keeps the blocks' writes apart")]

use std::ops::Range;
use std::sync::{Arc, Mutex};

use super::JointProblem;
use super::block::{JointBlock, JointContext, Phase};
use super::gang::Gang;
use super::mechanism::Survey;
use crate::body::Definition;
use crate::dynamics::solver::colouring::Colouring;
use crate::lanes::{Lanes, MAX_WIDTH};
use crate::parallel::lock;

/// Its blocks are numbered in the order of its last three fields.
pub(in crate::dynamics::solver) struct JointPlan<L> {
    zero: L,
    /// The version of the ties, and the number of threads.
    made_for: (u64, usize),
    survey: Survey,
    is_braced: Vec<bool>,
    colouring: Colouring,
    blocks: Vec<Mutex<JointBlock<L>>>,
    gangs: Vec<Mutex<Gang<L>>>,
    /// Joints that found no colour go one by one.
    overflow: Mutex<JointBlock<f32>>,
}

impl<L: Lanes> JointPlan<L> {
    pub fn new(zero: L) -> Self {
        let (survey, is_braced, colouring, blocks, gangs) = Default::default();
        Self {
            zero,
            made_for: (0, 0),
            survey,
            is_braced,
            colouring,
            blocks,
            gangs,
            overflow: Mutex::new(JointBlock::new(0.0)),
        }
    }

    /// Returns how many blocks there are.
    pub fn plan(&mut self, joints: &JointProblem<'_>, bodies: &[Arc<Definition>], workers: usize) -> usize {
        let wanted = (joints.ties.version, workers);
        if std::mem::replace(&mut self.made_for, wanted) != wanted {
            let bodies = if joints.definitions.is_empty() { &[] } else { bodies };
            self.form_gangs(joints, bodies);
            self.colour(joints, bodies.len(), workers);
        }
        self.blocks.len() + self.gangs.len() + 1
    }

    fn form_gangs(&mut self, joints: &JointProblem<'_>, bodies: &[Arc<Definition>]) {
        let mut trees = self.survey.mechanisms(joints, bodies);
        trees.sort_unstable();
        self.is_braced.clear();
        self.is_braced.resize(joints.definitions.len(), false);
        trees.iter().flat_map(|tree| &tree.joints).for_each(|&joint| self.is_braced[joint as usize] = true);
        let gangs = || trees.chunk_by(|a, b| a.bones == b.bones).flat_map(|alike| alike.chunks(L::WIDTH));
        self.gangs.resize_with(gangs().count(), || Mutex::new(Gang::new(self.zero)));
        self.gangs.iter().zip(gangs()).for_each(|(gang, trees)| lock(gang).assign(trees, joints));
    }

    fn colour(&mut self, joints: &JointProblem<'_>, bodies: usize, workers: usize) {
        let loose =
            joints.solved().filter(|&joint| !self.is_braced[joint as usize]).map(|joint| (joint, joints.tie(joint)));
        let edges =
            loose.map(|(joint, tie)| (joint as usize, tie.pair().0, tie.dynamic_slot(1).filter(|_| tie.is_dynamic[0])));
        self.colouring.assign(edges, bodies);
        for colour in &mut self.colouring.colours {
            // Each thread's share keeps to the bodies that it has in every other stage, and so in its cache.
            let share = colour.len().div_ceil(workers).next_multiple_of(MAX_WIDTH).max(1);
            for share in colour.chunks_mut(share) {
                share.sort_unstable_by_key(|&joint| (joints.tie(joint).class, joint));
            }
        }
        self.blocks.resize_with(self.colouring.cut(workers), || Mutex::new(JointBlock::new(self.zero)));
        for (index, block) in self.blocks.iter().enumerate() {
            lock(block).assign(self.colouring.members(index), joints);
        }
        lock(&self.overflow).assign(&self.colouring.overflow, joints);
    }

    pub fn overflow(&self) -> usize {
        self.colouring.overflow.len()
    }

    pub fn braced(&self) -> usize {
        self.is_braced.iter().filter(|&&is_braced| is_braced).count()
    }

    /// The blocks that may run together, in their order. They share no joint and no dynamic body.
    pub fn stages(&self) -> impl Iterator<Item = Range<usize>> {
        let gangs = self.blocks.len()..self.blocks.len() + self.gangs.len();
        let overflow = gangs.end..gangs.end + self.overflow().min(1);
        [gangs, overflow].into_iter().chain(self.colouring.stages.iter().cloned())
    }

    /// # Safety
    /// Meanwhile nothing may run but the other blocks of this one's stage.
    pub unsafe fn run(&self, index: usize, job: Phase, context: &JointContext<'_>) {
        let sink = context.bodies.sink(index);
        // SAFETY: passed on from the caller.
        unsafe {
            match index.checked_sub(self.blocks.len()).map(|gang| self.gangs.get(gang)) {
                None => lock(&self.blocks[index]).run(job, context, sink),
                Some(Some(gang)) => lock(gang).run(job, context, sink),
                Some(None) => lock(&self.overflow).run(job, context, sink),
            }
        }
    }
}
