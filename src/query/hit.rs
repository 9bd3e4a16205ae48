//! What a query finds.

use std::cmp::Ordering;

use super::candidates::Target;
use crate::math::{Position, Real, Vec3};
use crate::proximity::Closest;
use crate::{ColliderId, TriangleTag};

/// Where a [`Probe`](crate::Probe) meets a collider, or comes closest to it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// The collider, which names its body too.
    pub collider: ColliderId,
    /// In metres: how far a probe that moves has gone, or how far one that stands still is from the collider. It is
    /// zero for a probe that starts inside. It is an `f64` so as to keep its millimetres on the longest ray.
    pub distance: f64,
    /// In metres: how far along the normal a probe that starts inside must move to get out. Otherwise zero.
    pub depth: f32,
    /// On the collider's surface.
    pub point: Position,
    /// Of unit length, out of the collider and towards the probe.
    pub normal: Vec3,
    /// The triangle, if the collider is a mesh, a heightfield or a soft body. On a rope it is the edge.
    pub triangle: Option<HitTriangle>,
}

/// The triangle that a [`Hit`] is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct HitTriangle {
    /// Its place in the list from which the mesh was made. A heightfield counts two to a cell, row by row.
    pub index: u32,
    /// What the game attached to it.
    pub tag: TriangleTag,
}

impl Hit {
    /// `closest` is relative to `origin`.
    #[inline]
    pub(super) fn new(collider: ColliderId, target: Target<'_>, origin: Position, closest: &Closest) -> Self {
        let offset = Position::from(closest.on_b.to_array());
        Self {
            collider,
            distance: closest.distance.greater(0.0),
            depth: (-closest.distance).greater(0.0) as f32,
            point: Position::new(origin.x + offset.x, origin.y + offset.y, origin.z + offset.z),
            normal: closest.normal.narrow().flushed(),
            triangle: closest.triangle.and_then(|triangle| target.triangle(triangle)),
        }
    }

    /// Nearest first, then deepest, then by collider.
    pub(super) fn order(&self, other: &Self) -> Ordering {
        let by_depth = other.depth.total_cmp(&self.depth);
        self.distance.total_cmp(&other.distance).then(by_depth).then(self.collider.cmp(&other.collider))
    }
}
