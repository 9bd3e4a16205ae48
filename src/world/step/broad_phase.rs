//! Lists, for each awake dynamic body, the awake bodies whose contacts with it it would own.

use std::ops::Range;

use super::Step;
use crate::broad_phase::{Bounds, Coarse, PackedTree};
use crate::parallel;

/// The fewest leaves, of eight bodies each, worth a task.
const LEAST_PIECE: usize = 32;

#[derive(Default)]
pub(super) struct Partners {
    pub boxes: Vec<Coarse>,
    /// For each leaf of the tree, the bodies that are not dynamic, and so own no contact.
    passive: Vec<u8>,
    pub tree: PackedTree,
    lists: Vec<List>,
    /// For each slot, the list that holds its partners and their place in it.
    places: Vec<(u32, Range<u32>)>,
}

/// What one task found.
#[derive(Default)]
#[repr(align(128))]
struct List {
    buffers: [Vec<u32>; 3],
    partners: Vec<u32>,
    owners: Vec<(u32, Range<u32>)>,
}

impl Partners {
    /// The slots of a body's partners, ascending.
    #[inline(always)]
    pub fn of(&self, slot: usize) -> &[u32] {
        let (list, place) = &self.places[slot];
        &self.lists[*list as usize].partners[place.start as usize..place.end as usize]
    }
}

impl Step<'_> {
    pub(super) fn broad_phase(&mut self) {
        let Partners { boxes, passive, tree, lists, places } = &mut self.scratch.partners;
        boxes.clear();
        boxes.extend(self.scratch.bounds.iter().map(Bounds::coarse));
        tree.rebuild(boxes);
        passive.clear();
        passive.extend(tree.marks(|slot| !self.definitions[slot].is_dynamic()));

        let (leaves, size) = (tree.leaf_count(), self.crew.piece_size(tree.leaf_count(), LEAST_PIECE));
        let lists = parallel::first(lists, leaves.div_ceil(size));
        self.stats.tasks.broad_phase = self.crew.for_each(lists.iter_mut().enumerate(), |(piece, list)| {
            list.fill(tree, piece * size..leaves.min((piece + 1) * size), passive);
        });

        places.clear();
        places.resize(boxes.len(), (0, 0..0));
        for (index, list) in lists.iter().enumerate() {
            list.owners.iter().for_each(|(owner, place)| places[*owner as usize] = (index as u32, place.clone()));
        }
    }
}

impl List {
    fn fill(&mut self, tree: &PackedTree, leaves: Range<usize>, passive: &[u8]) {
        let Self { buffers, partners, owners } = self;
        partners.clear();
        owners.clear();
        tree.for_each_neighbourhood(leaves, passive, buffers, |owner, others| {
            others.sort_unstable();
            owners.push((owner as u32, partners.len() as u32..(partners.len() + others.len()) as u32));
            partners.extend(&*others);
        });
    }
}
