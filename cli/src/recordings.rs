//! What the commands that read or write a recording share.

use std::convert::Infallible;
use std::path::Path;
use std::str::FromStr;

use anyhow::{Context, Result, anyhow};
use samestep::{SIMULATION_VERSION, Tick};
use samestep_replay::PlayOptions;
use samestep_replay::recording::{Error, Playback, Recording};

use crate::terminal::note;

/// Opens a recording, and warns of what it will not be able to do.
pub fn open(path: &Path, options: &PlayOptions) -> Result<Playback> {
    let name = path.display();
    let recording = Recording::open(path).with_context(|| name.to_string())?;
    if let Some(flaw) = recording.flaw() {
        note(format_args!("warning: {name}: {flaw}; it is sound up to tick {}", recording.last_tick()));
    }
    if let Some(limits) = limits(&recording) {
        note(format_args!("warning: {name} is of simulation version {}: {limits}", recording.simulation_version()));
    }
    Playback::new(recording, options).with_context(|| name.to_string())
}

/// What this build cannot do with a recording, if it is of another simulation version.
pub fn limits(recording: &Recording) -> Option<String> {
    (recording.simulation_version() != SIMULATION_VERSION).then(|| {
        format!("this build, of version {SIMULATION_VERSION}, can neither verify it nor simulate between its keyframes")
    })
}

/// An [`Output`](crate::output::Output)'s errors already say what could not be written.
pub fn plainly(error: Error) -> anyhow::Error {
    match error {
        Error::Unwritable(cause) => anyhow!("{cause}"),
        other => other.into(),
    }
}

/// A tick, as a user gives it.
#[derive(Clone)]
pub enum Place {
    Tick(Tick),
    /// The first marker with this text.
    Marker(String),
}

impl Place {
    /// A tick that the recording has.
    pub fn find(place: Option<&Self>, default: Tick, recording: &mut Recording) -> Result<Tick> {
        let tick = match place {
            None => default,
            Some(Self::Tick(tick)) => *tick,
            Some(Self::Marker(wanted)) => recording.find_marker(wanted)?.with_context(|| {
                format!("{wanted:?} is neither a tick nor a marker; `samestep info` lists the markers")
            })?,
        };
        Ok(recording.entry(tick)?.tick())
    }
}

impl FromStr for Place {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Self, Infallible> {
        Ok(text.parse().map_or_else(|_| Self::Marker(text.to_owned()), |tick| Self::Tick(Tick(tick))))
    }
}
