//! Who is in the match, and how the rest go on when a player falls silent.
//!
//! GGRS can drop a player itself, but panics if two of the rest have had different amounts of that player's input. So
//! they *regroup* instead: each offers its confirmed tick, whoever has the latest sends that state, and they start a
//! session without the silent one. The state is a difference from the earliest offer, so that it brings the events
//! between.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use anyhow::Result;
use ggrs::{DesyncDetection, P2PSession, PlayerType, SessionBuilder};
use samestep::rollback::{GgrsConfig, Moment, Timeline};
use samestep::{Digest, Tick};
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
    checksum: Digest,
    /// Only the latest offer has one, and only once its maker has heard all the others.
    state: Option<Vec<u8>>,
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
            let checksum = timeline.moment(tick)?.hash()?;
            let offer = Offer { players: self.players.clone(), tick, checksum, state: None };
            (self.offers, self.is_regrouping) = ([(self.own, offer)].into(), true);
        }
        Ok(())
    }

    pub fn consider(&mut self, from: usize, offer: Offer, timeline: &Timeline<Duel>) -> Result<()> {
        self.keep(|player| offer.players.contains(&player), timeline)?;
        if offer.players == self.players && (offer.state.is_some() || !self.offers.contains_key(&from)) {
            self.offers.insert(from, offer);
        }
        Ok(())
    }

    /// Goes on from the latest offer once all have come, and returns whether it did. Then no peer loses a confirmed
    /// tick.
    pub fn regroup(&mut self, timeline: &mut Timeline<Duel>) -> Result<bool> {
        let is_ready = self.is_regrouping && self.offers.len() == self.players.len();
        let Some((&maker, latest)) = self.offers.iter().max_by_key(|(_, offer)| offer.tick).filter(|_| is_ready) else {
            return Ok(false);
        };
        let mut latest = latest.clone();
        if maker == self.own {
            latest.state = Some(self.export(latest.tick, timeline)?);
            self.offers.insert(maker, latest.clone());
        }
        let Some(state) = &latest.state else { return Ok(false) };
        if self.own_offer().is_some_and(|own| own.checksum == latest.checksum) {
            timeline.restart(latest.tick)?;
        } else {
            timeline.join(state)?;
        }
        let mut gone = (0..timeline.players()).filter(|player| !self.players.contains(player));
        gone.try_for_each(|player| timeline.disconnect(player, latest.tick))?;
        self.is_regrouping = false;
        Ok(true)
    }

    /// A whole state has no events, so it is sent only if some offer is of a state that this peer has not had.
    fn export(&self, tick: Tick, timeline: &Timeline<Duel>) -> Result<Vec<u8>> {
        let is_shared = |offer: &Offer| timeline.moment(offer.tick).and_then(Moment::hash) == Ok(offer.checksum);
        let base = self.offers.values().map(|offer| offer.tick).min().filter(|_| self.offers.values().all(is_shared));
        let difference = base.and_then(|base| timeline.export_since(base, tick).ok());
        Ok(difference.map_or_else(|| timeline.export(tick), Ok)?)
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

#[cfg(test)]
mod tests {
    use samestep::rollback::{Delivery, Status};

    use super::*;
    use crate::game::{self, Cue};

    /// A survivor that has had the inputs of player 1, who fires at tick 7, only before this tick.
    fn survivor(own: usize, heard: u64) -> Result<(Roster, Timeline<Duel>, Vec<Delivery<Cue>>)> {
        let (mut roster, mut timeline, mut deliveries) = (Roster::new(own, 3), game::start(3, None)?, Vec::new());
        for tick in 0..12 {
            for player in (0..3).filter(|&player| player != 1 || tick < heard) {
                timeline.confirm_input(
                    player,
                    Tick(tick),
                    Pad { fires: (player, tick) == (1, 7), ..Pad::default() },
                )?;
            }
            deliveries.extend(timeline.advance()?);
        }
        roster.keep(|player| player != 1, &timeline)?;
        Ok((roster, timeline, deliveries))
    }

    #[test]
    fn a_survivor_who_is_behind_confirms_the_events_that_it_missed() -> Result<()> {
        let mut survivors = [survivor(0, 10)?, survivor(2, 6)?];
        for (from, to) in [(0, 1), (1, 0), (0, 1)] {
            let (sender, offer) = (survivors[from].0.own, survivors[from].0.own_offer().unwrap().clone());
            let (roster, timeline, _) = &mut survivors[to];
            roster.consider(sender, offer, timeline)?;
            roster.regroup(timeline)?;
        }
        let [ahead, behind] = survivors.map(|(roster, mut timeline, mut deliveries)| {
            assert!(!roster.is_regrouping() && timeline.confirmed_tick() == Tick(10));
            deliveries.extend(timeline.resimulate().unwrap());
            deliveries.retain(|delivery| delivery.status == Status::Confirmed);
            Vec::from_iter(deliveries.into_iter().map(|delivery| (delivery.tick, delivery.event)))
        });
        assert!(ahead.iter().any(|&(tick, _)| tick == Tick(8)), "the shot is created");
        assert_eq!(ahead, behind);
        Ok(())
    }
}
