//! The command for each field of a component. A link notes each that is accepted, and a refusal stops no other.

use bevy::prelude::Entity;
use samestep::{ColliderId, World};

use super::links::{BodyLink, JointLink};
use super::tree::Wish;
use super::{Blame, Fault, pieces};
use crate::{Joint, ToEngine};

/// For each group of fields that differs, gives its command and copies it. `$result` keeps the first refusal.
macro_rules! apply_fields {
    ($result:ident, $old:ident, $new:ident, { $($($field:ident),+ => $command:expr,)* }) => {$(
        if $($old.$field != $new.$field)||+ {
            let outcome = $command.map(|()| { $($old.$field.clone_from(&$new.$field);)+ });
            $result = $result.and(outcome);
        }
    )*};
}

impl BodyLink {
    pub(super) fn fulfils(&self, wish: &Wish) -> bool {
        (self.body, self.character, &self.vehicle) == (wish.body, wish.character, &wish.vehicle)
            && self.pieces.iter().map(|(_, piece)| piece).eq(&wish.pieces)
    }

    pub(super) fn edit(&mut self, entity: Entity, wish: &Wish, world: &mut World) -> Result<(), Fault> {
        let (id, mut result) = (self.id, Ok(()));
        let (old, new) = (&mut self.body, &wish.body);
        if wish.character.is_some() {
            old.kind = new.kind;
        }
        apply_fields!(result, old, new, {
            kind => world.set_kind(id, new.kind),
            mass, centre_of_mass, inertia =>
                world.set_mass(id, new.mass, new.centre_of_mass.map(ToEngine::to_engine), new.inertia),
            locks => world.set_locks(id, new.locks),
            linear_damping, angular_damping => world.set_damping(id, new.linear_damping, new.angular_damping),
            gravity_scale => world.set_gravity_scale(id, new.gravity_scale),
            can_sleep => world.set_can_sleep(id, new.can_sleep),
            is_debris => world.set_debris(id, new.is_debris),
            is_enabled => world.set_enabled(id, new.is_enabled),
        });
        if let (Some(old), Some(new)) = (&mut self.character, &wish.character) {
            apply_fields!(result, old, new, {
                radius, height => world.resize_character(id, new.radius, new.height),
                controller => world.set_controller(id, new.controller),
                filter => world.set_filter(ColliderId::new(id, 0), new.filter),
            });
        }
        apply_fields!(result, self, wish, {
            vehicle => match &wish.vehicle {
                Some(vehicle) => world.set_vehicle(id, vehicle.0.clone()),
                None => world.remove_vehicle(id),
            },
        });
        pieces::edit(self, entity, &wish.pieces, world).and(result.blame(entity))
    }
}

impl JointLink {
    pub(super) fn edit(&mut self, new: &Joint, world: &mut World) -> Result<(), samestep::Error> {
        let (id, old, mut result) = (self.id, &mut self.joint, Ok(()));
        apply_fields!(result, old, new, {
            frames => new.engine_frames().map_or(Ok(()), |frames| world.set_joint_frames(id, frames)),
            kind => world.set_joint_kind(id, new.kind.clone()),
            collides => world.set_joint_collides(id, new.collides),
            break_force, break_torque => world.set_joint_break_limits(id, new.break_force, new.break_torque),
            is_enabled => world.set_joint_enabled(id, new.is_enabled),
        });
        result.map(|()| old.clone_from(new))
    }
}
