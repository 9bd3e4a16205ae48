//! A grid of heights, which behaves bit for bit as the mesh of its triangles does.
//!
//! Sample `[column, row]` lies at `x = column · cell`, `z = row · cell`. A cell is cut along the diagonal from
//! `[column + 1, row]` to `[column, row + 1]`. Triangles and their neighbours follow from the grid, and are not stored.

mod edit;
mod search;
#[cfg(test)]
mod tests;
mod tile;
mod tree;

use std::fmt;

pub use self::edit::HeightfieldEdit;
use self::tile::Tile;
use self::tree::{Node, Square};
use super::digest::Digester;
use super::sweep::Sweep;
use super::{Aabb, Form, StoredShape, Surface, TriangleTag, limits};
use crate::Digest;
use crate::error::{Error, check_range};
use crate::math::{DVec3, Vec3};

/// A step in columns and rows.
type Step = [i32; 2];

/// The corners of a cell's two triangles.
const CORNERS: [[Step; 3]; 2] = [[[0, 0], [0, 1], [1, 0]], [[1, 0], [0, 1], [1, 1]]];
/// For each edge of each, the cell across it and the far corner of the neighbour there.
const WINGS: [[(Step, Step); 3]; 2] = [
    [([-1, 0], [-1, 1]), ([0, 0], [1, 1]), ([0, -1], [1, -1])],
    [([0, 0], [0, 0]), ([0, 1], [0, 2]), ([1, 0], [2, 0])],
];
/// The samples that can share an edge with a sample, and the cells that would have that edge.
const SPOKES: [(Step, [Step; 2]); 6] = [
    ([1, 0], [[0, 0], [0, -1]]),
    ([-1, 0], [[-1, 0], [-1, -1]]),
    ([0, 1], [[0, 0], [-1, 0]]),
    ([0, -1], [[0, -1], [-1, -1]]),
    ([1, -1], [[0, -1]; 2]),
    ([-1, 1], [[-1, 0]; 2]),
];
/// A triangle's number holds its row, its column in this many bits, and one bit for which of the two it is.
const COLUMN_BITS: u32 = (limits::MAX_HEIGHTFIELD_SIDE - 1).ilog2();

#[derive(Clone)]
pub(crate) struct Heightfield {
    /// The distance between samples, in metres.
    cell: f32,
    /// How many columns and rows of cells there are: one fewer than of samples.
    cells: [u32; 2],
    root: Node,
    square: Square,
    bounds: Aabb,
    digest: Digest,
}

impl Heightfield {
    pub(super) fn new(cell: f32, columns: u32, heights: impl IntoIterator<Item = f32>) -> Result<Self, Error> {
        let sides = 2.0..=limits::MAX_HEIGHTFIELD_SIDE.into();
        check_range("heightfield cell", cell, limits::SIZE)?;
        check_range("heightfield columns", columns, sides.clone())?;
        let heights = limits::collect_at_most("heights", heights, columns * limits::MAX_HEIGHTFIELD_SIDE)?;
        let count = heights.len() as u32;
        if !count.is_multiple_of(columns) {
            return Err(Error::RaggedRows { what: "heights", count: count.into(), columns });
        }
        check_range("heightfield rows", count / columns, sides)?;
        let cells = [columns - 1, count / columns - 1];
        check_range("heightfield length", cells[0].max(cells[1]) as f32 * cell, limits::SIZE)?;
        check_heights(&heights)?;

        let fill = |tile: &mut Tile, first: [u32; 2]| {
            let width = tile.cells[0] as usize + 1;
            for (row, samples) in (first[1]..=first[1] + tile.cells[1]).zip(&mut tile.heights) {
                let given = &heights[(row * columns + first[0]) as usize..][..width];
                // Adding +0 turns -0 into +0, so that equal fields have equal digests.
                samples.iter_mut().zip(given).for_each(|(sample, height)| *sample = height + 0.0);
            }
        };
        Ok(Self::from_root(cell, cells, Node::new(Square::covering(cells), cells, &fill)))
    }

    fn from_root(cell: f32, cells: [u32; 2], root: Node) -> Self {
        let max = Vec3::new(cells[0] as f32 * cell, root.range[1], cells[1] as f32 * cell);
        let mut digester = Digester::new("heightfield");
        digester.numbers(&[cell]).list(&cells, u32::to_le_bytes).part(&root.digest);
        Self {
            cell,
            cells,
            square: Square::covering(cells),
            bounds: Aabb { min: Vec3::new(0.0, root.range[0], 0.0), max },
            digest: digester.finish(),
            root,
        }
    }

    #[inline]
    fn tile(&self, cell: [u32; 2]) -> &Tile {
        self.root.tile_at(self.square.side, cell)
    }

    #[inline(always)]
    fn point(&self, [column, row]: [u32; 2], height: f32) -> Vec3 {
        Vec3::new(column as f32 * self.cell, height, row as f32 * self.cell)
    }

