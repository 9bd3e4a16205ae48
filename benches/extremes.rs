//! How the time and memory of the first steps grow with a world that has very many of one thing.

#[path = "../tests/engine/extremes/scenes.rs"]
mod scenes;
#[path = "../tests/engine/support.rs"]
#[allow(dead_code, reason = "the tests use the rest")]
mod support;

use std::time::Instant;

use samestep::{Snapshot, World};
use support::Sure;

/// A name, a scene, its full size, how many steps it takes, and how large a job it is at a size.
type Extreme = (&'static str, fn(u32) -> World, u32, u32, fn(f64) -> f64);

const EXTREMES: [Extreme; 5] = [
    ("bodies on one spot", scenes::bodies_on_one_spot, 2000, 3, |bodies| bodies * (bodies - 1.0) / 2.0),
    ("a slab on tiles", scenes::slab_on_tiles, 40_000, 25, |tiles| tiles),
    ("a compound on a compound", scenes::compound_on_compound, 10_000, 25, |tiles| tiles),
    ("crates on a raft", scenes::crates_on_a_raft, 40_000, 25, |crates| crates),
    ("static bodies", scenes::static_bodies, 1_000_000, 25, |bodies| bodies),
];

fn main() {
    println!("| Scene | Size | Seconds | Growth | Peak MB | Growth |\n|---|--:|--:|--:|--:|--:|");
    for (name, scene, size, steps, job) in EXTREMES {
        let [small, large] = [size / 4, size].map(|size| {
            let (start, mut world) = (Instant::now(), None);
            let memory = allocation_counter::measure(|| world.insert(scene(size)).run(steps));
            let cost = [start.elapsed().as_secs_f64(), memory.bytes_max as f64 / 1e6];
            Snapshot::from_bytes(&world.unwrap().save().to_bytes()).expect("the state is finite");
            cost
        });
        let growth = |index: usize| large[index] / small[index] * job((size / 4).into()) / job(size.into());
        println!("| {name} | {size} | {:.1} | {:.2} | {:.0} | {:.2} |", large[0], growth(0), large[1], growth(1));
    }
}
