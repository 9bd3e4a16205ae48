//! Line segments: the cores of spheres and capsules, and the edges of polytopes.

use crate::geometry::{Edge, Polytope};
use crate::math::{Real, Vec3, Vector};

/// The points `start + t · span`, for `t` from 0 to 1.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Segment<T = f32> {
    pub start: Vector<T>,
    pub span: Vector<T>,
}

/// A stretch of a segment, as the least and greatest `t`.
#[derive(Clone, Copy)]
pub(crate) struct Stretch(pub f32, pub f32);

impl<T: Real> Segment<T> {
    #[inline(always)]
    pub fn between(start: Vector<T>, end: Vector<T>) -> Self {
        Self { start, span: end - start }
    }

    #[inline(always)]
    pub fn at(&self, t: T) -> Vector<T> {
        self.start + self.span * t
    }

    #[inline(always)]
    pub fn end(&self) -> Vector<T> {
        self.start + self.span
    }

    /// The `t` of the point nearest to `point`.
    #[inline(always)]
    pub fn nearest(&self, point: Vector<T>) -> T {
        clamped((point - self.start).dot(self.span) * self.span.length_squared().inverse_or_zero())
    }

    /// The `t` on each segment at which they come closest: on the lines first, then clamped to each in turn.
    #[inline(always)]
    pub fn closest_lanes(&self, other: &Self) -> (T, T) {
        let across = self.span.cross(other.span);
        let on_line =
            (other.start - self.start).cross(other.span).dot(across) * across.length_squared().inverse_or_zero();
        let on_other = other.nearest(self.at(clamped(on_line)));
        (self.nearest(other.at(on_other)), on_other)
    }
}

#[inline(always)]
fn clamped<T: Real>(t: T) -> T {
    t.within(t.constant(0.0), t.constant(1.0))
}

impl Segment {
    #[inline(always)]
    pub fn of_edge(polytope: &Polytope<'_>, edge: &Edge) -> Self {
        let [start, end] = edge.vertices;
        Self::between(polytope.vertices[usize::from(start)], polytope.vertices[usize::from(end)])
    }

    /// [`Self::closest_lanes`], with a short cut for a point.
    #[inline(always)]
    pub fn closest(&self, other: &Self) -> (f32, f32) {
        if self.span == Vec3::ZERO { (0.0, other.nearest(self.start)) } else { self.closest_lanes(other) }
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
