//! Bodies at rest sleep, and wake whenever staying asleep would be wrong.

use samestep::math::{Quat, Vec3};
use samestep::{BodyDef, BodyId, World};

use crate::support::*;

/// A sleeping tower of three on a shelf.
fn shelf_with_tower(shelf: BodyDef) -> (World, BodyId, Vec<BodyId>) {
    let mut world = World::new();
    let shelf = world.add(shelf);
    let cubes = tower(&mut world, Vec3::ZERO, 3);
    world.run(60);
    assert!(cubes.iter().all(|&cube| world.sleeps(cube)));
    (world, shelf, cubes)
}

fn platform() -> BodyDef {
    kinematic(cuboid(4.0, 1.0, 4.0), [0.0, -0.5, 0.0])
}

#[test]
fn a_sleeping_world_does_no_work_and_does_not_move() {
    let (mut world, _, cubes) = shelf_with_tower(floor());
    let digest = world.body(cubes[2]).unwrap().hash();
    world.run(10);
    assert_eq!((world.stats().awake_bodies, world.stats().contacts, world.awake_bodies().count()), (0, 0, 0));
    assert_eq!(world.body(cubes[2]).unwrap().hash(), digest);
}

#[test]
fn a_tower_falls_in_the_tick_in_which_its_support_goes() {
    let changes: [fn(&mut World, BodyId, BodyId) -> _; 4] = [
        |world, shelf, _| world.remove(shelf),
        |world, shelf, _| world.teleport(shelf, [50.0, 0.0, 0.0], Quat::IDENTITY),
        |world, shelf, _| world.set_velocity(shelf, [0.0, -20.0, 0.0]),
        |world, _, bottom| world.remove(bottom),
    ];
    for change in changes {
        let (mut world, shelf, cubes) = shelf_with_tower(platform());
        change(&mut world, shelf, cubes[0]).unwrap();
        world.run(12);
        assert_near(world.velocity(cubes[2]).y, -G / 5.0, 0.05);
    }
}

#[test]
fn a_blow_reaches_the_whole_island_in_its_own_tick() {
    let (mut world, _, cubes) = shelf_with_tower(floor());
    world.apply_impulse(cubes[0], [0.0, 9000.0, 0.0]).unwrap();
    world.run(1);
    let momentum: f32 = cubes.iter().map(|&cube| 1000.0 * world.velocity(cube).y).sum();
    assert_near(momentum, 9000.0 - 3000.0 * G / 60.0, 10.0);
    assert!(world.velocity(cubes[2]).y > 2.0);
}

#[test]
fn a_thrown_ball_wakes_what_it_hits_and_nothing_else() {
    let (mut world, _, cubes) = shelf_with_tower(floor());
    let bystander = world.add(dynamic(cube(1.0), [0.0, 0.5, 1.2]));
    world.run(60);
    world.add(dynamic(sphere(0.3), [-2.0, 2.6, 0.0]).velocity([10.0, 0.0, 0.0]));
    world.run(12);
    assert!(world.velocity(cubes[2]).x > 0.5 && !world.sleeps(cubes[0]));
    assert!(world.sleeps(bystander));
}

#[test]
fn a_static_body_put_into_a_sleeper_pushes_it_out() {
    let (mut world, _, cubes) = shelf_with_tower(floor());
    world.add(fixed(cuboid(1.0, 10.0, 4.0), [0.9, 0.0, 0.0]));
    world.run(60);
    assert_near(world.place(cubes[0]).x, -0.1, 0.02);
}

#[test]
fn a_creeping_platform_keeps_its_load_awake_until_it_stops() {
    let (mut world, shelf, cubes) = shelf_with_tower(platform());
    world.set_velocity(shelf, [0.01, 0.0, 0.0]).unwrap();
    world.run(600);
    assert_near(world.place(cubes[2]).x, 0.1, 0.002);
    for _ in 0..60 {
        world.set_velocity(shelf, Vec3::ZERO).unwrap();
        world.run(1);
    }
    assert!(world.sleeps(cubes[2]));
}

#[test]
fn nothing_sleeps_with_sleep_off() {
    let mut world = sleepless();
    world.add(floor());
    let cubes = tower(&mut world, Vec3::ZERO, 1);
    world.run(120);
    assert!(!world.sleeps(cubes[0]));
}

#[test]
fn a_body_that_is_slow_but_gaining_speed_stays_awake() {
    let mut world = world_with(|settings| settings.gravity = Vec3::Y * -0.01);
    let feather = world.add(dynamic(sphere(0.5), [0.0; 3]));
    let mut slope = World::new();
    slope.add(floor().rotation(degrees(Vec3::Z, 0.2)));
    let ball = slope.add(dynamic(sphere(0.5), [0.0, 0.5, 0.0]));
    world.run(300);
    slope.run(300);
    assert_near(world.velocity(feather).y, -0.05, 1e-4);
    assert_near(slope.velocity(ball).x, -5.0 * 5.0 / 7.0 * G * 0.2_f32.to_radians(), 0.003);
}

#[test]
fn a_body_is_put_to_sleep_in_mid_air_and_woken_or_kept_awake() {
    let mut world = World::new();
    world.add(floor());
    let (hanging, watchful) = (
        world.add(dynamic(cube(1.0), [0.0, 5.0, 0.0])),
        world.add(dynamic(cube(1.0), [5.0, 0.5, 0.0]).can_sleep(false)),
    );
    let prop = tower(&mut world, Vec3::X * -5.0, 1)[0];
    [hanging, prop].into_iter().for_each(|body| world.sleep(body).unwrap());
    world.run(1);
    assert!(world.sleeps(hanging) && world.sleeps(prop));
    world.run(90);
    assert_eq!((world.place(hanging).y, world.sleeps(watchful)), (5.0, false));
    world.wake(hanging).unwrap();
    world.set_can_sleep(watchful, true).unwrap();
    world.run(36);
    assert_near(world.velocity(hanging).y, -0.6 * G, 1e-3);
    assert!(world.sleeps(watchful));
}

#[test]
fn a_body_that_has_long_rested_awake_falls_on_the_moon_when_its_support_goes() {
    let mut world = world_with(|settings| settings.gravity = Vec3::Y * -1.62);
    world.add(floor());
    let support = world.add(dynamic(cube(1.0), [0.0, 0.5, 0.0]).can_sleep(false));
    let top = world.add(dynamic(cube(1.0), [0.0, 1.5, 0.0]));
    world.run(90);
    world.remove(support).unwrap();
    world.run(30);
    assert_near(world.velocity(top).y, -0.81, 0.002);
}
