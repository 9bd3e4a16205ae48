//! Indexes of bounding boxes, which propose pairs of bodies that may touch.
//!
//! An index may propose too much and in any order, so neither its shape nor its rounding can change a bit: the narrow
//! phase sorts what it is given, and tests the exact [`Bounds`] again.

mod bounds;
mod packed;
mod persistent;
mod seeker;

pub(crate) use bounds::{Bounds, Coarse};
pub(crate) use packed::PackedTree;
pub(crate) use persistent::PersistentTree;
pub(crate) use seeker::Seeker;
