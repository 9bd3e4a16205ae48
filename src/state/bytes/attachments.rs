//! The sections of what only some bodies have. They are read ahead of the bodies, which each claim their own.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::frames::{Reader, Writer};
use super::read::ensure;
use crate::character::Stance;
use crate::soft::{SoftDefinition, SoftRecord};
use crate::state::sections::Section;
use crate::state::{Attachment, Record, Snapshot, Tagged};
use crate::vehicle::{VehicleDefinition, VehicleRecord};
use crate::water::{Water, Wave};
use crate::{BodyId, Digest, Error};

/// Whether it is an edited body's, its id, the place of its description, and the rest.
type Stored<S> = (bool, BodyId, u32, S);

pub(super) fn write(state: &Snapshot, writer: &mut Writer) {
    writer.list(Section::Characters, &all::<Stance>(state));
    write_described(state, writer, [Section::VehicleDefs, Section::Vehicles], |it: &VehicleRecord| {
        (it.definition.digest, &it.definition.def, &it.running)
    });
    writer.list(Section::Waters, &all::<Tagged<Water>>(state));
    writer.list(Section::Waves, &all::<Tagged<Wave>>(state));
    write_described(state, writer, [Section::SoftDefs, Section::SoftBodies], |it: &SoftRecord| {
        (it.definition.digest, &it.definition.def, &it.state)
    });
}

/// Each with whether it is an edited body's, and sorted by that and then by id.
fn all<T: Attachment>(state: &Snapshot) -> Vec<(bool, &T)> {
    let stepped = state.resting.iter().filter_map(|resident| T::held(resident.record())).chain(T::list(&state.awake));
    let edited = state.edits.bodies.values().flatten().filter_map(T::held);
    let mut all: Vec<_> = stepped.map(|it| (false, it)).chain(edited.map(|it| (true, it))).collect();
    all.sort_by_key(|&(is_edited, it)| (is_edited, it.body()));
    all
}

/// Each distinct description once, and then the attachments that name them.
fn write_described<'a, T: Attachment + 'a, D: Serialize, S: Serialize>(
    state: &'a Snapshot,
    writer: &mut Writer,
    sections: [Section; 2],
    parts: impl Fn(&'a T) -> (Digest, D, S),
) {
    let (mut defs, mut places) = (Vec::new(), BTreeMap::new());
    let stored = all::<T>(state).into_iter().map(|(is_edited, attachment)| {
        let (digest, def, rest) = parts(attachment);
        let place = places.entry(digest).or_insert_with(|| {
            defs.push(def);
            defs.len() as u32 - 1
        });
        (is_edited, attachment.body(), *place, rest)
    });
    let stored: Vec<Stored<S>> = stored.collect();
    writer.list(sections[0], &defs);
    writer.list(sections[1], &stored);
}

type Attach = Box<dyn FnOnce(&mut Record)>;

/// For each body, by whether it is edited, what is still to be given to it.
#[derive(Default)]
pub(super) struct Unclaimed(RefCell<BTreeMap<(bool, BodyId), Vec<Attach>>>);

impl Unclaimed {
    /// From a reader of just these sections.
    pub fn read(mut own: Reader<'_>) -> Result<Self, Error> {
        let (mut all, reader) = (Self::default(), &mut own);
        all.add(reader.list(Section::Characters)?, |stance: &Stance| stance.check())?;
        let sections = [Section::VehicleDefs, Section::Vehicles];
        let vehicle = |id, definition, running| Ok(VehicleRecord { id, definition, running });
        all.add(read_described(reader, sections, VehicleDefinition::new, vehicle)?, VehicleRecord::check)?;
        let is_same = |is_same| ensure(is_same, "some water is not valid");
        all.add(reader.list(Section::Waters)?, |it: &Tagged<Water>| is_same(it.value.checked()? == it.value))?;
        all.add(reader.list(Section::Waves)?, |it: &Tagged<Wave>| is_same(it.value.checked()? == it.value))?;
        let softs =
            read_described(reader, [Section::SoftDefs, Section::SoftBodies], SoftDefinition::new, SoftRecord::load)?;
        all.add(softs, |_| Ok(()))?;
        own.finish().map(|()| all)
    }

    fn add<T: Attachment + 'static>(
        &mut self,
        list: Vec<(bool, T)>,
        check: impl Fn(&T) -> Result<(), Error>,
    ) -> Result<(), Error> {
        ensure(
            list.is_sorted_by(|a, b| (a.0, a.1.body()) < (b.0, b.1.body())),
            "some parts of bodies are out of order",
        )?;
        list.into_iter().try_for_each(|(is_edited, attachment)| {
            check(&attachment)?;
            let waiting = self.0.get_mut().entry((is_edited, attachment.body())).or_default();
            waiting.push(Box::new(|record| *T::held_mut(record) = Some(Box::new(attachment))));
            Ok(())
        })
    }

    pub fn claim(&self, record: &mut Record, is_edited: bool) -> Result<(), Error> {
        let own = self.0.borrow_mut().remove(&(is_edited, record.motion.id));
        own.into_iter().flatten().for_each(|attach| attach(record));
        let definition = &record.definition;
        let is_whole = record.stance.is_some() && definition.parts.get(0).is_some();
        ensure(if definition.is_character() { is_whole } else { record.stance.is_none() }, "a character is not whole")?;
        ensure(record.soft.is_none() || definition.is_soft(), "a rigid body has particles")
    }

    pub fn finish(self) -> Result<(), Error> {
        ensure(self.0.into_inner().is_empty(), "a part of a body has no body")
    }
}

fn read_described<Def: DeserializeOwned, Definition, S: DeserializeOwned, T>(
    reader: &mut Reader<'_>,
    sections: [Section; 2],
    define: impl Fn(Def) -> Result<Definition, Error>,
    load: impl Fn(BodyId, Arc<Definition>, S) -> Result<T, Error>,
) -> Result<Vec<(bool, T)>, Error> {
    let definitions = reader.list(sections[0])?.into_iter().map(|def| define(def).map(Arc::new));
    let definitions: Vec<_> = definitions.collect::<Result<_, _>>()?;
    let load = |(is_edited, id, place, rest): Stored<S>| {
        let definition = definitions.get(place as usize).ok_or(Error::damaged_snapshot("a description is missing"))?;
        Ok((is_edited, load(id, Arc::clone(definition), rest)?))
    };
    reader.list(sections[1])?.into_iter().map(load).collect()
}
