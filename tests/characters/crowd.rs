//! A hundred characters at random in a level of every hazard.

use samestep::math::{Position, Quat, Random, Vec3, sin};
use samestep::{BodyId, BodyKind, Probe, Resimulation, Snapshot, World};

use crate::rig::*;

const COUNT: u64 = 100;
const TICKS: u64 = 10_000;
/// Of the yard.
const HALF: f32 = 20.0;
const LIFT: BodyId = BodyId::from_key(500);
const FERRY: BodyId = BodyId::from_key(501);

fn level() -> World {
    let (mut world, mut random) = (World::new(), Random::new(9));
    world.set_threads(1).unwrap();
    let hill = |x: f32, z: f32| if x > 4.0 && z < -4.0 { 1.5 * sin(0.9 * x) * sin(0.8 * z) } else { 0.0 };
    world.add(fixed(terrain(42, 1.0, hill), [0.0; 3]));
    for (side, make) in (0..4).zip(BOXES.iter().cycle()) {
        let turn = degrees(Vec3::Y, 90.0 * side as f32);
        let place = |x: f32, y: f32, z: f32| Position::ORIGIN + turn * Vec3::new(x, y, z);
        world.add(fixed(make(0.1, 60.0, 42.0), place(HALF + 0.05, 0.0, 0.0)).rotation(turn));
        // A flight of stairs, two ramps, and a wall that meets the outer one at a sharp angle.
        for step in (0..6).map(|step| step as f32) {
            world.add(fixed(make(4.0 - 0.6 * step, 0.25, 3.0), place(9.0, 0.25 * step + 0.125, 0.0)).rotation(turn));
        }
        for (angle, z) in [(30.0, -3.0), (55.0, 3.0)] {
            world.add(fixed(make(5.0, 5.0, 2.5), place(15.0, -2.0, z)).rotation(turn * degrees(Vec3::Z, angle)));
        }
        world.add(fixed(make(0.2, 6.0, 9.0), place(18.6, 0.0, 9.0)).rotation(turn * degrees(Vec3::Y, 20.0)));
        for _ in 0..4 {
            let rock = make(random.range(0.3..2.0), random.range(0.3..2.0), random.range(0.3..2.0));
            let rock = fixed(rock, place(random.range(6.0..17.0), 0.0, random.range(6.0..17.0)));
            world.add(rock.rotation(Quat::from_scaled_axis(random.unit_vector())));
        }
    }
    world.add(kinematic(cuboid(3.0, 3.0, 3.0), [-3.0, -1.4, -3.0]).key(500));
    world.add(kinematic(cuboid(2.0, 0.2, 2.0), [0.0, 0.1, 4.0]).key(501));
    world.add(kinematic(cuboid(3.5, 0.25, 3.5), [3.0, 0.1, -2.0]).angular_velocity(Vec3::Y));
    for index in 0..COUNT {
        let [x, z] = [index % 10, index / 10].map(|column| 3.0 * (column as f32 - 4.5));
        world.add(hero([x, 4.0, z]).key(index));
    }
    world
}

/// Each changes its mind twice a second. The inputs of a tick follow from its number.
fn advance(world: &mut World) {
    let tick = world.tick().0;
    let mut random = Random::new(tick);
    for id in (0..COUNT).filter(|index| (index + tick).is_multiple_of(30)).map(key) {
        world.walk(id, random.unit_vector() * random.range(0.0..8.0_f32)).unwrap();
        match random.range(0..12) {
            0 | 1 => world.jump(id, 5.0).unwrap(),
            2 => world.crouch(id, 1.0).unwrap(),
            3..6 => world.crouch(id, None).unwrap(),
            _ => {}
        }
    }
    world.set_velocity(LIFT, Vec3::Y * sin(tick as f32 / 60.0)).unwrap();
    world.set_velocity(FERRY, Vec3::X * 2.0 * sin(tick as f32 / 60.0 + 1.57)).unwrap();
    world.run(1);
}

/// By the engine's general queries, which share no geometry with the controller.
fn check(before: &Snapshot, now: &Snapshot) {
    let level = now.query().kinds([BodyKind::Static, BodyKind::Kinematic]).back_faces(true);
    for id in (0..COUNT).map(key) {
        let [from, to] = [before, now].map(|state| state.body(id).unwrap().position() + Vec3::Y * REACH);
        let (character, collider) = (now.character(id).unwrap(), now.collider(first_collider(id)).unwrap());
        let probe = Probe::shape(collider.shape(), character.body().position() + collider.local_position());
        let overlap = level.closest(probe).unwrap().filter(|hit| hit.depth > 2e-3);
        assert!(overlap.is_none(), "{}: {character:?} is in {overlap:?}", now.tick());
        let crossing = level.closest(Probe::point(from).to(to)).unwrap();
        assert!(crossing.is_none(), "{}: {character:?} has passed {crossing:?}", now.tick());
        assert!(to.to_array().iter().all(|coordinate| coordinate.abs() < f64::from(HALF)));
    }
}

#[test]
fn none_gets_stuck_or_passes_through_anything() {
    let (mut world, mut roamed) = (level(), [0.0; COUNT as usize]);
    for tick in 1..=TICKS {
        let before = world.save();
        advance(&mut world);
        check(&before, world.state());
        for (index, roamed) in (0..).zip(&mut roamed) {
            *roamed += world.velocity(key(index)).length() / 60.0;
            if tick.is_multiple_of(600) {
                assert!(std::mem::take(roamed) > 3.0, "{tick}: {:?} is stuck", world.character(key(index)));
            }
        }
    }
}

#[test]
fn rolling_back_by_eight_ticks_changes_no_bit() {
    let (mut plain, mut rolling) = (level(), level());
    rolling.set_resimulation(Resimulation::Selective, 8).unwrap();
    let mut reused = 0;
    while plain.tick().0 < TICKS {
        let confirmed = rolling.save();
        rolling.walk(key(plain.tick().0 / 8 % COUNT), [5.0, 0.0, 5.0]).unwrap();
        (0..8).for_each(|_| advance(&mut rolling));
        rolling.restore(&confirmed);
        for _ in 0..8 {
            advance(&mut rolling);
            advance(&mut plain);
            assert_eq!(
                rolling.state().checksum(),
                plain.state().checksum(),
                "{:?}",
                rolling.state().compare(plain.state())
            );
            reused += rolling.stats().reused_bodies as u64;
        }
    }
    assert!(reused > TICKS * COUNT / 2, "only {reused} were reused");
}
