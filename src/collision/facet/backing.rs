//! The way out for a guest that overlaps a triangle near a ridge or a peak.
//!
//! A lone triangle has no thickness, so the shortest way out of it may lead through the solid behind it. That can be so
//! for every triangle round a ridge at once, and then none of them finds the direction in which the ridge does push.

use std::cell::Cell;

use arrayvec::ArrayVec;

use super::super::general::Witness;
use super::super::manifold::highest;
use super::super::patches::Guest;
use super::super::solid::{Boundary, Feature};
use super::super::{Features, Manifold};
use super::{Facet, Part};
use crate::geometry::{Crease, Plane};
use crate::math::{DVec3, Vec3};
use crate::tolerances::{FACE_PREFERENCE, SAME_PATCH_COSINE, SAME_POINT_DISTANCE, SLOP};

/// The convex piece of solid behind a triangle: its hull with the vertices next to it, where the surface falls away.
struct Backing<'a> {
    facet: &'a Facet<'a>,
    /// Of the triangle, and of its neighbours across convex edges. A vertex in front of one would add empty space.
    planes: ArrayVec<Plane, 4>,
}

impl<'a> Backing<'a> {
    fn new(facet: &'a Facet<'a>) -> Self {
        let neighbours = (0..3).filter(|&edge| facet.crease(edge) != Crease::Flat).filter_map(|edge| {
            let normal = facet.neighbour_normal(edge)?.normalize_or_zero();
            Some(Plane { normal, offset: normal.dot(facet.corners[edge]) })
        });
        Self { facet, planes: neighbours.chain([facet.plane]).collect() }
    }
}

impl Boundary for Backing<'_> {
    fn support(&self, direction: DVec3) -> DVec3 {
        let Facet { surface, triangle, corners, .. } = *self.facet;
        let best = Cell::new(self.facet.support(direction));
        for (corner, from) in surface.corners(triangle).into_iter().enumerate() {
            surface.all_neighbours(triangle, corner, &|to| {
                let vertex = corners[corner].widen() + (to.widen() - from.widen());
                let is_behind = |plane: &Plane| plane.distance(vertex.narrow()) < SAME_POINT_DISTANCE;
                if (vertex - best.get()).dot(direction) > 0.0 && self.planes.iter().all(is_behind) {
                    best.set(vertex);
                }
                true
            });
        }
        best.get()
    }

    fn centre(&self) -> Vec3 {
        self.facet.centre()
    }

    fn feature(&self, direction: Vec3, feature: &mut Feature) {
        self.facet.feature(direction, feature);
    }
}

impl Facet<'_> {
    /// The manifold of a guest whose shortest way out of the lone triangle, from `separation`, is hidden. `on_face` is
    /// what the face makes of it, which stands unless the solid behind the triangle shows a better way.
    pub(super) fn collide_backed(
        &self,
        guest: &Guest<'_>,
        separation: f32,
        on_face: Option<Manifold>,
        features: &mut Features,
    ) -> Option<Manifold> {
        if separation > 0.0 {
            // A guest that is clear of the triangle may still curl round under it.
            return on_face.filter(|piece| piece.least_separation() > -SLOP);
        }
        let least = on_face.map_or(f32::INFINITY, |piece| piece.least_separation());
        let is_missed = least > separation + FACE_PREFERENCE;
        // Beside a gentle edge, the face is a good stand-in as long as it finds the overlap.
        let is_in_doubt = |edge| (is_missed || self.crease(edge) == Crease::Sharp) && !self.cannot_push(edge, guest);
        if !(0..3).any(is_in_doubt) {
            return on_face;
        }
        let Some(witness) = Witness::find(&*guest.solid, &Backing::new(self), guest.margin) else { return on_face };
        let (point, normal) = (witness.on_base(), witness.normal);
        if normal.dot(self.plane.normal) <= -SAME_PATCH_COSINE {
            on_face
        } else if self.holds(point) && self.is_exposed(self.part_at(point), normal)
            || is_missed && self.peaks_along(normal)
        {
            features.around(&*guest.solid, self, &witness, guest.margin)
        } else if least < 2.0 * witness.point.separation - SLOP && self.leads_round_a_ridge(normal) {
            // The guest has only grazed a neighbour, which pushes it out by a much shorter way.
            None
        } else {
            on_face
        }
    }

    /// Whether a point lies on the triangle.
    fn holds(&self, point: Vec3) -> bool {
        let is_behind =
            |(outward, corner): (Vec3, Vec3)| outward.normalize_or_zero().dot(point - corner) < SAME_POINT_DISTANCE;
        self.plane.distance(point).abs() < SAME_POINT_DISTANCE && self.sides().into_iter().all(is_behind)
    }

    /// Whether the corner that is furthest along `direction` may push that way. The way out can lie across an edge that
    /// only starts at that corner, and whose own triangles the guest does not overlap.
    fn peaks_along(&self, direction: Vec3) -> bool {
        let (corner, _) = highest(self.corners.iter().map(|&corner| direction.dot(corner)));
        self.is_exposed(Part::Corner(corner), direction)
    }

    /// Whether a direction is more that of a neighbour across a sharp edge than that of this triangle.
    fn leads_round_a_ridge(&self, direction: Vec3) -> bool {
        let is_nearer = |normal: Vec3| (normal.normalize_or_zero() - self.plane.normal).dot(direction) > 0.0;
        (0..3).any(|edge| self.crease(edge) == Crease::Sharp && self.neighbour_normal(edge).is_some_and(is_nearer))
    }
}
