//! Removes, makes and edits joints. A joint waits for as long as one of its bodies is missing.

use bevy::ecs::entity::EntityHashSet;
use bevy::prelude::Entity;

use super::{Agenda, Blame, Fault, JointLink, Reconciler};
use crate::{Error, Joint};

impl Reconciler<'_, '_> {
    /// Returns the entities that must wait.
    pub(super) fn make_joints(&mut self, agenda: &Agenda) -> Vec<Entity> {
        let mut entities = Vec::from_iter(agenda.joints.iter().copied());
        entities.sort_by_cached_key(|&entity| self.physics.joint_id(entity).ok());
        entities.iter().for_each(|&entity| self.remove_joint_if_stale(entity));

        let mut waiting = if self.pass.retries { Vec::new() } else { self.physics.links.waiting_joints.clone() };
        let skipped = EntityHashSet::from_iter(waiting.iter().copied());
        let joint = |entity| Some((entity, self.joints.get(entity).ok()?.clone()));
        let mut joints =
            Vec::from_iter(entities.into_iter().filter(|entity| !skipped.contains(entity)).filter_map(joint));
        joints.sort_by_cached_key(|(entity, joint)| {
            let bodies = [joint.first, Some(joint.second)].map(|body| self.physics.body_id(body?).ok());
            self.physics.joint_id(*entity).map_err(|_| (self.tree.key(*entity), bodies, self.tree.born(*entity)))
        });
        for (entity, joint) in joints {
            let result = self.make_joint(entity, joint);
            // A body that has gone is no fault, and one that was refused has been reported.
            let is_idle =
                matches!(result, Err((_, Error::NoBody(body))) if !self.tree.exists(body) || self.tree.is_body(body));
            if is_idle || self.has_failed(result) {
                waiting.push(entity);
            }
        }
        waiting
    }

    fn remove_joint_if_stale(&mut self, entity: Entity) {
        let Some(link) = self.physics.links.joint(entity).cloned() else { return };
        let can_stay = self.joints.get(entity).is_ok_and(|joint| link.joint.can_become(joint));
        if !can_stay || self.tree.key(entity) != link.key {
            self.warn_if_between_ticks(entity);
            if self.physics.world.joint(link.id).is_ok() {
                let removed = self.physics.world.remove_joint(link.id).blame(entity);
                self.has_failed(removed);
            }
            self.links_mut().set_joint(entity, None);
        }
    }

    fn make_joint(&mut self, entity: Entity, joint: Joint) -> Result<(), Fault> {
        match self.physics.links.joint(entity).cloned() {
            Some(old) if old.joint == joint => Ok(()),
            Some(old) => {
                self.permit(entity, false)?;
                let mut link = JointLink::clone(&old);
                let result = link.edit(&joint, &mut self.physics.world).blame(entity);
                if link != *old {
                    self.links_mut().set_joint(entity, Some(link));
                }
                result
            }
            None => {
                let first = joint.first.map(|first| self.physics.body_id(first)).transpose().blame(entity)?;
                let mut def = joint.between(first, self.physics.body_id(joint.second).blame(entity)?);
                self.permit(entity, false)?;
                let key = self.tree.key(entity);
                if let Some(key) = key {
                    def = def.key(key.0);
                }
                let id = self.physics.world.add_joint(def).blame(entity)?;
                self.links_mut().set_joint(entity, Some(JointLink { id, key, joint }));
                Ok(())
            }
        }
    }
}
