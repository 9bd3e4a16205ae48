//! One string of bytes, told as runs copied from another and the new bytes between them.
//!
//! It knows nothing of what the bytes mean, so every kind of object in a snapshot takes part. Matches are found as in
//! Andrew Tridgell's rsync: the base is indexed in blocks, and the target is looked up at every offset.

use serde::{Deserialize, Serialize};

/// The shortest run that is copied. Saying where it comes from takes up to six bytes.
const BLOCK: usize = 8;

#[derive(Serialize, Deserialize)]
pub(super) struct Patch(Vec<Piece>);

/// New bytes, and then a run from the base.
#[derive(Debug, Serialize, Deserialize)]
struct Piece {
    new: Vec<u8>,
    /// From where the base would be, had the new bytes replaced as many. It is mostly zero or small.
    jump: i64,
    length: u64,
}

impl Patch {
    pub fn new(base: &[u8], target: &[u8]) -> Self {
        let index = Index::new(base);
        let mut pieces = Vec::new();
        // The target is told up to `done`, the last run ended at `source` in the base, and the search is at `at`.
        let (mut done, mut source, mut at) = (0, 0, 0);
        while let Some(block) = target[at..].first_chunk() {
            let run = |from: usize| (common(base.get(from..).unwrap_or_default(), &target[at..]), from);
            // Of equal runs the last is taken, which is the one in line.
            let candidates = [index.find(block), source + (at - done)].map(run);
            match candidates.into_iter().max_by_key(|&(length, _)| length) {
                Some((length, from)) if length >= BLOCK => {
                    let behind = base[..from].iter().rev().zip(target[done..at].iter().rev());
                    let back = behind.take_while(|(a, b)| a == b).count();
                    let jump = from as i64 - (source + (at - done)) as i64;
                    pieces.push(Piece { new: target[done..at - back].to_vec(), jump, length: (back + length) as u64 });
                    (done, source, at) = (at + length, from + length, at + length);
                }
                _ => at += 1,
            }
        }
        pieces.extend((done < target.len()).then(|| Piece { new: target[done..].to_vec(), jump: 0, length: 0 }));
        Self(pieces)
    }

    /// How long the target is, as the patch claims.
    pub fn length(&self) -> u64 {
        self.0.iter().fold(0, |sum, piece| sum.saturating_add(piece.new.len() as u64).saturating_add(piece.length))
    }

    /// The target, unless a run lies outside the base. Check the [length](Self::length) first.
    pub fn apply(&self, base: &[u8]) -> Option<Vec<u8>> {
        let (mut target, mut source) = (Vec::new(), 0);
        for Piece { new, jump, length } in &self.0 {
            target.extend(new);
            if *length > 0 {
                let from = usize::checked_add_signed(source + new.len(), isize::try_from(*jump).ok()?)?;
                source = from.checked_add(usize::try_from(*length).ok()?)?;
                target.extend(base.get(from..source)?);
            }
        }
        Some(target)
    }
}

fn common(a: &[u8], b: &[u8]) -> usize {
    a.iter().zip(b).take_while(|(a, b)| a == b).count()
}

/// Where in the base a block may be. A wrong answer costs only a comparison.
struct Index(Vec<u32>);

impl Index {
    fn new(base: &[u8]) -> Self {
        let blocks = base.as_chunks().0;
        let mut index = Self(vec![0; (2 * blocks.len()).next_power_of_two()]);
        // Backwards, so that of equal blocks the first is kept, which starts the longest run.
        for (place, block) in blocks.iter().enumerate().rev() {
            let slot = index.slot(block);
            index.0[slot] = place as u32;
        }
        index
    }

    fn slot(&self, block: &[u8; BLOCK]) -> usize {
        // Fibonacci hashing.
        let mixed = u64::from_le_bytes(*block).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        ((u128::from(mixed) * self.0.len() as u128) >> 64) as usize
    }

    fn find(&self, block: &[u8; BLOCK]) -> usize {
        self.0[self.slot(block)] as usize * BLOCK
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::Random;

    fn noise(random: &mut Random, length: u32, values: u32) -> Vec<u8> {
        (0..length).map(|_| random.range(0..values) as u8).collect()
    }

    #[test]
    fn any_target_comes_back_from_any_base() {
        let mut random = Random::new(1);
        for case in 0..2000 {
            let values = [2, 256][case % 2];
            let base = noise(&mut random, case as u32 % 200, values);
            let mut target = base.clone();
            for _ in 0..case % 5 {
                let mut ends = [0; 2].map(|_| random.range(0..target.len() as u32 + 1) as usize);
                ends.sort_unstable();
                target.splice(ends[0]..ends[1], noise(&mut random, case as u32 % 23, values));
            }
            let patch = Patch::new(&base, &target);
            assert_eq!((patch.length(), patch.apply(&base)), (target.len() as u64, Some(target)));
        }
    }

    #[test]
    fn a_patch_costs_what_changed_even_if_the_rest_has_moved() {
        let base = noise(&mut Random::new(2), 100_000, 256);
        let target = [&base[60_001..], b"ten bytes.", &base[..59_000]].concat();
        let size = postcard::to_stdvec(&Patch::new(&base, &target)).unwrap().len();
        assert!(size < 10 + 2 * 10, "{size} bytes");
    }

    #[test]
    fn a_run_outside_the_base_is_refused() {
        for (jump, length) in [(-1, 1), (0, 5), (4, 1), (i64::MAX, 1), (i64::MIN, 1), (1, u64::MAX)] {
            assert_eq!(Patch(vec![Piece { new: Vec::new(), jump, length }]).apply(b"base"), None);
        }
    }
}
