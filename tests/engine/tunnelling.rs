//! Nothing passes through anything with default settings, and a near miss is left alone.

use samestep::math::{Position, Quat, Random, Vec3};
use samestep::{BodyDef, ColliderDef, Event, Shape, World};

use crate::support::*;

fn bullets() -> [Shape; 5] {
    [sphere(0.02), cube(0.04), capsule(0.01, 0.2), hull_box(0.03, 0.05, 0.02), Shape::cylinder(0.02, 0.05).unwrap()]
}

/// Each stands in the plane x = 0 and faces -x.
fn walls() -> [BodyDef; 5] {
    let upright = degrees(Vec3::Z, 90.0);
    [
        fixed(cuboid(0.01, 900.0, 900.0), [0.0; 3]),
        fixed(terrain(30, 30.0, |_, _| 0.0), [0.0; 3]).rotation(upright),
        fixed(Shape::cylinder(600.0, 0.02).unwrap(), [0.0; 3]).rotation(upright),
        kinematic(hull_box(0.02, 900.0, 900.0), [0.0; 3]).velocity([0.0, 1.0, 0.0]),
        dynamic(cuboid(0.02, 900.0, 900.0), [0.0; 3]),
    ]
}

#[test]
fn no_bullet_passes_any_wall_at_any_speed_angle_or_spin() {
    let mut random = Random::new(4);
    for (index, wall) in walls().into_iter().enumerate() {
        for shape in bullets() {
            for speed in [3.0, 20.0, 300.0, 4000.0] {
                let (mut world, mut any) = (space(), || random.unit_vector());
                world.add(wall.clone());
                let velocity = (Vec3::X + any() * 0.6).normalize_or_zero() * speed;
                let start = Position::ORIGIN - velocity * (0.03 + 0.01 * any().x) - Vec3::X * 0.15;
                let bounce = ColliderDef::new(shape.clone()).restitution(any().x.abs());
                let body = dynamic(bounce, start).rotation(Quat::from_scaled_axis(any() * 2.0));
                let bullet = world.add(body.velocity(velocity).angular_velocity(any() * (0.1 * speed)));
                for _ in 0..8 {
                    world.run(1);
                    assert!(world.place(bullet).x < 0.0, "{shape:?} at {speed} m/s passes wall {index}");
                }
            }
        }
    }
}

#[test]
fn a_fast_wall_sweeps_up_a_ball_at_rest() {
    let wall = || cuboid(0.02, 4.0, 4.0);
    for body in [kinematic(wall(), [-20.0, 0.0, 0.0]), dynamic(wall(), [-20.0, 0.0, 0.0]).mass(1e6)] {
        let mut world = space();
        let ball = world.add(dynamic(sphere(0.05), [0.0; 3]));
        world.run(60);
        assert!(world.sleeps(ball));
        let wall = world.add(body.velocity([500.0, 0.0, 0.0]));
        for _ in 0..6 {
            world.run(1);
            assert!(world.place(ball).x > world.place(wall).x);
        }
        assert_near(world.velocity(ball).x, 500.0, 5.0);
    }
}

#[test]
fn a_spinning_rod_strikes_a_post_between_its_poses() {
    for spin in [60.0, 150.0, 380.0] {
        let mut world = space();
        let post = world.add(dynamic(capsule(0.02, 1.0), [0.6, 0.0, -0.7]).mass(0.1));
        world.add(kinematic(cuboid(2.4, 0.02, 0.02), [0.0; 3]).angular_velocity([0.0, spin, 0.0]));
        world.run(1);
        let radius = Vec3::new(0.6, 0.0, -0.7).length();
        assert_near(world.velocity(post).length(), spin * radius, 0.15 * spin * radius);
    }
}

#[test]
fn a_spinning_rod_is_stopped_by_a_thin_wall() {
    let mut world = space();
    world.add(fixed(cuboid(0.01, 10.0, 10.0), [0.7, 0.0, 0.0]));
    let rod = world.add(dynamic(capsule(0.02, 2.0), [0.0; 3]).angular_velocity([0.0, 0.0, 190.0]));
    for _ in 0..5 {
        world.run(1);
        let tip = (world.body(rod).unwrap().rotation() * Vec3::Y).x.abs() * 0.98;
        assert!(world.place(rod).x + tip < 0.7);
    }
    assert!(world.velocity(rod).x < -20.0);
}

