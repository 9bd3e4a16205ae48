//! The order of a tick's passes, and how they are cut into blocks for threads.

#![allow(unsafe_code, reason = "the stages laid out here are what keeps the blocks' writes apart")]

use std::ops::Range;
use std::sync::Mutex;

use super::block::{Block, ContactJob, Context};
use super::bodies::{BodyJob, Storage};
use super::colouring::Colouring;
use super::{Effort, Problem, Solve};
use crate::lanes::{Lanes, MAX_WIDTH};
use crate::parallel::{Crew, Shared, Stages, lock};
use crate::tolerances::CLOSED_GAP;

/// The contacts, or the bodies, that make another thread worth its share of some two hundred barriers.
const WORK_PER_THREAD: usize = 400;
/// The fewest contacts or bodies in a block that is one of several.
const LEAST_BLOCK: usize = 4 * MAX_WIDTH;
const BLOCKS_PER_THREAD: usize = 3;

#[derive(Clone, Copy)]
enum Job {
    Bodies(BodyJob),
    Colour(ContactJob),
    Overflow(ContactJob),
}

pub(super) struct Schedule<L> {
    zero: L,
    colouring: Colouring,
    storage: Storage,
    /// For each block, its colour and its part of that colour's contacts.
    cuts: Vec<(usize, Range<usize>)>,
    /// For each colour in use, its blocks.
    colours: Vec<Range<usize>>,
    blocks: Vec<Mutex<Block<L>>>,
    /// Contacts that found no colour share bodies, so they go one by one through the kernel's one-lane form.
    overflow: Mutex<Block<f32>>,
    stages: Stages<Job>,
}

impl<L: Lanes> Schedule<L> {
    pub fn new(zero: L) -> Self {
        Self {
            zero,
            colouring: Colouring::default(),
            storage: Storage::default(),
            cuts: Vec::new(),
            colours: Vec::new(),
            blocks: Vec::new(),
            overflow: Mutex::new(Block::new(0.0)),
            stages: Stages::default(),
        }
    }

    fn cut_colours(&mut self, workers: usize) {
        self.cuts.clear();
        self.colours.clear();
        for (colour, contacts) in self.colouring.colours.iter().enumerate().filter(|(_, contacts)| !contacts.is_empty())
        {
            let (first, size) = (self.cuts.len(), block_size(contacts.len(), workers));
            let starts = (0..contacts.len()).step_by(size);
            self.cuts.extend(starts.map(|start| (colour, start..contacts.len().min(start + size))));
            self.colours.push(first..self.cuts.len());
        }
        if self.blocks.len() < self.cuts.len() {
            self.blocks.resize_with(self.cuts.len(), || Mutex::new(Block::new(self.zero)));
        }
        lock(&self.overflow).assign_in_order(&self.colouring.overflow);
    }

    /// The Soft Step.
    fn lay_out(&mut self, problem: &Problem<'_>, body_blocks: usize) {
        self.stages.push(Job::Bodies(BodyJob::Load), 0..body_blocks);
        self.push_contacts(ContactJob::Prepare);
        for substeps_left in (0..problem.timing.substeps).rev() {
            self.stages.push(Job::Bodies(BodyJob::Accelerate), 0..body_blocks);
            self.push_contacts(ContactJob::WarmStart);
            self.push_contacts(ContactJob::Solve);
            self.stages.push(Job::Bodies(BodyJob::Move), 0..body_blocks);
            self.push_contacts(ContactJob::Relax {
                horizon: if substeps_left == 0 { CLOSED_GAP } else { f32::INFINITY },
            });
        }
        if problem.links.iter().any(|link| link.bounces) {
            self.push_contacts(ContactJob::Bounce);
        }
        self.push_contacts(ContactJob::Store);
        self.stages.push(Job::Bodies(BodyJob::Store), 0..body_blocks);
    }

    fn push_contacts(&mut self, job: ContactJob) {
        if !self.colouring.overflow.is_empty() {
            self.stages.push(Job::Overflow(job), 0..1);
        }
        for blocks in &self.colours {
            self.stages.push(Job::Colour(job), blocks.clone());
        }
    }
}

impl<L: Lanes> Solve for Schedule<L> {
    fn solve(&mut self, problem: Problem<'_>, crew: &Crew) -> Effort {
        let body_count = problem.bodies.len();
        let worth = problem.links.len().max(body_count) / WORK_PER_THREAD;
        let workers = if worth < 2 { 1 } else { crew.threads().min(worth) };
        let body_block = block_size(body_count, workers);
        self.colouring.assign(problem.links, body_count);
        self.cut_colours(workers);
        self.lay_out(&problem, body_count.div_ceil(body_block));

        let Self { zero, colouring, storage, cuts, blocks, overflow, stages, .. } = self;
        let Problem { timing, definitions, bodies, contacts, links, tunings, loads, moments, paths, eventful } =
            problem;
        let bodies = storage.view(definitions, bodies, paths, loads, moments, cuts.len().max(1));
        let context = Context { timing, bodies, contacts: Shared::new(contacts), links, tunings };
        stages.run(crew, workers, |job, index| match job {
            Job::Bodies(job) => {
                let slots = index * body_block..body_count.min((index + 1) * body_block);
                // SAFETY: only this job runs in this stage, and its blocks are disjoint ranges of slots.
                zero.vectorize(
                    #[inline(always)]
                    || unsafe { bodies.run(job, slots, timing) },
                );
            }
            Job::Colour(job) => {
                let (mut block, (colour, part)) = (lock(&blocks[index]), &cuts[index]);
                if let ContactJob::Prepare = job {
                    block.assign(&colouring.colours[*colour][part.clone()], links);
                }
                // SAFETY: only blocks of one colour run in this stage. They share no contact and no dynamic body.
                unsafe { block.run(job, &context, bodies.sink(index)) };
            }
            // SAFETY: nothing else runs in this stage.
            Job::Overflow(job) => unsafe { lock(overflow).run(job, &context, bodies.sink(0)) },
        });

        eventful.append(&mut lock(overflow).eventful);
        blocks[..cuts.len()].iter().for_each(|block| eventful.append(&mut lock(block).eventful));
        Effort { overflow: colouring.overflow.len(), tasks: workers }
    }
}

fn block_size(count: usize, workers: usize) -> usize {
    let blocks = if workers == 1 { 1 } else { workers * BLOCKS_PER_THREAD };
    count.div_ceil(blocks).next_multiple_of(MAX_WIDTH).max(LEAST_BLOCK)
}
