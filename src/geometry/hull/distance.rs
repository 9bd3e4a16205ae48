//! The distance from a point to the hull of a few others, without building it (Gilbert, Johnson and Keerthi).
//!
//! The answer is the distance to some point of that hull, so where rounding ends the search early it errs high.

use arrayvec::ArrayVec;

use super::sides;
use crate::math::{DVec3, Real};

/// The search ends when no point could bring the square of the distance down by this share.
const PRECISION: f64 = 1e-9;

type Simplex = ArrayVec<DVec3, 4>;

/// Infinite if there are no `others`.
pub(super) fn distance_to_hull(point: DVec3, others: impl Iterator<Item = DVec3>) -> f64 {
    let offsets: Vec<DVec3> = others.map(|other| other - point).collect();
    let Some(&first) = offsets.first() else { return f64::INFINITY };
    let (mut simplex, mut nearest) = (Simplex::from_iter([first]), first);
    while !simplex.is_full() {
        let lower = |best: DVec3, &next: &DVec3| if next.dot(nearest) < best.dot(nearest) { next } else { best };
        let support = offsets.iter().fold(first, lower);
        if support.dot(nearest) >= nearest.length_squared() * (1.0 - PRECISION) {
            break;
        }
        simplex.push(support);
        let Some(nearer) = nearer_part(&simplex, nearest.length_squared()) else { break };
        (simplex, nearest) = nearer;
    }
    nearest.length()
}

/// The part of the simplex that is nearest the origin, and its nearest point, if that beats `distance_squared`.
fn nearer_part(simplex: &[DVec3], mut distance_squared: f64) -> Option<(Simplex, DVec3)> {
    let mut best = None;
    // Only a part with the newest point can be nearer than before.
    for members in 1_u32 << (simplex.len() - 1)..1 << simplex.len() {
        let part: Simplex = (0..simplex.len()).filter(|i| members & (1 << i) != 0).map(|i| simplex[i]).collect();
        if let Some(foot) = foot(&part)
            && foot.length_squared() < distance_squared
        {
            distance_squared = foot.length_squared();
            best = Some((part, foot));
        }
    }
    best
}

/// The foot of the perpendicular from the origin, if it is strictly inside the simplex.
fn foot(simplex: &[DVec3]) -> Option<DVec3> {
    match *simplex {
        [a] => Some(a),
        [a, b] => {
            let share = a.dot(a - b) * (b - a).length_squared().inverse_or_zero();
            (0.0 < share && share < 1.0).then(|| a.lerp(b, share))
        }
        [a, b, c] => {
            let normal = (b - a).cross(c - a).normalize_or_zero();
            sides(simplex).all(|[from, to]| from.cross(to).dot(normal) > 0.0).then(|| normal * normal.dot(a))
        }
        [a, b, c, d] => {
            let volumes = [[a, b, c], [b, a, d], [c, b, d], [a, c, d]].map(|[p, q, r]| p.dot(q.cross(r)));
            let inside = volumes.iter().all(|&volume| volume > 0.0) || volumes.iter().all(|&volume| volume < 0.0);
            inside.then_some(DVec3::splat(0.0))
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::Block;
    use crate::math::Random;
    use crate::math::Vec3;

    #[test]
    fn the_distance_to_a_cube_is_that_to_the_clamped_point() {
        let cube = Block::new(Vec3::splat(-1.0), Vec3::splat(1.0));
        let mut random = Random::new(4);
        for _ in 0..2000 {
            let point = (random.point() * 2.0).widen();
            let expected = (point.abs() - DVec3::splat(1.0)).max(DVec3::splat(0.0)).length();
            let distance = distance_to_hull(point, cube.polytope().vertices.iter().map(|vertex| vertex.widen()));
            assert!((distance - expected).abs() < 1e-9, "{point:?}: {distance} is not {expected}");
        }
    }
}
