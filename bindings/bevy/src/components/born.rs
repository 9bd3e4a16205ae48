//! The order in which entities were spawned, which neither their ids nor their places in a list keep through a rollback.

use std::sync::atomic::{AtomicU64, Ordering};

use bevy::prelude::Component;

/// Only the order of these counts, and a tick that runs again spawns in the same order. So the counter is not rolled back.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[component(clone_behavior = Ignore)]
pub(crate) struct Born(u64);

impl Default for Born {
    fn default() -> Self {
        static COUNTER: AtomicU64 = AtomicU64::new(0);
        Self(COUNTER.fetch_add(1, Ordering::Relaxed))
    }
}
