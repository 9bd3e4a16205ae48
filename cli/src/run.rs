//! The `run` command.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::{Args, value_parser};
use samestep::World;
use samestep_replay::{EventsWriter, Scene, ScenePlayer, StatesWriter, trace};

use crate::flags::{Processor, Rollback, describe};
use crate::output::{Output, check_distinct};
use crate::record::{self, Record};
use crate::terminal::{Progress, Results, note};
use crate::{Status, load};

#[derive(Args)]
pub struct Arguments {
    /// A .toml, .json, .gltf or .glb file, or the name of a built-in scene
    scene: PathBuf,
    /// Stop at tick N instead of the scene's last
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(..=u64::from(u32::MAX)))]
    steps: Option<u64>,
    /// Write the pose and velocity of each body that is not static, at each tick, as CSV
    #[arg(long, value_name = "FILE")]
    states: Option<PathBuf>,
    /// Keep in --states only the ticks that N divides, and the last
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u64).range(1..))]
    every: u64,
    /// Write when bodies touch, part, enter sensors, sleep, appear and so on, as CSV
    #[arg(long, value_name = "FILE")]
    events: Option<PathBuf>,
    /// Write every body's hash at every tick
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    #[command(flatten)]
    recording: record::Arguments,
    /// Write the whole state at the last tick
    #[arg(long, value_name = "FILE")]
    snapshot: Option<PathBuf>,
    #[command(flatten)]
    rollback: Rollback,
    #[command(flatten)]
    processor: Processor,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let options = arguments.processor.options()?.rollback(arguments.rollback.depth);
    let scene = load(&arguments.scene)?;
    let steps = arguments.steps.unwrap_or(scene.steps());
    let mut player = ScenePlayer::new(&scene, &options)?;
    let mut outputs = Outputs::create(arguments, &scene)?;
    let mut record = Record::start(&arguments.recording, &mut player)?;
    let played = play(&mut player, steps, &arguments.scene, |world| {
        record.iter_mut().for_each(|record| record.write(world));
        let tick = world.tick().0;
        outputs.write(world, tick.is_multiple_of(arguments.every) || tick == steps)
    });
    if let Err(error) = played.and_then(|()| outputs.commit(player.world())) {
        record.into_iter().for_each(Record::abandon);
        return Err(error);
    }
    let recorded = record.map_or(Ok(()), Record::finish);

    let (world, stats) = (player.world(), player.rollback_stats());
    match arguments.rollback.depth {
        0 => note(describe(world)),
        _ => note(format_args!(
            "{}, {} restores, {} wrong predictions",
            describe(world),
            stats.restores,
            stats.wrong_predictions
        )),
    }
    let results = Results::beside([&arguments.trace, &arguments.recording.record, &arguments.snapshot]);
    results.say(format_args!("tick {} hash {}", world.tick(), world.hash()))?;
    recorded.map(|()| Status::Success)
}

/// Shows `watch` every tick from 0 to `steps`.
fn play(
    player: &mut ScenePlayer<'_>,
    steps: u64,
    path: &Path,
    mut watch: impl FnMut(&World) -> Result<()>,
) -> Result<()> {
    let mut progress = Progress::new(path.display(), steps);
    watch(player.world())?;
    for tick in 1..=steps {
        player.advance().with_context(|| path.display().to_string())?;
        watch(player.world())?;
        progress.set(tick);
    }
    Ok(())
}

struct Outputs<'a> {
    scene: &'a Scene,
    states: Option<StatesWriter<Output>>,
    events: Option<EventsWriter<'a, Output>>,
    trace: Option<trace::Writer<'a, Output>>,
    snapshot: Option<Output>,
}

impl<'a> Outputs<'a> {
    fn create(arguments: &Arguments, scene: &'a Scene) -> Result<Self> {
        let Arguments { states, events, trace, recording, snapshot, .. } = arguments;
        let inputs = scene.mesh_files().iter().chain([&arguments.scene]).map(PathBuf::as_path);
        let outputs = [
            ("--states", states),
            ("--events", events),
            ("--trace", trace),
            ("--record", &recording.record),
            ("--snapshot", snapshot),
        ];
        check_distinct(inputs, outputs.map(|(option, path)| (option, path.as_deref())))?;
        let create = |path: &Option<PathBuf>| path.as_deref().map(Output::create).transpose();
        Ok(Self {
            scene,
            snapshot: create(snapshot)?,
            states: create(states)?.map(StatesWriter::new).transpose()?,
            events: create(events)?.map(|out| EventsWriter::new(out, scene)).transpose()?,
            trace: create(trace)?.map(|out| trace::Writer::new(out, scene)).transpose()?,
        })
    }

    fn write(&mut self, world: &World, with_states: bool) -> Result<()> {
        if with_states && let Some(states) = &mut self.states {
            states.write(world, self.scene)?;
        }
        if let Some(events) = &mut self.events {
            events.write(world)?;
        }
        if let Some(trace) = &mut self.trace {
            trace.write(world)?;
        }
        Ok(())
    }

    /// Replaces no file until all are written.
    fn commit(mut self, world: &World) -> Result<()> {
        self.snapshot
            .iter_mut()
            .try_for_each(|output| output.write_all(&world.state().to_bytes()).and_then(|()| output.flush()))?;
        let finished = [
            self.states.map(StatesWriter::finish).transpose()?,
            self.events.map(EventsWriter::finish).transpose()?,
            self.trace.map(trace::Writer::finish).transpose()?,
            self.snapshot,
        ];
        finished.into_iter().flatten().try_for_each(Output::commit)
    }
}
