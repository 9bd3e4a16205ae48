//! A triangle of a mesh, with all that a contact needs to know about the surface beyond its edges.

use super::corners;
use crate::geometry::limits::{FLAT_CREASE_COSINE, GENTLE_CREASE_COSINE};
use crate::geometry::surface::normal_of;
use crate::math::Vec3;

/// The wing of an edge that has no neighbour.
pub(crate) const NO_WING: u32 = u32::MAX;

/// Edge `i` runs from `vertices[i]` to `vertices[(i + 1) % 3]`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Triangle {
    /// Counter-clockwise as seen from the front.
    pub vertices: [u32; 3],
    /// Of unit length, out of the front.
    pub normal: Vec3,
    /// For each edge, the far vertex of the neighbour across it, or [`NO_WING`].
    pub wings: [u32; 3],
    pub creases: [Crease; 3],
}

/// How the surface bends at an edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Crease {
    /// Coplanar to within half a degree, or concave: nothing can touch the edge without touching a face.
    Flat,
    /// Convex by under 35°.
    Gentle,
    /// Convex by more, or open.
    Sharp,
}

impl Triangle {
    /// A triangle with no neighbours yet.
    pub(super) fn open(vertices: &[Vec3], indices: [u32; 3]) -> Self {
        let normal = normal_of(corners(vertices, indices));
        Self { vertices: indices, normal, wings: [NO_WING; 3], creases: [Crease::Sharp; 3] }
    }
}

impl Crease {
    /// Of the edge from `from` to `to` of a triangle with this normal, whose neighbour's far vertex is `wing`.
    pub fn of_edge(normal: Vec3, [from, to, wing]: [Vec3; 3]) -> Self {
        let (normal, to_wing) = (normal.widen(), wing.widen() - from.widen());
        let cosine = normal.dot(normal_of([to, from, wing]).widen());
        if cosine <= -FLAT_CREASE_COSINE {
            // The rim of a two-sided sheet, which rounding may make look like a closed fold.
            Self::Sharp
        } else if cosine >= FLAT_CREASE_COSINE || normal.dot(to_wing) >= 0.0 {
            Self::Flat
        } else if cosine > GENTLE_CREASE_COSINE {
            Self::Gentle
        } else {
            Self::Sharp
        }
    }
}
