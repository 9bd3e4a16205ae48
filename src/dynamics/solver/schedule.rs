//! The order of a tick's passes, and how they are shared among threads.

#![allow(unsafe_code, reason = "the stages laid out here are what keeps the blocks' writes apart")]

use std::sync::Mutex;

use super::block::{Block, ContactJob, Context};
use super::bodies::{BodyJob, Storage};
use super::colouring::Colouring;
use super::fixtures::{Fixture, Fixtures};
use super::joints::{JointContext, JointPlan, Pass, Phase};
use super::{Effort, Problem, Solve};
use crate::lanes::{Lanes, MAX_WIDTH};
use crate::parallel::{Crew, Shared, Stages, lock};
use crate::tolerances::CLOSED_GAP;

/// The contacts and joints, or the bodies, that make another thread worth its share of some two hundred barriers.
const WORK_PER_THREAD: usize = 400;
/// The fewest contacts, joints or bodies in a block, if a thread has more than one. A block that another thread takes
/// over moves its bodies to that one's cache and back, which costs more than waiting for a short one.
const SPARE_BLOCK: usize = 256;
const BLOCKS_PER_THREAD: usize = 3;

#[derive(Clone, Copy)]
enum Job {
    Bodies(BodyJob),
    Colour(ContactJob),
    Overflow(ContactJob),
    Joints(Phase),
    Fixtures(Fixture, Phase),
}

pub(super) struct Schedule<L> {
    zero: L,
    colouring: Colouring,
    storage: Storage,
    blocks: Vec<Mutex<Block<L>>>,
    /// Contacts that found no colour share bodies, so they go one by one through the kernel's one-lane form.
    overflow: Mutex<Block<f32>>,
    joints: JointPlan<L>,
    fixtures: Fixtures<L>,
    stages: Stages<Job>,
}

impl<L: Lanes> Schedule<L> {
    pub fn new(zero: L) -> Self {
        Self {
            zero,
            colouring: Colouring::default(),
            storage: Storage::default(),
            blocks: Vec::new(),
            overflow: Mutex::new(Block::new(0.0)),
            joints: JointPlan::new(zero),
            fixtures: Fixtures::new(zero),
            stages: Stages::default(),
        }
    }

    /// Returns how many blocks they take.
    fn colour_contacts(&mut self, problem: &Problem<'_>, workers: usize) -> usize {
        let active = problem.links.iter().enumerate().filter(|(_, link)| link.is_active());
        let edges = active.map(|(index, link)| (index, link.a, link.b.filter(|_| link.b_is_dynamic)));
        self.colouring.assign(edges, problem.bodies.len());
        let count = self.colouring.cut(workers);
        if self.blocks.len() < count {
            self.blocks.resize_with(count, || Mutex::new(Block::new(self.zero)));
        }
        lock(&self.overflow).assign_in_order(&self.colouring.overflow);
        count
    }

    /// The Soft Step.
    fn lay_out(&mut self, problem: &Problem<'_>, body_blocks: usize) {
        self.stages.push(Job::Bodies(BodyJob::Load), 0..body_blocks);
        self.push(Phase::Prepare, ContactJob::Prepare);
        for substeps_left in (0..problem.timing.substeps).rev() {
            self.stages.push(Job::Bodies(BodyJob::Accelerate), 0..body_blocks);
            self.push(Phase::WarmStart, ContactJob::WarmStart);
            self.push(Phase::Solve(Pass::Push), ContactJob::Solve);
            self.stages.push(Job::Bodies(BodyJob::Move), 0..body_blocks);
            let horizon = if substeps_left == 0 { CLOSED_GAP } else { f32::INFINITY };
            self.push(Phase::Solve(Pass::Relax), ContactJob::Relax { horizon });
        }
        if problem.links.iter().any(|link| link.bounces) {
            self.push_contacts(ContactJob::Bounce);
        }
        self.push(Phase::Store, ContactJob::Store);
        self.stages.push(Job::Bodies(BodyJob::Store), 0..body_blocks);
    }

