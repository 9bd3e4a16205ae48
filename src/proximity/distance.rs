//! The gap or overlap between two shapes that stand still. A triangle counts from both of its sides.

use super::base::{Base, Piece, Triangles};
use super::{Closest, Guest, Placed};
use crate::math::{DVec3, Real};

/// The first search of a surface goes this far, in metres, and each further one four times as far as the last.
const FIRST_RADIUS: f64 = 0.5;
/// Triangles up to this much further than the best, in metres, are still measured in full. Rounding in an early exit
/// then cannot decide a tie.
const TIE_MARGIN: f64 = 0.01;

/// Where a shape's surface is nearest to a point, if that is within `max_distance` or the point is inside.
pub(crate) fn closest_to_point(point: DVec3, b: &Placed<'_>, max_distance: f32) -> Option<Closest> {
    Guest::point(point).closest(b, max_distance.into())
}

/// Whether two shapes touch or overlap. Two that are not convex never do.
pub(crate) fn overlaps(a: &Placed<'_>, b: &Placed<'_>) -> bool {
    let (small, large) = if a.reach <= b.reach { (a, b) } else { (b, a) };
    let test = |guest, base| Guest::new(guest).map(|guest| guest.overlaps(base));
    may_touch(a, b) && test(small, large).or_else(|| test(large, small)).unwrap_or(false)
}

fn may_touch(a: &Placed<'_>, b: &Placed<'_>) -> bool {
    let range = f64::from(a.reach + b.reach) * (1.0 + 1e-6);
    (a.position - b.position).length_squared() <= range * range
}

impl Guest<'_> {
    /// Where the guest is nearest to a shape, if that is within `max_distance`. Of a surface that it overlaps, the
    /// deepest triangle counts.
    pub fn closest(&self, base: &Placed<'_>, max_distance: f64) -> Option<Closest> {
        let frame = base.pose();
        let guest = self.seen_from(&frame);
        let closest = match Base::new(base.geometry) {
            Base::Piece(piece) => guest.measure(&piece, max_distance + TIE_MARGIN),
            Base::Triangles(triangles) => guest.closest_triangle(&triangles, max_distance),
            Base::Empty => None,
        };
        closest.filter(|closest| closest.distance <= max_distance).map(|closest| frame.closest_out(closest))
    }

    fn overlaps(&self, base: &Placed<'_>) -> bool {
        let guest = self.seen_from(&base.pose());
        match Base::new(base.geometry) {
            Base::Piece(piece) => guest.touches(&piece),
            Base::Triangles(triangles) => {
                let ([min, max], mut found) = (guest.bounds(), false);
                triangles.within(min, max, |_, corners| found = found || guest.touches(&Piece::triangle(corners)));
                found
            }
            Base::Empty => false,
        }
    }

    /// Searches ever larger boxes, so that a generous `max_distance` does not mean looking at every triangle.
    fn closest_triangle(&self, triangles: &Triangles<'_>, max_distance: f64) -> Option<Closest> {
        let [min, max] = self.bounds();
        let box_gap = |low: DVec3, high: DVec3| (low - max).max(min - high).max(DVec3::splat(0.0)).length();
        let (least, mut beyond) = (box_gap(triangles.min, triangles.max), FIRST_RADIUS);
        let everything = (triangles.max - min).max(max - triangles.min).length();
        let (mut best, mut limit) = (None, max_distance.lesser(everything).greater(0.0));
        loop {
            let radius = (least + beyond).lesser(limit);
            let margin = DVec3::splat(radius + TIE_MARGIN);
            triangles.within(min - margin, max + margin, |triangle, [a, b, c]| {
                if box_gap(a.min(b).min(c), a.max(b).max(c)) <= limit + TIE_MARGIN
                    && let Some(closest) = self.measure(&Piece::triangle([a, b, c]), limit + TIE_MARGIN)
                {
                    closest.compete(triangle, &mut best);
                    limit = closest.distance.within(0.0, limit);
                }
            });
            if limit <= radius {
                return best;
            }
            beyond *= 4.0;
        }
    }
}
