//! What a recording holds about one tick.

use samestep::{Body, BodyId, HookAnswer, Tick};

use super::{SectionReader, SectionWriter, ShapePlace};
use crate::BodyState;
use crate::recording::{GameData, NotedQuery};

/// A difference slips past four bytes once in 4 billion times, and then the world's checksum still shows it.
pub(in crate::recording) type BodyChecksum = [u8; 4];

pub(in crate::recording) fn body_checksum(body: &Body<'_>) -> BodyChecksum {
    (body.checksum() as u32).to_le_bytes()
}

/// One tick of a recording: what led to it from the tick before, and what came of that. Reading it simulates nothing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Entry {
    pub(crate) tick: Tick,
    pub(crate) checksum: u64,
    pub(crate) is_restored: bool,
    /// Those that the commands name. An entry has none until it is read from a file.
    pub(crate) shapes: Vec<ShapePlace>,
    /// Commands stay bytes until they are needed, so that all else can be read even if one is unknown.
    pub(crate) before_step: Vec<Vec<u8>>,
    pub(crate) hook_answers: Vec<HookAnswer>,
    pub(crate) after_step: Vec<Vec<u8>>,
    /// The bodies that may have changed, in id order. The next two have an item for each, if the level allows.
    pub(crate) moved: Vec<BodyId>,
    pub(crate) checksums: Vec<BodyChecksum>,
    pub(crate) states: Vec<BodyState>,
    pub(crate) removed: Vec<BodyId>,
    pub(crate) renamed: Vec<(BodyId, String)>,
    pub(crate) game: GameData,
    pub(crate) markers: Vec<String>,
    pub(crate) queries: Vec<NotedQuery>,
}

impl Entry {
    /// The tick.
    pub fn tick(&self) -> Tick {
        self.tick
    }

    /// The [checksum](samestep::Snapshot::checksum) that the world had.
    pub fn checksum(&self) -> u64 {
        self.checksum
    }

    /// Whether the state came from elsewhere, and not from the tick before: at the start, or after the world was
    /// restored to a state that it had not been through. Such a tick has a keyframe and no commands.
    pub fn is_restored(&self) -> bool {
        self.is_restored
    }

    /// What the game's hook changed in the step.
    pub fn hook_answers(&self) -> &[HookAnswer] {
        &self.hook_answers
    }

    /// The game's own data.
    pub fn game_data(&self) -> &GameData {
        &self.game
    }

    /// The markers that were set at this tick.
    pub fn markers(&self) -> &[String] {
        &self.markers
    }

    /// The queries that the game noted on the way to this tick.
    pub fn queries(&self) -> &[NotedQuery] {
        &self.queries
    }

    /// Fails if a list is too long.
    pub(in crate::recording) fn encode(&self, shapes: &[ShapePlace], bytes: &mut Vec<u8>) -> Option<()> {
        // Gaps between ids are small, and mostly the same as in the last tick.
        let mut last = 0;
        let gaps = self.moved.iter().map(|id| id.to_bits() - std::mem::replace(&mut last, id.to_bits()));
        let mut sections = SectionWriter(bytes);
        sections.value(&(self.checksum.to_le_bytes(), self.is_restored));
        sections.list(1, shapes.iter())?;
        sections.list(2, self.before_step.iter())?;
        sections.list(3, self.hook_answers.iter())?;
        sections.list(4, self.after_step.iter())?;
        sections.list(5, gaps)?;
        sections.list(6, self.checksums.iter())?;
        sections.list(7, self.states.iter())?;
        sections.list(8, self.removed.iter())?;
        sections.list(9, self.renamed.iter())?;
        sections.list(10, self.game.bytes.iter())?;
        sections.list(11, self.game.fields.iter())?;
        sections.list(12, self.markers.iter())?;
        sections.list(13, self.queries.iter())
    }

    pub(in crate::recording) fn decode(tick: Tick, bytes: &[u8]) -> Option<Self> {
        let mut last = 0_u64;
        let after = |gap: u64| {
            last = last.wrapping_add(gap);
            BodyId::from_bits(last)
        };
        let mut sections = SectionReader(bytes);
        let entry = Self {
            tick,
            checksum: u64::from_le_bytes(sections.value()?),
            is_restored: sections.value()?,
            shapes: sections.list(1)?,
            before_step: sections.list(2)?,
            hook_answers: sections.list(3)?,
            after_step: sections.list(4)?,
            moved: sections.list(5)?.into_iter().map(after).collect(),
            checksums: sections.list(6)?,
            states: sections.list(7)?,
            removed: sections.list(8)?,
            renamed: sections.list(9)?,
            game: GameData { bytes: sections.list(10)?, fields: sections.list(11)? },
            markers: sections.list(12)?,
            queries: sections.list(13)?,
        };
        let is_sound = entry.moved.is_sorted_by(|a, b| a < b)
            && entry.checksums.len() == entry.moved.len()
            && [0, entry.moved.len()].contains(&entry.states.len());
        sections.finish(entry).filter(|_| is_sound)
    }
}
