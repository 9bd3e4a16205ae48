//! A box or hull against a triangle, by the separating-axis test.

use super::super::clip::{corners, face_against, sides};
use super::super::manifold::highest;
use super::super::patches::Guest;
use super::super::polytopes::{face_axis, on_edges};
use super::super::{Features, Manifold};
use super::{Facet, Part};
use crate::geometry::{Crease, Polytope};
use crate::lanes::native;
use crate::math::Real;
use crate::tolerances::{EDGE_PREFERENCE, FACE_PREFERENCE};

impl Facet<'_> {
    #[inline(always)]
    pub(super) fn collide_polytope(
        &self,
        hull: &Polytope<'_>,
        guest: &Guest<'_>,
        features: &mut Features,
    ) -> Option<Manifold> {
        let margin = guest.margin;
        let (lowest, depth) = highest(hull.vertices.iter().map(|&vertex| -self.plane.distance(vertex)));
        let on_face = |features: &mut Features| native!(self.on_face(hull, lowest, margin, features));
        if self.is_squarely_under(hull.vertices[lowest], depth) {
            return on_face(features);
        }
        let reaches_a_ridge = (0..3).any(|edge| self.straddled >> edge & 1 == 1 && self.crease(edge) != Crease::Flat);
        if !reaches_a_ridge && depth < margin {
            return on_face(features);
        }
        let (face, over_guest) = face_axis(hull, &self.corners, margin);
        if over_guest > margin {
            return None;
        }
        let (part, normal, separation) = match features.outlines.edges_axis(hull, self.corners, self.plane.normal) {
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
                    return features
                        .clipper
                        .clip(self.corners, plane, sides(hull, face), margin)
                        .map(Manifold::flipped);
                }
                (Part::Corner(corner), -plane.normal, over_guest)
            }
            _ => return on_face(features),
        };
        let is_round_the_bend = self.is_round_the_bend(part, normal, guest, hull.vertices[lowest]);
        let on_face = if is_round_the_bend { None } else { on_face(features) };
        self.collide_backed(guest, separation, on_face, features)
    }

    /// The manifold of the hull's face at its `lowest` vertex, on the triangle's face.
    #[inline(always)]
    fn on_face(&self, hull: &Polytope<'_>, lowest: usize, margin: f32, features: &mut Features) -> Option<Manifold> {
        let face = face_against(hull, lowest, self.plane.normal);
        features.clipper.clip(corners(hull, face), &self.plane, self.sides(), margin)
    }
}
