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
    /// The last tick before the flaw, or the last of all.
    pub last_sound_tick: Option<Tick>,
    /// Where the survey had to stop, if it did.
    pub flaw: Option<Error>,
}

impl Recording {
    /// Every marker, in order. It unpacks only the blocks that hold one.
    pub fn markers(&mut self) -> Result<Vec<(Tick, String)>, Error> {
        let mut survey = Survey::default();
        self.visit(|recording, block| if block.has_markers { recording.count(block, &mut survey) } else { Ok(()) })?;
        Ok(survey.markers)
    }

    /// Reads the whole file, checks each block's checksum, and counts what is there up to the first flaw.
    pub fn survey(&mut self) -> Survey {
        let mut survey = Survey { bytes: self.blocks.length(), ..Survey::default() };
        let outcome = self.visit(|recording, block| recording.count(block, &mut survey));
        Survey { flaw: outcome.err().or_else(|| self.flaw().cloned()), ..survey }
    }

    fn visit(&mut self, mut visit: impl FnMut(&mut Self, &Block) -> Result<(), Error>) -> Result<(), Error> {
        let mut offset = self.layout.start;
        while let Some(block) = self.block_at(offset)? {
            visit(self, &block)?;
            offset = block.end();
        }
        Ok(())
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
            (survey.ticks, survey.last_sound_tick) = (survey.ticks + 1, Some(tick));
            survey.commands += (entry.before_step.len() + entry.after_step.len()) as u64;
            survey.ticks_with_game_data += u64::from(entry.game != Default::default());
            survey.restores.extend((entry.is_restored && tick > self.first_tick()).then_some(tick));
            survey.markers.extend(entry.markers.into_iter().map(|text| (tick, text)));
        }
        Ok(())
    }
}
