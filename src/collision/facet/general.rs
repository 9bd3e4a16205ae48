//! Any convex solid against a triangle.

use super::super::general::Witness;
use super::super::manifold::highest;
use super::super::patches::Guest;
use super::super::solid::{Boundary, Feature};
use super::super::{Features, Manifold};
use super::{Facet, Part};
use crate::geometry::Crease;
use crate::math::{DVec3, Vec3};
use crate::tolerances::{FLAT_SEAM_SHARE, SAME_PATCH_COSINE, SAME_POINT_DISTANCE};

impl Facet<'_> {
    pub(super) fn collide_general(&self, guest: &Guest<'_>, features: &mut Features) -> Option<Manifold> {
        let (solid, margin) = (&*guest.solid, guest.margin);
        let lowest = solid.furthest(-self.plane.normal);
        let height = self.plane.distance(lowest);
        if height > margin {
            return None;
        }
        if self.is_squarely_under(lowest, -height) {
            return features.on_plane(solid, &self.plane, self.sides(), margin);
        } else if -height < margin && (0..3).all(|edge| self.cannot_push(edge, guest)) {
            let overlap = FLAT_SEAM_SHARE * guest.bounds.size().max_element();
            let sides = self.sides().map(|(outward, point)| (outward, point + outward.normalize_or_zero() * overlap));
            return features.on_plane(solid, &self.plane, sides, margin);
        }
        let witness = Witness::find(solid, self, margin)?;
        let (part, cosine) = (self.part_at(witness.on_base()), witness.normal.dot(self.plane.normal));
        let is_exposed = cosine > -SAME_PATCH_COSINE && self.is_exposed(part, witness.normal);
        if is_exposed {
            return features.around(solid, self, &witness, margin);
        }
        let on_face = if cosine > -SAME_PATCH_COSINE && self.is_round_the_bend(part, witness.normal, guest, lowest) {
            None
        } else {
            features.on_plane(solid, &self.plane, self.sides(), margin)
        };
        self.collide_backed(guest, witness.point.separation, on_face, features)
    }

    /// Whether an edge is flat, or out of the guest's reach.
    pub(super) fn cannot_push(&self, edge: usize, guest: &Guest<'_>) -> bool {
        let (outward, point) = self.sides()[edge];
        let outward = outward.normalize_or_zero();
        outward.dot(guest.solid.furthest(outward) - point) < 0.0 || self.crease(edge) == Crease::Flat
    }

    /// The corner at a point of the triangle's outline, or else the edge that is nearest.
    pub(super) fn part_at(&self, point: Vec3) -> Part {
        let (corner, nearness) = highest(self.corners.iter().map(|&corner| -(corner - point).length()));
        let edges = (0..3).map(|index| self.edge(index));
        let (edge, _) = highest(edges.map(|edge| -(edge.at(edge.nearest(point)) - point).length_squared()));
        if -nearness < SAME_POINT_DISTANCE { Part::Corner(corner) } else { Part::Edge(edge) }
    }
}

impl Boundary for Facet<'_> {
    fn support(&self, direction: DVec3) -> DVec3 {
        let further = |a: DVec3, b: DVec3| if (b - a).dot(direction) > 0.0 { b } else { a };
        further(further(self.corners[0].widen(), self.corners[1].widen()), self.corners[2].widen())
    }

    fn centre(&self) -> Vec3 {
        (self.corners[0] + self.corners[1] + self.corners[2]) / 3.0
    }

    fn feature(&self, _: Vec3, feature: &mut Feature) {
        feature.set(self.corners, Some(self.plane), None);
    }
}
