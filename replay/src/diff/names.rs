//! From ids to the names that people know things by.

use std::collections::{BTreeMap, BTreeSet};

use samestep::inspect::{FieldDifference, Value};
use samestep::{BodyId, ColliderId, JointId, Snapshot, Subject, Tick};

use super::source::{Content, Pair, Source};
use super::{Change, Error, Object};
use crate::recording::{self, unnamed};

/// The names that the files give at some tick.
pub(super) struct Names {
    sides: [Side; 2],
    /// The bodies of each joint that is known.
    ends: BTreeMap<JointId, Vec<BodyId>>,
}

/// One file's names: those that its options or its scene gave, and the objects' own.
#[derive(Default)]
struct Side {
    given: BTreeMap<Subject, String>,
    own: BTreeMap<Subject, String>,
}

impl Side {
    fn at(source: &mut Source, tick: Tick) -> Result<Self, Error> {
        let given = match &mut source.content {
            Content::Trace(reader, _) => {
                (0..).map(|key| Subject::Body(BodyId::from_key(key))).zip(reader.names().iter().cloned()).collect()
            }
            Content::Recording(playback) => playback.recording().names().clone(),
        };
        let (mut own, [first, last]) = (BTreeMap::new(), source.file.ticks);
        // A body that the tick removed has its name in the tick before.
        for tick in [tick.0.saturating_sub(1), tick.0].map(|tick| Tick(tick).clamp(first, last)) {
            source.ask_if_sound(|source| {
                let rows = match source.playback().map(|playback| playback.recording_mut().table(tick)) {
                    None | Some(Err(recording::Error::NoSuchTick { .. })) => return Ok(None),
                    Some(table) => table?.rows.iter().filter(|(_, row)| !row.name.is_empty()),
                };
                own.extend(rows.map(|(&id, row)| (Subject::Body(id), row.name.clone())));
                Ok(Some(()))
            })?;
        }
        Ok(Self { given, own })
    }

    /// The given name first.
    fn names(&self, subject: Subject) -> impl Iterator<Item = &String> {
        [&self.given, &self.own].into_iter().filter_map(move |names| names.get(&subject))
    }
}

impl Names {
    pub fn at(pair: &mut Pair, tick: Tick) -> Result<Self, Error> {
        let [a, b] = &mut pair.sources;
        Ok(Self { sides: [Side::at(a, tick)?, Side::at(b, tick)?], ends: BTreeMap::new() })
    }

    /// With the joints too, which only a whole state knows: that of the tick if it is known, and the keyframe before.
    pub fn with_joints_at(pair: &mut Pair, tick: Tick) -> Result<Self, Error> {
        let mut names = Self::at(pair, tick)?;
        for (side, source) in pair.sources.iter_mut().enumerate() {
            let tick = tick.clamp(source.file.ticks[0], source.file.ticks[1]);
            let state = source.ask_if_sound(|source| source.state(tick))?.map(|(state, _)| state);
            let keyframe = source.ask_if_sound(|source| {
                Ok(source
                    .playback()
                    .map(|playback| playback.recording_mut().keyframe_at_or_before(tick))
                    .transpose()?)
            })?;
            state.iter().chain(&keyframe).for_each(|state| names.learn_joints(side, state));
        }
        Ok(names)
    }

    fn learn_joints(&mut self, side: usize, state: &Snapshot) {
        for joint in state.joints() {
            self.ends.entry(joint.id()).or_insert_with(|| joint.first().into_iter().chain([joint.second()]).collect());
            if !joint.name().is_empty() {
                self.sides[side].own.entry(Subject::Joint(joint.id())).or_insert_with(|| joint.name().to_owned());
            }
        }
    }

    /// Both names of each object that the files call differently.
    pub fn clashes(&self) -> Vec<[String; 2]> {
        let subjects: BTreeSet<_> = self.sides[0].given.keys().chain(self.sides[0].own.keys()).collect();
        subjects.into_iter().filter_map(|&subject| Some(self.clash(subject)?.map(String::clone))).collect()
    }

