//! Moving a timeline. However it is driven, it goes back only by `rewind`, on only by `simulate`, and confirms only by
//! `settle`.

use super::Timeline;
use crate::rollback::past::Still;
use crate::rollback::{Delivery, Game, RollbackError, Turn};
use crate::{Tick, limits};

impl<G: Game> Timeline<G> {
    /// Simulates again whatever the new inputs have proved wrong, goes on by one tick unless it
    /// [is stalled](Self::is_stalled), and returns the news of events since the last such call.
    ///
    /// # Errors
    /// [`RollbackError::TickFailed`] or [`RollbackError::NotOneStep`].
    pub fn advance(&mut self) -> Result<Vec<Delivery<G::Event>>, RollbackError> {
        let is_stalled = self.is_stalled();
        self.stats.stalls += u64::from(is_stalled && !self.is_at_end());
        self.run_to(Tick(self.tick().0 + u64::from(!is_stalled)))?;
        Ok(self.ledger.take())
    }

    /// As [`Self::advance`], but stays at the present tick.
    ///
    /// # Errors
    /// As for [`Self::advance`].
    pub fn resimulate(&mut self) -> Result<Vec<Delivery<G::Event>>, RollbackError> {
        self.run_to(self.tick())?;
        Ok(self.ledger.take())
    }

    /// Whether the next tick must wait for inputs, or lies beyond the [end](Self::end_at).
    pub fn is_stalled(&self) -> bool {
        let next = self.tick() + 1;
        self.is_at_end() || next.0 - self.known_up_to(next).0 > u64::from(self.options.prediction)
    }

    /// Makes a tick of the window the present. Advancing then plays on with the same inputs, and delivers no event a
    /// second time.
    ///
    /// # Errors
    /// [`RollbackError::OutsideWindow`] or [`RollbackError::Skipped`].
    pub fn restore(&mut self, tick: Tick) -> Result<(), RollbackError> {
        self.moment(tick)?;
        self.rewind(tick);
        self.confirmed = self.confirmed.min(tick);
        Ok(())
    }

    /// Simulates nothing beyond this tick, whatever inputs come, so that all peers stop on one confirmed state: to end
    /// a match, or to [restart](Self::restart) it with other players.
    ///
    /// # Errors
    /// [`RollbackError::AlreadyConfirmed`] if a later tick is confirmed.
    pub fn end_at(&mut self, tick: Tick) -> Result<(), RollbackError> {
        if tick < self.confirmed {
            return Err(RollbackError::AlreadyConfirmed { tick, confirmed: self.confirmed });
        }
        self.end = Some(tick);
        self.rewind(tick);
        Ok(())
    }

    /// Starts afresh from a confirmed tick, which becomes frame 0 of the next GGRS session. It forgets all inputs and the
    /// end, and cancels the events that were only predicted.
    ///
    /// # Errors
    /// As for [`Self::restore`], and [`RollbackError::NotConfirmed`].
    pub fn restart(&mut self, tick: Tick) -> Result<(), RollbackError> {
        self.confirmed_moment(tick)?;
        self.restore(tick)?;
        self.tracks.iter_mut().for_each(|track| track.forget_inputs());
        self.ledger.close(tick);
        (self.start, self.end) = (tick, None);
        Ok(())
    }

    pub(super) fn is_at_end(&self) -> bool {
        self.end == Some(self.tick())
    }

    pub(super) fn run_to(&mut self, goal: Tick) -> Result<(), RollbackError> {
        if let Some(tick) = self.first_misprediction() {
            self.rewind(tick);
        }
        while self.tick() < goal {
            self.simulate(self.best_inputs(self.tick()).collect())?;
        }
        self.settle(self.known_up_to(self.tick()));
        Ok(())
    }

    /// The first tick that was simulated with other inputs than it would be now.
    fn first_misprediction(&self) -> Option<Tick> {
        let mut runs = self.window.after(self.confirmed).map(|moment| (Tick(moment.tick().0 - 1), moment.inputs()));
        runs.find(|&(tick, used)| !self.best_inputs(tick).eq(used.iter().cloned())).map(|(tick, _)| tick)
    }

    /// Takes back all that came after a tick of the window.
    pub(super) fn rewind(&mut self, tick: Tick) {
        if tick < self.tick() {
            self.note_going_back(tick);
            self.window.rewind(tick);
            self.ledger.rewind(tick);
            self.world.restore(self.window.present().world());
        }
    }

    pub(super) fn note_going_back(&mut self, tick: Tick) {
        let depth = self.tick().0.saturating_sub(tick.0);
        self.revision += 1;
        self.stats.rollbacks += u64::from(depth > 0);
        self.stats.undone_ticks += depth;
        self.stats.deepest_rollback = self.stats.deepest_rollback.max(depth);
        // A GGRS session or a server may go further back than the options say.
        let ticks = self.stats.deepest_rollback.clamp(self.options.prediction.into(), *limits::PRECEDENTS.end() as u64);
        self.world.set_resimulation(self.options.resimulation, ticks as u32).expect("the ticks are within the limit");
    }

    /// Plays the present tick, or fails and stays there.
    pub(super) fn simulate(&mut self, inputs: Vec<Option<G::Input>>) -> Result<(), RollbackError> {
        let start = self.window.present();
        let (mut state, mut turn) = (start.state.clone(), Turn { start, inputs: &inputs, emitted: Vec::new() });
        let outcome = self.game.advance(&mut self.world, &mut state, &mut turn);

        let (from, to) = (start.tick(), self.world.tick());
        let outcome = match outcome {
            Err(cause) => Err(RollbackError::TickFailed { tick: from, cause }),
            Ok(()) if to.0 != from.0 + 1 => Err(RollbackError::NotOneStep { from, to }),
            Ok(()) => Ok(turn.emitted),
        };
        let emitted = outcome.inspect_err(|_| self.world.restore(start.world()))?;
        let still = Still::after(start.world(), self.world.save());
        let moment = start.next(still, state, inputs, emitted, self.game.lookback());
        moment.events().for_each(|event| self.ledger.record(to, event, |a, b| self.game.is_same_event(a, b)));
        self.window.push(moment);
        Ok(())
    }

    /// Holds the current run to be true up to a tick, which is not before the confirmed one, and lets go of what is then too old.
    pub(super) fn settle(&mut self, tick: Tick) {
        // However short the history, the game gets to see each tick that this confirms.
        let oldest = self.confirmed.min(Tick(tick.0.saturating_sub(self.options.history.into())));
        self.confirmed = tick;
        self.ledger.confirm(self.confirmed);
        if self.end == Some(self.confirmed) {
            self.ledger.close(self.confirmed);
        }
        self.window.forget_before(oldest);
        self.tracks.iter_mut().for_each(|track| track.forget_before(self.window.first_tick()));
    }
}
