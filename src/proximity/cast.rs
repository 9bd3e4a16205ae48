//! Moving a convex shape along a straight line until it touches another.
//!
//! The gap is a convex function of the distance travelled, so Newton's method comes up to its first root without ever
//! passing it: each step goes to the plane that separates the two. Flat faces take one step.

use super::base::{Base, Piece, Triangles, front};
use super::{Closest, Guest, Placed};
use crate::math::{DVec3, Real};

/// Only a cast that just grazes a curve takes more than a few. Each then leaves a quarter of the gap.
const MAX_STEPS: usize = 40;
/// A gap under this, in metres, is a touch. A curved shape of a metre is known no better.
const TOUCHING: f64 = 2e-7;

/// The sides of a triangle that stop a ray or a cast.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Faces {
    Front,
    Both,
}

/// The first touch within `limit` along a unit direction, or else the overlap in which the guest starts.
pub(crate) fn cast(
    guest: &Guest<'_>,
    direction: DVec3,
    limit: f64,
    base: &Placed<'_>,
    faces: Faces,
) -> Option<Closest> {
    let frame = base.pose();
    let (guest, direction) = (guest.seen_from(&frame), frame.direction_in(direction));
    let hit = match Base::new(base.geometry) {
        Base::Piece(piece) => at_piece(&guest, direction, limit, &piece),
        Base::Triangles(triangles) => at_triangles(&guest, direction, limit, &triangles, faces),
        Base::Empty => None,
    };
    hit.map(|hit| frame.closest_out(hit))
}

pub(super) fn at_piece(guest: &Guest<'_>, direction: DVec3, limit: f64, piece: &Piece<'_>) -> Option<Closest> {
    let mut near = guest.measure(piece, f64::INFINITY)?;
    if near.distance <= 0.0 {
        return Some(near);
    }
    let (mut moved, mut travelled) = (*guest, 0.0);
    for _ in 0..MAX_STEPS {
        // The gap between the planes is the safe one, unless the normal's rounding has tipped a vast face into it.
        let gap = (moved.bottom(near.normal) - piece.height(near.normal)).greater(0.9 * near.distance);
        let closing = -near.normal.dot(direction);
        travelled += gap / closing;
        if closing <= 0.0 || travelled > limit {
            return None;
        }
        moved = guest.moved(direction * travelled);
        near = moved.gap(piece, Some(near.normal));
        if near.distance <= TOUCHING {
            break;
        }
    }
    Some(Closest { distance: travelled, ..near })
}

fn at_triangles(
    guest: &Guest<'_>,
    direction: DVec3,
    mut limit: f64,
    triangles: &Triangles<'_>,
    faces: Faces,
) -> Option<Closest> {
    let ([min, max], mut best) = (guest.bounds(), None);
    triangles.along([(min + max) * 0.5, direction, (max - min) * 0.5], limit, |triangle, corners| {
        let piece = Piece::triangle(corners);
        let is_passed = faces == Faces::Front && front(corners).dot(direction) > 0.0;
        if let Some(hit) =
            if is_passed { guest.measure(&piece, 0.0) } else { at_piece(guest, direction, limit, &piece) }
        {
            hit.compete(triangle, &mut best);
            limit = hit.distance.greater(0.0);
        }
        limit
    });
    best
}
