//! The point nearest to a wish that lies in front of some planes, by Raimund Seidel's incremental method.
//!
//! If the best point so far is behind the next plane, the new best lies on that plane. So it is found again there, with
//! one freedom less: on a plane, then on a crease, then in a corner.

use smallvec::SmallVec;

use crate::math::{DVec3, Real};

/// In metres. A point is not behind a plane by less than this.
const ROUNDING: f64 = 1e-9;
/// Planes are parallel if the sine of their angle is under this.
const PARALLEL: f64 = 1e-5;

/// The points `x` with `normal · x ≥ least`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Plane {
    pub normal: DVec3,
    pub least: f64,
}

pub(super) type Planes = SmallVec<[Plane; 16]>;

impl Plane {
    pub fn through_origin(normal: DVec3) -> Self {
        Self { normal, least: 0.0 }
    }

    fn shortfall(&self, point: DVec3) -> f64 {
        self.least - self.normal.dot(point)
    }
}

/// `None` if the planes leave no room.
pub(super) fn nearest_allowed(wish: DVec3, planes: &[Plane]) -> Option<DVec3> {
    settle(wish, planes, &[])
}

/// What is left of a motion that slides along planes through its start.
pub(super) fn slid(wish: DVec3, planes: &[Plane]) -> DVec3 {
    nearest_allowed(wish, planes).unwrap_or_default()
}

/// The same, by moving only across the `fixed` directions, which are of unit length and across each other.
fn settle(wish: DVec3, planes: &[Plane], fixed: &[DVec3]) -> Option<DVec3> {
    let mut point = wish;
    for (index, plane) in planes.iter().enumerate() {
        if plane.shortfall(point) <= ROUNDING {
            continue;
        }
        let free = fixed.iter().fold(plane.normal, |free, &axis| free - axis * axis.dot(free));
        let length = free.length();
        if length < PARALLEL {
            // Twins differ by no more than their angle, and opposites leave no room.
            if plane.shortfall(point) > PARALLEL * point.length().greater(ROUNDING) {
                return None;
            }
            continue;
        }
        let fixed: SmallVec<[DVec3; 3]> = fixed.iter().copied().chain([free / length]).collect();
        point = settle(wish + free * (plane.shortfall(wish) / (length * length)), &planes[..index], &fixed)?;
    }
    Some(point)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::Random;

    #[test]
    fn no_allowed_point_is_nearer_than_the_one_that_is_found() {
        let mut random = Random::new(2);
        for round in 0..2000 {
            let mut unit = || random.unit_vector().widen().normalize_or_zero();
            let (inside, wish) = (unit(), unit() * 2.0);
            let normals = [(); 7].map(|()| unit());
            let planes = normals.map(|normal| Plane { normal, least: normal.dot(inside) - 0.3 * normal.x.abs() });
            let found = nearest_allowed(wish, &planes).unwrap();
            let is_allowed = |point: DVec3| planes.iter().all(|plane| plane.shortfall(point) < 1e-8);
            let mut rivals = (0..200).map(|_| found + unit() * 0.01).filter(|&rival| is_allowed(rival));
            assert!(is_allowed(found), "{round}");
            assert!(rivals.all(|rival| (rival - wish).length() > (found - wish).length() - 1e-7), "{round}");
        }
    }

    #[test]
    fn opposite_planes_that_overlap_leave_no_room() {
        let pair = |least| [1.0, -1.0].map(|x| Plane { normal: DVec3::new(x, 0.0, 0.0), least });
        assert_eq!(nearest_allowed(DVec3::splat(1.0), &pair(0.0)), Some(DVec3::new(0.0, 1.0, 1.0)));
        assert_eq!(nearest_allowed(DVec3::splat(1.0), &pair(0.001)), None);
    }
}
