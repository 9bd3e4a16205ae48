//! The three axes of a six-degree joint are alike: none is singular, whatever the other two do.

use samestep::joint::{Axis, Dof, Motor, SixDof};
use samestep::math::{Quat, Vec3};

use crate::rig::*;

const TURNS: [(Dof, Vec3); 3] = [(Dof::AboutX, Vec3::X), (Dof::AboutY, Vec3::Y), (Dof::AboutZ, Vec3::Z)];

/// Joints with `axis` on one degree of freedom, and each pair of rules on the other two that turn.
fn joints(dof: Dof, axis: Axis) -> impl Iterator<Item = SixDof> {
    let rules = [
        Axis::LOCKED,
        Axis::FREE,
        Axis::FREE.limits(-0.1..=0.1),
        Axis::FREE.motor(Motor::position(0.0, 1e4)),
        Axis::FREE.motor(Motor::velocity(0.0, 1e4)),
    ];
    let others: Vec<Dof> = TURNS.iter().map(|&(other, _)| other).filter(|&other| other != dof).collect();
    let pairs = rules.into_iter().flat_map(move |first| rules.map(|second| (first, second)));
    pairs.map(move |(first, second)| SixDof::LOCKED.with(dof, axis).with(others[0], first).with(others[1], second))
}

#[test]
fn a_motor_turns_ten_radians_in_ten_seconds_about_each_axis() {
    for (dof, direction) in TURNS {
        for kind in joints(dof, Axis::FREE.motor(Motor::velocity(1.0, 1e4))) {
            let mut world = space();
            let (body, joint) = mounted(&mut world, kind, Vec3::X);
            world.set_angular_velocity(body, [0.0005, 0.0005, -0.0005]).unwrap();
            assert!(world.peak(600, |world| (world.spin(body) - direction).length()) < 0.01, "{:?}", kind.angular);
            assert_near(world.joint(joint).unwrap().coordinate(dof), 10.0, 0.01);
            assert!(world.body(body).unwrap().rotation().angle_between(Quat::from_axis_angle(direction, 10.0)) < 0.03);
        }
    }
}

#[test]
fn each_axis_settles_on_any_target() {
    for (dof, direction) in TURNS {
        for kind in joints(dof, Axis::FREE.motor(Motor::position(0.0, 1e4))) {
            let mut world = space();
            let (body, joint) = mounted(&mut world, kind, Vec3::X);
            for target in [90.0_f32, -90.0, 135.0, -135.0, 170.0, -170.0] {
                world.set_joint_motor(joint, dof, Motor::position(target.to_radians(), 1e4)).unwrap();
                world.run(60);
                let error = world.body(body).unwrap().rotation().angle_between(degrees(direction, target));
                assert!(error.to_degrees() < 0.1, "{target}° is missed by {error} rad: {kind:?}");
                assert_near(world.joint(joint).unwrap().coordinate(dof).to_degrees(), target, 0.1);
            }
        }
    }
}

#[test]
fn three_targets_at_once_read_back_as_they_were_given() {
    for limits in [None, Some((-2.5..=2.5).into())] {
        let (mut world, targets, mut kind) = (space(), [2.0, -1.0, 1.5], SixDof::FREE);
        for (index, target) in targets.into_iter().enumerate() {
            kind.angular[index] = Axis::FREE.motor(Motor::position(target, 1e3));
            (kind.angular[index].limits, kind.linear[index]) = (limits, kind.angular[index]);
        }
        let (body, joint) = mounted(&mut world, kind, Vec3::X);
        world.run(300);
        assert!((world.place(body) - Vec3::from(targets)).length() < 1e-3);
        for ((dof, _), target) in TURNS.into_iter().zip(targets) {
            assert_near(world.joint(joint).unwrap().coordinate(dof), target, 1e-3);
        }
    }
}

#[test]
fn limits_hold_on_all_six_axes_of_a_tumbling_body() {
    let (mut world, mut kind) = (sleepless(), SixDof::FREE);
    kind.linear = [Axis::FREE.limits(-0.2..=0.3); 3];
    kind.angular = [Axis::FREE.limits(-0.6..=0.9); 3];
    let (body, joint) = mounted(&mut world, kind, Vec3::new(1.0, 2.0, 3.0));
    for kick in [[9.0, -4.0, 6.0], [-7.0, 8.0, 3.0], [2.0, 5.0, -9.0]] {
        world.set_velocity(body, kick).unwrap();
        world.set_angular_velocity(body, kick).unwrap();
        for _ in 0..60 {
            world.run(1);
            let view = world.joint(joint).unwrap();
            [Dof::X, Dof::Y, Dof::Z].into_iter().for_each(|dof| assert_near(view.coordinate(dof), 0.05, 0.251));
            TURNS.into_iter().for_each(|(dof, _)| assert_near(view.coordinate(dof), 0.15, 0.755));
        }
    }
}
