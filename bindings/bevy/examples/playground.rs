//! A single-player yard with a character, a car, a chain and some crates.
//!
//! W A S D walk and Space jumps. The arrows drive. F shoves what is before the character, and G shows the gizmos.

mod common;

use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;
use bevy_samestep::prelude::*;
use common::{Studio, axis};
use samestep::joint::Ball;
use samestep::vehicle::{Controls, Preset};

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins, SamestepPlugin::default(), SamestepGizmosPlugin))
        .add_systems(Startup, (common::light_and_camera, yard, chain, car))
        .add_systems(Update, (walk, drive, shove, toggle_gizmos))
        .run()
}

fn yard(mut commands: Commands, mut studio: Studio) {
    let floor = studio.look(Plane3d::default().mesh().size(40.0, 40.0), 110.0);
    commands.spawn((RigidBody::STATIC, ColliderFromMesh::Triangles, floor));
    let ramp = Transform::from_xyz(7.0, 0.4, -3.0).with_rotation(Quat::from_rotation_x(0.25));
    commands.spawn((RigidBody::STATIC, ColliderFromMesh::Hull, studio.look(Cuboid::new(4.0, 0.3, 6.0), 210.0), ramp));

    let (look, shape) = (studio.look(Cuboid::from_length(1.0), 30.0), Collider::cuboid(1.0, 1.0, 1.0).density(20.0));
    for row in 0..5 {
        for column in 0..5 - row {
            let place = Transform::from_xyz(1.1 * (column as f32 + row as f32 / 2.0) - 2.2, row as f32 + 0.5, -3.0);
            commands.spawn((RigidBody::DYNAMIC, shape.clone(), look.clone(), place));
        }
    }

    let figure = (studio.look(Capsule3d::new(0.4, 1.0), 340.0), Transform::from_xyz(0.0, 0.9, 0.0));
    commands.spawn((
        Character::new(0.4, 1.8),
        Transform::from_xyz(0.0, 0.1, 4.0),
        Visibility::default(),
        children![figure],
    ));
}

fn chain(mut commands: Commands, mut studio: Studio) {
    let (look, hook) = (studio.look(Sphere::new(0.35), 270.0), Vec3::new(-7.0, 6.0, 0.0));
    let mut last = commands.spawn((RigidBody::STATIC, Transform::from_translation(hook))).id();
    for index in 0..7 {
        let joint = hook + Vec3::NEG_X * 0.8 * index as f32;
        let place = Transform::from_translation(joint + Vec3::NEG_X * 0.4);
        let link = commands.spawn((RigidBody::DYNAMIC, Collider::sphere(0.35), look.clone(), place)).id();
        commands.entity(link).insert(Joint::new(Ball::new(), last, link).anchor(joint));
        last = link;
    }
}

fn car(mut commands: Commands, mut studio: Studio) -> Result {
    let size = Vec3::new(1.8, 0.8, 4.2);
    let preset = Preset::car(size.to_array(), 1500.0)?;
    let tyre = Cylinder::new(preset.vehicle.wheels[0].radius, 0.3).mesh().build();
    let tyre = studio.look(tyre.rotated_by(Quat::from_rotation_z(FRAC_PI_2)), 240.0);
    let chassis = studio.look(Cuboid::from_size(size), 0.0);
    let car = commands.spawn((Vehicle::preset(preset), chassis, Transform::from_xyz(7.0, 1.0, 6.0))).id();
    commands.spawn_batch([0, 1, 2, 3].map(|index| (Wheel(index), tyre.clone(), ChildOf(car))));
    Ok(())
}

fn walk(keys: Res<ButtonInput<KeyCode>>, mut input: Single<&mut CharacterInput>) {
    let [x, z] = [axis(&keys, KeyCode::KeyA, KeyCode::KeyD), axis(&keys, KeyCode::KeyW, KeyCode::KeyS)].map(f32::from);
    input.walk = Vec3::new(x, 0.0, z).normalize_or_zero() * 5.0;
    if keys.just_pressed(KeyCode::Space) {
        input.jump = Some(6.0);
    }
}

fn drive(keys: Res<ButtonInput<KeyCode>>, mut controls: Single<&mut VehicleControls>) {
    let throttle = axis(&keys, KeyCode::ArrowDown, KeyCode::ArrowUp).into();
    controls.0 =
        Controls::default().throttle(throttle).steering(axis(&keys, KeyCode::ArrowLeft, KeyCode::ArrowRight).into());
}

fn shove(
    keys: Res<ButtonInput<KeyCode>>,
    hero: Single<&Transform, With<Character>>,
    mut physics: ResMut<Physics>,
) -> Result {
    if keys.just_pressed(KeyCode::KeyF) {
        let loose = physics.search().kinds([samestep::BodyKind::Dynamic]);
        if let Some(hit) = loose.cast_ray(hero.translation + Vec3::Y * 0.6, Vec3::NEG_Z, 20.0)?
            && let Some(entity) = hit.entity()
        {
            physics.apply_impulse_at(entity, Vec3::new(0.0, 80.0, -300.0), hit.point)?;
        }
    }
    Ok(())
}

fn toggle_gizmos(keys: Res<ButtonInput<KeyCode>>, mut store: ResMut<GizmoConfigStore>) {
    store.config_mut::<PhysicsGizmos>().0.enabled ^= keys.just_pressed(KeyCode::KeyG);
}
