//! Removes and makes bodies, and has the others edited.

use bevy::ecs::entity::EntityHashSet;
use bevy::prelude::Entity;
use samestep::{BodyDef, BodyKind, ColliderId, Shape};

use super::links::BodyLink;
use super::order::place;
use super::tree::Wish;
use super::{Agenda, Blame, Fault, Reconciler, pieces};
use crate::{Character, Error, RigidBody, ToEngine};

impl Reconciler<'_, '_> {
    /// Removes the bodies that are no longer asked for, and those that must be made anew. Their joints go with them.
    pub(super) fn remove_bodies(&mut self, agenda: &mut Agenda) {
        let mut gone = Vec::from_iter(agenda.bodies.iter().filter_map(|&entity| {
            let link = self.physics.links.body(entity)?;
            let stays = self.tree.is_character(entity) == Some(link.character.is_some());
            (!stays || self.tree.key(entity) != link.key).then_some((link.id, entity, link.can_return))
        }));
        gone.sort_unstable_by_key(|&(id, ..)| id);
        for (id, entity, can_return) in gone {
            if self.pass.is_in_match && !can_return {
                self.refusals.report(entity, Error::NotRolledBack);
            }
            self.warn_if_between_ticks(entity);
            for joint in Vec::from_iter(self.physics.world.state().joints_of(id).map(|joint| joint.id())) {
                if let Some(holder) = self.physics.links.entity_of_joint(joint) {
                    self.links_mut().set_joint(holder, None);
                    agenda.joints.insert(holder);
                }
            }
            if self.physics.world.body(id).is_ok() {
                let removed = self.physics.world.remove(id).blame(entity);
                self.has_failed(removed);
            }
            self.links_mut().set_body(entity, None);
        }
    }

    /// Edits the bodies that there are, makes the new ones, and returns the entities that must wait.
    pub(super) fn make_bodies(&mut self, agenda: &Agenda) -> Vec<Entity> {
        let mut waiting = if self.pass.retries { Vec::new() } else { self.physics.links.waiting_bodies.clone() };
        let skipped = EntityHashSet::from_iter(waiting.iter().copied());
        let mut entities = Vec::from_iter(agenda.bodies.union(&agenda.motions).copied());
        entities.retain(|entity| self.tree.is_body(*entity) && !skipped.contains(entity));
        entities.sort_by_cached_key(|&entity| match self.physics.links.body(entity) {
            Some(link) => Ok(link.id),
            None => {
                let position = self.transforms.get(entity).map(|transform| transform.translation.to_array());
                Err((self.tree.key(entity), position.map(place).ok(), self.tree.born(entity)))
            }
        });
        for entity in entities {
            let result = if agenda.bodies.contains(&entity) { self.make_body(entity) } else { Ok(()) };
            if self.has_failed(result) {
                waiting.push(entity);
            }
            self.apply_motion(entity);
        }
        waiting
    }

    fn make_body(&mut self, entity: Entity) -> Result<(), Fault> {
        let mut wish = self.tree.wish(entity, &self.transforms, &mut self.hints.bearers)?;
        let old = self.physics.links.body(entity).cloned();
        wish.pieces.sort_by_cached_key(|piece| match self.physics.links.collider(piece.entity) {
            Some((owner, id)) if owner == entity => Ok(id),
            _ => {
                Err((piece.entity != entity, place(piece.placement.position.to_array()), self.tree.born(piece.entity)))
            }
        });

        let mut result = Ok(());
        if old.as_ref().is_none_or(|link| !link.fulfils(&wish)) {
            let is_scenery = wish.body.kind == BodyKind::Static && wish.character.is_none();
            self.permit(entity, is_scenery)?;
            for piece in pieces::changed(old.as_deref(), &wish.pieces) {
                self.permit(piece.entity, is_scenery)?;
            }
            let mut link = match &old {
                Some(link) => BodyLink::clone(link),
                None => self.spawn(entity, &wish)?,
            };
            // One edit may need another first: a mesh must go before its body turns dynamic, and come after it stops.
            let world = &mut self.physics.world;
            result = link.edit(entity, &wish, world).or_else(|_| link.edit(entity, &wish, world));
            if old.is_none_or(|old| *old != link) {
                self.links_mut().set_body(entity, Some(link));
            }
        }
        self.follow_parent(entity, wish.parent).and(result)
    }

    /// Spawns all of a body but its wheels, which an edit then gives it.
    fn spawn(&mut self, entity: Entity, wish: &Wish) -> Result<BodyLink, Fault> {
        let &Wish { key, body, character, ref pieces, parent, .. } = wish;
        let colliders = pieces.iter().map(|piece| piece.collider.at(&piece.placement).blame(piece.entity));
        let mut colliders = colliders.collect::<Result<Vec<_>, _>>()?.into_iter();
        let def = match character {
            Some(Character { radius, height, controller, filter }) => {
                BodyDef::character(radius, height).blame(entity)?.controller(controller).filter(filter)
            }
            None => BodyDef::new(body.kind, colliders.next().unwrap_or(Shape::empty().into())),
        };
        let mut def = describe(colliders.fold(def, BodyDef::collider), &body);
        if let Some(key) = key {
            def = def.key(key.0);
        }
        let id = self.spawn_in_motion(entity, def, parent).blame(entity)?;

        let first = u32::from(character.is_some());
        let pieces = Vec::from_iter((first..).map(|index| ColliderId::new(id, index)).zip(pieces.iter().cloned()));
        let spare = (first == 0 && pieces.is_empty()).then_some(ColliderId::new(id, 0));
        Ok(BodyLink { id, key, body, character, vehicle: None, pieces, spare, can_return: self.is_covered(entity) })
    }
}

fn describe(def: BodyDef, body: &RigidBody) -> BodyDef {
    let mut def = def
        .locks(body.locks)
        .damping(body.linear_damping, body.angular_damping)
        .gravity_scale(body.gravity_scale)
        .can_sleep(body.can_sleep)
        .debris(body.is_debris)
        .enabled(body.is_enabled);
    if let Some(mass) = body.mass {
        def = def.mass(mass);
    }
    if let Some(centre) = body.centre_of_mass {
        def = def.centre_of_mass(centre.to_engine());
    }
    if let Some(inertia) = body.inertia {
        def = def.inertia(inertia);
    }
    def
}
