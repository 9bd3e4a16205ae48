//! The shape that is moved: a character's capsule with its gap round it, or a small ball that feels for a step.

use crate::body::Size;
use crate::collision::Segment;
use crate::math::{DVec3, Real};
use crate::tolerances::CHARACTER_PLAY_SHARE;

#[derive(Clone, Copy)]
pub(super) struct Capsule {
    pub up: DVec3,
    /// The heights of its core's ends over the feet.
    pub low: f64,
    pub high: f64,
    /// With the gap.
    pub radius: f64,
    pub gap: f64,
}

impl Capsule {
    pub fn new(size: Size, up: DVec3) -> Self {
        let (radius, gap) = (f64::from(size.radius), f64::from(size.gap()));
        Self { up, low: radius + gap, high: gap + f64::from(size.length()) - radius, radius: radius + gap, gap }
    }

    /// A ball, placed by its bottom.
    pub fn feeler(&self) -> Self {
        Self { low: 0.5 * self.gap, high: 0.5 * self.gap, radius: 0.5 * self.gap, ..*self }
    }

    /// The same capsule without its gap, and with its bottom still at the feet.
    pub fn bare(&self) -> Self {
        let less = self.gap + self.play();
        Self { low: self.low - less, radius: self.radius - less, ..*self }
    }

    /// How far a move may go into the gap unnoticed. This is what lets it slide over seams.
    #[inline]
    pub fn play(&self) -> f64 {
        CHARACTER_PLAY_SHARE * self.gap
    }

    #[inline]
    pub fn core(&self, feet: DVec3) -> Segment<f64> {
        Segment { start: feet + self.up * self.low, span: self.up * (self.high - self.low) }
    }

    /// How far down a unit axis it reaches.
    #[inline]
    pub fn bottom(&self, feet: DVec3, axis: DVec3) -> f64 {
        let rise = axis.dot(self.up);
        axis.dot(feet) + (self.low * rise).lesser(self.high * rise) - self.radius
    }

    /// The corners of the box round all that comes within `margin` of it on a straight way.
    #[inline]
    pub fn bounds(&self, from: DVec3, to: DVec3, margin: f64) -> [DVec3; 2] {
        let (low, high, margin) = (self.up * self.low, self.up * self.high, DVec3::splat(self.radius + margin));
        [from.min(to) + low.min(high) - margin, from.max(to) + low.max(high) + margin]
    }

    /// The part of a vector that is across up.
    #[inline]
    pub fn level(&self, vector: DVec3) -> DVec3 {
        vector - self.up * self.up.dot(vector)
    }
}
