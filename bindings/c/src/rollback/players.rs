//! Players and their inputs.

use std::ffi::c_void;

use samestep::Tick;

use super::SstTimeline;
use crate::prelude::*;

/// Gives a player's true input for a tick, which may be in the past or the future. It has the game's `input_size`.
/// Inputs may come in any order, and more than once.
#[unsafe(no_mangle)]
pub extern "C" fn sst_timeline_confirm_input(
    timeline: Mut<SstTimeline>,
    player: u32,
    tick: u64,
    input: In<c_void>,
) -> SstStatus {
    call(|| {
        let timeline = &mut timeline.write()?.timeline;
        Ok(timeline.confirm_input(player as usize, Tick(tick), timeline.game().input(input)?)?)
    })
}

/// Gives or corrects a guess at a player's input, in place of the game's. A server's client gives its own this way.
#[unsafe(no_mangle)]
pub extern "C" fn sst_timeline_predict_input(
    timeline: Mut<SstTimeline>,
    player: u32,
    tick: u64,
    input: In<c_void>,
) -> SstStatus {
    call(|| {
        let timeline = &mut timeline.write()?.timeline;
        Ok(timeline.predict_input(player as usize, Tick(tick), timeline.game().input(input)?)?)
    })
}

/// From this tick on, nothing waits for the player. All peers must name the same tick.
#[unsafe(no_mangle)]
pub extern "C" fn sst_timeline_disconnect(timeline: Mut<SstTimeline>, player: u32, from: u64) -> SstStatus {
    call(|| timeline.write()?.run(|it| it.disconnect(player as usize, Tick(from))))
}

/// From this tick on, the player's inputs count again. All peers must name the same tick.
#[unsafe(no_mangle)]
pub extern "C" fn sst_timeline_connect(timeline: Mut<SstTimeline>, player: u32, from: u64) -> SstStatus {
    call(|| timeline.write()?.run(|it| it.connect(player as usize, Tick(from))))
}

/// The players who are connected at a tick of the window, or a later one.
#[unsafe(no_mangle)]
pub extern "C" fn sst_timeline_connected_players(
    timeline: Ref<SstTimeline>,
    tick: u64,
    players: Out<u32>,
    capacity: usize,
    count: Out<usize>,
) -> SstStatus {
    call(|| players.fill(capacity, count, timeline.read()?.timeline.connected_players(Tick(tick)).map(|it| it as u32)))
}
