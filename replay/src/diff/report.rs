//! What a comparison finds. Its `Serialize` is the JSON of `samestep diff --json`, and each pair is A and then B.

use samestep::Tick;
use samestep::inspect::Value;
use serde::{Serialize, Serializer};

use super::Kind;
use crate::recording::Detail;

/// The outcome of [`compare`](super::compare). It prints as text, in full with `{:#}`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The two files.
    pub files: [File; 2],
    /// The first and last of the ticks that were compared.
    pub compared: [Tick; 2],
    /// How many ticks both hold that could not be compared. Beside a trace, a recording must give its whole state.
    pub ticks_skipped: u64,
    /// The first tick at which the worlds or the games' data differ.
    pub first: Option<Difference>,
    /// The first tick before that whose commands differ to no effect, as a change of order may.
    pub idle_commands: Option<Tick>,
    /// How large the difference was, at ticks ever further from the first.
    pub spread: Vec<Sample>,
    /// The tick from which the worlds agree again, to the end.
    pub rejoined: Option<Tick>,
    /// How far apart the bodies got, if a tolerance was given.
    pub drift: Option<Drift>,
}

impl Report {
    /// Whether the files differ at a tick that both hold: in any bit, or by more than the tolerance if there is one.
    pub fn differs(&self) -> bool {
        self.drift.as_ref().map_or(self.first.is_some(), |drift| drift.first_beyond.is_some())
    }

    /// Whether no difference was found, but one could lie at a tick that was skipped or, with a tolerance, not
    /// measured.
    pub fn is_inconclusive(&self) -> bool {
        !self.differs() && (self.ticks_skipped > 0 || self.drift.as_ref().is_some_and(|drift| drift.ticks_unknown > 0))
    }

    /// Whether they are known not to differ, are sound, and hold the same ticks. A snapshot need only be among the
    /// other's.
    pub fn agrees(&self) -> bool {
        let [a, b] = &self.files;
        let is_whole = a.ticks == b.ticks || a.kind == Kind::Snapshot || b.kind == Kind::Snapshot;
        !self.differs() && !self.is_inconclusive() && is_whole && a.flaw.is_none() && b.flaw.is_none()
    }
}

/// One side of a comparison.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct File {
    /// Its path, or the name that it was given.
    pub name: String,
    /// What it is.
    pub kind: Kind,
    /// Of the build that made it.
    pub simulation_version: u32,
    /// If it is a recording.
    pub detail: Option<Detail>,
    /// Its first and last sound ticks.
    pub ticks: [Tick; 2],
    /// Where it is cut or damaged.
    pub flaw: Option<String>,
}

/// The first tick that differs.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Difference {
    /// The tick.
    pub tick: Tick,
    /// What made it differ.
    pub cause: Cause,
    /// The commands and hook answers that led to it, and the game's data at it, as far as they differ.
    pub inputs: Vec<Object>,
    /// The bodies that differ at it, as far as the files tell.
    pub bodies: Vec<String>,
    /// The fields that differ: at this tick if they are known, and at the next keyframe if more is known there.
    pub fields: Vec<Fields>,
    /// The two names of each body or joint that the files call differently. Objects are paired by id, so these may be
    /// two different things.
    pub name_clashes: Vec<[String; 2]>,
}

/// What made the first tick differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Cause {
    /// The worlds were given different commands.
    Commands,
    /// The commands were equal, but the games' hooks answered differently.
    Hook,
    /// Equal commands on equal states gave different bits.
    Simulation,
    /// A world was restored to a state that it had not been through.
    Restore,
    /// The worlds are equal, but the games' own data is not.
    Game,
    /// The worlds differ at tick 0, before any step.
    Start,
    /// The tick before could not be compared, so the cause may lie earlier.
    Earlier,
    /// A trace holds no commands.
    Unknown,
}

/// The objects that differ at one tick.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Fields {
    /// The tick.
    pub tick: Tick,
    /// How each side's values are known.
    pub origins: [Origin; 2],
    /// Whether all of the state was compared, or only the bodies' poses and velocities.
    pub is_whole_state: bool,
    /// The objects.
    pub objects: Vec<Object>,
}

/// How it is known that a value is the one that a file's machine had.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Origin {
    /// The file holds it.
    Stored,
    /// It was simulated here, and the whole state has the checksum that the file holds.
    Reproduced,
}

/// Something that differs.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Object {
    /// A word such as `body`, `contact`, `command` or `game`.
    pub kind: &'static str,
    /// What to call it, such as `contact of "crate" and "floor"`.
    pub title: String,
    /// The names of the bodies that it is about.
    pub bodies: Vec<String>,
    /// Whether each side has it.
    pub exists: [bool; 2],
    /// Its fields that differ.
    pub fields: Vec<Change>,
}

/// A field that differs.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Change {
    /// Such as `velocity.x`.
    pub path: String,
    /// What each side holds, if it has the field. A body appears as its name.
    #[serde(serialize_with = "plainly")]
    pub values: [Option<Value>; 2],
    /// How many representable values apart they are, if they are floats or coordinates.
    pub ulps: Option<u64>,
}

/// How large the difference is at one tick.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Sample {
    /// The tick.
    pub tick: Tick,
    /// How many bodies differ in any bit.
    pub bodies: usize,
    /// The body whose two places are furthest apart, if the places are known and any differs.
    pub furthest: Option<Gap>,
}

/// How far apart one body's two poses are.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Gap {
    /// The tick.
    pub tick: Tick,
    /// The body's name.
    pub body: String,
    /// Between its origins, in metres. It is infinite if only one side has the body.
    pub distance: f64,
    /// Between its rotations, in radians.
    pub angle: f64,
}

/// How far apart the bodies got, over all the ticks at which that is known.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Drift {
    /// In metres and radians.
    pub tolerance: f64,
    /// At how many ticks, from the first difference on, the places were known.
    pub ticks_measured: u64,
    /// At how many they were not.
    pub ticks_unknown: u64,
    /// The greatest distance.
    pub furthest: Option<Gap>,
    /// The greatest angle.
    pub most_turned: Option<Gap>,
    /// The worst at the first tick that is beyond the tolerance.
    pub first_beyond: Option<Gap>,
}

/// Numbers stay numbers, exact as `f64`s. What JSON has no form for becomes text.
fn plainly<S: Serializer>(values: &[Option<Value>; 2], serializer: S) -> Result<S::Ok, S::Error> {
    let plain = |value: &Value| match (value, value.to_f64()) {
        (_, Some(number)) if number.is_finite() => number.into(),
        (Value::Bool(flag), _) => (*flag).into(),
        (Value::Integer(number), _) => serde_json::to_value(number).unwrap_or_else(|_| number.to_string().into()),
        (Value::Text(text), _) => text.as_str().into(),
        _ => serde_json::Value::from(value.to_string()),
    };
    values.each_ref().map(|value| value.as_ref().map(plain)).serialize(serializer)
}
