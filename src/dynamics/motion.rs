//! The part of a body that stepping changes. It is always finite and within the limits.

use serde::{Deserialize, Serialize};

use super::{BodyKind, Definition};
use crate::broad_phase::Bounds;
use crate::error::check_range;
use crate::math::{Fixed, Matrix, Position, Quat, Real, Vec3};
use crate::settings::Timing;
use crate::tolerances::{SLEEP_SPEED, SPECULATIVE_DISTANCE};
use crate::{BodyId, Error, limits};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Motion {
    pub id: BodyId,
    /// Of the body's origin.
    pub position: Position,
    pub rotation: Quat,
    /// Of the centre of mass, in m/s.
    pub velocity: Vec3,
    /// In rad/s.
    pub angular_velocity: Vec3,
    /// For how many ticks the body has been slow enough to sleep.
    pub rest_ticks: u32,
    /// Teleported since the last step, so its manifolds are out of date.
    pub is_moved: bool,
    /// Spawned since the last step, so any contacts under its id were another body's.
    pub is_new: bool,
    /// Stopped at the edge of the world.
    pub is_frozen: bool,
}

impl Motion {
    pub fn is_still(&self) -> bool {
        self.velocity == Vec3::ZERO && self.angular_velocity == Vec3::ZERO
    }

    pub fn stop(&mut self) {
        (self.velocity, self.angular_velocity) = (Vec3::ZERO, Vec3::ZERO);
    }

    pub fn set_velocity(&mut self, definition: &Definition, velocity: Vec3) -> Result<(), Error> {
        self.velocity = self.check_speed(definition, "velocity", velocity, limits::SPEED)?;
        Ok(())
    }

    pub fn set_angular_velocity(&mut self, definition: &Definition, velocity: Vec3) -> Result<(), Error> {
        let velocity = self.check_speed(definition, "angular_velocity", velocity, limits::ANGULAR_SPEED)?;
        self.angular_velocity = if definition.nature.lock_rotation { Vec3::ZERO } else { velocity };
        Ok(())
    }

    fn check_speed(
        &self,
        definition: &Definition,
        field: &'static str,
        velocity: Vec3,
        limit: f32,
    ) -> Result<Vec3, Error> {
        let speed = velocity.widen().length();
        // A velocity that the cap has shortened can be an ulp or two over it, and must be accepted back.
        let is_capped = speed <= f64::from(limit) * (1.0 + 1e-6);
        if !is_capped {
            check_range(field, speed, 0.0..=limit.into())?;
        }
        match definition.nature.kind {
            _ if speed == 0.0 => Ok(Vec3::ZERO),
            _ if self.is_frozen => Err(Error::Frozen { body: self.id }),
            kind @ BodyKind::Static => Err(Error::WrongKind { kind, refused: field }),
            _ => Ok(velocity.flushed()),
        }
    }

    /// Refuses a motion that no command or step could have left.
    pub fn check(&self, definition: &Definition) -> Result<(), Error> {
        let mut copy =
            Self { position: check_position(self.position)?, rotation: check_rotation(self.rotation)?, ..*self };
        copy.set_velocity(definition, self.velocity)?;
        copy.set_angular_velocity(definition, self.angular_velocity)?;
        if copy == *self && self.id != BodyId::NONE {
            Ok(())
        } else {
            Err(Error::damaged("a body's motion is not valid"))
        }
    }

    /// How far the centre goes in this tick if nothing stops it.
    #[inline(always)]
    pub fn travel(&self, definition: &Definition, timing: &Timing) -> Vec3 {
        let fall = if definition.is_dynamic() { timing.gravity * timing.tick } else { Vec3::ZERO };
        (self.velocity + fall) * timing.tick
    }

    /// The most that turning moves any of the body's surface in this tick.
    #[inline(always)]
    pub fn swing(&self, definition: &Definition, timing: &Timing) -> f32 {
        if definition.extent.swing == 0.0 || self.angular_velocity == Vec3::ZERO {
            return 0.0;
        }
        (self.angular_velocity.length() * timing.tick).lesser(2.0) * definition.extent.swing
    }

