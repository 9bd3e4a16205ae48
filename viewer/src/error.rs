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
    /// The file of this name cannot be shown, for this reason.
    #[error("{0}: {1}")]
    File(String, String),
    /// More than two files were given.
    #[error("at most two files can be shown together")]
    TooManyFiles,
    /// The files, each with its first and last tick, do not overlap.
    #[error("{} has ticks {} to {} and {} has {} to {}, so they have none in common", .0[0].0, .0[0].1, .0[0].2, .0[1].0, .0[1].1, .0[1].2)]
    NothingShared(Box<[(String, Tick, Tick); 2]>),
    /// The tick to start at is not between the first and the last.
    #[error("there is no tick {0}: they run from {1} to {2}")]
    NoSuchTick(Tick, Tick, Tick),
    /// The tick of a screenshot cannot be simulated or read, for this reason.
    #[error("{0}")]
    Unreachable(String),
    /// No body has the name that was to be selected.
    #[error("there is no body {0:?} at tick {1}")]
    NoSuchBody(String, Tick),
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
        Self::File(name.to_owned(), cause.to_string())
    }
}
