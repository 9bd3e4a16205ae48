//! From bytes to a state. Every invariant that a step relies on is checked, so whatever decodes is safe to step.

use std::sync::Arc;

use super::envelope::Reader;
use super::{StoredBody, StoredGroup};
use crate::dynamics::{Contact, Definition};
use crate::state::sections::Section;
use crate::state::{Awake, Group, Record, Resting, Snapshot};
use crate::{BodyId, Collider, Error, Settings, Shape, Tick};

/// No world gets this far, so counting on from a stored tick or counter cannot overflow.
const MOST_COUNTED: u64 = 1 << 62;

pub(super) fn read(bytes: &[u8]) -> Result<Snapshot, Error> {
    let mut reader = Reader::new(bytes)?;
    let (tick, counter, settings): (Tick, u64, Settings) =
        reader.section(Section::World)?.ok_or(Error::damaged("it has no settings"))?;
    settings.check()?;
    ensure(tick.0 <= MOST_COUNTED && counter <= MOST_COUNTED, "its tick or its id counter is too high")?;
    let shapes = reader.list(Section::Shapes)?.into_iter().map(Shape::from_stored).collect::<Result<_, _>>()?;
    let loader = Loader { shapes, counter };

    let records = loader.records(reader.list(Section::AwakeBodies)?)?;
    ensure(records.iter().all(|record| !record.motion.is_frozen), "a frozen body is awake")?;
    let (definitions, bodies) = records.into_iter().map(|record| (record.definition, record.motion)).unzip();
    let awake =
        Awake { bodies, contacts: checked(reader.list(Section::Contacts)?)?, events: reader.list(Section::Events)? };

    let mut resting = Resting::default();
    for stored in reader.list(Section::Resting)? {
        let group = loader.group(stored)?;
        let is_unique = |id: BodyId| awake.slot(id).is_err() && resting.get(id).is_none();
        ensure(group.members.iter().all(|(record, _)| is_unique(record.motion.id)), "two bodies have one id")?;
        resting.insert(group);
    }
    let edits =
        reader.list(Section::Edits)?.into_iter().map(|(id, edit)| loader.edit(id, edit)).collect::<Result<_, _>>()?;
    reader.finish()?;

    let (awake, definitions, resting) = (Arc::new(awake), Arc::new(definitions), Arc::new(resting));
    Ok(Snapshot { tick, counter, settings, awake, definitions, resting, edits: Arc::new(edits) })
}

struct Loader {
    shapes: Vec<Shape>,
    counter: u64,
}

impl Loader {
    fn record(&self, StoredBody { nature, colliders, motion }: StoredBody) -> Result<Record, Error> {
        let collider = |(shape, fitting)| Some(Collider { shape: self.shapes.get(shape as usize)?.clone(), fitting });
        let colliders: Option<Vec<_>> = colliders.into_iter().map(|stored: (u32, _)| collider(stored)).collect();
        let definition = Definition::new(nature, &colliders.ok_or(Error::damaged("a collider's shape is missing"))?)?;
        motion.check(&definition)?;
        ensure(motion.id < BodyId::from_counter(self.counter), "a body's id is ahead of the counter")?;
        Ok(Record { definition: Arc::new(definition), motion })
    }

    fn records(&self, stored: Vec<StoredBody>) -> Result<Vec<Record>, Error> {
        ensure(stored.is_sorted_by(|a, b| a.motion.id < b.motion.id), "bodies are out of order")?;
        stored.into_iter().map(|body| self.record(body)).collect()
    }

    fn group(&self, StoredGroup { members, contacts }: StoredGroup) -> Result<Group, Error> {
        let members = self.records(members)?;
        let sleeps = |record: &Record| record.definition.is_dynamic() && !record.motion.is_frozen;
        let is_member = |id| members.binary_search_by_key(&id, |record| record.motion.id).is_ok();
        let is_island = !members.is_empty() && members.iter().all(sleeps);
        let is_alone = members.len() == 1 && contacts.is_empty();
        ensure(is_island || is_alone, "a group of resting bodies is no island")?;
        ensure(members.iter().all(|record| record.motion.is_still()), "a resting body moves")?;
        ensure(contacts.iter().all(|contact| is_member(contact.key.bodies[0])), "an island holds another's contact")?;
        Ok(Group::new(members, checked(contacts)?.into()))
    }

    fn edit(&self, id: BodyId, edit: Option<StoredBody>) -> Result<(BodyId, Option<Record>), Error> {
        ensure(
            edit.as_ref().is_none_or(|body| body.motion.id == id && !body.motion.is_frozen),
            "an edit is not valid",
        )?;
        Ok((id, edit.map(|body| self.record(body)).transpose()?))
    }
}

fn checked(contacts: Vec<Contact>) -> Result<Vec<Contact>, Error> {
    ensure(contacts.is_sorted_by_key(|contact| contact.key), "contacts are out of order")?;
    ensure(contacts.iter().all(Contact::is_sound), "a contact is not valid")?;
    Ok(contacts)
}

fn ensure(holds: bool, cause: &'static str) -> Result<(), Error> {
    if holds { Ok(()) } else { Err(Error::damaged(cause)) }
}
