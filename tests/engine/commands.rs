//! Commands show at once, ids keep their meaning, and the order of keyed spawns changes no bit.

use samestep::math::{Position, Vec3};
use samestep::{BodyId, Error, World};

use crate::support::*;

#[test]
fn bodies_are_listed_in_id_order_whether_awake_resting_or_just_spawned() {
    let mut world = World::new();
    let ground = world.add(floor());
    world.add(dynamic(cube(1.0), [0.0, 0.5, 0.0]).key(30));
    world.add(dynamic(cube(1.0), [0.0, 900.0, 0.0]).key(10));
    let doomed = world.add(dynamic(cube(1.0), [5.0, 0.5, 0.0]).key(15));
    world.run(60);
    world.add(dynamic(cube(1.0), [9.0, 0.5, 0.0]).key(20));
    world.remove(doomed).unwrap();
    let [first, second, third] = [10, 20, 30].map(BodyId::from_key);
    assert_eq!(world.bodies().map(|body| body.id()).collect::<Vec<_>>(), [first, second, third, ground]);
    assert_eq!(world.awake_bodies().map(|body| body.id()).collect::<Vec<_>>(), [first, second]);
}

#[test]
fn what_is_set_reads_back_exactly() {
    let mut world = World::new();
    let body = world.add(dynamic(cube(1.0), [0.0; 3]));
    let (position, rotation) = (Position::from([1_234_567.000_001, -0.1, 3.0]), degrees([1.0, 2.0, 3.0], 40.0));
    world.teleport(body, position, rotation).unwrap();
    world.set_velocity(body, glam::Vec3::new(0.1, 0.2, 0.3)).unwrap();
    world.set_angular_velocity(body, [0.4, 0.5, 0.6]).unwrap();
    let body = world.body(body).unwrap();
    assert_eq!((body.position(), body.rotation()), (position, rotation));
    assert_eq!((body.velocity(), body.angular_velocity()), (Vec3::new(0.1, 0.2, 0.3), Vec3::new(0.4, 0.5, 0.6)));
}

#[test]
fn the_order_of_keyed_spawns_changes_no_bit() {
    let hash = |keys: &mut dyn Iterator<Item = u64>| {
        let mut world = World::new();
        world.add(floor().key(99));
        keys.for_each(|key| {
            _ = world.add(dynamic(cube(1.0), [0.1 * key as f32, 1.0 + 1.1 * key as f32, 0.0]).key(key))
        });
        world.run(120);
        world.hash()
    };
    assert_eq!(hash(&mut (0..12)), hash(&mut (0..12).rev()));
}

#[test]
fn a_reused_key_inherits_nothing() {
    let digest = |has_history: bool| {
        let (mut world, body) = (World::new(), dynamic(cube(1.0), [0.0, 0.499, 0.0]).key(1));
        world.add(floor());
        let old = world.add(body.clone().mass(1e6).position([0.0, if has_history { 0.5 } else { 99.0 }, 0.0]));
        world.run(10);
        world.remove(old).unwrap();
        let new = world.add(body);
        world.run(1);
        world.body(new).unwrap().hash()
    };
    assert_eq!(digest(true), digest(false));
}

#[test]
fn a_removed_id_is_refused_until_a_restore_brings_it_back() {
    let mut world = World::new();
    let body = world.add(dynamic(cube(1.0), [0.0; 3]));
    world.run(1);
    let saved = world.save();
    world.remove(body).unwrap();
    assert_ne!(world.add(dynamic(cube(1.0), [0.0; 3])), body);
    for _ in 0..2 {
        assert!(matches!(world.set_velocity(body, Vec3::X), Err(Error::NoSuchBody { .. })));
        assert!(matches!(world.remove(body), Err(Error::NoSuchBody { .. })));
        world.run(1);
    }
    world.restore(&saved);
    assert_eq!(world.bodies().map(|body| body.id()).collect::<Vec<_>>(), [body]);
}

#[test]
fn one_bit_of_a_body_changes_its_digest_and_the_hash() {
    let [a, b] = [1.0, 1.0_f32.next_up()].map(|speed| {
        let mut world = World::new();
        let body = world.add(dynamic(cube(1.0), [0.0; 3]).velocity([speed, 0.0, 0.0]));
        world.run(1);
        (world.body(body).unwrap().hash(), world.hash())
    });
    assert!(a.0 != b.0 && a.1 != b.1);
}

#[test]
fn the_hash_covers_what_rests() {
    let [a, b] = [0.5, 0.6].map(|friction| {
        let mut world = World::new();
        world.add(fixed(samestep::ColliderDef::new(cube(1.0)).friction(friction), [0.0; 3]));
        world.run(1);
        world.hash()
    });
    assert_ne!(a, b);
}
