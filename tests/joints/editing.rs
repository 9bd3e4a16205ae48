//! Joints come, go, change, sleep and roll back like the rest of the state, and bad ones are refused with their cause.

use samestep::joint::*;
use samestep::math::{Position, Quat, Vec3};
use samestep::{BodyId, BodyKind, DebugLayer, Error, JointId, Snapshot, World};

use crate::rig::*;

/// A chain that hangs straight and has fallen asleep.
fn sleeping_chain() -> (World, Vec<BodyId>, Vec<JointId>) {
    let mut world = world_with(|settings| settings.gravity = Vec3::X * G);
    let links = chain(&mut world, Hinge::default(), &[1.0; 3]);
    world.run(60);
    assert!(links.iter().all(|&link| world.sleeps(link)) && world.state().awake_joints().count() == 0);
    let joints = world.joints().map(|joint| joint.id()).collect();
    (world, links, joints)
}

#[test]
fn a_joint_made_broken_or_removed_in_a_predicted_tick_is_as_it_was_after_the_rollback() {
    let (mut world, links, joints) = sleeping_chain();
    world.set_joint_break_limits(joints[2], 500.0, STRONG).unwrap();
    world.set_velocity(links[2], [0.0, 1.0, 0.0]).unwrap();
    world.run(5);
    let describe =
        |world: &World| world.joints().map(|joint| format!("{joint:?} {}", joint.angle())).collect::<Vec<_>>();
    let (saved, seen) = (world.save(), describe(&world));
    world.run(30);
    let future = world.hash();

    let predictions: [&dyn Fn(&mut World); 4] = [
        &|world| _ = world.join(JointDef::new(Distance::rod(), links[0], links[2])),
        &|world| world.apply_impulse(links[2], [100.0, 0.0, 0.0]).unwrap(),
        &|world| world.remove_joint(joints[1]).unwrap(),
        &|world| world.remove(links[1]).unwrap(),
    ];
    for (predict, enabled) in predictions.into_iter().zip([4, 2, 2, 1]) {
        for snapshot in [saved.clone(), Snapshot::from_bytes(&saved.to_bytes()).unwrap()] {
            world.restore(&saved);
            predict(&mut world);
            world.run(8);
            assert_eq!(world.joints().filter(|joint| joint.is_enabled()).count(), enabled);
            world.restore(&snapshot);
            assert_eq!((describe(&world), world.hash()), (seen.clone(), saved.hash()));
            world.run(30);
            assert_eq!(world.hash(), future);
        }
    }
}

