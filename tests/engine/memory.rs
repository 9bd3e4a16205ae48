//! Memory follows what changes: counted at the allocator, on the test's own thread.

use allocation_counter::measure;
use samestep::math::Vec3;
use samestep::{BodyId, World};

use crate::support::*;

/// A world with `side`² sleeping cubes, and one of them.
fn meadow(side: u32) -> (World, BodyId) {
    let mut world = World::new();
    world.set_threads(1).unwrap();
    world.add(floor());
    let place = |index: u32| [(index % side) as f32 * 1.5 - 90.0, 0.5, (index / side) as f32 * 1.5 - 90.0];
    let cubes: Vec<_> = (0..side * side).map(|index| world.add(dynamic(cube(1.0), place(index)))).collect();
    world.run(40);
    (world, cubes[cubes.len() / 2])
}

#[test]
fn saving_restoring_and_hashing_allocate_nothing() {
    let (mut world, _) = meadow(10);
    let used = measure(|| {
        let saved = world.save();
        world.restore(&saved);
        assert_eq!(world.hash(), saved.hash());
    });
    assert_eq!(used.count_total, 0);
}

#[test]
fn a_steady_step_allocates_nothing_even_under_rollback() {
    let mut world = sleepless();
    world.set_threads(1).unwrap();
    world.add(floor());
    world.add(fixed(terrain(10, 1.0, |_, _| 0.1), [-20.0, 0.0, 0.0]));
    tower(&mut world, Vec3::new(-20.0, 0.1, 0.0), 3);
    (0..30).for_each(|row| drop(tower(&mut world, Vec3::X * (1.5 * row as f32), 3)));
    world.run(120);
    let mut ring = vec![world.save(); 8];
    let mut frames = |count: u32| {
        for _ in 0..count {
            world.restore(&ring[0]);
            for saved in &mut ring {
                world.run(1);
                *saved = world.save();
            }
        }
    };
    frames(10);
    assert_eq!(measure(|| frames(10)).count_total, 0);
}

#[test]
fn waking_one_of_a_hundred_times_the_sleepers_keeps_a_few_times_the_bytes() {
    let [few, many] = [10, 100].map(|side| {
        let (settled, cube) = meadow(side);
        let mut world = World::new();
        world.set_threads(1).unwrap();
        world.restore(&settled.save());
        let wake = |world: &mut World| {
            world.set_velocity(cube, Vec3::Y).unwrap();
            world.run(1);
        };
        wake(&mut world);
        world.restore(&settled.save());
        measure(|| wake(&mut world)).bytes_total
    });
    // The paths of the trees grow with the logarithm, which doubles.
    assert!(many < 3 * few, "{few} bytes among few, {many} among many");
}
