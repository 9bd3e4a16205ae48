//! Round shapes are truly round, and every shape meets every ground, whatever it is made of.

use samestep::math::{Position, Quat, Vec3, sin};
use samestep::{BodyDef, ColliderDef, HeightfieldEdit, Shape, World};

use crate::support::*;

fn cylinder(radius: f32, height: f32) -> Shape {
    Shape::cylinder(radius, height).unwrap()
}

fn cone(radius: f32, height: f32) -> Shape {
    Shape::cone(radius, height).unwrap()
}

/// A level field, 20 m square.
fn field() -> Shape {
    Shape::heightfield(0.5, 41, [0.0; 41 * 41]).unwrap()
}

/// Each has its top at y = 0, and is turned about the origin.
fn grounds(turn: Quat) -> Vec<BodyDef> {
    let grounds = [
        (cuboid(40.0, 1.0, 40.0), [0.0, -0.5, 0.0]),
        (hull_box(40.0, 1.0, 40.0), [0.0, -0.5, 0.0]),
        (cylinder(20.0, 1.0), [0.0, -0.5, 0.0]),
        (Shape::plane(), [0.0; 3]),
        (terrain(40, 0.5, |_, _| 0.0), [0.0; 3]),
        (terrain(1, 20.0, |_, _| 0.0).scaled([-2.0, 1.0, 1.5]).unwrap(), [0.0; 3]),
        (field(), [-10.0, 0.0, -10.0]),
    ];
    grounds.map(|(shape, place)| fixed(shape, Position::ORIGIN + turn * Vec3::from(place)).rotation(turn)).into()
}

#[test]
fn every_shape_rests_at_its_own_height_on_every_ground() {
    // A side that leans by an angle whose sine is 0.6 lies flat after a turn of 90° and that angle.
    let on_its_side = |shape: Shape| ColliderDef::new(shape).rotation(degrees(Vec3::Z, 126.869_9));
    let bodies = [
        (sphere(0.4).into(), 0.4),
        (cuboid(1.0, 0.6, 0.8).into(), 0.3),
        (ColliderDef::new(capsule(0.25, 1.5)).rotation(degrees(Vec3::Z, 90.0)), 0.25),
        (cylinder(0.4, 0.6).into(), 0.3),
        (ColliderDef::new(cylinder(0.25, 1.5)).rotation(degrees(Vec3::Z, 90.0)), 0.25),
        (cone(0.5, 0.8).into(), 0.4),
        (on_its_side(cone(0.6, 0.8)), 0.24),
        (Shape::tapered_cylinder(0.3, 0.5, 0.4).unwrap().into(), 0.2),
        (on_its_side(Shape::tapered_capsule(0.4, 0.1, 1.0).unwrap()), 0.34),
    ];
    for (index, ground) in grounds(Quat::IDENTITY).into_iter().enumerate() {
        for (collider, height) in bodies.clone() {
            let mut world = World::new();
            world.add(ground.clone());
            let body = world.add(dynamic(collider, [0.1, 0.8, 0.2]).rotation(degrees(Vec3::Y, 25.0)));
            world.run(120);
            let error = (world.place(body) - Vec3::new(0.1, height, 0.2)).length();
            assert!(world.sleeps(body) && error < 0.003, "ground {index}, height {height}: {:?}", world.place(body));
        }
    }
}

#[test]
fn a_cylinder_rolls_at_two_thirds_of_the_slopes_gravity() {
    let tilt = degrees(Vec3::Z, 10.0);
    for (index, ground) in grounds(tilt).into_iter().enumerate() {
        let mut world = World::new();
        world.add(ground);
        let start = Position::ORIGIN + tilt * Vec3::new(2.0, 0.5, 0.0);
        let drum = world.add(dynamic(cylinder(0.5, 1.0), start).rotation(degrees(Vec3::X, 90.0)));
        for tick in 0..180 {
            world.run(1);
            let hop = (tilt.inverse() * world.velocity(drum)).y;
            assert!(tick < 20 || hop.abs() < 0.01, "ground {index}, tick {tick}: {hop}");
        }
        let speed = 2.0 / 3.0 * G * sin(10_f32.to_radians()) * 3.0;
        assert_near(world.velocity(drum).length(), speed, 0.01 * speed);
        assert_near(world.place(drum).z, 0.0, 0.005);
    }
}

#[test]
fn a_stack_of_drums_bears_a_cone() {
    let mut world = sleepless();
    world.add(floor());
    for level in 0..5 {
        world.add(dynamic(cylinder(0.5, 0.6), [0.02 * (level % 2) as f32, 0.3 + 0.6 * level as f32, 0.0]));
    }
    let top = world.add(dynamic(cone(0.4, 1.0), [0.0, 3.5, 0.0]));
    world.run(900);
    assert_near((world.place(top) - Vec3::Y * 3.5).length(), 0.0, 0.015);
}

#[test]
fn logs_lie_across_each_other_and_along_a_groove() {
    let mut world = World::new();
    let lying = |axis: Vec3| degrees(axis.cross(Vec3::Y), 90.0);
    for z in [-0.3, 0.3] {
        world.add(fixed(cylinder(0.25, 3.0), [0.0, 0.0, z]).rotation(lying(Vec3::X)));
    }
    let along = world.add(dynamic(cylinder(0.25, 1.0), [-0.8, 0.45, 0.0]).rotation(lying(Vec3::X)));
    let across = world.add(dynamic(cylinder(0.25, 1.0), [0.8, 0.55, 0.0]).rotation(lying(Vec3::Z)));
    world.run(120);
    assert_near((world.place(along) - Vec3::new(-0.8, 0.4, 0.0)).length(), 0.0, 0.003);
    assert_near((world.place(across) - Vec3::new(0.8, 0.5, 0.0)).length(), 0.0, 0.003);
}

