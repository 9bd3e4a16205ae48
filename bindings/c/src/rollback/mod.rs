//! The rollback timeline, and what goes with it.

mod drawing;
mod game;
mod past;
mod players;
mod sync_test;
mod timeline;
mod transfer;
mod turn;

pub use past::SstPast;
pub use timeline::{SstCertainty, SstTimeline};
