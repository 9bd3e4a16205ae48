//! Two boxes. Their fifteen axes and their faces follow from the rotation matrix, with no search over vertices.
//!
//! The guest is centred on the origin, and the base lies along the axes.

use super::clip::Clipper;
use super::manifold::highest;
use super::polytopes::{EdgeAxis, on_edges};
use super::{Manifold, Segment};
use crate::geometry::Plane;
use crate::math::{DVec3, Matrix, Real, Vec3};
use crate::tolerances::{EDGE_PREFERENCE, FACE_PREFERENCE, PARALLEL_SINE};

const AXES: [Vec3; 3] = [Vec3::X, Vec3::Y, Vec3::Z];

/// The corners of a box as seen from `place`. Faces near `place` get small, and so precise, coordinates.
#[inline(always)]
pub(super) fn around(half: Vec3, place: DVec3) -> (Vec3, Vec3) {
    ((-half.widen() - place).narrow(), (half.widen() - place).narrow())
}

/// The points whose coordinates along `axes` lie from `min` to `max`.
struct Slabs {
    axes: [Vec3; 3],
    min: Vec3,
    max: Vec3,
}

impl Slabs {
    /// The coordinate of the face on `axis` that looks along `direction`.
    #[inline(always)]
    fn bound(&self, axis: usize, direction: Vec3) -> f32 {
        if self.axes[axis].dot(direction) < 0.0 { self.min[axis] } else { self.max[axis] }
    }

    /// The edge along `axis` that is furthest along `direction`.
    fn edge(&self, axis: usize, direction: Vec3) -> Segment {
        let along = |other: usize| self.axes[other] * self.bound(other, direction);
        let (u, v) = (along((axis + 1) % 3), along((axis + 2) % 3));
        Segment::between(u + v + self.axes[axis] * self.min[axis], u + v + self.axes[axis] * self.max[axis])
    }

    /// The manifold of `incident` on the face of this box that has this `normal`, along `axis`.
    #[inline(always)]
    fn bear(&self, incident: &Self, axis: usize, normal: Vec3, margin: f32, clipper: &mut Clipper) -> Option<Manifold> {
        let (facing, _) = highest(incident.axes.iter().map(|other| other.dot(normal).abs()));
        let (u, v) = ((facing + 1) % 3, (facing + 2) % 3);
        let middle = incident.axes[facing] * incident.bound(facing, -normal);
        let corner =
            |along_u: Vec3, along_v: Vec3| middle + incident.axes[u] * along_u[u] + incident.axes[v] * along_v[v];
        let (min, max) = (incident.min, incident.max);
        let polygon = [corner(min, min), corner(max, min), corner(max, max), corner(min, max)];

        let side = |other: usize, sign: f32, bounds: Vec3| (self.axes[other] * sign, self.axes[other] * bounds[other]);
        let (u, v) = ((axis + 1) % 3, (axis + 2) % 3);
        let sides = [side(u, 1.0, self.max), side(u, -1.0, self.min), side(v, 1.0, self.max), side(v, -1.0, self.min)];
        let offset = if self.axes[axis].dot(normal) < 0.0 { -self.min[axis] } else { self.max[axis] };
        clipper.clip(polygon, &Plane { normal, offset }, sides, margin)
    }
}

#[inline(always)]
pub(super) fn collide(
    half: Vec3,
    rotation: Matrix<f32>,
    min: Vec3,
    max: Vec3,
    margin: f32,
    clipper: &mut Clipper,
) -> Option<Manifold> {
    // How far the origin is outside the base along the better sense of `direction`, and that sense.
    let outside = |direction: Vec3| {
        let (low, high) = (direction.times(min), direction.times(max));
        let (ahead, behind) = (-sum(low.max(high)), sum(low.min(high)));
        if ahead > behind { (ahead, direction) } else { (behind, -direction) }
    };
    let (base_axis, over_base) = highest((min.max(-max) - rotation.abs() * half).to_array());
    if over_base > margin {
        return None;
    }
    let (guest_axis, over_guest) = highest((0..3).map(|axis| outside(rotation.0[axis]).0 - half[axis]));
    if over_guest > margin {
        return None;
    }
    let (guest, base) = (Slabs { axes: rotation.0, min: -half, max: half }, Slabs { axes: AXES, min, max });

    let mut crossing = (f32::NEG_INFINITY, 0, 0);
    let into_guest = rotation.transpose();
    for (i, guest_edge) in guest.axes.into_iter().enumerate() {
        let Vec3 { x, y, z } = guest_edge;
        for (j, direction) in
            [Vec3::new(0.0, z, -y), Vec3::new(-z, 0.0, x), Vec3::new(y, -x, 0.0)].into_iter().enumerate()
        {
            let length = direction.length();
            let separation = (outside(direction).0 - (into_guest * direction).abs().dot(half)) / length;
            if length > PARALLEL_SINE && separation > crossing.0 {
                crossing = (separation, i, j);
            }
        }
    }
    let (separation, i, j) = crossing;
    if separation > margin {
        return None;
    }
    let on_edges = || {
        let normal = outside(guest.axes[i].cross(AXES[j]).normalize_or_zero()).1;
        let axis = EdgeAxis { normal: -normal, separation, edge: guest.edge(i, -normal) };
        on_edges(&axis, &base.edge(j, normal), margin).filter(|_| separation.is_finite())
    };
    if separation > over_base.greater(over_guest) + EDGE_PREFERENCE {
        on_edges()
    } else {
        let is_on_guest = over_guest > over_base + FACE_PREFERENCE;
        let (reference, incident, axis, normal) = match is_on_guest {
            true => (&guest, &base, guest_axis, -outside(guest.axes[guest_axis]).1),
            false => (&base, &guest, base_axis, outside(AXES[base_axis]).1),
        };
        let manifold = reference.bear(incident, axis, normal, margin, clipper)?;
        Some(if is_on_guest { manifold.flipped() } else { manifold })
    }
}

#[inline(always)]
fn sum(vector: Vec3) -> f32 {
    vector.x + vector.y + vector.z
}
