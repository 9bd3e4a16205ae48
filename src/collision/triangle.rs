//! A convex shape against one triangle of a mesh, which is solid only from its front.
//!
//! A triangle's edge or corner may push only in directions in which the mesh falls away from it. In any other, a
//! neighbour is in the way and the contact would be a ghost, which trips bodies on a flat floor.

use super::clip::{Clipper, corners, incident_face, sides};
use super::manifold::highest;
use super::polytopes::{EdgeAxis, face_axis, flipped, on_edges, silhouette_axis};
use super::round::{self, CROSSING_DISTANCE};
use super::round_on_polytope::{covers_lowest_end, gap};
use super::{Manifold, Round, Segment};
use crate::geometry::{Crease, Plane, Polytope, Surface};
use crate::math::{DVec3, Real, Vec3};
use crate::tolerances::{EDGE_PREFERENCE, FACE_PREFERENCE, HIDDEN_SLOPE, SAME_PATCH_COSINE};

/// A triangle, as seen from the guest's origin.
pub(super) struct Facet<'a> {
    surface: &'a dyn Surface,
    triangle: u32,
    corners: [Vec3; 3],
    pub plane: Plane,
}

#[derive(Clone, Copy)]
enum Feature {
    Edge(usize),
    Corner(usize),
}

impl<'a> Facet<'a> {
    #[inline(always)]
    pub fn new(surface: &'a dyn Surface, triangle: u32, place: DVec3) -> Self {
        let ([a, b, c], normal) = (surface.corners(triangle), surface.normal(triangle));
        let (a, b, c) = (a.widen() - place, b.widen() - place, c.widen() - place);
        let plane = Plane { normal, offset: normal.widen().dot(a) as f32 };
        Self { surface, triangle, corners: [a.narrow(), b.narrow(), c.narrow()], plane }
    }

    pub fn collide_round(&self, round: &Round, margin: f32) -> Option<Manifold> {
        let core = &round.core;
        if self.plane.distance(core.start).lesser(self.plane.distance(core.end())) > round.radius + margin {
            return None;
        }
        let over = core.behind(self.sides());
        let on_face = || round.on_face(&self.plane, over?, margin);
        let pierces = |t: f32| self.plane.distance(core.at(t)) <= 0.0;
        if over.is_some_and(|over| covers_lowest_end(core, &self.plane, over) || pierces(over.0) || pierces(over.1)) {
            return on_face();
        }
        let (index, nearness) = highest([0, 1, 2].map(|index| -gap(core, &self.edge(index)).length_squared()));
        let edge = self.edge(index);
        let on_edge = round::collide(round, &Round { core: edge, radius: 0.0 }, margin)?;
        let feature = match core.closest(&edge).1 {
            0.0 => Feature::Corner(index),
            1.0 => Feature::Corner((index + 1) % 3),
            _ => Feature::Edge(index),
        };
        let crosses = -nearness <= CROSSING_DISTANCE * CROSSING_DISTANCE;
        if crosses || on_edge.normal.dot(self.plane.normal) > SAME_PATCH_COSINE {
            // Rounding can leave a point that is right over an edge outside both of its triangles.
            on_face().or_else(|| self.is_exposed(feature, on_edge.normal).then_some(on_edge))
        } else if self.is_exposed(feature, on_edge.normal) {
            Some(on_edge)
        } else {
            on_face()
        }
    }

    pub fn collide_polytope(&self, guest: &Polytope<'_>, margin: f32, clipper: &mut Clipper) -> Option<Manifold> {
        let (lowest, depth) = highest(guest.vertices.iter().map(|&vertex| -self.plane.distance(vertex)));
        if -depth > margin {
            return None;
        }
        let on_face = |clipper: &mut Clipper| {
            clipper.clip(corners(guest, incident_face(guest, self.plane.normal)), &self.plane, self.sides(), margin)
        };
        let is_under_lowest =
            self.sides().iter().all(|&(outward, point)| outward.dot(guest.vertices[lowest] - point) <= 0.0);
        if is_under_lowest && depth < margin {
            return on_face(clipper);
        }
        let (face, over_guest) = face_axis(guest, &self.corners);
        if over_guest > margin {
            return None;
        }
        let crossing = self.edges_axis(guest);
        let (feature, normal) = match crossing {
            Some((axis, _)) if axis.separation > margin => return None,
            Some((axis, index)) if axis.separation > over_guest.greater(-depth) + EDGE_PREFERENCE => {
                if self.is_exposed(Feature::Edge(index), -axis.normal) {
                    return on_edges(&axis, &self.edge(index), margin);
                }
                (Feature::Edge(index), -axis.normal)
            }
            _ if over_guest > FACE_PREFERENCE - depth => {
                let plane = &guest.planes[face];
                let (corner, _) = highest(self.corners.map(|corner| -plane.distance(corner)));
                if self.is_exposed(Feature::Corner(corner), -plane.normal) {
                    return clipper.clip(self.corners, plane, sides(guest, face), margin).map(flipped);
                }
                (Feature::Corner(corner), -plane.normal)
            }
            _ => return on_face(clipper),
        };
        // Round a sharp edge the guest reaches far behind this plane without entering the mesh.
        let is_round_the_bend = self.crease(feature) == Crease::Sharp && normal.dot(self.plane.normal) < 0.5;
        if is_round_the_bend { None } else { on_face(clipper) }
    }

    /// The best axis across an edge of each, out of the guest, and the triangle's edge.
    fn edges_axis(&self, guest: &Polytope<'_>) -> Option<(EdgeAxis, usize)> {
        let axes = self.sides().into_iter().enumerate().filter_map(|(index, (outward, _))| {
            Some((silhouette_axis(guest, &self.edge(index), |normal, _| normal.dot(outward) < 0.0)?, index))
        });
        axes.reduce(|best, next| if next.0.separation > best.0.separation { next } else { best })
    }

    /// Whether a feature may push along `normal`.
    fn is_exposed(&self, feature: Feature, normal: Vec3) -> bool {
        let (Feature::Edge(index) | Feature::Corner(index)) = feature;
        let from = self.surface.corners(self.triangle)[index];
        let falls_away = |to: Vec3| normal.dot(to - from) <= HIDDEN_SLOPE * (to - from).length();
        match feature {
            Feature::Edge(_) => self.surface.wing(self.triangle, index).is_none_or(falls_away),
            Feature::Corner(_) => self.surface.all_neighbours(self.triangle, index, &falls_away),
        }
    }

    fn crease(&self, feature: Feature) -> Crease {
        let crease = |edge: usize| self.surface.crease(self.triangle, edge);
        match feature {
            Feature::Corner(index) if crease((index + 2) % 3) == Crease::Sharp => Crease::Sharp,
            Feature::Edge(index) | Feature::Corner(index) => crease(index),
        }
    }

    #[inline(always)]
    fn edge(&self, index: usize) -> Segment {
        Segment::between(self.corners[index], self.corners[(index + 1) % 3])
    }

    #[inline(always)]
    fn sides(&self) -> [(Vec3, Vec3); 3] {
        [0, 1, 2].map(|index| (self.edge(index).span.cross(self.plane.normal), self.corners[index]))
    }
}
