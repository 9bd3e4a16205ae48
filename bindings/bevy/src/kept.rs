//! Runs systems from within an exclusive one.
//!
//! `World::run_system_cached` does the same, but moves an entity between archetypes and back in each run, which costs
//! more than most of these systems do.

use bevy::prelude::*;

/// A system between its runs, with its queries' state and the time of its last run.
#[derive(Resource)]
struct Kept<S: System>(Option<Box<S>>);

/// Runs a function as a system. All its runs in one world are those of one system.
pub(crate) fn run<I: SystemInput, O, M, S: IntoSystem<I, O, M>>(
    world: &mut World,
    function: S,
    input: I::Inner<'_>,
) -> Result<O> {
    // What a system has queued through a `DeferredWorld` must count now, and not whenever another happens to flush.
    world.flush();
    let kept = world.get_resource_mut::<Kept<S::System>>().and_then(|mut kept| kept.0.take());
    let mut system = kept.unwrap_or_else(|| {
        world.insert_resource(Kept::<S::System>(None));
        let mut system = Box::new(IntoSystem::into_system(function));
        system.initialize(world);
        system
    });
    let output = system.run(input, world);
    world.resource_mut::<Kept<S::System>>().0 = Some(system);
    output.map_err(|error| error.to_string().into())
}
