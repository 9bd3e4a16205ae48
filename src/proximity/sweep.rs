//! A shape that moves and turns at a steady rate.

use super::Placed;
use super::placed::Pose;
use crate::geometry::Geometry;
use crate::math::{DVec3, Quat, Vec3};

/// A turn that moves a shape's outline by less than this, in metres, is no turn.
const NEGLIGIBLE_SWING: f64 = 1e-5;

/// A shape's motion from fraction 0 to fraction 1.
#[derive(Clone, Copy)]
pub(crate) struct Sweep<'a> {
    /// At fraction 0.
    pub shape: Placed<'a>,
    /// The pivot at fraction 0, in the same frame.
    pub centre: DVec3,
    /// How far the pivot goes.
    pub travel: Vec3,
    /// The rotation vector of the whole sweep, which may be many radians.
    pub turn: Vec3,
}

impl<'a> Sweep<'a> {
    pub fn at(&self, fraction: f32) -> Placed<'a> {
        let (position, turned) = self.progress(fraction.into());
        let rotation = turned.map_or(self.shape.rotation, |turned| (turned * self.shape.rotation).normalize());
        Placed { position, rotation, ..self.shape }
    }

    #[inline]
    pub(super) fn pose(&self, fraction: f64) -> Pose {
        let ((position, turned), start) = (self.progress(fraction), self.shape.rotation.widen());
        Pose { position, rotation: turned.map_or(start, |turned| turned.widen() * start) }
    }

    /// The greatest distance from the pivot to the shape's core.
    pub(super) fn swing(&self) -> f64 {
        self.shape.geometry.core_reach(self.shape.pose().point_in(self.centre).narrow()).into()
    }

    /// The same sweep without its turn, if that only spins a ball or a wheel within its own outline.
    pub(super) fn without_idle_spin(&self) -> Self {
        let turn = self.turn.widen();
        let wobble = match self.shape.geometry {
            Geometry::Sphere(_) => 0.0,
            Geometry::Capsule(_) | Geometry::Cone(_) | Geometry::TaperedCapsule(_) => {
                f64::from(self.turn.cross(self.shape.rotation * Vec3::Y).length() * self.shape.reach)
            }
            _ => return *self,
        };
        let is_idle = wobble + turn.cross(self.shape.position - self.centre).length() < NEGLIGIBLE_SWING;
        if is_idle { Self { turn: Vec3::ZERO, ..*self } } else { *self }
    }

    /// Where the shape's origin is, and how far it has turned if at all.
    #[inline(always)]
    fn progress(&self, fraction: f64) -> (DVec3, Option<Quat>) {
        let travel = self.travel.widen() * fraction;
        if self.turn == Vec3::ZERO || fraction == 0.0 {
            return (self.shape.position + travel, None);
        }
        let turned = Quat::from_scaled_axis(self.turn * fraction as f32);
        (self.centre + travel + turned.widen() * (self.shape.position - self.centre), Some(turned))
    }
}
