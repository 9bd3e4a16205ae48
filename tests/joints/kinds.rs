//! Each kind of joint does what its mechanism does.

use samestep::joint::*;
use samestep::math::{self, Quat, Vec3};
use samestep::{BodyId, World};

use crate::rig::*;

/// A disc of 2 kg and half a metre in radius, whose moment of inertia about y is 0.25 kg·m².
fn disc(world: &mut World, place: [f32; 3]) -> BodyId {
    world.add(dynamic(samestep::Shape::cylinder(0.5, 0.1).unwrap(), place).mass(2.0))
}

#[test]
fn a_rod_pushes_a_rope_goes_slack_and_a_spring_stretches() {
    let spring = Distance::spring(Spring::with_stiffness(100.0, 20.0));
    for (kind, start, end) in [
        (Distance::rod(), 2.0, 2.0),
        (Distance::rope(), 2.0, -2.0),
        (Distance::rope().length(3.0), -1.0, -3.0),
        (spring, -2.0, -2.0 - G / 100.0),
    ] {
        let mut world = sleepless();
        let weight = world.add(dynamic(sphere(0.1), [0.0, start, 0.0]).mass(1.0));
        world.join(JointDef::to_world(kind, weight).anchors([0.0, 0.0, 0.0], [0.0, start, 0.0]));
        world.run(240);
        assert_near(world.place(weight).y, end, 1e-3);
    }
}

#[test]
fn a_soft_weld_bends_by_its_load() {
    let mut world = sleepless();
    let kind = Fixed::new().linear(Spring::with_stiffness(2000.0, 200.0)).angular(Spring::with_stiffness(100.0, 10.0));
    chain(&mut world, kind, &[2.0]);
    world.run(240);
    let joint = world.joints().next().unwrap();
    assert_near(joint.angle(), -2.0 * G * 0.25 / 100.0, 2e-4);
    assert_near(joint.coordinate(Dof::Y), -2.0 * G / 2000.0, 1e-4);
}

#[test]
fn an_elliptical_cone_stops_at_its_rim_in_every_direction_wherever_its_centre_is() {
    for centre in [Vec3::X, Vec3::new(1.0, 0.2, -0.15)] {
        for step in 0..12 {
            let (mut world, (z, y)) = (space(), math::sin_cos(step as f32 * 0.55));
            let (body, joint) = mounted(&mut world, ConeTwist::new(0.4, 2.0).centre(centre).twist(-0.3..=0.5), Vec3::X);
            world.set_angular_velocity(body, Vec3::new(0.3 * y, y, z) * 6.0).unwrap();
            let furthest = world.peak(120, |world| {
                let [twist, y, z] =
                    [Dof::AboutX, Dof::AboutY, Dof::AboutZ].map(|dof| world.joint(joint).unwrap().coordinate(dof));
                assert_near(twist, 0.1, 0.41);
                let along = world.body(body).unwrap().rotation() * Vec3::X;
                assert_near(math::cos(math::sqrt(y * y + z * z)), along.dot(centre.normalize_or_zero()), 1e-3);
                math::sqrt(y * y / 0.16 + z * z / 4.0)
            });
            assert_near(furthest, 1.0, 0.01);
        }
    }
}

#[test]
fn a_ball_and_a_leaning_cone_drive_to_their_targets() {
    let (spring, target) = (Spring::new(5.0, 1.0), degrees([0.3, 1.0, -0.5], 60.0));
    let cone = ConeTwist::new(1.5, 1.5).centre([1.0, 0.0, -0.5]).drive(spring, Quat::IDENTITY);
    for kind in [JointKind::from(Ball::new().drive(spring, Quat::IDENTITY)), cone.into()] {
        let mut world = space();
        let (body, joint) = mounted(&mut world, kind, Vec3::X);
        world.set_joint_target(joint, target, None).unwrap();
        world.run(60);
        assert!(world.body(body).unwrap().rotation().angle_between(target) < 1e-3);
        assert!(world.joint(joint).unwrap().rotation().angle_between(target) < 1e-3);
    }
}

#[test]
fn a_motor_joint_reaches_its_pose_unless_a_wall_is_in_the_way() {
    let (mut world, drive) = (space(), Some(Drive::new(Spring::new(2.0, 1.0), 300.0)));
    let (body, joint) = mounted(&mut world, PoseMotor::new(drive, drive), Vec3::X);
    world.add(fixed(cuboid(1.0, 20.0, 20.0), [3.0, 0.0, 0.0]));
    world.set_joint_target(joint, degrees(Vec3::X, 170.0), Some(Vec3::new(1.0, 2.0, -1.0))).unwrap();
    world.run(120);
    assert!((world.place(body) - Vec3::new(1.0, 2.0, -1.0)).length() < 1e-3);
    assert_near(world.angle(joint).to_degrees(), 170.0, 0.1);

    world.set_joint_target(joint, degrees(Vec3::X, 170.0), Some(Vec3::new(9.0, 2.0, -1.0))).unwrap();
    world.run(120);
    assert_near(world.place(body).x, 2.0, 0.005);
    assert_near(world.joint(joint).unwrap().force().x, 300.0, 0.1);
}

