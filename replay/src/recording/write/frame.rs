//! One tick, as it is handed to a writer.

use samestep::{Command, Snapshot};

use crate::recording::{GameData, NotedQuery};

/// A confirmed tick, for a [`Writer`](super::Writer): its state, and whatever else there is to say about it.
///
/// ```
/// use samestep_replay::recording::{Frame, GameData};
///
/// # let state = samestep::World::new().save();
/// let frame = Frame::new(&state).game_data(GameData::default().with_value("lives", &3)).mark("respawn");
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Frame {
    pub(super) state: Snapshot,
    /// Before the step and after it.
    pub(super) commands: Option<[Vec<Command>; 2]>,
    pub(super) game: GameData,
    pub(super) markers: Vec<String>,
    pub(super) queries: Vec<NotedQuery>,
}

impl Frame {
    /// The tick of this state. Its commands come from the state's [journal](samestep::World::keep_journal); if that
    /// does not lead here from the frame before, the whole state is stored in their place.
    pub fn new(state: &Snapshot) -> Self {
        Self {
            state: state.clone(),
            commands: None,
            game: GameData::default(),
            markers: Vec::new(),
            queries: Vec::new(),
        }
    }

    /// Gives the commands that the world accepted since the frame before, for a game that keeps them itself.
    pub fn commands(self, before_step: impl Into<Vec<Command>>, after_step: impl Into<Vec<Command>>) -> Self {
        Self { commands: Some([before_step.into(), after_step.into()]), ..self }
    }

    /// Sets the game's own data.
    pub fn game_data(self, game: GameData) -> Self {
        Self { game, ..self }
    }

    /// Adds a marker.
    pub fn mark(mut self, text: impl Into<String>) -> Self {
        self.add_marker(text.into());
        self
    }

    /// Adds queries that were made on the way to this tick.
    pub fn queries(mut self, queries: impl IntoIterator<Item = NotedQuery>) -> Self {
        self.queries.extend(queries);
        self
    }

    /// A game that rolls back to a tick may well mark it again.
    pub(super) fn add_marker(&mut self, text: String) {
        if !self.markers.contains(&text) {
            self.markers.push(text);
        }
    }
}
