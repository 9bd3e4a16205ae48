//! A game that is written in JavaScript. Rust knows its state, inputs and events only as bytes.

use std::cell::RefCell;
use std::rc::Rc;
use std::{fmt, mem};

use samestep::rollback::{Game, Turn};
use samestep::{Error, World};
use serde::de::{SeqAccess, Visitor};
use serde::ser::SerializeTuple;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use wasm_bindgen::JsValue;

use crate::boundary::host::Rules;
use crate::boundary::objects::{Handle, Shared, release};
use crate::boundary::{Bytes, Exception, FromJs, Thrown, ToJs, argument, host};

/// Bytes that are stored as they are, without their count. So they can equal the postcard of a native game's type, and
/// the two games then have the same checksums.
#[derive(Clone, Default, PartialEq)]
pub struct Raw(Vec<u8>);

impl Serialize for Raw {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut tuple = serializer.serialize_tuple(self.0.len())?;
        self.0.iter().try_for_each(|byte| tuple.serialize_element(byte))?;
        tuple.end()
    }
}

impl<'de> Deserialize<'de> for Raw {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Rest;
        impl<'de> Visitor<'de> for Rest {
            type Value = Raw;

            fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                formatter.write_str("bytes")
            }

            fn visit_seq<A: SeqAccess<'de>>(self, mut bytes: A) -> Result<Raw, A::Error> {
                Ok(Raw(std::iter::from_fn(|| bytes.next_element().ok().flatten()).collect()))
            }
        }
        // A state is always decoded by itself, so it is all that there is.
        deserializer.deserialize_tuple(usize::MAX, Rest)
    }
}

from_js! { Raw as "Bytes": |value| Self(Bytes::from_js(value)?.0) }
to_js! { Raw as "Uint8Array": |it| host::copy_bytes(&it.0) }

#[derive(Clone)]
pub struct Script {
    pub rules: Rules,
    version: u32,
    lookback: u32,
    /// Holds the timeline's world while JavaScript has it, and else an empty one.
    stage: Rc<Shared<World>>,
    /// What a callback threw, which the timeline cannot carry.
    thrown: Rc<RefCell<Option<Exception>>>,
}

from_js! {
    Script as "Game<S, I, E>": |game| {
        let rules = Rules::new(game)?;
        let (version, lookback) = (argument(&rules.version(), "version")?, argument(&rules.lookback(), "lookback")?);
        Self { rules, version, lookback, stage: Rc::new(Shared::new(World::new())), thrown: Rc::default() }
    }
}

impl Script {
    pub fn input(&self, input: &JsValue) -> Thrown<Raw> {
        Raw::from_js(&self.rules.encode_input(input)?)
    }

    /// What a callback threw during a call on a timeline, or else that call's outcome.
    pub fn rethrow<T>(&self, outcome: Result<T, impl Into<Exception>>) -> Thrown<T> {
        self.thrown.take().map_or_else(|| outcome.map_err(Into::into), Err)
    }

    fn catch<T: FromJs>(&self, answer: Result<JsValue, JsValue>) -> Option<T> {
        let answer = answer.map_err(Exception).and_then(|answer| T::from_js(&answer));
        answer.map_err(|exception| self.thrown.replace_with(|first| first.take().or(Some(exception)))).ok()
    }

    fn exchange(&self, world: &mut World) {
        if let Ok(mut stage) = self.stage.write() {
            mem::swap(&mut *stage, world);
        }
    }
}

impl Game for Script {
    type State = Raw;
    type Input = Raw;
    type Event = Vec<u8>;

    fn advance(&self, world: &mut World, state: &mut Raw, turn: &mut Turn<'_, Self>) -> Result<(), Error> {
        // `rethrow` then gives what was thrown.
        let thrown = || Error::game("the game has thrown");
        if self.thrown.borrow().is_some() {
            return Err(thrown());
        }
        let past = |tick: JsValue, fraction: JsValue| {
            let past = || Ok(turn.past(argument(&tick, "tick")?, argument(&fraction, "fraction")?));
            past().map(|past| Handle::from(past).to_js()).map_err(|Exception(thrown)| thrown)
        };
        let lent = self.stage.register();
        self.exchange(world);
        let answer = self.rules.advance(lent.to_js(), state.to_js(), turn.inputs().to_vec().to_js(), &past);
        self.exchange(world);
        release(lent.0);

        let (next, events) = self.catch::<(Raw, Vec<Raw>)>(answer).ok_or_else(thrown)?;
        *state = next;
        events.into_iter().for_each(|event| turn.emit(event.0));
        Ok(())
    }

    fn predict(&self, last: &Raw) -> Raw {
        self.catch(self.rules.predict(last.to_js())).unwrap_or_default()
    }

    fn is_same_event(&self, predicted: &Vec<u8>, corrected: &Vec<u8>) -> bool {
        let ask = || self.catch(self.rules.is_same_event(host::copy_bytes(predicted), host::copy_bytes(corrected)));
        predicted == corrected || ask() == Some(true)
    }

    fn version(&self) -> u32 {
        self.version
    }

    fn lookback(&self) -> u32 {
        self.lookback
    }
}
