//! Joints hold under great loads, at long levers and at high speed, and add no energy.

use samestep::joint::{Axis, Ball, ConeTwist, Distance, Fixed, Hinge, JointDef, JointKind, Slider, Spring};
use samestep::math::{Random, Vec3};
use samestep::{BodyId, ColliderDef, Filter, Locks};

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
        let bead = world.add(dynamic(sphere(0.005), [x, -0.51, 0.0]).mass(0.05));
        world.join(JointDef::new(Ball::new(), hub, bead).anchor([x, -0.5, 0.0]));
    }
    assert!(world.peak(60, Jointed::widest_gap) < 1e-3);
    assert_eq!(world.stats().braced_joints, 0, "so some of the 81 found no colour");
    assert_near(world.joint(top).unwrap().force().y, (6.0 + 80.0 * 0.05) * G, 0.05);
}

#[test]
fn a_bracket_of_thin_rods_keeps_its_shape() {
    let stopped = Hinge::new(Axis::FREE.limits(0.0..=1.0));
    for root in [JointKind::from(Fixed::new()), stopped.into()] {
        let mut world = sleepless();
        let arm = world.add(dynamic(cuboid(1.0, 0.03, 0.03), [0.5, 0.0, 0.0]).mass(1.0));
        let tip = world.add(dynamic(cuboid(0.03, 0.03, 1.0), [1.0, 0.0, 0.5]).mass(1.0));
        world.join(JointDef::to_world(root.clone(), arm).anchor([0.0, 0.0, 0.0]).axis(Vec3::Z));
        world.join(JointDef::new(Fixed::new(), arm, tip).anchor([1.0, 0.0, 0.0]));
        let droop = world.peak(300, |world| world.place(tip).y.abs());
        assert!(droop < 2e-3, "{droop} m on {root:?}");
    }
}

#[test]
fn an_undamped_soft_weld_off_the_centre_gains_no_energy() {
    let mut world = space();
    let size = Vec3::new(1.0, 0.2, 0.1);
    let body = world.add(dynamic(cuboid(size.x, size.y, size.z), [0.0, 0.0, 0.0]).mass(2.0));
    let weld = Fixed::new().linear(Spring::new(2.0, 0.0)).angular(Spring::with_stiffness(0.1, 0.0));
    world.join(JointDef::to_world(weld, body).anchor([0.5, 0.1, 0.0]));
    world.set_velocity(body, [0.3, 1.0, -0.6]).unwrap();
    let start = energy(&world, &[body], size);
    let most = world.peak(3600, |world| energy(world, &[body], size));
    assert!(most < 1.05 * start, "{start} J grew to {most} J");
}

#[test]
fn a_blow_through_a_soft_cone_gains_no_energy() {
    let mut world = space();
    let links =
        chain(&mut world, ConeTwist::new(0.3, 0.3).soft(Spring::with_stiffness(0.05, 0.0)).twist(0.0..=0.0), &[1.0]);
    world.set_angular_velocity(links[0], [30.0, 20.0, 0.0]).unwrap();
    let start = energy(&world, &links, LINK);
    let most = world.peak(600, |world| energy(world, &links, LINK));
    assert!(most < 1.01 * start, "{start} J grew to {most} J");
}

#[test]
fn random_trees_hold_together_and_gain_no_energy() {
    let stopped = Hinge::new(Axis::FREE.limits(-0.5..=0.5));
    let kinds = [Ball::new().into(), Hinge::default().into(), stopped.into(), JointKind::from(Fixed::new())];
    let size = Vec3::new(0.4, 0.1, 0.2);
    for seed in 0..40 {
        let (mut world, mut random, mut bodies) = (sleepless(), Random::new(seed), Vec::<BodyId>::new());
        for index in 0..random.range(1_u32..6) {
            let parent = (index > 0).then(|| bodies[random.range(0..index) as usize]);
            let anchor = parent.map_or(Vec3::ZERO, |body| world.place(body)) + random.unit_vector() * 0.5;
            let place = anchor + random.unit_vector() * random.range(0.1_f32..1.5);
            let shape = ColliderDef::new(cuboid(size.x, size.y, size.z)).filter(Filter::new(1, 0));
            let body = world.add(dynamic(shape, place.to_array()).mass(random.range(0.5_f32..20.0)));
            let kind = kinds[random.range(0_u32..4) as usize].clone();
            let joint = match parent {
                Some(parent) => JointDef::new(kind, parent, body),
                None => JointDef::to_world(kind, body),
            };
            world.join(joint.anchor(anchor.to_array()).axis(random.unit_vector()));
            bodies.push(body);
        }
        let weight: f32 = bodies.iter().map(|&body| G * world.body(body).unwrap().mass()).sum();
        let (start, mut gap) = (energy(&world, &bodies, size), 0.0);
        let gain = world.peak(300, |world| {
            gap = greatest([gap, world.widest_gap()].into_iter());
            energy(world, &bodies, size) - start
        });
        assert!(gap < 0.02 && gain < 0.05 * weight, "seed {seed}: gap {gap} m, gain {gain} J");
    }
}
