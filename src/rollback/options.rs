//! The sizes of a timeline. None of them can change a confirmed state, so peers may differ in all but the players.

use crate::error::check_range;
use crate::{Error, Resimulation};

/// How many players a [`Timeline`](super::Timeline) has, how far it predicts, and how much it keeps.
///
/// ```
/// use samestep::rollback::Options;
///
/// let rollback = Options::new(4);
/// let lockstep = Options::new(4).prediction(0);
/// let client = Options::new(16).prediction(30).history(120);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Options {
    pub(super) players: usize,
    pub(super) prediction: u32,
    pub(super) history: u32,
    pub(super) event_tolerance: u32,
    pub(super) resimulation: Resimulation,
}

impl Options {
    /// For a match of 1 to 1,024 players, counting those who may join later.
    pub fn new(players: usize) -> Self {
        Self { players, prediction: 8, history: 90, event_tolerance: 2, resimulation: Resimulation::Selective }
    }

    /// How many ticks the present may be ahead of the confirmed tick, up to 1,024. Zero is lockstep, and the default
    /// is 8. A GGRS session has its own limit, which holds instead.
    pub fn prediction(self, ticks: u32) -> Self {
        Self { prediction: ticks, ..self }
    }

    /// How many ticks before the confirmed one are kept, up to 1,048,576: for desync reports, recorders, differences and
    /// queries of the past. The default is 90.
    pub fn history(self, ticks: u32) -> Self {
        Self { history: ticks, ..self }
    }

    /// By how many ticks a correction may move an event and leave it the same event, up to 1,024. The default is 2.
    pub fn event_tolerance(self, ticks: u32) -> Self {
        Self { event_tolerance: ticks, ..self }
    }

    /// How a rollback simulates its ticks again. The default is [selectively](Resimulation::Selective).
    pub fn resimulation(self, resimulation: Resimulation) -> Self {
        Self { resimulation, ..self }
    }

    pub(super) fn check(&self, lookback: u32) -> Result<(), Error> {
        check_range("the number of players", self.players as f64, 1.0..=1024.0)?;
        check_range("prediction", self.prediction, 0.0..=1024.0)?;
        check_range("history", self.history, 0.0..=1_048_576.0)?;
        check_range("event_tolerance", self.event_tolerance, 0.0..=1024.0)?;
        check_range("the game's lookback", lookback, 0.0..=256.0)
    }
}
