//! A shape of any kind, as the convex pieces that it is made of.

use super::solid::{Core, Solid};
use crate::geometry::{Aabb, Geometry, Surface};
use crate::math::DVec3;

/// The normal of a half-space in its own frame, and the direction that stands in where none is better than another.
pub(super) const UP: DVec3 = DVec3::new(0.0, 1.0, 0.0);

pub(super) enum Base<'a> {
    Piece(Piece<'a>),
    Triangles(Triangles<'a>),
    Empty,
}

#[derive(Clone, Copy)]
pub(super) enum Piece<'a> {
    Solid(Solid<'a>),
    /// All that is under y = 0.
    HalfSpace,
}

pub(super) struct Triangles<'a> {
    surface: &'a dyn Surface,
    pub min: DVec3,
    pub max: DVec3,
}

impl<'a> Base<'a> {
    #[inline]
    pub fn new(geometry: &'a Geometry) -> Self {
        if let Some(surface) = geometry.as_surface() {
            let bounds = geometry.bounds();
            Self::Triangles(Triangles { surface, min: bounds.min.widen(), max: bounds.max.widen() })
        } else if matches!(geometry, Geometry::HalfSpace) {
            Self::Piece(Piece::HalfSpace)
        } else {
            Solid::new(geometry).map_or(Self::Empty, |solid| Self::Piece(Piece::Solid(solid)))
        }
    }
}

impl Piece<'_> {
    #[inline(always)]
    pub fn triangle(corners: [DVec3; 3]) -> Self {
        Self::Solid(Solid { core: Core::Triangle(corners), rounding: 0.0 })
    }

    /// How far the piece reaches along a unit axis, which for a half-space must be its normal.
    #[inline]
    pub fn height(&self, axis: DVec3) -> f64 {
        match self {
            Self::Solid(solid) => solid.support(axis).dot(axis) + solid.rounding,
            Self::HalfSpace => 0.0,
        }
    }
}

impl Triangles<'_> {
    /// Visits at least the triangles that touch a box, in no promised order.
    #[inline]
    pub fn within(&self, min: DVec3, max: DVec3, mut visit: impl FnMut(u32, [DVec3; 3])) {
        let bounds = Aabb { min: min.narrow(), max: max.narrow() };
        self.surface.triangles_in(&bounds, &mut |triangle| visit(triangle, self.corners(triangle)));
    }

    /// Visits at least the triangles that a box touches as its middle goes from `origin` along `direction`, for up to
    /// `limit` times its length. Each visit returns the limit from then on.
    #[inline]
    pub fn along(
        &self,
        [origin, direction, half]: [DVec3; 3],
        limit: f64,
        mut visit: impl FnMut(u32, [DVec3; 3]) -> f64,
    ) {
        /// Keeps a path of no length from dividing by zero, and covers the gap that a cast counts as a touch.
        const SPARE: f64 = 1e-6;
        let (length, half) = (limit + SPARE, (half + DVec3::splat(SPARE)).narrow());
        let per_length = 1.0 / length;
        self.surface.triangles_along(origin, direction * length, half, &mut |triangle| {
            (visit(triangle, self.corners(triangle)) + SPARE) * per_length
        });
    }

    #[inline(always)]
    fn corners(&self, triangle: u32) -> [DVec3; 3] {
        let [a, b, c] = self.surface.corners(triangle);
        [a.widen(), b.widen(), c.widen()]
    }
}

/// Out of a triangle's front, and not of unit length.
#[inline(always)]
pub(super) fn front([a, b, c]: [DVec3; 3]) -> DVec3 {
    (b - a).cross(c - a)
}
