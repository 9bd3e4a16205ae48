//! Heightfields and their edits. Both are grids, written row by row.

use samestep::{HeightfieldEdit, Shape};

use super::{built, tags};
use crate::scene::document::Value;
use crate::scene::error::{Cause, Fault};
use crate::scene::field::Field;
use crate::scene::keys::Table;

const GRIDS: [&str; 4] = ["heights", "holes", "materials", "user_data"];

pub(super) fn read(field: Field<'_>) -> Result<Shape, Fault> {
    let table = field.table(&[&["cell"][..], &GRIDS].concat())?;
    let (rows, columns) = size(table.need("heights")?)?;
    let heights = grid(&table, "heights", None, columns, |height| height.number())?;
    let shape = built(field, Shape::heightfield(table.need("cell")?.number()?, columns, heights))?;
    built(field, shape.edited(&cells(&table, Some(rows - 1), HeightfieldEdit::new(0, 0, columns - 1))?))
}

pub(in crate::scene) fn edit(field: Field<'_>) -> Result<HeightfieldEdit, Fault> {
    let table = field.table(&[&["column", "row"][..], &GRIDS].concat())?;
    let first = GRIDS.iter().find_map(|key| table.get(key));
    let (_, columns) =
        size(first.ok_or_else(|| field.fault(Cause::Missing(format!("one of: {}", GRIDS.join(", ")))))?)?;
    let edit = HeightfieldEdit::new(table.need("column")?.count()?, table.need("row")?.count()?, columns);
    Ok(cells(&table, None, edit)?.heights(grid(&table, "heights", None, columns, |height| height.number())?))
}

/// Adds the grids that are of cells to an edit.
fn cells(table: &Table<'_>, rows: Option<u32>, edit: HeightfieldEdit) -> Result<HeightfieldEdit, Fault> {
    let holes = grid(table, "holes", rows, edit.columns, hole)?;
    let materials = grid(table, "materials", rows, edit.columns, tags::material)?;
    let user_data = grid(table, "user_data", rows, edit.columns, |number| number.count())?;
    Ok(edit.holes(holes).tags(tags::zip(&materials, &user_data)))
}

/// How many rows a grid has, and how long its first is.
fn size(grid: Field<'_>) -> Result<(u32, u32), Fault> {
    let mut rows = grid.items()?;
    Ok((rows.len() as u32, rows.next().map_or(Ok(0), |row| row.items().map(|items| items.len() as u32))?))
}

/// The items of a grid row by row, or none if the table does not have it.
fn grid<T>(
    table: &Table<'_>,
    key: &str,
    rows: Option<u32>,
    columns: u32,
    read: fn(Field<'_>) -> Result<T, Fault>,
) -> Result<Vec<T>, Fault> {
    let Some(grid) = table.get(key) else { return Ok(Vec::new()) };
    if let Some(rows) = rows {
        grid.check_length(rows as usize, "one for each row of cells")?;
    }
    let mut items = Vec::new();
    for row in grid.items()? {
        row.check_length(columns as usize, "one for each column")?;
        items.extend(row.list(read)?);
    }
    Ok(items)
}

/// Digits line up in a grid as words do not.
fn hole(field: Field<'_>) -> Result<bool, Fault> {
    if matches!(field.node.value, Value::Number(_)) { field.whole(1).map(|digit| digit == 1) } else { field.flag() }
}
