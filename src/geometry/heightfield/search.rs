//! Finds the cells in a box, and those along a sweep.

use std::ops::RangeInclusive;

use super::tile::{TILE, Tile};
use super::tree::{Content, FAN, Node, Square};
use super::{Heightfield, number};
use crate::geometry::Aabb;
use crate::geometry::sweep::Sweep;
use crate::math::Real;

/// A box, and the least and the greatest of the cells that it spans.
struct Region<'a> {
    bounds: &'a Aabb,
    cells: [[u32; 2]; 2],
}

impl Region<'_> {
    /// The places along an axis of the parts of a square that the region spans, if each part is `side` wide.
    #[inline(always)]
    fn parts(&self, square: Square, side: u32, axis: usize) -> RangeInclusive<u32> {
        let (first, shift) = (square.first[axis], side.ilog2());
        self.cells[0][axis].saturating_sub(first) >> shift..=(self.cells[1][axis] - first).min(square.side - 1) >> shift
    }

    #[inline(always)]
    fn spans_heights(&self, low: f32, high: f32) -> bool {
        low <= self.bounds.max.y && self.bounds.min.y <= high
    }
}

impl Heightfield {
    pub(super) fn search_box(&self, bounds: &Aabb, visit: &mut dyn FnMut(u32)) {
        if bounds.overlaps(&self.bounds) {
            let [x, z] = [(bounds.min.x, bounds.max.x, 0), (bounds.min.z, bounds.max.z, 1)]
                .map(|(low, high, axis)| self.cells_between(low, high, self.cells[axis] - 1));
            descend(&self.root, self.square, &Region { bounds, cells: [[x[0], z[0]], [x[1], z[1]]] }, visit);
        }
    }

    /// The first and the last cell that touch `low..=high`. Division guesses each to within one, and the samples' own
    /// coordinates decide.
    fn cells_between(&self, low: f32, high: f32, last: u32) -> [u32; 2] {
        let at = |sample: u32| sample as f32 * self.cell;
        let (mut first, mut end) = (((low / self.cell) as u32).saturating_sub(1), (high / self.cell + 1.0) as u32);
        (first, end) = (first.min(last), end.min(last));
        while first < last && at(first + 1) < low {
            first += 1;
        }
        while end > 0 && at(end) > high {
            end -= 1;
        }
        [first, end]
    }

    pub(super) fn search_sweep(&self, sweep: &mut Sweep, visit: &mut dyn FnMut(u32) -> f64) {
        self.follow(&self.root, self.square, [0.0, sweep.limit], sweep, visit);
    }

    /// `during` is the part of the sweep that is over the node's square.
    fn follow(
        &self,
        node: &Node,
        square: Square,
        during: [f64; 2],
        sweep: &mut Sweep,
        visit: &mut dyn FnMut(u32) -> f64,
    ) {
        let during = sweep.overlap(1, node.range[0].into(), node.range[1].into(), during);
        match &node.content {
            _ if during[0] > during[1] => {}
            Content::Branch(children) => {
                self.cross(square, [FAN; 2], square.side / FAN, during, sweep, |[x, z], during, sweep| {
                    let index = (z * FAN + x) as usize;
                    if let Some(child) = &children[index] {
                        self.follow(child, square.child(index), during, sweep, visit);
                    }
                })
            }
            Content::Tile(tile) => self.cross(square, tile.cells, 1, during, sweep, |[x, z], during, sweep| {
                follow_cell(tile, [square.first[0] + x, square.first[1] + z], during, sweep, visit);
            }),
        }
    }

    /// Visits the parts of a square that the sweep passes over, row by row in its own direction, with the part of the
    /// sweep that is over each. There are `counts` of them, each `side` cells wide.
    #[inline(always)]
    fn cross(
        &self,
        square: Square,
        counts: [u32; 2],
        side: u32,
        during: [f64; 2],
        sweep: &mut Sweep,
        mut visit: impl FnMut([u32; 2], [f64; 2], &mut Sweep),
    ) {
        let (cell, width) = (f64::from(self.cell), f64::from(self.cell) * f64::from(side));
        let strips = |axis: usize| Strips {
            axis: 2 * axis,
            start: f64::from(square.first[axis]) * cell,
            width,
            count: counts[axis],
        };
        strips(1).cross(during, sweep, |row, during, sweep| {
            strips(0).cross(during, sweep, |column, during, sweep| visit([column, row], during, sweep));
        });
    }
}

/// Slabs of one width, side by side along an axis.
struct Strips {
    axis: usize,
    start: f64,
    width: f64,
    count: u32,
}

impl Strips {
    #[inline(always)]
    fn cross(&self, during: [f64; 2], sweep: &mut Sweep, mut visit: impl FnMut(u32, [f64; 2], &mut Sweep)) {
        let (origin, travel, half) = (sweep.origin[self.axis], sweep.travel[self.axis], sweep.half[self.axis]);
        let strip = |place: f64| (((place - self.start) / self.width) as u32).min(self.count - 1);
        let (from, to) = (origin + travel * during[0], origin + travel * during[1]);
        let (first, last) = (strip(from.lesser(to) - half), strip(from.greater(to) + half));
        for step in 0..=last - first {
            let index = if travel < 0.0 { last - step } else { first + step };
            let low = self.start + f64::from(index) * self.width;
            let during = sweep.overlap(self.axis, low, low + self.width, during);
            if during[0] <= during[1] {
                visit(index, during, sweep);
            }
        }
    }
}

#[inline(always)]
fn follow_cell(tile: &Tile, cell: [u32; 2], during: [f64; 2], sweep: &mut Sweep, visit: &mut dyn FnMut(u32) -> f64) {
    for (half, [low, high]) in ranges(tile.cell(cell)).into_iter().enumerate() {
        let [enter, leave] = sweep.overlap(1, low.into(), high.into(), during);
        if enter <= leave && !tile.is_hole(cell) {
            sweep.shorten(visit(number(cell, half)));
        }
    }
}

fn descend(node: &Node, square: Square, region: &Region<'_>, visit: &mut dyn FnMut(u32)) {
    match &node.content {
        _ if !region.spans_heights(node.range[0], node.range[1]) => {}
        Content::Branch(children) => {
            for row in region.parts(square, square.side / FAN, 1) {
                for index in region.parts(square, square.side / FAN, 0).map(|column| (row * FAN + column) as usize) {
                    children[index].iter().for_each(|child| descend(child, square.child(index), region, visit));
                }
            }
        }
        Content::Tile(tile) => {
            debug_assert_eq!(square.side, TILE);
            for row in region.parts(square, 1, 1) {
                for cell in region.parts(square, 1, 0).map(|column| [square.first[0] + column, square.first[1] + row]) {
                    for (half, [low, high]) in ranges(tile.cell(cell)).into_iter().enumerate() {
                        if region.spans_heights(low, high) && !tile.is_hole(cell) {
                            visit(number(cell, half));
                        }
                    }
                }
            }
        }
    }
}

/// The least and the greatest height of each triangle of a cell.
#[inline(always)]
fn ranges([a, b, c, d]: [f32; 4]) -> [[f32; 2]; 2] {
    let (low, high) = (b.lesser(c), b.greater(c));
    [[low.lesser(a), high.greater(a)], [low.lesser(d), high.greater(d)]]
}
