//! Errors on their way to being thrown. `src/errors.ts` has their classes.

use std::fmt::{Debug, Display};

use samestep::rollback::RollbackError;
use samestep_replay::{PlayError, SceneError, recording};
use wasm_bindgen::JsValue;

use super::host;

pub type Thrown<T> = Result<T, Exception>;

pub struct Exception(pub JsValue);

impl Exception {
    /// A value is not of the form that was asked for. The problem follows its path in the message.
    pub fn misfit(problem: &str) -> Self {
        Self(host::misfit(problem))
    }

    pub fn usage(code: &str, message: &str) -> Self {
        Self(host::failure("UsageError", code, message))
    }

    /// Says in which field or item a misfit lies.
    pub fn within(self, key: impl Into<JsValue>) -> Self {
        Self(host::within(self.0, key.into()))
    }

    /// Its code is the name of the variant.
    fn of(class: &str, variant: &dyn Debug, message: &dyn Display) -> Self {
        Self(host::failure(class, &format!("{variant:?}"), &message.to_string()))
    }
}

impl From<JsValue> for Exception {
    fn from(thrown: JsValue) -> Self {
        Self(thrown)
    }
}

impl From<samestep::Error> for Exception {
    fn from(error: samestep::Error) -> Self {
        Self::of("EngineError", &error, &error)
    }
}

impl From<RollbackError> for Exception {
    fn from(error: RollbackError) -> Self {
        match error {
            RollbackError::Engine(error) => error.into(),
            _ => Self::of("RollbackError", &error, &error),
        }
    }
}

impl From<PlayError> for Exception {
    fn from(error: PlayError) -> Self {
        match &error {
            PlayError::Options(cause) | PlayError::Command { cause, .. } | PlayError::Step(_, cause) => {
                Self::of("EngineError", cause, &error)
            }
            _ => Self::of("EngineError", &error, &error),
        }
    }
}

impl From<recording::Error> for Exception {
    fn from(error: recording::Error) -> Self {
        Self::of("RecordingError", &error, &error)
    }
}

impl From<SceneError> for Exception {
    fn from(error: SceneError) -> Self {
        let (line, column) = error.line_and_column().unzip();
        Self(host::scene_failure(&error.to_string(), line, column))
    }
}
