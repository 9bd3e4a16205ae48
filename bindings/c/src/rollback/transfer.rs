//! What peers send each other beside inputs. Bytes that are received need not be trusted.

use std::ffi::c_void;

use samestep::Tick;

use super::SstTimeline;
use crate::prelude::*;

/// About a hundred bytes that say which match this is, to send to each peer before it starts.
#[unsafe(no_mangle)]
pub extern "C" fn sst_timeline_handshake(
    timeline: Ref<SstTimeline>,
    bytes: Out<c_void>,
    capacity: usize,
    count: Out<usize>,
) -> SstStatus {
    call(|| bytes.fill_bytes(capacity, count, &timeline.read()?.timeline.handshake()))
}

/// Compares a peer's handshake with this timeline's. `SST_MISMATCH` comes with the first thing that differs.
#[unsafe(no_mangle)]
pub extern "C" fn sst_timeline_check_handshake(
    timeline: Ref<SstTimeline>,
    bytes: In<c_void>,
    count: usize,
) -> SstStatus {
    call(|| Ok(timeline.read()?.timeline.check_handshake(&bytes.bytes(count)?)?))
}

/// The world and the game's state at a confirmed tick, without what is still as the level had it.
#[unsafe(no_mangle)]
pub extern "C" fn sst_timeline_export(
    timeline: Ref<SstTimeline>,
    tick: u64,
    bytes: Out<c_void>,
    capacity: usize,
    count: Out<usize>,
) -> SstStatus {
    call(|| bytes.fill_bytes(capacity, count, &timeline.read()?.timeline.export(Tick(tick))?))
}

/// The same as a difference from an earlier tick that the other peer has too, with the events between the two.
#[unsafe(no_mangle)]
pub extern "C" fn sst_timeline_export_since(
    timeline: Ref<SstTimeline>,
    base: u64,
    tick: u64,
    bytes: Out<c_void>,
    capacity: usize,
    count: Out<usize>,
) -> SstStatus {
    call(|| bytes.fill_bytes(capacity, count, &timeline.read()?.timeline.export_since(Tick(base), Tick(tick))?))
}

/// Restarts from a peer's exported state: to join late, or to recover from a desync.
#[unsafe(no_mangle)]
pub extern "C" fn sst_timeline_join(timeline: Mut<SstTimeline>, bytes: In<c_void>, count: usize) -> SstStatus {
    call(|| bytes.bytes(count).and_then(|bytes| timeline.write()?.run(|it| it.join(&bytes))))
}

/// Takes a server's exported state as confirmed, and simulates on from there if the prediction was wrong.
#[unsafe(no_mangle)]
pub extern "C" fn sst_timeline_reconcile(timeline: Mut<SstTimeline>, bytes: In<c_void>, count: usize) -> SstStatus {
    call(|| bytes.bytes(count).and_then(|bytes| timeline.write()?.run(|it| it.reconcile(&bytes))))
}
