//! Lowering a convex shape onto whatever is level enough to carry it, as a wheel is.
//!
//! A shape that meets a face's plane within the face has met the face, which takes no search. Only a piece whose plane
//! it would meet sooner than that needs a cast. So on flat ground the seams between triangles cannot be felt.

use smallvec::SmallVec;

use super::base::{Base, Piece, Triangles, front};
use super::cast::at_piece;
use super::solid::{Core, Solid};
use super::{Closest, Guest, Placed};
use crate::math::{DVec3, Real};

/// An edge must be met sooner than a face by this much, in metres, or it is only that face's border.
const SOONER: f64 = 2e-5;

#[derive(Clone, Copy)]
pub(crate) struct Landing {
    pub touch: Closest,
    /// Whether the shape is known to be on a flat face, and not on an edge or a curve.
    pub is_on_face: bool,
}

struct Descent<'a> {
    guest: Guest<'a>,
    direction: DVec3,
    least_cosine: f64,
}

/// The first touch within `limit` along a unit direction, among those whose normals oppose it by at least a cosine. The
/// distance is not positive if the shape starts in what it touches.
pub(crate) fn land(
    guest: &Guest<'_>,
    direction: DVec3,
    limit: f64,
    base: &Placed<'_>,
    least_cosine: f64,
) -> Option<Landing> {
    let frame = base.pose();
    let descent = Descent { guest: guest.seen_from(&frame), direction: frame.direction_in(direction), least_cosine };
    let hit = match Base::new(base.geometry) {
        Base::Piece(piece @ Piece::Solid(Solid { core: Core::Block(half), .. })) => {
            descent.on_block(half, &piece, limit)
        }
        Base::Piece(piece) => descent.on_piece(&piece, limit),
        Base::Triangles(triangles) => descent.on_triangles(&triangles, limit),
        Base::Empty => None,
    };
    hit.map(|hit| Landing { touch: frame.closest_out(hit.touch), ..hit })
}

impl Descent<'_> {
    fn carries(&self, normal: DVec3) -> bool {
        -normal.dot(self.direction) >= self.least_cosine
    }

    fn on_piece(&self, piece: &Piece<'_>, limit: f64) -> Option<Landing> {
        let touch = at_piece(&self.guest, self.direction, limit, piece).filter(|hit| self.carries(hit.normal))?;
        Some(Landing { touch, is_on_face: matches!(piece, Piece::HalfSpace) })
    }

    /// The touch with a whole plane that faces the shape.
    #[inline]
    fn on_plane(&self, normal: DVec3, height: f64) -> Closest {
        let lowest = self.guest.lowest(normal);
        let distance = (lowest.dot(normal) - height) / -normal.dot(self.direction);
        Closest { distance, ..Closest::over(lowest + self.direction * distance, normal, 0.0) }
    }

    fn on_block(&self, half: DVec3, piece: &Piece<'_>, limit: f64) -> Option<Landing> {
        let along = self.direction.abs();
        let axis = [0, 2].into_iter().fold(1, |best, axis| if along[axis] > along[best] { axis } else { best });
        let mut normal = DVec3::splat(0.0);
        normal[axis] = -self.direction[axis].signum();
        let face = self.on_plane(normal, half[axis]);
        let is_within = (0..3).all(|other| other == axis || face.on_b[other].abs() <= half[other]);
        match face.distance {
            distance if distance > limit => None,
            distance if distance >= 0.0 && is_within => Some(Landing { touch: face, is_on_face: true }),
            _ => self.on_piece(piece, limit),
        }
    }

    /// Whether a triangle is behind the plane of a touch, and so cannot be met sooner. That spares most casts on a hill.
    fn is_behind(&self, corners: [DVec3; 3], touch: &Closest) -> bool {
        let margin = SOONER * -touch.normal.dot(self.direction);
        touch.distance > 0.0 && corners.iter().all(|&corner| touch.normal.dot(corner - touch.on_b) < margin)
    }

    fn on_triangles(&self, triangles: &Triangles<'_>, mut limit: f64) -> Option<Landing> {
        let ([min, max], mut best) = (self.guest.bounds(), None);
        let mut doubtful: SmallVec<[(f64, u32, [DVec3; 3]); 16]> = SmallVec::new();
        triangles.along([(min + max) * 0.5, self.direction, (max - min) * 0.5], limit, |triangle, corners| {
            let (normal, [a, b, c]) = (front(corners).normalize_or_zero(), corners);
            if normal.dot(self.direction) >= 0.0 {
                return limit;
            }
            let face = self.on_plane(normal, normal.dot(a));
            let is_within = |from: DVec3, to: DVec3| (to - from).cross(face.on_b - from).dot(normal) >= 0.0;
            if face.distance > limit {
                return limit;
            }
            if face.distance < 0.0 || !(is_within(a, b) && is_within(b, c) && is_within(c, a)) {
                doubtful.push((face.distance, triangle, corners));
            } else if self.carries(normal) {
                face.compete(triangle, &mut best);
                limit = face.distance;
            }
            limit
        });
        let (face, sooner) = (best, if best.is_some() { limit - SOONER } else { limit });
        doubtful.retain(|&mut (at_plane, ..)| at_plane < sooner);
        doubtful.sort_unstable_by_key(|&(_, triangle, _)| triangle);
        for &(_, triangle, corners) in &doubtful {
            if !best.is_some_and(|best| self.is_behind(corners, &best)) {
                let edge = self.on_piece(&Piece::triangle(corners), sooner.greater(0.0));
                edge.inspect(|edge| edge.touch.compete(triangle, &mut best));
            }
        }
        best.map(|touch| Landing { touch, is_on_face: best == face })
    }
}
