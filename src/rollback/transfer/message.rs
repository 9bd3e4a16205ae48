//! What handshakes and transfers have in common: one value in an envelope, from a peer of the same simulation version.

use serde::{Deserialize, Serialize};

use crate::SIMULATION_VERSION;
use crate::envelope::{Envelope, Opened};
use crate::rollback::{Mismatch, RollbackError};

pub(super) struct Message {
    envelope: Envelope,
    /// The most bytes that are read.
    limit: usize,
}

pub(super) const HANDSHAKE: Message =
    Message { envelope: Envelope { what: "handshake", magic: b"SSTPHAND", format_version: 1 }, limit: 1 << 16 };
pub(super) const TRANSFER: Message = Message {
    envelope: Envelope { what: "transfer", magic: b"SSTPXFER", format_version: 1 },
    limit: super::MOST_BYTES,
};

impl Message {
    pub fn seal(&self, content: &impl Serialize) -> Vec<u8> {
        self.envelope.wrap(content)
    }

    /// Another simulation version is refused before the content is read, since it may have other settings.
    pub fn open<'a, T: Deserialize<'a>>(&self, bytes: &'a [u8]) -> Result<T, RollbackError> {
        if bytes.len() > self.limit && bytes.starts_with(self.envelope.magic) {
            return Err(self.damaged("it is longer than the limit"));
        }
        match self.envelope.open(bytes)? {
            Opened { simulation_version: SIMULATION_VERSION, content } => self.decode(content),
            Opened { simulation_version: theirs, .. } => {
                Err(Mismatch::SimulationVersion { ours: SIMULATION_VERSION, theirs }.into())
            }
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
        self.envelope.damaged(cause).into()
    }
}
