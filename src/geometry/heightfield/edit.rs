//! Changes to a rectangle of a heightfield. One is checked as a whole before any of it is applied.

use serde::{Deserialize, Serialize};

use super::tile::Tile;
use super::{Heightfield, check_heights};
use crate::error::Error;
use crate::geometry::{Aabb, TriangleTag};

/// New heights, holes or tags for a rectangle of a heightfield.
///
/// Each list runs row by row from the same corner and has the same width, and may have any number of rows. Heights
/// belong to samples. Holes and tags belong to cells, each named by its sample of least column and row.
///
/// ```
/// use samestep::{HeightfieldEdit, Shape};
///
/// let meadow = Shape::heightfield(1.0, 65, [0.0; 65 * 65])?;
/// let crater = meadow.edited(&HeightfieldEdit::new(30, 12, 2).heights([-1.0, -1.2, -0.9, -1.1]))?;
/// let shaft = crater.edited(&HeightfieldEdit::new(30, 12, 1).holes([true]))?;
/// # Ok::<(), samestep::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct HeightfieldEdit {
    /// The rectangle's least column.
    pub column: u32,
    /// The rectangle's least row.
    pub row: u32,
    /// The rectangle's width.
    pub columns: u32,
    /// The new height of each sample, in metres.
    pub heights: Vec<f32>,
    /// Whether each cell is to be open, or solid.
    pub holes: Vec<bool>,
    /// The new tag of both triangles of each cell.
    pub tags: Vec<TriangleTag>,
}

impl HeightfieldEdit {
    /// An edit that changes nothing yet, of a rectangle that starts at `column` and `row` and is `columns` wide.
    pub fn new(column: u32, row: u32, columns: u32) -> Self {
        Self { column, row, columns, heights: Vec::new(), holes: Vec::new(), tags: Vec::new() }
    }

    /// Sets the heights of samples.
    #[must_use]
    pub fn heights(self, heights: impl IntoIterator<Item = f32>) -> Self {
        Self { heights: heights.into_iter().collect(), ..self }
    }

    /// Opens cells, or closes them.
    #[must_use]
    pub fn holes(self, holes: impl IntoIterator<Item = bool>) -> Self {
        Self { holes: holes.into_iter().collect(), ..self }
    }

    /// Sets the tags of cells.
    #[must_use]
    pub fn tags(self, tags: impl IntoIterator<Item = TriangleTag>) -> Self {
        Self { tags: tags.into_iter().collect(), ..self }
    }

    /// Checks that a list fills whole rows, all within a grid of this many columns and rows.
    fn check_list(&self, what: &'static str, length: usize, [columns, rows]: [u32; 2]) -> Result<(), Error> {
        let (length, width) = (length as u64, u64::from(self.columns));
        if length == 0 {
            Ok(())
        } else if !length.is_multiple_of(width) {
            Err(Error::RaggedRows { what, count: length, columns: self.columns })
        } else if u64::from(self.column) + width > u64::from(columns)
            || u64::from(self.row) + length / width > u64::from(rows)
        {
            Err(Error::EditOutsideField { what, columns, rows })
        } else {
            Ok(())
        }
    }

    /// The least and the greatest of the cells that it may change, in a field of `cells`.
    fn changed_cells(&self, cells: [u32; 2]) -> [[u32; 2]; 2] {
        let longest = self.heights.len().max(self.holes.len()).max(self.tags.len());
        let size = [self.columns, longest as u32 / self.columns.max(1)];
        // A sample is also a corner of the cells before it.
        let (first, before) = ([self.column, self.row], u32::from(!self.heights.is_empty()));
        let least = [0, 1].map(|axis| first[axis].saturating_sub(before).min(cells[axis] - 1));
        let end = |axis: usize| first[axis].saturating_add(size[axis].saturating_sub(1)).min(cells[axis] - 1);
        [least, [end(0), end(1)]]
    }

    /// Writes the part of the edit that falls on the tile whose first cell is `first`.
    fn apply(&self, tile: &mut Tile, first: [u32; 2]) {
        let [columns, rows] = tile.cells;
        for (row, column) in (0..=rows).flat_map(|row| (0..=columns).map(move |column| (row, column))) {
            let Some(place) = self.place_of([first[0] + column, first[1] + row]) else { continue };
            if let Some(height) = self.heights.get(place) {
                tile.heights[row as usize][column as usize] = height + 0.0;
            }
            if column < columns && row < rows {
                self.holes.get(place).inspect(|&&is_hole| tile.set_hole([column, row], is_hole));
                self.tags.get(place).inspect(|&&tag| tile.set_tag([column, row], tag));
            }
        }
    }

    /// Where a sample or cell would stand in the lists.
    fn place_of(&self, [column, row]: [u32; 2]) -> Option<usize> {
        let (column, row) = (column.checked_sub(self.column)?, row.checked_sub(self.row)?);
        (column < self.columns).then(|| row as usize * self.columns as usize + column as usize)
    }
}

impl Heightfield {
    pub fn edited(&self, edit: &HeightfieldEdit) -> Result<Self, Error> {
        edit.check_list("heights", edit.heights.len(), self.cells.map(|cells| cells + 1))?;
        edit.check_list("holes", edit.holes.len(), self.cells)?;
        edit.check_list("tags", edit.tags.len(), self.cells)?;
        check_heights(&edit.heights)?;
        if edit.heights.is_empty() && edit.holes.is_empty() && edit.tags.is_empty() {
            return Ok(self.clone());
        }
        let root =
            self.root.edited(self.square, edit.changed_cells(self.cells), &|tile, first| edit.apply(tile, first));
        Ok(Self::from_root(self.cell, self.cells, root))
    }

    /// A box round the old and the new surface of the cells that an edit changes.
    pub fn edit_bounds(&self, edit: &HeightfieldEdit) -> Aabb {
        let [least, greatest] = edit.changed_cells(self.cells);
        let cells = (least[1]..=greatest[1]).flat_map(|row| (least[0]..=greatest[0]).map(move |column| [column, row]));
        let old = cells.flat_map(|cell| self.tile(cell).cell(cell));
        let corners = old
            .chain(edit.heights.iter().copied())
            .flat_map(|height| [self.point(least, height), self.point(greatest.map(|cell| cell + 1), height)]);
        Aabb::around(corners)
    }
}
