//! All that can go wrong in writing, reading and playing a recording.

use std::io;
use std::sync::Arc;

use samestep::{SIMULATION_VERSION, Tick};

use super::{FORMAT_VERSION, MAX_BLOCK_BYTES, MAX_ITEMS};

/// Why a recording could not be written, read or played.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Writing failed. All that was written before it plays.
    #[error("cannot write the recording: {0}")]
    Unwritable(Arc<io::Error>),
    /// This tick, its state or one of its shapes is over [`MAX_BLOCK_BYTES`] or [`MAX_ITEMS`].
    #[error("tick {0} is too large to record: the limits are {MAX_BLOCK_BYTES} bytes and {MAX_ITEMS} items")]
    TooLarge(Tick),
    /// The world went back over ticks that had been written as confirmed.
    #[error("the world went back to tick {tick}, but the recording was already written up to tick {written}")]
    #[non_exhaustive]
    WentBack {
        /// Where the world went.
        tick: Tick,
        /// The last tick that had been written.
        written: Tick,
    },
    /// There was no tick to write.
    #[error("a recording needs at least one tick")]
    Empty,

    /// Reading failed.
    #[error("cannot read it: {0}")]
    Unreadable(Arc<io::Error>),
    /// The file does not start as a recording does.
    #[error("this is not a samestep recording")]
    Foreign,
    /// It would, had a tool not changed its line ends or its encoding.
    #[error("the recording was saved or transferred as text; copy it again as binary")]
    Mangled,
    /// The file has this format version, which is above [`FORMAT_VERSION`].
    #[error("the recording has format version {0}, but this build reads only up to {FORMAT_VERSION}")]
    Newer(u32),
    /// The file ends within the block that starts at this byte.
    #[error("the recording is cut short, in the block at byte {0}")]
    Cut(u64),
    /// The block that starts at this byte fails its checksum, or makes no sense.
    #[error("the recording is damaged, in the block at byte {0}")]
    Damaged(u64),
    /// The file is whole, and other bytes follow it from this one on.
    #[error("the recording goes on after its end, at byte {0}")]
    Trailing(u64),
    /// The engine refused what the file holds, or this thread.
    #[error(transparent)]
    Engine(#[from] samestep::Error),

    /// The recording does not hold this tick.
    #[error("the recording has no tick {tick}: it runs from {first} to {last}{}", gap(*tick, *first, *last))]
    #[non_exhaustive]
    NoSuchTick {
        /// The tick that was asked for.
        tick: Tick,
        /// The recording's first.
        first: Tick,
        /// Its last.
        last: Tick,
    },
    /// The work needs the bits of another simulation version.
    #[error(
        "the recording is of simulation version {version} and this build of version {SIMULATION_VERSION}, so it can \
         show keyframes and stored states but simulate nothing between them; the previous keyframe is at tick \
         {keyframe}"
    )]
    #[non_exhaustive]
    OtherSimulation {
        /// The recording's simulation version.
        version: u32,
        /// The last keyframe before the tick that was asked for.
        keyframe: Tick,
    },
    /// The recorded commands do not give the recorded bits here, from this tick to the next keyframe.
    #[error(
        "at tick {0} this machine gets other bits than the recorded ones, so it cannot go on before the next keyframe"
    )]
    Diverged(Tick),
}

fn gap(tick: Tick, first: Tick, last: Tick) -> &'static str {
    if (first..last).contains(&tick) { ", but a restore skipped that one" } else { "" }
}

impl Error {
    /// Whether it spoils only what needs one block.
    pub(crate) fn is_flaw(&self) -> bool {
        matches!(self, Self::Cut(_) | Self::Damaged(_) | Self::Trailing(_))
    }

    pub(crate) fn unwritable(error: io::Error) -> Self {
        Self::Unwritable(Arc::new(error))
    }

    pub(crate) fn unreadable(error: io::Error) -> Self {
        Self::Unreadable(Arc::new(error))
    }
}
