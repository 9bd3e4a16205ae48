//! Wheels on things that move, and sleep.

use samestep::math::{Position, Vec3};
use samestep::{BodyDef, ColliderDef, Filter, Material, World};

use crate::rig::*;

#[test]
fn a_parked_car_rides_a_platform() {
    let deck = || cuboid(8.0, 1.0, 8.0);
    for velocity in [Vec3::new(3.0, 0.0, 4.0), Vec3::Y * 5.0, Vec3::Y * -5.0] {
        let platform = kinematic(deck(), [0.0, -0.5, 0.0]).velocity(velocity);
        let mut rig = Rig::within(World::new(), chassis().velocity(velocity), plain(2), [platform]);
        rig.drive(braked(), 60);
        let before = rig.place() - rig.world.place(key(1));
        rig.drive(braked(), 600);
        assert_near((rig.place() - rig.world.place(key(1)) - before).length(), 0.0, 1e-3);
        assert_near(rig.view().speed(), 0.0, 1e-3);
    }
}

#[test]
fn a_parked_car_goes_with_a_belt() {
    let belt =
        ColliderDef::new(cuboid(99.0, 1.0, 99.0)).material(Material::default().surface_velocity([1.0, 0.0, 2.0]));
    let mut rig = Rig::new(chassis(), plain(2), [fixed(belt, [0.0, -0.5, 0.0])]);
    rig.drive(braked(), 180);
    assert_near((rig.velocity() - Vec3::new(1.0, 0.0, 2.0)).length(), 0.0, 1e-3);
}

#[test]
fn wheels_push_back_on_what_they_stand_on() {
    let barge = dynamic(surface(cuboid(9.0, 1.0, 90.0), 1.0), [0.0, -0.5, 0.0]).mass(3000.0);
    let mut rig = Rig::new(chassis(), plain(2), [barge, road(0.0).position([0.0, -1.0, 0.0])]);
    rig.drive(released().throttle(1.0), 120);
    assert!(rig.velocity().z < -3.0);
    assert_within_share(3000.0 * rig.world.velocity(key(1)).z, -MASS * rig.velocity().z, 0.002);
    let weight: f32 =
        rig.world.state().contacts().flat_map(|it| it.points().map(|point| point.impulse).collect::<Vec<_>>()).sum();
    assert_within_share(weight * 60.0, (MASS + 3000.0) * G, 0.02);
}

/// Planks across the road, two of them stacked, which are loose if they have a mass.
fn planks(mass: Option<f32>) -> Vec<BodyDef> {
    let plank = |[y, z]: [f64; 2]| {
        let shape = cuboid(2.4, 0.05, 0.6);
        mass.map_or(fixed(shape.clone(), [0.0, y, z]), |mass| dynamic(shape, [0.0, y, z]).mass(mass))
    };
    [[0.025, -3.0], [0.025, -5.0], [0.075, -5.0], [0.025, -7.5]].map(plank).into_iter().chain([floor()]).collect()
}

#[test]
fn loose_light_planks_carry_a_car_as_fixed_ones_do() {
    for (speed, controls) in [(3.0, released()), (15.0, released()), (0.0, released().throttle(1.0))] {
        let ride = |mass| {
            let mut rig = Rig::within(World::new(), chassis().velocity([0.0, 0.0, -speed]), plain(2), planks(mass));
            (rig.watch(controls, 200, Rig::place), rig.world.place(key(3)))
        };
        let (over_fixed, start) = ride(None);
        assert!(most(over_fixed.iter().map(|place| place.y)) > HEIGHT + 0.01);
        for mass in [0.05, 2.0, 40.0] {
            let (over_loose, end) = ride(Some(mass));
            let apart = most(over_fixed.iter().zip(&over_loose).map(|(a, b)| (a.y - b.y).abs()));
            assert!(apart < 0.004 && (end - start).length() < 0.01, "{mass} kg at {speed} m/s: {apart}, {end:?}");
        }
    }
}

#[test]
fn a_car_parks_and_sleeps_on_light_blocks() {
    let def = plain(2);
    let block = |wheel: &samestep::vehicle::WheelDef| {
        dynamic(cube(0.3), Position::ORIGIN + wheel.position + Vec3::Y * 0.15).mass(0.2)
    };
    let blocks: Vec<_> = def.wheels.iter().map(block).chain([floor()]).collect();
    let mut rig = Rig::within(World::new(), chassis().position([0.0, 0.9, 0.0]), def, blocks);
    rig.drive(braked(), 240);
    assert_near(rig.place().y, HEIGHT + 0.3, 0.002);
    assert!(rig.world.sleeps(rig.id) && rig.world.sleeps(key(1)));
    rig.world.remove(key(1)).unwrap();
    rig.drive(braked(), 2);
    assert!(!rig.world.sleeps(rig.id) && rig.wheel(0).contact().is_none());
}

