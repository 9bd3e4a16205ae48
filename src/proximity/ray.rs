//! Rays against shapes: in closed form for the common ones, and as the cast of a point for the rest.
//!
//! No formula subtracts the squares of long distances, so a hit is as good from a thousand kilometres as from one
//! metre.

use super::base::{Base, Piece, Triangles, UP, front};
use super::{Closest, Faces, Guest, Placed, cast};
use crate::geometry::Geometry;
use crate::math::{DVec3, Quat, Real};

/// A hull's planes are `f32`. Beyond this reach, in metres, they stray from its vertices by a tenth of a millimetre.
const PLANES_REACH: f32 = 500.0;

/// The first hit within `limit` along a unit direction, or else the way out of the solid in which the ray starts.
#[inline]
pub(crate) fn cast_ray(
    origin: DVec3,
    direction: DVec3,
    limit: f64,
    base: &Placed<'_>,
    faces: Faces,
) -> Option<Closest> {
    // Most of a level is not turned, and its rays need not wait for a rotation that changes nothing.
    let frame = base.pose();
    let ray = if base.rotation == Quat::IDENTITY {
        Ray { origin: origin - base.position, direction }
    } else {
        Ray { origin: frame.point_in(origin), direction: frame.direction_in(direction) }
    };
    let hit = match Base::new(base.geometry) {
        Base::Piece(piece) => ray.at_piece(base, &piece, limit),
        Base::Triangles(triangles) => ray.at_triangles(&triangles, limit, faces),
        Base::Empty => None,
    }?;
    let point = if hit.distance < 0.0 { frame.point_out(hit.on_b) } else { origin + direction * hit.distance };
    Some(Closest { normal: frame.rotation * hit.normal, on_a: point, on_b: point, ..hit })
}

#[derive(Clone, Copy)]
struct Ray {
    origin: DVec3,
    direction: DVec3,
}

/// How far along a ray its line enters a solid, which is negative if it starts inside, and the normal there.
type Entry = (f64, DVec3);

impl Ray {
    fn at_piece(&self, base: &Placed<'_>, piece: &Piece<'_>, limit: f64) -> Option<Closest> {
        let point = Guest::point(self.origin);
        let (distance, normal) = match base.geometry {
            Geometry::Sphere(sphere) => self.enter_ball(DVec3::splat(0.0), sphere.radius.into()),
            Geometry::Capsule(capsule) => self.enter_capsule(capsule.half_height.into(), capsule.radius.into()),
            Geometry::Cuboid(cuboid) => self.enter_planes(sides(cuboid.half.widen())),
            Geometry::Hull(hull) if base.reach <= PLANES_REACH => self
                .enter_planes(hull.polytope().planes.iter().map(|plane| (plane.normal.widen(), plane.offset.into()))),
            Geometry::HalfSpace => self.enter_planes([(UP, 0.0)]),
            _ => return cast::at_piece(&point, self.direction, limit, piece),
        }?;
        if distance < 0.0 {
            let way_out = point.measure(piece, f64::INFINITY)?;
            return Some(Closest { distance: way_out.distance.lesser(0.0), ..way_out });
        }
        (distance <= limit).then(|| self.hit(distance, normal))
    }

    #[inline(always)]
    fn hit(&self, distance: f64, normal: DVec3) -> Closest {
        Closest { distance, ..Closest::over(self.origin + self.direction * distance, normal, 0.0) }
    }

    fn enter_ball(&self, centre: DVec3, radius: f64) -> Option<Entry> {
        let abreast = (centre - self.origin).dot(self.direction);
        let aside = self.origin - centre + self.direction * abreast;
        let half_chord = Some(radius * radius - aside.length_squared()).filter(|&square| square >= 0.0)?.root();
        (abreast + half_chord >= 0.0).then(|| (abreast - half_chord, (aside - self.direction * half_chord) / radius))
    }

