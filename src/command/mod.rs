//! Edits to a world, as data. `world` validates and applies them.

mod encoding;
mod journal;
#[macro_use]
mod list;

pub use journal::Applied;
pub(crate) use journal::Journal;
pub use list::Command;
