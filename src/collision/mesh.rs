//! A convex shape against a mesh: a manifold for each triangle, merged into one for each flat patch.
//!
//! Triangles are taken in the order of their indices, so the shape of the mesh's tree changes no bit.

use super::clip::Clipper;
use super::triangle::Facet;
use super::{Guest, Manifold, Point};
use crate::geometry::{Aabb, Surface};
use crate::math::{DVec3, Vec3};
use crate::tolerances::SAME_PATCH_COSINE;

#[derive(Default)]
pub(super) struct Patches {
    triangles: Vec<u32>,
    pieces: Vec<Manifold>,
    points: Vec<Point>,
}

impl Patches {
    /// `place` is the guest's origin in the mesh.
    pub fn collide(
        &mut self,
        guest: &Guest<'_>,
        mesh: &dyn Surface,
        place: DVec3,
        margin: f32,
        clipper: &mut Clipper,
        manifolds: &mut Vec<Manifold>,
    ) {
        let (min, max) = extent(guest);
        let corner = |offset: Vec3| (place + offset.widen()).narrow();
        let bounds = Aabb { min: corner(min - Vec3::splat(margin)), max: corner(max + Vec3::splat(margin)) };
        self.triangles.clear();
        mesh.triangles_in(&bounds, &mut |triangle| self.triangles.push(triangle));
        self.triangles.sort_unstable();

        let centre = centre(guest);
        self.pieces.clear();
        for &triangle in &self.triangles {
            let facet = Facet::new(mesh, triangle, place);
            if facet.plane.distance(centre) >= 0.0 {
                let piece = match guest {
                    Guest::Round(round) => facet.collide_round(round, margin),
                    Guest::Polytope(polytope) => facet.collide_polytope(polytope, margin, clipper),
                };
                self.pieces.extend(piece.map(|piece| Manifold { material: mesh.tag(triangle).material, ..piece }));
            }
        }
        self.merge(manifolds);
    }

    /// Lets the deepest piece give its normal to all that nearly share it, until none is left.
    fn merge(&mut self, manifolds: &mut Vec<Manifold>) {
        while !self.pieces.is_empty() {
            let (deepest, _) = super::manifold::highest(self.pieces.iter().map(|piece| -piece.least_separation()));
            let leader = self.pieces.remove(deepest);
            self.points.clear();
            self.points.extend(leader.points());
            let mut face = leader.is_face.then_some(leader.normal);
            self.pieces.retain(|piece| {
                let joins = piece.material == leader.material && piece.normal.dot(leader.normal) > SAME_PATCH_COSINE;
                face = face.or((joins && piece.is_face).then_some(piece.normal));
                self.points.extend(if joins { piece.points() } else { &[] });
                !joins
            });
            let patch = Manifold::reduced(face.unwrap_or(leader.normal), &self.points);
            manifolds.extend(patch.map(|patch| Manifold {
                is_face: face.is_some(),
                material: leader.material,
                ..patch
            }));
        }
    }
}

fn extent(guest: &Guest<'_>) -> (Vec3, Vec3) {
    match guest {
        Guest::Round(round) => {
            let (start, end, radius) = (round.core.start, round.core.end(), Vec3::splat(round.radius));
            (start.min(end) - radius, start.max(end) + radius)
        }
        Guest::Polytope(polytope) => {
            let first = polytope.vertices[0];
            polytope.vertices.iter().fold((first, first), |(min, max), &vertex| (min.min(vertex), max.max(vertex)))
        }
    }
}

/// A point well inside the guest. A hull's origin need not be one.
fn centre(guest: &Guest<'_>) -> Vec3 {
    match guest {
        Guest::Round(round) => round.core.at(0.5),
        Guest::Polytope(polytope) => {
            polytope.vertices.iter().fold(Vec3::ZERO, |sum, &vertex| sum + vertex) / polytope.vertices.len() as f32
        }
    }
}
