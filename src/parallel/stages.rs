//! Hundreds of short stages in a row, with the threads spinning between them in place of sleeping.
//!
//! A stage is a job to do on a range of blocks. Each block of it runs exactly once, and all have finished before any
//! block of the next stage starts. A thread only ever waits for blocks that another is running, so none needs the
//! others to have started. The scheme is that of Box2D's solver.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use super::Crew;

/// After this many spins a waiting thread yields, in case the one that it waits for has lost its core.
const SPINS: u32 = 400;

/// Alone on its cache line, since another thread writes its neighbour.
#[derive(Default)]
#[repr(align(64))]
struct Counter(AtomicUsize);

pub(crate) struct Stages<J> {
    list: Vec<(J, Range<usize>)>,
    /// For each block, one more than the last stage in which it was claimed.
    claims: Vec<Counter>,
}

impl<J> Default for Stages<J> {
    fn default() -> Self {
        Self { list: Vec::new(), claims: Vec::new() }
    }
}

/// Releases the waiting threads if this one unwinds.
struct Alarm<'a>(&'a AtomicBool);

impl Drop for Alarm<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.store(true, Ordering::Relaxed);
        }
    }
}

impl<J: Copy + Sync> Stages<J> {
    pub fn push(&mut self, job: J, blocks: Range<usize>) {
        if !blocks.is_empty() {
            self.list.push((job, blocks));
        }
    }

    /// Runs the stages on `workers` threads, and forgets them.
    pub fn run(&mut self, crew: &Crew, workers: usize, work: impl Fn(J, usize) + Sync) {
        if workers == 1 {
            self.list.iter().for_each(|(job, blocks)| blocks.clone().for_each(|block| work(*job, block)));
        } else {
            self.claims.clear();
            self.claims
                .resize_with(self.list.iter().map(|(_, blocks)| blocks.end).max().unwrap_or(0), Counter::default);
            let (finished, broken) = (Counter::default(), AtomicBool::new(false));
            crew.run(workers, |worker| self.take_part(worker % workers, workers, &finished.0, &broken, &work));
        }
        self.list.clear();
    }

    fn take_part(
        &self,
        worker: usize,
        workers: usize,
        finished: &AtomicUsize,
        broken: &AtomicBool,
        work: &impl Fn(J, usize),
    ) {
        let _alarm = Alarm(broken);
        let mut due = 0;
        for (stage, (job, blocks)) in self.list.iter().enumerate() {
            let claim = |block: &usize| self.claims[*block].0.fetch_max(stage + 1, Ordering::Relaxed) <= stage;
            // Each worker starts at its own place, the same in every pass, and spreads until it meets another.
            let home = blocks.start + (blocks.len() - 1) * worker / (workers - 1);
            let mine = (home..blocks.end).take_while(claim).chain((blocks.start..home).rev().take_while(claim));
            let done = mine.map(|block| work(*job, block)).count();
            if done > 0 {
                finished.fetch_add(done, Ordering::Release);
            }
            due += blocks.len();
            let mut spins = 0;
            while finished.load(Ordering::Acquire) < due {
                if broken.load(Ordering::Relaxed) {
                    return;
                }
                spins += u32::from(spins < SPINS);
                if spins < SPINS { std::hint::spin_loop() } else { std::thread::yield_now() }
            }
        }
    }
}
