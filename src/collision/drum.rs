//! A cylinder or cone in the frame of the work: the hull of two discs.
//!
//! Its side meets a plane along the true generator, so it rolls without bumps. A cap meets one at points of its rim,
//! which keep their places on the body while it lies flat, and start from the lowest point once it tips.

use std::f32::consts::FRAC_1_SQRT_2;

use super::solid::{Boundary, Circle, Feature};
use crate::geometry::{Cone, Plane};
use crate::math::{DVec3, Matrix, Quat, Real, Vec3};
use crate::tolerances::{FLAT_CAP_DROP, FLAT_CAP_SINE};

/// The cosine of each eighth of a turn.
const COSINES: [f32; 8] = [1.0, FRAC_1_SQRT_2, 0.0, -FRAC_1_SQRT_2, -1.0, -FRAC_1_SQRT_2, 0.0, FRAC_1_SQRT_2];

pub(super) struct Drum {
    wide: Circle,
    /// Its radius may be zero.
    narrow: Circle,
    /// From the wide end to the narrow one.
    axis: Vec3,
    /// At right angles to the axis, and fixed in the body.
    spoke: Vec3,
    /// The side's normal: its parts away from the axis, and along it.
    side: (f32, f32),
}

impl Drum {
    pub fn new(cone: &Cone, position: Vec3, rotation: Quat) -> Self {
        let Matrix([spoke, up, _]) = Matrix::from_rotation(rotation);
        let bottom = Circle { centre: position - up * cone.half_height, radius: cone.bottom_radius };
        let top = Circle { centre: position + up * cone.half_height, radius: cone.top_radius };
        let (outward, upward) = cone.side_normal();
        let (wide, narrow, axis) = if upward < 0.0 { (top, bottom, -up) } else { (bottom, top, up) };
        Self { wide, narrow, axis, spoke, side: (outward, upward.abs()) }
    }

    /// The part of a direction that is at right angles to the axis. Two cross products keep it so, however short.
    #[inline(always)]
    fn aside(&self, direction: DVec3) -> DVec3 {
        self.axis.widen().cross(direction).cross(self.axis.widen())
    }

    /// The cap at the end that `along` points to, and its plane.
    fn cap(&self, along: f32) -> (Circle, Plane) {
        let (cap, normal) = if along < 0.0 { (self.wide, -self.axis) } else { (self.narrow, self.axis) };
        (cap, Plane { normal, offset: normal.dot(cap.centre) })
    }
}

impl Boundary for Drum {
    fn support(&self, direction: DVec3) -> DVec3 {
        let outward = self.aside(direction).normalize_or_zero();
        let on = |rim: &Circle| rim.centre.widen() + outward * f64::from(rim.radius);
        let (wide, narrow) = (on(&self.wide), on(&self.narrow));
        if (narrow - wide).dot(direction) > 0.0 { narrow } else { wide }
    }

    fn centre(&self) -> Vec3 {
        self.wide.centre.lerp(self.narrow.centre, 0.25 + 0.25 * (self.narrow.radius / self.wide.radius))
    }

    fn feature(&self, direction: Vec3, feature: &mut Feature) {
        let (along, aside) = (direction.dot(self.axis), self.aside(direction.widen()));
        let (sine, (cap, plane)) = (aside.length() as f32, self.cap(along));
        let outward = if sine > 0.0 { aside.normalize_or_zero().narrow() } else { self.spoke };
        if cap.radius > 0.0 && along.abs() >= sine * self.side.0 + along * self.side.1 {
            let is_flat = sine < FLAT_CAP_SINE && sine * cap.radius < FLAT_CAP_DROP;
            let first = if is_flat { self.spoke } else { outward } * cap.radius;
            let second = plane.normal.cross(first);
            let corners = (0..8).map(|step| cap.centre + first * COSINES[step] + second * COSINES[(step + 6) % 8]);
            feature.set(corners, Some(plane), Some(cap));
        } else {
            let on = |rim: &Circle, sign: f32| rim.centre + outward * (rim.radius * sign);
            // A flat cone can rock over its tip within a tick, and come down on the far side of its rim.
            let far_side = (self.side.1 > self.side.0).then(|| on(&self.wide, -1.0));
            feature.set([on(&self.wide, 1.0), on(&self.narrow, 1.0)].into_iter().chain(far_side), None, None);
        }
    }

    fn nearest_face(&self, point: Vec3) -> Option<Plane> {
        let (cap, plane) = self.cap((point - self.wide.centre.lerp(self.narrow.centre, 0.5)).dot(self.axis));
        let offset = point - cap.centre;
        let beyond_rim = self.aside(offset.widen()).length() as f32 - cap.radius;
        let over_side = beyond_rim * self.side.0 + offset.dot(self.axis) * self.side.1;
        let height = plane.distance(point);
        (beyond_rim < 0.0 && (height >= 0.0 || over_side.lesser(0.0) < height)).then_some(plane)
    }
}
