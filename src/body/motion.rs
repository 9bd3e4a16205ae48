//! The part of a body that stepping changes. It is always finite and within the limits.

use serde::{Deserialize, Serialize};

use super::{Definition, Locks, Path};
use crate::error::check_range;
use crate::math::{Fixed, Position, Quat, Real, Vec3, Vector};
use crate::settings::Timing;
use crate::tolerances::{GAINING_ACCELERATION, SLEEP_SPEED};
use crate::{BodyId, BodyKind, Error, limits};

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
    pub rest_ticks: u16,
    /// For how many of the last of those it has been gaining speed.
    pub gain_ticks: u16,
    /// Teleported, changed or stopped short since its manifolds were last moved on, so they are out of date.
    pub is_moved: bool,
    /// Spawned since the last step, so any contacts under its id were another body's.
    pub is_new: bool,
    /// Stopped at the edge of the world.
    pub is_frozen: bool,
    pub glide: Glide,
}

/// A command that lasts for one step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum Glide {
    #[default]
    None,
    /// The body's velocity takes it to a target in the next step.
    ToTarget,
    /// It has arrived, and stops unless it is given another.
    Arrived,
    /// The body feels no gravity in the next step, and is then ready to sleep.
    ToSleep,
}

impl Motion {
    pub fn is_still(&self) -> bool {
        self.velocity == Vec3::ZERO && self.angular_velocity == Vec3::ZERO
    }

    pub fn stop(&mut self) {
        (self.velocity, self.angular_velocity, self.glide) = (Vec3::ZERO, Vec3::ZERO, Glide::None);
    }

    /// Ends what a command began for one step.
    #[inline]
    pub fn end_glide(&mut self) {
        match self.glide {
            Glide::Arrived => self.stop(),
            _ => self.glide = Glide::None,
        }
    }

    /// Gives up a target that the body has not set out for yet.
    pub fn call_off_glide(&mut self) {
        match self.glide {
            Glide::ToTarget => self.stop(),
            _ => self.end_glide(),
        }
    }

    /// The same body, with its count towards sleep started again.
    pub fn roused(self) -> Self {
        Self { rest_ticks: 0, gain_ticks: 0, ..self }
    }

    pub fn centre(&self, definition: &Definition) -> Position {
        self.position + definition.centre_offset(self.rotation)
    }

    pub fn set_velocity(&mut self, definition: &Definition, velocity: Vec3) -> Result<(), Error> {
        let velocity = self.check_speed(definition, "velocity", velocity, limits::SPEED)?;
        self.velocity = Locks::free(definition.nature.locks.translation, velocity);
        Ok(())
    }

