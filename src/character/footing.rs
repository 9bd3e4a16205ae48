//! What a capsule stands on.
//!
//! A capsule that rolls over the edge of a stair touches it with a steep normal, just as it touches a cliff's edge or a
//! steep slope. A *step* is told from those by its shape alone: there is ground on both sides of the touch, and the two
//! differ by no more than the step height.

use super::Mover;
use super::mover::Ground;
use super::surroundings::Touch;
use crate::math::DVec3;
use crate::tolerances::TRODDEN_MASS_SHARE;

/// A normal that rises by less than this is a wall's.
const LEAST_RISE: f64 = 1e-3;

impl Mover<'_, '_> {
    pub(super) fn find_ground(&mut self, feet: DVec3) -> Option<Ground> {
        let capsule = self.around.capsule;
        let mut under = self.around.touches(&capsule, feet, 2.0 * capsule.play());
        under.retain(|touch| self.up.dot(touch.normal) > LEAST_RISE && touch.distance > -capsule.radius);
        let nearest = |best: Touch, next: Touch| if next.distance < best.distance { next } else { best };
        let level = under.iter().copied().filter(|touch| self.is_walkable(touch.normal)).reduce(nearest);
        let support = level.or_else(|| under.iter().find_map(|edge| self.find_tread(feet, edge)));
        let touch = support.or_else(|| under.iter().copied().reduce(nearest))?;
        Some(Ground { spot: self.spot(&touch), is_steep: support.is_none() })
    }

    /// Whether it would step onto a thing, and not push it.
    pub(super) fn may_tread_on(&self, touch: &Touch) -> bool {
        let body = self.around.obstacle(touch).body.definition;
        !body.is_mover() || (body.is_dynamic() && body.mass >= TRODDEN_MASS_SHARE * self.around.view.mass)
    }

    /// The upper ground of a step.
    fn find_tread(&mut self, feet: DVec3, edge: &Touch) -> Option<Touch> {
        let (capsule, up) = (self.around.capsule, self.up);
        let (feeler, highest) = (capsule.feeler(), self.step + capsule.play());
        let (height, reach) = (up.dot(edge.point - feet), capsule.level(edge.point - feet).length());
        if height > highest || !self.may_tread_on(edge) {
            return None;
        }
        // The further places are for kerbs that are bevelled or round.
        let (outward, top) = (-capsule.level(edge.normal).normalize_or_zero(), feet + up * highest);
        let places = [capsule.gap, capsule.radius / 3.0, capsule.radius / 1.5, capsule.radius];
        let furthest = reach + capsule.radius + capsule.gap;
        let room = furthest * self.around.cast(&feeler, top, outward * furthest).map_or(1.0, |(fraction, _)| fraction);
        let mut feel = |from: DVec3, depth: f64| {
            let (_, touch) = self.around.cast(&feeler, from, up * -depth)?;
            self.is_walkable(touch.normal).then_some(touch)
        };
        let mut beyond = places.iter().map(|place| reach + place).take_while(|&distance| distance < room);
        let tread = beyond.find_map(|distance| feel(top + outward * distance, highest - height + capsule.gap))?;
        let depth = up.dot(edge.point - tread.point) + highest + capsule.play();
        places
            .iter()
            .find_map(|&place| feel(edge.point - outward * (place + capsule.gap), depth).filter(|_| depth > 0.0))?;
        Some(tread)
    }
}
