//! What a game adds to a tick.

use samestep::inspect::{self, Field};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// A game's own data for one tick: bytes that it reads back, and named values that a [diff](crate::diff) compares.
///
/// ```
/// use samestep_replay::recording::GameData;
///
/// let data = GameData::default().with_bytes([0b0101, 0b0001]).with_value("score", &[3, 1]);
/// assert_eq!((data.bytes()[0], data.fields()[1].path.as_str()), (0b0101, "score[1]"));
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[must_use]
pub struct GameData {
    pub(super) bytes: Vec<u8>,
    pub(super) fields: Vec<Field>,
}

impl GameData {
    /// Sets the bytes, which mean nothing to samestep.
    pub fn with_bytes(self, bytes: impl Into<Vec<u8>>) -> Self {
        Self { bytes: bytes.into(), ..self }
    }

    /// Adds every field of a value, with paths that start with `name`.
    pub fn with_value(mut self, name: &str, value: &(impl Serialize + ?Sized)) -> Self {
        self.fields.extend(inspect::fields(name, value));
        self
    }

    /// The bytes.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// In a recording [of a timeline](super::Writer::write_confirmed), each player's input that led to this tick. There
    /// are none for a tick that was not simulated, or if the bytes are not of this type.
    pub fn inputs<I: DeserializeOwned>(&self) -> Option<Vec<Option<I>>> {
        postcard::take_from_bytes(&self.bytes).ok().filter(|(_, rest)| rest.is_empty()).map(|(inputs, _)| inputs)
    }

    /// The fields of all the values.
    pub fn fields(&self) -> &[Field] {
        &self.fields
    }
}
