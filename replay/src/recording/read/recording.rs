//! Random access to what a recording stores. Nothing here simulates, so all of it works under any simulation version.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{Cursor, Read, Seek};
use std::ops::Range;
use std::path::Path;

use samestep::{Shape, ShapeStore, Snapshot, Subject, Tick};

use super::Table;
use super::file::{Blocks, Layout};
use crate::recording::format::{Block, Kind, SectionReader, ShapePlace};
use crate::recording::{Detail, Entry, Error};

/// An open recording. It reads only the blocks that it is asked for, so its length costs neither time nor memory.
///
/// A file that was cut short opens as far as it is sound, and [`Self::flaw`] says so. To simulate the ticks between
/// keyframes, give it to a [`Playback`](super::Playback).
///
/// ```no_run
/// let mut recording = samestep_replay::recording::Recording::open("match.replay")?;
/// for (tick, text) in recording.markers()? {
///     println!("{text} at {tick}, with the inputs {:?}", recording.entry(tick)?.game_data().bytes());
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Recording {
    pub(super) blocks: Blocks,
    pub(super) layout: Layout,
    /// The last block of entries that was read: its head, its content, and where each entry is in that.
    entries: Option<(Block, Vec<u8>, Vec<Range<usize>>)>,
    /// Those of the last keyframe that was read, and of the commands since, by their offsets.
    shapes: BTreeMap<u64, Shape>,
    pub(super) table: Option<Table>,
}

opaque_debug!(Recording);

