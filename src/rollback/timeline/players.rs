//! Giving a timeline its inputs. Nothing is simulated here, so a burst of corrections costs one rollback.

use super::Timeline;
use crate::Tick;
use crate::rollback::inputs::Track;
use crate::rollback::{Game, RollbackError};

/// How far beyond the present inputs are kept, in ticks: 18 minutes at 60 a second, for a joiner who is catching up.
const MOST_LEAD: u64 = 1 << 16;

impl<G: Game> Timeline<G> {
    /// Gives a player's true input for a tick, which may be in the past or the future. Inputs may come in any order and
    /// more than once, and one from before the window is ignored.
    ///
    /// # Errors
    /// [`RollbackError::NoSuchPlayer`], [`RollbackError::TooFarAhead`], or [`RollbackError::InputChanged`] if it was
    /// confirmed as another.
    pub fn confirm_input(&mut self, player: usize, tick: Tick, input: G::Input) -> Result<(), RollbackError> {
        match self.track(player, tick)? {
            Some(track) if track.confirmed(tick).is_some_and(|known| *known != input) => {
                return Err(RollbackError::InputChanged { player, tick });
            }
            Some(track) => track.confirm(tick, input),
            None => {}
        }
        Ok(())
    }

    /// Gives or corrects a guess at a player's input, in place of [the game's](Game::predict). It is ignored if the input
    /// is confirmed. A server's client gives its own inputs this way, since the server may not get them in time.
    ///
    /// # Errors
    /// [`RollbackError::NoSuchPlayer`] or [`RollbackError::TooFarAhead`].
    pub fn predict_input(&mut self, player: usize, tick: Tick, input: G::Input) -> Result<(), RollbackError> {
        if let Some(track) = self.track(player, tick)? {
            track.predict(tick, input);
        }
        Ok(())
    }

    /// From this tick on the player's input is `None`, and nothing waits for it. All peers must name the same tick.
    ///
    /// # Errors
    /// [`RollbackError::NoSuchPlayer`], [`RollbackError::TooFarAhead`], or [`RollbackError::AlreadyConfirmed`] if that
    /// would change a confirmed tick.
    pub fn disconnect(&mut self, player: usize, from: Tick) -> Result<(), RollbackError> {
        self.set_connected(player, from, false)
    }

    /// From this tick on the player's inputs count again. All peers must name the same tick.
    ///
    /// # Errors
    /// As for [`Self::disconnect`].
    pub fn connect(&mut self, player: usize, from: Tick) -> Result<(), RollbackError> {
        self.set_connected(player, from, true)
    }

    /// The players who are connected at a tick of the window or a later one, in order. At the first tick of a GGRS
    /// session, these are its handles.
    pub fn connected_players(&self, tick: Tick) -> impl Iterator<Item = usize> {
        (0..self.players()).filter(move |&player| self.tracks[player].is_connected(tick))
    }

    fn set_connected(&mut self, player: usize, from: Tick, is_connected: bool) -> Result<(), RollbackError> {
        let confirmed = self.confirmed;
        self.track(player, from)?;
        let track = &mut self.tracks[player];
        if from >= confirmed {
            track.set_connected(from, is_connected);
        } else if track.is_connected(from.max(self.window.first_tick())) != is_connected {
            return Err(RollbackError::AlreadyConfirmed { tick: from, confirmed });
        }
        Ok(())
    }

    /// The player's track, unless the tick is too old to matter.
    fn track(&mut self, player: usize, tick: Tick) -> Result<Option<&mut Track<G::Input>>, RollbackError> {
        let (players, limit) = (self.players(), self.tick() + MOST_LEAD);
        let track = self.tracks.get_mut(player).ok_or(RollbackError::NoSuchPlayer { player, players })?;
        if tick > limit {
            return Err(RollbackError::TooFarAhead { tick, limit });
        }
        Ok((tick >= self.window.first_tick()).then_some(track))
    }

    /// The inputs with which a tick would be simulated now.
    pub(super) fn best_inputs(&self, tick: Tick) -> impl Iterator<Item = Option<G::Input>> {
        self.tracks.iter().map(move |track| track.best(tick, |last| self.game.predict(last)))
    }

    /// The furthest tick, up to `limit`, that the known inputs lead to.
    pub(super) fn known_up_to(&self, limit: Tick) -> Tick {
        let lacks_input = |tick: &Tick| !self.tracks.iter().all(|track| track.is_known(*tick));
        (self.confirmed.0..limit.0).map(Tick).find(lacks_input).unwrap_or(limit)
    }
}
