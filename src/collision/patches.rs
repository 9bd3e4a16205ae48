//! A convex solid against a surface: a manifold for each triangle, merged into one for each flat patch.
//!
//! Triangles are taken in the order of their numbers, so the shape of the surface's tree changes no bit.

use arrayvec::ArrayVec;

use super::facet::Facet;
use super::manifold::highest;
use super::{Features, Manifold, Placed, Point, Solid};
use crate::geometry::{Aabb, Polytope, Surface};
use crate::math::{DVec3, Real, Vec3};
use crate::tolerances::{OPPOSED_COSINE, SAME_PATCH_COSINE, SINKING_DEPTH, SINKING_SHARE};

/// A bit for each fits in a `u32`.
const SIFTED: usize = 32;
/// More triangles than this under one hull are worth thinning out first.
const MANY: usize = 16;

#[derive(Default)]
pub(super) struct Patches {
    triangles: Vec<u32>,
    /// Of each triangle, and then its normal.
    corners: Vec<[Vec3; 4]>,
    pieces: Vec<Manifold>,
    /// The pieces of triangles that the guest's centre has sunk behind.
    sunken: Vec<Manifold>,
    points: Vec<Point>,
}

/// A solid, and what all triangles need to know about it.
pub(super) struct Guest<'a> {
    pub solid: Solid<'a>,
    pub bounds: Aabb,
    pub margin: f32,
    pub centre: Vec3,
    /// How far the centre may be behind a triangle that still holds it up.
    sinking: f32,
}

impl<'a> Guest<'a> {
    #[inline(always)]
    pub fn new(solid: Solid<'a>, placed: &Placed<'_>, margin: f32) -> Self {
        let bounds = match &solid {
            Solid::Round(round) => Aabb::around([round.core.start, round.core.end()]).grown(Vec3::splat(round.radius)),
            Solid::Polytope(polytope) => Aabb::around(polytope.vertices.iter().copied()),
            _ => Aabb::around(
                [Vec3::X, Vec3::Y, Vec3::Z].iter().flat_map(|&axis| [solid.furthest(axis), solid.furthest(-axis)]),
            ),
        };
        let sinking = match solid {
            Solid::Round(_) | Solid::Club(_) => 0.0,
            _ => (SINKING_DEPTH - placed.geometry.inner_radius())
                .within(0.0, SINKING_SHARE * bounds.size().max_element()),
        };
        Self { centre: solid.centre(), solid, bounds, margin, sinking }
    }
}

impl Patches {
    /// `place` is the guest's origin in the surface's frame.
    #[inline(always)]
    pub fn collide(
        &mut self,
        guest: &Guest<'_>,
        surface: &dyn Surface,
        place: DVec3,
        features: &mut Features,
        manifolds: &mut Vec<Manifold>,
    ) {
        let near = guest.bounds.grown(Vec3::splat(guest.margin));
        let bounds = Aabb { min: (place + near.min.widen()).narrow(), max: (place + near.max.widen()).narrow() };
        self.triangles.clear();
        surface.triangles_in(&bounds, &mut |triangle| self.triangles.push(triangle));
        self.triangles.sort_unstable();
        // Reading all corners first lets their cache misses overlap.
        self.corners.clear();
        surface.read(&self.triangles, &mut self.corners);
        if let Solid::Polytope(hull) = &guest.solid
            && self.triangles.len() > MANY
        {
            self.drop_beneath(hull, guest.margin, place);
        }

        // Which triangles are near is as good as random, so some are sifted without a branch, and then visited.
        for (triangles, corners) in self.triangles.chunks(SIFTED).zip(self.corners.chunks(SIFTED)) {
            let (mut facets, mut marks) = (ArrayVec::<Facet<'_>, SIFTED>::new(), 0_u32);
            for (index, (&triangle, &corners)) in triangles.iter().zip(corners).enumerate() {
                let mut facet = Facet::new(surface, triangle, corners, place);
                let holds = (facet.plane.distance(guest.centre) >= -guest.sinking) & (facet.plane.normal != Vec3::ZERO);
                marks |= u32::from(holds & facet.is_near(guest)) << index;
                facets.push(facet);
            }
            while let Some(facet) = facets.get(marks.trailing_zeros() as usize) {
                marks &= marks - 1;
                let Some(piece) = facet.collide(guest, features) else { continue };
                let piece = Manifold { material: surface.tag(facet.triangle).material, ..piece };
                if facet.plane.distance(guest.centre) >= 0.0 {
                    self.pieces.push(piece);
                } else if piece.normal == facet.plane.normal {
                    self.sunken.push(piece);
                }
            }
        }
        if !self.sunken.is_empty() {
            self.admit_sunken();
        }
        self.merge(manifolds);
    }

    /// Drops the triangles that are clear of a hull's underside. That is most of those in the box of a tilted chassis.
    fn drop_beneath(&mut self, hull: &Polytope<'_>, margin: f32, place: DVec3) {
        let up = self.corners.iter().fold(Vec3::ZERO, |sum, corners| sum + corners[3]);
        let under = &hull.planes[highest(hull.planes.iter().map(|plane| -plane.normal.dot(up))).0];
        let normal = under.normal.widen();
        let (limit, mut kept) = (normal.dot(place) + f64::from(under.offset + margin), 0);
        for index in 0..self.triangles.len() {
            let [a, b, c, _] = self.corners[index].map(|corner| normal.dot(corner.widen()));
            (self.triangles[kept], self.corners[kept]) = (self.triangles[index], self.corners[index]);
            kept += usize::from(a.lesser(b).lesser(c) <= limit);
        }
        self.triangles.truncate(kept);
        self.corners.truncate(kept);
    }

    /// A plate that lies on a thin sheet is also just behind the sheet's other face, which must not pull it through.
    fn admit_sunken(&mut self) {
        let is_opposed =
            |sunken: &Manifold| self.pieces.iter().any(|piece| piece.normal.dot(sunken.normal) < OPPOSED_COSINE);
        self.sunken.retain(|sunken| !is_opposed(sunken));
        self.pieces.append(&mut self.sunken);
    }

    /// Lets the deepest piece gather all of its material that nearly share its normal, until none is left.
    #[inline(always)]
    fn merge(&mut self, manifolds: &mut Vec<Manifold>) {
        while !self.pieces.is_empty() {
            let (deepest, _) = highest(self.pieces.iter().map(|piece| -piece.least_separation()));
            let leader = self.pieces.remove(deepest);
            let mut face = leader.is_face.then_some(leader.normal);
            self.points.clear();
            self.points.extend(leader.points());
            self.pieces.retain(|piece| {
                let joins = piece.material == leader.material && piece.normal.dot(leader.normal) > SAME_PATCH_COSINE;
                if joins {
                    face = face.or(piece.is_face.then_some(piece.normal));
                    self.points.extend(piece.points());
                }
                !joins
            });
            if self.points.len() == leader.points().len() {
                manifolds.push(leader);
            } else if let Some(patch) = Manifold::reduced(face.unwrap_or(leader.normal), &self.points) {
                manifolds.push(Manifold { is_face: face.is_some(), material: leader.material, ..patch });
            }
        }
    }
}