#[test]
fn a_light_body_that_rests_on_nothing_carries_nothing() {
    let board = dynamic(cuboid(4.0, 0.05, 6.0), [0.0, -0.025, 0.0]).mass(5.0).gravity_scale(0.0);
    let mut rig = Rig::new(chassis(), plain(2), [board]);
    rig.drive(released(), 60);
    assert_within_share(rig.velocity().y, -G, 0.01);
}

#[test]
fn a_parked_car_sleeps_and_input_wakes_it() {
    let def = with_wheels(plain(2), |wheel| wheel.tyre.rolling_resistance = 0.015);
    let mut rig = Rig::within(World::new(), chassis(), def, [floor()]);
    rig.drive(braked(), 90);
    assert!(rig.world.sleeps(rig.id));
    let hash = rig.world.hash();
    rig.world.drive(rig.id, braked()).unwrap();
    assert_eq!(rig.world.hash(), hash);

    assert!(rig.watch(braked().throttle(0.3), 120, |rig| !rig.world.sleeps(rig.id)).iter().all(|&awake| awake));
    rig.drive(released().throttle(0.5), 30);
    assert!(rig.speed() > 0.3);
    rig.drive(released(), 900);
    assert!(rig.world.sleeps(rig.id));
}

#[test]
fn a_sleeping_car_wakes_when_its_ground_changes() {
    let changes: [fn(&mut World); 5] = [
        |world| world.remove(key(1)).unwrap(),
        |world| world.set_velocity(key(1), [0.0, -1.0, 0.0]).unwrap(),
        |world| world.set_filter(first_collider(key(1)), Filter::new(0, 0)).unwrap(),
        |world| _ = world.add(fixed(cube(0.2), [0.8, 0.0, 1.4])),
        |world| _ = world.add(kinematic(cube(0.2), [0.8, -0.5, 1.4]).velocity([0.0, 1.0, 0.0])),
    ];
    for change in changes {
        let mut rig =
            Rig::within(World::new(), chassis(), plain(2), [kinematic(cuboid(9.0, 1.0, 9.0), [0.0, -0.5, 0.0])]);
        rig.drive(braked(), 90);
        assert!(rig.world.sleeps(rig.id));
        change(&mut rig.world);
        rig.drive(braked(), 30);
        assert!((rig.place().y - HEIGHT).abs() > 0.003);
    }
}

#[test]
fn wheels_pass_what_their_filter_or_a_rule_leaves_out() {
    let step = || fixed(ColliderDef::new(cuboid(9.0, 0.2, 9.0)).filter(Filter::new(2, u64::MAX)), Position::ORIGIN);
    let height = |body: BodyDef, filter, ignores: bool| {
        let mut def = plain(2);
        def.filter = filter;
        let mut rig = Rig::new(body, def, [step(), floor()]);
        rig.world.ignore_pair(rig.id, key(1), if ignores { u64::MAX } else { 0 }).unwrap();
        rig.drive(released(), 180);
        rig.place().y - HEIGHT
    };
    assert_near(height(chassis(), None, false), 0.1, 1e-3);
    assert_near(height(chassis(), None, true), 0.0, 1e-3);
    assert_near(height(chassis(), Some(Filter::new(1, 1)), false), 0.0, 1e-3);
    assert_near(height(chassis().filter(Filter::new(1, 1)), None, false), 0.0, 1e-3);
}

#[test]
fn a_light_sheet_that_slides_takes_a_braked_car_along() {
    let sheet = dynamic(surface(cuboid(3.0, 0.1, 30.0), 1.0), [0.0, -0.05, 0.0]).mass(70.0).velocity([0.0, 0.0, -10.0]);
    let mut rig = Rig::rolling(plain(2), 10.0, [sheet, road(0.0).position([0.0, -0.1, 0.0])]);
    rig.drive(braked(), 180);
    assert_near(rig.velocity().z, -10.0, 0.3);
}

#[test]
fn a_football_does_not_jack_up_a_parked_car() {
    for (radius, speed) in [(0.11, 1.0), (0.14, 0.4)] {
        let ball = dynamic(sphere(radius), [1.6, f64::from(radius), 1.4]).mass(0.4).velocity([-speed, 0.0, 0.0]);
        let mut rig = Rig::new(chassis(), plain(2), [ball, floor()]);
        let heights = rig.watch(braked(), 300, |rig| rig.place().y - HEIGHT);
        assert!(most(heights.iter().copied()) < 0.01, "{}", most(heights));
    }
}
