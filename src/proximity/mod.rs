//! How near two shapes are, and when they meet.
//!
//! Of two shapes, the *guest* is convex and the *base* may be anything. The work is done in the base's frame, on one
//! convex *piece* of it at a time; of two triangles that tie, the first wins. Nothing here remembers anything or sees
//! a world position. What is measured is in strict `f64`, and every loop is bounded. Only a landing on more than 16
//! doubtful triangles allocates.

mod base;
mod bounds;
mod cast;
mod clearance;
mod distance;
mod epa;
mod faces;
mod gjk;
mod guest;
mod impact;
mod landing;
mod passage;
mod piercing;
mod placed;
mod ray;
mod simplex;
mod solid;
mod sweep;
#[cfg(test)]
mod tests;

pub(crate) use cast::{Faces, cast};
pub(crate) use clearance::stays_clear;
pub(crate) use distance::{closest_to_point, overlaps};
pub(crate) use faces::nearest_face;
pub(crate) use gjk::penetration;
pub(crate) use guest::Guest;
pub(crate) use impact::{Impact, time_of_impact};
pub(crate) use landing::{Landing, land};
pub(crate) use piercing::Heart;
pub(crate) use placed::Placed;
pub(crate) use ray::cast_ray;
pub(crate) use sweep::Sweep;

use crate::math::DVec3;

/// Where two shapes, `a` and `b`, are nearest, or the shortest way out if they overlap.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Closest {
    /// The width of the gap, or minus the depth of the overlap. For a cast, the gap is measured along its path.
    pub distance: f64,
    /// Of unit length, from `b` to `a`: the way in which `a` leaves.
    pub normal: DVec3,
    pub on_a: DVec3,
    pub on_b: DVec3,
    /// Which of `b`'s, if it is a surface.
    pub triangle: Option<u32>,
}

impl Closest {
    /// The result for a point `on_b`, with `a` straight out from it.
    #[inline(always)]
    fn over(on_b: DVec3, normal: DVec3, distance: f64) -> Self {
        Self { distance, normal, on_a: on_b + normal * distance, on_b, triangle: None }
    }

    /// Keeps the nearer of the two in `best`, or else the one on the earlier triangle.
    #[inline(always)]
    fn compete(self, triangle: u32, best: &mut Option<Self>) {
        if best.is_none_or(|best| (self.distance, Some(triangle)) < (best.distance, best.triangle)) {
            *best = Some(Self { triangle: Some(triangle), ..self });
        }
    }
}
