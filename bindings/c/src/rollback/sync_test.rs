//! Finding what a game leaves out of its rolled-back state.

use std::ffi::c_void;

use samestep::rollback::SyncTest;

use super::game::{Rules, SstGame};
use super::timeline::SstTimelineOptions;
use crate::prelude::*;

/// Plays a game plainly, as a peer that mispredicts every input, and as one that joins at each tick.
pub enum SstSyncTest {}
object!(SstSyncTest = SyncTest<Rules>);

/// It takes what `sst_timeline_new` does.
#[unsafe(no_mangle)]
pub extern "C" fn sst_sync_test_new(
    game: In<SstGame>,
    level: View,
    options: In<SstTimelineOptions>,
    test: New<SstSyncTest>,
) -> SstStatus {
    test.build(|| {
        let (game, level) = (Rules::new(game.record()?)?, level.save()?);
        let options = options.optional(In::record)?.unwrap_or_default();
        SyncTest::new(|| options.start(game.clone(), &level))
    })
}

/// Plays one tick, with an array of each player's input. `SST_DESYNC` comes with the first tick that differs, and what
/// differs there.
#[unsafe(no_mangle)]
pub extern "C" fn sst_sync_test_advance(test: Mut<SstSyncTest>, inputs: In<c_void>) -> SstStatus {
    call(|| {
        let mut test = test.write()?;
        let rules = test.timeline().game().clone();
        let outcome = test_inputs(&rules, inputs, test.timeline().players()).map(|inputs| test.advance(&inputs))?;
        rules.explain(outcome)
    })
}

fn test_inputs(rules: &Rules, inputs: In<c_void>, players: usize) -> Outcome<Vec<Option<Vec<u8>>>> {
    let (all, size) = (inputs.bytes(players.saturating_mul(rules.input_size))?, rules.input_size);
    (0..players).map(|player| In::lend(&all[player * size..], |input| rules.input(input.cast()).map(Some))).collect()
}

/// Confirms and compares the ticks that are still predicted.
#[unsafe(no_mangle)]
pub extern "C" fn sst_sync_test_finish(test: Mut<SstSyncTest>) -> SstStatus {
    call(|| {
        let mut test = test.write()?;
        let outcome = test.finish();
        test.timeline().game().explain(outcome)
    })
}

/// Frees a test.
#[unsafe(no_mangle)]
pub extern "C" fn sst_sync_test_free(test: Mut<SstSyncTest>) -> SstStatus {
    test.free()
}
