//! The cost of a step at each vector level, and of saving, restoring and hashing among more and more sleepers.

#![allow(missing_docs, reason = "criterion's macros write undocumented functions")]

use std::hint::black_box;

use criterion::{BenchmarkId, Criterion, criterion_group, criterion_main};
use samestep::math::Vec3;
use samestep::{BodyDef, BodyId, BodyKind, Settings, Shape, SimdLevel, World};

/// A floor with a unit cube at each place, two seconds on.
fn settled(sleep: bool, places: impl Iterator<Item = [f32; 3]>) -> World {
    let mut settings = Settings::default();
    settings.sleep = sleep;
    let mut world = World::with_settings(settings).unwrap();
    world.set_threads(1).unwrap();
    let (floor, cube) = (Shape::cuboid([2000.0, 1.0, 2000.0]).unwrap(), Shape::cuboid([1.0; 3]).unwrap());
    world.spawn(BodyDef::new(BodyKind::Static, floor).position([0.0, -0.5, 0.0])).unwrap();
    for (key, place) in (0..).zip(places) {
        world.spawn(BodyDef::new(BodyKind::Dynamic, cube.clone()).position(place).key(key)).unwrap();
    }
    (0..120).for_each(|_| world.step().unwrap());
    world
}

fn pyramid(criterion: &mut Criterion) {
    let row = |row: u16| (0..40 - row).map(move |cube| [f32::from(2 * cube + row) / 2.0, f32::from(row) + 0.5, 0.0]);
    let mut world = settled(false, (0..40).flat_map(row));
    let mut group = criterion.benchmark_group("pyramid step");
    for &level in SimdLevel::ALL {
        if world.set_simd(level).is_ok() {
            group.bench_function(level.name(), |bencher| bencher.iter(|| world.step().unwrap()));
        }
    }
}

fn sleepers(criterion: &mut Criterion) {
    for count in [1_000_u32, 100_000] {
        let mut world = settled(true, (0..count).map(|cube| [(cube % 300 * 2) as f32, 0.5, (cube / 300 * 2) as f32]));
        let throw = |world: &mut World, key: u64| world.set_velocity(BodyId::from_key(key), Vec3::Y * 5.0).unwrap();
        (0..100).for_each(|key| throw(&mut world, key));
        world.step().unwrap();
        let saved = world.save();

        let mut group = criterion.benchmark_group("100 awake among sleepers");
        let mut time = |name: &str, work: &mut dyn FnMut()| {
            group.bench_function(BenchmarkId::new(name, count), |bencher| bencher.iter(&mut *work));
        };
        time("save", &mut || drop(black_box(world.save())));
        time("restore", &mut || world.restore(black_box(&saved)));
        time("hash", &mut || _ = black_box(world.hash()));
        time("rollback frame", &mut || {
            world.restore(&saved);
            throw(&mut world, 500);
            let ring = [(); 8].map(|()| world.step().map(|()| world.save()));
            black_box((ring, world.hash())).0.into_iter().for_each(drop);
        });
    }
}

criterion_group!(benches, pyramid, sleepers);
criterion_main!(benches);
