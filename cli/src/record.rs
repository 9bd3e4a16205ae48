//! The recording that `run` makes. It is written as the run goes, and if that fails, the run goes on.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use clap::ValueEnum;
use samestep::World;
use samestep_replay::Scene;
use samestep_replay::recording::{self, Frame, Options, Writer};

use crate::output::Output;
use crate::recordings::plainly;
use crate::terminal::note;

#[derive(Clone, Copy, ValueEnum)]
pub enum Detail {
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
    pub fn create(path: &Path, detail: Detail, scene: &Scene) -> Result<Self> {
        let detail = match detail {
            Detail::Hashes => recording::Detail::Hashes,
            Detail::Bodies => recording::Detail::Bodies,
            Detail::States => recording::Detail::States,
        };
        let (output, draft) = Output::lasting(path)?;
        let writer = Writer::new(output, &Options::default().detail(detail).names_of(scene)).map_err(plainly)?;
        Ok(Self { writer, draft, has_failed: false })
    }

    /// The world must keep a journal.
    pub fn write(&mut self, world: &World) {
        if !self.has_failed
            && let Err(error) = self.writer.write(Frame::new(world.state()))
        {
            note(format_args!("warning: at tick {}: {}; the run goes on unrecorded", world.tick(), plainly(error)));
            self.has_failed = true;
        }
    }

    pub fn finish(self) -> Result<()> {
        let kept = self.draft.map(|draft| format!("; what was written is in {}", draft.display())).unwrap_or_default();
        self.writer.finish().map_err(|error| anyhow!("{}{kept}", plainly(error)))?.commit()
    }
}
