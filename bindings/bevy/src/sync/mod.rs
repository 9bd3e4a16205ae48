//! Brings the engine's world in line with the components.
//!
//! The commands that a pass gives depend only on the components' values and on the [`Links`], which roll back with the
//! world. Their order comes from ids, keys and places, and last from the order of spawning: never from an `Entity`, a
//! query or a list of children, all of which a rollback shuffles. A second pass over the same values does nothing.

mod bodies;
mod changes;
mod edits;
pub(crate) mod hints;
mod joints;
mod links;
mod motion;
mod order;
mod pieces;
mod table;
mod tree;

use std::sync::Arc;

use bevy::ecs::archetype::Archetype;
use bevy::ecs::component::ComponentId;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use hints::Hints;
pub(crate) use links::{JointLink, Links};
use order::Agenda;
use tree::{Transforms, Tree};

use crate::placed::Placed;
use crate::refusal::Refusals;
use crate::{Error, Joint, Physics, Velocity, kept};

/// What kind of pass to make.
#[derive(Clone, Copy, Default)]
pub(crate) struct Pass {
    /// Whether to try again what waits. One pass in each tick does, so the number of the others does not matter.
    pub retries: bool,
    /// Whether a rollback could undo what it does.
    pub is_in_match: bool,
    /// Whether whatever it finds was done outside any tick.
    pub is_between_ticks: bool,
}

/// The component that marks the entities which a rollback restores. Without this resource there is no rollback.
#[derive(Resource)]
pub(crate) struct Coverage(pub ComponentId);

/// An error, and the entity that is at fault.
type Fault = (Entity, Error);

trait Blame<T> {
    fn blame(self, entity: Entity) -> Result<T, Fault>;
}

impl<T, E: Into<Error>> Blame<T> for Result<T, E> {
    fn blame(self, entity: Entity) -> Result<T, Fault> {
        self.map_err(|error| (entity, error.into()))
    }
}

/// Looks for changes, and applies them.
pub(crate) fn run(world: &mut World, pass: Pass) -> Result {
    if kept::run(world, hints::scan, pass.retries)? {
        // A mesh that has loaded must not wait for the end of the frame, which comes at no set tick.
        #[cfg(feature = "mesh")]
        kept::run(world, crate::mesh::take_shapes, ())?;
        kept::run(world, reconcile, pass)?;
    }
    Ok(())
}

#[derive(SystemParam)]
struct Reconciler<'w, 's> {
    physics: ResMut<'w, Physics>,
    hints: ResMut<'w, Hints>,
    pass: Local<'s, Pass>,
    tree: Tree<'w, 's>,
    transforms: Transforms<'w, 's>,
    motions: Query<'w, 's, (&'static mut Velocity, &'static mut Placed)>,
    joints: Query<'w, 's, &'static Joint>,
    coverage: Option<Res<'w, Coverage>>,
    covered: Query<'w, 's, &'static Archetype>,
    refusals: Refusals<'w, 's>,
}

fn reconcile(In(pass): In<Pass>, mut reconciler: Reconciler) {
    *reconciler.pass = pass;
    let mut agenda = reconciler.agenda();
    reconciler.remove_bodies(&mut agenda);
    let waiting_bodies = reconciler.make_bodies(&agenda);
    let waiting_joints = reconciler.make_joints(&agenda);

    let links = &mut reconciler.physics.links;
    if (&links.waiting_bodies, &links.waiting_joints) != (&waiting_bodies, &waiting_joints) {
        let links = Arc::make_mut(links);
        (links.waiting_bodies, links.waiting_joints) = (waiting_bodies, waiting_joints);
    }
}

impl Reconciler<'_, '_> {
    fn links_mut(&mut self) -> &mut Links {
        Arc::make_mut(&mut self.physics.links)
    }

    /// Whether a rollback, if there can be any, restores this entity.
    fn is_covered(&self, entity: Entity) -> bool {
        self.coverage.as_ref().is_none_or(|coverage| self.covered.get(entity).is_ok_and(|has| has.contains(coverage.0)))
    }

    /// Comes before any change for an entity, and refuses one that a rollback could not undo.
    fn permit(&mut self, entity: Entity, is_scenery: bool) -> Result<(), Fault> {
        if !self.is_covered(entity) && (self.pass.is_in_match || !is_scenery) {
            return Err((entity, Error::NotRolledBack));
        }
        self.warn_if_between_ticks(entity);
        Ok(())
    }

    fn warn_if_between_ticks(&mut self, entity: Entity) {
        if self.pass.is_in_match && self.pass.is_between_ticks {
            self.refusals.report(entity, Error::OutsideTick);
        }
    }

    /// Reports a fault, unless it is only that a mesh is on its way, and returns whether there was one.
    fn has_failed(&mut self, result: Result<(), Fault>) -> bool {
        let Err((entity, error)) = result else { return false };
        if error != Error::MeshNotLoaded {
            self.refusals.report(entity, error);
        }
        true
    }
}
