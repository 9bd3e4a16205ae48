//! Bytes that are not a whole, sound snapshot are refused, and whatever decodes is safe to step.

use samestep::math::Vec3;
use samestep::{ColliderDef, Error, Snapshot, World};

use crate::support::*;

/// A snapshot with something in every section.
fn sample() -> Vec<u8> {
    let mut world = World::new();
    world.add(fixed(terrain(1, 20.0, |_, _| 0.0), [0.0; 3]));
    tower(&mut world, Vec3::ZERO, 2);
    world.run(60);
    world.add(dynamic(ColliderDef::new(hull_box(1.0, 1.0, 1.0)).hooked(true), [3.0, 0.5, 0.0]));
    let doomed = world.add(kinematic(capsule(0.5, 2.0), [3.0, 2.0, 0.0]).velocity(Vec3::X));
    let gate = world.add(fixed(ColliderDef::new(cube(3.0)).sensor(true), [0.0; 3]));
    world.step_with(|_, rules| rules.friction = 0.1).unwrap();
    world.remove(doomed).unwrap();
    let ball = world.add(dynamic(sphere(0.5), [0.0, 2.5, 0.0]));
    world.apply_force(ball, Vec3::X).unwrap();
    world.ignore_pair(ball, gate, 2).unwrap();
    world.save().to_bytes()
}

fn reseal(bytes: &mut [u8]) {
    let (content, checksum) = bytes.split_last_chunk_mut::<32>().unwrap();
    *checksum = blake3::hash(content).into();
}

#[test]
fn every_cut_and_every_flipped_bit_is_refused() {
    let bytes = sample();
    for length in 1..bytes.len() {
        assert!(matches!(Snapshot::from_bytes(&bytes[..length]), Err(Error::Damaged { .. })));
    }
    for index in 0..bytes.len() {
        let mut damaged = bytes.clone();
        damaged[index] ^= 1 << (index % 8);
        assert!(matches!(Snapshot::from_bytes(&damaged), Err(Error::Damaged { .. } | Error::Foreign { .. })));
    }
}

#[test]
fn foreign_and_newer_files_are_named_as_such() {
    for foreign in [&b""[..], b"steps = 600\n"] {
        assert!(matches!(Snapshot::from_bytes(foreign), Err(Error::Foreign { what: "snapshot", .. })));
    }
    let mut bytes = sample();
    bytes[8] = 2;
    reseal(&mut bytes);
    assert!(matches!(Snapshot::from_bytes(&bytes), Err(Error::Newer { found: 2, .. })));
}

#[test]
fn a_snapshot_from_another_simulation_version_loads() {
    let mut bytes = sample();
    assert_eq!(bytes[12..16], samestep::SIMULATION_VERSION.to_le_bytes());
    let want = Snapshot::from_bytes(&bytes).unwrap().hash();
    bytes[12] += 1;
    reseal(&mut bytes);
    assert_eq!(Snapshot::from_bytes(&bytes).unwrap().hash(), want);
}

#[test]
fn whatever_decodes_under_a_good_checksum_steps_to_a_sound_state() {
    let (bytes, mut world, mut decoded) = (sample(), World::new(), 0);
    for index in 16..bytes.len() - 32 {
        for value in [0, 1, 0x7e, 0xff, bytes[index] ^ 1] {
            let mut altered = bytes.clone();
            altered[index] = value;
            reseal(&mut altered);
            if let Ok(snapshot) = Snapshot::from_bytes(&altered) {
                decoded += 1;
                world.restore(&snapshot);
                world.run(3);
                let again = Snapshot::from_bytes(&world.save().to_bytes()).map(|snapshot| snapshot.hash());
                assert_eq!(again, Ok(world.hash()), "byte {index} set to {value}");
            }
        }
    }
    assert!(decoded > 1000);
}

#[test]
fn shared_geometry_is_stored_once() {
    let size = |copies: u32| {
        let mut world = World::new();
        (0..copies).for_each(|copy| _ = world.add(fixed(terrain(30, 1.0, |_, _| 0.0), [40.0 * copy as f32, 0.0, 0.0])));
        world.save().to_bytes().len()
    };
    assert!(size(10) < size(1) + 9 * 200);
}
