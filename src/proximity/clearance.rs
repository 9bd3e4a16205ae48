//! A quick proof that two moving solids do not meet: a plane that stays between the boxes round them.
//!
//! Most sweeps are of shapes that pass or rest on each other, and this spares them the search. It is in `f32`, with
//! room for its rounding, and may fail to prove what is true.

use super::Sweep;
use super::solid::Solid;
use crate::geometry::Geometry;
use crate::lanes::native;
use crate::math::{DVec3, Matrix, Real, Vec3};
use crate::tolerances::IMPACT_GAP;

/// A rounded box on its way. It is exact for a sphere, a capsule or a box.
struct Crate {
    middle: Vec3,
    axes: Matrix<f32>,
    half: Vec3,
    rounding: f32,
    /// From the pivot to the middle.
    lever: Vec3,
    travel: Vec3,
    turn: Vec3,
}

/// Whether two convex shapes are sure to stay further apart than an impact leaves them, each less a skin of `shrink`.
pub(crate) fn stays_clear(a: &Sweep<'_>, b: &Sweep<'_>, shrink: f32) -> bool {
    native!(has_plane_between(a, b, shrink))
}

#[inline(always)]
fn has_plane_between(a: &Sweep<'_>, b: &Sweep<'_>, shrink: f32) -> bool {
    let (small, large) = if a.shape.reach <= b.shape.reach { (a, b) } else { (b, a) };
    let origin = small.shape.position;
    let (Some(guest), Some(base)) = (Crate::new(small, origin, shrink), Crate::new(large, origin, shrink)) else {
        return false;
    };
    // Going back and forth between the two comes close to their nearest points.
    let mut point = guest.middle;
    for _ in 0..2 {
        point -= base.outside(point);
        point -= guest.outside(point);
    }
    let normal = base.outside(point).normalize_or_zero();
    let ([start, end], [base_start, base_end]) = (guest.bottoms(normal), base.bottoms(-normal));
    let size = large.shape.reach + (guest.travel.abs() + base.travel.abs() + base.middle.abs()).max_element();
    (start + base_start).lesser(end + base_end) > 1.5 * *IMPACT_GAP.end() as f32 + 16.0 * f32::EPSILON * size
}

impl Crate {
    #[inline(always)]
    fn new(sweep: &Sweep<'_>, origin: DVec3, shrink: f32) -> Option<Self> {
        let (geometry, axes) = (sweep.shape.geometry, Matrix::from_rotation(sweep.shape.rotation));
        let less_skin = |radius: f32| radius - Solid::skin(radius, shrink);
        let (offset, half, rounding) = match geometry {
            Geometry::Sphere(sphere) => (Vec3::ZERO, Vec3::ZERO, less_skin(sphere.radius)),
            Geometry::Capsule(capsule) => (Vec3::ZERO, Vec3::Y * capsule.half_height, less_skin(capsule.radius)),
            Geometry::Cuboid(cuboid) => {
                (Vec3::ZERO, cuboid.half - Vec3::splat(Solid::skin(cuboid.half.min_element(), shrink)), 0.0)
            }
            _ => {
                let bounds = geometry.as_convex()?.bounds();
                (axes * bounds.centre(), bounds.size() * 0.5, 0.0)
            }
        };
        let from = |place: DVec3| (sweep.shape.position - place).narrow() + offset;
        let (middle, lever) = (from(origin), from(sweep.centre));
        Some(Self { middle, axes, half, rounding, lever, travel: sweep.travel, turn: sweep.turn })
    }

    /// The shortest way from the core to a point.
    #[inline(always)]
    fn outside(&self, point: Vec3) -> Vec3 {
        let local = self.axes.transpose() * (point - self.middle);
        self.axes * (local - local.max(-self.half).min(self.half))
    }

    /// How far down an axis it reaches at the start, and a bound for the end. It stays over the line between them.
    ///
    /// Each point keeps within `turn² · radius · t² / 2` of its tangent, and the lowest of some lines is concave.
    #[inline(always)]
    fn bottoms(&self, axis: Vec3) -> [f32; 2] {
        let depth = |axis: Vec3| (self.axes.transpose() * axis).abs().dot(self.half) + self.rounding;
        let (level, tilt) = (axis.dot(self.middle), axis.cross(self.turn));
        let bend = 0.5 * self.turn.length_squared() * (self.lever.length() + self.half.length());
        [level - depth(axis), level + axis.dot(self.travel) + tilt.dot(self.lever) - depth(axis + tilt) - bend]
    }
}
