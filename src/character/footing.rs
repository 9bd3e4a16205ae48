//! What a capsule stands on.
//!
//! A capsule that rolls over the edge of a stair touches it with a steep normal, just as it touches a cliff's edge or a
//! steep slope. A *step* is told from those by its shape alone: there is ground on both sides of the touch, and the two
//! differ by no more than the step height.

use super::Mover;
use super::mover::Ground;
use super::surroundings::Touch;
use crate::math::{DVec3, Real};
use crate::tolerances::TRODDEN_MASS_SHARE;

/// A normal that rises by less than this is a wall's.
const LEAST_RISE: f64 = 1e-3;

impl Mover<'_, '_> {
    pub(super) fn find_ground(&mut self, feet: DVec3) -> Option<Ground> {
        let capsule = self.around.capsule;
        let mut under = self.around.touches(&capsule, feet, 2.0 * capsule.play());
        under.retain(|touch| self.up.dot(touch.normal) > LEAST_RISE && touch.distance > -capsule.radius);
        under.retain(|touch| Some(touch.collider) != self.crusher);
        let nearest = |best: Touch, next: Touch| if next.distance < best.distance { next } else { best };
        let level = under.iter().copied().filter(|touch| self.is_walkable(touch.normal)).reduce(nearest);
        let support = level.or_else(|| under.iter().find_map(|edge| self.find_tread(feet, edge)));
        let touch = support.or_else(|| under.iter().copied().reduce(nearest))?;
        Some(Ground {
            spot: self.spot(&touch),
            is_steep: support.is_none(),
            is_tread: support.is_some() && level.is_none(),
        })
    }

    /// Whether it would step onto a thing, and not push it.
    pub(super) fn may_tread_on(&self, touch: &Touch) -> bool {
        let body = self.around.obstacle(touch).body.definition;
        !body.is_mover() || (body.is_dynamic() && body.mass >= TRODDEN_MASS_SHARE * self.around.view.mass)
    }

    /// The upper ground of a step.
    pub(super) fn find_tread(&mut self, feet: DVec3, edge: &Touch) -> Option<Touch> {
        let (capsule, up, step) = (self.around.capsule, self.up, self.step + self.around.capsule.play());
        if self.step == 0.0 || !self.may_tread_on(edge) {
            return None;
        }
        // The places beyond the first are for kerbs that are bevelled or round, and the edge itself for thin sills.
        let (feeler, outward) = (capsule.feeler(), -capsule.level(edge.normal).normalize_or_zero());
        let span = (step / self.gradient.greater(0.5)).within(capsule.radius, 3.0 * capsule.radius);
        let places = [capsule.gap, span / 3.0, span / 1.5, span + capsule.gap];
        let (over, reach) = (step.lesser(capsule.high), capsule.level(edge.point - feet).length());
        let (top, furthest) = (edge.point + up * over, reach + span + 2.0 * capsule.gap);
        let free = self.around.cast(&feeler, top - outward * reach, outward * furthest);
        let room = furthest * free.map_or(1.0, |(fraction, _)| fraction) - reach;
        let mut feel = |from: DVec3, depth: f64| {
            let (_, touch) = self.around.cast(&feeler, from, up * -depth).filter(|_| depth > 0.0)?;
            self.is_walkable(touch.normal).then_some(touch)
        };
        let mut beyond = places.into_iter().chain([0.0]).filter(|&place| place < room);
        let tread = beyond.find_map(|place| feel(top + outward * place, over + capsule.gap))?;
        // The furthest place is across a slot that it has sunk into.
        let (from, mut before) = (edge.point + up * capsule.gap, places.into_iter().chain([2.0 * capsule.radius]));
        let depth = up.dot(from - tread.point) + step + capsule.play();
        before.find_map(|place| feel(from - outward * (place + capsule.gap), depth)).map(|_| tread)
    }
}
