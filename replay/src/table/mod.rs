//! A run as CSV: numbers that read back exactly, and names that stay text.

mod events;
mod states;

use std::borrow::Cow;
use std::io::{self, Write};

use samestep::BodyId;

pub use self::events::EventsWriter;
pub use self::states::StatesWriter;
use crate::Scene;

fn start<W: Write>(out: W, columns: &str) -> io::Result<csv::Writer<W>> {
    let mut rows = csv::WriterBuilder::new().has_headers(false).from_writer(out);
    rows.write_record(columns.split(','))?;
    Ok(rows)
}

fn finish<W: Write>(rows: csv::Writer<W>) -> io::Result<W> {
    rows.into_inner().map_err(csv::IntoInnerError::into_error)
}

fn name_cell(scene: &Scene, body: BodyId) -> Cow<'_, str> {
    text_cell(scene.name(body).unwrap_or_default())
}

/// A name, behind an apostrophe if a spreadsheet would take it for a formula. A name that starts with an
/// apostrophe gets one too, so that two names never become one.
fn text_cell(name: &str) -> Cow<'_, str> {
    let is_risky = name.starts_with(['\t', '\r', '\n', '\'']) || name.trim_start().starts_with(['=', '+', '-', '@']);
    if is_risky { format!("'{name}").into() } else { name.into() }
}
