//! Lays records out as blocks. It only ever appends, and flushes after each block, so a file that stops anywhere
//! plays up to its last whole block.

use std::collections::BTreeMap;
use std::io::Write;
use std::mem;

use samestep::{Digest, ShapeStore, Snapshot, Tick};

use super::Record;
use super::sealed::Keep;
use crate::recording::format::{Block, Header, Index, Kind, MAGIC, SectionWriter, ShapePlace};
use crate::recording::{Entry, Error, FORMAT_VERSION};

/// A block of entries ends at this size, even before its half second is over.
const FULL_BYTES: usize = 1 << 20;

/// The [destination](super::Destination) that writes to a `W` as the match goes on.
pub struct Stream<W> {
    out: W,
    offset: u64,
    /// The entries that have not been written yet, and the head of their block.
    entries: Vec<u8>,
    head: Option<Block>,
    ticks_per_block: u16,
    /// Where the last block of entries is, unless a keyframe has followed it.
    open_end: Option<u64>,
    /// Where each shape is that has been used since the last keyframe, and each that was used before that.
    shapes: [BTreeMap<Digest, u64>; 2],
    index: Index,
}

opaque_debug!(Stream [W] W);

impl<W: Write> Stream<W> {
    pub(in crate::recording) fn new(out: W, header: &Header) -> Result<Self, Error> {
        let (entries, head, open_end, shapes, index) = Default::default();
        let mut stream = Self { out, offset: 0, entries, head, ticks_per_block: 1, open_end, shapes, index };
        stream.put(&[&MAGIC[..], &FORMAT_VERSION.to_le_bytes()].concat())?;
        stream.put_block(Block::new(Kind::Header, Tick(0)), &header.encode().ok_or(Error::TooLarge(Tick(0)))?)?;
        Ok(stream)
    }

    /// Adds the first record, which has a keyframe. What led to it is left out.
    pub(in crate::recording) fn start(&mut self, Record { entry, keyframe, .. }: &Record) -> Result<(), Error> {
        let (before_step, hook_answers, after_step, removed, renamed) = Default::default();
        let entry =
            Entry { is_restored: true, before_step, hook_answers, after_step, removed, renamed, ..entry.clone() };
        self.add(&Record { entry, shapes: ShapeStore::default(), keyframe: keyframe.clone() })
    }

    pub(in crate::recording) fn add(&mut self, Record { entry, shapes, keyframe }: &Record) -> Result<(), Error> {
        let tick = entry.tick;
        if entry.is_restored {
            self.put_entries()?;
        }
        let mut bytes = Vec::new();
        entry.encode(&self.place(shapes, tick)?, &mut bytes).ok_or(Error::TooLarge(tick))?;
        SectionWriter(&mut self.entries).bytes(&bytes);

        let mut head = Block::new(Kind::Ticks, tick);
        head.earlier_ticks = self.head.map_or(0, |earlier| earlier.earlier_ticks + 1);
        head.has_markers = !entry.markers.is_empty() || self.head.is_some_and(|earlier| earlier.has_markers);
        self.head = Some(head);
        match keyframe {
            Some(state) => self.put_keyframe(state),
            None if head.earlier_ticks + 1 >= self.ticks_per_block || self.entries.len() >= FULL_BYTES => {
                self.put_entries()
            }
            None => Ok(()),
        }
    }

    /// Ends the file at `tick`. The state, if it is known, becomes a last keyframe.
    pub(in crate::recording) fn end(&mut self, tick: Tick, state: Option<&Snapshot>) -> Result<(), Error> {
        self.put_entries()?;
        if let Some(state) = state.filter(|_| self.open_end.is_some()) {
            self.put_keyframe(state)?;
        }
        let offset = self.put_block(Block::new(Kind::End, tick), &self.index.encode())?;
        self.put(&offset.to_le_bytes())
    }

    pub(in crate::recording) fn into_inner(self) -> W {
        self.out
    }

    fn put_entries(&mut self) -> Result<(), Error> {
        if let Some(head) = self.head.take() {
            let entries = mem::take(&mut self.entries);
            self.open_end = Some(self.put_block(head, &entries)?);
        }
        Ok(())
    }

    fn put_keyframe(&mut self, state: &Snapshot) -> Result<(), Error> {
        self.put_entries()?;
        let (tick, mut shapes, mut content) = (state.tick(), ShapeStore::default(), Vec::new());
        let bytes = state.to_bytes_sharing(&mut shapes);
        let mut sections = SectionWriter(&mut content);
        sections.bytes(&bytes);
        sections.list(1, self.place(&shapes, tick)?.iter()).ok_or(Error::TooLarge(tick))?;
        self.put_block(Block::new(Kind::Keyframe, tick), &content)?;

        self.open_end.take().inspect(|&entries| self.index.push(tick, entries));
        // Forgetting the shapes that have gone out of use keeps memory bounded.
        self.shapes = [BTreeMap::new(), mem::take(&mut self.shapes[0])];
        self.ticks_per_block = (state.settings().rate / 2.0) as u16;
        Ok(())
    }

    /// Writes those of the shapes that the file lacks, and says where they all are.
    fn place(&mut self, shapes: &ShapeStore, tick: Tick) -> Result<Vec<ShapePlace>, Error> {
        let mut places = Vec::new();
        for (&digest, shape) in shapes.iter() {
            let offset = match self.shapes.iter().find_map(|known| known.get(&digest)) {
                Some(&offset) => offset,
                None => self.put_block(Block::new(Kind::Shape, tick), &shape.to_bytes())?,
            };
            self.shapes[0].insert(digest, offset);
            places.push((digest, offset));
        }
        Ok(places)
    }

    /// Returns where the block starts.
    fn put_block(&mut self, head: Block, content: &[u8]) -> Result<u64, Error> {
        let offset = self.offset;
        self.put(&head.pack(offset, content).ok_or(Error::TooLarge(head.last_tick))?).map(|()| offset)
    }

    fn put(&mut self, bytes: &[u8]) -> Result<(), Error> {
        self.offset += bytes.len() as u64;
        self.out.write_all(bytes).and_then(|()| self.out.flush()).map_err(Error::unwritable)
    }
}

impl<W: Write> Keep for Stream<W> {
    fn keep(&mut self, record: Record) -> Result<(), Error> {
        self.add(&record)
    }

    fn close(&mut self, last: &Snapshot) -> Result<(), Error> {
        self.end(last.tick(), Some(last))
    }
}
