//! Measuring loose triangles that have no tree, such as a soft body's. Each is solid from both sides, and has a
//! thickness.

use super::base::Piece;
use super::cast::at_piece;
use super::solid::{Core, Solid};
use super::{Closest, Guest};
use crate::math::{DVec3, Real};

/// The first touch within `limit` along a unit direction, or with no direction the nearest point within it.
pub(crate) fn nearest_face(
    guest: &Guest<'_>,
    direction: Option<DVec3>,
    limit: f64,
    (faces, rounding): (impl Iterator<Item = [DVec3; 3]>, f64),
) -> Option<Closest> {
    let ([min, max], mut best) = (guest.bounds(), None);
    let (middle, size) = ((min + max) * 0.5, 0.5 * (max - min).length() + rounding);
    for (index, corners @ [a, b, c]) in (0..).zip(faces) {
        let (offset, reach) = (a - middle, size + (b - a).length_squared().greater((c - a).length_squared()).root());
        let (aside, range) = match direction {
            Some(direction) => (offset - direction * offset.dot(direction).within(0.0, limit), reach),
            None => (offset, reach + best.map_or(limit, |best: Closest| best.distance.greater(0.0))),
        };
        if aside.length_squared() <= range * range {
            let piece = Piece::Solid(Solid { core: Core::Triangle(corners), rounding });
            let found =
                direction.map_or_else(|| guest.measure(&piece, limit), |way| at_piece(guest, way, limit, &piece));
            found.inspect(|found| found.compete(index, &mut best));
        }
    }
    best
}
