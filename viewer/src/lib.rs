//! Shows the scenes and recordings of [`samestep`] in a native window, with wgpu and [`egui`].
//!
//! [`Viewer`] is all of `samestep view`. A game that only wants its bodies drawn fills a [`Picture`], and shows it on
//! the [`Canvas`] of [`open_window`].
//!
//! ```no_run
//! use samestep_viewer::{Options, Viewer};
//!
//! Viewer::open(&["ours.replay", "theirs.replay"], &Options::default())?.run([1280, 800])?;
//! # Ok::<(), samestep_viewer::Error>(())
//! ```

mod appearance;
mod canvas;
mod draw;
mod error;
mod gpu;
mod model;
mod screenshot;
#[cfg(test)]
mod tests;
mod ui;
mod viewer;
mod window;

pub use appearance::{Colouring, Layer};
pub use canvas::Canvas;
pub use draw::{Camera, Colour, Paint, Picture};
pub use eframe::egui;
pub use error::Error;
pub use viewer::{Options, Viewer};
pub use window::open_window;
