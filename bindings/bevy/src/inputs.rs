//! Hands the engine what holds for a tick: forces, and the controls of characters and vehicles.
//!
//! Each command concerns its own body alone, so their order changes nothing. One that repeats the last wakes nothing.

use bevy::prelude::*;
use samestep::{BodyId, World};

use crate::refusal::Refusals;
use crate::{Character, CharacterInput, Force, Physics, ToEngine, Vehicle, VehicleControls};

pub(crate) fn apply(
    mut physics: ResMut<Physics>,
    forces: Query<(Entity, &Force)>,
    mut characters: Query<(Entity, &mut CharacterInput), With<Character>>,
    vehicles: Query<(Entity, &VehicleControls), With<Vehicle>>,
    mut refusals: Refusals,
) {
    let mut give = |entity, commands: &mut dyn FnMut(&mut World, BodyId) -> Result<(), samestep::Error>| {
        // An entity that has no body has been reported already, or waits for its mesh.
        if let Ok(body) = physics.body_id(entity)
            && let Err(error) = commands(&mut physics.world, body)
        {
            refusals.report(entity, error);
        }
    };
    for (entity, &Force { force, torque }) in &forces {
        if force != Vec3::ZERO {
            give(entity, &mut |world, body| world.apply_force(body, force.to_engine()));
        }
        if torque != Vec3::ZERO {
            give(entity, &mut |world, body| world.apply_torque(body, torque.to_engine()));
        }
    }
    for (entity, mut input) in &mut characters {
        give(entity, &mut |world, body| steer(world, body, &mut input));
    }
    for (entity, controls) in &vehicles {
        give(entity, &mut |world, body| world.drive(body, controls.0));
    }
}

fn steer(world: &mut World, body: BodyId, input: &mut Mut<'_, CharacterInput>) -> Result<(), samestep::Error> {
    let mut result = world.crouch(body, input.crouch);
    if input.walk.to_engine() != world.character(body)?.wish() {
        result = result.and(world.walk(body, input.walk.to_engine()));
    }
    if let Some(speed) = input.jump {
        input.jump = None;
        result = result.and(world.jump(body, speed));
    }
    result
}
