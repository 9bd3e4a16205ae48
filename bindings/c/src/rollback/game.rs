//! A game that is written in C. The timeline knows its state, inputs and events only as bytes.

use std::ffi::c_void;
use std::sync::{Arc, Mutex, PoisonError};

use samestep::rollback::{Game, RollbackError, Turn};
use samestep::{Error, World};

use super::turn::SstTurn;
use crate::prelude::*;

/// The most bytes in a game's state, in an input or in an event.
pub const SST_MAX_GAME_BYTES: u32 = 67_108_864;

/// Plays one tick: acts on the inputs, steps the `world` exactly once, and acts on what the step did. It runs again for
/// a tick that was mispredicted, so it must change nothing but the world and the `state`, which is aligned as by
/// `malloc`. Its arguments last until it returns. Any status but `SST_OK` takes the tick back.
pub type SstAdvanceFn = Option<
    extern "C" fn(user: User, world: Mut<SstWorld>, state: Out<c_void>, turn: Mut<SstTurn<'_>>) -> Tag<SstStatus>,
>;

/// Turns a player's last `input` into a guess at the next.
pub type SstPredictFn = Option<extern "C" fn(user: User, input: Out<c_void>)>;

/// Says whether an event from a corrected run is the one that was predicted: any value but 0 is a yes. It is asked only
/// about two that differ and are both of `size` bytes. They may not be aligned.
pub type SstSameEventFn =
    Option<extern "C" fn(user: User, predicted: In<c_void>, corrected: In<c_void>, size: usize) -> u8>;

/// A game's rules. The callbacks run on the thread that calls the timeline. The state and the inputs are copied,
/// compared and hashed as bytes, so they must hold no pointers, and any padding must be zero.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct SstGame {
    pub size: u32,
    /// Raise it when the rules change. The handshake compares it.
    pub version: u32,
    /// The bytes of the game's state: scores, timers and random generators.
    pub state_size: usize,
    /// The state at the first tick, or null for zeros.
    pub first_state: In<c_void>,
    /// The bytes of what one player does in one tick. Zeros are the guess for a player of whom nothing is known.
    pub input_size: usize,
    pub advance: SstAdvanceFn,
    /// With null, the last input is repeated.
    pub predict: SstPredictFn,
    /// With null, events must be equal.
    pub is_same_event: SstSameEventFn,
    /// Is handed to each callback. It is not rolled back, so it holds only what never changes in a match.
    pub user: User,
    /// How many ticks `sst_turn_past` reaches back, up to 256.
    pub lookback: u32,
}

/// An input without its trailing zeros, so that the default equals one that is all zeros.
pub type Input = Vec<u8>;

#[derive(Clone)]
pub struct Rules {
    advance: extern "C" fn(User, Mut<SstWorld>, Out<c_void>, Mut<SstTurn<'_>>) -> Tag<SstStatus>,
    predict: SstPredictFn,
    is_same_event: SstSameEventFn,
    user: User,
    version: u32,
    lookback: u32,
    state_size: usize,
    pub input_size: usize,
    /// Holds the timeline's world while the game has it, and else an empty one.
    stage: Arc<Handle<SstWorld>>,
    /// Why a tick failed, with the status that the timeline cannot carry.
    failure: Arc<Mutex<Option<Failure>>>,
}

pub fn check_bytes(name: &str, size: usize) -> Outcome<usize> {
    let excess =
        || Failure::new(SstStatus::OutOfRange, format!("{name} is {size}, which is over {SST_MAX_GAME_BYTES}"));
    Some(size).filter(|&size| size <= SST_MAX_GAME_BYTES as usize).ok_or_else(excess)
}

/// Shows a callback `size` aligned bytes that start as `bytes`, and gives back what it left.
fn lend_aligned<R>(bytes: &[u8], size: usize, callback: impl FnOnce(Out<c_void>) -> R) -> (R, Vec<u8>) {
    const ALIGNMENT: usize = 16;
    let mut room = vec![0; size + ALIGNMENT];
    let start = room.as_ptr().addr().wrapping_neg() % ALIGNMENT;
    room[start..][..bytes.len()].copy_from_slice(bytes);
    let answer = Out::lend(&mut room[start..], |room| callback(room.cast()));
    room.drain(..start);
    room.truncate(size);
    (answer, room)
}

fn trimmed(mut input: Vec<u8>) -> Input {
    input.truncate(input.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1));
    input
}

