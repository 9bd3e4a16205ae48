//! Who is in the match, and how the rest go on when a player falls silent.
//!
//! GGRS can drop a player itself, but panics if two of the rest have had different amounts of that player's input. So
//! they *regroup* instead: each offers its confirmed state, all take the latest, and they start a session without them.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use anyhow::Result;
use ggrs::{DesyncDetection, P2PSession, PlayerType, SessionBuilder};
use samestep::Tick;
use samestep::rollback::{GgrsConfig, Timeline};
use serde::{Deserialize, Serialize};

use crate::game::{Duel, Pad};
use crate::link::Link;

pub type Session = P2PSession<GgrsConfig<Pad, usize>>;
pub type Players = BTreeSet<usize>;

/// The state from which one peer would have these players go on.
#[derive(Clone, Serialize, Deserialize)]
pub struct Offer {
    players: Players,
    tick: Tick,
    state: Vec<u8>,
}

pub struct Roster {
    own: usize,
    /// It only ever shrinks.
    players: Players,
    /// Those that are for these players, by who made them.
    offers: BTreeMap<usize, Offer>,
    is_regrouping: bool,
}

impl Roster {
    pub fn new(own: usize, players: usize) -> Self {
        Self { own, players: (0..players).collect(), offers: BTreeMap::new(), is_regrouping: false }
    }

    pub fn others(&self) -> impl Iterator<Item = usize> {
        self.players.iter().copied().filter(|&player| player != self.own)
    }

    pub fn is_regrouping(&self) -> bool {
        self.is_regrouping
    }

    pub fn own_offer(&self) -> Option<&Offer> {
        self.offers.get(&self.own)
    }

    /// Starts to regroup, unless everyone stays.
    pub fn keep(&mut self, stays: impl Fn(usize) -> bool, timeline: &Timeline<Duel>) -> Result<()> {
        if !self.others().all(&stays) {
            self.players.retain(|&player| player == self.own || stays(player));
            let tick = timeline.confirmed_tick();
            let offer = Offer { players: self.players.clone(), tick, state: timeline.export(tick)? };
            (self.offers, self.is_regrouping) = ([(self.own, offer)].into(), true);
        }
        Ok(())
    }

    pub fn consider(&mut self, from: usize, offer: Offer, timeline: &Timeline<Duel>) -> Result<()> {
        self.keep(|player| offer.players.contains(&player), timeline)?;
        if offer.players == self.players {
            self.offers.insert(from, offer);
        }
        Ok(())
    }

    /// Joins the latest offer once all have come, and returns whether it did. Then no peer loses a confirmed tick.
    pub fn regroup(&mut self, timeline: &mut Timeline<Duel>) -> Result<bool> {
        let is_ready = self.is_regrouping && self.offers.len() == self.players.len();
        let Some(offer) = self.offers.values().max_by_key(|offer| offer.tick).filter(|_| is_ready) else {
            return Ok(false);
        };
        timeline.join(&offer.state)?;
        let mut gone = (0..timeline.players()).filter(|player| !self.players.contains(player));
        gone.try_for_each(|player| timeline.disconnect(player, offer.tick))?;
        self.is_regrouping = false;
        Ok(true)
    }

    /// A session's handles are the connected players, in order.
    pub fn own_handle(&self) -> usize {
        self.players.range(..self.own).count()
    }

    pub fn start_session(&self, link: &Link) -> Result<Session> {
        let mut builder = SessionBuilder::new()
            .with_num_players(self.players.len())?
            .with_input_delay(2)
            .with_desync_detection_mode(DesyncDetection::On { interval: 10 })
            .with_disconnect_timeout(Duration::from_secs(86_400));
        for (handle, &player) in self.players.iter().enumerate() {
            let kind = if player == self.own { PlayerType::Local } else { PlayerType::Remote(player) };
            builder = builder.add_player(kind, handle)?;
        }
        Ok(builder.start_p2p_session(link.for_session(&self.players))?)
    }
}
