//! One collider, and the way between a soft body's frame and its own.

use smallvec::SmallVec;

use super::field::Field;
use crate::body::{Part, Path, Traveller};
use crate::geometry::Geometry;
use crate::math::{DVec3, Matrix, Quat, Vec3};

/// A turn is followed in straight legs of about this many radians, unless that would take too many.
const LEG: f32 = 0.2;
const MOST_LEGS: usize = 64;

/// The ends of the legs of a collider's way, from the start of the tick to its end.
pub(super) type Frames = SmallVec<[Frame; 2]>;

pub(super) struct View<'a> {
    pub part: &'a Part,
    pub field: Field<'a>,
    pub start: Frame,
    /// The rigid body's centre of mass, and its way.
    centre: DVec3,
    path: &'a Path,
}

/// The collider's pose in the soft body's frame, after some share of the tick.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub position: DVec3,
    pub axes: Matrix<f64>,
    pub share: f64,
}

impl<'a> View<'a> {
    /// The rigid body's origin is at `offset`. The other two are as for a [`Field`].
    pub fn new(part: &'a Part, obstacle: Traveller<'a>, offset: DVec3, [radius, stir]: [f32; 2]) -> Self {
        let (Traveller { definition, path }, placed) = (obstacle, part.placed(offset, obstacle.path.rotation));
        Self {
            part,
            field: Field::new(&placed, radius, stir),
            start: Frame {
                position: placed.position,
                axes: Matrix::from_rotation(placed.rotation.widen()),
                share: 0.0,
            },
            centre: offset + definition.centre_offset(path.rotation).widen(),
            path,
        }
    }

    pub fn is_two_way(&self) -> bool {
        self.part.fitting.one_way.is_none()
    }

    /// How far the rigid body goes at a place, if its turn is taken to be small.
    #[inline]
    pub fn carry(&self, place: Vec3) -> Vec3 {
        self.path.shift + self.path.turn.cross((place.widen() - self.centre).narrow())
    }

    /// How far a point of the collider's own would go in a tick, at the pace that it has in a frame.
    pub fn pace(&self, frame: &Frame, point: DVec3) -> Vec3 {
        let lever = frame.point_out(point) - (self.centre + self.path.shift.widen() * frame.share);
        self.path.shift + self.path.turn.cross(lever.narrow())
    }

    pub fn frames(&self) -> Frames {
        let (Path { shift, turn, rotation, .. }, start) = (*self.path, self.start);
        // Faces would be wound round a ball that spins in them.
        let (arm, is_ball) = (start.position - self.centre, matches!(self.part.shape.geometry(), Geometry::Sphere(_)));
        let turn = if is_ball && arm.length() < 0.01 * f64::from(self.part.inner_radius) { Vec3::ZERO } else { turn };
        let legs = (1 + (turn.length() / LEG) as usize).min(MOST_LEGS);
        let after = |share: f64| {
            let position = start.position + shift.widen() * share;
            if turn == Vec3::ZERO {
                return Frame { position, share, ..start };
            }
            let turned = Quat::from_scaled_axis(turn * share as f32).widen();
            let axes = Matrix::from_rotation(turned * (rotation * self.part.fitting.rotation).widen());
            Frame { position: position + (turned * arm - arm), axes, share }
        };
        std::iter::once(start).chain((1..=legs).map(|leg| after(leg as f64 / legs as f64))).collect()
    }
}

impl Frame {
    #[inline]
    pub fn point_in(&self, place: Vec3) -> DVec3 {
        self.axes.transpose() * (place.widen() - self.position)
    }

    /// Where a particle is by then, if it makes this move in the whole tick.
    #[inline]
    pub fn moving_in(&self, start: Vec3, moved: Vec3) -> DVec3 {
        self.axes.transpose() * (start.widen() + moved.widen() * self.share - self.position)
    }

    #[inline]
    pub fn direction_in(&self, direction: Vec3) -> DVec3 {
        self.axes.transpose() * direction.widen()
    }

    #[inline]
    pub fn point_out(&self, point: DVec3) -> DVec3 {
        self.position + self.axes * point
    }
}
