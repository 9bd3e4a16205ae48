//! One tick of a timeline: the world and the game's state together, and what led to them. A moment never changes.

use std::fmt;
use std::sync::{Arc, OnceLock};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::past::Still;
use super::{Game, Happening, RollbackError};
use crate::{Digest, Snapshot, Tick};

/// The world and the game's state at one tick of a [`Timeline`](super::Timeline).
pub struct Moment<G: Game> {
    pub(super) still: Arc<Still>,
    /// The stills of up to [`Game::lookback`] ticks before, oldest first.
    pub(super) earlier: Vec<Arc<Still>>,
    pub(super) state: G::State,
    /// Empty unless the moment was simulated here.
    pub(super) inputs: Vec<Option<G::Input>>,
    pub(super) emitted: Vec<G::Event>,
    hash: OnceLock<Result<Digest, postcard::Error>>,
}

impl<G: Game> Moment<G> {
    /// A moment that was given, and not simulated.
    pub(super) fn new(still: Arc<Still>, earlier: Vec<Arc<Still>>, state: G::State) -> Self {
        Self { still, earlier, state, inputs: Vec::new(), emitted: Vec::new(), hash: OnceLock::new() }
    }

    /// The moment that follows this one.
    pub(super) fn next(
        &self,
        still: Still,
        state: G::State,
        inputs: Vec<Option<G::Input>>,
        emitted: Vec<G::Event>,
        lookback: u32,
    ) -> Self {
        let too_old = (self.earlier.len() + 1).saturating_sub(lookback as usize);
        Self { inputs, emitted, ..Self::new(Arc::new(still), self.stills().skip(too_old).cloned().collect(), state) }
    }

    /// The world's tick.
    pub fn tick(&self) -> Tick {
        self.world().tick()
    }

    /// The world.
    pub fn world(&self) -> &Snapshot {
        &self.still.world
    }

    /// The game's state.
    pub fn game_state(&self) -> &G::State {
        &self.state
    }

    /// The inputs that led here from the tick before. There are none for a timeline's first moment, or a transferred one.
    pub fn inputs(&self) -> &[Option<G::Input>] {
        &self.inputs
    }

    /// A hash of the world and the game's state, for peers to compare at a confirmed tick. So it is not
    /// `world().hash()`. It is computed once.
    ///
    /// # Errors
    /// [`RollbackError::Unserialisable`].
    pub fn hash(&self) -> Result<Digest, RollbackError> {
        let compute = || Ok(Digest::of(&(self.world().hash(), postcard::to_stdvec(&self.state)?)));
        self.hash.get_or_init(compute).clone().map_err(RollbackError::unserialisable)
    }

    /// Whether equal inputs must lead from both to the same moments.
    pub(super) fn has_same_future(&self, other: &Self) -> bool {
        let past = |moment: &Self| moment.earlier.iter().map(|still| still.world.hash()).collect::<Vec<_>>();
        self.hash().is_ok_and(|hash| other.hash() == Ok(hash))
            && past(self) == past(other)
            && self.stills().zip(other.stills()).skip(1).all(|(ours, theirs)| ours.jumps == theirs.jumps)
    }

    /// The events of the tick that led here: the world's, and then the game's.
    pub(super) fn events(&self) -> impl Iterator<Item = Happening<G::Event>> {
        let physics = self.world().events().iter().copied().map(Happening::Physics);
        physics.chain(self.emitted.iter().cloned().map(Happening::Game))
    }

    /// All that the next tick can look back at, oldest first.
    pub(super) fn stills(&self) -> impl Iterator<Item = &Arc<Still>> {
        self.earlier.iter().chain([&self.still])
    }
}

/// A game's state, as a peer that was sent it would have it.
pub(super) fn copy_through_bytes<S: Serialize + DeserializeOwned>(state: &S) -> Result<S, RollbackError> {
    postcard::to_stdvec(state).and_then(|bytes| postcard::from_bytes(&bytes)).map_err(RollbackError::unserialisable)
}

impl<G: Game> fmt::Debug for Moment<G> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Moment").field("world", self.world()).finish_non_exhaustive()
    }
}
