//! Reads the hierarchy: which body a collider is part of, where it is in that, and where a body's parent is.

use bevy::ecs::entity::EntityHashSet;
use bevy::ecs::entity_disabling::Disabled;
use bevy::ecs::query::Allow;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use samestep::BodyKind;

use super::{Blame, Fault};
use crate::components::Born;
use crate::placement::Placement;
use crate::{Character, Collider, Error, Key, RigidBody, ToEngine, Vehicle};

/// More ancestors than this are taken for a cycle.
const MOST_ANCESTORS: usize = 1024;

/// An entity's collider, at its place in a body.
#[derive(Clone, PartialEq)]
pub(crate) struct Piece {
    pub entity: Entity,
    pub collider: Collider,
    pub placement: Placement,
}

/// All that an entity and its relatives ask of a body, but for its motion.
pub(super) struct Wish {
    pub key: Option<Key>,
    pub body: RigidBody,
    pub character: Option<Character>,
    pub vehicle: Option<Vehicle>,
    pub pieces: Vec<Piece>,
    /// Where its parent is, unless that is at the origin.
    pub parent: Option<Placement>,
}

/// A disabled entity has no body and no collider, but still places what is under it. A disabled body keeps its parts.
#[derive(SystemParam)]
pub(crate) struct Tree<'w, 's> {
    bodies: Query<'w, 's, (&'static RigidBody, Option<&'static Character>, Option<&'static Vehicle>)>,
    owners: Query<'w, 's, (), (With<RigidBody>, Allow<Disabled>)>,
    births: Query<'w, 's, &'static Born>,
    colliders: Query<'w, 's, &'static Collider>,
    keys: Query<'w, 's, Option<&'static Key>>,
    parents: Query<'w, 's, &'static ChildOf, Allow<Disabled>>,
    children: Query<'w, 's, &'static Children, Allow<Disabled>>,
}

pub(super) type Transforms<'w, 's> = Query<'w, 's, &'static mut Transform, Allow<Disabled>>;

impl Tree<'_, '_> {
    pub fn exists(&self, entity: Entity) -> bool {
        self.keys.contains(entity)
    }

    pub fn is_body(&self, entity: Entity) -> bool {
        self.bodies.contains(entity)
    }

    pub fn is_collider(&self, entity: Entity) -> bool {
        self.colliders.contains(entity)
    }

    pub fn key(&self, entity: Entity) -> Option<Key> {
        self.keys.get(entity).ok().flatten().copied()
    }

    /// Whether an entity asks for a body, and if so whether for a character.
    pub fn is_character(&self, entity: Entity) -> Option<bool> {
        self.bodies.get(entity).ok().map(|(_, character, _)| character.is_some())
    }

    pub fn children(&self, entity: Entity) -> impl DoubleEndedIterator<Item = Entity> {
        self.children.get(entity).into_iter().flatten().copied()
    }

    pub fn born(&self, entity: Entity) -> Option<Born> {
        self.births.get(entity).ok().copied()
    }

    fn ancestors(&self, entity: Entity) -> impl Iterator<Item = Entity> {
        self.parents.iter_ancestors(entity).take(MOST_ANCESTORS)
    }

    /// The nearest body at or above an entity.
    pub fn owner(&self, entity: Entity) -> Option<Entity> {
        std::iter::once(entity).chain(self.ancestors(entity)).find(|&entity| self.owners.contains(entity))
    }

    /// Where a body's parent is, unless that is at the origin.
    fn parent(
        &self,
        entity: Entity,
        transforms: &Transforms<'_, '_>,
        bearers: &mut EntityHashSet,
    ) -> Result<Option<Placement>, Error> {
        let ancestors = Vec::from_iter(self.ancestors(entity));
        if ancestors.len() == MOST_ANCESTORS {
            return Err(Error::TooDeep);
        }
        let mut parent = Placement::IDENTITY;
        for &ancestor in ancestors.iter().rev() {
            bearers.insert(ancestor);
            if self.moves(ancestor) {
                return Err(Error::InsideMovingBody(ancestor));
            }
            parent = parent.then(transforms.get(ancestor).unwrap_or(&Transform::IDENTITY))?;
        }
        if !parent.scale.to_array().iter().all(|factor| factor.is_normal()) {
            return Err(Error::Flattened);
        }
        // Its shape would change as it turned.
        if self.moves(entity) && !parent.is_even() {
            return Err(Error::Sheared);
        }
        Ok((parent != Placement::IDENTITY).then_some(parent))
    }

    fn moves(&self, entity: Entity) -> bool {
        self.bodies.get(entity).is_ok_and(|(body, character, _)| body.kind != BodyKind::Static || character.is_some())
    }

    pub(super) fn wish(
        &self,
        entity: Entity,
        transforms: &Transforms<'_, '_>,
        bearers: &mut EntityHashSet,
    ) -> Result<Wish, Fault> {
        let (&body, character, vehicle) = self.bodies.get(entity).map_err(|_| Error::NoBody(entity)).blame(entity)?;
        let local = |entity| transforms.get(entity).unwrap_or(&Transform::IDENTITY);

        let parent = self.parent(entity, transforms, bearers).blame(entity)?;
        let scale = match parent {
            Some(parent) => parent.then(local(entity)).blame(entity)?.scale,
            None => local(entity).scale.to_engine(),
        };

        let (mut pieces, mut open) = (Vec::new(), vec![(entity, Ok(Placement::scaled(scale)))]);
        while let Some((node, placement)) = open.pop() {
            if let Ok(collider) = self.colliders.get(node) {
                let between = self.parents.iter_ancestors(node).take_while(|&above| node != entity && above != entity);
                bearers.extend(between);
                let placement = placement.clone().blame(node)?;
                pieces.push(Piece { entity: node, collider: collider.clone(), placement });
            }
            // A shear is no fault until a collider lies under it.
            let place = |child| placement.clone().and_then(|placement| placement.then(local(child)));
            open.extend(
                self.children(node)
                    .rev()
                    .filter(|&child| !self.owners.contains(child))
                    .map(|child| (child, place(child))),
            );
        }
        Ok(Wish {
            key: self.key(entity),
            body,
            character: character.copied(),
            vehicle: vehicle.cloned(),
            pieces,
            parent,
        })
    }
}
