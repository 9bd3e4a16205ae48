//! Runs the engine's tasks on a host's job system. A task's panic waits for the thread that began the step.

use std::any::Any;
use std::ffi::c_void;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Mutex, PoisonError};

use super::User;

/// One of the engine's tasks. Give it the `context` that came with it.
pub type SstTaskFn = unsafe extern "C" fn(context: *mut c_void, index: u32);

/// Calls `task(context, index)` for each `index` under `count`, and returns when all have returned. They may run on any
/// threads, in any order, together or one after another.
pub type SstRunFn = Option<extern "C" fn(user: User, count: u32, task: SstTaskFn, context: *mut c_void)>;

pub struct HostExecutor {
    pub threads: usize,
    pub run: extern "C" fn(User, u32, SstTaskFn, *mut c_void),
    pub user: User,
}

struct Batch<'a> {
    tasks: usize,
    task: &'a (dyn Fn(usize) + Sync),
    panic: Mutex<Option<Box<dyn Any + Send>>>,
}

impl samestep::Executor for HostExecutor {
    fn threads(&self) -> usize {
        self.threads
    }

    fn run(&self, tasks: usize, task: &(dyn Fn(usize) + Sync)) {
        let batch = Batch { tasks, task, panic: Mutex::new(None) };
        (self.run)(self.user, tasks as u32, run_task, (&raw const batch).cast_mut().cast());
        if let Some(panic) = batch.panic.into_inner().unwrap_or_else(PoisonError::into_inner) {
            resume_unwind(panic);
        }
    }
}

/// # Safety
/// `context` is a [`Batch`] whose `run` has not returned.
unsafe extern "C" fn run_task(context: *mut c_void, index: u32) {
    // SAFETY: the host returns from `run` only after its tasks have, and all of a batch is `Sync`.
    let batch = unsafe { &*context.cast::<Batch<'_>>() };
    if (index as usize) < batch.tasks
        && let Err(panic) = catch_unwind(AssertUnwindSafe(|| (batch.task)(index as usize)))
    {
        batch.panic.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert(panic);
    }
}
