//! The distance between two convex sets, by the algorithm of Gilbert, Johnson and Keerthi.
//!
//! A set is given by its support function: for a unit direction, a point of the set that is furthest along it. The
//! search keeps an upper bound on the distance, the nearest point so far, and ends when the plane through the next
//! support point, a lower bound, comes up to it.

use super::base::UP;
use super::simplex::{Simplex, Vertex};
use super::{Closest, epa};
use crate::math::DVec3;

/// Polytopes take a handful of rounds, and curved shapes about twenty.
const MAX_ROUNDS: usize = 48;
/// Sets nearer than this, in metres, touch: the direction between them would be rounding.
const TOUCHING: f64 = 1e-9;
/// The distance is found to within this many metres, and this share of itself.
const ACCURACY: f64 = 1e-8;

/// How two sets lie, short of measuring an overlap.
#[derive(Clone, Copy, Debug)]
pub(super) enum Separation {
    /// They are further apart than was asked.
    Beyond,
    Apart(Closest),
    /// They touch or overlap.
    Overlapping,
}

/// The nearest points of two sets, unless they overlap or are more than `max_distance` apart.
#[inline]
pub(super) fn separation(a: &impl Fn(DVec3) -> DVec3, b: &impl Fn(DVec3) -> DVec3, max_distance: f64) -> Separation {
    search(a, b, UP, max_distance).0
}

/// The nearest points of two sets, or the shortest way out of their overlap, if the distance is within `max_distance`.
#[inline]
pub(crate) fn penetration(
    a: &impl Fn(DVec3) -> DVec3,
    b: &impl Fn(DVec3) -> DVec3,
    max_distance: f64,
) -> Option<Closest> {
    match search(a, b, UP, max_distance) {
        (Separation::Beyond, _) => None,
        (Separation::Apart(closest), _) => Some(closest),
        (Separation::Overlapping, simplex) => {
            let deepest = epa::expand(&simplex, &|direction| Vertex::furthest(a, b, direction));
            (deepest.distance <= max_distance).then_some(deepest)
        }
    }
}

/// `guess` is a unit vector; the nearer it is to the normal, the sooner the search ends.
pub(super) fn search(
    a: &impl Fn(DVec3) -> DVec3,
    b: &impl Fn(DVec3) -> DVec3,
    guess: DVec3,
    max_distance: f64,
) -> (Separation, Simplex) {
    let mut simplex = Simplex::point(Vertex::furthest(a, b, -guess));
    let mut rounds = 0;
    loop {
        let distance = simplex.nearest.length();
        if distance <= TOUCHING {
            return (Separation::Overlapping, simplex);
        }
        let normal = simplex.nearest / distance;
        let vertex = Vertex::furthest(a, b, -normal);
        let at_least = vertex.point.dot(normal);
        if at_least > max_distance && at_least > TOUCHING {
            return (Separation::Beyond, simplex);
        }
        rounds += 1;
        let is_close = at_least > 0.0 && distance - at_least <= ACCURACY * (1.0 + distance);
        let next = if is_close || rounds == MAX_ROUNDS { None } else { improve(&simplex, vertex, distance) };
        match next {
            Some(next) => simplex = next,
            None if distance > max_distance => return (Separation::Beyond, simplex),
            None => return (Separation::Apart(simplex.closest(distance, normal)), simplex),
        }
    }
}

/// A step that gains less than rounding still counts: a far vertex can turn the normal without shortening the gap.
#[inline]
fn improve(simplex: &Simplex, vertex: Vertex, distance: f64) -> Option<Simplex> {
    if simplex.vertices().iter().any(|known| known.point == vertex.point) {
        return None;
    }
    let next = simplex.with(vertex);
    let limit = distance + 0.1 * TOUCHING;
    (next.nearest != simplex.nearest && next.nearest.length_squared() <= limit * limit).then_some(next)
}
