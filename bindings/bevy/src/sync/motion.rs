//! Takes a game's edits of `Transform` and `Velocity`.
//!
//! Only what was edited is taken, axis by axis. So turning a body leaves its exact position alone, and neither a
//! rounded nor an interpolated number finds its way back into the state.

use std::sync::Arc;

use bevy::prelude::*;
use samestep::math::Position;
use samestep::{BodyDef, BodyId, BodyKind, World};

use super::{Blame, Fault, Reconciler};
use crate::placed::{Placed, Speeds};
use crate::placement::{Placement, Pose};
use crate::{Error, ToEngine};

impl Reconciler<'_, '_> {
    /// Spawns a body with its entity's pose and velocity.
    pub(super) fn spawn_in_motion(
        &mut self,
        entity: Entity,
        def: BodyDef,
        parent: Option<Placement>,
    ) -> Result<BodyId, Error> {
        let transform = self.transforms.get(entity).copied().unwrap_or_default();
        let velocity = self.motions.get(entity).map(|(velocity, _)| *velocity).unwrap_or_default();
        let (position, rotation) = Pose::from(&transform).in_world(parent.as_ref());
        let def = def.position(position).rotation(rotation);
        let id = self
            .physics
            .world
            .spawn(def.velocity(velocity.linear.to_engine()).angular_velocity(velocity.angular.to_engine()))?;
        if let Ok((_, mut placed)) = self.motions.get_mut(entity) {
            placed.jump_to(Pose::from(&transform));
            (placed.velocity, placed.parent) = (Speeds::from(&velocity), parent.map(Arc::new));
        }
        Ok(id)
    }

    /// Takes a body along if its parent is not where it was.
    pub(super) fn follow_parent(&mut self, entity: Entity, parent: Option<Placement>) -> Result<(), Fault> {
        let (Ok(&transform), Ok((_, mut placed))) = (self.transforms.get(entity), self.motions.get_mut(entity)) else {
            return Ok(());
        };
        placed.scale = transform.scale.into();
        if placed.parent.as_deref() == parent.as_ref() {
            return Ok(());
        }
        self.permit(entity, true)?;
        let (position, rotation) = Pose::from(&transform).in_world(parent.as_ref());
        self.physics.edit(entity, |world, body| world.teleport(body, position, rotation)).blame(entity)?;
        if let Ok((_, mut placed)) = self.motions.get_mut(entity) {
            placed.parent = parent.map(Arc::new);
            placed.jump_to(Pose::from(&transform));
        }
        Ok(())
    }

    /// Applies the edits of a body's pose and velocity, and takes back any that is refused.
    pub(super) fn apply_motion(&mut self, entity: Entity) {
        let (Ok(id), Ok(transform), Ok((velocity, placed))) =
            (self.physics.body_id(entity), self.transforms.get(entity), self.motions.get(entity))
        else {
            return;
        };
        let (is_moved, is_thrown) = (Pose::from(transform) != placed.shown, Speeds::from(velocity) != placed.velocity);
        if !is_moved && !is_thrown {
            return;
        }
        let permission = self.permit(entity, true);
        let (Ok(mut transform), Ok((mut velocity, mut placed))) =
            (self.transforms.get_mut(entity), self.motions.get_mut(entity))
        else {
            return;
        };
        let (world, mut results) = (&mut self.physics.world, [Ok(()), Ok(())]);
        if is_moved {
            let pose = Pose::from(&*transform);
            results[0] = permission.clone().and_then(|()| teleport(world, id, pose, &placed).blame(entity));
            if results[0].is_err() {
                placed.shown.write(&mut transform);
            } else {
                placed.accept(pose);
            }
        }
        if is_thrown {
            results[1] =
                permission.and_then(|()| throw(world, id, Speeds::from(&*velocity), placed.velocity).blame(entity));
            if let (Err(_), Ok(body)) = (&results[1], world.body(id)) {
                Speeds::of(&body).write(&mut velocity);
            }
            placed.velocity = Speeds::from(&*velocity);
        }
        results.into_iter().for_each(|result| _ = self.has_failed(result));
    }
}

fn teleport(world: &mut World, id: BodyId, pose: Pose, placed: &Placed) -> Result<(), samestep::Error> {
    let (body, (asked, turn)) = (world.body(id)?, pose.in_world(placed.parent.as_deref()));
    let is_kept = pose.translation.cmpeq(placed.shown.translation);
    if is_kept.all() && body.kind() == BodyKind::Character {
        return world.turn_character(id, turn);
    }
    // A parent's axes need not be the world's.
    let [keeps_x, keeps_y, keeps_z] = if placed.parent.is_some() { [is_kept.all(); 3] } else { is_kept.into() };
    let position = Position::new(
        if keeps_x { body.position().x } else { asked.x },
        if keeps_y { body.position().y } else { asked.y },
        if keeps_z { body.position().z } else { asked.z },
    );
    world.teleport(id, position, if pose.rotation == placed.shown.rotation { body.rotation() } else { turn })
}

fn throw(world: &mut World, id: BodyId, asked: Speeds, written: Speeds) -> Result<(), samestep::Error> {
    let Speeds { linear, angular } = Speeds::of(&world.body(id)?).unless_edited(written, asked);
    if asked.linear != written.linear {
        world.set_velocity(id, linear.to_array())?;
    }
    if asked.angular != written.angular {
        world.set_angular_velocity(id, angular.to_array())?;
    }
    Ok(())
}
