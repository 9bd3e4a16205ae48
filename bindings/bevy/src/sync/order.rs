//! Turns hints into the bodies and joints to look at, and orders those that are new.

use bevy::ecs::entity::EntityHashSet;

use super::Reconciler;
use crate::Error;

/// What one pass looks at. The sets have no order, so each use sorts them.
#[derive(Default)]
pub(super) struct Agenda {
    pub bodies: EntityHashSet,
    /// Bodies of which only the pose or the velocity may differ.
    pub motions: EntityHashSet,
    pub joints: EntityHashSet,
}

/// Sorts by place.
pub(super) fn place(position: [f32; 3]) -> [i64; 3] {
    let position = samestep::math::Position::from(position);
    [position.x, position.y, position.z].map(|coordinate| coordinate.to_bits())
}

impl Reconciler<'_, '_> {
    pub(super) fn agenda(&mut self) -> Agenda {
        for bearer in std::mem::take(&mut self.hints.moved_bearers) {
            if self.pass.is_in_match && !self.is_covered(bearer) {
                self.refusals.report(bearer, Error::NotRolledBack);
            }
        }
        let (links, tree, mut agenda) = (&self.physics.links, &self.tree, Agenda::default());
        let mut open = std::mem::take(&mut self.hints.entities);
        agenda.motions.extend(self.hints.motions.drain(..));
        if self.pass.retries {
            agenda.bodies.extend(&links.waiting_bodies);
            agenda.joints.extend(&links.waiting_joints);
        }

        let mut seen = EntityHashSet::default();
        while let Some(entity) = open.pop() {
            if !seen.insert(entity) {
                continue;
            }
            if tree.is_body(entity) || tree.is_collider(entity) {
                match tree.owner(entity) {
                    Some(owner) => _ = agenda.bodies.insert(owner),
                    None => self.refusals.report(entity, Error::StrayCollider),
                }
            }
            agenda.bodies.extend(links.body(entity).map(|_| entity));
            agenda.bodies.extend(links.collider(entity).map(|(owner, _)| owner));
            if self.joints.contains(entity) || links.joint(entity).is_some() {
                agenda.joints.insert(entity);
            }
            open.extend(tree.children(entity));
        }
        agenda
    }
}
