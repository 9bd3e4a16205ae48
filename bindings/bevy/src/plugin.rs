//! The plugin, and the order of a tick.

use std::sync::Arc;

use bevy::app::{RunFixedMainLoop, RunFixedMainLoopSystems};
use bevy::ecs::schedule::ScheduleLabel;
use bevy::prelude::*;
use bevy::tasks::ComputeTaskPool;
use samestep::Settings;

use crate::interpolation::{self, Moving};
use crate::refusal::Told;
use crate::sync::hints;
use crate::sync::{self, Coverage, Pass};
use crate::threads::ComputePool;
use crate::{Error, Interpolation, Physics, Refused, events, inputs, kept, outputs};

/// Adds [`Physics`], and steps it in `FixedPostUpdate`. Add it after Bevy's own plugins, so that it finds their threads.
///
/// It sets `Time<Fixed>` to its rate.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct SamestepPlugin {
    settings: Settings,
}

impl SamestepPlugin {
    /// A plugin with another rate, gravity or number of substeps.
    ///
    /// # Errors
    /// If a setting is outside its limits.
    pub fn with_settings(settings: Settings) -> Result<Self, Error> {
        samestep::World::with_settings(settings)?;
        Ok(Self { settings })
    }
}

/// The plugin's systems. `Apply` and `Step` are in `FixedPostUpdate`, or under rollback in `GgrsSchedule`.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SamestepSystems {
    /// Gives `Transform`s their true poses again, in `FixedFirst`. Under rollback that is done before `GgrsSchedule`.
    Begin,
    /// Makes, edits and removes bodies and joints as the components ask, and applies forces and controls.
    Apply,
    /// Steps the world, writes the result to the components, and sends the events.
    Step,
    /// Blends `Transform`s for drawing, in `RunFixedMainLoop`, which is before `Update`.
    Interpolate,
}

impl Plugin for SamestepPlugin {
    fn build(&self, app: &mut App) {
        let mut world = samestep::World::with_settings(self.settings).expect("the plugin's settings were checked");
        if let Some(pool) = ComputeTaskPool::try_get().filter(|pool| pool.thread_num() > 1) {
            world.set_executor(Arc::new(ComputePool(pool)));
        }
        app.world_mut().get_resource_or_init::<Time<Fixed>>().set_timestep_hz(self.settings.rate.into());
        app.insert_resource(Physics::new(world))
            .init_resource::<Interpolation>()
            .init_resource::<Moving>()
            .init_resource::<Told>()
            .add_message::<Refused>()
            .add_plugins((hints::plugin, events::plugin));
        #[cfg(feature = "mesh")]
        app.add_plugins(crate::mesh::plugin);

        add_tick(app, FixedPostUpdate, false);
        app.add_systems(FixedFirst, begin_tick.in_set(SamestepSystems::Begin)).add_systems(
            RunFixedMainLoop,
            interpolation::interpolate
                .in_set(SamestepSystems::Interpolate)
                .in_set(RunFixedMainLoopSystems::AfterFixedMainLoop),
        );
    }
}

/// Only the schedule of the mode that the app is in does anything.
pub(crate) fn add_tick(app: &mut App, schedule: impl ScheduleLabel, is_rolled_back: bool) {
    let is_on = move |world: &World| world.contains_resource::<Coverage>() == is_rolled_back;
    let apply = move |world: &mut World| -> Result {
        if is_on(world) {
            let is_in_match = is_rolled_back && world.resource::<Physics>().world.tick().0 > 0;
            sync::run(world, Pass { retries: true, is_in_match, is_between_ticks: false })?;
            kept::run(world, inputs::apply, ())?;
        }
        Ok(())
    };
    let step = move |world: &mut World| -> Result {
        if is_on(world) && kept::run(world, outputs::step, ())? {
            events::deliver(world)?;
        }
        Ok(())
    };
    app.add_systems(schedule, (apply.in_set(SamestepSystems::Apply), step.in_set(SamestepSystems::Step)).chain());
}

/// Lets a tick's systems see the true poses, and all that was spawned or edited since the last.
fn begin_tick(world: &mut World) -> Result {
    if world.contains_resource::<Coverage>() {
        return Ok(());
    }
    kept::run(world, interpolation::rewind, ())?;
    sync::run(world, Pass::default())
}
