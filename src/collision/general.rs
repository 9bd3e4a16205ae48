//! Any two convex solids. GJK and EPA give one point and a normal, and the features that face each other give more.
//!
//! Where the normal is nearly that of a flat face, the face's own is used, so that rounding in the search cannot make
//! a resting body creep. A guest that is squarely over a face needs no search at all.

use arrayvec::ArrayVec;

use super::facet::Outlines;
use super::solid::{Boundary, Feature};
use super::{Clipper, MAX_POINTS, Manifold, Point, Segment};
use crate::geometry::Plane;
use crate::math::{Real, Vec3};
use crate::proximity::penetration;
use crate::tolerances::{FACE_PREFERENCE, LYING_SINE, PARALLEL_SINE, SAME_PATCH_COSINE};

/// Room for a feature of each solid, and for cutting one to the other.
#[derive(Default)]
pub(super) struct Features {
    pub clipper: Clipper,
    pub outlines: Outlines,
    guest: Feature,
    base: Feature,
}

/// Where two solids are nearest, or overlap most.
#[derive(Clone, Copy)]
pub(super) struct Witness {
    /// From the base to the guest.
    pub normal: Vec3,
    /// On the guest.
    pub point: Point,
}

impl Witness {
    pub fn find(guest: &dyn Boundary, base: &dyn Boundary, margin: f32) -> Option<Self> {
        let rounding = guest.rounding() + base.rounding();
        let range = f64::from(margin + rounding);
        let cores = penetration(&|direction| guest.support(direction), &|direction| base.support(direction), range)?;
        let normal = cores.normal.narrow();
        let position = cores.on_a.narrow() - normal * guest.rounding();
        Some(Self { normal, point: Point { position, separation: cores.distance as f32 - rounding } })
    }

    pub fn on_base(&self) -> Vec3 {
        self.point.position - self.normal * self.point.separation
    }

    /// Adds this point to a manifold that has none as deep.
    pub fn complete(&self, manifold: Option<Manifold>) -> Option<Manifold> {
        match manifold {
            None => Manifold::reduced(self.normal, &[self.point]),
            Some(found) if found.least_separation() <= self.point.separation + FACE_PREFERENCE => manifold,
            Some(found) => {
                let points: ArrayVec<_, { MAX_POINTS + 1 }> =
                    found.points().iter().copied().chain([self.point]).collect();
                Manifold::reduced(found.normal, &points).map(|all| Manifold { is_face: found.is_face, ..all })
            }
        }
    }
}

impl Features {
    pub fn collide(&mut self, guest: &dyn Boundary, base: &dyn Boundary, margin: f32) -> Option<Manifold> {
        if let Some(face) = base.nearest_face(guest.centre()) {
            let lowest = guest.furthest(-face.normal);
            let point = Point { position: lowest, separation: face.distance(lowest) };
            if point.separation > margin {
                return None;
            } else if base.nearest_face(lowest) == Some(face) {
                base.feature(face.normal, &mut self.base);
                guest.feature(-face.normal, &mut self.guest);
                let clipped = self.clipper.on_feature(&self.guest, &self.base, &face, margin);
                return Witness { normal: face.normal, point }.complete(clipped).map(Manifold::of_face);
            }
        }
        self.around(guest, base, &Witness::find(guest, base, margin)?, margin)
    }

    /// The manifold of the features that meet at a witness.
    pub fn around(
        &mut self,
        guest: &dyn Boundary,
        base: &dyn Boundary,
        witness: &Witness,
        margin: f32,
    ) -> Option<Manifold> {
        let normal = witness.normal;
        guest.feature(-normal, &mut self.guest);
        base.feature(normal, &mut self.base);
        let of_guest = self.guest.face.filter(|face| -face.normal.dot(normal) > SAME_PATCH_COSINE);
        let of_base = self.base.face.filter(|face| face.normal.dot(normal) > SAME_PATCH_COSINE);
        let tilt = |face: Option<Plane>| face.map_or(1.0, |face| face.normal.cross(normal).length());
        witness.complete(match (of_guest, of_base) {
            (Some(face), _) if tilt(of_guest) + PARALLEL_SINE < tilt(of_base) => {
                base.feature(-face.normal, &mut self.base);
                self.clipper.on_feature(&self.base, &self.guest, &face, margin).map(Manifold::flipped)
            }
            (_, Some(face)) => {
                guest.feature(-face.normal, &mut self.guest);
                self.clipper.on_feature(&self.guest, &self.base, &face, margin)
            }
            (_, None) => self.along_lines(witness, margin),
        })
    }

    /// The manifold of a guest on the part of a plane that is behind all of `sides`.
    #[inline]
    pub fn on_plane<const N: usize>(
        &mut self,
        guest: &dyn Boundary,
        plane: &Plane,
        sides: [(Vec3, Vec3); N],
        margin: f32,
    ) -> Option<Manifold> {
        guest.feature(-plane.normal, &mut self.guest);
        self.clipper.clip(self.guest.corners.iter().copied(), plane, sides, margin)
    }

    /// The ends of the stretch along which two straight lines lie side by side, as a log does on another.
    fn along_lines(&mut self, witness: &Witness, margin: f32) -> Option<Manifold> {
        let normal = witness.normal;
        let (own, other) = (level_line(&self.guest, -normal)?, level_line(&self.base, normal)?);
        let lengths_squared = own.span.length_squared() * other.span.length_squared();
        if own.span.cross(other.span).length_squared() >= LYING_SINE * LYING_SINE * lengths_squared {
            return None;
        }
        let over = own.behind([(-other.span, other.start), (other.span, other.end())])?;
        let point =
            |position: Vec3| Point { position, separation: normal.dot(position - other.at(other.nearest(position))) };
        let ends = Manifold::within(margin, normal, [point(own.at(over.0)), point(own.at(over.1))])?;
        Manifold::reduced(normal, ends.points())
    }
}

/// The straight edge of a feature that is furthest along `direction` as a whole, if it is nearly at right angles to it.
fn level_line(feature: &Feature, direction: Vec3) -> Option<Segment> {
    let height = |(from, to): &(Vec3, Vec3)| direction.dot(*from).lesser(direction.dot(*to));
    let (from, to) = feature.edges().reduce(|best, next| if height(&next) > height(&best) { next } else { best })?;
    let is_level = direction.dot(to - from).abs() < LYING_SINE * (to - from).length();
    (is_level && feature.rim.is_none()).then(|| Segment::between(from, to))
}
