//! Lists, for each awake dynamic body, the awake bodies whose contacts with it it would own.

use super::Step;
use crate::broad_phase::{Bounds, Coarse, PackedTree};
use crate::lanes::native;
use crate::parallel;
use crate::runs::counts_to_starts;

/// The fewest leaves, of eight bodies each, worth a task.
const LEAST_PIECE: usize = 32;

/// An owner's slot, and its partner's.
type Pair = [u32; 2];

#[derive(Default)]
pub(super) struct Partners {
    pub boxes: Vec<Coarse>,
    /// For each slot, whether the body is not dynamic, and so owns no contact; and the same as bits for each leaf.
    is_passive: Vec<bool>,
    passive: Vec<u8>,
    pub tree: PackedTree,
    lists: Vec<List>,
    /// Ascending; and for each slot, where the pairs that it owns end.
    pairs: Vec<Pair>,
    ends: Vec<u32>,
    spare: Vec<Pair>,
}

/// What one task found.
#[derive(Default)]
#[repr(align(128))]
struct List {
    near: Vec<u32>,
    pairs: Vec<Pair>,
}

impl Partners {
    /// The pairs that a body owns, ascending.
    #[inline(always)]
    pub fn of(&self, slot: usize) -> &[Pair] {
        &self.pairs[slot.checked_sub(1).map_or(0, |before| self.ends[before] as usize)..self.ends[slot] as usize]
    }
}

impl Step<'_> {
    pub(super) fn broad_phase(&mut self) {
        let Partners { boxes, is_passive, passive, tree, lists, pairs, ends, spare } = &mut self.scratch.partners;
        boxes.clear();
        boxes.extend(self.scratch.bounds.iter().map(Bounds::coarse));
        tree.rebuild(boxes);
        is_passive.clear();
        is_passive.extend(self.definitions.iter().map(|definition| !definition.is_dynamic()));
        passive.clear();
        passive.extend(tree.marks(|slot| is_passive[slot]));

        let (leaves, size) = (tree.leaf_count(), self.crew.piece_size(tree.leaf_count(), LEAST_PIECE));
        let lists = parallel::first(lists, leaves.div_ceil(size));
        self.stats.tasks.broad_phase = self.crew.for_each(lists.iter_mut().enumerate(), |(piece, list)| {
            list.pairs.clear();
            let leaves = piece * size..leaves.min((piece + 1) * size);
            native!(tree.for_each_pair(
                leaves,
                passive,
                &mut list.near,
                #[inline(always)]
                |[a, b]| {
                    // The dynamic body with the lower slot comes first.
                    let rank = |slot: usize| u64::from(is_passive[slot]) << 32 | slot as u64;
                    list.pairs.push([rank(a).min(rank(b)) as u32, rank(a).max(rank(b)) as u32]);
                }
            ));
        });

        ends.resize(boxes.len(), 0);
        sort_by_slot(lists.iter().map(|list| &list.pairs[..]), 1, ends, spare);
        sort_by_slot([&spare[..]].into_iter(), 0, ends, pairs);
    }
}

/// A stable counting sort by one side of each pair. It leaves in `ends` where each slot's pairs end.
fn sort_by_slot<'a>(
    lists: impl Iterator<Item = &'a [Pair]> + Clone,
    side: usize,
    ends: &mut [u32],
    sorted: &mut Vec<Pair>,
) {
    ends.fill(0);
    lists.clone().flatten().for_each(|pair| ends[pair[side] as usize] += 1);
    let total = counts_to_starts(ends);
    sorted.resize(total as usize, [0; 2]);
    lists.flatten().for_each(|&pair| {
        let end = &mut ends[pair[side] as usize];
        sorted[*end as usize] = pair;
        *end += 1;
    });
}
