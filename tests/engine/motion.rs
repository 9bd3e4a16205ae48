//! Motion that has a closed-form answer.

use samestep::math::{Position, Vec3};
use samestep::{ColliderDef, World};

use crate::support::*;

#[test]
fn a_body_falls_half_g_t_squared() {
    let mut world = World::new();
    let ball = world.add(dynamic(sphere(0.5), [0.0; 3]));
    world.run(60);
    // The integrator is ahead by half a substep.
    assert_near(-world.place(ball).y, G / 2.0 * (1.0 + 1.0 / 240.0), 1e-4);
    assert_near(-world.velocity(ball).y, G, 1e-4);
}

/// The place and the velocity of a body after `steps` on a slope.
fn on_slope(collider: ColliderDef, height: f32, angle: f32, steps: u32) -> (Vec3, Vec3) {
    let (mut world, tilt) = (sleepless(), degrees(Vec3::Z, angle));
    world.add(floor().position(Position::ORIGIN + tilt * (Vec3::Y * -0.5)).rotation(tilt));
    let body = world.add(dynamic(collider, Position::ORIGIN + tilt * (Vec3::Y * height)).rotation(tilt));
    world.run(steps);
    (tilt.inverse() * world.place(body), world.velocity(body))
}

#[test]
fn friction_holds_under_its_angle_and_slips_over_it() {
    for shape in [cuboid(1.0, 0.5, 1.0), hull_box(1.0, 0.5, 1.0)] {
        assert_near(on_slope(shape.clone().into(), 0.25, 26.0, 600).0.x, 0.0, 0.002);
        let (sine, cosine) = samestep::math::sin_cos(30_f32.to_radians());
        assert_near(on_slope(shape.into(), 0.25, 30.0, 120).1.length(), 2.0 * G * (sine - 0.5 * cosine), 0.02);
    }
}

#[test]
fn a_ball_rolls_at_five_sevenths_of_a_sliding_block() {
    let (place, velocity) = on_slope(sphere(0.5).into(), 0.5, 15.0, 240);
    assert_near(velocity.length(), 5.0 / 7.0 * G * samestep::math::sin(15_f32.to_radians()) * 4.0, 0.02);
    assert_near(place.y, 0.5, 0.001);
}

#[test]
fn a_plank_slides_straight_and_equally_far_in_every_direction() {
    for angle in [0.0, 20.0, 45.0, 75.0] {
        let (mut world, heading) = (World::new(), degrees(Vec3::Y, angle));
        world.add(floor());
        let plank = world.add(dynamic(cuboid(2.0, 0.3, 0.5), [0.0, 0.15, 0.0]).velocity(heading * (Vec3::X * 5.0)));
        world.run(120);
        let end = heading.inverse() * world.place(plank);
        assert_near(end.x, 25.0 / (2.0 * 0.5 * G), 0.03);
        assert_near(end.z, 0.0, 0.005);
    }
}

#[test]
fn a_spinning_box_is_stopped_by_friction_at_its_corners() {
    let mut world = World::new();
    world.add(floor());
    let body = world.add(dynamic(cube(1.0), [0.0, 0.5, 0.0]).angular_velocity([0.0, 10.0, 0.0]));
    world.run(15);
    // The torque is μ m g r with r = √½, on a moment of m / 6.
    assert_near(world.spin(body).y, 10.0 - 0.25 * 6.0 * 0.5 * G * std::f32::consts::FRAC_1_SQRT_2, 0.1);
}

#[test]
fn a_bounce_reaches_restitution_squared_of_the_drop_whenever_in_the_tick_it_lands() {
    for shape in [sphere(0.5), cube(1.0)] {
        for (restitution, drop) in [(0.3, 2.0), (0.5, 2.03), (0.8, 2.07), (1.0, 2.05)] {
            let mut world = World::new();
            world.add(floor());
            let body =
                world.add(dynamic(ColliderDef::new(shape.clone()).restitution(restitution), [0.0, 0.5 + drop, 0.0]));
            world.run(42);
            let heights = (0..60).map(|_| {
                world.run(1);
                world.place(body).y - 0.5
            });
            assert_near(heights.max_by(f32::total_cmp).unwrap(), restitution * restitution * drop, 0.01);
            assert_near(world.spin(body).length(), 0.0, 0.05);
        }
    }
}

#[test]
fn an_elastic_collision_keeps_momentum_and_energy() {
    let (mut world, ball) = (space(), ColliderDef::new(sphere(0.5)).restitution(1.0));
    let light = world.add(dynamic(ball.clone(), [-2.0, 0.0, 0.0]).mass(1.0).velocity([6.0, 0.0, 0.0]));
    let heavy = world.add(dynamic(ball, [0.0; 3]).mass(3.0));
    world.run(60);
    assert_near(world.velocity(light).x, -3.0, 1e-4);
    assert_near(world.velocity(heavy).x, 3.0, 1e-4);
}

#[test]
fn a_body_turns_about_its_centre_of_mass() {
    let mut world = space();
    let offset = ColliderDef::new(sphere(0.5)).position([2.0, 0.0, 0.0]);
    let body = world.add(dynamic(offset, [0.0; 3]).angular_velocity([0.0, std::f32::consts::PI, 0.0]));
    world.run(60);
    assert_near((world.place(body) - Vec3::X * 4.0).length(), 0.0, 1e-4);
    assert_near((world.body(body).unwrap().centre_of_mass() - Position::from([2.0, 0.0, 0.0])).length(), 0.0, 1e-4);
}

#[test]
fn mass_comes_from_the_colliders_unless_it_is_given() {
    let mut world = World::new();
    let lead = ColliderDef::new(cube(0.5)).position([3.0, 0.0, 0.0]).density(4000.0);
    let dumbbell = dynamic(cube(1.0), [0.0; 3]).collider(lead);
    for (body, mass) in [(dumbbell.clone(), 1500.0), (dumbbell.mass(6.0), 6.0)] {
        let id = world.add(body);
        assert_eq!(world.body(id).unwrap().mass(), mass);
        assert_eq!(world.body(id).unwrap().centre_of_mass(), Position::from([1.0, 0.0, 0.0]));
    }
}

#[test]
fn a_locked_body_stands_on_its_corner() {
    let (mut world, tilt) = (World::new(), degrees([1.0, 0.0, 0.4], 30.0));
    world.add(floor());
    let body = world.add(dynamic(cube(1.0), [0.0, 2.0, 0.0]).rotation(tilt).locks(samestep::Locks::ROTATION));
    let before = world.body(body).unwrap().rotation();
    world.run(120);
    assert_eq!(world.body(body).unwrap().rotation(), before);
    assert!(world.sleeps(body));
}

#[test]
fn a_kinematic_platform_carries_its_load_and_is_not_slowed() {
    let mut world = World::new();
    let lift = world.add(kinematic(cuboid(8.0, 1.0, 8.0), [0.0, -0.5, 0.0]).velocity([1.0, 0.5, 0.0]));
    let load = world.add(dynamic(cube(1.0), [0.0, 0.5, 0.0]).mass(1e6));
    world.run(120);
    assert_near((world.place(lift) - Vec3::new(2.0, 0.5, 0.0)).length(), 0.0, 1e-5);
    assert_near((world.velocity(load) - Vec3::new(1.0, 0.5, 0.0)).length(), 0.0, 1e-3);
    assert_near(world.place(load).y, 1.5, 0.002);
}
