//! A deterministic 3D physics engine for rollback netcode.

mod error;
mod geometry;
pub mod math;

pub use error::Error;
pub use geometry::Shape;
