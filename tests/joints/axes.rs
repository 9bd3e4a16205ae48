//! Limits, springs, friction and motors do on one axis what mechanics says, and angles count whole turns.

use std::f32::consts::TAU;

use samestep::World;
use samestep::joint::{Axis, Dof, Hinge, JointDef, Limits, Motor, Slider, Spring};
use samestep::math::{self, Vec3};

use crate::rig::*;

#[test]
fn a_driven_hinge_stops_at_any_limit_and_never_jumps() {
    for (limit, force) in [90.0_f32, 179.0, 180.0, 270.0, 1000.0].into_iter().flat_map(|l| [(l, 50.0), (-l, STRONG)]) {
        let (mut world, end, speed) = (sleepless(), limit.to_radians(), 2.0_f32.copysign(limit));
        let axis = Axis::FREE.limits(-end.abs()..=end.abs()).motor(Motor::velocity(speed, force));
        let (body, hinge) = mounted(&mut world, Hinge::new(axis), Vec3::Y);
        let (mut angle, mut rotation) = (0.0, world.body(body).unwrap().rotation());
        for _ in 0..900 {
            world.run(1);
            let turned = world.body(body).unwrap().rotation();
            assert!(rotation.angle_between(turned) < 2.01 / 60.0 && (world.angle(hinge) - angle).abs() < 2.01 / 60.0);
            (angle, rotation) = (world.angle(hinge), turned);
            assert!(angle.abs().to_degrees() < limit.abs() + 0.01);
        }
        assert_near(angle.to_degrees(), limit, 0.01);
        assert!(rotation.angle_between(degrees(Vec3::Y, limit)) < 1e-3);
    }
}

#[test]
fn a_hinge_counts_its_turns_however_fast_it_spins() {
    for speed in [3.0, -300.0, 1900.0] {
        let mut world = space();
        let (body, hinge) = mounted(&mut world, Hinge::default(), Vec3::Z);
        world.set_angular_velocity(body, Vec3::Z * speed).unwrap();
        world.run(120);
        assert_near(world.angle(hinge) / speed, 2.0, 1e-3);
    }
}

#[test]
fn a_motor_obeys_its_force_limit_and_reports_it() {
    let mut world = space();
    let (body, hinge) = mounted(&mut world, Hinge::new(Axis::FREE.motor(Motor::velocity(2.0, 2.0))), Vec3::Y);
    world.run(30);
    assert_near(world.spin(body).y, 1.0, 1e-3);
    assert_near(world.joint(hinge).unwrap().torque().y, 2.0, 1e-3);
    world.run(60);
    assert_near(world.spin(body).y, 2.0, 1e-4);

    let (cart, _) = mounted(&mut world, Slider::new(Axis::FREE.motor(Motor::velocity(-5.0, 12.0))), Vec3::X);
    world.remove(body).unwrap();
    world.run(60);
    assert_near(world.velocity(cart).x, -2.0, 1e-3);
}

#[test]
fn a_position_motor_goes_the_long_way_if_it_is_told_to() {
    let mut world = space();
    let (_, hinge) = mounted(&mut world, Hinge::new(Axis::FREE.motor(Motor::position(10.0, 1e4))), Vec3::Y);
    world.run(180);
    assert_near(world.angle(hinge), 10.0, 1e-3);
    world.set_joint_motor(hinge, Dof::AboutX, Motor::position(-3.5, 1e4)).unwrap();
    world.run(180);
    assert_near(world.angle(hinge), -3.5, 1e-3);
}

#[test]
fn a_position_motor_follows_a_moving_target_without_lag() {
    let mut world = space();
    let (_, slider) = mounted(&mut world, Slider::default(), Vec3::X);
    for tick in 0..120 {
        let motor = Motor::position((tick as f32 + 0.5) / 30.0, STRONG).speed(2.0).spring(Spring::new(2.0, 1.0));
        world.set_joint_motor(slider, Dof::X, motor).unwrap();
        world.run(1);
    }
    assert_near(world.travel(slider), 4.0, 0.01);
}

