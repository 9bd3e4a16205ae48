//! Steps the world, and writes what moved to the components. A body that sleeps is not visited.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use samestep::{Body, BodyKind};

use crate::interpolation::Moving;
use crate::placed::{Placed, Speeds};
use crate::placement::Pose;
use crate::refusal::Refusals;
use crate::sync::hints::Hints;
use crate::{CharacterState, Error, Physics, ToBevy, Vehicle, VehicleState, Velocity, Wheel};

#[derive(SystemParam)]
pub(crate) struct Outputs<'w, 's> {
    bodies: Query<'w, 's, (&'static mut Transform, &'static mut Velocity, &'static mut Placed), Without<Wheel>>,
    characters: Query<'w, 's, &'static mut CharacterState>,
    vehicles: Query<'w, 's, &'static mut VehicleState, With<Vehicle>>,
    wheels:
        Query<'w, 's, (Entity, &'static Wheel, Option<&'static ChildOf>, &'static mut Transform, &'static mut Placed)>,
    moving: ResMut<'w, Moving>,
    hints: ResMut<'w, Hints>,
}

/// Returns whether the world has stepped.
pub(crate) fn step(mut physics: ResMut<Physics>, mut outputs: Outputs, mut refusals: Refusals) -> bool {
    refusals.count_step();
    outputs.moving.begin_step();
    if let Err(error) = physics.step() {
        refusals.report(None, error);
        return false;
    }
    let (physics, has_states) = (&*physics, !(outputs.characters.is_empty() && outputs.vehicles.is_empty()));
    let mut entity_of = physics.links.entity_reader();
    for body in physics.world.state().moved_bodies() {
        let Some(entity) = entity_of(body.id()) else { continue };
        outputs.write_motion(entity, &body);
        if has_states {
            outputs.write_state(entity, &body, physics);
        }
    }
    outputs.write_wheels(physics, &mut refusals);
    true
}

impl Outputs<'_, '_> {
    fn write_state(&mut self, entity: Entity, body: &Body<'_>, physics: &Physics) {
        if body.kind() == BodyKind::Character
            && let Ok(mut state) = self.characters.get_mut(entity)
            && let Ok(character) = physics.world.character(body.id())
        {
            state.set_if_neq(CharacterState::of(character));
        } else if let Some(vehicle) = body.vehicle()
            && let Ok(mut state) = self.vehicles.get_mut(entity)
        {
            state.set_if_neq(VehicleState { speed: vehicle.speed(), rpm: vehicle.rpm(), gear: vehicle.gear() });
        }
    }

    #[inline]
    fn write_motion(&mut self, entity: Entity, body: &Body<'_>) {
        let Ok((mut transform, mut velocity, placed)) = self.bodies.get_mut(entity) else { return };
        let (placed, fresh) = (placed.into_inner(), Speeds::of(body));
        // Scenery is not rolled back, so its `Transform` must not change, even in the last bit.
        let is_untouched = body.kind() == BodyKind::Static && placed.is_where_put(body);
        let (before, now) = (placed.now, if is_untouched { placed.now } else { placed.pose_of(body) });
        (placed.before, placed.now) = (before, now);
        if before != now {
            placed.show_now(&mut transform);
            if body.kind() == BodyKind::Static {
                // There may be bodies under it.
                self.hints.entities.push(entity);
            } else {
                self.moving.add(entity, placed);
            }
        }
        if placed.velocity != fresh {
            fresh.unless_edited(placed.velocity, Speeds::from(&*velocity)).write(&mut velocity);
            placed.velocity = fresh;
        }
    }

    /// Visits every wheel, since one may be given to a vehicle that sleeps.
    fn write_wheels(&mut self, physics: &Physics, refusals: &mut Refusals) {
        for (entity, &Wheel(index), parent, mut transform, mut placed) in &mut self.wheels {
            let chassis = parent.map_or(entity, ChildOf::parent);
            let wheel = match physics.vehicle(chassis) {
                Ok(vehicle) => vehicle.wheels().nth(index),
                // It has been refused, or waits for a mesh.
                Err(_) if self.vehicles.contains(chassis) => continue,
                Err(_) => None,
            };
            let (Some(wheel), Ok((chassis, ..))) = (wheel, self.bodies.get(chassis)) else {
                refusals.report(entity, Error::NoWheel(index));
                continue;
            };
            let translation = (wheel.local_position().to_bevy() / chassis.scale).into();
            let (pose, before) = (Pose { translation, rotation: wheel.local_rotation().to_bevy() }, placed.now);
            if pose != Pose::from(&*transform) {
                placed.jump_to(pose);
                pose.write(&mut transform);
                // A new wheel has been nowhere.
                if before != Pose::default() {
                    placed.before = before;
                    self.moving.add(entity, &mut placed);
                }
            }
        }
    }
}
