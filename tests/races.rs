//! Every kind of block that the solver has runs on several threads at once, and gives the bits of one thread.
//!
//! This is a program of its own so that `.ci/sanitizer` has little to build.

#![cfg(feature = "rayon")]

#[path = "engine/support.rs"]
#[allow(dead_code, reason = "the engine's tests use the rest")]
mod support;

use samestep::joint::{Ball, JointDef};
use samestep::soft::{Pin, SoftDef};
use samestep::vehicle::{Controls, Preset};
use samestep::water::Water;
use samestep::{BodyDef, ColliderDef, Locks, World};
use support::*;

/// A yard of each of those things, with some of them on a tray that has more contacts than there are colours.
fn add_yard(world: &mut World, x: f32) {
    world.add(dynamic(cuboid(18.0, 0.2, 30.0), [x, 0.1, 0.0]));
    let mut before = None;
    for index in 0..120_u8 {
        let place = [x + f32::from(index % 12) - 6.0, 0.7 + f32::from(index / 60), f32::from(index / 12 % 5)];
        let locks = if index % 7 == 0 { Locks::XY_PLANE } else { Locks::NONE };
        let body = world.add(dynamic(cuboid(1.0, 1.0, 0.9), place).locks(locks).velocity([0.0, -1.0, 0.0]));
        // The long strings are braced, and the short ones are not.
        if let Some(before) = before.replace(body).filter(|_| index % if index < 60 { 12 } else { 2 } != 0) {
            world.add_joint(JointDef::new(Ball::new(), before, body)).unwrap();
        }
    }

    let presets = [
        Preset::car([1.8, 0.8, 4.2], 1500.0),
        Preset::tank([3.0, 1.2, 6.0], 3e4),
        Preset::motorcycle([0.4, 0.6, 1.8], 200.0),
    ];
    for (across, preset) in [-5.0, 0.0, 5.0].into_iter().zip(presets.map(Result::unwrap)) {
        for along in [-8.0, -25.0] {
            let vehicle = world.add(preset.chassis().position([x + across, 1.0, along]));
            world.set_vehicle(vehicle, preset.vehicle.clone()).unwrap();
            world.drive(vehicle, Controls::default().throttle(1.0)).unwrap();
        }
    }

    let pool = world.add(fixed(ColliderDef::new(cube(4.0)).sensor(true), [x, 2.0, 20.0]));
    world.set_water(pool, Water::default()).unwrap();
    let buoy = world.add(dynamic(sphere(0.5), [x, 3.9, 20.0]).mass(100.0));
    for place in [[x, 2.3, 2.0], [x, 4.5, 20.0]] {
        let cloth = world.add(BodyDef::soft().position(place));
        world.set_soft_body(cloth, SoftDef::cloth([2.0, 2.0], [8, 8]).unwrap()).unwrap();
        world.pin(cloth, [0], if place[2] > 9.0 { Pin::Body(buoy) } else { Pin::World }).unwrap();
    }
}

#[test]
fn contacts_joints_vehicles_water_and_cloth_are_solved_on_threads_to_the_same_bits() {
    let hashes = [1, 3].map(|threads| {
        let mut world = World::new();
        world.set_threads(threads).unwrap();
        world.add(fixed(samestep::Shape::plane(), [0.0; 3]));
        (0..10_u8).for_each(|yard| add_yard(&mut world, 20.0 * f32::from(yard)));
        world.run(25);
        let stats = world.stats();
        assert!(
            stats.overflow > 0 && stats.braced_joints > 0 && (stats.tasks.solver > 1) == (threads > 1),
            "{stats:?}"
        );
        world.hash()
    });
    assert_eq!(hashes[0], hashes[1]);
}
