//! The plane of a polygon that is only nearly flat, and how the rest of the hull lies against it.
//!
//! The builder and the validator both judge faces here, so that what one makes the other accepts.

use super::sides;
use crate::geometry::Plane;
use crate::math::{DVec3, Real};

/// A direction, and three heights along it.
#[derive(Clone, Copy)]
pub(super) struct Face {
    /// Of unit length.
    normal: DVec3,
    /// Of the hull's highest vertex.
    top: f64,
    /// Of the face's lowest vertex.
    sag: f64,
    /// Of the hull's lowest vertex.
    bottom: f64,
}

impl Face {
    /// `None` unless the outline, seen along its normal, is a strictly convex polygon.
    pub fn fit(vertices: &[DVec3], outline: &[u16]) -> Option<Self> {
        let at = |vertex: u16| vertices[usize::from(vertex)];
        let normal = area_vector(vertices, outline).normalize_or_zero();
        // Turning left at every corner is not enough: a pentagram does that too.
        let convex = sides(outline).all(|[from, to]| {
            let inward = normal.cross(at(to) - at(from));
            outline.iter().all(|&other| other == from || other == to || inward.dot(at(other) - at(from)) > 0.0)
        });
        let heights = || vertices.iter().map(|&vertex| normal.dot(vertex));
        convex.then(|| Self {
            normal,
            top: heights().fold(f64::MIN, Real::greater),
            sag: outline.iter().map(|&vertex| normal.dot(at(vertex))).fold(f64::MAX, Real::lesser),
            bottom: heights().fold(f64::MAX, Real::lesser),
        })
    }

    /// The plane that touches the hull, so that a gap to it is a true gap.
    pub fn plane(&self) -> Plane {
        Plane { normal: self.normal.narrow(), offset: self.top as f32 }
    }

    /// How far the face falls behind its plane. It is zero if the face is flat and the hull is convex there.
    pub fn warp(&self) -> f64 {
        self.top - self.sag
    }

    /// How far the hull reaches behind the plane.
    pub fn thickness(&self) -> f64 {
        self.top - self.bottom
    }

    /// How far a point is behind all of the face.
    pub fn clearance(&self, point: DVec3) -> f64 {
        self.sag - self.normal.dot(point)
    }
}

/// The normal times twice the area (Newell's method), measured from a corner to spare precision.
pub(super) fn area_vector(vertices: &[DVec3], outline: &[u16]) -> DVec3 {
    let spoke = |vertex: u16| vertices[usize::from(vertex)] - vertices[usize::from(outline[0])];
    outline[1..].windows(2).fold(DVec3::splat(0.0), |sum, pair| sum + spoke(pair[0]).cross(spoke(pair[1])))
}