    pub fn set_angular_velocity(&mut self, definition: &Definition, velocity: Vec3) -> Result<(), Error> {
        let velocity = self.check_speed(definition, "angular_velocity", velocity, limits::ANGULAR_SPEED)?;
        self.angular_velocity = Locks::free(definition.nature.locks.rotation, velocity);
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
            Err(Error::damaged_snapshot("a body's motion is not valid"))
        }
    }

    /// The way that the body goes in this tick if nothing but gravity acts on it.
    #[inline(always)]
    pub fn free_path(&self, definition: &Definition, timing: &Timing) -> Path {
        let shift = (self.velocity + definition.fall(timing.gravity) * timing.tick) * timing.tick;
        Path::new(self, definition, shift, self.angular_velocity * timing.tick)
    }

    /// Ends a tick on a path, with this rotation and these velocities. All are flushed and within the limits.
    #[inline(always)]
    pub fn advance(
        &mut self,
        definition: &Definition,
        path: &Path,
        rotation: Quat,
        velocities: [Vec3; 2],
        timing: &Timing,
    ) {
        let before = [self.velocity, self.angular_velocity];
        [self.velocity, self.angular_velocity] = velocities;
        if self.glide == Glide::ToTarget {
            self.glide = Glide::Arrived;
        }
        (self.is_moved, self.is_new) = (false, false);
        self.count_rest(before, definition, path, timing);
        self.arrive(path.end_turned_to(definition, rotation));
    }

    /// Ends the tick on a shorter path than it had. The spin turns back with the body, which keeps its energy.
    pub fn stop_short(&mut self, definition: &Definition, path: &Path) {
        let end = path.end(definition);
        if definition.precesses {
            self.angular_velocity =
                capped(end.1 * (self.rotation.inverse() * self.angular_velocity), limits::ANGULAR_SPEED);
        }
        *self = Self { is_moved: true, ..self.roused() };
        self.arrive(end);
    }

    /// Puts the body at the end of its path, or freezes it where that leaves the world.
    #[inline(always)]
    pub fn arrive(&mut self, (position, rotation): (Position, Quat)) {
        (self.position, self.rotation) = (within_world(position), rotation);
        self.is_frozen = self.position != position;
        if self.is_frozen {
            self.stop();
        }
    }

    #[inline(always)]
    fn count_rest(&mut self, before: [Vec3; 2], definition: &Definition, path: &Path, timing: &Timing) {
        let Some(sleep_ticks) = timing.sleep_ticks else { return };
        let speed = |[linear, angular]: [Vec3; 2]| linear.length() + angular.length() * definition.extent.reach;
        let now = [self.velocity, self.angular_velocity];
        // Removing an overlap moves a body without leaving it any velocity.
        let creep = 2.0 * SLEEP_SPEED * timing.tick;
        let moved = path.shift.length_squared().greater((path.turn * definition.extent.reach).length_squared());
        // A body that has just lost its support is still slow, if gravity is weak or the tick is short.
        let falls = |fall: Vec3| (now[0] - before[0]).dot(fall) > 0.9 * fall.length_squared() * timing.tick;
        if moved < creep * creep && speed(now) < SLEEP_SPEED && !falls(definition.fall(timing.gravity)) {
            let gains = speed(now) - speed(before) > GAINING_ACCELERATION * timing.tick;
            self.rest_ticks = self.rest_ticks.saturating_add(1).min(sleep_ticks);
            self.gain_ticks = if gains { self.gain_ticks.saturating_add(1) } else { 0 };
        } else {
            (self.rest_ticks, self.gain_ticks) = (0, 0);
        }
    }

    /// Whether the body would sleep if its island did. One that has gained speed for half of its rest is starting to
    /// roll or topple; a sway gains for less than that.
    #[inline]
    pub fn is_drowsy(&self, definition: &Definition, timing: &Timing) -> bool {
        let has_rested = |ticks: u16| self.rest_ticks >= ticks && self.gain_ticks < ticks / 2;
        self.glide == Glide::ToSleep || (timing.sleep_ticks.is_some_and(has_rested) && definition.nature.can_sleep)
    }
}

/// A velocity or a displacement as the state may hold it.
#[inline(always)]
pub(crate) fn capped<T: Real>(vector: Vector<T>, limit: f32) -> Vector<T> {
    vector.flushed().clamp_length(vector.x.constant(limit)).flushed()
}

#[inline(always)]
pub(crate) fn within_world(position: Position) -> Position {
    const EDGE: Fixed = Fixed::from_bits((limits::WORLD as i64) << Fixed::FRAC_NBITS);
    let within = |coordinate: Fixed| coordinate.min(EDGE).max(EDGE.wrapping_neg());
    Position::new(within(position.x), within(position.y), within(position.z))
}

pub(crate) fn check_position(position: Position) -> Result<Position, Error> {
    if within_world(position) == position { Ok(position) } else { Err(Error::OutsideWorld) }
}

/// The rotation as the state holds it. One that is already of unit length keeps its bits.
pub(crate) fn check_rotation(rotation: Quat) -> Result<Quat, Error> {
    let length = rotation.dot(rotation).root();
    check_range("the length of the rotation", length, limits::LENGTH)?;
    Ok(if (length - 1.0).abs() <= 4.0 * f32::EPSILON { rotation } else { rotation.normalize() }.flushed())
}
