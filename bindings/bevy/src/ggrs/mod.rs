//! Runs the physics under `bevy_ggrs`.
//!
//! Whenever a frame is saved, the world agrees with the components and no `Transform` holds a blend. So the engine's
//! hash covers every edit, and a frame that is loaded is whole.

mod clock;
mod snapshots;

use bevy::prelude::*;
use bevy_ggrs::{
    AdvanceWorld, AdvanceWorldSystems, GgrsSchedule, LoadWorld, LoadWorldSystems, Rollback, RollbackDespawned,
    RollbackFrameCount, RollbackFrameRate, SaveWorld, SaveWorldSystems,
};
use samestep::Resimulation;

use crate::events::Repeats;
use crate::sync::{self, Coverage, Pass, hints};
use crate::{Physics, interpolation, kept, plugin};

/// How many ticks back a rollback can go and still step only what it corrects. GGRS predicts 8 by default.
const SELECTIVE_TICKS: u32 = 16;

/// Moves the physics into `GgrsSchedule`, saves it as the engine's snapshot, and adds the engine's hash to the checksum.
///
/// It also rolls back `Transform` and all of this crate's components, and sets `RollbackFrameRate` to the engine's rate.
///
/// # Panics
/// Unless it is added after [`SamestepPlugin`](crate::SamestepPlugin).
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct SamestepGgrsPlugin;

impl Plugin for SamestepGgrsPlugin {
    fn build(&self, app: &mut App) {
        let physics = app.world_mut().get_resource_mut::<Physics>();
        let world = &mut physics.expect("add `SamestepPlugin` before `SamestepGgrsPlugin`").into_inner().world;
        world.set_resimulation(Resimulation::Selective, SELECTIVE_TICKS).expect("the engine keeps that many ticks");
        let rate = RollbackFrameRate(world.settings().rate.round() as usize);
        let coverage = Coverage(app.world_mut().register_component::<Rollback>());
        app.insert_resource(rate).insert_resource(coverage).init_resource::<Repeats>();
        app.add_plugins((snapshots::plugin, clock::plugin));
        hints::watch::<RollbackDespawned>(app);

        plugin::add_tick(app, GgrsSchedule, true);
        // The frame count has risen by the time that a tick begins, and fallen by the time that a load does.
        let (begin_tick, begin_load) = (take_over(|frame| frame > 1), take_over(|_| true));
        app.add_systems(AdvanceWorld, begin_tick.in_set(AdvanceWorldSystems::First))
            .add_systems(AdvanceWorld, settle.in_set(AdvanceWorldSystems::Last))
            .add_systems(SaveWorld, take_over(|frame| frame > 0).before(SaveWorldSystems::Checksum))
            .add_systems(LoadWorld, (begin_load, snapshots::detach).chain().before(LoadWorldSystems::EntityResurrect))
            .add_systems(LoadWorld, (snapshots::load, settle).chain().after(LoadWorldSystems::Mapping));
    }
}

/// A system that takes the world over from the rest of the frame, which may have spawned a level, or made a mistake.
fn take_over(is_in_match: fn(i32) -> bool) -> impl Fn(&mut World) -> Result {
    move |world| {
        kept::run(world, interpolation::rewind, ())?;
        let is_in_match = is_in_match(world.resource::<RollbackFrameCount>().0);
        sync::run(world, Pass { retries: false, is_in_match, is_between_ticks: true })
    }
}

/// Applies what a tick did after its step, or passes over all that a load has marked as changed.
fn settle(world: &mut World) -> Result {
    sync::run(world, Pass { retries: false, is_in_match: true, is_between_ticks: false })
}
