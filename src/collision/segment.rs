//! Line segments: the cores of spheres and capsules, and the edges of polytopes.

use crate::geometry::{Edge, Polytope};
use crate::math::{Real, Vec3};

/// The points `start + t · span`, for `t` from 0 to 1.
#[derive(Clone, Copy, Debug)]
pub(super) struct Segment {
    pub start: Vec3,
    pub span: Vec3,
}

/// A stretch of a segment, as the least and greatest `t`.
#[derive(Clone, Copy)]
pub(super) struct Stretch(pub f32, pub f32);

impl Segment {
    #[inline(always)]
    pub fn between(start: Vec3, end: Vec3) -> Self {
        Self { start, span: end - start }
    }

    #[inline(always)]
    pub fn of_edge(polytope: &Polytope<'_>, edge: &Edge) -> Self {
        let [start, end] = edge.vertices;
        Self::between(polytope.vertices[usize::from(start)], polytope.vertices[usize::from(end)])
    }

    #[inline(always)]
    pub fn at(&self, t: f32) -> Vec3 {
        self.start + self.span * t
    }

    #[inline(always)]
    pub fn end(&self) -> Vec3 {
        self.start + self.span
    }

    /// The `t` of the point nearest to `point`.
    #[inline(always)]
    pub fn nearest(&self, point: Vec3) -> f32 {
        ((point - self.start).dot(self.span) * self.span.length_squared().inverse_or_zero()).within(0.0, 1.0)
    }

    /// The `t` on each segment at which they come closest: on the lines first, then clamped to each in turn.
    #[inline(always)]
    pub fn closest(&self, other: &Self) -> (f32, f32) {
        if self.span == Vec3::ZERO {
            return (0.0, other.nearest(self.start));
        }
        let across = self.span.cross(other.span);
        let on_line =
            (other.start - self.start).cross(other.span).dot(across) * across.length_squared().inverse_or_zero();
        let on_other = other.nearest(self.at(on_line.within(0.0, 1.0)));
        (self.nearest(other.at(on_other)), on_other)
    }

    /// The stretch behind all of some planes, each given as an outward direction and a point.
    #[inline(always)]
    pub fn behind(&self, planes: impl IntoIterator<Item = (Vec3, Vec3)>) -> Option<Stretch> {
        let mut stretch = Stretch(0.0, 1.0);
        for (outward, point) in planes {
            let (height, rise) = (outward.dot(self.start - point), outward.dot(self.span));
            match (height > 0.0, height + rise > 0.0) {
                (true, true) => return None,
                (true, false) => stretch.0 = stretch.0.greater(-height / rise),
                (false, true) => stretch.1 = stretch.1.lesser(-height / rise),
                (false, false) => {}
            }
        }
        (stretch.0 <= stretch.1).then_some(stretch)
    }
}
