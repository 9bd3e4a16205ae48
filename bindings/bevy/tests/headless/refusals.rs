//! What is refused is told once, harms nothing else, and can be put right.

use bevy::prelude::*;
use bevy_samestep::Error;
use bevy_samestep::prelude::*;

use crate::support::*;

#[track_caller]
fn assert_refused(game: &mut Game, entity: Entity, cause: &str) {
    let refusals = game.refusals();
    assert!(
        matches!(&refusals[..], [(blamed, error)] if *blamed == entity && error.to_string().contains(cause)),
        "{refusals:?}"
    );
}

#[test]
fn a_bad_shape_is_told_once_and_its_body_comes_when_it_is_put_right() {
    let mut game = Game::new();
    let body = game.spawn(RigidBody::DYNAMIC);
    let part = game.spawn((Collider::sphere(f32::NAN), ChildOf(body)));
    game.run(200);
    assert_refused(&mut game, part, "radius");
    assert_eq!(game.physics_mut().apply_impulse(body, Vec3::X), Err(Error::NoBody(body)));
    *game.edit(part) = cube();
    game.run(1);
    assert_eq!(game.body(body).mass(), 1000.0);
}

#[test]
fn a_bad_field_leaves_the_body_as_it_was_and_stops_no_other_edit() {
    let mut game = Game::new();
    let ball = game.spawn(ball());
    game.run(1);
    *game.edit(ball) = RigidBody::DYNAMIC.mass(-1.0).gravity_scale(0.0);
    game.edit::<Transform>(ball).translation.x = 4.0;
    game.run(30);
    assert_refused(&mut game, ball, "mass");
    assert_eq!((game.body(ball).mass(), game.body(ball).position().to_bevy().x), (2.0, 4.0));
    assert_near(game.get::<Velocity>(ball).linear.y, -GRAVITY / 60.0, 1e-5);
}

#[test]
fn a_bad_pose_or_velocity_is_put_back() {
    let mut game = Game::new();
    let ball = game.spawn((balloon(), at(1.0, 2.0, 3.0)));
    game.run(1);
    game.edit::<Transform>(ball).translation.x = f32::NAN;
    game.run(1);
    assert_eq!(game.refusals().len(), 1);
    game.edit::<Velocity>(ball).linear.x = f32::INFINITY;
    game.run(1);
    assert_eq!(game.refusals().len(), 1);
    assert_eq!((game.place(ball), *game.get::<Velocity>(ball)), (Vec3::new(1.0, 2.0, 3.0), Velocity::default()));
}

#[test]
fn a_second_body_with_a_key_waits_until_the_key_is_free() {
    let mut game = Game::new();
    let first = game.spawn((balloon(), Key(5)));
    game.run(1);
    let second = game.spawn((balloon(), Key(5)));
    game.run(3);
    assert_refused(&mut game, second, "key 5");
    game.entity(first).despawn();
    game.run(1);
    assert_eq!(game.body(second).id().key(), Some(5));
}

#[test]
fn a_collider_without_a_body_and_a_force_on_scenery_are_told() {
    let mut game = Game::new();
    let stray = game.spawn(cube());
    game.run(3);
    assert_eq!(game.refusals(), [(stray, Error::StrayCollider)]);
    game.entity(stray).insert((RigidBody::STATIC, Force::new(Vec3::X)));
    game.run(3);
    assert_refused(&mut game, stray, "static");
}

#[test]
fn a_body_keeps_its_place_while_its_parent_is_flat_or_uneven() {
    for (scale, cause) in [(Vec3::ZERO, "zero"), (Vec3::new(2.0, 1.0, 1.0), "uneven")] {
        let mut game = Game::new();
        let room = game.spawn(at(5.0, 0.0, 0.0));
        let block = game.spawn((RigidBody::DYNAMIC.gravity_scale(0.0), cube(), at(1.0, 2.0, 3.0), ChildOf(room)));
        game.run(1);
        game.edit::<Transform>(room).scale = scale;
        game.run(3);
        assert_refused(&mut game, block, cause);
        game.edit::<Transform>(room).scale = Vec3::ONE;
        game.run(1);
        assert_eq!(game.body(block).position().to_bevy(), Vec3::new(6.0, 2.0, 3.0));
        assert_eq!(game.place(block), Vec3::new(1.0, 2.0, 3.0));
    }
}

#[test]
fn a_cycle_of_parents_is_refused() {
    let mut game = Game::new();
    let (body, other) = (game.spawn(ball()), game.spawn(Transform::IDENTITY));
    game.entity(body).insert(ChildOf(other));
    game.entity(other).insert(ChildOf(body));
    game.run(1);
    assert_refused(&mut game, body, "cycle");
}

#[test]
fn the_parts_of_a_disabled_body_go_with_it() {
    let mut game = Game::new();
    let level = game.spawn((RigidBody::STATIC, Collider::plane()));
    let body = game.spawn((RigidBody::DYNAMIC, ChildOf(level), children![cube()]));
    game.run(1);
    game.entity(body).insert(bevy::ecs::entity_disabling::Disabled);
    game.edit::<Collider>(level).density = 1.0;
    game.run(1);
    assert_eq!((game.physics().world().bodies().count(), game.body(level).colliders().count()), (1, 1));
}
