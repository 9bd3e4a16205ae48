//! A tree built afresh from a list of boxes, for the bodies that move.
//!
//! Boxes are sorted along a Morton curve and grouped by eights, level upon level. Building costs about as much as
//! refitting a kept tree would, and there is nothing to save, restore or repair.

use std::ops::Range;

use super::Seeker;
use super::bounds::{Children, Coarse, FAN, Fan};
use crate::lanes::native;
use crate::runs::counts_to_starts;

/// Up to this many boxes are sorted by keys of two bytes, and more by keys of three.
const FEW: usize = 1024;

#[derive(Default)]
pub(crate) struct PackedTree {
    /// Each box's Morton key in the high half and its index in the low half, in the order of the leaves.
    order: Vec<u64>,
    spare: Vec<u64>,
    /// The leaves first, and the root last.
    nodes: Vec<Fan>,
    /// Where each level starts in `nodes`.
    levels: Vec<usize>,
}

impl PackedTree {
    pub fn rebuild(&mut self, boxes: &[Coarse]) {
        self.order.clear();
        self.order.extend(0..boxes.len() as u64);
        self.spare.resize(boxes.len(), 0);
        sort(&mut self.order, &mut self.spare, boxes);
        native!(self.group(boxes));
    }

    #[inline(always)]
    fn group(&mut self, boxes: &[Coarse]) {
        self.nodes.clear();
        self.nodes.resize(self.leaf_count(), Fan::EMPTY);
        for (leaf, entries) in self.nodes.iter_mut().zip(self.order.chunks(FAN)) {
            for (child, &entry) in (0..FAN).zip(entries) {
                leaf.set(child, &boxes[index(entry)]);
            }
        }
        self.levels.clear();
        let mut level = 0..self.nodes.len();
        self.levels.push(0);
        while level.len() > 1 {
            for first in level.clone().step_by(FAN) {
                let mut parent = Fan::EMPTY;
                for (child, node) in (0..FAN).zip(&self.nodes[first..level.end]) {
                    parent.set(child, &node.union());
                }
                self.nodes.push(parent);
            }
            level = level.end..self.nodes.len();
            self.levels.push(level.start);
        }
    }

    pub fn leaf_count(&self) -> usize {
        self.order.len().div_ceil(FAN)
    }

    /// For each leaf, a bit for each of its boxes whose index `is_marked`.
    pub fn marks(&self, is_marked: impl Fn(usize) -> bool) -> impl Iterator<Item = u8> {
        self.order
            .chunks(FAN)
            .map(move |leaf| leaf.iter().rfold(0, |bits, &entry| bits << 1 | u8::from(is_marked(index(entry)))))
    }

    /// Calls `found` once with the indices of each two boxes that overlap, unless both are `passive`, if the first of
    /// their leaves is in `leaves`.
    #[inline(always)]
    pub fn for_each_pair(
        &self,
        leaves: Range<usize>,
        passive: &[u8],
        near: &mut Vec<u32>,
        mut found: impl FnMut([usize; 2]),
    ) {
        /// A byte for each child, with a bit for each later one.
        const LATER: u64 = 0x0080_c0e0_f0f8_fcfe;
        for leaf in leaves {
            near.clear();
            self.find_leaves(self.levels.len() - 1, 0, &self.nodes[leaf].union(), leaf, near);
            // Which boxes overlap is as good as random, so all 64 pairs of two leaves are tested without a branch.
            for other in near.iter().map(|&other| other as usize) {
                let mut pairs = self.nodes[leaf].overlapping_pairs(&self.nodes[other]);
                for child in Children(passive[leaf].into()) {
                    pairs &= !(u64::from(passive[other]) << (FAN * child));
                }
                pairs &= if other == leaf { LATER } else { u64::MAX };
                while pairs != 0 {
                    let pair = pairs.trailing_zeros() as usize;
                    found([index(self.order[leaf * FAN + pair / FAN]), index(self.order[other * FAN + pair % FAN])]);
                    pairs &= pairs - 1;
                }
            }
        }
    }

    /// Calls `visit` with the index of every box that overlaps `bounds`.
    pub fn for_each_overlap(&self, bounds: &Coarse, near: &mut Vec<u32>, mut visit: impl FnMut(usize)) {
        near.clear();
        if !self.order.is_empty() {
            self.find_leaves(self.levels.len() - 1, 0, bounds, 0, near);
        }
        for leaf in near.iter().map(|&leaf| leaf as usize) {
            let entries = self.nodes[leaf].overlapping(bounds).filter_map(|child| self.order.get(leaf * FAN + child));
            entries.for_each(|&entry| visit(index(entry)));
        }
    }

