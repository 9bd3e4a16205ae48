//! What meshes and heightfields have in common: numbered triangles that know their neighbours.
//!
//! Edge `i` of a triangle runs from corner `i` to corner `(i + 1) % 3`. Numbers rise in the order of the input, but
//! need not be consecutive.

use serde::{Deserialize, Serialize};

use super::{Aabb, Crease, Form};
use crate::math::{DVec3, Vec3};

/// What a game attaches to a triangle of a mesh, or to a cell of a heightfield. Untagged ones have all zeros.
///
/// ```
/// let ice = samestep::TriangleTag { material: 2, ..Default::default() };
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct TriangleTag {
    /// A place in the collider's palette of materials.
    pub material: u16,
    /// Any number. It has no effect on the simulation.
    pub user_data: u32,
}

impl TriangleTag {
    pub(super) fn to_le_bytes(self) -> [u8; 8] {
        (u64::from(self.material) << 32 | u64::from(self.user_data)).to_le_bytes()
    }
}

/// A shape made of triangles, each solid only from its front.
pub(crate) trait Surface: Form {
    /// Visits each triangle whose own box overlaps or touches `bounds`, once, in no promised order.
    fn triangles_in(&self, bounds: &Aabb, visit: &mut dyn FnMut(u32));

    /// Visits once each triangle that a box of half size `half` may touch as its centre goes from `origin` to
    /// `origin + travel`, roughly from near to far. `visit` returns the greatest fraction of the travel that is still
    /// of interest: triangles at just that fraction are still visited, and a negative one ends the search.
    fn triangles_along(&self, origin: DVec3, travel: DVec3, half: Vec3, visit: &mut dyn FnMut(u32) -> f64);

    /// Counter-clockwise as seen from the front.
    fn corners(&self, triangle: u32) -> [Vec3; 3];

    /// Of unit length, out of the front. Zero if scaling has squeezed the triangle into a line.
    fn normal(&self, triangle: u32) -> Vec3 {
        normal_of(self.corners(triangle))
    }

    /// Appends the corners and the normal of each triangle.
    fn read(&self, triangles: &[u32], into: &mut Vec<[Vec3; 4]>) {
        into.extend(triangles.iter().map(|&triangle| {
            let [a, b, c] = self.corners(triangle);
            [a, b, c, self.normal(triangle)]
        }));
    }

    /// The far corner of the neighbour across an edge, if there is one.
    fn wing(&self, triangle: u32, edge: usize) -> Option<Vec3>;

    /// How the surface bends at an edge.
    fn crease(&self, triangle: u32, edge: usize) -> Crease {
        let Some(wing) = self.wing(triangle, edge) else { return Crease::Sharp };
        let corners = self.corners(triangle);
        Crease::of_edge(normal_of(corners), [corners[edge], corners[(edge + 1) % 3], wing])
    }

    /// Whether `test` holds for every vertex that shares an edge with a corner.
    fn all_neighbours(&self, triangle: u32, corner: usize, test: &dyn Fn(Vec3) -> bool) -> bool;

    fn tag(&self, triangle: u32) -> TriangleTag;

    /// The triangle's place in the input. A heightfield counts two to a cell, row by row.
    fn source_index(&self, triangle: u32) -> u32;
}

#[inline]
pub(super) fn normal_of([a, b, c]: [Vec3; 3]) -> Vec3 {
    let a = a.widen();
    (b.widen() - a).cross(c.widen() - a).normalize_or_zero().narrow()
}

#[cfg(test)]
mod tests {
    use super::super::Shape;
    use super::super::testing::found_in;
    use super::*;
    use crate::math::Random;
    use crate::math::Real;

    /// A rough field and a far-flung soup of triangles, each also stretched and mirrored.
    fn surfaces(random: &mut Random) -> [Shape; 4] {
        let field = Shape::heightfield(0.3, 70, (0..70 * 20).map(|_| random.range(0.0..0.6))).unwrap();
        let hubs: Vec<_> = (0..300).map(|_| random.point() * 5.0 + Vec3::X * 5e3).collect();
        let corners = (0..900).map(|corner| hubs[corner / 3] + random.point());
        let soup = Shape::mesh(corners, (0..300).map(|i| [3 * i, 3 * i + 1, 3 * i + 2])).unwrap();
        [field.scaled([-1.5, 2.0, 0.7]).unwrap(), soup.scaled([0.1, -1.0, 3.0]).unwrap(), field, soup]
    }