    fn sample(&self, sample: [u32; 2]) -> Vec3 {
        let cell = [sample[0].min(self.cells[0] - 1), sample[1].min(self.cells[1] - 1)];
        let corner = (sample[0] - cell[0]) + 2 * (sample[1] - cell[1]);
        self.point(sample, self.tile(cell).cell(cell)[corner as usize])
    }

    fn is_solid(&self, cell: [u32; 2]) -> bool {
        cell[0] < self.cells[0] && cell[1] < self.cells[1] && !self.tile(cell).is_hole(cell)
    }

    /// What `read` gives for each cell, row by row; or nothing, if that is always the default.
    fn per_cell<T: Default + PartialEq>(&self, read: impl Fn(&Tile, [u32; 2]) -> T) -> Vec<T> {
        let all = || grid(self.cells).map(|cell| read(self.tile(cell), cell));
        if all().all(|value| value == T::default()) { Vec::new() } else { all().collect() }
    }
}

fn check_heights(heights: &[f32]) -> Result<(), Error> {
    heights.iter().try_for_each(|&height| check_range("height", height, limits::COORDINATE))
}

fn grid([columns, rows]: [u32; 2]) -> impl Iterator<Item = [u32; 2]> {
    (0..rows).flat_map(move |row| (0..columns).map(move |column| [column, row]))
}

/// A step off the near side of the field wraps round to far beyond its other side.
#[inline(always)]
fn stepped([column, row]: [u32; 2], step: Step) -> [u32; 2] {
    [column.wrapping_add_signed(step[0]), row.wrapping_add_signed(step[1])]
}

#[inline(always)]
fn number([column, row]: [u32; 2], half: usize) -> u32 {
    (row << COLUMN_BITS | column) << 1 | half as u32
}

/// The inverse of [`number`].
#[inline(always)]
fn cell_and_half(triangle: u32) -> ([u32; 2], usize) {
    ([(triangle >> 1) % (1 << COLUMN_BITS), triangle >> (COLUMN_BITS + 1)], triangle as usize % 2)
}

impl Form for Heightfield {
    fn bounds(&self) -> Aabb {
        self.bounds
    }

    fn as_surface(&self) -> Option<&dyn Surface> {
        Some(self)
    }

    fn heap_bytes(&self) -> usize {
        size_of::<Self>() + self.root.heap_bytes()
    }

    fn digest(&self) -> Digest {
        self.digest
    }

    fn stored(&self) -> StoredShape {
        StoredShape::Heightfield(super::stored::StoredField {
            cell: self.cell,
            columns: self.cells[0] + 1,
            heights: grid(self.cells.map(|cells| cells + 1)).map(|sample| self.sample(sample).y).collect(),
            holes: self.per_cell(Tile::is_hole),
            tags: self.per_cell(Tile::tag),
        })
    }
}

impl Surface for Heightfield {
    fn triangles_in(&self, bounds: &Aabb, visit: &mut dyn FnMut(u32)) {
        self.search_box(bounds, visit);
    }

    fn triangles_along(&self, origin: DVec3, travel: DVec3, half: Vec3, visit: &mut dyn FnMut(u32) -> f64) {
        if let Some(mut sweep) = Sweep::within(&self.bounds, origin, travel, half) {
            self.search_sweep(&mut sweep, visit);
        }
    }

    fn corners(&self, triangle: u32) -> [Vec3; 3] {
        let (cell, half) = cell_and_half(triangle);
        let (heights, [a, b, c]) = (self.tile(cell).cell(cell), CORNERS[half]);
        let corner = |step: Step| self.point(stepped(cell, step), heights[(step[0] + 2 * step[1]) as usize]);
        [corner(a), corner(b), corner(c)]
    }

    fn wing(&self, triangle: u32, edge: usize) -> Option<Vec3> {
        let (cell, half) = cell_and_half(triangle);
        let (across, wing) = WINGS[half][edge];
        self.is_solid(stepped(cell, across)).then(|| self.sample(stepped(cell, wing)))
    }

    fn all_neighbours(&self, triangle: u32, corner: usize, test: &dyn Fn(Vec3) -> bool) -> bool {
        let (cell, half) = cell_and_half(triangle);
        let hub = stepped(cell, CORNERS[half][corner]);
        let mut spokes = SPOKES.iter().filter(|(_, cells)| cells.iter().any(|&cell| self.is_solid(stepped(hub, cell))));
        spokes.all(|&(step, _)| test(self.sample(stepped(hub, step))))
    }

    fn tag(&self, triangle: u32) -> TriangleTag {
        let (cell, _) = cell_and_half(triangle);
        self.tile(cell).tag(cell)
    }

    fn source_index(&self, triangle: u32) -> u32 {
        let ([column, row], half) = cell_and_half(triangle);
        2 * (row * self.cells[0] + column) + half as u32
    }
}

impl fmt::Debug for Heightfield {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Heightfield")
            .field("cells", &self.cells)
            .field("bounds", &self.bounds)
            .finish_non_exhaustive()
    }
}
