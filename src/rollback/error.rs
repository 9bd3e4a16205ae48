//! Why a timeline refused a call.

use super::SyncFault;
use crate::{Digest, Error, Tick};

/// Why a timeline refused a call. It has changed nothing, unless the call failed part-way through simulating: then the
/// present may have moved, but all that was confirmed stands. That also ends a GGRS session, as `advance_session`
/// tells.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum RollbackError {
    /// A number is outside its limits, or a peer's bytes are not a sound handshake or transfer.
    #[error(transparent)]
    Engine(#[from] Error),
    /// [`Game::advance`](super::Game::advance) returned an error.
    #[error("tick {tick} failed: {cause}")]
    #[non_exhaustive]
    TickFailed {
        /// The tick that it started from.
        tick: Tick,
        /// The error.
        cause: Error,
    },
    /// [`Game::advance`](super::Game::advance) did not step the world exactly once.
    #[error("the game must step the world once a tick, but took it from tick {from} to tick {to}")]
    #[non_exhaustive]
    NotOneStep {
        /// The world's tick before.
        from: Tick,
        /// And after.
        to: Tick,
    },
    /// The game's state or one of its events does not go through postcard, as with `#[serde(flatten)]`.
    #[error("the game's state and events must serialise with postcard and read back: {cause}")]
    #[non_exhaustive]
    Unserialisable {
        /// Postcard's reason.
        cause: String,
    },

    /// The tick has left the window, or has not come yet.
    #[error("tick {tick} is outside the window, which holds ticks {first} to {last}")]
    #[non_exhaustive]
    OutsideWindow {
        /// The tick that was asked for.
        tick: Tick,
        /// The oldest that is kept.
        first: Tick,
        /// The present.
        last: Tick,
    },
    /// The tick lies between two states from a server, and was never simulated rightly here.
    #[error("tick {tick} is not kept: a transferred state skipped it")]
    #[non_exhaustive]
    Skipped {
        /// The tick that was asked for.
        tick: Tick,
    },
    /// The tick still rests on a guess.
    #[error("tick {tick} is only predicted: the confirmed tick is {confirmed}")]
    #[non_exhaustive]
    NotConfirmed {
        /// The tick that was asked for.
        tick: Tick,
        /// The newest that is confirmed.
        confirmed: Tick,
    },
    /// The call would change what is already confirmed.
    #[error("tick {tick} cannot be changed: all before tick {confirmed} is confirmed")]
    #[non_exhaustive]
    AlreadyConfirmed {
        /// The tick that was given.
        tick: Tick,
        /// The newest that is confirmed.
        confirmed: Tick,
    },

    /// The match has no such player.
    #[error("there is no player {player}: the timeline has {players}, numbered from 0")]
    #[non_exhaustive]
    NoSuchPlayer {
        /// The number that was given.
        player: usize,
        /// How many there are.
        players: usize,
    },
    /// One input was confirmed with two values.
    #[error("player {player}'s input for tick {tick} was already confirmed as another")]
    #[non_exhaustive]
    InputChanged {
        /// The player.
        player: usize,
        /// The input's tick.
        tick: Tick,
    },
    /// The tick is so far ahead that keeping its input would let a peer use up memory.
    #[error("tick {tick} is too far ahead: inputs are taken up to tick {limit}")]
    #[non_exhaustive]
    TooFarAhead {
        /// The tick that was given.
        tick: Tick,
        /// The last that is accepted.
        limit: Tick,
    },

    /// The bytes are from a peer that plays another match.
    #[error(transparent)]
    Mismatch(#[from] Mismatch),
    /// A difference starts from a state that is not this timeline's.
    #[error("the difference is from tick {base}, at which this peer has another state: ask for a whole one")]
    #[non_exhaustive]
    WrongBase {
        /// The tick that it starts from.
        base: Tick,
    },

    /// A [`SyncTest`](super::SyncTest) has found a game that would desync.
    #[error("out of sync at tick {tick}: {difference}; {fault}")]
    #[non_exhaustive]
    OutOfSync {
        /// The first tick that differs from a plain run's.
        tick: Tick,
        /// What brings it out.
        fault: SyncFault,
        /// The first thing that differs, in words.
        difference: String,
    },
    /// The GGRS session does not belong to this timeline.
    #[cfg(feature = "ggrs")]
    #[error("the session is at tick {session} and the timeline at tick {timeline}: restart it for a new session")]
    #[non_exhaustive]
    OutOfStep {
        /// The session's frame, counted from the timeline's start.
        session: Tick,
        /// The timeline's present.
        timeline: Tick,
    },
    /// The GGRS session has more players than the timeline.
    #[cfg(feature = "ggrs")]
    #[error("the session has {handles} players, but only {connected} of the timeline's are connected")]
    #[non_exhaustive]
    TooManyHandles {
        /// The session's players.
        handles: usize,
        /// The timeline's.
        connected: usize,
    },
    /// GGRS refused to advance.
    #[cfg(feature = "ggrs")]
    #[error("{cause}")]
    #[non_exhaustive]
    Ggrs {
        /// Its reason.
        cause: String,
    },
}

/// The first thing in which two peers' matches differ.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "`ours` is this peer's, and `theirs` is from the bytes")]
pub enum Mismatch {
    /// The engine's [`SIMULATION_VERSION`](crate::SIMULATION_VERSION).
    #[error("the simulation version differs: it is {ours} here and {theirs} there")]
    SimulationVersion { ours: u32, theirs: u32 },
    /// The game's [version](super::Game::version).
    #[error("the game's version differs: it is {ours} here and {theirs} there")]
    GameVersion { ours: u32, theirs: u32 },
    /// The number of players.
    #[error("the number of players differs: it is {ours} here and {theirs} there")]
    Players { ours: u32, theirs: u32 },
    /// The field of [`Settings`](crate::Settings) with this name.
    #[error("the setting {name} differs: it is {ours} here and {theirs} there")]
    Setting { name: &'static str, ours: String, theirs: String },
    /// The world that the timeline was made with, apart from its settings.
    #[error("the level differs: its digest is {ours:.16} here and {theirs:.16} there")]
    Level { ours: Digest, theirs: Digest },
}

impl RollbackError {
    pub(super) fn unserialisable(cause: postcard::Error) -> Self {
        Self::Unserialisable { cause: cause.to_string() }
    }
}
