//! A recording's blocks: opening a file, finding how much of it is sound, and walking from head to head.

use std::io::{Read, Seek, SeekFrom};

use samestep::Tick;

use crate::recording::format::{Block, Header, Index, Kind, MAGIC, PREAMBLE_BYTES, TRAILER_BYTES};
use crate::recording::{Error, FORMAT_VERSION};
use crate::text::{MANGLED_BYTES, is_mangled};

pub(super) trait Input: Read + Seek + Send {}

impl<R: Read + Seek + Send> Input for R {}

pub(super) struct Blocks {
    input: Box<dyn Input>,
    length: u64,
}

/// What opening a file tells.
pub(super) struct Layout {
    pub header: Header,
    pub index: Index,
    pub first_tick: Tick,
    pub last_tick: Tick,
    /// Where the blocks after the header start, and where the sound ones end.
    pub start: u64,
    pub end: u64,
    pub flaw: Option<Error>,
}

impl Blocks {
    /// A whole file is opened by its index, in a time that does not depend on its length. Any other is read through.
    pub fn open(mut input: Box<dyn Input>) -> Result<(Self, Layout), Error> {
        let length = input.seek(SeekFrom::End(0)).map_err(Error::unreadable)?;
        let mut blocks = Self { input, length };
        blocks.check_preamble()?;
        let first = blocks.head(PREAMBLE_BYTES)?;
        let header = blocks.decode(&first, Kind::Header, Header::decode)?;
        let (index, last_tick, end, flaw) = match blocks.ending() {
            Ok((index, end)) => (index, end.last_tick, end.offset, None),
            Err(error) if error.is_flaw() => blocks.scan(first.end())?,
            Err(error) => return Err(error),
        };
        let first_tick = index.first_tick().filter(|&tick| tick <= last_tick);
        let first_tick = first_tick.ok_or_else(|| flaw.clone().unwrap_or(Error::Damaged(end)))?;
        Ok((blocks, Layout { header, index, first_tick, last_tick, start: first.end(), end, flaw }))
    }

    pub fn length(&self) -> u64 {
        self.length
    }

    pub fn head(&mut self, offset: u64) -> Result<Block, Error> {
        let mut head = [0; Block::HEAD_BYTES];
        self.read(offset, &mut head)?;
        let block = Block::parse(offset, &head).ok_or(Error::Damaged(offset))?;
        if block.end() <= self.length { Ok(block) } else { Err(Error::Cut(offset)) }
    }

    /// Unpacks a block that must be of this kind.
    pub fn content(&mut self, block: &Block, kind: Kind) -> Result<Vec<u8>, Error> {
        block.unpack(&self.packed(block)?).filter(|_| block.kind == kind).ok_or(Error::Damaged(block.offset))
    }

    /// Checks a block without unpacking it.
    pub fn packed(&mut self, block: &Block) -> Result<Vec<u8>, Error> {
        let mut packed = vec![0; block.packed_bytes()];
        self.read(block.offset + Block::HEAD_BYTES as u64, &mut packed)?;
        if block.is_intact(&packed) { Ok(packed) } else { Err(Error::Damaged(block.offset)) }
    }

    fn decode<T>(&mut self, block: &Block, kind: Kind, decode: fn(&[u8]) -> Option<T>) -> Result<T, Error> {
        decode(&self.content(block, kind)?).ok_or(Error::Damaged(block.offset))
    }

    fn check_preamble(&mut self) -> Result<(), Error> {
        let (mut start, mut version) = (vec![0; self.length.min(MANGLED_BYTES as u64) as usize], [0; 4]);
        self.read(0, &mut start)?;
        if start.is_empty() || !MAGIC.starts_with(&start[..start.len().min(MAGIC.len())]) {
            return Err(if is_mangled(&start, &MAGIC) { Error::Mangled } else { Error::Foreign });
        }
        self.read(MAGIC.len() as u64, &mut version).map_err(|error| match error {
            Error::Cut(_) => Error::Cut(0),
            other => other,
        })?;
        match u32::from_le_bytes(version) {
            FORMAT_VERSION => Ok(()),
            0 => Err(Error::Damaged(0)),
            newer => Err(Error::Newer(newer)),
        }
    }

    /// The index and its block, which the trailer points to.
    fn ending(&mut self) -> Result<(Index, Block), Error> {
        let (place, mut trailer) = (self.length - TRAILER_BYTES, [0; TRAILER_BYTES as usize]);
        self.read(place, &mut trailer)?;
        let end = Some(self.head(u64::from_le_bytes(trailer))?).filter(|end| end.end() == place);
        let end = end.ok_or(Error::Damaged(place))?;
        Ok((self.decode(&end, Kind::End, Index::decode)?, end))
    }

    /// Checks block after block, and gives the index, the last tick and the end of those that are sound, and the flaw.
    fn scan(&mut self, mut offset: u64) -> Result<(Index, Tick, u64, Option<Error>), Error> {
        let (mut index, mut entries, mut last_tick) = (Index::default(), None, Tick(0));
        let flaw = loop {
            let block = match self.head(offset).and_then(|block| self.packed(&block).map(|_| block)) {
                Err(flaw) if flaw.is_flaw() => break flaw,
                other => other?,
            };
            match block.kind {
                Kind::Ticks => (entries, last_tick) = (Some(offset), block.last_tick),
                Kind::Keyframe => entries.take().into_iter().for_each(|entries| index.push(last_tick, entries)),
                Kind::Shape => {}
                Kind::End if block.end() + TRAILER_BYTES > self.length => break Error::Cut(offset),
                Kind::End if block.end() + TRAILER_BYTES < self.length => {
                    break Error::Trailing(block.end() + TRAILER_BYTES);
                }
                Kind::End | Kind::Header => break Error::Damaged(offset),
            }
            offset = block.end();
        };
        Ok((index, last_tick, offset, Some(flaw)))
    }

    fn read(&mut self, offset: u64, bytes: &mut [u8]) -> Result<(), Error> {
        if offset.saturating_add(bytes.len() as u64) > self.length {
            return Err(Error::Cut(offset));
        }
        self.input.seek(SeekFrom::Start(offset)).and_then(|_| self.input.read_exact(bytes)).map_err(Error::unreadable)
    }
}
