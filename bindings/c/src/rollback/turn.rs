//! What a game is given for one tick.

use std::ffi::c_void;

use samestep::Tick;
use samestep::rollback::Turn;

use super::SstPast;
use super::game::{Rules, check_bytes};
use crate::prelude::*;

/// The inputs of one tick, and the way out for its events.
pub struct SstTurn<'a> {
    turn: &'a Turn<'a, Rules>,
    input_size: usize,
    pub emitted: Vec<Vec<u8>>,
}
object!(SstTurn<'_> = Self);

impl<'a> SstTurn<'a> {
    pub fn new(turn: &'a Turn<'a, Rules>, input_size: usize) -> Self {
        Self { turn, input_size, emitted: Vec::new() }
    }
}

/// Copies a player's input for this tick, which has the game's `input_size`. A player who is not connected has zeros.
/// `is_connected` may be null.
#[unsafe(no_mangle)]
pub extern "C" fn sst_turn_input(
    turn: Ref<SstTurn<'_>>,
    player: u32,
    input: Out<c_void>,
    is_connected: Out<SstBool>,
) -> SstStatus {
    call(|| {
        let SstTurn { turn, input_size, .. } = *turn.read()?;
        let given = nth(turn.inputs(), player as usize, "player")?;
        let bytes = given.as_deref().unwrap_or_default();
        input.cast::<u8>().fill_exactly(input_size, (0..input_size).map(|at| bytes.get(at).copied().unwrap_or(0)))?;
        is_connected.put_if_wanted(given.is_some());
        Ok(())
    })
}

/// Sends an event of the game's own along the same path as the world's: predicted, and then confirmed or cancelled.
#[unsafe(no_mangle)]
pub extern "C" fn sst_turn_emit(turn: Mut<SstTurn<'_>>, data: In<c_void>, size: usize) -> SstStatus {
    call(|| {
        turn.write()?.emitted.push(data.bytes(check_bytes("the event's size", size)?)?);
        Ok(())
    })
}

/// The world as it was a `fraction` of the way from `tick` to the next, the same on every peer. The time is clamped to
/// the game's `lookback`.
#[unsafe(no_mangle)]
pub extern "C" fn sst_turn_past(turn: Ref<SstTurn<'_>>, tick: u64, fraction: f32, past: New<SstPast>) -> SstStatus {
    past.build(|| Ok(turn.read()?.turn.past(Tick(tick), fraction)))
}