impl Recording {
    /// Opens a file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::new(File::open(path).map_err(Error::unreadable)?)
    }

    /// Opens a recording in memory.
    pub fn from_bytes(bytes: impl AsRef<[u8]> + Send + 'static) -> Result<Self, Error> {
        Self::new(Cursor::new(bytes))
    }

    /// Opens any input, which needs no buffer and need not be trusted.
    pub fn new(input: impl Read + Seek + Send + 'static) -> Result<Self, Error> {
        let (blocks, layout) = Blocks::open(Box::new(input))?;
        Ok(Self { blocks, layout, entries: None, shapes: BTreeMap::new(), table: None })
    }

    /// The [`samestep::SIMULATION_VERSION`] of the build that made it.
    pub fn simulation_version(&self) -> u32 {
        self.layout.header.simulation_version
    }

    /// How much it holds about each tick.
    pub fn detail(&self) -> Detail {
        self.layout.header.detail
    }

    /// Its first tick, which has a keyframe.
    pub fn first_tick(&self) -> Tick {
        self.layout.first_tick
    }

    /// Its last sound tick.
    pub fn last_tick(&self) -> Tick {
        self.layout.last_tick
    }

    /// Why the file has no proper end, if it has none: [`Error::Cut`], [`Error::Damaged`] or [`Error::Trailing`].
    /// Damage within a file that
    /// has one shows when that part is read, or in a [survey](Self::survey).
    pub fn flaw(&self) -> Option<&Error> {
        self.layout.flaw.as_ref()
    }

    /// The names that the [options](crate::recording::Options::name) gave.
    pub fn names(&self) -> &BTreeMap<Subject, String> {
        &self.layout.header.names
    }

    /// What it holds about a tick.
    pub fn entry(&mut self, tick: Tick) -> Result<Entry, Error> {
        self.entry_at_or_after(tick)?.filter(|entry| entry.tick == tick).ok_or_else(|| self.no_such(tick))
    }

    /// The entry of the first tick that is not before this one, unless there is none.
    pub fn entry_at_or_after(&mut self, tick: Tick) -> Result<Option<Entry>, Error> {
        let is_loaded = |(block, ..): &(Block, _, _)| (block.first_tick()..=block.last_tick).contains(&tick);
        if !self.entries.as_ref().is_some_and(is_loaded) {
            let Some(block) = self.next(Kind::Ticks, tick)? else { return Ok(None) };
            let content = self.blocks.content(&block, Kind::Ticks)?;
            let ranges = split(&content, block.earlier_ticks).ok_or(Error::Damaged(block.offset))?;
            self.entries = Some((block, content, ranges));
        }
        let entry = |(block, content, ranges): &(Block, Vec<u8>, Vec<Range<usize>>)| {
            let tick = tick.max(block.first_tick());
            let range = ranges[(tick.0 - block.first_tick().0) as usize].clone();
            Entry::decode(tick, &content[range]).ok_or(Error::Damaged(block.offset))
        };
        self.entries.as_ref().map(entry).transpose()
    }

    /// The keyframe of this very tick, if it has one.
    pub(super) fn keyframe_at(&mut self, tick: Tick) -> Result<Option<Snapshot>, Error> {
        (self.keyframe_tick_at_or_before(tick)? == tick).then(|| self.keyframe_at_or_before(tick)).transpose()
    }

    /// The state at the last keyframe that is not after this tick.
    pub fn keyframe_at_or_before(&mut self, tick: Tick) -> Result<Snapshot, Error> {
        let block = self.keyframe_block(tick)?;
        let content = self.blocks.content(&block, Kind::Keyframe)?;
        let mut sections = SectionReader(&content);
        let parts = sections.value::<&[u8]>().zip(sections.list(1)).and_then(|parts| sections.finish(parts));
        let (bytes, places) = parts.ok_or(Error::Damaged(block.offset))?;
        let state = Snapshot::from_bytes_sharing(bytes, &self.shapes(&places)?)?;
        self.shapes = places.iter().filter_map(|(_, offset)| self.shapes.remove_entry(offset)).collect();
        if state.tick() == block.last_tick { Ok(state) } else { Err(Error::Damaged(block.offset)) }
    }

    /// The state at the first keyframe that is not damaged.
    ///
    /// # Errors
    /// That of the first keyframe, if none can be read.
    pub fn first_sound_keyframe(&mut self) -> Result<Snapshot, Error> {
        let flaw = match self.keyframe_at_or_before(self.first_tick()) {
            Err(flaw) if flaw.is_flaw() => flaw,
            first => return first,
        };
        let later = self.layout.index.places()[1..].to_vec();
        let mut keyframes = later.into_iter().map(|(tick, _)| self.keyframe_at_or_before(tick));
        keyframes.find(|keyframe| !keyframe.as_ref().is_err_and(Error::is_flaw)).unwrap_or(Err(flaw))
    }

    /// The tick of the last keyframe that is not after this one.
    pub fn keyframe_tick_at_or_before(&mut self, tick: Tick) -> Result<Tick, Error> {
        Ok(self.keyframe_block(tick)?.last_tick)
    }

    /// The tick of the first keyframe that is not before this one, unless there is none.
    pub fn keyframe_tick_at_or_after(&mut self, tick: Tick) -> Result<Option<Tick>, Error> {
        Ok(self.next(Kind::Keyframe, tick)?.map(|block| block.last_tick))
    }

    /// The last tick before this one, unless there is none.
    pub(super) fn tick_before(&mut self, tick: Tick) -> Result<Option<Tick>, Error> {
        let Some(wanted) = tick.0.checked_sub(1).map(Tick) else { return Ok(None) };
        Ok(self.previous(Kind::Ticks, wanted)?.map(|block| block.last_tick.min(wanted)))
    }

    pub(super) fn shapes(&mut self, places: &[ShapePlace]) -> Result<ShapeStore, Error> {
        let mut shapes = ShapeStore::default();
        for &(digest, offset) in places {
            let shape = match self.shapes.get(&offset) {
                Some(shape) => shape.clone(),
                None => {
                    let block = self.blocks.head(offset)?;
                    Shape::from_bytes(&self.blocks.content(&block, Kind::Shape)?)?
                }
            };
            self.shapes.insert(offset, shape.clone());
            shapes.insert(digest, shape);
        }
        Ok(shapes)
    }

    /// The block at `offset`, unless the sound ones end there.
    pub(super) fn block_at(&mut self, offset: u64) -> Result<Option<Block>, Error> {
        (offset < self.layout.end).then(|| self.blocks.head(offset)).transpose()
    }

    /// The error for a tick whose entry needs a keyframe that the file lacks.
    pub(super) fn unfinished(&self) -> Error {
        self.layout.flaw.clone().unwrap_or(Error::Damaged(self.layout.end))
    }

    fn no_such(&self, tick: Tick) -> Error {
        Error::NoSuchTick { tick, first: self.first_tick(), last: self.last_tick() }
    }

    fn keyframe_block(&mut self, tick: Tick) -> Result<Block, Error> {
        self.previous(Kind::Keyframe, tick)?.ok_or_else(|| self.no_such(tick))
    }

    /// The first block of a kind that does not end before `tick`.
    fn next(&mut self, kind: Kind, tick: Tick) -> Result<Option<Block>, Error> {
        let mut offset = self.layout.index.start_for(tick);
        while let Some(block) = self.block_at(offset)? {
            if block.kind == kind && block.last_tick >= tick {
                return Ok(Some(block));
            }
            offset = block.end();
        }
        Ok(None)
    }

    /// The last block of a kind that does not start after `tick`. It looks no further than it must, so that damage
    /// beyond the tick does not matter.
    fn previous(&mut self, kind: Kind, tick: Tick) -> Result<Option<Block>, Error> {
        let (mut offset, mut found, mut is_at_tick) = (self.layout.index.start_for(tick), None, false);
        loop {
            let block = match self.block_at(offset) {
                Ok(Some(block)) => block,
                Err(Error::Damaged(_)) if is_at_tick && found.is_some() => return Ok(found),
                other => return other.map(|_| found),
            };
            found = Some(block).filter(|block| block.kind == kind && block.first_tick() <= tick).or(found);
            if block.kind == Kind::Ticks && block.last_tick > tick || found.is_some_and(|found| found.last_tick >= tick)
            {
                return Ok(found);
            }
            is_at_tick |= block.kind == Kind::Ticks && block.last_tick == tick;
            offset = block.end();
        }
    }
}

/// Where each entry of a block is.
fn split(content: &[u8], earlier_ticks: u16) -> Option<Vec<Range<usize>>> {
    let mut sections = SectionReader(content);
    let mut next = || {
        let (entry, end) = (sections.value::<&[u8]>()?, content.len() - sections.0.len());
        Some(end - entry.len()..end)
    };
    let ranges = (0..=earlier_ticks).map(|_| next()).collect::<Option<_>>()?;
    sections.finish(ranges)
}
