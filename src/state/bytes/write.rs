//! From a state to bytes. Equal states give equal bytes, however their trees are shaped and their shapes shared.

use std::collections::BTreeMap;

use super::frames::Writer;
use super::{StoredBody, StoredGroup};
use crate::body::{Definition, Motion};
use crate::geometry::StoredShape;
use crate::state::sections::Section;
use crate::state::{Group, Record, Snapshot};
use crate::{Digest, Shape, ShapeStore};

pub(super) fn write(state: &Snapshot, store: Option<&mut ShapeStore>) -> Vec<u8> {
    write_with(state, &mut Shapes { store, ..Shapes::default() })
}

pub(super) fn write_alike(states: [&Snapshot; 2], store: &mut ShapeStore) -> [Vec<u8>; 2] {
    let mut shapes = Shapes { store: Some(store), ..Shapes::default() };
    states.map(|state| write_with(state, &mut shapes))
}

fn write_with(state: &Snapshot, shapes: &mut Shapes<'_>) -> Vec<u8> {
    let awake = state.definitions.iter().zip(&state.awake.bodies);
    let awake: Vec<_> = awake.map(|(definition, motion)| shapes.body(definition, motion)).collect();
    let resting: Vec<_> = state.resting.groups().map(|group| shapes.group(group)).collect();
    let edits: Vec<_> =
        state.edits.bodies.iter().map(|(id, edit)| (id, edit.as_ref().map(|record| shapes.record(record)))).collect();

    let mut writer = Writer::new();
    writer.section(Section::World, &(state.tick, state.counter, state.settings));
    writer.list(Section::Shapes, &shapes.stored);
    writer.list(Section::AwakeBodies, &awake);
    writer.list(Section::Contacts, &state.awake.contacts);
    writer.list(Section::Events, &state.awake.events);
    writer.list(Section::Resting, &resting);
    writer.list(Section::Edits, &edits);
    if !state.edits.inputs.is_empty() {
        writer.section(Section::Inputs, &state.edits.inputs);
    }
    writer.list(Section::Rules, &state.relations.rules().iter().collect::<Vec<_>>());
    writer.list(Section::Overlaps, &state.relations.overlaps.iter().collect::<Vec<_>>());
    writer.list(Section::HookAnswers, &state.awake.answers);
    writer.list(Section::Settled, &state.awake.settled);
    super::joints::write(state, &mut writer);
    super::attachments::write(state, &mut writer);
    writer.finish()
}

/// Each distinct shape once, in the order of first use.
#[derive(Default)]
struct Shapes<'a> {
    store: Option<&'a mut ShapeStore>,
    stored: Vec<StoredShape>,
    places: BTreeMap<Digest, u32>,
}

impl Shapes<'_> {
    fn place(&mut self, shape: &Shape) -> u32 {
        *self.places.entry(shape.digest()).or_insert_with(|| {
            self.stored.push(self.store.as_mut().map_or_else(|| shape.stored(), |store| store.store(shape)));
            self.stored.len() as u32 - 1
        })
    }

    fn body(&mut self, definition: &Definition, motion: &Motion) -> StoredBody {
        let colliders =
            definition.parts.iter().map(|part| (part.index, self.place(&part.shape), part.fitting.clone())).collect();
        StoredBody {
            nature: definition.nature.clone(),
            colliders,
            next_collider: definition.parts.next_index,
            motion: *motion,
        }
    }

    fn record(&mut self, record: &Record) -> StoredBody {
        self.body(&record.definition, &record.motion)
    }

    fn group(&mut self, group: &Group) -> StoredGroup {
        StoredGroup {
            members: group.records().map(|record| self.record(record)).collect(),
            contacts: group.contacts.to_vec(),
        }
    }
}
