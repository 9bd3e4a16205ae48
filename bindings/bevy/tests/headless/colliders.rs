//! Colliders on a body's entity and on its descendants make one body.

use std::f32::consts::{FRAC_PI_2, PI};

use bevy::prelude::*;
use bevy_samestep::Error;
use bevy_samestep::prelude::*;
use samestep::{Filter, ShapeView};

use crate::support::*;

fn view(game: &Game, collider: Entity) -> samestep::Collider<'_> {
    game.physics().world().state().collider(game.physics().collider_id(collider).unwrap()).unwrap()
}

#[test]
fn each_shape_has_the_mass_of_its_volume() {
    let corners = [Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z];
    let mut game = Game::new();
    for (collider, volume) in [
        (Collider::sphere(1.0), 4.0 / 3.0 * PI),
        (Collider::cuboid(1.0, 2.0, 3.0), 6.0),
        (Collider::capsule(1.0, 3.0), 7.0 / 3.0 * PI),
        (Collider::cylinder(1.0, 3.0), 3.0 * PI),
        (Collider::cone(1.0, 3.0), PI),
        (Collider::hull(corners), 1.0 / 6.0),
    ] {
        let body = game.spawn((RigidBody::DYNAMIC, collider.density(10.0)));
        game.run(1);
        assert_near(game.body(body).mass(), 10.0 * volume, 1e-3);
    }
}

#[test]
fn descendants_are_parts_that_can_come_move_and_go() {
    let mut game = Game::new();
    let body = game.spawn((RigidBody::DYNAMIC.gravity_scale(0.0), cube()));
    let arm = game.spawn((at(2.0, 0.0, 0.0), ChildOf(body)));
    let check = |game: &mut Game, mass, centre| {
        game.run(1);
        assert_near(game.body(body).mass(), mass, 0.01);
        assert_near(game.body(body).centre_of_mass().to_bevy().x, centre, 1e-5);
    };
    check(&mut game, 1000.0, 0.0);
    let hand = game.spawn((cube(), at(2.0, 0.0, 0.0), ChildOf(arm)));
    check(&mut game, 2000.0, 2.0);
    game.edit::<Transform>(arm).translation.x = 4.0;
    check(&mut game, 2000.0, 3.0);
    game.edit::<Collider>(hand).density = 2000.0;
    check(&mut game, 3000.0, 4.0);
    game.entity(body).remove::<Collider>();
    check(&mut game, 2000.0, 6.0);
    game.entity(body).insert(cube());
    game.entity(arm).despawn();
    check(&mut game, 1000.0, 0.0);
}

#[test]
fn a_part_passes_from_one_body_to_another() {
    let mut game = Game::new();
    let bodies = [0.0, 5.0].map(|x| game.spawn((RigidBody::KINEMATIC, at(x, 0.0, 0.0))));
    let holder = game.spawn(Transform::IDENTITY);
    let sword = game.spawn((cube(), ChildOf(holder)));
    for owner in [0, 1, 0] {
        game.entity(holder).insert(ChildOf(bodies[owner]));
        game.run(1);
        assert_eq!(game.physics().entity_of(view(&game, sword).body().id()), Some(bodies[owner]));
        let left = game.body(bodies[1 - owner]).colliders().map(|collider| collider.shape().view());
        assert!(left.eq([ShapeView::Empty]));
        assert_eq!(game.body(bodies[owner]).colliders().count(), 1);
    }
}

#[test]
fn a_scaled_turned_and_mirrored_part_is_where_bevy_draws_it() {
    let corners = [Vec3::ZERO, Vec3::X, Vec3::Y * 2.0, Vec3::Z * 3.0];
    let (quarter, any) = (Quat::from_rotation_z(FRAC_PI_2), Quat::from_euler(EulerRot::XYZ, 0.3, 0.5, 0.7));
    for (scale, rotation) in
        [([2.0; 3], any), ([-2.0, 2.0, 2.0], any), ([2.0, 3.0, 4.0], quarter), ([2.0, -3.0, 4.0], quarter)]
    {
        let mut game = Game::new();
        let body = game.spawn((RigidBody::STATIC, at(1.0, 2.0, 3.0).with_rotation(any)));
        let place = at(1.0, 1.0, 0.0).with_rotation(rotation).with_scale(Vec3::new(1.0, 0.5, 1.0));
        let part = game.spawn((Collider::hull(corners), place, ChildOf(body)));
        game.run(1);
        game.edit::<Transform>(body).scale = scale.into();
        game.run(1);
        let drawn = corners.map(|corner| game.get::<GlobalTransform>(part).transform_point(corner));
        let middle = drawn.iter().sum::<Vec3>() / 4.0;
        // Each corner is on the hull, and the hull ends there.
        for corner in drawn {
            let touches = |point| game.physics().search().nearest(point, 1e-3).unwrap().is_some();
            assert!(touches(corner) && !touches(corner + (corner - middle) * 0.01), "{scale:?}");
        }
    }
}

#[test]
fn a_shear_is_refused_only_above_a_collider() {
    let mut game = Game::new();
    let body = game.spawn((RigidBody::STATIC, cube(), Transform::from_scale(Vec3::new(2.0, 1.0, 1.0))));
    let child = game.spawn((Transform::from_rotation(Quat::from_rotation_z(0.5)), ChildOf(body)));
    game.run(1);
    assert_eq!(view(&game, body).shape().view(), ShapeView::Cuboid([2.0, 1.0, 1.0].into()));
    game.entity(child).insert(cube());
    game.run(1);
    assert_eq!(game.refusals(), [(child, Error::Sheared)]);
}

#[test]
fn restitution_gives_the_speed_of_a_bounce_and_a_filter_lets_a_body_through() {
    let (mut game, ground) = Game::on_ground();
    let ball = game.spawn((balloon().0, Collider::sphere(0.5).restitution(0.5), at(0.0, 2.0, 0.0)));
    game.edit::<Velocity>(ball).linear.y = -4.0;
    game.run(60);
    assert_near(game.get::<Velocity>(ball).linear.y, 2.0, 0.02);
    game.edit::<Collider>(ground).filter = Filter::new(1, 2);
    game.edit::<Velocity>(ball).linear.y = -4.0;
    game.run(60);
    assert!(game.place(ball).y < -1.0);
}

#[test]
fn terrain_can_turn_into_a_dynamic_box_in_one_tick() {
    let mut game = Game::new();
    let body = game.spawn((RigidBody::STATIC, Collider::heightfield(1.0, 2, [0.0; 4])));
    game.run(1);
    game.entity(body).insert((RigidBody::DYNAMIC, cube()));
    game.run(60);
    assert_near(game.get::<Velocity>(body).linear.y, -GRAVITY, 1e-3);
}

#[test]
fn a_hook_can_drop_a_contact() {
    let (mut game, _) = Game::on_ground();
    let ghost = game.spawn((ball().0, Collider::sphere(0.5).hooked(true), at(0.0, 0.5, 0.0)));
    game.physics_mut().set_hook(|_, rules| rules.is_solid = false);
    game.run(60);
    assert_near(game.place(ghost).y, 0.5 - GRAVITY / 2.0, 0.03);
}
