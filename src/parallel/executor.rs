//! Where threads come from: `rayon`, or a host's own job system.

use std::sync::Arc;

use crate::Error;

/// A source of threads, through which a game's own job system can run the engine's parallel work.
///
/// ```
/// struct Scoped;
///
/// impl samestep::Executor for Scoped {
///     fn threads(&self) -> usize {
///         2
///     }
///
///     fn run(&self, tasks: usize, task: &(dyn Fn(usize) + Sync)) {
///         std::thread::scope(|scope| (0..tasks).for_each(|index| drop(scope.spawn(move || task(index)))));
///     }
/// }
///
/// samestep::World::new().set_executor(std::sync::Arc::new(Scoped));
/// ```
pub trait Executor: Send + Sync {
    /// How many tasks are worth running at once.
    fn threads(&self) -> usize;

    /// Calls `task` with each index under `tasks`, and returns when all have returned.
    ///
    /// The calls may run on any threads, in any order, together or one after another.
    fn run(&self, tasks: usize, task: &(dyn Fn(usize) + Sync));
}

/// The calling thread, helped by a pool of our own or else by rayon's global one.
#[cfg(feature = "rayon")]
struct Rayon(Option<rayon::ThreadPool>);

#[cfg(feature = "rayon")]
impl Executor for Rayon {
    fn threads(&self) -> usize {
        self.0.as_ref().map_or_else(rayon::current_num_threads, |helpers| helpers.current_num_threads() + 1)
    }

    fn run(&self, tasks: usize, task: &(dyn Fn(usize) + Sync)) {
        use std::sync::atomic::{AtomicUsize, Ordering};

        // The stages of a step follow closely, so the helpers stay up for the next, and the caller for the helpers.
        let unfinished = AtomicUsize::new(tasks - 1);
        let help = |index: usize| {
            task(index);
            rayon::spawn(|| spin_until(|| rayon::yield_now() == Some(rayon::Yield::Executed)));
            unfinished.fetch_sub(1, Ordering::Relaxed);
        };
        fn share<'a>(scope: &rayon::Scope<'a>, tasks: usize, help: &'a (impl Fn(usize) + Sync), own: impl FnOnce()) {
            (1..tasks).for_each(|index| scope.spawn(move |_| help(index)));
            own();
        }
        let own = || {
            task(0);
            spin_until(|| unfinished.load(Ordering::Relaxed) == 0);
        };
        match &self.0 {
            Some(helpers) => helpers.in_place_scope(|scope| share(scope, tasks, &help, own)),
            None => rayon::in_place_scope(|scope| share(scope, tasks, &help, own)),
        }
    }
}

/// Waits for up to about half a millisecond without sleeping. Waking a thread can take as long as a whole stage.
#[cfg(feature = "rayon")]
fn spin_until(is_done: impl Fn() -> bool) {
    for _ in 0..200 {
        for _ in 0..32 {
            if is_done() {
                return;
            }
            std::hint::spin_loop();
        }
        std::thread::yield_now();
    }
}

pub(super) fn all_cores() -> Option<Arc<dyn Executor>> {
    #[cfg(feature = "rayon")]
    return Some(Arc::new(Rayon(None)));
    #[cfg(not(feature = "rayon"))]
    return None;
}

/// An executor with `threads` threads, counting the caller's.
pub(super) fn pool(threads: usize) -> Result<Arc<dyn Executor>, Error> {
    #[cfg(feature = "rayon")]
    return match rayon::ThreadPoolBuilder::new().num_threads(threads - 1).build() {
        Ok(helpers) => Ok(Arc::new(Rayon(Some(helpers)))),
        Err(cause) => Err(Error::Threads { threads, cause: cause.to_string() }),
    };
    #[cfg(not(feature = "rayon"))]
    return Err(Error::Threads { threads, cause: "the `rayon` feature is off".to_owned() });
}
