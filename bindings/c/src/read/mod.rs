//! Reading a state, whatever holds it.

mod bodies;
mod characters;
mod colliders;
mod contacts;
mod diagnostics;
mod events;
mod joints;
mod soft;
mod vehicles;

use std::ffi::c_void;

pub use bodies::SstPose;
pub use characters::SstSurface;
pub use events::{SstEvent, SstEventKind};
use samestep::{Query, Snapshot, World};

use crate::prelude::*;
use crate::replay::SstPlayback;
use crate::rollback::{SstPast, SstTimeline};
use crate::snapshots::SstSnapshot;
use crate::world::SstSettings;

/// Whatever has a state to read: an `SstWorld`, an `SstSnapshot`, an `SstTimeline` at its present tick, or an
/// `SstPlayback`. Queries also take an `SstPast`. Any other handle is refused.
#[expect(dead_code, reason = "it is the header's name for a `View`")]
pub type SstView = c_void;

/// A `const SstView *`.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct View(AnyHandle);

impl View {
    /// For what only a world knows, such as its threads and its counts.
    pub fn with_world<R>(self, work: impl FnOnce(&World) -> Outcome<R>) -> Outcome<R> {
        if let Some(world) = self.0.downcast::<SstWorld>() {
            work(&*world.read()?)
        } else if let Some(timeline) = self.0.downcast::<SstTimeline>() {
            work(timeline.read()?.timeline.world())
        } else if let Some(playback) = self.0.downcast::<SstPlayback>() {
            playback.read()?.with(|playback| work(playback.world()))
        } else if self.0.is_null() {
            Err(Failure::new(SstStatus::NullPointer, "a pointer to SstView is null"))
        } else {
            Err(Failure::argument("a handle is not an SstView that this function can read"))
        }
    }

    pub fn with<R>(self, work: impl FnOnce(&Snapshot) -> Outcome<R>) -> Outcome<R> {
        match self.0.downcast::<SstSnapshot>() {
            Some(snapshot) => work(&*snapshot.read()?),
            None => self.with_world(|world| work(world.state())),
        }
    }

    pub fn with_query(self, work: impl FnOnce(Query<'_>) -> Outcome) -> Outcome {
        if let Some(past) = self.0.downcast::<SstPast>() {
            work(past.read()?.query())
        } else if let Some(snapshot) = self.0.downcast::<SstSnapshot>() {
            work(snapshot.read()?.query())
        } else {
            self.with_world(|world| work(world.query()))
        }
    }

    pub fn save(self) -> Outcome<Snapshot> {
        self.with(|state| Ok(state.clone()))
    }
}

/// Runs a function that reads a state.
pub fn inspect(view: View, work: impl FnOnce(&Snapshot) -> Outcome) -> SstStatus {
    call(|| view.with(work))
}

/// How many steps the world has taken.
#[unsafe(no_mangle)]
pub extern "C" fn sst_tick(view: View, tick: Out<u64>) -> SstStatus {
    inspect(view, |state| tick.put(state.tick().0))
}

/// The world's settings.
#[unsafe(no_mangle)]
pub extern "C" fn sst_settings(view: View, settings: Out<SstSettings>) -> SstStatus {
    inspect(view, |state| settings.put_record(SstSettings::export(*state.settings())))
}

/// A hash of all of the state. Worlds with equal hashes have equal futures.
#[unsafe(no_mangle)]
pub extern "C" fn sst_hash(view: View, hash: Out<SstHash>) -> SstStatus {
    inspect(view, |state| hash.put(state.hash()))
}

/// A 64-bit hash of all that `sst_hash` covers, in a fraction of the time.
#[unsafe(no_mangle)]
pub extern "C" fn sst_checksum(view: View, checksum: Out<u64>) -> SstStatus {
    inspect(view, |state| checksum.put(state.checksum()))
}
