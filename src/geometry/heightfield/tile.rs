//! A square of cells: the unit that an edit copies.
//!
//! Neighbouring tiles each hold the samples of their common border, so that a cell is read from one tile alone.

use crate::Digest;
use crate::geometry::TriangleTag;
use crate::geometry::digest::Digester;
use crate::math::Real;

/// Cells along the side of a tile. Copying and hashing one takes about two microseconds.
pub(super) const TILE: u32 = 16;
const CELLS: usize = TILE as usize;

/// Arrays are by row and then by column. Where the field ends inside a tile, the rest of it is zeros.
#[derive(Clone)]
pub(super) struct Tile {
    /// How many columns and rows of cells are part of the field.
    pub cells: [u32; 2],
    pub heights: [[f32; CELLS + 1]; CELLS + 1],
    /// A bit for each column.
    holes: [u16; CELLS],
    /// `None` stands for all zeros.
    tags: Option<Box<[[TriangleTag; CELLS]; CELLS]>>,
}

impl Tile {
    pub fn flat(cells: [u32; 2]) -> Self {
        Self { cells, heights: [[0.0; CELLS + 1]; CELLS + 1], holes: [0; CELLS], tags: None }
    }

    /// The heights at the corners of a cell: along its near row, and then along its far one.
    #[inline(always)]
    pub fn cell(&self, [column, row]: [u32; 2]) -> [f32; 4] {
        let (column, row) = ((column % TILE) as usize, (row % TILE) as usize);
        let (near, far) = (&self.heights[row], &self.heights[row + 1]);
        [near[column], near[column + 1], far[column], far[column + 1]]
    }

    #[inline(always)]
    pub fn is_hole(&self, [column, row]: [u32; 2]) -> bool {
        self.holes[(row % TILE) as usize] >> (column % TILE) & 1 == 1
    }

    pub fn set_hole(&mut self, [column, row]: [u32; 2], is_hole: bool) {
        let bits = &mut self.holes[row as usize];
        *bits = *bits & !(1 << column) | u16::from(is_hole) << column;
    }

    pub fn tag(&self, [column, row]: [u32; 2]) -> TriangleTag {
        self.tags.as_ref().map(|tags| tags[(row % TILE) as usize][(column % TILE) as usize]).unwrap_or_default()
    }

    pub fn set_tag(&mut self, [column, row]: [u32; 2], tag: TriangleTag) {
        self.tags.get_or_insert_default()[row as usize][column as usize] = tag;
    }

    /// The least and the greatest height.
    pub fn range(&self) -> [f32; 2] {
        let [columns, rows] = self.cells.map(|count| count as usize);
        let heights = self.heights[..=rows].iter().flat_map(|row| &row[..=columns]);
        heights.fold([f32::MAX, f32::MIN], |[low, high], &height| [height.lesser(low), height.greater(high)])
    }

    /// It depends only on the content, not on the edits that led to it.
    pub fn digest(&self) -> Digest {
        let tags = self.tags.as_ref().map_or(&[][..], |tags| tags.as_flattened());
        let tags = if tags.iter().all(|&tag| tag == TriangleTag::default()) { &[] } else { tags };
        let mut digester = Digester::new("tile");
        digester.numbers(self.heights.as_flattened()).list(&self.holes, u16::to_le_bytes);
        digester.list(tags, TriangleTag::to_le_bytes).finish()
    }

    pub fn heap_bytes(&self) -> usize {
        size_of::<Self>() + self.tags.as_deref().map_or(0, size_of_val)
    }
}