#[test]
fn a_wide_thin_cone_lands_on_a_mesh() {
    for drop in 0..12 {
        let (mut world, drop) = (World::new(), drop as f32);
        world.add(fixed(terrain(30, 1.0, |_, _| 0.0), [0.0; 3]));
        let turn = degrees(Vec3::new(1.0, 0.0, 0.2 * drop).normalize_or_zero(), 10.0 + 14.0 * drop);
        let lid = world.add(dynamic(cone(2.0, 0.01), [0.1 * drop, 3.0, 0.0]).rotation(turn));
        for _ in 0..400 {
            world.run(1);
            assert!(world.place(lid).y > -0.03, "drop {drop}");
        }
        assert_near(world.place(lid).y, 0.005, 0.005);
    }
}

#[test]
fn a_thin_plate_rests_on_a_sheet_with_two_faces() {
    let corners = [[-3.0, 0.0, -3.0], [-3.0, 0.0, 3.0], [3.0, 0.0, 3.0], [3.0, 0.0, -3.0]];
    let mut world = World::new();
    world.add(fixed(Shape::mesh(corners, [[0, 1, 2], [0, 2, 3], [2, 1, 0], [3, 2, 0]]).unwrap(), [0.0; 3]));
    let plate = world.add(dynamic(cuboid(1.0, 0.01, 1.0), [0.0, 0.05, 0.0]));
    world.run(90);
    assert_near(world.place(plate).y, 0.005, 0.001);
}

#[test]
fn small_cubes_rest_anywhere_on_a_wide_disc() {
    let mut world = World::new();
    world.add(fixed(cylinder(5.0, 0.1), [0.0, -0.05, 0.0]));
    let spot = |index: u8| {
        degrees(Vec3::Y, 137.0 * f32::from(index)) * Vec3::new(4.98 - 0.02 * f32::from(index * index), 0.05, 0.0)
    };
    let cubes: Vec<_> =
        (0..15).map(|index| (world.add(dynamic(cube(0.1), Position::ORIGIN + spot(index))), spot(index))).collect();
    world.run(120);
    for (cube, spot) in cubes {
        assert_near((world.place(cube) - spot).length(), 0.0, 0.002);
    }
}

#[test]
fn round_shapes_glide_over_seams() {
    let lying = ColliderDef::new(cylinder(0.3, 0.8)).rotation(degrees(Vec3::X, 90.0));
    for (collider, height) in [(cylinder(0.4, 0.2).into(), 0.1), (cone(0.4, 0.4).into(), 0.2), (lying, 0.3)] {
        for ground in &grounds(Quat::IDENTITY)[4..] {
            for velocity in [Vec3::new(8.0, 0.0, 3.0), Vec3::new(4.0, 0.0, 0.0)] {
                assert_glides(ground.clone(), collider.clone(), height, velocity);
            }
        }
    }
}

#[test]
fn a_hole_lets_small_things_through_and_holds_large_ones_on_its_rim() {
    let holed = field().edited(&HeightfieldEdit::new(19, 19, 2).holes([true; 4])).unwrap();
    // A ball of radius 1.3 on the middles of four edges that are 0.5 away has its centre 1.2 above them.
    for (shape, height) in [(sphere(1.3), Some(1.2)), (cylinder(0.6, 0.4), Some(0.2)), (cylinder(0.45, 0.4), None)] {
        let mut world = World::new();
        world.add(fixed(holed.clone(), [-10.0, 0.0, -10.0]));
        let body = world.add(dynamic(shape, [0.0, height.map_or(1.5, |height| height + 0.001), 0.0]));
        world.run(90);
        assert_near(world.place(body).y, height.unwrap_or(1.5 - 0.5 * G * 2.25), height.map_or(0.1, |_| 0.003));
    }
}

#[test]
fn round_things_thrown_at_hills_stay_on_top() {
    let height = |x: f32, z: f32| sin(x) + sin(0.7 * z) + 0.02 * (x * x + z * z);
    let mut world = World::new();
    world.add(fixed(terrain(60, 0.7, height), [0.0; 3]));
    let shapes = [cylinder(0.25, 0.4), cone(0.3, 0.6), Shape::tapered_capsule(0.2, 0.1, 0.8).unwrap(), cube(0.4)];
    let throw = |index: usize| {
        let place = [(index % 8) as f32 * 1.3 - 5.0, 6.0, (index / 8) as f32 * 1.3 - 5.0];
        dynamic(shapes[index % 4].clone(), place).velocity([1.0, -12.0, -2.0]).angular_velocity([3.0, 1.0, -2.0])
    };
    let bodies: Vec<_> = (0..64).map(|index| world.add(throw(index))).collect();
    world.run(300);
    for body in bodies {
        let place = world.place(body);
        assert!(place.y > height(place.x, place.z) && world.velocity(body).length() < 6.0, "{place:?}");
    }
}

#[test]
fn an_empty_shape_touches_nothing() {
    let mut world = World::new();
    world.add(fixed(Shape::empty(), [0.0; 3]));
    let ball = world.add(dynamic(sphere(0.5), [0.0, 0.6, 0.0]));
    world.run(60);
    assert_near(world.velocity(ball).y, -G, 1e-3);
}

#[test]
fn a_plane_holds_at_the_far_side_of_the_world() {
    let mut world = World::new();
    world.add(fixed(Shape::plane(), [-1.9e6, 0.0, -1.9e6]));
    let drum = world.add(dynamic(cylinder(0.4, 0.6), [1.9e6, 1.0, 1.9e6]));
    world.run(90);
    assert_near(world.place(drum).y, 0.3, 0.001);
}
