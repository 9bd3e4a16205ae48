//! How near two shapes are, and when they meet.
//!
//! Nothing here remembers anything or sees a world position. The arithmetic is strict `f64`, which keeps a micrometre
//! across the largest shape, and every loop is bounded and allocates nothing.

#![allow(dead_code, unused_imports, reason = "the queries that call this are not in place yet")]

mod epa;
mod gjk;
mod placed;
mod simplex;
#[cfg(test)]
mod tests;

pub(crate) use gjk::{Separation, penetration, separation};
pub(crate) use placed::Placed;

use crate::math::DVec3;

/// Where two shapes, `a` and `b`, are nearest, or the shortest way out if they overlap.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Closest {
    /// The width of the gap, or minus the depth of the overlap.
    pub distance: f64,
    /// Of unit length, from `b` to `a`: the way in which `a` leaves.
    pub normal: DVec3,
    pub on_a: DVec3,
    pub on_b: DVec3,
}