#[test]
fn a_car_sits_on_its_springs_drives_at_its_wheels_speed_and_steers_round_its_circle() {
    let mut world = sleepless();
    world.add(fixed(cuboid(2000.0, 1.0, 2000.0), [0.0, -0.5, 0.0]));
    let car = world.add(dynamic(cuboid(1.4, 0.3, 3.0), [0.0, 0.6, 0.0]).mass(800.0));
    let strut = Wheel::new(Axis::FREE.spring(Spring::with_stiffness(30_000.0, 3000.0)).limits(-0.2..=0.2));
    let wheels = [(-0.8, 1.25), (0.8, 1.25), (-0.8, -1.25), (0.8, -1.25)].map(|(x, z)| {
        let wheel = world.add(dynamic(samestep::ColliderDef::new(sphere(0.35)).friction(2.0), [x, 0.35, z]).mass(20.0));
        let steering = if z > 0.0 {
            Axis::FREE.motor(Motor::position(0.0, 1e4).spring(Spring::new(30.0, 1.0)))
        } else {
            Axis::LOCKED
        };
        world.join(JointDef::new(strut.steering(steering), car, wheel))
    });
    world.run(180);
    wheels
        .iter()
        .for_each(|&wheel| assert_near(world.joint(wheel).unwrap().coordinate(Dof::Y), 200.0 * G / 30_000.0, 1e-3));

    world.set_joint_motor(wheels[2], Dof::AboutX, Motor::velocity(100.0, 400.0)).unwrap();
    world.set_joint_motor(wheels[3], Dof::AboutX, Motor::velocity(100.0, 400.0)).unwrap();
    world.run(1200);
    assert_near(world.velocity(car).z, 35.0, 0.1);
    assert_near(world.place(car).x, 0.0, 1.0);

    world.set_joint_motor(wheels[2], Dof::AboutX, Motor::velocity(10.0, 800.0)).unwrap();
    world.set_joint_motor(wheels[3], Dof::AboutX, None).unwrap();
    world.run(1200);
    for (wheel, x) in [(wheels[0], -0.8), (wheels[1], 0.8)] {
        let motor = Motor::position(math::atan2(2.5, 10.0 - x), 1e4).spring(Spring::new(30.0, 1.0));
        world.set_joint_motor(wheel, Dof::AboutY, motor).unwrap();
    }
    world.run(240);
    assert_near(world.spin(car).y, 3.5 / 10.8, 0.01);
}

#[test]
fn a_parallel_joint_keeps_a_body_upright_and_lets_it_turn_and_fall() {
    let mut world = sleepless();
    let (stiff, soft) =
        (world.add(dynamic(cube(1.0), [0.0, 0.0, 0.0])), world.add(dynamic(cube(1.0), [5.0, 0.0, 0.0])));
    world.join(JointDef::to_world(Parallel::new(), stiff));
    world.join(JointDef::to_world(Parallel::new().drive(Spring::new(2.0, 1.0)), soft));
    world.teleport(soft, [5.0, 0.0, 0.0], degrees(Vec3::Z, 160.0)).unwrap();
    world.set_angular_velocity(stiff, [4.0, 2.0, -3.0]).unwrap();
    world.run(120);
    for body in [stiff, soft] {
        assert!((world.body(body).unwrap().rotation() * Vec3::Y - Vec3::Y).length() < 1e-3);
        assert_near(world.velocity(body).y, -2.0 * G, 1e-3);
    }
    assert_near(world.spin(stiff).y, 2.0, 1e-3);
}

#[test]
fn gears_keep_their_ratio_and_pass_on_their_inertia() {
    for ratio in [3.0, -0.5, 40.0] {
        let mut world = space();
        let wheels = [0.0, 1.2].map(|x| disc(&mut world, [x, 0.0, 0.0]));
        let hinges = wheels.map(|wheel| world.join(JointDef::to_world(Hinge::default(), wheel).axis(Vec3::Y)));
        world.join(JointDef::new(Gear::new(ratio), wheels[0], wheels[1]).axis(Vec3::Y));
        world.set_joint_motor(hinges[0], Dof::AboutX, Motor::velocity(1000.0, 1.0)).unwrap();
        world.run(600);
        assert_near(world.spin(wheels[0]).y * 0.25 * (1.0 + 1.0 / (ratio * ratio)), 10.0, 0.02);
        assert_near(world.angle(hinges[0]) + ratio * world.angle(hinges[1]), 0.0, 0.01);
    }
}

