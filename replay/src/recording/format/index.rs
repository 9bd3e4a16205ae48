//! Where to start looking for a tick, in bounded memory however long the recording is.

use samestep::Tick;

use super::{SectionReader, SectionWriter};

/// For some of the keyframes, in order: the tick, and the offset of the entries that end with it.
#[derive(Default)]
pub(in crate::recording) struct Index {
    places: Vec<(Tick, u64)>,
    /// How many keyframes there have been.
    keyframes: u64,
    /// It lists one keyframe in two to this power.
    thinning: u32,
}

impl Index {
    /// Every keyframe of three hours. Beyond that, a seek skips over more heads.
    const MOST_PLACES: usize = 4096;

    pub fn push(&mut self, tick: Tick, offset: u64) {
        if self.keyframes.is_multiple_of(1 << self.thinning) {
            if self.places.len() == Self::MOST_PLACES {
                self.places = self.places.iter().copied().step_by(2).collect();
                self.thinning += 1;
            }
            self.places.push((tick, offset));
        }
        self.keyframes += 1;
    }

    pub fn first_tick(&self) -> Option<Tick> {
        Some(self.places.first()?.0)
    }

    /// Each listed keyframe's tick and offset. A reader can start again at any of them, whatever is damaged before it.
    pub fn places(&self) -> &[(Tick, u64)] {
        &self.places
    }

    /// The offset from which a walk meets the entry of `tick`, and the last keyframe that is not after it.
    pub fn start_for(&self, tick: Tick) -> u64 {
        let after = self.places.partition_point(|&(listed, _)| listed <= tick);
        self.places.get(after.saturating_sub(1)).map_or(0, |&(_, offset)| offset)
    }

    pub fn encode(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        SectionWriter(&mut bytes).list(1, self.places.iter());
        bytes
    }

    pub fn decode(bytes: &[u8]) -> Option<Self> {
        let mut sections = SectionReader(bytes);
        let places: Vec<(Tick, u64)> = sections.list(1)?;
        let is_sound = places.len() <= Self::MOST_PLACES && places.is_sorted_by(|a, b| a.0 < b.0 && a.1 < b.1);
        sections.finish(Self { places, ..Self::default() }).filter(|_| is_sound)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_index_stays_small_and_even() {
        let mut index = Index::default();
        (0..100_000).for_each(|keyframe| index.push(Tick(keyframe), keyframe));
        let index = Index::decode(&index.encode()).unwrap();
        for tick in 0..100_000 {
            assert_eq!(index.start_for(Tick(tick)), tick / 32 * 32);
        }
    }
}
