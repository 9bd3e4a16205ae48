//! What snapshots, shapes, handshakes and transfers are wrapped in: a magic word, the two versions, and a checksum.

use serde::Serialize;

use crate::{Error, SIMULATION_VERSION};

const HEADER_BYTES: usize = 16;

pub(crate) struct Envelope {
    /// What errors call it.
    pub what: &'static str,
    pub magic: &'static [u8; 8],
    /// The one that is written, and the newest that is read.
    pub format_version: u32,
}

pub(crate) struct Opened<'a> {
    pub simulation_version: u32,
    pub content: &'a [u8],
}

impl Envelope {
    /// The bytes that the content follows.
    pub fn header(&self) -> Vec<u8> {
        [&self.magic[..], &self.format_version.to_le_bytes(), &SIMULATION_VERSION.to_le_bytes()].concat()
    }

    /// Ends a header and its content.
    pub fn seal(mut bytes: Vec<u8>) -> Vec<u8> {
        bytes.extend(*blake3::hash(&bytes).as_bytes());
        bytes
    }

    /// One value, in postcard, from the header to the checksum.
    pub fn wrap(&self, content: &impl Serialize) -> Vec<u8> {
        Self::seal(postcard::to_extend(content, self.header()).expect("the engine's types have known lengths"))
    }

    pub fn open<'a>(&self, bytes: &'a [u8]) -> Result<Opened<'a>, Error> {
        if bytes.is_empty() || !self.magic.iter().zip(bytes).all(|(expected, byte)| expected == byte) {
            return Err(Error::Foreign { what: self.what });
        }
        let (sealed, checksum) = bytes.split_at(bytes.len().saturating_sub(blake3::OUT_LEN));
        // A fuzzer would never guess a checksum, though anyone who forges bytes can compute it.
        let is_intact = cfg!(fuzzing) || blake3::hash(sealed) == *checksum;
        let (header, content) = (sealed.split_first_chunk::<HEADER_BYTES>().filter(|_| is_intact))
            .ok_or(self.damaged("its checksum is wrong, so it is cut short or altered"))?;
        let [found, simulation_version] = [2, 3].map(|word| u32::from_le_bytes(header.as_chunks().0[word]));
        match found {
            0 => Err(self.damaged("its format version is 0")),
            _ if found > self.format_version => {
                Err(Error::Newer { what: self.what, found, supported: self.format_version })
            }
            _ => Ok(Opened { simulation_version, content }),
        }
    }

    pub fn damaged(&self, cause: &'static str) -> Error {
        Error::Damaged { what: self.what, cause }
    }
}
