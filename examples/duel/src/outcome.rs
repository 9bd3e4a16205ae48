//! How a match went for one peer.

use std::fmt;
use std::path::PathBuf;

use samestep::rollback::{Status, Timeline, TimelineStats};
use samestep::{Digest, Tick};
use serde::{Deserialize, Serialize};

use crate::game::Duel;

#[derive(Serialize, Deserialize)]
pub struct Outcome {
    pub player: usize,
    pub points: i32,
    pub rollbacks: u64,
    pub undone_ticks: u64,
    pub stalls: u64,
    pub events: EventCounts,
    pub ending: Ending,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct EventCounts {
    pub predicted: u64,
    pub confirmed: u64,
    pub cancelled: u64,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum Ending {
    /// All who were still connected had this checksum at the last tick.
    InSync {
        tick: Tick,
        checksum: Digest,
    },
    /// Checksums differed at this tick.
    Desynced {
        tick: Tick,
        report: PathBuf,
    },
    Left {
        tick: Tick,
    },
}

impl Outcome {
    pub fn new(player: usize, timeline: &Timeline<Duel>, events: EventCounts, ending: Ending) -> Self {
        let TimelineStats { rollbacks, undone_ticks, stalls, .. } = timeline.stats();
        Self {
            player,
            points: timeline.game_state().players[player].points,
            rollbacks,
            undone_ticks,
            stalls,
            events,
            ending,
        }
    }
}

impl EventCounts {
    pub fn count(&mut self, status: Status) {
        match status {
            Status::Predicted => self.predicted += 1,
            Status::Confirmed => self.confirmed += 1,
            Status::Cancelled => self.cancelled += 1,
        }
    }
}

impl Ending {
    pub fn has_left(&self) -> bool {
        matches!(self, Self::Left { .. })
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { player, points, rollbacks, undone_ticks, stalls, events, .. } = self;
        let EventCounts { predicted, confirmed, cancelled } = events;
        write!(formatter, "player {player}: score {points}; {rollbacks} rollbacks over {undone_ticks} ticks, ")?;
        write!(formatter, "{stalls} stalls; events {predicted} predicted, {confirmed} confirmed, {cancelled} cancelled")
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::InSync { tick, .. } => write!(formatter, "in sync at tick {tick}"),
            Self::Desynced { tick, report } => {
                write!(formatter, "checksums differ at tick {tick}; the report is {}", report.display())
            }
            Self::Left { tick } => write!(formatter, "left at tick {tick}"),
        }
    }
}
