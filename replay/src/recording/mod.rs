//! Recordings: a match in one file, which seeks, plays both ways and can be [compared](crate::diff) with another.
//!
//! A recording holds each tick's commands and checksum, and now and then a *keyframe*: the whole state. Playing steps
//! on from a keyframe, and gives out no state whose checksum is not the recorded one.
//!
//! ```
//! use samestep::{BodyDef, BodyKind, Shape, Tick, World};
//! use samestep_replay::recording::{Playback, Recorder, Recording};
//!
//! let mut world = World::new();
//! let recorder = Recorder::attach(&mut world, Vec::new(), &Default::default())?;
//! let ball = world.spawn(BodyDef::new(BodyKind::Dynamic, Shape::sphere(0.5)?))?;
//! for _ in 0..100 {
//!     world.step()?;
//! }
//! let bytes = recorder.finish()?;
//!
//! let mut playback = Playback::new(Recording::from_bytes(bytes)?, &Default::default())?;
//! assert!(playback.seek(Tick(60))?.body(ball)?.velocity().y < -9.0);
//! assert_eq!(playback.seek(Tick(100))?.hash(), world.hash());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod error;
mod format;
mod game;
mod query;
mod read;
mod write;

use serde::{Deserialize, Serialize};

pub use self::error::Error;
pub(crate) use self::format::MAGIC;
pub use self::format::{Entry, FORMAT_VERSION, MAX_BLOCK_BYTES, MAX_ITEMS};
pub use self::game::GameData;
pub use self::query::{NotedHit, NotedQuery};
pub use self::read::{Commands, Playback, RecordedBody, Recording, Survey, unnamed};
pub(crate) use self::read::{Row, Table};
pub use self::write::{Destination, Frame, Options, Recorder, Ring, Stream, Writer, write_desync_report};

/// How much a recording holds about each tick. Any level can be played; a higher one tells more about a desync.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Detail {
    /// The world's checksum, which tells the tick.
    Hashes,
    /// That of each body that is awake too, which tells the bodies.
    #[default]
    Bodies,
    /// Those bodies' exact poses and velocities too, which tell the fields.
    States,
}

impl Detail {
    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Hashes => "hashes",
            Self::Bodies => "bodies",
            Self::States => "states",
        }
    }
}
