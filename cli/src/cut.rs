//! The `cut` command.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Args;
use samestep_replay::recording::Playback;

use crate::Status;
use crate::flags::Processor;
use crate::output::{Output, check_distinct};
use crate::recordings::{Place, open, plainly};
use crate::terminal::note;

#[derive(Args)]
pub struct Arguments {
    /// A recording
    recording: PathBuf,
    /// The recording to write
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    /// Its first tick, or a marker's text [default: the first tick]
    #[arg(long, value_name = "N")]
    from: Option<Place>,
    /// Its last tick, or a marker's text [default: the last tick]
    #[arg(long, value_name = "N")]
    to: Option<Place>,
    #[command(flatten)]
    processor: Processor,
}

pub fn cut(arguments: &Arguments) -> Result<Status> {
    let path = arguments.recording.as_path();
    check_distinct([path], [("--output", Some(arguments.output.as_path()))])?;
    let mut playback = open(path, &arguments.processor.options()?)?;
    copy(arguments, &mut playback).with_context(|| path.display().to_string())?;
    Ok(Status::Success)
}

fn copy(arguments: &Arguments, playback: &mut Playback) -> Result<()> {
    let recording = playback.recording_mut();
    let from = Place::find(arguments.from.as_ref(), recording.first_tick(), recording)?;
    let to = Place::find(arguments.to.as_ref(), recording.last_tick(), recording)?;
    ensure!(from <= to, "--from is at tick {from}, which is after tick {to}");
    let (output, first) = playback.cut(from..=to, Output::create(&arguments.output)?).map_err(plainly)?;
    output.commit()?;
    if first < from {
        note(format_args!(
            "warning: tick {from} cannot be reproduced here, so the cut starts at the keyframe before it"
        ));
    }
    note(format_args!("wrote ticks {first} to {to} to {}", arguments.output.display()));
    Ok(())
}
