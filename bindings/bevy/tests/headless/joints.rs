//! A joint follows its component, and lasts as long as its bodies.

use bevy::prelude::*;
use bevy_samestep::Error;
use bevy_samestep::prelude::*;
use samestep::joint::{Axis, Ball, Distance, Fixed, Hinge, Motor};

use crate::support::*;

#[test]
fn a_rod_holds_the_weight_of_its_load() {
    let mut game = Game::new();
    let (hook, load) = (game.spawn((RigidBody::STATIC, at(0.0, 5.0, 0.0))), game.spawn((ball(), at(0.0, 3.0, 0.0))));
    let rod = game.spawn(Joint::new(Distance::rod(), hook, load));
    game.run(20);
    assert_at(game.place(load), [0.0, 3.0, 0.0], 2e-3);
    assert_near(game.physics().joint(rod).unwrap().force().y, 2.0 * GRAVITY, 0.05);
    game.entity(rod).despawn();
    game.run(60);
    assert_near(game.get::<Velocity>(load).linear.y, -GRAVITY, 0.01);
}

#[test]
fn editing_a_motor_keeps_the_joint_and_its_angle() {
    let motor = |speed| Hinge::new(Axis::FREE.motor(Motor::velocity(speed, 1e4)));
    let mut game = Game::new();
    let wheel = game.spawn(ball());
    game.entity(wheel).insert((Joint::to_world(motor(2.0), wheel).axis(Vec3::Z), Key(3)));
    game.run(60);
    assert_at(game.get::<Velocity>(wheel).angular, [0.0, 0.0, 2.0], 1e-3);
    game.edit::<Joint>(wheel).kind = motor(5.0).into();
    game.run(60);
    assert_near(game.physics().joint(wheel).unwrap().angle(), 7.0, 0.02);
    assert_eq!(game.physics().joint_id(wheel).unwrap().key(), Some(3));
}

#[test]
fn frames_are_in_the_bodies_own_coordinates_and_can_move() {
    let mut game = Game::new();
    let (beam, load) = (game.spawn((RigidBody::STATIC, at(5.0, 5.0, 0.0))), game.spawn((balloon(), at(6.0, 4.0, 0.0))));
    let weld = game.spawn(Joint::new(Fixed::new(), beam, load).frames(Vec3::X, Vec3::Y));
    game.run(30);
    assert_at(game.place(load), [6.0, 4.0, 0.0], 1e-3);
    game.edit::<Joint>(weld).frames = Some([Vec3::X * 2.0, Vec3::Y].map(Isometry3d::from));
    game.run(120);
    assert_at(game.place(load), [7.0, 4.0, 0.0], 0.01);
}

#[test]
fn a_joint_breaks_says_so_and_can_be_mended() {
    let mut game = Game::new();
    game.listen::<JointBroke>();
    let load = game.spawn(ball());
    let joint = game.spawn(Joint::to_world(Ball::new(), load).break_force(GRAVITY));
    game.run(10);
    assert!(matches!(game.heard(), [JointBroke { entity, force, .. }] if *entity == joint && force.y > GRAVITY));
    assert!(!game.get::<Joint>(joint).is_enabled && game.place(load).y < -0.05);
    let mended = game.get::<Joint>(joint).clone().break_force(f32::INFINITY).enabled(true);
    *game.edit(joint) = mended;
    game.run(120);
    assert_at(game.place(load), [0.0; 3], 0.01);
}

#[test]
fn a_joint_waits_for_its_body_outlives_a_new_key_and_ends_with_a_despawn() {
    let mut game = Game::new();
    let load = game.spawn(());
    let joint = game.spawn(Joint::to_world(Ball::new(), load));
    game.run(5);
    assert_eq!(game.refusals(), [(joint, Error::NoBody(load))]);
    game.entity(load).insert(ball());
    game.run(5);
    game.entity(load).insert(Key(8));
    game.run(30);
    assert_eq!(game.physics().joint(joint).unwrap().second().key(), Some(8));
    assert_at(game.place(load), [0.0; 3], 0.01);
    game.entity(load).despawn();
    game.run(1);
    assert_eq!(
        (game.physics().joint_id(joint), game.physics().world().joints().count()),
        (Err(Error::NoJoint(joint)), 0)
    );
}
