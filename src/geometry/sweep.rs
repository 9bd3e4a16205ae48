//! A moving box, cut to the part of its path that lies within a surface's bounds.
//!
//! The cut is made in `f64`, so that what is left has coordinates no larger than the surface's own, however far away
//! it began. The box is then grown by more than all later rounding, so that no search along it can miss a triangle.

use super::Aabb;
use crate::math::{DVec3, Real, Vec3};

/// The growth, as a share of the largest coordinate: sixteen roundings of an `f32`, where a slab test makes nine.
const SLACK: f64 = 8.0 * f32::EPSILON as f64;
/// Stands for the reciprocal of zero. Unlike infinity, it gives no NaN when multiplied by zero.
const HUGE: f64 = 1e30;

/// Fractions are of the whole travel, but count from [`Self::skipped`].
#[derive(Clone, Copy)]
pub(super) struct Sweep {
    /// Where the box's centre is when it first meets the bounds.
    pub origin: DVec3,
    pub travel: DVec3,
    /// The reciprocal of each component of the travel.
    pub inverse: DVec3,
    /// Half the size of the grown box.
    pub half: DVec3,
    /// The fraction that lies before `origin`.
    pub skipped: f64,
    /// The fraction after which nothing is of interest.
    pub limit: f64,
}

impl Sweep {
    /// `None` if the box misses the bounds.
    #[inline]
    pub fn within(bounds: &Aabb, origin: DVec3, travel: DVec3, half: Vec3) -> Option<Self> {
        let largest = bounds.min.abs().max(bounds.max.abs()).max_element() + half.max_element();
        let half = half.widen() + DVec3::splat(f64::from(largest) * SLACK);
        let invert = |step: f64| (1.0 / step).within(-HUGE, HUGE);
        let inverse = DVec3::new(invert(travel.x), invert(travel.y), invert(travel.z));
        let low = (bounds.min.widen() - half - origin).times(inverse);
        let high = (bounds.max.widen() + half - origin).times(inverse);
        let (enter, leave) = (low.min(high).max_element().greater(0.0), low.max(high).min_element().lesser(1.0));
        let origin = origin + travel * enter;
        (enter <= leave).then_some(Self { origin, travel, inverse, half, skipped: enter, limit: leave - enter })
    }

    /// Takes in a visitor's answer.
    #[inline(always)]
    pub fn shorten(&mut self, fraction: f64) {
        self.limit = (fraction - self.skipped).lesser(self.limit);
    }

    /// The part of `during` in which the box overlaps `low..=high` along an axis. It is reversed if there is none.
    #[inline(always)]
    pub fn overlap(&self, axis: usize, low: f64, high: f64, during: [f64; 2]) -> [f64; 2] {
        let to_low = (low - self.half[axis] - self.origin[axis]) * self.inverse[axis];
        let to_high = (high + self.half[axis] - self.origin[axis]) * self.inverse[axis];
        [to_low.lesser(to_high).greater(during[0]), to_low.greater(to_high).lesser(during[1]).lesser(self.limit)]
    }
}
