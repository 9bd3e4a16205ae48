//! A mesh is one surface, however it is cut into triangles, and is solid only from its front.

use samestep::math::Vec3;
use samestep::{Shape, World};

use crate::support::*;

#[test]
fn nothing_trips_on_the_edges_of_a_flat_mesh() {
    for (shape, height) in
        [(sphere(0.3), 0.3), (cube(0.8), 0.4), (hull_box(0.8, 0.2, 0.5), 0.1), (capsule(0.3, 0.8), 0.4)]
    {
        for velocity in [Vec3::new(8.0, 0.0, 3.0), Vec3::new(4.0, 0.0, 0.0), Vec3::new(0.5, 0.0, 0.5)] {
            assert_glides(fixed(terrain(40, 0.5, |_, _| 0.0), [0.0; 3]), shape.clone().into(), height, velocity);
        }
    }
}

#[test]
fn a_ball_rests_in_a_groove_on_both_sides() {
    let mut world = World::new();
    world.add(fixed(terrain(4, 1.0, |x, _| x.abs()), [0.0; 3]));
    let ball = world.add(dynamic(sphere(0.5), [0.2, 2.0, 0.3]));
    world.run(240);
    assert_near((world.place(ball) - Vec3::new(0.0, 0.5 * std::f32::consts::SQRT_2, 0.3)).length(), 0.0, 0.003);
}

#[test]
fn a_box_rests_on_ridges_and_on_spikes() {
    let is_odd = |coordinate: f32| coordinate.abs() % 2.0 == 1.0;
    let ridges = terrain(6, 1.0, |x, _| if is_odd(x) { 0.0 } else { -1.0 });
    let spikes = terrain(6, 1.0, |x, z| if is_odd(x) && is_odd(z) { 0.0 } else { -1.0 });
    for ground in [ridges, spikes] {
        let mut world = World::new();
        world.add(fixed(ground, [0.0; 3]));
        let slab = world.add(dynamic(cuboid(3.0, 0.4, 3.0), [0.1, 0.6, 0.2]).rotation(degrees(Vec3::Y, 10.0)));
        world.run(120);
        assert!(world.sleeps(slab));
        assert_near((world.place(slab) - Vec3::new(0.1, 0.2, 0.2)).length(), 0.0, 0.005);
    }
}

#[test]
fn a_box_that_overhangs_a_ledge_stays_on_it() {
    let corners =
        [[-3.0, 0.0, -3.0], [-3.0, 0.0, 3.0], [0.0, 0.0, -3.0], [0.0, 0.0, 3.0], [0.0, -2.0, -3.0], [0.0, -2.0, 3.0]];
    let ledge = Shape::mesh(corners, [[0, 1, 2], [2, 1, 3], [2, 3, 4], [4, 3, 5]]).unwrap();
    let mut world = sleepless();
    world.add(fixed(ledge, [0.0; 3]));
    let body = world.add(dynamic(cube(1.0), [-0.1, 0.6, 0.0]).rotation(degrees(Vec3::Y, 20.0)));
    world.run(300);
    assert_near((world.place(body) - Vec3::new(-0.1, 0.5, 0.0)).length(), 0.0, 0.003);
}

#[test]
fn a_mesh_lets_bodies_through_from_behind() {
    let mut world = World::new();
    world.add(fixed(terrain(2, 2.0, |_, _| 0.0), [0.0; 3]));
    let ball = world.add(dynamic(sphere(0.25), [0.3, -1.0, 0.2]).velocity([0.0, 7.0, 0.0]));
    world.run(180);
    assert_near(world.place(ball).y, 0.25, 0.001);
}

#[test]
fn bodies_thrown_at_hills_stay_on_top() {
    let height = |x: f32, z: f32| samestep::math::sin(x) + samestep::math::cos(0.7 * z) + 0.02 * (x * x + z * z);
    let mut world = World::new();
    world.add(fixed(terrain(60, 0.7, height), [0.0; 3]));
    let shapes = [sphere(0.2), cube(0.4), capsule(0.12, 0.8), hull_box(0.7, 0.15, 0.4)];
    let throw = |index: usize| {
        let place = [(index % 10) as f32 * 1.3 - 6.0, 6.0, (index / 10) as f32 * 1.3 - 6.0];
        dynamic(shapes[index % 4].clone(), place).velocity([1.0, -12.0, -2.0]).angular_velocity([
            3.0,
            index as f32 * 0.1,
            -2.0,
        ])
    };
    let bodies: Vec<_> = (0..100).map(|index| world.add(throw(index))).collect();
    world.run(300);
    for place in bodies.into_iter().map(|body| world.place(body)) {
        assert!(place.y > height(place.x, place.z) - 0.05, "{place:?}");
    }
}

#[test]
fn a_kinematic_mesh_carries_its_load_and_sweeps_up_what_it_meets_at_speed() {
    let mut world = World::new();
    let deck = world.add(kinematic(terrain(8, 1.0, |_, _| 0.0), [0.0; 3]).velocity([1.0, 0.5, 0.0]));
    let load = world.add(dynamic(cube(0.5), [0.0, 0.25, 0.0]));
    world.run(90);
    assert_near((world.velocity(load) - Vec3::new(1.0, 0.5, 0.0)).length(), 0.0, 0.002);

    let ball = world.add(dynamic(sphere(0.05), [3.0, 8.0, 0.3]));
    world.set_velocity(deck, [0.0, 300.0, 0.0]).unwrap();
    for _ in 0..5 {
        world.run(1);
        assert!([load, ball].iter().all(|&body| world.place(body).y > world.place(deck).y));
    }
}
