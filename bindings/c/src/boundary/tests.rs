//! No input makes the engine panic, so C cannot test what then happens. These panic on purpose.

use std::ffi::c_void;

use samestep::{Executor, World};

use super::executor::SstTaskFn;
use crate::prelude::*;
use crate::world::{sst_step, sst_world_free, sst_world_new};

fn new_world() -> Mut<SstWorld> {
    let mut world = [Mut::default()];
    assert_eq!(Out::lend(&mut world, |out| sst_world_new(In::default(), out)), SstStatus::Ok);
    world[0]
}

#[test]
fn a_panic_is_a_status_and_its_world_can_then_only_be_freed() {
    let (world, bystander) = (new_world(), new_world());
    assert_eq!(edit(world, |_| panic!("on purpose")), SstStatus::Panicked);
    assert_eq!(last_message(), "a bug in samestep: on purpose");
    assert_eq!([sst_step(world), sst_step(bystander)], [SstStatus::Poisoned, SstStatus::Ok]);
    assert_eq!([sst_world_free(world), sst_world_free(bystander)], [SstStatus::Ok, SstStatus::Ok]);
}

#[test]
fn a_panic_in_a_task_does_not_unwind_through_the_host() {
    extern "C" fn run(_: User, count: u32, task: SstTaskFn, context: *mut c_void) {
        // SAFETY: the context is the one that came with the task.
        (0..count).for_each(|index| unsafe { task(context, index) });
    }
    let executor = HostExecutor { threads: 2, run, user: User::default() };
    let status = call(|| {
        executor.run(2, &|index| assert!(index == 0, "in a task"));
        Ok(())
    });
    assert_eq!((status, last_message().as_str()), (SstStatus::Panicked, "a bug in samestep: in a task"));
}

#[test]
fn a_panic_with_a_lent_world_goes_on_to_its_lender() {
    let stage = Handle::<SstWorld>::loan(World::new());
    let status = call(|| {
        assert_eq!(stage.lend(|world| edit(world, |_| panic!("on purpose"))), SstStatus::Panicked);
        stage.swap(&mut World::new());
        Ok(())
    });
    assert!(status == SstStatus::Panicked && last_message().contains("within the callback"), "{}", last_message());
}
