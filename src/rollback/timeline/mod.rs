//! The timeline, and reading it. The files beside this one each hold one way of driving it.
//!
//! Between calls the world is at the window's last moment. Every moment after the confirmed tick was simulated from the
//! one before, and no moment up to it changes unless the game restores, joins or reconciles.

#[cfg(feature = "ggrs")]
mod ggrs;
mod join;
mod players;
mod simulate;
mod sync_test;

use std::fmt;
use std::sync::Arc;

#[cfg(feature = "ggrs")]
pub use self::ggrs::{GgrsConfig, GgrsSession};
pub use self::sync_test::{SyncFault, SyncTest};
use super::inputs::Track;
use super::ledger::Ledger;
use super::moment::copy_through_bytes;
use super::past::{Jumps, Past, Still};
use super::transfer::Terms;
use super::window::Window;
use super::{Game, Moment, Options, RollbackError};
use crate::error::check_range;
use crate::{Snapshot, Tick, World};

/// A match: a window of ticks for the world and the game's state together, of which the last few may rest on guesses.
///
/// The inputs *of* a tick take the world from that tick to the next. The [module](super) has an example.
pub struct Timeline<G: Game> {
    game: G,
    world: World,
    options: Options,
    /// The world that the timeline was made with, which every peer has.
    level: Snapshot,
    terms: Terms,
    window: Window<G>,
    tracks: Vec<Track<G::Input>>,
    ledger: Ledger<G::Event>,
    confirmed: Tick,
    /// The tick that was last given and not simulated: by making, restarting, joining or reconciling.
    start: Tick,
    end: Option<Tick>,
    /// The player of each of the GGRS session's handles.
    #[cfg(feature = "ggrs")]
    handles: Vec<usize>,
    /// Rises whenever a moment is taken back.
    revision: u64,
    stats: TimelineStats,
}

/// What rolling back has cost a [`Timeline`]. It describes this peer, and must not influence the game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct TimelineStats {
    /// How often it went back.
    pub rollbacks: u64,
    /// How many ticks those undid in all.
    pub undone_ticks: u64,
    /// The most that one of them undid.
    pub deepest_rollback: u64,
    /// How often it was told to advance, and had to wait for inputs.
    pub stalls: u64,
}

impl<G: Game> Timeline<G> {
    /// Starts a match from a world, which is its *level*, and the game's first state. The world keeps its threads.
    ///
    /// # Errors
    /// [`Error::OutOfRange`](crate::Error::OutOfRange) for an option, and [`RollbackError::Unserialisable`].
    pub fn new(game: G, mut world: World, state: G::State, options: Options) -> Result<Self, RollbackError> {
        options.check(game.lookback())?;
        // Better now than at the first checksum, or when a player joins.
        copy_through_bytes(&state)?;

        world.keep_journal(true);
        world.set_resimulation(options.resimulation, options.prediction)?;
        let (level, start) = (world.save(), world.tick());
        let first = Still { world: level.clone(), jumps: Jumps::default() };
        Ok(Self {
            terms: Terms::new(game.version(), options.players, &level),
            window: Window::new(Moment::new(Arc::new(first), Vec::new(), state)),
            tracks: (0..options.players).map(|_| Track::new()).collect(),
            ledger: Ledger::new(start, options.event_tolerance),
            game,
            world,
            options,
            level,
            confirmed: start,
            start,
            end: None,
            #[cfg(feature = "ggrs")]
            handles: Vec::new(),
            revision: 0,
            stats: TimelineStats::default(),
        })
    }

    /// Ends the match, and gives back its rules, and the world and the game's state at the present tick.
    pub fn into_parts(self) -> (G, World, G::State) {
        let state = self.game_state().clone();
        (self.game, self.world, state)
    }

    /// The game's rules.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// The world at the present tick.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The game's state at the present tick.
    pub fn game_state(&self) -> &G::State {
        self.window.present().game_state()
    }

    /// The present tick, whose inputs the next advance takes.
    pub fn tick(&self) -> Tick {
        self.world.tick()
    }

    /// The newest tick whose state rests on no guess, and so is the same on every peer.
    pub fn confirmed_tick(&self) -> Tick {
        self.confirmed
    }

    /// How many players the match has, connected or not.
    pub fn players(&self) -> usize {
        self.options.players
    }

    /// The world and the game's state at a tick of the window.
    ///
    /// # Errors
    /// [`RollbackError::OutsideWindow`] or [`RollbackError::Skipped`].
    pub fn moment(&self, tick: Tick) -> Result<&Moment<G>, RollbackError> {
        self.window.get(tick)
    }

    /// The confirmed moments that are still kept, oldest first. They include all that the last advance confirmed.
    pub fn confirmed_moments(&self) -> impl DoubleEndedIterator<Item = &Moment<G>> {
        self.window.up_to(self.confirmed)
    }

    /// The world as it was a `fraction` of the way from `tick` to the next, for a server that judges a shot. Within a
    /// tick that other peers simulate too, use [`Turn::past`](super::Turn::past).
    ///
    /// # Errors
    /// As for [`Self::moment`], for `tick` and, unless the fraction is zero, the next.
    /// [`Error::OutOfRange`](crate::Error::OutOfRange) unless the fraction is from 0 to 1.
    pub fn past(&self, tick: Tick, fraction: f32) -> Result<Past, RollbackError> {
        check_range("the fraction of a tick", fraction, 0.0..=1.0)?;
        let earlier = self.moment(tick)?.world();
        if fraction == 0.0 {
            return Ok(Past::at(earlier));
        }
        Ok(Past::between(earlier, &self.moment(tick + 1)?.still, fraction))
    }

    /// What rolling back has cost so far.
    pub fn stats(&self) -> TimelineStats {
        self.stats
    }

    pub(super) fn window(&self) -> &Window<G> {
        &self.window
    }

    pub(super) fn revision(&self) -> u64 {
        self.revision
    }

    fn confirmed_moment(&self, tick: Tick) -> Result<&Moment<G>, RollbackError> {
        let (moment, confirmed) = (self.moment(tick)?, self.confirmed);
        if tick <= confirmed { Ok(moment) } else { Err(RollbackError::NotConfirmed { tick, confirmed }) }
    }
}

impl<G: Game> fmt::Debug for Timeline<G> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("Timeline");
        fields.field("tick", &self.tick()).field("confirmed_tick", &self.confirmed).finish_non_exhaustive()
    }
}
