//! What a game tells a timeline, and what a timeline tells the game for one tick.
//!
//! Nothing here reveals whether a tick is predicted or confirmed, or how often it has run, so no game can depend on it.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::past::Past;
use super::{Moment, past};
use crate::{Error, Tick, World};

/// A game's rules. The value itself holds what never changes in a match, such as shapes and tables, and is not rolled
/// back. All that changes belongs in the world or in [`Self::State`].
///
/// The [module](super) has an example.
pub trait Game: Sized {
    /// Scores, timers and random generators. It is cloned at each tick, and serialised for checksums and transfers, so
    /// equal states must serialise alike: use `BTreeMap`, not `HashMap`.
    type State: Clone + Serialize + DeserializeOwned;
    /// What one player does in one tick. The default is the guess for a player of whom nothing is known yet.
    type Input: Clone + Default + PartialEq;
    /// What the game [emits](Turn::emit) for sounds and effects.
    type Event: Clone + PartialEq + Serialize + DeserializeOwned;

    /// Plays one tick: acts on the inputs, steps the world exactly once, and acts on what the step did.
    ///
    /// It runs again for a tick whose inputs were mispredicted, so it must change nothing but its arguments.
    ///
    /// # Errors
    /// Whatever the world refuses, or [`Error::game`]. The timeline then stays at the start of this tick.
    fn advance(&self, world: &mut World, state: &mut Self::State, turn: &mut Turn<'_, Self>) -> Result<(), Error>;

    /// A guess at a player's missing input, from the last one that was given. By default it is repeated. A GGRS session
    /// makes its own guesses.
    fn predict(&self, last: &Self::Input) -> Self::Input {
        last.clone()
    }

    /// Whether an event from a corrected run is the one that was predicted at about that tick. By default they must be
    /// equal; leave out the fields that a correction may nudge, such as a place or a strength.
    fn is_same_event(&self, predicted: &Self::Event, corrected: &Self::Event) -> bool {
        predicted == corrected
    }

    /// Raise it when the rules change. The [handshake](super::Timeline::check_handshake) compares it.
    fn version(&self) -> u32 {
        0
    }

    /// How many ticks [`Turn::past`] reaches back, up to 256. Those worlds can influence the future, so they travel with
    /// each transferred state. It must not change in a match.
    fn lookback(&self) -> u32 {
        0
    }
}

/// The inputs of one tick, and the way out for its events.
pub struct Turn<'a, G: Game> {
    pub(super) start: &'a Moment<G>,
    pub(super) inputs: &'a [Option<G::Input>],
    pub(super) emitted: Vec<G::Event>,
}

impl<G: Game> std::fmt::Debug for Turn<'_, G> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Turn").field("tick", &self.tick()).finish_non_exhaustive()
    }
}

impl<'a, G: Game> Turn<'a, G> {
    /// The tick that the world is at before it steps.
    pub fn tick(&self) -> Tick {
        self.start.tick()
    }

    /// An input for each player, or `None` for one who is not connected.
    pub fn inputs(&self) -> &'a [Option<G::Input>] {
        self.inputs
    }

    /// Sends an event along the same path as the world's own.
    pub fn emit(&mut self, event: G::Event) {
        self.emitted.push(event);
    }

    /// The world as it was a `fraction` of the way from `tick` to the next, the same on every peer.
    ///
    /// The time usually comes from a player's input, so none is refused: it is clamped to the [`Game::lookback`] ticks
    /// before this one.
    pub fn past(&self, tick: Tick, fraction: f32) -> Past {
        let mut stills = self.start.stills().skip_while(|still| still.world.tick() < tick);
        match (stills.next(), stills.next()) {
            (Some(earlier), Some(later)) if earlier.world.tick() == tick => {
                Past::between(&earlier.world, later, past::clamp_fraction(fraction))
            }
            (nearest, _) => Past::at(nearest.map_or(self.start.world(), |still| &still.world)),
        }
    }
}