#[test]
fn an_elastic_ball_stays_in_a_box_that_it_could_cross_many_times_a_tick() {
    let mut world = space();
    for axis in [Vec3::X, Vec3::Y, Vec3::Z] {
        let slab = Shape::cuboid(Vec3::splat(2.02) - axis * 2.0).unwrap();
        [-1.0, 1.0].into_iter().for_each(|side| _ = world.add(fixed(slab.clone(), Position::ORIGIN + axis * side)));
    }
    let ball = ColliderDef::new(sphere(0.05)).restitution(1.0).friction(0.0);
    let ball = world.add(dynamic(ball, [0.1, 0.2, 0.3]).velocity([900.0, 700.0, -1100.0]));
    let speed = world.velocity(ball).length();
    for _ in 0..300 {
        world.run(1);
        assert!(world.place(ball).abs().to_array().iter().all(|&coordinate| coordinate < 0.99));
    }
    assert_near(world.velocity(ball).length(), speed, 0.01 * speed);
}

#[test]
fn a_ball_that_is_struck_does_not_pass_the_wall_behind_it() {
    let mut world = space();
    world.add(fixed(cuboid(0.01, 4.0, 4.0), [1.0, 0.0, 0.0]));
    let target = world.add(dynamic(sphere(0.05), [0.0; 3]).mass(0.01));
    let striker = world.add(dynamic(sphere(0.05), [-2.0, 0.0, 0.0]).mass(1.0).velocity([1000.0, 0.0, 0.0]));
    for _ in 0..10 {
        world.run(1);
        assert!(world.place(striker).x < 1.0 && world.place(target).x < 1.0);
    }
}

#[test]
fn an_oblique_bullet_turns_a_plate_about_the_point_that_it_hits() {
    let mut world = space();
    let plate = world.add(dynamic(ColliderDef::new(cuboid(0.02, 1.0, 1.0)).friction(0.0), [0.0; 3]).mass(100.0));
    let velocity = Vec3::new(300.0, 300.0, 0.0);
    world.add(
        dynamic(sphere(0.02), Position::from([-0.03, 0.25, 0.0]) - velocity * 0.0166).mass(0.01).velocity(velocity),
    );
    world.run(1);
    /// A sweep meets 5 mm inside each shape, and at 45° that is as far along the plate.
    const SKINS: f32 = 0.01;
    // An impulse J at 0.25 m gives J / m, and 0.25 J over m / 12.
    assert_near(world.spin(plate).z / world.velocity(plate).x, -3.0, 12.0 * SKINS);
}

#[test]
fn a_near_miss_is_not_deflected_at_any_speed() {
    for shape in [sphere(0.1), cube(0.2), sphere(0.5)] {
        for (speed, start) in [(8.0, 1.07), (14.0, 1.31), (40.0, 1.1), (300.0, 7.0), (300.0, 5.62), (4000.0, 50.0)] {
            let mut world = space();
            world.add(fixed(cube(1.0), [0.0, -0.515, 0.0]));
            let height = if shape.to_bytes() == sphere(0.5).to_bytes() { 0.5 } else { 0.1 };
            let ball = world.add(dynamic(shape.clone(), [-start, height, 0.0]).velocity([speed, 0.0, 0.0]));
            world.run(20);
            assert_eq!(world.velocity(ball), Vec3::X * speed, "{shape:?} from {start}");
        }
    }
}

#[test]
fn debris_is_not_swept() {
    let mut world = space();
    world.add(fixed(cuboid(0.01, 4.0, 4.0), [0.0; 3]));
    let chip = world.add(dynamic(sphere(0.02), [-1.0, 0.0, 0.0]).velocity([300.0, 0.0, 0.0]).debris(true));
    world.run(1);
    assert_near(world.place(chip).x, 4.0, 1e-5);
    assert_eq!(world.stats().swept_bodies, 0);
}

#[test]
fn a_sensor_sees_the_path_that_a_ball_really_went() {
    for (has_wall, want) in [(false, &["enter", "exit"][..]), (true, &[])] {
        let mut world = space();
        world.add(fixed(ColliderDef::new(cuboid(0.01, 4.0, 4.0)).sensor(true), [6.0, 0.0, 0.0]));
        world.add(fixed(cuboid(0.2, 4.0, 4.0), [5.5, if has_wall { 0.0 } else { 9.0 }, 0.0]));
        world.add(dynamic(sphere(0.1), [0.9, 0.0, 0.0]).velocity([120.0, 0.0, 0.0]));
        let kind = |event: &Event| match event {
            Event::Enter { .. } => Some("enter"),
            Event::Exit { .. } => Some("exit"),
            _ => None,
        };
        assert_eq!(events_of(&mut world, 6).iter().filter_map(kind).collect::<Vec<_>>(), want);
    }
}

