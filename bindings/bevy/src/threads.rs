//! Runs the engine's parallel work on Bevy's compute pool, so that a game has one set of threads.

use bevy::tasks::ComputeTaskPool;
use samestep::Executor;

pub(crate) struct ComputePool(pub &'static ComputeTaskPool);

impl Executor for ComputePool {
    fn threads(&self) -> usize {
        self.0.thread_num().max(1)
    }

    fn run(&self, tasks: usize, task: &(dyn Fn(usize) + Sync)) {
        self.0.scope(|scope| {
            (1..tasks).for_each(|index| scope.spawn(async move { task(index) }));
            task(0);
        });
    }
}
