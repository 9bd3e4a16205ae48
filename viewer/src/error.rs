//! Why something could not be shown.

use samestep::Tick;
use samestep_replay::{PlayError, SceneError, recording};

/// Why something could not be shown or recorded.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// No window could be opened.
    #[error("there is no display to open a window on: {0}")]
    NoDisplay(String),
    /// There is a window, but nothing that can draw in it.
    #[error("cannot draw, which needs a driver for Vulkan, Metal, Direct3D 12 or OpenGL: {0}")]
    Graphics(String),
    /// A scene file is wrong.
    #[error(transparent)]
    Scene(#[from] SceneError),
    /// A file cannot be shown.
    #[error("{name}: {cause}")]
    #[non_exhaustive]
    File {
        /// The file's name.
        name: String,
        /// Why not.
        cause: String,
    },
    /// More than two files were given.
    #[error("at most two files can be shown together")]
    TooManyFiles,
    /// The two files have no tick in common.
    #[error("{} has ticks {} to {} and {} has {} to {}, so they have none in common",
        names[0], first[0], last[0], names[1], first[1], last[1])]
    #[non_exhaustive]
    NothingShared {
        /// Their names.
        names: [String; 2],
        /// Their first ticks.
        first: [Tick; 2],
        /// Their last.
        last: [Tick; 2],
    },
    /// The tick to start at is not between the first and the last.
    #[error("there is no tick {tick}: they run from {first} to {last}")]
    #[non_exhaustive]
    NoSuchTick {
        /// The tick that was asked for.
        tick: Tick,
        /// The first that can be shown.
        first: Tick,
        /// The last.
        last: Tick,
    },
    /// The tick of a screenshot cannot be simulated or read, for this reason.
    #[error("{0}")]
    Unreachable(String),
    /// No body has the name that was to be selected.
    #[error("there is no body {name:?} at tick {tick}")]
    #[non_exhaustive]
    NoSuchBody {
        /// The name.
        name: String,
        /// The tick at which it was sought.
        tick: Tick,
    },
    /// This needs one scene, and something else is open.
    #[error("{0} needs one scene")]
    NeedsScene(&'static str),
    /// A scene could not be played for its recording.
    #[error(transparent)]
    Play(#[from] PlayError),
    /// A recording could not be written.
    #[error(transparent)]
    Recording(#[from] recording::Error),
}

impl Error {
    pub(crate) fn of_file(name: &str, cause: impl ToString) -> Self {
        Self::File { name: name.to_owned(), cause: cause.to_string() }
    }
}
