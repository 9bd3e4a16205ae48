//! The list of convex solids as the narrow phase sees them, placed in the frame of the work.
//!
//! A new convex shape needs a [`Boundary`] and a line here. It then meets every other shape.

use std::ops::Deref;

use super::club::Club;
use super::drum::Drum;
use super::{Features, Manifold, Moved, Round, polytopes, round_on_polytope};
use crate::geometry::{Geometry, Plane, Polytope};
use crate::math::{DVec3, Quat, Vec3};

/// What it takes to find a manifold with a convex solid. Directions are of unit length.
pub(super) trait Boundary {
    /// A point of the core that is furthest along `direction`.
    fn support(&self, direction: DVec3) -> DVec3;

    /// How far the surface stands off the core.
    fn rounding(&self) -> f32 {
        0.0
    }

    /// A point well inside.
    fn centre(&self) -> Vec3;

    /// The face or the line of the surface that looks most along `direction`.
    fn feature(&self, direction: Vec3, feature: &mut Feature);

    /// The plane of a flat face, if that face holds the point of the surface that is nearest to `point`.
    fn nearest_face(&self, _point: Vec3) -> Option<Plane> {
        None
    }

    /// A point of the surface that is furthest along `direction`.
    fn furthest(&self, direction: Vec3) -> Vec3 {
        self.support(direction.widen()).narrow() + direction * self.rounding()
    }
}

/// The part of a solid's surface with which it would meet a plane.
#[derive(Default)]
pub(super) struct Feature {
    /// A point, a line, or a convex polygon that is counter-clockwise as seen from outside.
    pub corners: Vec<Vec3>,
    pub face: Option<Plane>,
    /// The true outline of a round face, of which the corners are samples.
    pub rim: Option<Circle>,
}

#[derive(Clone, Copy)]
pub(super) struct Circle {
    pub centre: Vec3,
    pub radius: f32,
}

impl Feature {
    #[inline]
    pub fn set(&mut self, corners: impl IntoIterator<Item = Vec3>, face: Option<Plane>, rim: Option<Circle>) {
        self.corners.clear();
        self.corners.extend(corners);
        (self.face, self.rim) = (face, rim);
    }

    /// Each edge, from one corner to the next. A line has one each way, and a point one of no length.
    #[inline]
    pub fn edges(&self) -> impl Iterator<Item = (Vec3, Vec3)> {
        let mut from = self.corners.last().copied().unwrap_or_default();
        self.corners.iter().map(move |&to| (std::mem::replace(&mut from, to), to))
    }
}

/// A convex solid, by kind. It dereferences to its [`Boundary`].
pub(super) enum Solid<'a> {
    Round(Round),
    Polytope(Polytope<'a>),
    Drum(Drum),
    Club(Club),
}

impl<'a> Solid<'a> {
    /// `None` unless the shape is a convex solid.
    #[inline(always)]
    pub fn new(geometry: &'a Geometry, position: Vec3, rotation: Quat, moved: &'a mut Moved) -> Option<Self> {
        match geometry {
            Geometry::Cuboid(cuboid) => Some(Self::Polytope(moved.cuboid(cuboid.half, position, rotation))),
            Geometry::Hull(hull) => Some(Self::Polytope(moved.polytope(hull.polytope(), position, rotation))),
            _ => Self::curved(geometry, position, rotation),
        }
    }

    /// The solids that need no room for vertices.
    #[inline(always)]
    pub fn curved(geometry: &Geometry, position: Vec3, rotation: Quat) -> Option<Self> {
        match geometry {
            Geometry::Cone(cone) => Some(Self::Drum(Drum::new(cone, position, rotation))),
            Geometry::TaperedCapsule(capsule) => Some(Self::Club(Club::new(capsule, position, rotation))),
            _ => Round::of(geometry).map(|round| Self::Round(round.placed(position, rotation))),
        }
    }

    #[inline(always)]
    pub fn collide(&self, base: &Solid<'_>, margin: f32, features: &mut Features) -> Option<Manifold> {
        match (self, base) {
            (Self::Round(round), Solid::Polytope(base)) => round_on_polytope::collide(round, base, margin),
            (Self::Polytope(guest), Solid::Polytope(base)) => {
                polytopes::collide(guest, base, margin, &mut features.clipper)
            }
            _ => features.collide(&**self, &**base, margin),
        }
    }
}

impl<'a> Deref for Solid<'a> {
    type Target = dyn Boundary + 'a;

    #[inline(always)]
    fn deref(&self) -> &Self::Target {
        match self {
            Self::Round(round) => round,
            Self::Polytope(polytope) => polytope,
            Self::Drum(drum) => drum,
            Self::Club(club) => club,
        }
    }
}
