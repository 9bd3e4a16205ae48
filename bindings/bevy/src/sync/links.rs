//! Which entity has which body, collider and joint, and what its components were when they were last applied.
//!
//! All of it rolls back with the world. Its tables are for look-up: nothing that reaches the state follows their order.

use std::sync::Arc;

use bevy::platform::collections::HashMap;
use bevy::prelude::Entity;
use samestep::{BodyId, ColliderId, JointId};

use super::table::Table;
use super::tree::Piece;
use crate::{Character, Joint, Key, Part, RigidBody, Vehicle};

/// A body, and the components that it now answers to.
#[derive(Clone, PartialEq)]
pub(crate) struct BodyLink {
    pub id: BodyId,
    pub key: Option<Key>,
    pub body: RigidBody,
    pub character: Option<Character>,
    pub vehicle: Option<Vehicle>,
    /// In the order of their ids.
    pub pieces: Vec<(ColliderId, Piece)>,
    /// The empty collider that stands in while there is no other.
    pub spare: Option<ColliderId>,
    /// Whether its entity would come back after a mispredicted despawn.
    pub can_return: bool,
}

#[derive(Clone, PartialEq)]
pub(crate) struct JointLink {
    pub id: JointId,
    pub key: Option<Key>,
    pub joint: Joint,
}

#[derive(Clone, Default)]
pub(crate) struct Links {
    bodies: Table<Entity, Arc<BodyLink>>,
    joints: Table<Entity, Arc<JointLink>>,
    /// The body's entity and the id of each entity's collider.
    colliders: Table<Entity, (Entity, ColliderId)>,
    body_entities: Table<BodyId, Entity>,
    /// Only those that are not on their body's own entity.
    collider_entities: Table<ColliderId, Entity>,
    joint_entities: Table<JointId, Entity>,
    /// The colliders that have gone since the last step, whose contacts the next one ends.
    pub departed: HashMap<ColliderId, Part>,
    /// The entities whose bodies are not yet as they ask, in the order in which they were tried.
    pub waiting_bodies: Vec<Entity>,
    /// Likewise for joints.
    pub waiting_joints: Vec<Entity>,
}

impl Links {
    pub fn body(&self, entity: Entity) -> Option<&Arc<BodyLink>> {
        self.bodies.get(entity)
    }

    pub fn joint(&self, entity: Entity) -> Option<&Arc<JointLink>> {
        self.joints.get(entity)
    }

    pub fn collider(&self, entity: Entity) -> Option<(Entity, ColliderId)> {
        self.colliders.get(entity).copied()
    }

    #[inline]
    pub fn entity_of(&self, body: BodyId) -> Option<Entity> {
        self.body_entities.get(body).copied()
    }

    /// As [`Self::entity_of`], and quicker for bodies that come in id order.
    #[inline]
    pub fn entity_reader(&self) -> impl FnMut(BodyId) -> Option<Entity> {
        let mut read = self.body_entities.reader();
        move |body| read(body).copied()
    }

    pub fn entity_of_joint(&self, joint: JointId) -> Option<Entity> {
        self.joint_entities.get(joint).copied()
    }

    pub fn part_of(&self, collider: ColliderId) -> Option<Part> {
        let body = self.entity_of(collider.body())?;
        Some(Part { body, collider: self.collider_entities.get(collider).copied().unwrap_or(body) })
    }

    /// Every entity that has a body or a joint or waits for one, in no order.
    pub fn entities(&self) -> impl Iterator<Item = Entity> {
        let waiting = self.waiting_bodies.iter().chain(&self.waiting_joints).copied();
        self.bodies.keys().chain(self.joints.keys()).chain(waiting)
    }

    /// Gives an entity another link to a body, or none.
    pub fn set_body(&mut self, entity: Entity, link: Option<BodyLink>) {
        if let Some(old) = self.bodies.remove(entity) {
            self.body_entities.remove(old.id);
            // The first collider may be a character's capsule, which is no piece.
            let whole = link.is_none().then_some((ColliderId::new(old.id, 0), entity));
            for (id, collider) in old.pieces.iter().map(|(id, piece)| (*id, piece.entity)).chain(whole) {
                self.collider_entities.remove(id);
                // Another body may have taken the entity already.
                if self.collider(collider) == Some((entity, id)) {
                    self.colliders.remove(collider);
                }
                if link.as_ref().is_none_or(|new| new.pieces.binary_search_by_key(&id, |(id, _)| *id).is_err()) {
                    self.departed.entry(id).or_insert(Part { body: entity, collider });
                }
            }
        }
        if let Some(link) = link {
            self.body_entities.insert(link.id, entity);
            for (id, piece) in &link.pieces {
                self.colliders.insert(piece.entity, (entity, *id));
                if piece.entity != entity {
                    self.collider_entities.insert(*id, piece.entity);
                }
            }
            self.bodies.insert(entity, Arc::new(link));
        }
    }

    /// Gives an entity another link to a joint, or none.
    pub fn set_joint(&mut self, entity: Entity, link: Option<JointLink>) {
        if let Some(old) = self.joints.remove(entity) {
            self.joint_entities.remove(old.id);
        }
        if let Some(link) = link {
            self.joint_entities.insert(link.id, entity);
            self.joints.insert(entity, Arc::new(link));
        }
    }

    /// The same links, for entities of which some have come back under other ids.
    #[cfg(feature = "ggrs")]
    pub fn renamed(&self, names: &mut bevy::ecs::entity::EntityHashMap<Entity>) -> Self {
        use bevy::ecs::entity::{EntityHashSet, EntityMapper, MapEntities};

        let mut links = self.clone();
        let owners = names.keys().flat_map(|&old| [Some(old), self.collider(old).map(|(owner, _)| owner)]);
        for entity in EntityHashSet::from_iter(owners.flatten()) {
            let Some(mut link) = self.body(entity).map(|link| BodyLink::clone(link)) else { continue };
            link.pieces.iter_mut().for_each(|(_, piece)| piece.entity.map_entities(names));
            links.set_body(entity, None);
            links.set_body(names.get_mapped(entity), Some(link));
        }
        for entity in self.joints.keys() {
            let mut link = self.joint(entity).map(|link| JointLink::clone(link));
            link.iter_mut().for_each(|link| MapEntities::map_entities(&mut link.joint, names));
            links.set_joint(entity, None);
            links.set_joint(names.get_mapped(entity), link);
        }
        links.departed.clear();
        let mut name = |&entity: &Entity| names.get_mapped(entity);
        for (&id, Part { body, collider }) in &self.departed {
            links.departed.insert(id, Part { body: name(body), collider: name(collider) });
        }
        links.waiting_bodies = self.waiting_bodies.iter().map(&mut name).collect();
        links.waiting_joints = self.waiting_joints.iter().map(&mut name).collect();
        links
    }
}
