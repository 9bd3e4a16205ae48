//! Threads change no bit, whoever provides them and in whatever order they run.

use std::sync::Arc;

use samestep::joint::{Ball, Distance, JointDef, JointKind};
use samestep::math::Vec3;
use samestep::{Digest, Executor, Snapshot, World};

use crate::support::*;

/// Runs the tasks one after another, last first.
struct Backwards;

impl Executor for Backwards {
    fn threads(&self) -> usize {
        5
    }

    fn run(&self, tasks: usize, task: &(dyn Fn(usize) + Sync)) {
        (0..tasks).rev().for_each(task);
    }
}

/// A jointed heap that splits every stage, on a moving tray that overflows the colours, beside sleepers that it wakes.
pub fn heap() -> Snapshot {
    let mut world = World::new();
    world.add(floor());
    (0..20).for_each(|row| drop(tower(&mut world, Vec3::new(12.55, 0.0, row as f32 * 1.1 - 10.0), 2)));
    world.run(60);
    world.add(dynamic(cuboid(24.0, 0.2, 24.0), [0.0, 0.1, 0.0]).velocity([3.0, 0.0, 0.0]));
    world.add(kinematic(cuboid(20.0, 1.0, 1.0), [0.0, 1.0, -11.0]).velocity([0.0, 0.0, 3.0]));
    let shapes = [cube(1.0), sphere(0.5), capsule(0.4, 1.0)];
    let (kinds, mut before) = ([JointKind::from(Ball::new()), Distance::rope().into()], None);
    for index in 0..1200_usize {
        let place = [(index % 20) as f32 - 10.0, (index / 400) as f32 + 0.7, (index / 20 % 20) as f32 - 10.0];
        let body = world.add(dynamic(samestep::ColliderDef::new(shapes[index % 3].clone()).restitution(0.1), place));
        // Short strings on top, and below them long ones, which are braced.
        if let Some(before) = before.replace(body).filter(|_| index % if index < 800 { 20 } else { 2 } != 0) {
            world.add_joint(JointDef::new(kinds[index / 20 % 2].clone(), before, body).collides(true)).unwrap();
        }
    }
    world.save()
}

pub fn hash_of_heap(heap: &Snapshot, choose_threads: impl FnOnce(&mut World)) -> Digest {
    let mut world = World::new();
    choose_threads(&mut world);
    world.restore(heap);
    world.run(20);
    let (stats, tasks) = (world.stats(), world.stats().tasks);
    assert!(stats.overflow > 0 && stats.awake_bodies > 1202 && stats.braced_joints > 0, "{stats:?}");
    for tasks in [tasks.bounds, tasks.broad_phase, tasks.narrow_phase, tasks.solver] {
        assert_eq!(tasks > 1, world.threads() > 1);
    }
    world.hash()
}

#[test]
fn every_number_of_threads_and_a_serial_executor_give_the_same_bits() {
    let heap = heap();
    let want = hash_of_heap(&heap, |world| world.set_threads(1).unwrap());
    assert_eq!(hash_of_heap(&heap, |world| world.set_executor(Arc::new(Backwards))), want);
    #[cfg(feature = "rayon")]
    for threads in [2, 3, 7] {
        assert_eq!(hash_of_heap(&heap, |world| world.set_threads(threads).unwrap()), want, "{threads} threads");
    }
}

#[test]
fn another_thread_reads_a_snapshot_while_the_world_steps() {
    let mut world = World::new();
    world.restore(&heap());
    world.run(1);
    let (saved, want) = (world.save(), world.hash());
    std::thread::scope(|scope| {
        scope.spawn(|| (0..20).for_each(|_| assert_eq!(saved.hash(), want)));
        world.run(10);
    });
}
