//! Which tick should be on the screen, and how that moves with time.

use samestep::Tick;

/// Against real time.
pub const SPEEDS: [f32; 9] = [0.02, 0.05, 0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0];
/// Time that cannot be made up within this many seconds is dropped, so that a heavy scene plays slowly and smoothly.
const MOST_OWED: f32 = 0.1;

#[derive(Clone, Copy)]
pub struct Playhead {
    pub tick: Tick,
    pub first: Tick,
    pub last: Tick,
    pub is_playing: bool,
    /// One of [`SPEEDS`].
    pub speed: f32,
    /// Whether playing goes on past the last tick, which then moves with it.
    pub is_endless: bool,
    /// In ticks.
    owed: f32,
}

impl Playhead {
    pub fn new([first, last]: [Tick; 2]) -> Self {
        Self { tick: first, first, last, is_playing: false, speed: 1.0, is_endless: false, owed: 0.0 }
    }

    /// Pauses at the nearest tick that there is.
    pub fn seek(&mut self, tick: Tick) {
        (self.tick, self.is_playing, self.owed) = (tick.clamp(self.first, self.last), false, 0.0);
    }

    pub fn step(&mut self, ticks: i64) {
        self.seek(Tick(self.tick.0.saturating_add_signed(ticks)));
    }

    pub fn change_speed(&mut self, notches: isize) {
        let place = SPEEDS.partition_point(|&speed| speed < self.speed).saturating_add_signed(notches);
        self.speed = SPEEDS[place.min(SPEEDS.len() - 1)];
    }

    /// Lets time pass. It moves on only if `is_ready`, when the tick that it asked for is on the screen.
    pub fn advance(&mut self, seconds: f32, rate: f32, is_ready: bool) {
        if !self.is_playing {
            return;
        }
        let pace = rate * self.speed;
        self.owed = (self.owed + seconds * pace).min(1.0 + MOST_OWED * pace);
        if is_ready {
            (self.tick.0, self.owed) = (self.tick.0 + self.owed as u64, self.owed.fract());
            if self.is_endless {
                self.last = self.last.max(self.tick);
            } else if self.tick >= self.last {
                self.seek(self.last);
            }
        }
    }
}
