//! Bodies at rest stay where they are, on every pair of shapes and under any load.

use samestep::math::{Position, Vec3};
use samestep::{ColliderDef, World};

use crate::support::*;

#[test]
fn plain_shapes_rest_within_half_a_millimetre_even_on_a_box_of_ten_kilometres() {
    let lying = ColliderDef::new(capsule(0.25, 1.5)).rotation(degrees(Vec3::Z, 90.0));
    let bodies = [
        (sphere(0.4).into(), 0.4),
        (lying, 0.25),
        (cuboid(1.0, 0.6, 0.8).into(), 0.3),
        (hull_box(1.0, 0.6, 0.8).into(), 0.3),
    ];
    let grounds = [
        floor(),
        fixed(hull_box(20.0, 1.0, 20.0), [0.0, -0.5, 0.0]),
        fixed(terrain(20, 0.3, |_, _| 0.0), [0.0; 3]),
        fixed(cuboid(10_000.0, 10_000.0, 10_000.0), [4000.0, -5000.0, -4000.0]).rotation(degrees(Vec3::Y, 3.0)),
    ];
    for (index, ground) in grounds.into_iter().enumerate() {
        for (collider, height) in bodies.clone() {
            let mut world = World::new();
            world.add(ground.clone());
            let body = world.add(dynamic(collider, [0.1, 1.5, 0.2]).rotation(degrees(Vec3::Y, 25.0)));
            world.run(120);
            assert!(world.sleeps(body), "ground {index}, height {height}");
            assert_near(world.place(body).y, height, 0.0005);
            assert_near((world.place(body) - Vec3::new(0.1, height, 0.2)).length(), 0.0, 0.005);
        }
    }
}

#[test]
fn a_tower_stands() {
    for shape in [cube(1.0), hull_box(1.0, 1.0, 1.0)] {
        let mut world = sleepless();
        world.add(floor());
        let level = |level: u32| {
            let place = [0.01 * (level % 3) as f32, level as f32 + 0.5, -0.015 * (level % 2) as f32];
            dynamic(shape.clone(), place).rotation(degrees(Vec3::Y, 7.0 * level as f32))
        };
        let top = (0..12).map(level).map(|body| world.add(body)).collect::<Vec<_>>()[11];
        let start = world.place(top);
        world.run(1200);
        let moved = world.place(top) - start;
        // Each cube above a contact presses it in by g / ω² over the four corners' mass, which is half a cube's.
        let omega = std::f32::consts::TAU * 30.0;
        assert_near(-moved.y, (1..12).sum::<u32>() as f32 * 2.0 * G / (omega * omega), 0.005);
        assert_near(Vec3 { y: 0.0, ..moved }.length(), 0.0, 0.02);
    }
}

#[test]
fn a_light_box_bears_a_hundred_times_its_weight() {
    let mut world = sleepless();
    world.add(floor());
    world.add(dynamic(cube(1.0), [0.0, 0.5, 0.0]).mass(1.0));
    let heavy = world.add(dynamic(cube(1.0), [0.05, 1.5, 0.0]).mass(100.0));
    world.run(600);
    assert_near((world.place(heavy) - Vec3::new(0.05, 1.5, 0.0)).length(), 0.0, 0.05);
}

#[test]
fn logs_lie_across_each_other() {
    let mut world = World::new();
    world.add(floor());
    let mut logs = Vec::new();
    for layer in 0..4 {
        let (along, across) = if layer % 2 == 0 { (Vec3::X, Vec3::Z) } else { (Vec3::Z, Vec3::X) };
        for side in [-0.8, 0.8] {
            let place = across * side + Vec3::Y * (0.2 + 0.4 * layer as f32);
            let log =
                dynamic(capsule(0.2, 3.0), Position::ORIGIN + place).rotation(degrees(along.cross(Vec3::Y), 90.0));
            logs.push((world.add(log), place));
        }
    }
    world.run(120);
    for (log, place) in logs {
        assert_near((world.place(log) - place).length(), 0.0, 0.01);
    }
}

#[test]
fn a_body_with_more_contacts_than_colours_is_held_up_by_all_of_them() {
    let mut world = sleepless();
    world.add(floor());
    let slab = world.add(dynamic(cuboid(10.0, 0.5, 10.0), [0.0, 1.25, 0.0]));
    for index in 0..64 {
        world.add(dynamic(cube(1.0), [(index % 8) as f32 * 1.2 - 4.2, 0.5, (index / 8) as f32 * 1.2 - 4.2]));
    }
    world.run(120);
    assert_eq!(world.stats().overflow, 64 - 32);
    assert_near((world.place(slab) - Vec3::Y * 1.25).length(), 0.0, 0.002);
}

#[test]
fn bodies_spawned_on_one_spot_part_no_faster_than_the_push_out_speed() {
    for shape in [sphere(0.5), capsule(0.5, 2.0), cube(1.0), hull_box(1.0, 1.0, 1.0)] {
        let mut world = space();
        let [a, b] = [(); 2].map(|()| world.add(dynamic(shape.clone(), [0.0; 3])));
        for tick in 1..=120 {
            world.run(1);
            assert!((world.place(a) - world.place(b)).length() <= 3.01 * tick as f32 / 60.0);
        }
        assert_near((world.place(a) - world.place(b)).length(), 1.0, 0.02);
    }
}

#[test]
fn a_stack_of_dice_sinks_by_a_small_share_of_its_height() {
    let mut world = sleepless();
    world.add(floor());
    let top = (0..4)
        .map(|level| world.add(dynamic(cube(0.016), [0.0, 0.008 + 0.016 * level as f32, 0.0])))
        .collect::<Vec<_>>()[3];
    world.run(600);
    assert_near((world.place(top) - Vec3::Y * 0.056).length(), 0.0, 0.002);
}
