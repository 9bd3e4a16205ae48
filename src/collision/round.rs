//! Spheres and capsules, which are both a segment with a radius, against each other and against a face.

use super::segment::Stretch;
use super::solid::{Boundary, Feature};
use super::{Manifold, Point, Segment};
use crate::geometry::{Geometry, Plane};
use crate::math::{DVec3, Quat, Vec3};
use crate::tolerances::{LYING_SINE, SAME_POINT_DISTANCE};

/// Cores closer than this, in metres, have no direction between them that rounding would not spoil.
pub(super) const CROSSING_DISTANCE: f32 = 1e-5;

#[derive(Clone, Copy, Debug)]
pub(super) struct Round {
    pub core: Segment,
    pub radius: f32,
}

impl Round {
    #[inline(always)]
    pub fn of(geometry: &Geometry) -> Option<Self> {
        let (half_height, radius) = match geometry {
            Geometry::Sphere(sphere) => (0.0, sphere.radius),
            Geometry::Capsule(capsule) => (capsule.half_height, capsule.radius),
            _ => return None,
        };
        Some(Self { core: Segment::between(Vec3::Y * -half_height, Vec3::Y * half_height), radius })
    }

    /// Moves a shape that is centred on the origin.
    #[inline(always)]
    pub fn placed(self, position: Vec3, rotation: Quat) -> Self {
        let span = if self.is_sphere() { Vec3::ZERO } else { rotation * self.core.span };
        Self { core: Segment { start: position - span * 0.5, span }, radius: self.radius }
    }

    #[inline(always)]
    pub fn is_sphere(&self) -> bool {
        self.core.span == Vec3::ZERO
    }

    /// The point of contact under the place `centre` on the core, which is `height` above the other shape.
    #[inline(always)]
    pub fn point(&self, centre: Vec3, normal: Vec3, height: f32) -> Point {
        Point { position: centre - normal * self.radius, separation: height - self.radius }
    }

    /// The manifold of the stretch of the core that lies over a face.
    #[inline(always)]
    pub fn on_face(&self, face: &Plane, over: Stretch, margin: f32) -> Option<Manifold> {
        let point = |t: f32| self.point(self.core.at(t), face.normal, face.distance(self.core.at(t)));
        let width_squared = (self.core.span * (over.1 - over.0)).length_squared();
        let manifold = if width_squared < SAME_POINT_DISTANCE * SAME_POINT_DISTANCE {
            Manifold::within(margin, face.normal, [point(over.0)])
        } else {
            Manifold::within(margin, face.normal, [point(over.0), point(over.1)])
        };
        manifold.map(Manifold::of_face)
    }
}

impl Boundary for Round {
    fn support(&self, direction: DVec3) -> DVec3 {
        if self.core.span.widen().dot(direction) > 0.0 { self.core.end() } else { self.core.start }.widen()
    }

    fn rounding(&self) -> f32 {
        self.radius
    }

    fn centre(&self) -> Vec3 {
        self.core.at(0.5)
    }

    fn feature(&self, direction: Vec3, feature: &mut Feature) {
        feature.set([self.core.start + direction * self.radius, self.core.end() + direction * self.radius], None, None);
    }
}

#[inline(always)]
pub(super) fn collide(a: &Round, b: &Round, margin: f32) -> Option<Manifold> {
    let nearest = match (a.is_sphere(), b.is_sphere()) {
        (true, true) => (0.0, 0.0),
        (true, false) => (0.0, b.core.nearest(a.core.start)),
        (false, true) => (a.core.nearest(b.core.start), 0.0),
        (false, false) => a.core.closest(&b.core),
    };
    collide_at(a, b, nearest, margin)
}

/// The same, given how far along each core they come closest.
#[inline(always)]
pub(super) fn collide_at(a: &Round, b: &Round, (on_a, on_b): (f32, f32), margin: f32) -> Option<Manifold> {
    let (centre, range) = (a.core.at(on_a), a.radius + b.radius + margin);
    let gap = centre - b.core.at(on_b);
    if gap.length_squared() > range * range {
        return None;
    }
    let distance = gap.length();
    let normal = if distance > CROSSING_DISTANCE { gap / distance } else { across(a.core.span, b.core.span) };
    let along = lying_along(a, &b.core).and_then(|over| {
        let face = Plane { normal, offset: normal.dot(b.core.at(on_b)) + b.radius };
        a.on_face(&face, over, margin).map(|manifold| Manifold { is_face: false, ..manifold })
    });
    along.or_else(|| Manifold::within(margin, normal, [a.point(centre, normal, distance - b.radius)]))
}

/// The stretch of a capsule that lies beside a nearly parallel segment.
#[inline(always)]
fn lying_along(round: &Round, other: &Segment) -> Option<Stretch> {
    let lengths_squared = round.core.span.length_squared() * other.span.length_squared();
    if round.core.span.cross(other.span).length_squared() >= LYING_SINE * LYING_SINE * lengths_squared {
        return None;
    }
    round.core.behind([(-other.span, other.start), (other.span, other.end())])
}

/// A unit vector at right angles to both directions, either of which may be zero.
fn across(a: Vec3, b: Vec3) -> Vec3 {
    let (a, b) = (a.normalize_or_zero(), b.normalize_or_zero());
    match [a, b].into_iter().find(|&direction| direction != Vec3::ZERO) {
        _ if a.cross(b).length() > LYING_SINE => a.cross(b).normalize_or_zero(),
        Some(direction) => direction.perpendicular(),
        None => Vec3::Y,
    }
}
