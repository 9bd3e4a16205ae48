//! Axis-aligned boxes in a shape's own frame.

use crate::math::Vec3;

/// The points from `min` to `max`, both included.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Aabb {
    pub min: Vec3,
    pub max: Vec3,
}

impl Aabb {
    /// Holds nothing, and changes nothing in a union.
    pub const EMPTY: Self = Self { min: Vec3::splat(f32::INFINITY), max: Vec3::splat(f32::NEG_INFINITY) };

    /// The box that reaches `half` to either side of the origin.
    #[inline]
    pub fn centred(half: Vec3) -> Self {
        Self { min: -half, max: half }
    }

    /// The smallest box that holds the points.
    #[inline]
    pub fn around(points: impl IntoIterator<Item = Vec3>) -> Self {
        points.into_iter().fold(Self::EMPTY, |bounds, point| bounds.union(&Self { min: point, max: point }))
    }

    #[inline]
    pub fn union(&self, other: &Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// Whether the boxes share a point. Touching counts.
    #[inline]
    pub fn overlaps(&self, other: &Self) -> bool {
        let in_order = |low: Vec3, high: Vec3| low.x <= high.x && low.y <= high.y && low.z <= high.z;
        in_order(self.min, other.max) && in_order(other.min, self.max)
    }

    #[inline(always)]
    pub fn of_triangle([a, b, c]: [Vec3; 3]) -> Self {
        Self { min: a.min(b).min(c), max: a.max(b).max(c) }
    }

    /// The box that reaches further by `margin` on every side.
    #[inline]
    pub fn grown(&self, margin: Vec3) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// The box round the same points, after each coordinate is multiplied by that of `scale`.
    pub fn scaled(&self, scale: Vec3) -> Self {
        Self::around([self.min.times(scale), self.max.times(scale)])
    }

    #[inline]
    pub fn centre(&self) -> Vec3 {
        (self.min + self.max) * 0.5
    }

    #[inline]
    pub fn size(&self) -> Vec3 {
        self.max - self.min
    }

    /// The distance from a point to the furthest corner.
    #[inline]
    pub fn reach(&self, from: Vec3) -> f32 {
        (from - self.min).max(self.max - from).length()
    }
}
