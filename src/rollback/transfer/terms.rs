//! What peers must agree on before equal inputs can give them equal states. A handshake holds only this, and every
//! transfer starts with it.

use std::fmt::Debug;

use serde::{Deserialize, Serialize};

use super::message::HANDSHAKE;
use crate::rollback::{Mismatch, RollbackError};
use crate::{Digest, Settings, Snapshot};

#[derive(Clone, Serialize, Deserialize)]
pub(in crate::rollback) struct Terms {
    game_version: u32,
    pub(super) players: u32,
    settings: Settings,
    /// Of the first world with the default settings, so that another setting is not also another level.
    level: Digest,
}

impl Terms {
    pub fn new(game_version: u32, players: usize, world: &Snapshot) -> Self {
        let level = Snapshot { settings: Settings::default(), ..world.clone() }.hash();
        Self { game_version, players: players as u32, settings: world.settings, level }
    }

    pub fn handshake(&self) -> Vec<u8> {
        HANDSHAKE.seal(self)
    }

    pub fn check_handshake(&self, bytes: &[u8]) -> Result<(), RollbackError> {
        Ok(self.compare(&HANDSHAKE.open(bytes)?)?)
    }

    /// Causes come before their effects: a level that has been stepped differs if a setting does.
    pub(super) fn compare(&self, other: &Self) -> Result<(), Mismatch> {
        same(self.game_version, other.game_version, |ours, theirs| Mismatch::GameVersion { ours, theirs })?;
        same(self.players, other.players, |ours, theirs| Mismatch::Players { ours, theirs })?;
        for ((name, ours), (_, theirs)) in described(&self.settings).into_iter().zip(described(&other.settings)) {
            same(ours, theirs, |ours, theirs| Mismatch::Setting { name, ours, theirs })?;
        }
        same(self.level, other.level, |ours, theirs| Mismatch::Level { ours, theirs })
    }
}

fn same<T: PartialEq>(ours: T, theirs: T, mismatch: impl FnOnce(T, T) -> Mismatch) -> Result<(), Mismatch> {
    if ours == theirs { Ok(()) } else { Err(mismatch(ours, theirs)) }
}

/// Floats print so as to read back, so the texts are equal only if the bits are.
fn described(settings: &Settings) -> [(&'static str, String); 5] {
    let Settings { rate, substeps, gravity, sleep, hit_speed } = settings;
    let fields: [(_, &dyn Debug); 5] = [
        ("rate", rate),
        ("substeps", substeps),
        ("gravity", &gravity.to_array()),
        ("sleep", sleep),
        ("hit_speed", hit_speed),
    ];
    fields.map(|(name, value)| (name, format!("{value:?}")))
}