#[test]
fn a_bad_joint_is_refused_with_its_cause() {
    let (mut world, links, joints) = sleeping_chain();
    world.remove(links[2]).unwrap();
    let before = world.hash();
    let hinge = |axis: Axis| JointDef::new(Hinge::new(axis), links[0], links[1]);
    let refusals = [
        (JointDef::new(Ball::new(), links[0], links[0]), "needs two bodies"),
        (JointDef::new(Ball::new(), links[0], links[2]), "body number 2 does not exist"),
        (JointDef::new(Ball::new(), BodyId::from_key(u64::MAX), links[0]), "does not exist"),
        (hinge(Axis::FREE).axis(Vec3::ZERO), "the length of the axis is 0,"),
        (hinge(Axis::FREE).axis(Vec3::Z).normal(-Vec3::Z), "from the axis to the normal"),
        (hinge(Axis::FREE.limits(Limits::new(0.5, -0.5))), "reversed: the lower, 0.5, is above the upper, -0.5"),
        (hinge(Axis::FREE.limits(Limits::new(f32::INFINITY, f32::INFINITY))), "the lower limit is inf"),
        (hinge(Axis::LOCKED.friction(f32::NAN)), "friction is NaN"),
        (hinge(Axis::FREE.motor(Motor::velocity(1.0, -1.0))), "max_force is -1,"),
        (hinge(Axis::FREE.spring(Spring::new(-2.0, 1.0))), "frequency is -2,"),
        (hinge(Axis::FREE).anchor([f32::NAN, 0.0, 0.0]), "outside the world"),
        (hinge(Axis::FREE).break_force(-1.0), "break_force is -1,"),
        (hinge(Axis::FREE).key(u64::MAX), "too large"),
        (JointDef::to_world(ConeTwist::new(0.0, 1.0), links[0]), "half angle is 0,"),
        (JointDef::to_world(Gear::new(0.0), links[0]), "ratio is 0,"),
        (JointDef::to_world(Distance::rod().length(-1.0), links[0]), "length is -1,"),
    ];
    for (joint, cause) in refusals {
        let message = world.add_joint(joint).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
    assert!(matches!(world.remove_joint(joints[2]), Err(Error::NoSuchJoint { joint, .. }) if joint == joints[2]));
    assert!(matches!(
        world.set_joint_limits(joints[0], Dof::AboutX, Limits::new(1.0, 0.0)),
        Err(Error::ReversedLimits { .. })
    ));
    assert!(matches!(world.set_joint_motor(joints[0], Dof::Y, None), Err(Error::NoSuchAxis { kind: "hinge", .. })));
    assert!(matches!(world.set_joint_target(joints[0], Quat::IDENTITY, None), Err(Error::WrongJoint { .. })));
    assert_eq!(world.hash(), before);
}

#[test]
fn whatever_changes_a_sleeping_chain_wakes_it_and_what_changes_nothing_does_not() {
    let (mut world, links, joints) = sleeping_chain();
    let (asleep, hash) = (world.save(), world.hash());
    world.set_joint_motor(joints[0], Dof::AboutX, None).unwrap();
    world.set_joint_enabled(joints[0], true).unwrap();
    assert_eq!(world.hash(), hash);

    type Change<'a> = &'a dyn Fn(&mut World) -> Result<(), Error>;
    let changes: [Change<'_>; 6] = [
        &|world| world.remove_joint(joints[0]),
        &|world| world.set_joint_enabled(joints[0], false),
        &|world| world.remove(links[0]),
        &|world| world.set_enabled(links[1], false),
        &|world| world.move_joint(joints[0], [1.0, 0.0, 0.0], None),
        &|world| world.set_joint_kind(joints[0], Parallel::new()),
    ];
    for change in changes {
        world.restore(&asleep);
        change(&mut world).unwrap();
        world.run(30);
        assert!(world.place(links[2]).x > 2.2);
    }
}

#[test]
fn a_sleeper_follows_the_body_that_it_hangs_on_whatever_its_kind() {
    for kind in [BodyKind::Static, BodyKind::Kinematic] {
        let mut world = World::new();
        let hook = world.add(samestep::BodyDef::new(kind, cube(0.1)).rotation(degrees(Vec3::X, 30.0)));
        let lamp = world.add(dynamic(sphere(0.2), [0.0, -1.0, 0.0]));
        let joint = world.join(JointDef::new(Fixed::new(), hook, lamp));
        world.run(60);
        assert!(world.sleeps(lamp));
        if kind == BodyKind::Kinematic {
            world.set_velocity(hook, [0.0, 0.01, 0.0]).unwrap();
        } else {
            world.teleport(hook, [0.0, 0.02, 0.0], degrees(Vec3::X, 30.0)).unwrap();
        }
        world.run(120);
        assert_near(world.place(lamp).y, -0.98, 1e-3);

        world.set_enabled(hook, false).unwrap();
        world.run(10);
        assert!(world.place(lamp).y < -1.1 && world.joint(joint).unwrap().force() == Vec3::ZERO);
        world.set_enabled(hook, true).unwrap();
        world.run(10);
        assert!(world.widest_gap() < 1e-3);
    }
}

#[test]
fn a_key_names_a_joint_whenever_it_is_made_and_a_reused_key_inherits_nothing() {
    let run = |order: [u64; 2], is_reused: bool| {
        let mut world = World::new();
        let [a, b] = [0.0, 2.0].map(|x| world.add(dynamic(cube(1.0), [x, 0.0, 0.0])));
        let joint = |key: u64| {
            if key == 0 { JointDef::to_world(Ball::new(), a) } else { JointDef::new(Ball::new(), a, b) }.key(key)
        };
        if is_reused {
            world.join(JointDef::to_world(Fixed::new(), b).key(0));
            assert!(matches!(world.add_joint(joint(0)), Err(Error::KeyInUse { key: 0, .. })));
            world.remove_joint(JointId::from_key(0)).unwrap();
        }
        order.into_iter().for_each(|key| assert_eq!(world.join(joint(key)), JointId::from_key(key)));
        world.run(20);
        assert_eq!(world.state().joints_of(b).count(), 1);
        world.hash()
    };
    assert_eq!([run([1, 0], false), run([0, 1], true)], [run([0, 1], false); 2]);
}

#[test]
fn shifting_the_origin_moves_the_places_that_joints_hang_from() {
    let build = || {
        let (mut world, ..) = sleeping_chain();
        let [a, b] = [3.0, 4.0].map(|y| world.add(dynamic(cube(0.2), [0.0, y, 0.3]).mass(y)));
        world.join(JointDef::new(Pulley::new([-5.0, 3.0, 0.0], [-5.0, 4.0, 0.0]), a, b));
        world.run(5);
        world.join(JointDef::to_world(Grab::new(5.0), a));
        world
    };
    let (mut early, mut late) = (build(), build());
    early.shift_origin([1e5, -3.0, 7.0]).unwrap();
    for world in [&mut early, &mut late] {
        world.set_gravity([G, 1.0, 0.0]).unwrap();
        world.run(30);
    }
    late.shift_origin([1e5, -3.0, 7.0]).unwrap();
    assert_eq!(early.hash(), late.hash());
}

#[test]
fn frames_make_a_joint_whatever_the_bodies_poses() {
    let mut world = space();
    let body = world.add(dynamic(cube(1.0), [0.3, 0.1, 0.0]).rotation(degrees(Vec3::Z, 20.0)));
    let frames = [Frame::new([1.0, 0.0, 0.0], degrees(Vec3::Y, 90.0)), Frame::new([0.0, 0.5, 0.0], Quat::IDENTITY)];
    let joint = world.join(JointDef::to_world(Fixed::new(), body).frames(frames[0], frames[1]));
    world.run(30);
    assert!((world.place(body) - Vec3::new(1.0, -0.5, 0.0)).length() < 1e-3);
    assert!(world.body(body).unwrap().rotation().angle_between(frames[0].rotation) < 1e-3);
    world.set_joint_frames(joint, [frames[0], Frame::default()]).unwrap();
    world.run(30);
    assert!((world.place(body) - Vec3::X).length() < 1e-3);
}

#[test]
fn debug_lines_show_the_frames_and_the_limits() {
    let ends = |kind: JointKind| {
        let (mut world, mut ends) = (space(), Vec::new());
        mounted(&mut world, kind, Vec3::X);
        world.state().debug_lines(DebugLayer::Joints, |line| ends.push(line.to - Position::ORIGIN));
        move |point: Vec3| ends.iter().any(|&end| (end - point).length() < 1e-4)
    };
    let hinge = ends(Hinge::new(Axis::FREE.limits(-0.5..=1.0)).into());
    let pointer = |angle: f32| Quat::from_axis_angle(Vec3::X, angle) * Vec3::Y * 0.2;
    assert!(
        hinge(Vec3::X * 0.2)
            && hinge(Vec3::Y * 0.1)
            && hinge(pointer(-0.5))
            && hinge(pointer(1.0))
            && !hinge(pointer(1.0625))
    );
    let slider = ends(Slider::new(Axis::FREE.limits(-1.0..=3.0)).into());
    assert!(slider(-Vec3::X) && slider(Vec3::X * 3.0));
    let cone = ends(ConeTwist::new(0.4, 0.9).into());
    assert!(
        [(Vec3::Y, -0.4), (Vec3::Z, 0.9)]
            .into_iter()
            .all(|(axis, angle)| cone(Quat::from_axis_angle(axis, angle) * Vec3::X * 0.2))
    );
}