    /// Seen along its axis, a capsule is a ball. A ray that enters that tube beyond an end can only hit that end.
    fn enter_capsule(&self, half_height: f64, radius: f64) -> Option<Entry> {
        let across = DVec3 { y: 0.0, ..self.direction };
        let flat = Self { origin: DVec3 { y: 0.0, ..self.origin }, direction: across.normalize_or_zero() };
        let (distance, normal) = flat.enter_ball(DVec3::splat(0.0), radius)?;
        let distance = distance / across.length().greater(f64::EPSILON);
        let height = self.origin.y + self.direction.y * distance.greater(0.0);
        if height.abs() <= half_height {
            Some((distance, normal))
        } else {
            self.enter_ball(UP * half_height.copysign(height), radius)
        }
    }

    /// The solid is all that is behind each of the planes, which are given by normal and offset.
    fn enter_planes(&self, planes: impl IntoIterator<Item = (DVec3, f64)>) -> Option<Entry> {
        let (mut entry, mut exit) = ((f64::NEG_INFINITY, UP), f64::INFINITY);
        for (normal, offset) in planes {
            let (height, closing) = (normal.dot(self.origin) - offset, -normal.dot(self.direction));
            if closing > 0.0 {
                entry = if height / closing > entry.0 { (height / closing, normal) } else { entry };
            } else if height > 0.0 {
                return None;
            } else if closing < 0.0 {
                exit = exit.lesser(height / closing);
            }
        }
        (entry.0 <= exit).then_some(entry)
    }

    #[inline]
    fn at_triangles(&self, triangles: &Triangles<'_>, mut limit: f64, faces: Faces) -> Option<Closest> {
        let view = View::new(self);
        let mut best = (u32::MAX, None);
        triangles.along([self.origin, self.direction, DVec3::splat(0.0)], limit, |triangle, corners| {
            if let Some(distance) = view.pierces(corners, faces)
                && (distance, triangle) <= (limit, best.0)
            {
                (limit, best) = (distance, (triangle, Some(corners)));
            }
            limit
        });
        let normal = front(best.1?).normalize_or_zero();
        let normal = if normal.dot(self.direction) > 0.0 { -normal } else { normal };
        Some(Closest { triangle: Some(best.0), ..self.hit(limit, normal) })
    }
}

fn sides(half: DVec3) -> [(DVec3, f64); 6] {
    let (x, z) = (DVec3::new(1.0, 0.0, 0.0), DVec3::new(0.0, 0.0, 1.0));
    [(UP, half.y), (-UP, half.y), (x, half.x), (-x, half.x), (z, half.z), (-z, half.z)]
}

/// The view along a ray, for the watertight test of Woop, Benthin and Wald. A corner has one place in the view,
/// whichever triangle asks, and rounding never flips the sign of a difference of two products. So no ray can slip
/// between triangles that share an edge or a corner.
struct View {
    ray: Ray,
    /// At right angles to the ray, and such that a front face is counter-clockwise.
    axes: [DVec3; 2],
}

impl View {
    #[inline(always)]
    fn new(ray: &Ray) -> Self {
        let DVec3 { x, y, z } = ray.direction;
        let right = if x.abs() > 0.5 { DVec3::new(y, -x, 0.0) } else { DVec3::new(0.0, z, -y) };
        Self { ray: *ray, axes: [right, right.cross(ray.direction)] }
    }

    #[inline(always)]
    fn pierces(&self, [a, b, c]: [DVec3; 3], faces: Faces) -> Option<f64> {
        let (a, b, c) = (a - self.ray.origin, b - self.ray.origin, c - self.ray.origin);
        let seen = |corner: DVec3| (corner.dot(self.axes[0]), corner.dot(self.axes[1]));
        let area = |p: (f64, f64), q: (f64, f64)| p.0 * q.1 - p.1 * q.0;
        let (p, q, r) = (seen(a), seen(b), seen(c));
        let weights = DVec3::new(area(q, r), area(r, p), area(p, q));
        if !((weights.min_element() >= 0.0) | ((faces == Faces::Both) & (weights.max_element() <= 0.0))) {
            return None;
        }
        let total = weights.x + weights.y + weights.z;
        let distance = (a * weights.x + b * weights.y + c * weights.z).dot(self.ray.direction) / total;
        // A triangle seen edge-on gives NaN, which fails here too.
        (distance >= 0.0).then_some(distance)
    }
}