    /// Contacts come last, and so win: a stretched joint looks better than a limb in the ground.
    fn push(&mut self, joints: Phase, contacts: ContactJob) {
        self.joints.stages().for_each(|blocks| self.stages.push(Job::Joints(joints), blocks));
        self.fixtures.stages().for_each(|(kind, blocks)| self.stages.push(Job::Fixtures(kind, joints), blocks));
        self.push_contacts(contacts);
    }

    fn push_contacts(&mut self, job: ContactJob) {
        if !self.colouring.overflow.is_empty() {
            self.stages.push(Job::Overflow(job), 0..1);
        }
        for blocks in &self.colouring.stages {
            self.stages.push(Job::Colour(job), blocks.clone());
        }
    }
}

impl<L: Lanes> Solve for Schedule<L> {
    fn solve(&mut self, problem: Problem<'_>, crew: &Crew) -> Effort {
        let body_count = problem.bodies.len();
        let constraints = problem.links.len() + problem.strains.len() + problem.fixtures.work();
        let worth = constraints.max(body_count) / WORK_PER_THREAD;
        let workers = if worth < 2 { 1 } else { crew.threads().min(worth) };
        let body_block = block_size(body_count, workers);
        let contact_blocks = self.colour_contacts(&problem, workers);
        let joint_blocks = self.joints.plan(&problem.joints, problem.definitions, workers);
        self.fixtures.plan(&problem.fixtures, workers);
        self.lay_out(&problem, body_count.div_ceil(body_block));

        let Self { zero, colouring, storage, blocks, overflow, joints: plan, fixtures: rosters, stages } = self;
        let Problem {
            timing,
            definitions,
            bodies,
            contacts,
            links,
            tunings,
            joints,
            strains,
            fixtures,
            loads,
            moments,
            paths,
            eventful,
        } = problem;
        let bodies = storage.view(definitions, bodies, paths, loads, moments, contact_blocks.max(joint_blocks).max(1));
        let context = Context { timing, bodies, contacts: Shared::new(contacts), links, tunings };
        let joint_context = JointContext { timing, bodies, joints, strains: Shared::new(strains) };
        let fixtures = rosters.context(fixtures, bodies, timing);
        stages.run(crew, workers, |job, index| match job {
            Job::Bodies(job) => {
                let (slots, held) = (index * body_block..body_count.min((index + 1) * body_block), &joints.ties.held);
                let place = |slot: usize| held.partition_point(|&held| (held as usize) < slot);
                let held = &held[place(slots.start)..place(slots.end)];
                // SAFETY: only this job runs in this stage, and its blocks are disjoint ranges of slots.
                zero.vectorize(
                    #[inline(always)]
                    || unsafe { bodies.run(*zero, job, slots, held, timing) },
                );
            }
            Job::Colour(job) => {
                let mut block = lock(&blocks[index]);
                if let ContactJob::Prepare = job {
                    block.assign(colouring.members(index), links);
                }
                // SAFETY: only blocks of one colour run in this stage. They share no contact and no dynamic body.
                unsafe { block.run(job, &context, bodies.sink(index)) };
            }
            // SAFETY: nothing else runs in this stage.
            Job::Overflow(job) => unsafe { lock(overflow).run(job, &context, bodies.sink(0)) },
            // SAFETY: only the blocks of one of the plan's stages run.
            Job::Joints(job) => unsafe { plan.run(index, job, &joint_context) },
            // SAFETY: only the blocks of one of the fixtures' stages run.
            Job::Fixtures(kind, job) => unsafe { fixtures.run(*zero, kind, index, job) },
        });

        eventful.append(&mut lock(overflow).eventful);
        blocks[..contact_blocks].iter().for_each(|block| eventful.append(&mut lock(block).eventful));
        Effort { overflow: colouring.overflow.len() + plan.overflow(), braced: plan.braced(), tasks: workers }
    }
}

pub(super) fn block_size(count: usize, workers: usize) -> usize {
    let blocks = if workers == 1 { 1 } else { workers * (count / workers / SPARE_BLOCK).clamp(1, BLOCKS_PER_THREAD) };
    count.div_ceil(blocks).next_multiple_of(MAX_WIDTH).max(MAX_WIDTH)
}