#[test]
fn a_gearbox_turns_freely_with_what_carries_it() {
    let mut world = space();
    let case = world.add(dynamic(cuboid(3.0, 0.1, 1.0), [0.0, -0.2, 0.0]).mass(10.0).angular_velocity([0.0, 2.0, 0.0]));
    let wheels = [-0.6, 0.6].map(|x| disc(&mut world, [x, 0.0, 0.0]));
    let hinges = wheels.map(|wheel| world.join(JointDef::new(Hinge::default(), case, wheel).axis(Vec3::Y)));
    world.join(JointDef::new(Gear::new(2.0), wheels[0], wheels[1]).axis(Vec3::Y));
    world.run(300);
    assert!(world.spin(case).y > 1.5 && world.angle(hinges[0]).abs() > 0.5);
    assert_near(world.angle(hinges[0]) + 2.0 * world.angle(hinges[1]), 0.0, 0.01);
}

#[test]
fn a_falling_rack_spins_its_pinion() {
    let mut world = sleepless();
    let (rack, slider) = mounted(&mut world, Slider::default(), Vec3::Y);
    let pinion = disc(&mut world, [0.0, 0.0, 2.0]);
    let hinge = world.join(JointDef::to_world(Hinge::default(), pinion).axis(Vec3::Y));
    world.join(JointDef::new(RackAndPinion::new(0.1), rack, pinion).axis(Vec3::Y));
    world.run(60);
    assert_near(world.velocity(rack).y, -G * 6.0 / (6.0 + 0.25 / 0.01), 0.005);
    assert_near(world.travel(slider), 0.1 * world.angle(hinge), 1e-3);
}

#[test]
fn a_pulley_accelerates_as_atwoods_machine_does() {
    for (ratio, masses) in [(1.0, [3.0, 1.0]), (2.0, [1.0, 2.0]), (4.0, [2.0, 100.0])] {
        let mut world = sleepless();
        let [a, b] = [0, 1].map(|side| world.add(dynamic(cube(0.2), [side as f32, 0.0, 0.0]).mass(masses[side])));
        let pulley = world.join(JointDef::new(Pulley::new([0.0, 30.0, 0.0], [1.0, 30.0, 0.0]).ratio(ratio), a, b));
        world.run(60);
        let tension = G * (1.0 + ratio) / (1.0 / masses[0] + ratio * ratio / masses[1]);
        assert_near(world.velocity(a).y, tension / masses[0] - G, 0.01);
        assert_near(world.joint(pulley).unwrap().force().y / (ratio * tension), 1.0, 0.01);
        assert_near(world.place(a).y + ratio * world.place(b).y, 0.0, 2e-3);
    }
}

#[test]
fn a_grab_lifts_what_it_is_strong_enough_for() {
    for (mass, height) in [(5.0, 2.0), (30.0, 0.25)] {
        let mut world = World::new();
        world.add(floor());
        let load = world.add(dynamic(cube(0.5), [0.0, 0.25, 0.0]).mass(mass));
        world.run(60);
        let hand =
            world.join(JointDef::to_world(Grab::new(200.0).hold(Spring::default()), load).anchor([0.0, 0.5, 0.0]));
        world.move_joint(hand, [0.0, 2.25, 0.0], Some(degrees(Vec3::Y, 40.0))).unwrap();
        world.run(300);
        assert_near(world.place(load).y, height, 0.005);
        assert!(
            world.body(load).unwrap().rotation().angle_between(degrees(Vec3::Y, 40.0)) < 0.01 && world.sleeps(load)
        );
    }
}

#[test]
fn joined_bodies_pass_through_each_other_unless_they_are_told_to_collide() {
    for (collides, is_enabled, passes) in [(false, true, true), (true, true, false), (false, false, false)] {
        for speed in [3.0, 900.0] {
            let mut world = space();
            let wall = world.add(fixed(cube(1.0), [2.0, 0.0, 0.0]));
            let ball = world.add(dynamic(sphere(0.1), [0.0, 0.0, 0.0]).velocity([speed, 0.0, 0.0]));
            world.join(JointDef::new(NoCollision::new(), wall, ball).collides(collides).enabled(is_enabled));
            world.run(120);
            assert_eq!(world.place(ball).x > 5.0, passes);
        }
    }
}
