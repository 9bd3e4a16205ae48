//! The framing of a trace: a preamble, then blocks of a length, a record and a checksum.
//!
//! Each checksum covers all of the file before it, so blocks cannot be dropped, repeated or swapped unnoticed.

use std::io::{self, Read, Write};

use super::{Error, FORMAT_VERSION, MAGIC, Record};
use crate::text::{MANGLED_BYTES, is_mangled};

/// Room for the names of the largest scene that loads.
const MAX_RECORD_BYTES: u32 = 512 << 20;

fn checksum(hasher: &blake3::Hasher) -> [u8; 4] {
    let [a, b, c, d, ..] = *hasher.finalize().as_bytes();
    [a, b, c, d]
}

pub(super) struct BlockWriter<W> {
    out: W,
    hasher: blake3::Hasher,
}

impl<W: Write> BlockWriter<W> {
    pub fn new(out: W) -> io::Result<Self> {
        let mut writer = Self { out, hasher: blake3::Hasher::new() };
        writer.put(&MAGIC)?;
        writer.put(&FORMAT_VERSION.to_le_bytes())?;
        Ok(writer)
    }

    pub fn write(&mut self, record: &Record) -> io::Result<()> {
        let bytes = postcard::to_stdvec(record).map_err(io::Error::other)?;
        let length = u32::try_from(bytes.len()).ok().filter(|&length| length <= MAX_RECORD_BYTES);
        self.put(&length.ok_or(io::ErrorKind::FileTooLarge)?.to_le_bytes())?;
        self.put(&bytes)?;
        self.put(&checksum(&self.hasher))
    }

    pub fn finish(mut self) -> io::Result<W> {
        self.out.flush()?;
        Ok(self.out)
    }

    fn put(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.hasher.update(bytes);
        self.out.write_all(bytes)
    }
}

pub(super) struct BlockReader<R> {
    input: R,
    hasher: blake3::Hasher,
    /// Where the last block started.
    start: u64,
}

impl<R: Read> BlockReader<R> {
    pub fn new(input: R) -> Result<Self, Error> {
        let mut reader = Self { input, hasher: blake3::Hasher::new(), start: 0 };
        let magic = reader.up_to(MAGIC.len() as u32)?;
        if magic.is_empty() || !MAGIC.starts_with(&magic) {
            let start = [magic, reader.up_to((MANGLED_BYTES - MAGIC.len()) as u32)?].concat();
            return Err(if is_mangled(&start, &MAGIC) { Error::Mangled } else { Error::Foreign });
        }
        match u32::from_le_bytes(reader.word()?) {
            FORMAT_VERSION => Ok(reader),
            0 => Err(reader.damaged()),
            newer => Err(Error::Newer(newer)),
        }
    }

    pub fn read(&mut self) -> Result<Record, Error> {
        self.start = self.hasher.count();
        let length = u32::from_le_bytes(self.word()?);
        if length > MAX_RECORD_BYTES {
            return Err(self.damaged());
        }
        let bytes = self.up_to(length)?;
        if checksum(&self.hasher) != self.word()? && !cfg!(fuzzing) {
            return Err(self.damaged());
        }
        match postcard::take_from_bytes(&bytes) {
            Ok((record, [])) => Ok(record),
            _ => Err(self.damaged()),
        }
    }

    pub fn expect_end(&mut self) -> Result<(), Error> {
        self.start = self.hasher.count();
        if self.up_to(1)?.is_empty() { Ok(()) } else { Err(Error::Trailing(self.start)) }
    }

    pub fn damaged(&self) -> Error {
        Error::Damaged(self.start)
    }

    fn word(&mut self) -> Result<[u8; 4], Error> {
        self.up_to(4)?.try_into().map_err(|_| Error::Cut(self.start))
    }

    /// Memory grows with the bytes that really arrive, whatever the length claims.
    fn up_to(&mut self, length: u32) -> Result<Vec<u8>, Error> {
        let mut bytes = Vec::new();
        self.input.by_ref().take(length.into()).read_to_end(&mut bytes).map_err(Error::Unreadable)?;
        self.hasher.update(&bytes);
        Ok(bytes)
    }
}
