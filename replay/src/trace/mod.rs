//! Traces: a short hash of the world and of every body, at every tick from 0.
//!
//! A trace is written and read as a stream, in the memory of one tick. It is a series of blocks, each checked before
//! it is believed, so damage to the file is never mistaken for a difference in the simulation.

mod block;
mod fingerprint;
mod reader;
mod verify;
mod writer;

use std::io;

use serde::{Deserialize, Serialize};

use self::fingerprint::Delta;
pub use self::fingerprint::Fingerprint;
pub(crate) use self::fingerprint::shorten;
pub use self::reader::Reader;
pub use self::verify::{Difference, VerifyError, verify};
pub use self::writer::Writer;

/// The version of the layout that is written, and the newest that is read.
pub const FORMAT_VERSION: u32 = 1;

/// As in PNG, the high bit and the line ends show up a transfer that took the file for text.
pub(crate) const MAGIC: [u8; 12] = *b"\x89SSTRACE\r\n\x1a\n";

/// What a block holds. A trace is a header, a tick for each tick from 0, and an end.
#[derive(Serialize, Deserialize)]
enum Record {
    Header { simulation_version: u32, names: Vec<String> },
    Tick(Delta),
    End,
}

/// Why a trace could not be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The reader failed.
    #[error("cannot read it: {0}")]
    Unreadable(io::Error),
    /// The file does not start as a trace does.
    #[error("this is not a samestep trace")]
    Foreign,
    /// It would, had a tool not changed its line ends or its encoding.
    #[error("the trace was saved or transferred as text; copy it again as binary")]
    Mangled,
    /// The file has this format version, which is above [`FORMAT_VERSION`].
    #[error("the trace has format version {0}, but this build reads only up to {FORMAT_VERSION}")]
    Newer(u32),
    /// The file ends within the block that starts at this byte.
    #[error("the trace is cut short, in the block at byte {0}")]
    Cut(u64),
    /// The block that starts at this byte fails its checksum, or makes no sense.
    #[error("the trace is damaged, in the block at byte {0}")]
    Damaged(u64),
    /// The file is whole, and other bytes follow it from this one on.
    #[error("the trace goes on after its end, at byte {0}")]
    Trailing(u64),
}
