//! What meshes and heightfields have in common: numbered triangles that know their neighbours.
//!
//! Edge `i` of a triangle runs from corner `i` to corner `(i + 1) % 3`. Numbers rise in the order of the input, but
//! need not be consecutive.

use serde::{Deserialize, Serialize};

use super::{Aabb, Crease, Form};
use crate::math::{DVec3, Vec3};

/// What a game attaches to a triangle of a mesh, or to a cell of a heightfield. Untagged ones have all zeros.
///
/// ```
/// let ice = samestep::TriangleTag { material: 2, ..Default::default() };
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct TriangleTag {
    /// A place in the collider's palette of materials.
    pub material: u16,
    /// Any number. It has no effect on the simulation.
    pub user_data: u32,
}

impl TriangleTag {
    pub(super) fn to_le_bytes(self) -> [u8; 8] {
        (u64::from(self.material) << 32 | u64::from(self.user_data)).to_le_bytes()
    }
}

/// A shape made of triangles, each solid only from its front.
pub(crate) trait Surface: Form {
    /// Visits each triangle whose own box overlaps or touches `bounds`, once, in no promised order.
    fn triangles_in(&self, bounds: &Aabb, visit: &mut dyn FnMut(u32));

    /// Visits once each triangle that a box of half size `half` may touch as its centre goes from `origin` to
    /// `origin + travel`, roughly from near to far. `visit` returns the greatest fraction of the travel that is still
    /// of interest: triangles at just that fraction are still visited, and a negative one ends the search.
    fn triangles_along(&self, origin: DVec3, travel: DVec3, half: Vec3, visit: &mut dyn FnMut(u32) -> f64);

    /// Counter-clockwise as seen from the front.
    fn corners(&self, triangle: u32) -> [Vec3; 3];

    /// Of unit length, out of the front. Zero if scaling has squeezed the triangle into a line.
    fn normal(&self, triangle: u32) -> Vec3 {
        normal_of(self.corners(triangle))
    }

    /// The far corner of the neighbour across an edge, if there is one.
    fn wing(&self, triangle: u32, edge: usize) -> Option<Vec3>;

    /// How the surface bends at an edge.
    fn crease(&self, triangle: u32, edge: usize) -> Crease {
        let Some(wing) = self.wing(triangle, edge) else { return Crease::Sharp };
        let corners = self.corners(triangle);
        let (from, to) = (corners[edge], corners[(edge + 1) % 3]);
        Crease::between(normal_of(corners).widen(), normal_of([to, from, wing]).widen(), wing.widen() - from.widen())
    }

    /// Whether `test` holds for every vertex that shares an edge with a corner.
    fn all_neighbours(&self, triangle: u32, corner: usize, test: &dyn Fn(Vec3) -> bool) -> bool;

    fn tag(&self, triangle: u32) -> TriangleTag;

    /// The triangle's place in the input. A heightfield counts two to a cell, row by row.
    fn source_index(&self, triangle: u32) -> u32;
}

#[inline]
pub(super) fn normal_of([a, b, c]: [Vec3; 3]) -> Vec3 {
    let a = a.widen();
    (b.widen() - a).cross(c.widen() - a).normalize_or_zero().narrow()
}
