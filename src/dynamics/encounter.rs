//! Two bodies on their paths through one tick, and which of their colliders can meet on the way.

use crate::body::{Part, Traveller};
use crate::math::{DVec3, Real};
use crate::proximity::Sweep;
use crate::tolerances::SPECULATIVE_DISTANCE;

#[derive(Clone, Copy)]
pub(crate) struct Encounter<'a> {
    pub a: Traveller<'a>,
    pub b: Traveller<'a>,
}

impl<'a> Encounter<'a> {
    /// The most that any two of their points can close by.
    #[inline]
    pub fn closing(&self) -> f32 {
        let (a, b) = (self.a, self.b);
        (a.path.shift - b.path.shift).length() + a.path.swing + b.path.swing
    }

    /// Calls `visit` on the pairs of parts that may come within the speculative distance, in the order of their
    /// indices.
    #[inline(always)]
    pub fn for_each_pair(&self, mut visit: impl FnMut(&'a Part, &'a Part)) {
        match (self.a.definition.parts.only(), self.b.definition.parts.only()) {
            (Some(a), Some(b)) => visit(a, b),
            _ => self.for_each_of_several(&mut visit),
        }
    }

    fn for_each_of_several(&self, visit: &mut dyn FnMut(&'a Part, &'a Part)) {
        let (a, b, margin) = (self.a, self.b, self.closing() + SPECULATIVE_DISTANCE);
        let offset = b.path.position.offset_from(a.path.position);
        let in_frame = |body: Traveller<'_>, point: DVec3| body.path.rotation.widen().inverse() * point;
        let (middle, size) = (b.path.rotation.widen() * b.definition.extent.middle.widen(), &b.definition.extent);
        let radius = size.reach.greater(size.half.length() + size.rounding);
        for part in a.definition.parts.near(in_frame(a, offset + middle), radius + margin) {
            let place = part.placed(-offset, a.path.rotation).position;
            b.definition
                .parts
                .near(in_frame(b, place), part.reach + margin)
                .into_iter()
                .for_each(|other| visit(part, other));
        }
    }

    /// Two parts on their paths, as seen from the first body's origin at the start.
    #[inline]
    pub fn sweeps(&self, a: &'a Part, b: &'a Part) -> [Sweep<'a>; 2] {
        let origin = self.a.path.position;
        [self.a.path.sweep(self.a.definition, a, origin), self.b.path.sweep(self.b.definition, b, origin)]
    }
}