#[test]
fn tumbling_bodies_thrown_at_a_thin_floor_stay_above_it() {
    let (mut world, mut random) = (World::new(), Random::new(9));
    world.add(fixed(terrain(40, 10.0, |_, _| 0.0), [0.0; 3]));
    let shapes = [cuboid(1.0, 0.02, 1.0), capsule(0.02, 1.5), cube(0.1), Shape::cone(0.5, 0.05).unwrap()];
    let mut throw = |index: usize| {
        let place = [(index % 8) as f32 * 2.0, 2.0 + (index % 3) as f32, (index / 8) as f32 * 2.0];
        dynamic(shapes[index % 4].clone(), place)
            .velocity(random.unit_vector() * 5.0 - Vec3::Y * 80.0)
            .angular_velocity(random.unit_vector() * 60.0)
    };
    let bodies: Vec<_> = (0..64).map(|index| world.add(throw(index))).collect();
    for _ in 0..90 {
        world.run(1);
        bodies.iter().for_each(|&body| assert!(world.body(body).unwrap().centre_of_mass().y > 0.0, "{body}"));
    }
}

#[test]
fn a_bullet_gives_nothing_to_what_is_behind_the_wall_that_stops_it() {
    for wall in [fixed(cuboid(0.05, 4.0, 4.0), [0.5, 0.0, 0.0]), dynamic(cuboid(0.05, 4.0, 4.0), [0.5, 0.0, 0.0])] {
        let mut world = space();
        let hidden = world.add(dynamic(cube(0.4), [1.2, 0.0, 0.0]).mass(1.0));
        world.add(wall);
        world.add(dynamic(sphere(0.02), [0.0; 3]).mass(0.01).velocity([400.0, 0.0, 0.0]));
        let hits = events_of(&mut world, 2).iter().filter(|event| matches!(event, Event::Hit { .. })).count();
        assert_eq!((world.velocity(hidden), hits), (Vec3::ZERO, 1));
    }
}

#[test]
fn a_ricochet_does_not_hold_up_a_truck() {
    let mut world = space();
    let truck = world.add(dynamic(cuboid(4.0, 0.1, 4.0), [0.0, 1.0, 0.0]).mass(1e4).velocity([0.0, 0.0, 30.0]));
    let pebble = world.add(dynamic(ColliderDef::new(sphere(0.05)).restitution(1.0), [0.0; 3]).mass(0.01));
    world.add(dynamic(sphere(0.05), [0.0, -0.2, 0.0]).mass(0.01).velocity([0.0, 600.0, 0.0]));
    world.run(3);
    assert_near(world.place(truck).z, 1.5, 0.001);
    assert!(world.place(pebble).y < 1.0);
}

#[test]
fn a_sensor_sees_a_shot_that_starts_inside_it() {
    let mut world = space();
    world.add(fixed(ColliderDef::new(cube(1.0)).sensor(true), [0.0; 3]));
    world.add(dynamic(sphere(0.02), [0.0; 3]).velocity([400.0, 0.0, 0.0]));
    assert!(matches!(events_of(&mut world, 2)[2..], [Event::Enter { .. }, Event::Exit { .. }]));
}

#[test]
fn a_spinning_rod_gains_no_energy_from_an_impact() {
    for (spin, tilt) in [(40.0, 0.0), (150.0, 0.0), (150.0, 20.0), (300.0, 5.0)] {
        let (mut world, moments) = (space(), Vec3::new(1.0, 0.001, 1.0));
        world.add(
            fixed(Shape::cylinder(0.05, 1.0).unwrap(), [-0.8, -0.1, 0.0])
                .rotation(degrees([1.0, 0.3, 0.0], 90.0 + tilt)),
        );
        let rod =
            dynamic(cuboid(0.04, 2.0, 0.04), [0.0; 3]).mass(3.0).inertia(moments).angular_velocity([0.0, 0.0, spin]);
        let rod = world.add(rod);
        let mut twice_energy = spin * spin;
        for _ in 0..10 {
            world.run(1);
            let own = world.body(rod).unwrap().rotation().inverse() * world.spin(rod);
            let turning = moments.x * own.x * own.x + moments.y * own.y * own.y + moments.z * own.z * own.z;
            let now = turning + 3.0 * world.velocity(rod).length_squared();
            assert!(now < 1.001 * twice_energy, "{now} after {twice_energy} at {spin} rad/s");
            twice_energy = now;
        }
        assert!(twice_energy < 0.9 * spin * spin);
    }
}

#[test]
fn a_die_that_hits_a_wall_flat_stops_dead() {
    let mut world = space();
    world.add(fixed(cuboid(0.1, 4.0, 4.0), [3.0, 0.0, 0.0]));
    let die = world.add(dynamic(cube(0.1), [0.0; 3]).velocity([300.0, 0.0, 0.0]));
    world.run(2);
    assert_near(world.velocity(die).length() + 0.05 * world.spin(die).length(), 0.0, 0.05);
}
