//! What a call returns, and which status each of the engine's errors has.

use std::fmt::Display;

use samestep::rollback::RollbackError;
use samestep::{Error, SelftestError};
use samestep_replay::{PlayError, SceneError, diff, recording};

/// What came of a call. After any but `SST_OK`, `sst_last_error` says more. Later versions may add to these.
#[derive(Debug, PartialEq)]
#[repr(u32)]
pub enum SstStatus {
    /// It was done.
    Ok = 0,
    /// A pointer that is needed is null.
    NullPointer = 1,
    /// An enum, a flag, a size, a stride, a string or a handle is not one.
    BadArgument = 2,
    /// The buffer is too small. The count says how much is needed.
    BufferTooSmall = 3,
    /// The object is in use, by another thread or by the call whose callback this is.
    Busy = 4,
    /// The library has a bug. What the call was changing is now poisoned.
    Panicked = 5,
    /// The object was being changed in a panic, and can only be freed.
    Poisoned = 6,
    /// This thread flushes subnormal numbers or does not round to nearest. See `sst_float_mode_enter`.
    FloatMode = 7,
    /// The body was removed, or never spawned.
    NoSuchBody = 8,
    /// The collider was removed, or never added.
    NoSuchCollider = 9,
    /// The joint was removed, or never added.
    NoSuchJoint = 10,
    /// The tick is not in the timeline's window or in the recording, or is not confirmed.
    NoSuchTick = 11,
    /// Another body or joint has the key.
    KeyInUse = 12,
    /// A number, a count or a position is outside its limits.
    OutOfRange = 13,
    /// The body, shape or joint is of a kind for which this means nothing.
    WrongKind = 14,
    /// The character has no room to grow.
    NoRoom = 15,
    /// The body has stopped at the edge of the world.
    Frozen = 16,
    /// The engine refused for another reason.
    Refused = 17,
    /// A file or some bytes are damaged, of another kind, or from a newer version.
    BadData = 18,
    /// Reading or writing failed.
    Io = 19,
    /// A peer has another version, level or setting.
    Mismatch = 20,
    /// Two runs that should have the same bits do not.
    Desync = 21,
    /// A callback failed, or a game's did not step exactly once.
    CallbackFailed = 22,
    /// This machine cannot do it.
    Unsupported = 23,
}

#[derive(Debug)]
pub struct Failure {
    pub status: SstStatus,
    pub message: String,
}

pub type Outcome<T = ()> = Result<T, Failure>;

impl Failure {
    #[cold]
    pub fn new(status: SstStatus, message: impl Display) -> Self {
        Self { status, message: message.to_string() }
    }

    pub fn argument(message: impl Display) -> Self {
        Self::new(SstStatus::BadArgument, message)
    }

    /// Names the field or the item that is at fault.
    pub fn within(self, place: impl Display) -> Self {
        Self::new(self.status, format_args!("{place}: {}", self.message))
    }
}

fn status_of(error: &Error) -> SstStatus {
    match error {
        Error::FloatMode { .. } => SstStatus::FloatMode,
        Error::NoSuchBody { .. } => SstStatus::NoSuchBody,
        Error::NoSuchCollider { .. } => SstStatus::NoSuchCollider,
        Error::NoSuchJoint { .. } => SstStatus::NoSuchJoint,
        Error::KeyInUse { .. } => SstStatus::KeyInUse,
        Error::OutOfRange { .. } | Error::TooMany { .. } | Error::OutsideWorld | Error::KeyTooLarge { .. } => {
            SstStatus::OutOfRange
        }
        Error::WrongKind { .. }
        | Error::WrongShape { .. }
        | Error::WrongJoint { .. }
        | Error::NotACharacter { .. }
        | Error::NotAVehicle { .. }
        | Error::NoParticles { .. } => SstStatus::WrongKind,
        Error::NoRoom { .. } => SstStatus::NoRoom,
        Error::Frozen { .. } => SstStatus::Frozen,
        Error::Foreign { .. } | Error::Newer { .. } | Error::Damaged { .. } | Error::MissingShape { .. } => {
            SstStatus::BadData
        }
        Error::Resimulation { .. } => SstStatus::Desync,
        Error::UnknownSimdLevel { .. } => SstStatus::BadArgument,
        Error::SimdUnavailable { .. } | Error::Threads { .. } => SstStatus::Unsupported,
        _ => SstStatus::Refused,
    }
}

macro_rules! failures {
    ($($error:ty { $($pattern:pat => $status:expr,)* })*) => {$(
        impl From<$error> for Failure {
            fn from(error: $error) -> Self {
                Self::new(match &error { $($pattern => $status,)* }, error)
            }
        }
    )*};
}

failures! {
    Error {
        error => status_of(error),
    }
    RollbackError {
        RollbackError::Engine(cause) | RollbackError::TickFailed { cause, .. } => status_of(cause),
        RollbackError::NotOneStep { .. } => SstStatus::CallbackFailed,
        RollbackError::OutsideWindow { .. } | RollbackError::Skipped { .. } => SstStatus::NoSuchTick,
        RollbackError::NotConfirmed { .. } => SstStatus::NoSuchTick,
        RollbackError::NoSuchPlayer { .. } | RollbackError::TooFarAhead { .. } => SstStatus::OutOfRange,
        RollbackError::Mismatch(_) | RollbackError::WrongBase { .. } => SstStatus::Mismatch,
        RollbackError::OutOfSync { .. } => SstStatus::Desync,
        _ => SstStatus::Refused,
    }
    SelftestError {
        SelftestError::Refused(cause) => status_of(cause),
        _ => SstStatus::Desync,
    }
    SceneError {
        error => if error.is_unreadable() { SstStatus::Io } else { SstStatus::BadData },
    }
    PlayError {
        PlayError::Options(cause) | PlayError::Step(_, cause) | PlayError::Command { cause, .. } => status_of(cause),
        _ => SstStatus::Refused,
    }
    recording::Error {
        recording::Error::Engine(cause) => status_of(cause),
        recording::Error::Unwritable(_) | recording::Error::Unreadable(_) => SstStatus::Io,
        recording::Error::Foreign | recording::Error::Mangled | recording::Error::Newer(_)
        | recording::Error::Cut(_) | recording::Error::Damaged(_) | recording::Error::Trailing(_) => SstStatus::BadData,
        recording::Error::NoSuchTick { .. } => SstStatus::NoSuchTick,
        recording::Error::OtherSimulation { .. } => SstStatus::Mismatch,
        recording::Error::Diverged(_) => SstStatus::Desync,
        _ => SstStatus::Refused,
    }
    diff::Error {
        _ => SstStatus::BadData,
    }
}
