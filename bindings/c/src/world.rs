//! Worlds: making them, stepping them, and where their work runs.

use std::ffi::c_char;
use std::sync::Arc;

use samestep::{Error, Resimulation, Settings, World};

use crate::prelude::*;

/// A simulation. Equal states and equal commands give equal bits, on any platform and with any threads.
pub enum SstWorld {}
object!(SstWorld = World);

/// The settings of a world. They are part of its state, so peers must agree on them.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SstSettings {
    pub size: u32,
    /// Ticks per second, from 1 to 10,000. The default is 60.
    pub rate: f32,
    /// Solver substeps in a tick, from 1 to 64. The default is 4.
    pub substeps: u32,
    /// In m/s^2. The default is 9.81 downwards.
    pub gravity: SstVec3,
    /// Colliders that strike faster than this, in m/s, make a hit event. The default is 1.
    pub hit_speed: f32,
    /// Whether bodies at rest fall asleep, as they do by default.
    pub sleep: SstBool,
}
mirror!(SstSettings = Settings { rate, substeps, gravity, hit_speed, sleep } from Settings::default(), with size: 0);

/// How a world simulates a tick that it has simulated before. Every way gives the same bits.
#[repr(u32)]
pub enum SstResimulation {
    /// Like any other tick.
    Full = 0,
    /// Only the bodies that differ from the earlier run, and those that they reach.
    Selective = 1,
    /// Both ways, with `SST_DESYNC` unless they agree.
    Checked = 2,
}
choice!(SstResimulation = Resimulation { Full, Selective, Checked });

/// A host's job system.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct SstExecutor {
    pub size: u32,
    /// How many tasks are worth running at once, from 1 to 256.
    pub threads: u32,
    /// Is called on the thread that steps or queries, several times in a step.
    pub run: SstRunFn,
    /// Is handed to `run`, for as long as a world or a timeline has this executor.
    pub user: User,
}

impl SstExecutor {
    pub fn serve(self, world: &mut World) -> Outcome {
        let Self { threads, run, user, .. } = self;
        let run = callback(run, "run")?;
        if !(1..=256).contains(&threads) {
            return Err(Failure::new(
                SstStatus::OutOfRange,
                format!("threads is {threads}, and must be from 1 to 256"),
            ));
        }
        world.set_executor(Arc::new(HostExecutor { threads: threads as usize, run, user }));
        Ok(())
    }
}

/// Runs a command, or anything else that changes a world.
pub fn edit(world: Mut<SstWorld>, work: impl FnOnce(&mut World) -> Outcome) -> SstStatus {
    call(|| work(&mut *world.write()?))
}

/// A host has threads of its own and may unload the library, so no world starts any unless it is asked to.
pub fn unthreaded(mut world: World) -> Result<World, Error> {
    world.set_threads(1).map(|()| world)
}

/// Fills in the defaults. Like each init function, it takes the `sizeof` of the struct.
#[unsafe(no_mangle)]
pub extern "C" fn sst_settings_init(settings: Out<SstSettings>, size: usize) -> SstStatus {
    settings.init(size)
}

/// An empty world, which steps on the calling thread alone. `settings` may be null for the defaults.
#[unsafe(no_mangle)]
pub extern "C" fn sst_world_new(settings: In<SstSettings>, world: New<SstWorld>) -> SstStatus {
    world.build(|| Ok(unthreaded(World::with_settings(settings.imported_or_default()?)?)?))
}

/// Frees a world. Like each free function, it does nothing with null.
#[unsafe(no_mangle)]
pub extern "C" fn sst_world_free(world: Mut<SstWorld>) -> SstStatus {
    world.free()
}

/// Advances by one tick.
#[unsafe(no_mangle)]
pub extern "C" fn sst_step(world: Mut<SstWorld>) -> SstStatus {
    edit(world, |world| Ok(world.step()?))
}

/// Chooses how a step goes if it repeats one of the last `ticks` ticks, up to 1,024, which the world then keeps. A new
/// world keeps none. A timeline does this itself.
#[unsafe(no_mangle)]
pub extern "C" fn sst_world_set_resimulation(world: Mut<SstWorld>, way: Tag<SstResimulation>, ticks: u32) -> SstStatus {
    edit(world, |world| Ok(world.set_resimulation(way.import()?, ticks)?))
}

/// Gives the world a pool of its own, so that a step uses from 1 to 256 threads, counting the caller's.
#[unsafe(no_mangle)]
pub extern "C" fn sst_world_set_threads(world: Mut<SstWorld>, threads: u32) -> SstStatus {
    edit(world, |world| Ok(world.set_threads(threads as usize)?))
}

/// Zeroes it, and sets its size.
#[unsafe(no_mangle)]
pub extern "C" fn sst_executor_init(executor: Out<SstExecutor>, size: usize) -> SstStatus {
    executor.init(size)
}

/// Runs the world's parallel work on the host's job system, in place of any pool.
#[unsafe(no_mangle)]
pub extern "C" fn sst_world_set_executor(world: Mut<SstWorld>, executor: In<SstExecutor>) -> SstStatus {
    edit(world, |world| executor.record()?.serve(world))
}

/// Chooses the vector instructions by name: "scalar", "sse2", "avx2", "avx512" or "neon". All give the same bits, and a
/// new world has the widest.
#[unsafe(no_mangle)]
pub extern "C" fn sst_world_set_simd(world: Mut<SstWorld>, level: Text) -> SstStatus {
    edit(world, |world| Ok(world.set_simd(level.text()?.parse()?)?))
}

/// The name of the vector instructions in use.
#[unsafe(no_mangle)]
pub extern "C" fn sst_world_simd(
    world: Ref<SstWorld>,
    text: Out<c_char>,
    capacity: usize,
    count: Out<usize>,
) -> SstStatus {
    call(|| text.fill_text(capacity, count, world.read()?.simd().name()))
}
