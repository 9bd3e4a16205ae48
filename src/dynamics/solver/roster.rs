//! Shares among threads what is not coloured.
//!
//! One that touches no dynamic body but its own shares none with another, so threads may take those in any grouping.
//! The rest follow in a stage of their own, in id order.

use std::ops::Range;

use super::schedule::block_size;

#[derive(Default)]
pub(super) struct Roster {
    order: Vec<u32>,
    /// Each block's part of that order. The last has all that share.
    blocks: Vec<Range<usize>>,
}

impl Roster {
    /// For each, whether it shares a dynamic body, unless it is not solved at all. Each is as much `work` as so many
    /// contacts.
    pub fn plan(&mut self, shares: impl Iterator<Item = Option<bool>> + Clone, work: usize, workers: usize) {
        let those =
            |that: bool| (0..).zip(shares.clone()).filter(move |&(_, it)| it == Some(that)).map(|(index, _)| index);
        self.order.clear();
        self.order.extend(those(false));
        let (apart, size) = (self.order.len(), block_size(work * self.order.len(), workers).div_ceil(work));
        self.order.extend(those(true));
        self.blocks.clear();
        self.blocks.extend((0..apart).step_by(size).map(|start| start..apart.min(start + size)));
        self.blocks.push(apart..self.order.len());
    }

    /// The blocks of each stage of a pass.
    pub fn stages(&self) -> [Range<usize>; 2] {
        let last = self.blocks.len() - 1;
        [0..last, last..last + usize::from(!self.blocks[last].is_empty())]
    }

    pub fn members(&self, block: usize) -> impl Iterator<Item = usize> {
        self.order[self.blocks[block].clone()].iter().map(|&index| index as usize)
    }
}
