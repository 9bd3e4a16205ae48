//! The layout of a recording, which `docs/formats.md` gives byte by byte.
//!
//! A file is a preamble and then blocks, each compressed and checked on its own. What a block needs always lies before
//! it, so any beginning of a file plays.

mod block;
mod entry;
mod index;
mod sections;

use std::collections::BTreeMap;

use samestep::{Digest, Subject};

pub(super) use self::block::{Block, Kind};
pub use self::entry::Entry;
pub(super) use self::entry::{BodyChecksum, body_checksum};
pub(super) use self::index::Index;
pub(super) use self::sections::{SectionReader, SectionWriter};
use super::Detail;

/// The version of the layout that is written, and the newest that is read.
pub const FORMAT_VERSION: u32 = 1;
/// No block is larger than this when it is unpacked, whatever its length claims.
pub const MAX_BLOCK_BYTES: usize = 256 << 20;
/// No list in a recording is longer than this: neither a tick's commands, bodies or fields, nor the names.
pub const MAX_ITEMS: usize = 1 << 21;

/// As in PNG, the high bit and the line ends show up a transfer that took the file for text.
pub(crate) const MAGIC: [u8; 12] = *b"\x89SSRECRD\r\n\x1a\n";
pub(super) const PREAMBLE_BYTES: u64 = 16;
/// A whole file ends with the offset of its last block.
pub(super) const TRAILER_BYTES: u64 = 8;

/// A shape's digest, and the offset of the block that holds it.
pub(super) type ShapePlace = (Digest, u64);

/// What the first block holds.
#[derive(Clone)]
pub(super) struct Header {
    pub simulation_version: u32,
    pub detail: Detail,
    pub names: BTreeMap<Subject, String>,
}

impl Header {
    pub fn encode(&self) -> Option<Vec<u8>> {
        let mut bytes = Vec::new();
        let mut sections = SectionWriter(&mut bytes);
        sections.value(&(self.simulation_version, self.detail));
        sections.list(1, self.names.iter())?;
        Some(bytes)
    }

    pub fn decode(bytes: &[u8]) -> Option<Self> {
        let mut sections = SectionReader(bytes);
        let (simulation_version, detail) = sections.value()?;
        let names = sections.list(1)?.into_iter().collect();
        sections.finish(Self { simulation_version, detail, names })
    }
}
