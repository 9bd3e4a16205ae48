//! Turns real time into whole ticks, after Glenn Fiedler's accumulator. It reads no clock itself, so it runs anywhere.

use std::time::Duration;

use crate::error::check_range;
use crate::{Error, limits};

/// How much slower time runs for each tick of lead. That halves a lead in 35 ticks, slowly enough for a measurement
/// which is averaged over half a second.
const EASING: f64 = 0.02;
/// The lead beyond which it slows no further. Players notice more than a tenth.
const MOST_LEAD: i32 = 5;

/// Says how many ticks each displayed frame should advance, and how far between two ticks to draw.
///
/// ```
/// use std::time::Duration;
///
/// let mut clock = samestep::rollback::Clock::new(100.0)?;
/// assert_eq!(clock.advance(Duration::from_millis(25), 0), 2);
/// assert_eq!(clock.fraction(), 0.5);
/// # Ok::<(), samestep::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Clock {
    rate: f64,
    catch_up: u32,
    /// The part of a tick that has passed and has not been run, in billionths. Whole numbers of them add up exactly.
    owed: f64,
}

const TICK: f64 = 1e9;

impl Clock {
    /// A clock with this many ticks per second: the world's [`rate`](crate::Settings::rate).
    ///
    /// # Errors
    /// [`Error::OutOfRange`] unless that is from 1 to 10,000.
    pub fn new(rate: f32) -> Result<Self, Error> {
        check_range("rate", rate, limits::RATE)?;
        let rate = f64::from(rate);
        Ok(Self { rate, catch_up: ((rate / 15.0).ceil() as u32).max(2), owed: 0.0 })
    }

    /// Sets the most ticks that one frame runs, which is at least 1. The default keeps up with 15 frames a second: 4 at a
    /// rate of 60. Time beyond it is dropped, so that one slow frame does not make the next slower still.
    #[must_use]
    pub fn catch_up(self, ticks: u32) -> Self {
        Self { catch_up: ticks.max(1), ..self }
    }

    /// How many ticks to run for the time since the last call.
    ///
    /// `ticks_ahead` is this peer's lead on the others, such as GGRS's `frames_ahead`. Each tick of it slows time by 2%,
    /// down to 90%. A peer that is behind keeps its pace, since the others ease off for it.
    pub fn advance(&mut self, elapsed: Duration, ticks_ahead: i32) -> u32 {
        let pace = 1.0 - EASING * f64::from(ticks_ahead.clamp(0, MOST_LEAD));
        let owed = self.owed + elapsed.as_nanos() as f64 * self.rate * pace;
        self.owed = owed % TICK;
        (((owed - self.owed) / TICK) as u32).min(self.catch_up)
    }

    /// How much of the next tick's time has passed, from 0 to 1.
    pub fn fraction(&self) -> f32 {
        (self.owed / TICK) as f32
    }
}
