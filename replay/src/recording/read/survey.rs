//! The passes over a whole file that simulate nothing.

use samestep::Tick;

use super::Recording;
use crate::recording::Error;
use crate::recording::format::{Block, Kind};

/// What a whole recording holds. See [`Recording::survey`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Survey {
    /// The length of the file.
    pub bytes: u64,
    /// How many ticks it holds.
    pub ticks: u64,
    /// How many keyframes.
    pub keyframes: u64,
    /// How many commands.
    pub commands: u64,
    /// How many hulls, meshes and heightfields.
    pub shapes: u64,
    /// How many ticks have data of the game's own.
    pub ticks_with_game_data: u64,
    /// The ticks after the first that were [restored](crate::recording::Entry::is_restored).
    pub restores: Vec<Tick>,
    /// The markers, in order.
    pub markers: Vec<(Tick, String)>,
    /// The last tick before the first flaw, or the last of all.
    pub last_sound_tick: Option<Tick>,
    /// The first flaw, if there is one.
    pub flaw: Option<Error>,
}

impl Recording {
    /// Every marker, in order. It unpacks only the blocks that hold one.
    pub fn markers(&mut self) -> Result<Vec<(Tick, String)>, Error> {
        self.markers_until(|_| false)
    }

    /// The tick of the first marker with this text. It reads no further, so damage after that does not matter.
    pub fn find_marker(&mut self, text: &str) -> Result<Option<Tick>, Error> {
        let markers = self.markers_until(|marker| marker == text)?;
        Ok(markers.into_iter().find(|(_, marker)| marker == text).map(|(tick, _)| tick))
    }

    /// Reads the whole file, checks each block's checksum, and counts all that is sound.
    pub fn survey(&mut self) -> Survey {
        let mut survey = Survey { bytes: self.blocks.length(), ..Survey::default() };
        let mut offset = self.layout.start;
        while let Some(block) = self.block_at(offset).transpose() {
            // A damaged head does not say where the next block is, but the index does.
            let listed = || self.layout.index.places().iter().map(|&(_, place)| place).find(|&place| place > offset);
            offset = block.as_ref().map_or_else(|_| listed().unwrap_or(self.layout.end), Block::end);
            if let Err(flaw) = block.and_then(|block| self.count(&block, &mut survey)) {
                survey.flaw.get_or_insert(flaw);
            }
        }
        Survey { flaw: survey.flaw.or_else(|| self.flaw().cloned()), ..survey }
    }

    /// Fails at the first block that does not have its checksum. It unpacks none.
    pub(crate) fn check_blocks(&mut self) -> Result<(), Error> {
        let mut offset = self.layout.start;
        while let Some(block) = self.block_at(offset)? {
            self.blocks.packed(&block)?;
            offset = block.end();
        }
        Ok(())
    }

    /// The markers up to the end of the first block that has a wanted one.
    fn markers_until(&mut self, is_wanted: impl Fn(&str) -> bool) -> Result<Vec<(Tick, String)>, Error> {
        let (mut survey, mut offset) = (Survey::default(), self.layout.start);
        while let Some(block) = self.block_at(offset)? {
            let earlier = survey.markers.len();
            if block.has_markers {
                self.count(&block, &mut survey)?;
            }
            if survey.markers[earlier..].iter().any(|(_, text)| is_wanted(text)) {
                break;
            }
            offset = block.end();
        }
        Ok(survey.markers)
    }

    fn count(&mut self, block: &Block, survey: &mut Survey) -> Result<(), Error> {
        if block.kind != Kind::Ticks {
            self.blocks.packed(block)?;
            survey.keyframes += u64::from(block.kind == Kind::Keyframe);
            survey.shapes += u64::from(block.kind == Kind::Shape);
            return Ok(());
        }
        for tick in (block.first_tick().0..=block.last_tick.0).map(Tick) {
            let entry = self.entry(tick)?;
            survey.ticks += 1;
            if survey.flaw.is_none() {
                survey.last_sound_tick = Some(tick);
            }
            survey.commands += (entry.before_step.len() + entry.after_step.len()) as u64;
            survey.ticks_with_game_data += u64::from(entry.game != Default::default());
            survey.restores.extend((entry.is_restored && tick > self.first_tick()).then_some(tick));
            survey.markers.extend(entry.markers.into_iter().map(|text| (tick, text)));
        }
        Ok(())
    }
}
