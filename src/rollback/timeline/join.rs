//! Sending a confirmed state to another peer, and taking one. Bytes are checked in full before anything changes.

use super::Timeline;
use crate::Tick;
use crate::rollback::inputs::Track;
use crate::rollback::transfer::{Letter, Transfer};
use crate::rollback::{Game, Moment, RollbackError};

impl<G: Game> Timeline<G> {
    /// About a hundred bytes that say which match this is, to send to each peer before it starts.
    pub fn handshake(&self) -> Vec<u8> {
        self.terms.handshake()
    }

    /// Compares a peer's [handshake](Self::handshake) with this timeline's.
    ///
    /// # Errors
    /// [`RollbackError::Mismatch`], with the first thing that differs; or [`RollbackError::Engine`] for bytes that are
    /// foreign, newer or damaged.
    pub fn check_handshake(&self, theirs: &[u8]) -> Result<(), RollbackError> {
        self.terms.check_handshake(theirs)
    }

    /// The world and the game's state at a confirmed tick, as bytes for [`Self::join`] or [`Self::reconcile`]. They leave
    /// out the level's geometry, and all else that is still as the level had it. They say who is connected, at that
    /// tick and later. They hold no events, so a peer that has been playing wants [`Self::export_since`].
    ///
    /// # Errors
    /// As for [`Self::moment`], [`RollbackError::NotConfirmed`] and [`RollbackError::Unserialisable`].
    pub fn export(&self, tick: Tick) -> Result<Vec<u8>, RollbackError> {
        self.transfer(tick)?.write(&self.terms, &self.level, None)
    }

    /// As [`Self::export`], but as a difference from an earlier tick that the other peer has too, and with the events
    /// between the two.
    ///
    /// # Errors
    /// As for [`Self::export`], for either tick or one between. The base must not be the later of the two.
    pub fn export_since(&self, base: Tick, tick: Tick) -> Result<Vec<u8>, RollbackError> {
        let (mut transfer, first) = (self.transfer(tick)?, self.window.first_tick());
        if base > tick {
            return Err(RollbackError::OutsideWindow { tick: base, first, last: tick });
        }
        let base = self.moment(base)?;
        for tick in (base.tick().0 + 1..=tick.0).map(Tick) {
            transfer.events.extend(self.moment(tick)?.events().map(|event| (tick, event)));
        }
        transfer.write(&self.terms, &self.level, Some(base))
    }

    /// Takes a peer's [exported](Self::export) state and [restarts](Self::restart) from it: to join late, or to recover
    /// from a desync.
    ///
    /// # Errors
    /// As for [`Self::check_handshake`], so also for another level or simulation version. For a difference, as for
    /// [`Self::moment`] at its base, and [`RollbackError::WrongBase`].
    pub fn join(&mut self, bytes: &[u8]) -> Result<(), RollbackError> {
        let letter = Letter::open(bytes, &self.terms)?;
        let tick = letter.tick();
        self.adopt(letter)?;
        self.restart(tick)
    }

    /// Takes a server's [exported](Self::export) state as confirmed. If the prediction for that tick was wrong, it
    /// simulates on from there to the present, with the inputs that it has. A state that is no newer than the last is
    /// ignored, so they may arrive in any order. The ticks between it and the confirmed one were only guessed, and
    /// become [skipped](RollbackError::Skipped).
    ///
    /// A [difference](Self::export_since) brings the server's events, which decide those that were predicted. A whole
    /// state confirms them if it is as predicted, and cancels them if not.
    ///
    /// # Errors
    /// As for [`Self::join`] and [`Self::advance`].
    pub fn reconcile(&mut self, bytes: &[u8]) -> Result<(), RollbackError> {
        let (letter, present) = (Letter::open(bytes, &self.terms)?, self.tick());
        let tick = letter.tick();
        if tick <= self.start || tick < self.window.first_tick() {
            return Ok(());
        }
        if let Some(end) = self.end.filter(|&end| tick > end) {
            return Err(RollbackError::TooFarAhead { tick, limit: end });
        }
        self.adopt(letter)?;
        self.run_to(present.max(tick))
    }

    fn transfer(&self, tick: Tick) -> Result<Transfer<G>, RollbackError> {
        let Moment { still, earlier, state, .. } = self.confirmed_moment(tick)?;
        let later = |(player, track): (u32, &Track<_>)| {
            Vec::from_iter(track.connections_after(tick).map(|(from, is_connected)| (player, from, is_connected)))
        };
        Ok(Transfer {
            moment: Moment::new(still.clone(), earlier.clone(), state.clone()),
            connections: self.tracks.iter().map(|track| track.is_connected(tick)).collect(),
            later_connections: (0..).zip(&self.tracks).flat_map(later).collect(),
            events: Vec::new(),
        })
    }

    /// Makes a transferred moment the confirmed one. The present moves there, unless it followed from an equal one.
    fn adopt(&mut self, letter: Letter<'_>) -> Result<(), RollbackError> {
        let (tick, base) = (letter.tick(), letter.base());
        let own_base = base.map(|base| self.moment(base)).transpose()?;
        let Transfer { moment, connections, later_connections, events } =
            letter.read(&self.game, &self.level, own_base)?;
        let is_as_predicted = self.moment(tick).is_ok_and(|own| own.has_same_future(&moment));

        // Up to here this peer's own run stands, and after it the sender's events do.
        let trusted = match base {
            Some(base) => base,
            None if is_as_predicted => tick,
            None => self.confirmed.min(tick),
        };
        if !is_as_predicted {
            // If a confirmed tick was wrong, so may be all that this peer has confirmed since the base.
            let kept = if tick <= self.confirmed { trusted } else { self.confirmed };
            self.note_going_back(tick);
            self.world.restore(moment.world());
            self.window.graft(kept, moment);
        } else if tick > self.confirmed {
            // Wrong guesses can lead to the right state, so neither they nor the ticks on the way count as confirmed.
            if tick == self.tick() {
                self.world.restore(moment.world());
            }
            self.window.splice(self.confirmed, moment);
        }
        self.ledger.rewind(trusted);
        let own = self.window.after(tick).flat_map(|later| later.events().map(|event| (later.tick(), event)));
        for (tick, event) in events.into_iter().chain(own) {
            self.ledger.record(tick, event, |a, b| self.game.is_same_event(a, b));
        }

        for (track, is_connected) in self.tracks.iter_mut().zip(connections) {
            track.set_connected(tick, is_connected);
        }
        for (player, from, is_connected) in later_connections {
            self.tracks[player as usize].set_connected(from, is_connected);
        }
        (self.start, self.confirmed) = (tick, tick);
        self.settle(tick);
        Ok(())
    }
}
