//! What keeping one more tick costs, measured at the allocator and not taken from the engine's word.

use std::alloc::System;

use anyhow::Result;
use cap::Cap;
use samestep::{Snapshot, World};
use samestep_replay::{PlayOptions, Scene};

use super::frames::DEPTH;

/// Counts live bytes, and sets no limit.
#[global_allocator]
static HEAP: Cap<System> = Cap::new(System, usize::MAX);

/// The growth of the live heap for each tick that is kept and can be simulated again, soon after `start`.
///
/// The engine recycles the buffers of dropped snapshots, so in a used world a kept tick can look free. A new world
/// has none to recycle, and a first series of kept ticks brings its scratch memory to size.
pub fn bytes_per_tick(scene: &Scene, options: &PlayOptions, start: &Snapshot) -> Result<usize> {
    let mut world = options.rollback(2 * DEPTH as u32).empty_world(*scene.settings())?;
    world.restore(start);
    let mut kept = Vec::with_capacity(2 * DEPTH);
    keep_ticks(scene, &mut world, &mut kept)?;
    let before = HEAP.allocated();
    keep_ticks(scene, &mut world, &mut kept)?;
    Ok(HEAP.allocated().saturating_sub(before) / DEPTH + size_of::<Snapshot>())
}

fn keep_ticks(scene: &Scene, world: &mut World, kept: &mut Vec<Snapshot>) -> Result<()> {
    for _ in 0..DEPTH {
        scene.advance(world)?;
        kept.push(world.save());
    }
    Ok(())
}
