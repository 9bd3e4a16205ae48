//! Running a step's stages on several threads.
//!
//! Threads claim pieces of work as they come free, and no piece's result depends on who ran it or on how the work was
//! cut. So a step finishes, with the same bits, even if an executor runs its tasks one after another.

mod executor;
mod shared;
mod stages;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub use executor::Executor;
pub(crate) use shared::Shared;
pub(crate) use stages::Stages;

use crate::{Error, float_mode};

/// Work is cut into this many pieces for each thread, so that one slow piece does not hold up the rest.
const PIECES_PER_THREAD: usize = 4;

/// The threads that work on one world.
#[derive(Clone)]
pub(crate) struct Crew(Option<Arc<dyn Executor>>);

impl Crew {
    pub fn all_cores() -> Self {
        Self(executor::all_cores())
    }

    pub fn with_threads(threads: usize) -> Result<Self, Error> {
        if threads == 1 { Ok(Self(None)) } else { executor::pool(threads).map(Self::with_executor) }
    }

    pub fn with_executor(executor: Arc<dyn Executor>) -> Self {
        Self(Some(executor))
    }

    pub fn threads(&self) -> usize {
        self.0.as_ref().map_or(1, |executor| executor.threads().max(1))
    }

    /// How many of `count` items go in a piece, if it takes `least` to be worth waking a thread.
    pub fn piece_size(&self, count: usize, least: usize) -> usize {
        let pieces = if count < 2 * least { 1 } else { self.threads().min(count) };
        let pieces = if pieces == 1 { 1 } else { (pieces * PIECES_PER_THREAD).min(count / least) };
        count.div_ceil(pieces).max(1)
    }

    /// Runs `claim_work` on up to `workers` threads. Any one call of it must be able to finish all that is unclaimed.
    pub fn run(&self, workers: usize, claim_work: impl Fn(usize) + Sync) {
        if let Some(executor) = self.0.as_ref().filter(|_| workers > 1) {
            // A thread in the wrong floating-point mode leaves its share to the others.
            executor.run(workers, &|worker| {
                if float_mode::check().is_ok() {
                    claim_work(worker);
                }
            });
        }
        claim_work(0);
    }

    /// Calls `work` on every piece, and returns how many there were.
    pub fn for_each<P>(
        &self,
        pieces: impl DoubleEndedIterator<Item = P> + ExactSizeIterator + Send,
        work: impl Fn(P) + Sync,
    ) -> usize {
        let count = pieces.len();
        let pieces = Mutex::new(pieces);
        self.run(count.min(self.threads()), |worker| {
            // Working from opposite ends tends to give a thread the bodies that are already in its cache.
            let claim = || if worker.is_multiple_of(2) { lock(&pieces).next() } else { lock(&pieces).next_back() };
            while let Some(piece) = claim() {
                work(piece);
            }
        });
        count
    }
}

/// Locks scratch data, which no panic can leave in a state that matters.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The first `count` of some reusable buffers, of which more are made if need be.
pub(crate) fn first<T: Default>(buffers: &mut Vec<T>, count: usize) -> &mut [T] {
    if buffers.len() < count {
        buffers.resize_with(count, T::default);
    }
    &mut buffers[..count]
}