impl Rules {
    /// The rules, and the first state.
    pub fn new(game: SstGame) -> Outcome<(Self, Vec<u8>)> {
        let SstGame { predict, is_same_event, user, version, lookback, .. } = game;
        let rules = Self {
            advance: callback(game.advance, "advance")?,
            predict,
            is_same_event,
            user,
            version,
            lookback,
            state_size: check_bytes("state_size", game.state_size)?,
            input_size: check_bytes("input_size", game.input_size)?,
            stage: Arc::new(Handle::loan(World::new())),
            failure: Arc::default(),
        };
        let state = game.first_state.optional(|state| state.bytes(game.state_size))?;
        Ok((rules, state.unwrap_or_else(|| vec![0; game.state_size])))
    }

    pub fn input(&self, input: In<c_void>) -> Outcome<Input> {
        input.bytes(self.input_size).map(trimmed)
    }

    fn replace_failure(&self, failure: Option<Failure>) -> Option<Failure> {
        std::mem::replace(&mut self.failure.lock().unwrap_or_else(PoisonError::into_inner), failure)
    }

    /// The outcome of a call on a timeline, with the true cause if a tick failed in it.
    pub fn explain<T>(&self, outcome: Result<T, RollbackError>) -> Outcome<T> {
        let failure = self.replace_failure(None);
        outcome.map_err(|error| failure.unwrap_or_else(|| error.into()))
    }

    fn play(&self, world: &mut World, state: &mut Vec<u8>, turn: &mut Turn<'_, Self>) -> Outcome {
        if state.len() != self.state_size {
            let message = format!("a peer's state has {} bytes, and this game's has {}", state.len(), self.state_size);
            return Err(Failure::new(SstStatus::Mismatch, message));
        }
        let lent = Handle::<SstTurn<'_>>::loan(SstTurn::new(turn, self.input_size));
        self.stage.swap(world);
        let (status, next) = lend_aligned(state, self.state_size, |state| {
            self.stage.lend(|world| lent.lend(|turn| (self.advance)(self.user, world, state, turn).number()))
        });
        self.stage.swap(world);
        if status != SstStatus::Ok as u32 {
            let message = format!("the game's advance returned {status}; the last error was: {}", last_message());
            return Err(Failure::new(SstStatus::CallbackFailed, message));
        }
        *state = next;
        lent.into_value().emitted.into_iter().for_each(|event| turn.emit(event));
        Ok(())
    }
}

impl Game for Rules {
    type State = Vec<u8>;
    type Input = Input;
    type Event = Vec<u8>;

    fn advance(&self, world: &mut World, state: &mut Vec<u8>, turn: &mut Turn<'_, Self>) -> Result<(), Error> {
        self.play(world, state, turn).map_err(|failure| {
            let error = Error::game(&failure.message);
            self.replace_failure(Some(failure.within(format_args!("tick {}", turn.tick()))));
            error
        })
    }

    fn predict(&self, last: &Input) -> Input {
        match self.predict {
            Some(predict) => trimmed(lend_aligned(last, self.input_size, |input| predict(self.user, input)).1),
            None => last.clone(),
        }
    }

    fn is_same_event(&self, predicted: &Vec<u8>, corrected: &Vec<u8>) -> bool {
        let ask = |is_same: extern "C" fn(_, _, _, _) -> u8| {
            In::lend(predicted, |a| {
                In::lend(corrected, |b| is_same(self.user, a.cast(), b.cast(), predicted.len()) != 0)
            })
        };
        predicted == corrected || predicted.len() == corrected.len() && self.is_same_event.is_some_and(ask)
    }

    fn version(&self) -> u32 {
        self.version
    }

    fn lookback(&self) -> u32 {
        self.lookback
    }
}

/// Zeroes it, and sets its size.
#[unsafe(no_mangle)]
pub extern "C" fn sst_game_init(game: Out<SstGame>, size: usize) -> SstStatus {
    game.init(size)
}
