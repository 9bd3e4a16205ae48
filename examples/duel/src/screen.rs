//! What a peer shares with its window. The peer's loop has a thread of its own, so that a slow frame, or a window that
//! is being dragged, delays no packet.

use std::collections::VecDeque;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use samestep::Tick;
use samestep::rollback::{Delivery, EventId, Happening, Smoother, Status, Timeline};

use crate::game::{Cue, Duel, Pad};

const HEADLINES: usize = 3;

#[derive(Default)]
pub struct Screen(Mutex<Shared>);

#[derive(Default)]
pub struct Shared {
    /// From the window.
    pub pad: Pad,
    pub has_left: bool,
    /// From the peer.
    pub view: View,
    pub is_over: bool,
}

#[derive(Clone, Default)]
pub struct View {
    pub smoother: Smoother,
    pub scores: Vec<i32>,
    pub seconds_left: f32,
    pub rollbacks: u64,
    pub has_begun: bool,
    pub headlines: VecDeque<(EventId, String)>,
}

impl Screen {
    pub fn lock(&self) -> MutexGuard<'_, Shared> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The input for one tick.
    pub fn pad(&self) -> Pad {
        let pad = &mut self.lock().pad;
        Pad { fires: std::mem::take(&mut pad.fires), ..*pad }
    }

    /// A hit is told at once, and taken back if it proves false. A point is told only when it is certain.
    pub fn announce(&self, delivery: &Delivery<Cue>) {
        let Happening::Game(cue) = delivery.event else { return };
        let headlines = &mut self.lock().view.headlines;
        let headline = match (delivery.status, cue) {
            (Status::Predicted, Cue::Shot { player, by }) => format!("player {by} hits player {player}"),
            (Status::Confirmed, Cue::Fell { player, by: Some(by) }) => {
                format!("player {by} knocks player {player} off")
            }
            (Status::Confirmed, Cue::Fell { player, by: None }) => format!("player {player} walks off"),
            (Status::Cancelled, _) => return headlines.retain(|&(id, _)| id != delivery.id),
            _ => return,
        };
        headlines.push_front((delivery.id, headline));
        headlines.truncate(HEADLINES);
    }

    pub fn update(&self, timeline: &Timeline<Duel>, end: Tick, fraction: f32, elapsed: Duration) {
        let view = &mut self.lock().view;
        view.smoother.update(timeline, fraction, elapsed);
        view.scores = timeline.game_state().players.iter().map(|player| player.points).collect();
        view.seconds_left = (end.0 - timeline.tick().0) as f32 / timeline.world().settings().rate;
        (view.rollbacks, view.has_begun) = (timeline.stats().rollbacks, timeline.tick() > Tick(0));
    }
}
