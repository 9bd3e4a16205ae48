//! Shares the joints out among blocks. The plan lasts for as long as the ties do.

#![allow(unsafe_code, reason = "the stages laid out here are what keeps the blocks' writes apart")]

use std::ops::Range;
use std::sync::{Arc, Mutex};

use super::JointProblem;
use super::block::{JointBlock, JointContext, JointJob};
use crate::body::Definition;
use crate::dynamics::solver::colouring::Colouring;
use crate::lanes::Lanes;
use crate::parallel::lock;

pub(in crate::dynamics::solver) struct JointPlan<L> {
    zero: L,
    /// The version of the ties, and the number of threads.
    made_for: (u64, usize),
    colouring: Colouring,
    blocks: Vec<Mutex<JointBlock<L>>>,
    /// Joints that found no colour go one by one. Their block is numbered after the others.
    overflow: Mutex<JointBlock<f32>>,
}

impl<L: Lanes> JointPlan<L> {
    pub fn new(zero: L) -> Self {
        let overflow = Mutex::new(JointBlock::new(0.0));
        Self { zero, made_for: (0, 0), colouring: Colouring::default(), blocks: Vec::new(), overflow }
    }

    /// Returns how many blocks there are.
    pub fn plan(&mut self, joints: &JointProblem<'_>, bodies: &[Arc<Definition>], workers: usize) -> usize {
        let (ties, wanted) = (&joints.ties.each, (joints.ties.version, workers));
        if std::mem::replace(&mut self.made_for, wanted) != wanted {
            let solved = ties.iter().enumerate().filter(|&(joint, _)| !joints.layout(joint as u32).measures.is_empty());
            let edges = solved.map(|(joint, tie)| (joint, tie.pair().0, tie.mover(1).filter(|_| tie.is_dynamic[0])));
            self.colouring.assign(edges, if ties.is_empty() { 0 } else { bodies.len() });
            for colour in &mut self.colouring.colours {
                colour.sort_unstable_by_key(|&joint| (ties[joint as usize].class, joint));
            }
            self.blocks.resize_with(self.colouring.cut(workers), || Mutex::new(JointBlock::new(self.zero)));
            for (index, block) in self.blocks.iter().enumerate() {
                lock(block).assign(self.colouring.members(index), joints);
            }
            lock(&self.overflow).assign(&self.colouring.overflow, joints);
        }
        self.blocks.len() + 1
    }

    pub fn overflow(&self) -> usize {
        self.colouring.overflow.len()
    }

    /// The blocks that may run together, in their order. They share no joint and no dynamic body.
    pub fn stages(&self) -> impl Iterator<Item = Range<usize>> {
        let overflow = self.blocks.len()..self.blocks.len() + self.overflow().min(1);
        [overflow].into_iter().chain(self.colouring.stages.iter().cloned())
    }

    /// # Safety
    /// Meanwhile nothing may run but the other blocks of this one's stage.
    pub unsafe fn run(&self, index: usize, job: JointJob, context: &JointContext<'_>) {
        let sink = context.bodies.sink(index);
        // SAFETY: passed on from the caller.
        unsafe {
            match self.blocks.get(index) {
                Some(block) => lock(block).run(job, context, sink),
                None => lock(&self.overflow).run(job, context, sink),
            }
        }
    }
}