    /// The fraction at which a moving box first touches the box of a triangle, if it does.
    fn entry(corners: [Vec3; 3], origin: DVec3, travel: DVec3, half: Vec3) -> Option<f64> {
        let (bounds, mut during) = (Aabb::of_triangle(corners), (0.0, 1.0));
        let (low, high) = (bounds.min.widen() - half.widen() - origin, bounds.max.widen() + half.widen() - origin);
        for axis in 0..3 {
            let (a, b) = (low[axis] / travel[axis], high[axis] / travel[axis]);
            if travel[axis] != 0.0 {
                during = (a.lesser(b).greater(during.0), a.greater(b).lesser(during.1));
            } else if low[axis] > 0.0 || high[axis] < 0.0 {
                return None;
            }
        }
        (during.0 <= during.1).then_some(during.0)
    }

    #[test]
    fn a_sweep_through_a_corner_visits_once_each_triangle_that_it_meets_before_its_limit() {
        let mut random = Random::new(30);
        for shape in surfaces(&mut random) {
            let surface = shape.form().as_surface().unwrap();
            let all = found_in(surface, &surface.bounds());
            for round in 0..300 {
                let target = surface.corners(all[random.index(all.len())])[round % 3].widen();
                let heading =
                    [random.point(), -Vec3::Y, Vec3::X, Vec3 { y: 0.0, ..random.point() }, Vec3::ZERO][round % 5];
                let travel = heading.widen() * [8.0, 1e6][round % 2];
                let (origin, half) = (target - travel * 0.5, random.point().abs() * (round % 7 / 5) as f32);
                let (mut visited, limit) = (Vec::new(), [1.0, 0.5][round / 150]);
                surface.triangles_along(origin, travel, half, &mut |triangle| {
                    visited.push(triangle);
                    limit
                });
                visited.sort();
                assert!(visited.is_sorted_by(|a, b| a < b));
                let is_met = |&&triangle: &&u32| {
                    entry(surface.corners(triangle), origin, travel, half).is_some_and(|at| at <= limit)
                };
                assert!(
                    all.iter().filter(is_met).all(|triangle| visited.binary_search(triangle).is_ok()),
                    "{shape:?} {round}"
                );
            }
        }
    }

    #[test]
    fn a_negative_answer_ends_a_sweep() {
        for shape in surfaces(&mut Random::new(31)) {
            let (surface, mut visits) = (shape.form().as_surface().unwrap(), 0);
            let bounds = surface.bounds();
            surface.triangles_along(bounds.min.widen(), bounds.size().widen(), Vec3::splat(2.0), &mut |_| {
                visits += 1;
                -1.0
            });
            assert_eq!(visits, 1);
        }
    }

    #[test]
    fn boxes_find_exactly_the_triangles_that_touch_them() {
        let mut random = Random::new(32);
        for shape in surfaces(&mut random) {
            let surface = shape.form().as_surface().unwrap();
            let all = found_in(surface, &surface.bounds());
            for _ in 0..50 {
                let corner = surface.corners(all[random.index(all.len())])[0];
                let query = Aabb::around([corner, corner + random.point()]);
                let touches = |&triangle: &u32| Aabb::of_triangle(surface.corners(triangle)).overlaps(&query);
                assert_eq!(found_in(surface, &query), all.iter().copied().filter(touches).collect::<Vec<_>>());
            }
        }
    }

    #[test]
    fn a_mirrored_field_still_faces_up_and_knows_its_neighbours() {
        let mirrored = Shape::heightfield(1.0, 4, [0.0; 16]).unwrap().scaled([-1.0, 1.0, 1.0]).unwrap();
        let surface = mirrored.form().as_surface().unwrap();
        for triangle in found_in(surface, &surface.bounds()) {
            assert_eq!(surface.normal(triangle), Vec3::Y);
            let corners = surface.corners(triangle);
            for i in 0..3 {
                let opposite = corners[i] + corners[(i + 1) % 3] - corners[(i + 2) % 3];
                assert!(surface.wing(triangle, i).is_none_or(|wing| wing == opposite));
                assert!(surface.all_neighbours(triangle, i, &|at| (at - corners[i]).abs().max_element() == 1.0));
            }
        }
    }
}
