//! From ids to the names that people know things by.

use std::collections::BTreeMap;

use samestep::inspect::{FieldDifference, Value};
use samestep::{BodyId, ColliderId, Subject, Tick};

use super::source::{Content, Pair};
use super::{Change, Error, Object};
use crate::recording::{self, unnamed};

/// The names that either file gives at some tick. A's come first, and a given name before a body's own.
pub(super) struct Names(BTreeMap<Subject, String>);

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
        Ok(Self(own))
    }

    pub fn body(&self, id: BodyId) -> String {
        self.0.get(&Subject::Body(id)).cloned().unwrap_or_else(|| unnamed(id))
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
        let named = |value| if let Value::Body(id) = value { Value::Text(self.body(id)) } else { value };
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
