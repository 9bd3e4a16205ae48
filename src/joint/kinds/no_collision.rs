//! A joint with no rows.

use serde::{Deserialize, Serialize};

use super::{Kind, Recipe};
use crate::Error;


/// Only keeps its two bodies from colliding. Like any joint, it makes them sleep and wake together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[must_use]
pub struct NoCollision {}

impl NoCollision {
    /// The only such joint.
    pub fn new() -> Self {
        Self::default()
    }
}

impl Kind for NoCollision {
    fn build(&self, _: &mut Recipe) -> Result<(), Error> {
        Ok(())
    }
}
