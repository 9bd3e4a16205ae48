//! The interface, in egui. Each panel reads the model and tells it what the user wants, and none simulates.

mod bodies;
mod desk;
mod gallery;
mod inspector;
mod keys;
mod overlay;
mod plot;
mod saving;
mod summary;
mod theme;
mod timeline;
mod toolbar;
mod viewport;

pub use desk::Desk;
pub use gallery::Gallery;
pub use theme::dress;
#[cfg(test)]
pub use {timeline::SCRUBBER, viewport::VIEWPORT};
