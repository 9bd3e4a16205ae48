//! Joints hold under great loads, at long levers and at high speed, and add no energy.

use samestep::Locks;
use samestep::joint::{Axis, Ball, Distance, Fixed, Hinge, JointDef, JointKind, Slider};
use samestep::math::Vec3;

use crate::rig::*;

fn masses(links: usize, last: f32) -> Vec<f32> {
    [vec![1.0; links - 1], vec![last]].concat()
}

#[test]
fn a_chain_carries_a_heavy_end_and_gains_no_energy() {
    for (count, last) in [(2, 100.0), (5, 1.0), (8, 20.0), (12, 50.0), (12, 100.0), (30, 100.0), (12, 1000.0)] {
        for kind in [JointKind::from(Ball::new()), Hinge::default().into()] {
            let mut world = sleepless();
            let links = chain(&mut world, kind.clone(), &masses(count, last));
            let (mut gap, fall) = (0.0, G * LINK.x * count as f32 * (last + 0.5 * count as f32));
            let gain = world.peak(600, |world| {
                gap = greatest([gap, world.widest_gap()].into_iter());
                energy(world, &links, LINK) / fall
            });
            assert!(gap < 0.03 * LINK.x && gain < 0.01, "{count} links, {last} kg, {kind:?}: gap {gap}, gain {gain}");
        }
    }
}

#[test]
fn a_light_arm_holds_a_heavy_weight_level() {
    let stopped = Hinge::new(Axis::FREE.limits(0.0..=1.0));
    for kind in [JointKind::from(Fixed::new()), stopped.into(), Slider::default().into()] {
        for masses in [masses(2, 100.0), masses(4, 100.0), masses(10, 1.0)] {
            let mut world = sleepless();
            let links = chain(&mut world, kind.clone(), &masses);
            let droop = world.peak(300, |world| -world.place(links[links.len() - 1]).y);
            assert!(droop < 0.01, "{droop} m with {masses:?} and {kind:?}");
        }
    }
}

#[test]
fn a_small_body_is_held_at_a_long_lever() {
    let stopped = Hinge::new(Axis::FREE.limits(0.0..=1.0));
    for lever in [1.0, 10.0, 50.0] {
        for kind in [JointKind::from(Fixed::new()), stopped.into(), Ball::new().into(), Hinge::default().into()] {
            let mut world = sleepless();
            let (size, swings) =
                (Vec3::new(0.2, 0.15, 0.1), kind == Ball::new().into() || kind == Hinge::default().into());
            let bob = world.add(dynamic(cuboid(size.x, size.y, size.z), [lever, 0.0, 0.0]).mass(1.0));
            world.join(JointDef::to_world(kind.clone(), bob).anchor([0.0, 0.0, 0.0]).axis(Vec3::Z));
            let (mut worst, mut gain) = (0.0, 0.0);
            for _ in 0..900 {
                world.run(1);
                let error = if swings { world.widest_gap() } else { (world.place(bob) - Vec3::X * lever).length() };
                worst = greatest([worst, error].into_iter());
                gain = greatest([gain, energy(&world, &[bob], size) / (G * lever)].into_iter());
            }
            assert!(worst < 2e-3 && gain < 0.01, "{kind:?} at {lever} m: error {worst}, gain {gain}");
        }
    }
}

#[test]
fn a_pendulum_keeps_its_energy() {
    let mut world = sleepless();
    let links = chain(&mut world, Ball::new(), &[1.0]);
    world.set_velocity(links[0], [0.0, 0.0, 0.3]).unwrap();
    let (start, swing) = (energy(&world, &links, LINK), 0.5 * LINK.x * G);
    let gain = world.peak(3600, |world| energy(world, &links, LINK) - start);
    assert!(gain < 0.01 * swing, "it gains {gain} J");
    assert!(start - energy(&world, &links, LINK) < 0.1 * swing, "it loses over a tenth in a minute");
}

#[test]
fn a_free_tangle_keeps_its_momentum_and_gains_no_energy() {
    let mut world = space();
    let links = chain(&mut world, Ball::new(), &[1.0, 3.0, 0.5, 2.0]);
    let first = world.joints().next().unwrap().id();
    world.remove_joint(first).unwrap();
    world.set_velocity(links[0], [1.0, 6.0, -3.0]).unwrap();
    world.set_angular_velocity(links[2], [20.0, 5.0, -9.0]).unwrap();
    world.run(1);
    let start = energy(&world, &links, LINK);
    let most = world.peak(1200, |world| energy(world, &links, LINK));
    assert!(most < 1.01 * start, "{start} J grew to {most} J");
    let momentum =
        links.iter().fold(Vec3::ZERO, |sum, &link| sum + world.velocity(link) * world.body(link).unwrap().mass());
    assert!((momentum - Vec3::new(1.0, 6.0, -3.0)).length() < 0.01);
}

#[test]
fn a_whirling_weight_stays_on_its_rope_and_keeps_its_speed() {
    for kind in [Distance::rod(), Distance::rope()] {
        let mut world = space();
        let weight = world.add(dynamic(sphere(0.1), [2.0, 0.0, 0.0]).velocity([0.0, 40.0, 0.0]).mass(3.0));
        let rope = world.join(JointDef::to_world(kind, weight).anchors([0.0, 0.0, 0.0], [2.0, 0.0, 0.0]));
        assert!(world.peak(600, |world| world.travel(rope)) < 0.03);
        assert_near(world.velocity(weight).length(), 40.0, 1.0);
        assert_near(world.joint(rope).unwrap().force().length(), 3.0 * 40.0 * 40.0 / 2.0, 150.0);
    }
}

#[test]
fn joints_work_between_bodies_that_are_locked_to_a_plane() {
    let mut world = sleepless();
    let links = chain(&mut world, Hinge::default(), &[1.0; 3]);
    links.iter().for_each(|&link| world.set_locks(link, Locks::XY_PLANE).unwrap());
    let gap = world.peak(300, Jointed::widest_gap);
    let load =
        world.peak(60, |world| greatest(world.joints().map(|joint| joint.force().length() + joint.torque().length())));
    assert!(gap < 0.01 && load < 30.0 * 3.0 * G, "gap {gap}, load {load}");
}

#[test]
fn a_hub_with_more_joints_than_colours_holds_them_all() {
    let mut world = sleepless();
    let (hub, top) = mounted(&mut world, Fixed::new(), Vec3::X);
    for index in 0..80 {
        let x = 0.012 * index as f32 - 0.474;
        let bead = world.add(dynamic(sphere(0.005), [x, -1.0, 0.0]).mass(0.05));
        world.join(JointDef::new(Ball::new(), hub, bead).anchor([x, -0.5, 0.0]));
    }
    assert!(world.peak(60, Jointed::widest_gap) < 1e-3);
    assert_eq!(world.stats().braced_joints, 0, "so some of the 81 found no colour");
    assert_near(world.joint(top).unwrap().force().y, (6.0 + 80.0 * 0.05) * G, 0.05);
}
