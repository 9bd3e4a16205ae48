//! Vehicles in snapshots, comparisons and rollbacks.

use samestep::math::{self, Position, Vec3};
use samestep::{Command, DebugLayer, Resimulation, ShapeStore, SimdLevel, Snapshot, Subject, World};

use crate::presets::{car, motorcycle, tank};
use crate::rig::*;

/// Rolling ground with loose boards on it, and each preset so many times.
fn course(each: u64) -> World {
    let mut world = World::new();
    let ground = terrain(90, 30.0, |x, z| 0.8 * math::sin(0.03 * x) * math::sin(0.02 * z));
    world.add(fixed(ground, Position::ORIGIN));
    for (index, preset) in (0..3 * each).zip([car(), tank(), motorcycle()].into_iter().cycle()) {
        let x = 14.0 * index as f64;
        let id = world.add(preset.chassis().position([x, 1.2, 0.0]).key(index));
        world.set_vehicle(id, preset.vehicle).unwrap();
        world.add(dynamic(cuboid(3.0, 0.05, 1.0), [x, 0.5, -8.0]).mass(9.0));
    }
    world
}

/// A slalom, with a stop in every twenty seconds.
fn advance(world: &mut World, count: u64) {
    let tick = world.tick().0;
    let pedals = if tick % 1200 < 900 { released().throttle(0.7) } else { braked() };
    let steering = if ((tick + 45) / 90).is_multiple_of(2) { 0.6 } else { -0.6 };
    (0..count).for_each(|index| world.drive(key(index), pedals.steering(steering)).unwrap());
    world.run(1);
}

#[test]
fn a_minute_of_slalom_under_rollback_has_the_bits_of_a_plain_run() {
    let (mut plain, mut rolling) = (course(1), course(1));
    rolling.set_resimulation(Resimulation::Selective, 8).unwrap();
    let (mut reused, mut shifts) = (0, [0; 3]);
    while plain.tick().0 < 3600 {
        let confirmed = rolling.save();
        rolling.set_gear(key(plain.tick().0 / 8 % 3), -1).unwrap();
        (0..8).for_each(|_| advance(&mut rolling, 3));
        rolling.restore(&confirmed);
        for _ in 0..8 {
            let before = plain.save();
            advance(&mut rolling, 3);
            advance(&mut plain, 3);
            assert_eq!(rolling.hash(), plain.hash(), "{:?}", rolling.state().compare(plain.state()));
            reused += rolling.stats().reused_bodies;
            for (index, shifts) in (0..).zip(&mut shifts) {
                *shifts +=
                    u32::from(before.vehicle(key(index)).unwrap().gear() != plain.vehicle(key(index)).unwrap().gear());
            }
        }
    }
    assert!(reused > 3600 && shifts.iter().all(|&shifts| shifts > 8), "{reused} reused, {shifts:?} shifts");
    assert!((0..3).all(|index| (plain.body(key(index)).unwrap().rotation() * Vec3::Y).y > 0.7));
}

#[test]
fn threads_change_no_bit() {
    let hashes = [1, 3].map(|threads| {
        let mut world = course(20);
        world.set_threads(threads).unwrap();
        (0..200).for_each(|_| advance(&mut world, 60));
        assert_eq!(world.stats().tasks.solver > 1, threads > 1);
        world.hash()
    });
    assert_eq!(hashes[0], hashes[1]);
}

#[test]
fn neither_company_nor_vector_width_changes_a_bit() {
    let digests = |each, level| {
        let mut world = course(each);
        world.set_simd(level).unwrap();
        (0..200).for_each(|_| advance(&mut world, 3 * each));
        [0, 1, 2].map(|index| world.body(key(index)).unwrap().hash())
    };
    let alone = digests(1, SimdLevel::widest());
    for &level in SimdLevel::ALL.iter().filter(|level| level.is_available()) {
        assert_eq!(digests(5, level), alone, "{level}");
    }
}

#[test]
fn bytes_hold_vehicles_that_are_awake_asleep_or_edited() {
    let mut world = course(2);
    (0..3).for_each(|index| world.drive(key(3 + index), braked()).unwrap());
    (0..400).for_each(|_| advance(&mut world, 3));
    assert!(world.sleeps(key(3)) && !world.sleeps(key(0)));
    world.drive(key(1), braked()).unwrap();
    let mut copy = World::new();
    copy.restore(&Snapshot::from_bytes(&world.save().to_bytes()).unwrap());
    for world in [&mut world, &mut copy] {
        (0..30).for_each(|_| advance(world, 6));
    }
    assert_eq!(world.hash(), copy.hash());
}

#[test]
fn a_difference_names_the_vehicle_and_the_field() {
    let mut world = course(1);
    let (before, digest) = (world.save(), world.body(key(2)).unwrap().hash());
    world.drive(key(2), braked()).unwrap();
    let differences = before.compare(world.state());
    assert_eq!((differences[0].subject, &*differences[0].fields[0].path), (Subject::Vehicle(key(2)), "controls.brake"));
    assert!(before.hash() != world.hash() && digest != world.body(key(2)).unwrap().hash());
}

#[test]
fn a_description_survives_being_a_command_in_bytes() {
    let bytes = Command::SetVehicle { body: key(0), vehicle: tank().vehicle }.to_bytes(&mut ShapeStore::default());
    let command = Command::from_bytes(&bytes, &ShapeStore::default()).unwrap();
    assert!(matches!(command, Command::SetVehicle { vehicle, .. } if vehicle == tank().vehicle));
}

#[test]
fn tuning_keeps_a_vehicle_going_and_removing_its_wheels_drops_it() {
    let mut rig = Rig::new(chassis(), plain(2), [road(1.0)]);
    rig.drive(released().throttle(1.0), 360);
    let (mut def, before) = (rig.view().def().clone(), (rig.view().rpm(), rig.wheel(0).spin(), rig.view().controls()));
    def.gearbox.ratios.truncate(1);
    rig.world.set_vehicle(rig.id, def).unwrap();
    assert_eq!((rig.view().rpm(), rig.wheel(0).spin(), rig.view().controls()), before);
    assert_eq!(rig.view().gear(), 1);

    rig.world.remove_vehicle(rig.id).unwrap();
    rig.world.run(120);
    assert!(rig.world.vehicle(rig.id).is_err() && rig.place().y < 0.25);
}

#[test]
fn a_wheel_is_drawn_rolling_without_slip_and_steered() {
    let mut rig = Rig::rolling(plain(2), 1.0, [road(1.0)]);
    rig.drive(released(), 33);
    let top = rig.wheel(2).rotation() * Vec3::Y;
    assert_near(math::atan2(-top.z, top.y), -rig.place().z / RADIUS, 0.01);
    rig.drive(released().steering(1.0), 30);
    let axle = rig.wheel(1).local_rotation() * Vec3::X;
    assert!(rig.wheel(1).steering() > 0.5 && rig.wheel(0).steering() < 0.5);
    assert_near(math::atan2(axle.z, axle.x), rig.wheel(1).steering(), 1e-5);

    let mut heights = Vec::new();
    rig.world.state().debug_lines(DebugLayer::Wheels, |line| heights.push((line.from - Position::ORIGIN).y));
    assert_near(least(heights), 0.0, 0.01);
}

#[test]
fn a_steady_step_allocates_nothing() {
    let preset = tank();
    let mut rig = Rig::preset(World::new(), &preset);
    rig.world.set_threads(1).unwrap();
    rig.drive(released().throttle(1.0).steering(0.5), 60);
    assert_eq!(allocation_counter::measure(|| rig.world.run(60)).count_total, 0);
}
