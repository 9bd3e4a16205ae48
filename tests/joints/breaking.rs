//! A joint breaks when its load passes its threshold, at any rate of ticks, and then lets go cleanly.

use samestep::joint::{Ball, Distance, Fixed, Hinge, JointDef, JointKind};
use samestep::math::Vec3;
use samestep::{Event, World};

use crate::rig::*;

fn breaks(world: &World) -> usize {
    world.events().iter().filter(|event| matches!(event, Event::Broken { .. })).count()
}

#[test]
fn ten_kilograms_hold_at_103_newtons_and_fall_straight_at_93() {
    let kinds = [JointKind::from(Ball::new()), Fixed::new().into(), Hinge::default().into(), Distance::rope().into()];
    for (rate, kind) in [30, 60, 240].into_iter().flat_map(|rate| kinds.iter().map(move |kind| (rate, kind))) {
        // Eased on in a second, and put on all at once.
        for (threshold, easing) in [(103.0, rate), (93.0, rate), (103.0, 1), (93.0, 1)] {
            let mut world = world_with(|settings| settings.rate = rate as f32);
            let weight = world.add(dynamic(cube(0.2), [0.0, -0.5, 0.0]).mass(10.0));
            let joint = JointDef::to_world(kind.clone(), weight).break_force(threshold);
            let top = if kind.name() == "distance" { [0.0, 1.0, 0.0] } else { [0.0, 0.0, 0.0] };
            let joint = world.join(joint.anchors(top, [0.0, 0.0, 0.0]));
            let mut count = 0;
            for tick in 1..=3 * rate {
                world.set_gravity_scale(weight, tick.min(easing) as f32 / easing as f32).unwrap();
                world.run(1);
                count += breaks(&world);
            }
            let (view, place) = (world.joint(joint).unwrap(), world.place(weight));
            assert_eq!((count, view.is_broken()), (usize::from(threshold < 100.0), threshold < 100.0), "{rate}");
            assert_eq!((place.x, place.z, world.spin(weight)), (0.0, 0.0, Vec3::ZERO));
            if view.is_broken() {
                assert!(place.y < -15.0 && view.force() == Vec3::ZERO && !view.is_enabled());
            } else {
                assert_near(place.y, -0.5, 1e-3);
                assert_near(view.force().y, 10.0 * G, 0.1);
            }
        }
    }
}

#[test]
fn a_bracket_breaks_by_its_torque_and_can_be_mended() {
    let mut world = World::new();
    let shelf = chain(&mut world, Fixed::new(), &[4.0])[0];
    let (joint, torque) = (world.joints().next().unwrap().id(), 4.0 * G * 0.5 * LINK.x);
    world.set_joint_break_limits(joint, STRONG, 1.02 * torque).unwrap();
    world.run(60);
    assert!(world.sleeps(shelf));
    assert_near(world.joint(joint).unwrap().torque().z, torque, 0.01);

    world.set_joint_break_limits(joint, STRONG, 0.98 * torque).unwrap();
    world.run(1);
    let Some(&Event::Broken { joint: broken, torque: felt, .. }) = world.events().last() else { panic!() };
    assert!(broken == joint && (felt.z - torque).abs() < 0.01);
    world.run(10);
    assert!(world.place(shelf).y < -0.1);

    world.set_joint_break_limits(joint, STRONG, STRONG).unwrap();
    world.set_joint_enabled(joint, true).unwrap();
    world.run(10);
    assert!(world.widest_gap() < 1e-3 && !world.joint(joint).unwrap().is_broken());
}

#[test]
fn each_link_of_a_hanging_chain_reports_what_is_below_it() {
    let mut world = world_with(|settings| settings.gravity = Vec3::X * G);
    chain(&mut world, Ball::new(), &[1.0, 1.0, 1.0, 1.0, 200.0]);
    world.run(1);
    for (joint, below) in world.joints().zip([204.0, 203.0, 202.0, 201.0, 200.0]) {
        assert_near(joint.force().x / G, -below, 0.5);
    }
}
