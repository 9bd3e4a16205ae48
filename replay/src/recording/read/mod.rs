//! Reading and playing recordings. Each block is checked before it is believed, so damage to a file is never mistaken
//! for a difference in the simulation.

mod cut;
mod file;
mod playback;
mod recording;
mod replay;
mod survey;
mod table;
mod verify;

pub use self::playback::Playback;
pub use self::recording::Recording;
pub use self::replay::Commands;
pub use self::survey::Survey;
pub use self::table::{RecordedBody, unnamed};
pub(crate) use self::table::{Row, Table};
