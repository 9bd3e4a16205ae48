//! What handshakes and transfers have in common: a header with both versions, postcard, and a checksum.

use serde::{Deserialize, Serialize};

use crate::SIMULATION_VERSION;
use crate::rollback::{Mismatch, RollbackError};

const FORMAT_VERSION: u32 = 1;

pub(super) struct Envelope {
    magic: &'static [u8; 8],
    what: &'static str,
    /// The most bytes that are read.
    limit: usize,
}

pub(super) const HANDSHAKE: Envelope = Envelope { magic: b"SSTPHAND", what: "handshake", limit: 1 << 16 };
pub(super) const TRANSFER: Envelope = Envelope { magic: b"SSTPXFER", what: "transfer", limit: super::MOST_BYTES };

impl Envelope {
    pub fn seal(&self, content: &impl Serialize) -> Vec<u8> {
        let header = [&self.magic[..], &FORMAT_VERSION.to_le_bytes(), &SIMULATION_VERSION.to_le_bytes()].concat();
        let mut bytes = postcard::to_extend(content, header).expect("the engine's types have known lengths");
        bytes.extend(*blake3::hash(&bytes).as_bytes());
        bytes
    }

    /// Another simulation version is refused before the content is read, since it may have other settings.
    pub fn open<'a, T: Deserialize<'a>>(&self, bytes: &'a [u8]) -> Result<T, RollbackError> {
        if bytes.is_empty() || !self.magic.iter().zip(bytes).all(|(expected, byte)| expected == byte) {
            return Err(RollbackError::Foreign { what: self.what });
        }
        if bytes.len() > self.limit {
            return Err(self.damaged("it is longer than the limit"));
        }
        let (sealed, checksum) = bytes.split_at(bytes.len().saturating_sub(blake3::OUT_LEN));
        let parts = sealed.split_first_chunk::<16>().filter(|_| blake3::hash(sealed) == *checksum);
        let (header, content) = parts.ok_or(self.damaged("its checksum is wrong, so it is cut short or altered"))?;
        match [2, 3].map(|word| u32::from_le_bytes(header.as_chunks().0[word])) {
            [FORMAT_VERSION, SIMULATION_VERSION] => self.decode(content),
            [FORMAT_VERSION, theirs] => Err(Mismatch::SimulationVersion { ours: SIMULATION_VERSION, theirs }.into()),
            [found, _] => Err(RollbackError::Newer { what: self.what, found, supported: FORMAT_VERSION }),
        }
    }

    /// Reads a value that fills its bytes.
    pub fn decode<'a, T: Deserialize<'a>>(&self, bytes: &'a [u8]) -> Result<T, RollbackError> {
        match postcard::take_from_bytes(bytes) {
            Ok((value, [])) => Ok(value),
            _ => Err(self.damaged("it does not decode")),
        }
    }

    pub fn damaged(&self, cause: &'static str) -> RollbackError {
        RollbackError::Damaged { what: self.what, cause }
    }
}
