//! From ids to the names that people know things by.

use std::collections::BTreeMap;

use samestep::inspect::{FieldDifference, Value};
use samestep::{BodyId, ColliderId, JointId, Snapshot, Subject, Tick};

use super::source::{Content, Pair};
use super::{Change, Error, Object};
use crate::recording::{self, unnamed};

/// The names that either file gives at some tick. A's come first, and a given name before a body's own.
pub(super) struct Names {
    names: BTreeMap<Subject, String>,
    /// The bodies of each joint that is known.
    ends: BTreeMap<JointId, Vec<BodyId>>,
}

impl Names {
    pub fn at(pair: &mut Pair, tick: Tick) -> Result<Self, Error> {
        let (mut own, mut given) = (BTreeMap::new(), BTreeMap::new());
        for source in pair.sources.iter_mut().rev() {
            // A body that the tick removed has its name in the tick before.
            let [first, last] = source.file.ticks;
            let ticks = [tick.0.saturating_sub(1), tick.0].map(|tick| Tick(tick).clamp(first, last));
            source.ask(|source| match &mut source.content {
                Content::Trace(reader, _) => {
                    let subjects = (0..).map(|key| Subject::Body(BodyId::from_key(key)));
                    given.extend(subjects.zip(reader.names().iter().cloned()));
                    Ok(())
                }
                Content::Recording(playback) => {
                    given.extend(playback.recording().names().clone());
                    ticks.into_iter().try_for_each(|tick| {
                        let rows = match playback.recording().table(tick) {
                            Err(recording::Error::NoSuchTick { .. }) => return Ok(()),
                            table => table?.rows.iter().filter(|(_, row)| !row.name.is_empty()),
                        };
                        own.extend(rows.map(|(&id, row)| (Subject::Body(id), row.name.clone())));
                        Ok(())
                    })
                }
            })?;
        }
        own.append(&mut given);
        Ok(Self { names: own, ends: BTreeMap::new() })
    }

    /// With the joints too, which only a whole state knows: that of the tick if it is known, and the keyframe before.
    pub fn with_joints_at(pair: &mut Pair, tick: Tick) -> Result<Self, Error> {
        let mut names = Self::at(pair, tick)?;
        for source in &mut pair.sources {
            let tick = tick.clamp(source.file.ticks[0], source.file.ticks[1]);
            source.ask(|source| {
                source.state(tick)?.inspect(|(state, _)| names.learn_joints(state));
                let keyframe = source.playback().map(|playback| playback.recording().keyframe(tick));
                keyframe.transpose()?.inspect(|state| names.learn_joints(state));
                Ok(())
            })?;
        }
        Ok(names)
    }

    fn learn_joints(&mut self, state: &Snapshot) {
        for joint in state.joints() {
            self.ends.entry(joint.id()).or_insert_with(|| joint.first().into_iter().chain([joint.second()]).collect());
            if !joint.name().is_empty() {
                self.names.entry(Subject::Joint(joint.id())).or_insert_with(|| joint.name().to_owned());
            }
        }
    }

    pub fn joint(&self, id: JointId) -> String {
        self.names.get(&Subject::Joint(id)).cloned().unwrap_or_else(|| unnamed(id.key(), id.to_bits()))
    }

    pub fn body(&self, id: BodyId) -> String {
        self.names.get(&Subject::Body(id)).cloned().unwrap_or_else(|| unnamed(id.key(), id.to_bits()))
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
