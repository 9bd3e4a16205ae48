//! The `bench` command. It plays the scene once for each kind of figure, so that no measurement disturbs another.

mod frames;
mod memory;
mod samples;

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Args;
use clap::builder::RangedU64ValueParser;
use samestep::World;
use samestep_replay::{PlayOptions, Scene};
use serde::Serialize;

use self::frames::{Frames, REPEATED};
use self::samples::Samples;
use crate::flags::{Processor, describe};
use crate::terminal::{Progress, note, say};
use crate::{Status, load};

/// How many rollback frames are timed.
const FRAMES: u64 = 200;
/// At every so many of those frames, the memory of a snapshot is measured too.
const FRAMES_PER_WEIGHING: usize = 20;

#[derive(Args)]
pub struct Arguments {
    /// A .toml, .json, .gltf or .glb file, or the name of a built-in scene
    scene: PathBuf,
    /// Print the figures as one JSON object
    #[arg(long)]
    json: bool,
    /// In each rollback frame, correct the input of this many awake bodies
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = RangedU64ValueParser::<usize>::new().range(1..))]
    changed: usize,
    #[command(flatten)]
    processor: Processor,
}

#[derive(Serialize)]
struct Report {
    step_us: f64,
    save_us: f64,
    restore_us: f64,
    hash_us: f64,
    snapshot_bytes: usize,
    rollback_frame_us: f64,
    rollback_frame_median_us: f64,
    rollback_frame_p99_us: f64,
    awake_bodies: f64,
    simd: &'static str,
    threads: usize,
    final_hash: String,
}

pub fn bench(arguments: &Arguments) -> Result<Status> {
    let options = arguments.processor.options()?;
    let scene = load(&arguments.scene)?;
    let report = measure(&scene, &options, arguments.changed).with_context(|| arguments.scene.display().to_string())?;
    if arguments.json {
        say(serde_json::to_string(&report)?)?;
    } else {
        report.print()?;
    }
    Ok(Status::Success)
}

fn measure(scene: &Scene, options: &PlayOptions, changed: usize) -> Result<Report> {
    ensure!(scene.steps() > 0, "steps is 0, so there is nothing to time");
    let mut world = scene.start(options)?;
    note(describe(&world));
    let (steps, awake_bodies) = time_steps(scene, &mut world)?;
    let (frames, snapshot_bytes, rolled_back) = time_frames(scene, options, changed)?;
    ensure!(rolled_back.hash() == world.hash(), "rolling back changed the result, which is a bug in samestep");
    Ok(Report {
        step_us: steps.mean(),
        save_us: frames.save.mean(),
        restore_us: frames.restore.mean(),
        hash_us: frames.hash.mean(),
        snapshot_bytes,
        rollback_frame_us: frames.whole.mean(),
        rollback_frame_median_us: frames.whole.percentile(50),
        rollback_frame_p99_us: frames.whole.percentile(99),
        awake_bodies,
        simd: world.simd().name(),
        threads: world.threads(),
        final_hash: world.hash().to_string(),
    })
}

/// Times every step, with its actions and spawns. Also gives the mean number of awake bodies.
fn time_steps(scene: &Scene, world: &mut World) -> Result<(Samples, f64)> {
    let mut progress = Progress::new("steps", scene.steps());
    let (mut steps, mut awake) = (Samples::default(), 0.0);
    for tick in 1..=scene.steps() {
        steps.time(|| scene.advance(world))?;
        awake += world.stats().awake_bodies as f64;
        progress.set(tick);
    }
    Ok((steps, awake / scene.steps() as f64))
}

/// Times a frame in the middle of each of [`FRAMES`] equal parts of the scene. Also gives the mean size of a
/// snapshot, and the world at the scene's end.
fn time_frames(scene: &Scene, options: &PlayOptions, changed: usize) -> Result<(Frames, usize, World)> {
    let mut progress = Progress::new("rollback frames", FRAMES);
    let mut world = scene.start(&options.rollback(REPEATED))?;
    let (mut frames, mut sizes) = (Frames::default(), Vec::new());
    for frame in 0..FRAMES {
        advance_to((2 * frame + 1) * scene.steps() / (2 * FRAMES), scene, &mut world)?;
        frames.time_one(scene, &mut world, changed)?;
        if frame as usize % FRAMES_PER_WEIGHING == FRAMES_PER_WEIGHING / 2 {
            sizes.push(memory::bytes_per_tick(scene, options, &world.save())?);
        }
        progress.set(frame + 1);
    }
    advance_to(scene.steps(), scene, &mut world)?;
    Ok((frames, sizes.iter().sum::<usize>() / sizes.len(), world))
}

fn advance_to(tick: u64, scene: &Scene, world: &mut World) -> Result<()> {
    while world.tick().0 < tick {
        scene.advance(world)?;
    }
    Ok(())
}

impl Report {
    fn print(&self) -> Result<()> {
        let times = [
            ("step", self.step_us),
            ("save", self.save_us),
            ("restore", self.restore_us),
            ("hash", self.hash_us),
            ("rollback frame", self.rollback_frame_us),
            ("  median", self.rollback_frame_median_us),
            ("  99th percentile", self.rollback_frame_p99_us),
        ];
        for (name, microseconds) in times {
            say(format_args!("{name:18}{microseconds:12.2} µs"))?;
        }
        say(format_args!("{:18}{:12} bytes", "snapshot", self.snapshot_bytes))?;
        say(format_args!("{:18}{:12.1}", "awake bodies", self.awake_bodies))?;
        say(format_args!("final hash {}", self.final_hash))
    }
}
