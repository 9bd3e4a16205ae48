//! The `seek` command.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::{Args, value_parser};
use samestep::Tick;
use samestep_replay::StatesWriter;
use samestep_replay::recording::{Error, Playback};

use crate::Status;
use crate::flags::{Processor, describe};
use crate::output::{Output, check_distinct};
use crate::recordings::{Place, open};
use crate::terminal::{Progress, Results, note};

#[derive(Args)]
pub struct Arguments {
    /// A recording
    recording: PathBuf,
    /// The tick to go to, or a marker's text [default: the last tick]
    #[arg(long, value_name = "N")]
    tick: Option<Place>,
    /// Write the pose and velocity of each body that is not static, at that tick, as CSV
    #[arg(long, value_name = "FILE")]
    states: Option<PathBuf>,
    /// Write --states for every tick from this one or this marker on
    #[arg(long, value_name = "N", requires = "states")]
    from: Option<Place>,
    /// Keep in --states only the ticks that N divides, and the last
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u64).range(1..))]
    every: u64,
    /// Write the whole state at that tick
    #[arg(long, value_name = "FILE")]
    snapshot: Option<PathBuf>,
    #[command(flatten)]
    processor: Processor,
}

pub fn seek(arguments: &Arguments) -> Result<Status> {
    let Arguments { recording: path, states, snapshot, .. } = arguments;
    let outputs = [("--states", states), ("--snapshot", snapshot)];
    check_distinct([path.as_path()], outputs.map(|(option, path)| (option, path.as_deref())))?;
    let mut playback = open(path, &arguments.processor.options()?)?;
    note(describe(playback.world()));
    go(arguments, &mut playback).with_context(|| path.display().to_string())
}

fn go(arguments: &Arguments, playback: &mut Playback) -> Result<Status> {
    let recording = playback.recording_mut();
    let tick = Place::find(arguments.tick.as_ref(), recording.last_tick(), recording)?;
    let from = Place::find(arguments.from.as_ref(), tick, recording)?;
    ensure!(from <= tick, "--from is at tick {from}, which is after tick {tick}");
    let states =
        arguments.states.as_deref().map(|path| export(playback, [from, tick], arguments.every, path)).transpose()?;

    let state = match playback.seek(tick) {
        // What was asked for is stored, even though the rest of the state cannot be had.
        Err(error) if is_unknown(&error) && states.is_some() && arguments.snapshot.is_none() => {
            note(format_args!("warning: there is no hash to print: {error}"));
            return states.into_iter().try_for_each(Output::commit).map(|()| Status::Success);
        }
        state => state?,
    };
    let mut snapshot = arguments.snapshot.as_deref().map(Output::create).transpose()?;
    snapshot.iter_mut().try_for_each(|output| output.write_all(&state.to_bytes()).and_then(|()| output.flush()))?;
    [states, snapshot].into_iter().flatten().try_for_each(Output::commit)?;
    Results::beside([&arguments.snapshot]).say(format_args!("tick {tick} hash {}", state.hash()))?;
    Ok(Status::Success)
}

/// Ticks whose states cannot be known are left out, with a warning; if that is all of them, it is an error.
fn export(playback: &mut Playback, [from, to]: [Tick; 2], every: u64, path: &Path) -> Result<Output> {
    let mut writer = StatesWriter::new(Output::create(path)?)?;
    let mut progress = Progress::new(path.display(), to.0 - from.0);
    let (mut next, mut written, mut unknown) = (from, 0_u64, None);
    while let Some(tick) = (next <= to)
        .then(|| playback.recording_mut().entry_at_or_after(next))
        .transpose()?
        .flatten()
        .map(|entry| entry.tick())
    {
        if tick.0.is_multiple_of(every) || tick == to {
            match playback.bodies(tick) {
                Err(error) if is_unknown(&error) => unknown.get_or_insert((0_u64, error)).0 += 1,
                bodies => {
                    bodies?.iter().try_for_each(|body| writer.write_body(tick, &body.name, &body.state))?;
                    written += 1;
                }
            }
        }
        progress.set(tick.0 - from.0);
        next = tick + 1;
    }
    match unknown {
        Some((_, error)) if written == 0 => return Err(error.into()),
        Some((count, error)) => note(format_args!("warning: {count} ticks are left out of the states: {error}")),
        None => {}
    }
    Ok(writer.finish()?)
}

fn is_unknown(error: &Error) -> bool {
    matches!(error, Error::OtherSimulation { .. } | Error::Diverged(_))
}