#[test]
fn a_spring_swings_at_its_frequency_and_dies_away_at_its_damping_whatever_the_mass() {
    for (mass, ratio) in [(0.01, 0.0), (5000.0, 0.0), (1.0, 0.1)] {
        let mut world = world_with(|settings| (settings.gravity, settings.sleep) = (Vec3::ZERO, false));
        let door = world.add(dynamic(cuboid(1.0, 2.0, 0.1), [0.5, 0.0, 0.0]).mass(mass));
        let axis = Axis::FREE.spring(Spring::new(1.5, ratio)).rest(0.5);
        let hinge = world.join(JointDef::to_world(Hinge::new(axis), door).anchor([0.0, 0.0, 0.0]).axis(Vec3::Y));
        for tick in 1..=240 {
            world.run(1);
            let (phase, damped) = (TAU * 1.5 * tick as f32 / 60.0, math::sqrt(1.0 - ratio * ratio));
            let (sin, cos) = math::sin_cos(phase * damped);
            assert_near(
                world.angle(hinge),
                0.5 - 0.5 * math::exp(-ratio * phase) * (cos + ratio / damped * sin),
                0.025,
            );
        }
    }
}

#[test]
fn springs_and_soft_limits_sag_by_the_load_over_their_stiffness() {
    let spring = Spring::with_stiffness(600.0, 100.0);
    for (axis, start) in
        [(Axis::FREE.spring(spring), 0.0), (Axis::FREE.limits(Limits::new(-0.3, 0.3).soft(spring)), -0.3)]
    {
        let mut world = sleepless();
        let (_, slider) = mounted(&mut world, Slider::new(axis), Vec3::Y);
        world.run(240);
        assert_near(world.travel(slider), start - 6.0 * G / 600.0, 1e-4);
        assert_near(world.joint(slider).unwrap().force().y, 6.0 * G, 0.01);
    }
}

#[test]
fn a_spring_of_any_stiffness_is_stable() {
    for (hertz, count) in [30.0, 100.0, 1e6].into_iter().flat_map(|hertz| [1, 2, 5].map(|count| (hertz, count))) {
        let mut world = sleepless();
        let links = chain(&mut world, Hinge::new(Axis::FREE.spring(Spring::new(hertz, 0.0))), &vec![1.0; count]);
        let gain = world.peak(600, |world| energy(world, &links, LINK));
        assert!(gain < 0.01 * G * LINK.x * count as f32, "{gain} J at {hertz} Hz, {count} links");
    }
}

#[test]
fn friction_holds_up_to_its_limit_and_then_slips_against_it() {
    for (friction, acceleration) in [(6.1 * G, 0.0), (4.0 * G, -G / 3.0)] {
        let mut world = sleepless();
        let (body, slider) = mounted(&mut world, Slider::new(Axis::FREE.friction(friction)), Vec3::Y);
        world.run(120);
        assert_near(world.velocity(body).y, 2.0 * acceleration, 1e-3);
        assert_near(world.travel(slider), 2.0 * acceleration, 1e-4 - 0.005 * acceleration);
    }
}

#[test]
fn a_hard_limit_stops_a_blow_without_a_bounce() {
    let mut world = space();
    let (body, slider) = mounted(&mut world, Slider::new(Axis::FREE.limits(-1.0..=1.0)), Vec3::X);
    world.set_velocity(body, [200.0, 0.0, 0.0]).unwrap();
    assert!(world.peak(30, |world| world.travel(slider)) < 1.001);
    assert_near(world.travel(slider), 1.0, 1e-3);
}

#[test]
fn a_slow_motor_keeps_its_body_awake_until_it_reaches_its_limit() {
    let mut world = space();
    let axis = Axis::FREE.limits(0.0..=0.1).motor(Motor::velocity(0.01, 100.0));
    let (body, hinge) = mounted(&mut world, Hinge::new(axis), Vec3::Y);
    world.run(700);
    assert_near(world.angle(hinge), 0.1, 1e-4);
    assert!(world.sleeps(body));
}

#[test]
fn a_door_does_not_sleep_on_its_way_back_within_new_limits() {
    let mut world = World::new();
    let (door, hinge) = mounted(&mut world, Hinge::default(), Vec3::Y);
    world.set_joint_limits(hinge, Dof::AboutX, Some(Limits::new(2.0, 2.5))).unwrap();
    world.run(600);
    assert!(world.sleeps(door) && (1.99..2.51).contains(&world.angle(hinge)), "it is at {}", world.angle(hinge));
}

#[test]
fn a_weak_motor_does_not_sleep_short_of_its_target() {
    let mut world = World::new();
    let (body, hinge) = mounted(&mut world, Hinge::new(Axis::FREE.motor(Motor::position(0.3, 0.02))), Vec3::Y);
    for _ in 0..3600 {
        world.run(1);
        assert!(!world.sleeps(body) || (world.angle(hinge) - 0.3).abs() < 0.01, "it sleeps at {}", world.angle(hinge));
    }
    assert_ne!(world.angle(hinge), 0.0);
}
