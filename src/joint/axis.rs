//! One way in which a joint can move, and what acts on it. Every kind of joint is described with these.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::Spring;

/// What acts on one degree of freedom. Its units are metres and newtons, or radians and newton-metres.
///
/// ```
/// use samestep::joint::{Axis, Spring};
///
/// let saloon_door = Axis::FREE.limits(-1.5..=1.5).spring(Spring::new(0.8, 0.2)).friction(0.5);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[must_use]
pub struct Axis {
    /// Whether it is held at zero. All else is then idle.
    pub is_locked: bool,
    /// How far it may go.
    pub limits: Option<Limits>,
    /// Pulls it to [`Self::rest`].
    pub spring: Option<Spring>,
    /// Where the spring is slack.
    pub rest: f32,
    /// Drives it.
    pub motor: Option<Motor>,
    /// The force that it takes to move it at all.
    pub friction: f32,
}

impl Axis {
    /// Nothing acts on it. This is the default.
    pub const FREE: Self = Self { is_locked: false, limits: None, spring: None, rest: 0.0, motor: None, friction: 0.0 };
    /// It does not move.
    pub const LOCKED: Self = Self { is_locked: true, ..Self::FREE };

    /// Sets [`Self::limits`](#structfield.limits).
    pub fn limits(self, limits: impl Into<Limits>) -> Self {
        Self { limits: Some(limits.into()), ..self }
    }

    /// Sets [`Self::spring`](#structfield.spring).
    pub const fn spring(self, spring: Spring) -> Self {
        Self { spring: Some(spring), ..self }
    }

    /// Sets [`Self::rest`](#structfield.rest).
    pub const fn rest(self, rest: f32) -> Self {
        Self { rest, ..self }
    }

    /// Sets [`Self::motor`](#structfield.motor).
    pub const fn motor(self, motor: Motor) -> Self {
        Self { motor: Some(motor), ..self }
    }

    /// Sets [`Self::friction`](#structfield.friction).
    pub const fn friction(self, friction: f32) -> Self {
        Self { friction, ..self }
    }

    pub(super) fn target(&self) -> Option<f32> {
        self.motor?.target
    }
}

/// The range of an axis. Either end may be infinite, and an angle's range may span many turns.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[must_use]
pub struct Limits {
    /// The lower end.
    pub min: f32,
    /// The upper end.
    pub max: f32,
    /// What pushes back beyond the ends, unless they are hard.
    pub spring: Option<Spring>,
}

impl Limits {
    /// Hard limits.
    pub const fn new(min: f32, max: f32) -> Self {
        Self { min, max, spring: None }
    }

    /// Makes the ends give, against a spring.
    pub const fn soft(self, spring: Spring) -> Self {
        Self { spring: Some(spring), ..self }
    }
}

impl From<RangeInclusive<f32>> for Limits {
    fn from(range: RangeInclusive<f32>) -> Self {
        Self::new(*range.start(), *range.end())
    }
}

/// Drives an axis at a speed, or to a target.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[must_use]
pub struct Motor {
    /// The speed that it keeps. With a target, this is the speed of the target, which it then follows without lag.
    pub speed: f32,
    /// Where it drives to. An angle counts whole turns.
    pub target: Option<f32>,
    /// How hard it pulls to the target.
    pub spring: Spring,
    /// The most that it pulls. It may be infinite.
    pub max_force: f32,
}

impl Motor {
    /// A motor that keeps a speed.
    pub fn velocity(speed: f32, max_force: f32) -> Self {
        Self { speed, target: None, spring: Spring::default(), max_force }
    }

    /// A motor that goes to a target, with the default spring.
    pub fn position(target: f32, max_force: f32) -> Self {
        Self { target: Some(target), ..Self::velocity(0.0, max_force) }
    }

    /// Sets [`Self::speed`](#structfield.speed).
    pub const fn speed(self, speed: f32) -> Self {
        Self { speed, ..self }
    }

    /// Sets [`Self::spring`](#structfield.spring).
    pub const fn spring(self, spring: Spring) -> Self {
        Self { spring, ..self }
    }
}
