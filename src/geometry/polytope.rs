//! The view of a box, hull or triangle on which separating-axis tests and clipping work.

use crate::math::Vec3;

/// The points `p` with `normal · p = offset`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Plane {
    /// Of unit length, pointing out of the shape.
    pub normal: Vec3,
    pub offset: f32,
}

impl Plane {
    /// How far `point` is in front of the plane.
    #[inline(always)]
    pub fn distance(&self, point: Vec3) -> f32 {
        self.normal.dot(point) - self.offset
    }
}

/// An edge, listed once. The outline of `faces[0]` runs from `vertices[0]` to `vertices[1]`; that of `faces[1]` runs
/// back.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Edge {
    pub vertices: [u16; 2],
    pub faces: [u16; 2],
}

/// A convex polyhedron. Faces are numbered as their planes are.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Polytope<'a> {
    pub vertices: &'a [Vec3],
    pub planes: &'a [Plane],
    pub edges: &'a [Edge],
    /// The vertices of one face after another, each counter-clockwise as seen from outside.
    pub outlines: &'a [u16],
    /// Where each face starts in `outlines`, and then where the last one ends.
    pub starts: &'a [u16],
}

impl<'a> Polytope<'a> {
    /// The indices of a face's vertices.
    #[inline(always)]
    pub fn outline(&self, face: usize) -> &'a [u16] {
        &self.outlines[self.starts[face].into()..self.starts[face + 1].into()]
    }
}