    /// Whether any box overlaps `bounds`. A few leaves are all tested, which takes no branch that could be
    /// mispredicted.
    #[inline(always)]
    pub fn has_overlap(&self, bounds: &Coarse, near: &mut Vec<u32>) -> bool {
        let mut is_hit = false;
        if self.leaf_count() <= FAN {
            for leaf in &self.nodes[..self.leaf_count()] {
                is_hit |= leaf.overlapping(bounds).0 != 0;
            }
        } else {
            self.for_each_overlap(bounds, near, |_| is_hit = true);
        }
        is_hit
    }

    /// Visits the index of every box within `limit` of a seeker, roughly nearest first. A visit may lower the limit.
    #[inline]
    pub fn seek(&self, seeker: &Seeker, limit: &mut f64, mut visit: impl FnMut(usize, &mut f64)) {
        if !self.nodes.is_empty() {
            self.seek_under(self.levels.len() - 1, 0, seeker, limit, &mut visit);
        }
    }

    fn seek_under(
        &self,
        level: usize,
        node: usize,
        seeker: &Seeker,
        limit: &mut f64,
        visit: &mut impl FnMut(usize, &mut f64),
    ) {
        seeker.visit(&self.nodes[self.levels[level] + node], limit, |child, limit| match level {
            0 => visit(index(self.order[node * FAN + child]), limit),
            _ => self.seek_under(level - 1, node * FAN + child, seeker, limit, visit),
        });
    }

    /// Leaves before `first` are left out.
    fn find_leaves(&self, level: usize, node: usize, bounds: &Coarse, first: usize, leaves: &mut Vec<u32>) {
        if level == 0 {
            return leaves.push(node as u32);
        }
        let passed = (first >> (FAN.ilog2() as usize * (level - 1))).saturating_sub(node * FAN);
        for child in Children(self.nodes[self.levels[level] + node].overlapping(bounds).0 >> passed << passed) {
            match level {
                1 => leaves.push((node * FAN + child) as u32),
                _ => self.find_leaves(level - 1, node * FAN + child, bounds, first, leaves),
            }
        }
    }
}

#[inline(always)]
fn index(entry: u64) -> usize {
    entry as u32 as usize
}

/// Sorts by Morton key within the boxes' own extent. Boxes that one far outlier has crowded into a single cell are
/// sorted again within theirs.
fn sort(order: &mut [u64], spare: &mut [u64], boxes: &[Coarse]) {
    if order.len() <= FAN || !native!(sort_coarsely(order, spare, boxes)) {
        return;
    }
    for cell in order.chunk_by_mut(|a, b| a >> 32 == b >> 32).filter(|cell| cell.len() > FAN) {
        sort(cell, &mut spare[..cell.len()], boxes);
    }
}

/// Returns whether the boxes have more than one centre between them.
#[inline(always)]
fn sort_coarsely(order: &mut [u64], spare: &mut [u64], boxes: &[Coarse]) -> bool {
    let mut extent = Coarse::EMPTY;
    for &entry in order.iter() {
        let centre = boxes[index(entry)].centre();
        extent = extent.union(&Coarse { min: centre, max: centre });
    }
    let Some(widest) = extent.size().into_iter().max().and_then(i32::checked_ilog2) else { return false };
    let key_bytes = if order.len() <= FEW { 2 } else { 3 };
    let shift = (widest + 1).saturating_sub(8 * key_bytes / 3);
    for entry in order.iter_mut() {
        let place = boxes[index(*entry)].centre();
        let along = |axis: usize| SPREAD[usize::from(((place[axis] - extent.min[axis]) >> shift) as u8)];
        *entry = u64::from(along(1) << 2 | along(0) << 1 | along(2)) << 32 | index(*entry) as u64;
    }
    sort_by_key(order, spare, key_bytes);
    true
}

/// Each byte with two zero bits after each of its own.
const SPREAD: [u32; 256] = {
    let (mut table, mut byte) = ([0; 256], 1);
    while byte < table.len() {
        table[byte] = table[byte / 2] << 3 | (byte % 2) as u32;
        byte += 1;
    }
    table
};

/// A radix sort of the high halves, where there are enough to pay for its tables.
#[inline(always)]
fn sort_by_key(order: &mut [u64], spare: &mut [u64], key_bytes: u32) {
    if order.len() < 64 {
        return order.sort_unstable();
    }
    let (mut from, mut to) = (order, spare);
    for shift in (0..key_bytes).map(|byte| 32 + 8 * byte) {
        let digit = |entry: u64| usize::from((entry >> shift) as u8);
        let mut starts = [0_u32; 256];
        from.iter().for_each(|&entry| starts[digit(entry)] += 1);
        counts_to_starts(&mut starts);
        for &entry in from.iter() {
            let start = &mut starts[digit(entry)];
            to[*start as usize] = entry;
            *start += 1;
        }
        std::mem::swap(&mut from, &mut to);
    }
    if key_bytes % 2 == 1 {
        to.copy_from_slice(from);
    }
}