    fn clash(&self, subject: Subject) -> Option<[&String; 2]> {
        let [a, b] = &self.sides;
        let is_shared = a.names(subject).any(|ours| b.names(subject).any(|theirs| ours == theirs));
        (!is_shared).then_some([a.names(subject).next()?, b.names(subject).next()?])
    }

    /// Both names if they clash. Otherwise a given name comes before an object's own, and A's before B's.
    fn name(&self, subject: Subject) -> Option<String> {
        let [a, b] = &self.sides;
        let either = || [&a.given, &b.given, &a.own, &b.own].into_iter().find_map(|names| names.get(&subject)).cloned();
        self.clash(subject).map(|[a, b]| format!("{a} (A) / {b} (B)")).or_else(either)
    }

    pub fn joint(&self, id: JointId) -> String {
        self.name(Subject::Joint(id)).unwrap_or_else(|| unnamed(id.key(), id.to_bits()))
    }

    pub fn body(&self, id: BodyId) -> String {
        self.name(Subject::Body(id)).unwrap_or_else(|| unnamed(id.key(), id.to_bits()))
    }

    pub fn object(&self, subject: Subject, exists: [bool; 2], fields: Vec<FieldDifference>) -> Object {
        let body = |id| format!("{:?}", self.body(id));
        let collider = |id: ColliderId| match id.index() {
            0 => body(id.body()),
            index => format!("{} (collider {index})", body(id.body())),
        };
        let (kind, title, bodies) = match subject {
            Subject::World => ("world", "the world".to_owned(), vec![]),
            Subject::Body(id) => ("body", format!("body {}", body(id)), vec![id]),
            Subject::Vehicle(id) => ("vehicle", format!("vehicle {}", body(id)), vec![id]),
            Subject::Water(id) => ("water", format!("the water of {}", body(id)), vec![id]),
            Subject::SoftBody(id) => ("soft body", format!("soft body {}", body(id)), vec![id]),
            Subject::Character(id) => ("character", format!("character {}", body(id)), vec![id]),
            Subject::Collider(id) => {
                ("collider", format!("collider {} of {}", id.index(), body(id.body())), vec![id.body()])
            }
            Subject::Contact([a, b], patch) => {
                let patch = if patch == 0 { String::new() } else { format!(", patch {patch}") };
                ("contact", format!("contact of {} and {}{patch}", collider(a), collider(b)), vec![a.body(), b.body()])
            }
            Subject::Joint(id) => {
                let (name, ends) = (self.joint(id), self.ends.get(&id).cloned().unwrap_or_default());
                let title = match ends[..] {
                    [a, b] => format!("joint {name:?} of {} and {}", body(a), body(b)),
                    [only] => format!("joint {name:?} of the world and {}", body(only)),
                    _ => format!("joint {name:?}"),
                };
                ("joint", title, ends)
            }
            Subject::Rule([a, b]) => ("rule", format!("rule for {} and {}", body(a), body(b)), vec![a, b]),
            Subject::Overlap([sensor, other]) => (
                "overlap",
                format!("{} in the sensor {}", collider(other), collider(sensor)),
                vec![sensor.body(), other.body()],
            ),
            Subject::LastStep => ("step", "the step's results".to_owned(), vec![]),
            other => ("object", format!("{other:?}"), vec![]),
        };
        Object {
            bodies: bodies.into_iter().map(|id| self.body(id)).collect(),
            exists,
            ..self.other(kind, title, fields)
        }
    }

    /// Something that both sides have, and that is about no body.
    pub fn other(&self, kind: &'static str, title: impl Into<String>, fields: Vec<FieldDifference>) -> Object {
        let named = |value| match value {
            Value::Body(id) => Value::Text(self.body(id)),
            Value::Joint(id) => Value::Text(self.joint(id)),
            other => other,
        };
        let change = |field: FieldDifference| Change {
            ulps: field.ulps(),
            path: field.path,
            values: field.values.map(|value| value.map(named)),
        };
        Object {
            kind,
            title: title.into(),
            bodies: Vec::new(),
            exists: [true; 2],
            fields: fields.into_iter().map(change).collect(),
        }
    }
}
