//! The resource that holds the engine's world, and knows which entity has which of its bodies.

use std::fmt;
use std::sync::Arc;

use bevy::prelude::{Entity, Quat, Resource, Vec3};
use samestep::{BodyId, ColliderId, ContactRules, Digest, HookedContact, JointId, Snapshot, World};

use crate::sync::Links;
use crate::{Error, Part, ToBevy, ToEngine};

type Hook = Box<dyn Fn(&HookedContact, &mut ContactRules) + Send + Sync>;

/// The engine's world, by entity. Its methods act at once, and one that fails changes nothing.
///
/// An entity has its body from the first [`SamestepSystems::Apply`](crate::SamestepSystems::Apply) after its spawn.
/// Until then these fail with [`Error::NoBody`].
#[derive(Resource)]
pub struct Physics {
    pub(crate) world: World,
    /// It is saved and restored with the world, and copied when it changes.
    pub(crate) links: Arc<Links>,
    /// The entities that a reset has left without their bodies and joints.
    pub(crate) unmade: Vec<Entity>,
    empty: Snapshot,
    hook: Option<Hook>,
}

/// Methods that are the engine's of the same name, for an entity's body.
macro_rules! pushes {
    ($($(#[$doc:meta])* $method:ident($($vector:ident),*);)*) => {$(
        $(#[$doc])*
        pub fn $method(&mut self, entity: Entity, $($vector: Vec3),*) -> Result<(), Error> {
            self.edit(entity, |world, body| world.$method(body, $($vector.to_array()),*))
        }
    )*};
}

impl Physics {
    pub(crate) fn new(world: World) -> Self {
        Self { empty: world.save(), world, links: Arc::default(), unmade: Vec::new(), hook: None }
    }

    /// The engine's world.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The engine's world, for all that has no component: water, soft bodies, ragdolls, blasts, gravity.
    ///
    /// Do not step it, restore it or shift its origin. An edit that a component could have made lasts until that component
    /// changes.
    pub fn world_mut(&mut self) -> &mut World {
        &mut self.world
    }

    /// A hash of all of the engine's state.
    pub fn hash(&self) -> Digest {
        self.world.hash()
    }

    /// Starts afresh at tick 0, as a new match must. The next tick makes the bodies and joints of any entities again.
    pub fn reset(&mut self) {
        self.world.restore(&self.empty);
        self.unmade.extend(std::mem::take(&mut self.links).entities());
    }

    /// Lets a closure change or drop each contact of a [hooked](crate::Collider::is_hooked) collider. Under rollback it
    /// must depend on nothing but the contact. See [`World::step_with`].
    pub fn set_hook(&mut self, hook: impl Fn(&HookedContact, &mut ContactRules) + Send + Sync + 'static) {
        self.hook = Some(Box::new(hook));
    }

    pub(crate) fn step(&mut self) -> Result<(), samestep::Error> {
        match &self.hook {
            Some(hook) => self.world.step_with(hook),
            None => self.world.step(),
        }
    }

    /// The id of an entity's body.
    pub fn body_id(&self, entity: Entity) -> Result<BodyId, Error> {
        self.links.body(entity).map(|link| link.id).ok_or(Error::NoBody(entity))
    }

    /// The id of an entity's collider.
    pub fn collider_id(&self, entity: Entity) -> Result<ColliderId, Error> {
        self.links.collider(entity).map(|(_, id)| id).ok_or(Error::NoCollider(entity))
    }

    /// The id of an entity's joint.
    pub fn joint_id(&self, entity: Entity) -> Result<JointId, Error> {
        self.links.joint(entity).map(|link| link.id).ok_or(Error::NoJoint(entity))
    }

    /// The entity that has a body, unless that was spawned straight into the world.
    pub fn entity_of(&self, body: BodyId) -> Option<Entity> {
        self.links.entity_of(body)
    }

    /// The entities that have a collider and its body, unless that was spawned straight into the world.
    pub fn part_of(&self, collider: ColliderId) -> Option<Part> {
        self.links.part_of(collider)
    }

    /// An entity's body.
    pub fn body(&self, entity: Entity) -> Result<samestep::Body<'_>, Error> {
        Ok(self.world.body(self.body_id(entity)?)?)
    }

    /// An entity's joint, with its angle, travel and load.
    pub fn joint(&self, entity: Entity) -> Result<samestep::Joint<'_>, Error> {
        Ok(self.world.joint(self.joint_id(entity)?)?)
    }

    /// An entity's character, with its ground, wall and ceiling.
    pub fn character(&self, entity: Entity) -> Result<samestep::Character<'_>, Error> {
        Ok(self.world.character(self.body_id(entity)?)?)
    }

    /// An entity's vehicle, with each wheel's contact, load and slip.
    pub fn vehicle(&self, entity: Entity) -> Result<samestep::Vehicle<'_>, Error> {
        Ok(self.world.vehicle(self.body_id(entity)?)?)
    }

    /// Calls any of the world's methods for an entity's body, as in `edit(car, |world, body| world.set_gear(body, 2))`.
    pub fn edit<T>(
        &mut self,
        entity: Entity,
        edit: impl FnOnce(&mut World, BodyId) -> Result<T, samestep::Error>,
    ) -> Result<T, Error> {
        let body = self.body_id(entity)?;
        Ok(edit(&mut self.world, body)?)
    }

    pushes! {
        /// Changes a body's momentum, in N·s.
        apply_impulse(impulse);
        /// Strikes a body at a point of the world, in N·s.
        apply_impulse_at(impulse, point);
        /// Changes a body's angular momentum, in N·m·s.
        apply_angular_impulse(impulse);
        /// Pushes a body through the next step, in N.
        apply_force(force);
        /// Pushes a body at a point of the world through the next step, in N.
        apply_force_at(force, point);
        /// Turns a body through the next step, in N·m.
        apply_torque(torque);
    }

    /// Takes a kinematic body to a pose of the world in the next step, pushing what is in its way.
    pub fn move_to(&mut self, entity: Entity, position: Vec3, rotation: Quat) -> Result<(), Error> {
        self.edit(entity, |world, body| world.move_to(body, position.to_array(), rotation.to_engine()))
    }

    /// Moves a character at once, sliding along what it meets, and returns how far it went.
    pub fn move_character(&mut self, entity: Entity, displacement: Vec3) -> Result<Vec3, Error> {
        let movement = self.edit(entity, |world, body| world.move_character(body, displacement.to_engine()))?;
        Ok(movement.displacement.to_bevy())
    }
}

impl fmt::Debug for Physics {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Physics").field("world", &self.world).finish_non_exhaustive()
    }
}
