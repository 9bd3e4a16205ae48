//! What is shown, apart from any window: the files, the playhead, the selection and the comparison.
//!
//! A [`Session`] lives on the window's thread and never simulates. It tells a worker what it wishes to see, and goes on
//! showing the last [`Still`] until the next one comes.

mod bell;
mod cast;
mod chart;
mod comparison;
mod events;
mod fields;
mod gallery;
mod gesture;
mod islands;
mod playhead;
mod reel;
mod rig;
mod roster;
mod script;
mod session;
mod source;
mod still;
mod watch;
mod worker;

pub use bell::Bell;
pub use cast::{Actor, Cast};
pub use chart::{Chart, Sample};
pub use events::EventRow;
pub use fields::{FIELDS, number};
pub use gallery::Exhibit;
pub use gesture::Gesture;
pub use playhead::SPEEDS;
pub use reel::{Fidelity, ROLLBACK_DEPTH, Side, Work};
pub use rig::Rig;
pub use roster::{Role, Roster, printable};
pub use session::{Notice, Session, Take};
pub use source::Source;
pub use still::Still;
