//! The recording that `run` makes. It is written as the run goes, and if that fails, the run goes on.

use std::path::PathBuf;

use anyhow::{Result, anyhow};
use clap::{Args, ValueEnum, value_parser};
use samestep::World;
use samestep_replay::ScenePlayer;
use samestep_replay::recording::{self, Frame, Options, Writer};

use crate::output::Output;
use crate::recordings::plainly;
use crate::terminal::note;

#[derive(Args)]
#[group(skip)]
pub struct Arguments {
    /// Write a recording, which seeks and needs no other file
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    /// How much the recording holds about each tick
    #[arg(long, value_name = "LEVEL", default_value = "bodies", requires = "record")]
    detail: Detail,
    /// Store the whole state in the recording at each tick that N divides [default: 180]
    #[arg(long, value_name = "N", requires = "record", value_parser = value_parser!(u32).range(1..))]
    keyframes: Option<u32>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Detail {
    /// The world's checksum at each tick
    Hashes,
    /// Each awake body's too
    Bodies,
    /// Their exact poses and velocities too
    States,
}

pub struct Record {
    writer: Writer<Output>,
    /// Where the bytes are until the run has ended.
    draft: Option<PathBuf>,
    has_failed: bool,
}

impl Record {
    /// Starts one, if the user has asked for it.
    pub fn start(arguments: &Arguments, player: &mut ScenePlayer<'_>) -> Result<Option<Self>> {
        let Some(path) = &arguments.record else { return Ok(None) };
        let detail = match arguments.detail {
            Detail::Hashes => recording::Detail::Hashes,
            Detail::Bodies => recording::Detail::Bodies,
            Detail::States => recording::Detail::States,
        };
        let options = Options::default().detail(detail).names_of(player.scene());
        let options = arguments.keyframes.into_iter().fold(options, Options::keyframe_interval);
        let (output, draft) = Output::lasting(path)?;
        player.keep_journal();
        Ok(Some(Self { writer: Writer::new(output, &options).map_err(plainly)?, draft, has_failed: false }))
    }

    pub fn write(&mut self, world: &World) {
        if !self.has_failed
            && let Err(error) = self.writer.write(Frame::new(world.state()))
        {
            note(format_args!("warning: at tick {}: {}; the run goes on unrecorded", world.tick(), plainly(error)));
            self.has_failed = true;
        }
    }

    /// Ends the recording of a run that has failed. It replaces no earlier file, so the user is told where it is.
    pub fn abandon(self) {
        // What was written before any failure plays, and the run's own error is the one to report.
        let _ = self.writer.finish();
        self.draft.inspect(|draft| note(format_args!("warning: what was recorded is in {}", draft.display())));
    }

    pub fn finish(self) -> Result<()> {
        let kept = self.draft.map(|draft| format!("; what was written is in {}", draft.display())).unwrap_or_default();
        self.writer.finish().map_err(|error| anyhow!("{}{kept}", plainly(error)))?.commit()
    }
}
