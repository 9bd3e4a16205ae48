//! The way that a body goes in one tick: its centre along a line, while it turns steadily.

use super::{Definition, Motion, Part};
use crate::broad_phase::Bounds;
use crate::geometry::Aabb;
use crate::math::{Matrix, Position, Quat, Real, Vec3};
use crate::proximity::Sweep;
use crate::tolerances::SPECULATIVE_DISTANCE;

/// A body on its path.
#[derive(Clone, Copy)]
pub(crate) struct Traveller<'a> {
    pub definition: &'a Definition,
    pub path: &'a Path,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Path {
    /// Of the body's origin, at the start.
    pub position: Position,
    pub rotation: Quat,
    /// How far the centre goes.
    pub shift: Vec3,
    /// As a rotation vector.
    pub turn: Vec3,
    /// The most that the turn moves any of the surface.
    pub swing: f32,
}

impl Path {
    #[inline(always)]
    pub fn new(motion: &Motion, definition: &Definition, shift: Vec3, turn: Vec3) -> Self {
        let (Position { x, y, z }, rotation) = (motion.position, motion.rotation);
        Self { position: Position { x, y, z }, rotation, shift, turn, swing: swing(definition, turn) }
    }

    /// The path of a body that stays where it is.
    #[inline(always)]
    pub fn still(motion: &Motion) -> Self {
        Self { position: motion.position, rotation: motion.rotation, shift: Vec3::ZERO, turn: Vec3::ZERO, swing: 0.0 }
    }

    /// Another way from the same start.
    #[inline(always)]
    pub fn going(&self, definition: &Definition, shift: Vec3, turn: Vec3) -> Self {
        Self { shift, turn, swing: swing(definition, turn), ..*self }
    }

    /// The box round all that comes within the speculative distance of a box like it on the way.
    #[inline(always)]
    pub fn bounds(&self, definition: &Definition) -> Bounds {
        let (extent, rotation) = (&definition.extent, Matrix::from_rotation(self.rotation));
        // The margin also covers this box's own rounding, which for a half-space is most of a metre.
        let margin = (0.5 * SPECULATIVE_DISTANCE).greater(f32::EPSILON * extent.reach);
        let padding = Vec3::splat(extent.rounding + self.swing + margin);
        let (middle, half) = (rotation * extent.middle, rotation.abs() * extent.half);
        let (behind, ahead) = (self.shift.min(Vec3::ZERO) - padding, self.shift.max(Vec3::ZERO) + padding);
        Bounds::new(self.position, middle - half + behind, middle + half + ahead)
    }

    /// The box round all that is near a box in the body's frame, at the start.
    pub fn bounds_of(&self, local: &Aabb) -> Bounds {
        let rotation = Matrix::from_rotation(self.rotation);
        let (middle, half) = (rotation * local.centre(), rotation.abs() * (local.size() * 0.5));
        Bounds::new(self.position, middle - half, middle + half).padded()
    }

    /// Where the body's origin is at the end, and how it is turned.
    #[inline(always)]
    pub fn end(&self, definition: &Definition) -> (Position, Quat) {
        let turned = (self.turn != Vec3::ZERO)
            .then(|| (Quat::from_scaled_axis(self.turn) * self.rotation).normalize().flushed());
        self.end_turned_to(definition, turned.unwrap_or(self.rotation))
    }

    #[inline(always)]
    pub(super) fn end_turned_to(&self, definition: &Definition, rotation: Quat) -> (Position, Quat) {
        (
            self.position
                + (self.shift + (definition.centre_offset(self.rotation) - definition.centre_offset(rotation))),
            rotation,
        )
    }

    /// One of the body's parts on this path, as seen from `origin`.
    #[inline]
    pub fn sweep<'a>(&self, definition: &Definition, part: &'a Part, origin: Position) -> Sweep<'a> {
        let offset = self.position.offset_from(origin);
        let centre = offset + definition.centre_offset(self.rotation).widen();
        Sweep { shape: part.placed(offset, self.rotation), centre, travel: self.shift, turn: self.turn }
    }
}

#[inline(always)]
fn swing(definition: &Definition, turn: Vec3) -> f32 {
    turn.length().lesser(2.0) * definition.extent.swing
}
