//! A box or hull against a triangle, by the separating-axis test.

use super::super::clip::{Clipper, corners, face_against, sides};
use super::super::manifold::highest;
use super::super::patches::Guest;
use super::super::polytopes::{EdgeAxis, face_axis, on_edges, silhouette_axis};
use super::super::{Features, Manifold};
use super::{Facet, Part};
use crate::geometry::{Crease, Polytope};
use crate::math::Real;
use crate::tolerances::{EDGE_PREFERENCE, FACE_PREFERENCE};

impl Facet<'_> {
    #[inline]
    pub(super) fn collide_polytope(
        &self,
        hull: &Polytope<'_>,
        guest: &Guest<'_>,
        features: &mut Features,
    ) -> Option<Manifold> {
        let (margin, clipper) = (guest.margin, &mut features.clipper);
        let straddled = self.straddled_edges(hull.vertices, margin)?;
        let (lowest, depth) = highest(hull.vertices.iter().map(|&vertex| -self.plane.distance(vertex)));
        let on_face = |clipper: &mut Clipper| {
            clipper.clip(
                corners(hull, face_against(hull, lowest, self.plane.normal)),
                &self.plane,
                self.sides(),
                margin,
            )
        };
        if self.is_squarely_under(hull.vertices[lowest], depth) {
            return on_face(clipper);
        }
        let reaches_a_ridge = (0..3).any(|edge| straddled >> edge & 1 == 1 && self.crease(edge) != Crease::Flat);
        if !reaches_a_ridge && depth < margin {
            return on_face(clipper);
        }
        let (face, over_guest) = face_axis(hull, &self.corners, margin);
        if over_guest > margin {
            return None;
        }
        let (part, normal, separation) = match self.edges_axis(hull, margin) {
            Some((axis, _)) if axis.separation > margin => return None,
            Some((axis, index)) if axis.separation > over_guest.greater(-depth) + EDGE_PREFERENCE => {
                if self.is_exposed(Part::Edge(index), -axis.normal) {
                    return on_edges(&axis, &self.edge(index), margin);
                }
                (Part::Edge(index), -axis.normal, axis.separation)
            }
            _ if over_guest > FACE_PREFERENCE - depth => {
                let plane = &hull.planes[face];
                let (corner, _) = highest(self.corners.iter().map(|&corner| -plane.distance(corner)));
                if self.is_exposed(Part::Corner(corner), -plane.normal) {
                    return clipper.clip(self.corners, plane, sides(hull, face), margin).map(Manifold::flipped);
                }
                (Part::Corner(corner), -plane.normal, over_guest)
            }
            _ => return on_face(clipper),
        };
        let is_round_the_bend = self.is_round_the_bend(part, normal, guest, hull.vertices[lowest]);
        let on_face = if is_round_the_bend { None } else { on_face(clipper) };
        self.collide_backed(guest, separation, on_face, features)
    }

    /// The best axis across an edge of each, out of the guest, and the triangle's edge; or the first that is beyond
    /// `margin`.
    #[inline(always)]
    fn edges_axis(&self, guest: &Polytope<'_>, margin: f32) -> Option<(EdgeAxis, usize)> {
        let mut best: Option<(EdgeAxis, usize)> = None;
        for (index, (outward, _)) in self.sides().into_iter().enumerate() {
            if let Some(axis) = silhouette_axis(guest, &self.edge(index), |normal, _| normal.dot(outward) < 0.0)
                && best.is_none_or(|(best, _)| axis.separation > best.separation)
            {
                best = Some((axis, index));
                if axis.separation > margin {
                    break;
                }
            }
        }
        best
    }
}