    /// The box round all that the body may touch in this tick.
    #[inline]
    pub fn swept_bounds(&self, definition: &Definition, timing: &Timing) -> Bounds {
        self.bounds(definition, self.travel(definition, timing), self.swing(definition, timing))
    }

    pub fn resting_bounds(&self, definition: &Definition) -> Bounds {
        self.bounds(definition, Vec3::ZERO, 0.0)
    }

    #[inline(always)]
    fn bounds(&self, definition: &Definition, travel: Vec3, swing: f32) -> Bounds {
        let (extent, rotation) = (&definition.extent, Matrix::from_rotation(self.rotation));
        let padding = extent.rounding + swing + 0.5 * SPECULATIVE_DISTANCE;
        let (middle, half) = (rotation * extent.middle, rotation.abs() * extent.half + Vec3::splat(padding));
        Bounds::new(self.position, middle - half + travel.min(Vec3::ZERO), middle + half + travel.max(Vec3::ZERO))
    }

    /// Ends a tick in which the centre moved by `shift` and the body turned by the rotation vector `turn`.
    #[inline]
    pub fn advance(
        &mut self,
        definition: &Definition,
        [velocity, angular_velocity]: [Vec3; 2],
        [shift, turn]: [Vec3; 2],
        timing: &Timing,
    ) {
        self.velocity = capped(velocity, limits::SPEED);
        self.angular_velocity = capped(angular_velocity, limits::ANGULAR_SPEED);
        let shift = capped(shift, limits::SPEED * timing.tick);
        let turn = capped(turn, limits::ANGULAR_SPEED * timing.tick);

        let centre = definition.centre_offset(self.rotation);
        if turn != Vec3::ZERO {
            self.rotation = (Quat::from_scaled_axis(turn) * self.rotation).normalize().flushed();
        }
        self.position += shift + (centre - definition.centre_offset(self.rotation));
        (self.is_moved, self.is_new) = (false, false);

        if let Some(sleep_ticks) = timing.sleep_ticks {
            // Removing an overlap moves a body without leaving it any velocity.
            let speed = self.velocity.length() + self.angular_velocity.length() * definition.extent.reach;
            let rests = speed < SLEEP_SPEED && shift.length() < 2.0 * SLEEP_SPEED * timing.tick;
            self.rest_ticks = if rests { self.rest_ticks.saturating_add(1).min(sleep_ticks) } else { 0 };
        }
        let inside = within_world(self.position);
        if inside != self.position {
            (self.position, self.is_frozen) = (inside, true);
            self.stop();
        }
    }
}

#[inline(always)]
fn capped(vector: Vec3, limit: f32) -> Vec3 {
    let vector = vector.flushed();
    if vector.length_squared() <= limit * limit {
        vector
    } else {
        vector.widen().clamp_length(limit.into()).narrow().flushed()
    }
}

#[inline(always)]
fn within_world(position: Position) -> Position {
    const EDGE: i64 = (limits::WORLD as i64) << Fixed::FRAC_NBITS;
    Position::from_bits(position.to_bits().map(|bits| bits.clamp(-EDGE, EDGE)))
}

pub(crate) fn check_position(position: Position) -> Result<Position, Error> {
    if within_world(position) == position { Ok(position) } else { Err(Error::OutsideWorld) }
}

/// The rotation as the state holds it. One that is already of unit length keeps its bits.
pub(crate) fn check_rotation(rotation: Quat) -> Result<Quat, Error> {
    let length = rotation.dot(rotation).root();
    check_range("the length of the rotation", length, 1e-6..=1e6)?;
    Ok(if (length - 1.0).abs() <= 4.0 * f32::EPSILON { rotation } else { rotation.normalize() }.flushed())
}
