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
        fn share<'a>(scope: &rayon::Scope<'a>, tasks: usize, task: &'a (dyn Fn(usize) + Sync)) {
            (1..tasks).for_each(|index| scope.spawn(move |_| task(index)));
            task(0);
        }
        match &self.0 {
            Some(helpers) => helpers.in_place_scope(|scope| share(scope, tasks, task)),
            None => rayon::in_place_scope(|scope| share(scope, tasks, task)),
        }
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
