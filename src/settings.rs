//! What a world is made with, and the times that follow from it.

use serde::{Deserialize, Serialize};

use crate::error::{check_range, check_vector};
use crate::math::Vec3;
use crate::tolerances::SLEEP_TIME;
use crate::{Error, float_mode, limits};

/// The settings of a world. They are part of its state, so peers must agree on them.
///
/// ```
/// use samestep::{Settings, World};
///
/// let on_the_moon = World::with_settings(Settings::default().rate(120.0).gravity([0.0, -1.6, 0.0]))?;
/// # Ok::<(), samestep::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[must_use]
#[non_exhaustive]
pub struct Settings {
    /// Ticks per second, from 1 to 10,000. The default is 60.
    pub rate: f32,
    /// Solver substeps in a tick, from 1 to 64. More make tall stacks and heavy loads stiffer. The default is 4.
    pub substeps: u32,
    /// In m/s². The default is 9.81 downwards.
    pub gravity: Vec3,
    /// Whether bodies at rest fall asleep, after which they cost nothing. The default is that they do.
    pub sleep: bool,
    /// Colliders that strike faster than this, in m/s, make an [`Event::Hit`](crate::Event::Hit). The default is 1.
    pub hit_speed: f32,
}

impl Default for Settings {
    fn default() -> Self {
        Self { rate: 60.0, substeps: 4, gravity: Vec3::new(0.0, -9.81, 0.0), sleep: true, hit_speed: 1.0 }
    }
}

impl Settings {
    /// Sets the field of this name.
    pub fn rate(self, rate: f32) -> Self {
        Self { rate, ..self }
    }

    /// Sets the field of this name.
    pub fn substeps(self, substeps: u32) -> Self {
        Self { substeps, ..self }
    }

    /// Sets the field of this name.
    pub fn gravity(self, gravity: impl Into<Vec3>) -> Self {
        Self { gravity: gravity.into(), ..self }
    }

    /// Sets the field of this name.
    pub fn sleep(self, sleep: bool) -> Self {
        Self { sleep, ..self }
    }

    /// Sets the field of this name.
    pub fn hit_speed(self, hit_speed: f32) -> Self {
        Self { hit_speed, ..self }
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        float_mode::check()?;
        check_range("rate", self.rate, limits::RATE)?;
        check_range("substeps", self.substeps, limits::SUBSTEPS)?;
        check_range("hit_speed", self.hit_speed, limits::HIT_SPEED)?;
        check_vector("gravity", self.gravity, limits::GRAVITY)
    }

    pub(crate) fn timing(&self) -> Timing {
        let tick = 1.0 / self.rate;
        Timing {
            tick,
            substep: tick / self.substeps as f32,
            substeps: self.substeps,
            gravity: self.gravity.flushed(),
            sleep_ticks: self.sleep.then_some(((SLEEP_TIME * self.rate) as u16).max(2)),
            hit_speed: self.hit_speed,
        }
    }
}

/// The settings in the form that a step uses.
#[derive(Clone, Copy)]
pub(crate) struct Timing {
    /// In seconds.
    pub tick: f32,
    /// In seconds.
    pub substep: f32,
    pub substeps: u32,
    pub gravity: Vec3,
    /// How long a body rests before it may sleep, if it ever may.
    pub sleep_ticks: Option<u16>,
    pub hit_speed: f32,
}
