//! Tells recordings, traces and snapshots apart by their first bytes, and opens each as a source.

use std::fs;
use std::io::{self, BufReader, Cursor, Read, Seek};
use std::path::Path;

use samestep::{Snapshot, Tick};
use serde::Serialize;

use super::source::Content;
use super::{Error, File, Source};
use crate::recording::{self, Frame, MAX_BLOCK_BYTES, Playback, Recording, Writer};
use crate::text::{MANGLED_BYTES, is_mangled};
use crate::{PlayOptions, trace};

const SNAPSHOT_MAGIC: &[u8] = b"SSTPSNAP";

/// The kinds of file that hold a run, or a moment of one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Kind {
    /// See [`recording`].
    Recording,
    /// See [`trace`].
    Trace,
    /// See [`Snapshot::to_bytes`].
    Snapshot,
}

impl Kind {
    /// What an input is, by its first bytes, whatever its name, and even if it was spoilt by being saved as text. It is
    /// left at its start.
    pub fn of(input: &mut (impl Read + Seek)) -> io::Result<Option<Self>> {
        let mut start = Vec::new();
        input.by_ref().take(MANGLED_BYTES as u64).read_to_end(&mut start)?;
        input.rewind()?;
        let kinds =
            [(&recording::MAGIC[..], Self::Recording), (&trace::MAGIC, Self::Trace), (SNAPSHOT_MAGIC, Self::Snapshot)];
        let fits = |magic: &[u8]| !start.is_empty() && magic.starts_with(&start) || is_mangled(&start, magic);
        Ok(kinds.into_iter().find(|(magic, _)| fits(magic)).map(|(_, kind)| kind))
    }

    /// The word for it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Recording => "recording",
            Self::Trace => "trace",
            Self::Snapshot => "snapshot",
        }
    }
}

/// Why one file could not be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FileError {
    /// Reading failed.
    #[error("cannot read it: {0}")]
    Unreadable(#[from] io::Error),
    /// It is of no [`Kind`].
    #[error("this is not a samestep recording, trace or snapshot")]
    Foreign,
    /// It is a snapshot whose encoding a tool has changed.
    #[error("the snapshot was saved or transferred as text; copy it again as binary")]
    Mangled,
    /// It is a snapshot of more than [`MAX_BLOCK_BYTES`].
    #[error("the snapshot is over the limit of {} MiB", MAX_BLOCK_BYTES >> 20)]
    TooLarge,
    /// It is a recording.
    #[error(transparent)]
    Recording(#[from] recording::Error),
    /// It is a trace.
    #[error(transparent)]
    Trace(#[from] trace::Error),
    /// It is a snapshot.
    #[error(transparent)]
    Snapshot(#[from] samestep::Error),
}

impl Source {
    /// Opens a recording, a trace or a snapshot. The options say how to simulate, where that is needed.
    pub fn open(path: impl AsRef<Path>, options: &PlayOptions) -> Result<Self, Error> {
        let name = path.as_ref().display().to_string();
        let opened = fs::File::open(path).map_err(FileError::from).and_then(|file| Self::read(&name, file, options));
        opened.map_err(|cause| Error::File(name, cause))
    }

    /// The same from memory, under a name for the report.
    pub fn from_bytes(
        name: &str,
        bytes: impl AsRef<[u8]> + Send + 'static,
        options: &PlayOptions,
    ) -> Result<Self, Error> {
        Self::read(name, Cursor::new(bytes), options).map_err(|cause| Error::File(name.to_owned(), cause))
    }

    fn read(
        name: &str,
        mut input: impl Read + Seek + Send + 'static,
        options: &PlayOptions,
    ) -> Result<Self, FileError> {
        let kind = Kind::of(&mut input)?.ok_or(FileError::Foreign)?;
        let file = |simulation_version, ticks| File {
            name: name.to_owned(),
            kind,
            simulation_version,
            detail: None,
            ticks,
            flaw: None,
        };
        let recording = match kind {
            Kind::Recording => Recording::new(input)?,
            Kind::Snapshot => Recording::from_bytes(record_snapshot(input)?)?,
            Kind::Trace => {
                let reader = trace::Reader::new(Box::new(BufReader::new(input)) as Box<dyn Read + Send>)?;
                let file = file(reader.simulation_version(), [Tick(0); 2]);
                return Ok(Self { file, content: Content::Trace(Box::new(reader), None) });
            }
        };
        let file = File {
            detail: Some(recording.detail()).filter(|_| kind == Kind::Recording),
            flaw: recording.flaw().map(ToString::to_string),
            ..file(recording.simulation_version(), [recording.first_tick(), recording.last_tick()])
        };
        Ok(Self { file, content: Content::Recording(Box::new(Playback::new(recording, options)?)) })
    }
}

/// A snapshot is a recording of one tick.
#[doc(hidden)]
pub fn record_snapshot(mut input: impl Read + Seek) -> Result<Vec<u8>, FileError> {
    if input.seek(io::SeekFrom::End(0))? > MAX_BLOCK_BYTES as u64 {
        return Err(FileError::TooLarge);
    }
    let mut bytes = Vec::new();
    input.rewind().and_then(|()| input.read_to_end(&mut bytes))?;
    if !bytes.starts_with(SNAPSHOT_MAGIC) && is_mangled(&bytes[..bytes.len().min(MANGLED_BYTES)], SNAPSHOT_MAGIC) {
        return Err(FileError::Mangled);
    }
    let state = Snapshot::from_bytes(&bytes)?;
    let version = Snapshot::simulation_version_of(&bytes)?;
    let mut writer = Writer::new(Vec::new(), &recording::Options::default().simulation_version(version))?;
    writer.write(Frame::new(&state))?;
    Ok(writer.finish()?)
}
