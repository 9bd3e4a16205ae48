//! From bytes to a state. Every invariant that a step relies on is checked, so whatever decodes is safe to step.

use std::sync::Arc;

use super::attachments::Unclaimed;
use super::frames::Reader;
use super::{StoredBody, StoredGroup};
use crate::body::{Definition, Part, Parts};
use crate::dynamics::{Contact, Load};
use crate::error::check_range;
use crate::soft::SoftRecord;
use crate::state::sections::Section;
use crate::state::{
    Attachment, Awake, Edits, Group, Overlap, PairKey, Record, Relations, Resting, Rule, Snapshot, each_attachment,
};
use crate::{BodyId, ColliderDef, Error, Settings, Shape, ShapeStore, Tick, limits};

/// No world gets this far, so counting on from a stored tick or counter cannot overflow.
pub(super) const MOST_COUNTED: u64 = 1 << 62;

pub(super) fn read(bytes: &[u8], store: &ShapeStore) -> Result<Snapshot, Error> {
    let mut reader = Reader::new(bytes)?;
    let (tick, counter, settings): (Tick, u64, Settings) =
        reader.section(Section::World)?.ok_or(Error::damaged_snapshot("it has no settings"))?;
    settings.check()?;
    ensure(tick.0 <= MOST_COUNTED && counter <= MOST_COUNTED, "its tick or its id counter is too high")?;
    let shapes = reader.list(Section::Shapes)?.into_iter().map(|shape| store.load(shape)).collect::<Result<_, _>>()?;
    let loader = Loader { shapes, counter, unclaimed: Unclaimed::read(reader.split_at(Section::Characters))? };

    let records = loader.records(reader.list(Section::AwakeBodies)?)?;
    ensure(records.iter().all(Record::is_present), "a frozen or disabled body is awake")?;
    let (contacts, events) = (checked(reader.list(Section::Contacts)?)?, reader.list(Section::Events)?);
    let mut awake = Awake { contacts, events, ..Awake::default() };
    ensure(records.iter().all(|record| record.wave.is_none()), "a wave has outlasted its step")?;
    each_attachment!(Kind => Kind::list_mut(&mut awake).extend(records.iter().filter_map(Kind::held).cloned()));
    let definitions: Vec<_> = records.iter().map(|record| Arc::clone(&record.definition)).collect();
    awake.bodies = records.iter().map(|record| record.motion).collect();

    let mut resting = Resting::default();
    for stored in reader.list(Section::Resting)? {
        let group = loader.group(stored)?;
        let is_unique = |id: BodyId| awake.slot(id).is_err() && resting.get(id).is_none();
        ensure(group.records().all(|record| is_unique(record.motion.id)), "two bodies have one id")?;
        resting.insert(group);
    }
    let bodies = reader.list(Section::Edits)?.into_iter().map(|(id, edit)| loader.edit(id, edit));
    let mut edits = Edits { bodies: bodies.collect::<Result<_, _>>()?, ..Edits::default() };
    edits.inputs = reader.section(Section::Inputs)?.unwrap_or_default();
    edits.inputs.loads.values().try_for_each(Load::check)?;
    let relations = relations(&mut reader)?;
    (awake.answers, awake.settled) = (reader.list(Section::HookAnswers)?, reader.list(Section::Settled)?);
    awake.answers.iter().try_for_each(|answer| answer.rules.check())?;

    let (awake, definitions, resting) = (Arc::new(awake), Arc::new(definitions), Arc::new(resting));
    let mut state = Snapshot {
        tick,
        counter,
        awake,
        definitions,
        resting,
        relations: Arc::new(relations),
        edits: Arc::new(edits),
        ..Snapshot::empty(settings)
    };
    super::joints::read(&mut state, &mut reader)?;
    loader.unclaimed.finish()?;
    let softs = state.bodies().filter_map(|body| body.attachment::<SoftRecord>());
    let pins: Vec<_> = softs.flat_map(|soft| soft.anchors().map(|anchor| [soft.id, anchor])).collect();
    pins.into_iter().for_each(|pair| _ = Arc::make_mut(&mut state.relations).pins.set(pair, Some(())));
    reader.finish().map(|()| state)
}

fn relations(reader: &mut Reader<'_>) -> Result<Relations, Error> {
    let mut relations = Relations::default();
    for ([a, b], rule) in reader.list::<([BodyId; 2], Rule)>(Section::Rules)? {
        ensure(a < b, "a rule's bodies are out of order")?;
        rule.mass_scales.into_iter().try_for_each(|scale| check_range("mass scale", scale, limits::MASS_SCALE))?;
        relations.set_rule(a, b, rule);
    }
    for overlap in reader.list::<Overlap>(Section::Overlaps)? {
        ensure(overlap.bodies()[0] != overlap.bodies()[1], "a sensor senses its own body")?;
        relations.overlaps.set(overlap, Some(()));
    }
    Ok(relations)
}

struct Loader {
    shapes: Vec<Shape>,
    counter: u64,
    unclaimed: Unclaimed,
}

impl Loader {
    fn record(&self, body: StoredBody, is_edited: bool) -> Result<Record, Error> {
        let StoredBody { nature, colliders, next_collider, motion } = body;
        let indices = colliders.iter().map(|&(index, ..)| index).chain([next_collider]);
        ensure(indices.is_sorted_by(|a, b| a < b), "colliders are out of order")?;
        let part = |(index, shape, fitting): (u32, u32, _)| {
            let shape =
                self.shapes.get(shape as usize).ok_or(Error::damaged_snapshot("a collider's shape is missing"))?;
            Part::new(index, ColliderDef { shape: shape.clone(), fitting })
        };
        let parts: Vec<Part> = colliders.into_iter().map(part).collect::<Result<_, _>>()?;
        let definition = Definition::new(nature, Parts::new(&parts, next_collider)?)?;
        motion.check(&definition)?;
        ensure(motion.id < BodyId::from_counter(self.counter), "a body's id is ahead of the counter")?;
        let mut record = Record::new(Arc::new(definition), motion);
        self.unclaimed.claim(&mut record, is_edited).map(|()| record)
    }

    fn records(&self, stored: Vec<StoredBody>) -> Result<Vec<Record>, Error> {
        ensure(stored.is_sorted_by(|a, b| a.motion.id < b.motion.id), "bodies are out of order")?;
        stored.into_iter().map(|body| self.record(body, false)).collect()
    }

    fn group(&self, StoredGroup { members, contacts }: StoredGroup) -> Result<Group, Error> {
        let members = self.records(members)?;
        let sleeps = |record: &Record| record.definition.is_mover() && record.is_present();
        let is_member = |id| members.binary_search_by_key(&id, |record| record.motion.id).is_ok();
        let is_island = !members.is_empty() && members.iter().all(sleeps);
        let is_alone = members.len() == 1 && contacts.is_empty();
        ensure(is_island || is_alone, "a group of resting bodies is no island")?;
        ensure(members.iter().all(|record| record.motion.is_still() || !record.is_present()), "a resting body moves")?;
        ensure(contacts.iter().all(|contact| is_member(contact.key.bodies[0])), "an island holds another's contact")?;
        Ok(Group::new(members, checked(contacts)?.into()))
    }

    fn edit(&self, id: BodyId, edit: Option<StoredBody>) -> Result<(BodyId, Option<Record>), Error> {
        ensure(edit.as_ref().is_none_or(|body| body.motion.id == id), "an edit is not valid")?;
        Ok((id, edit.map(|body| self.record(body, true)).transpose()?))
    }
}

fn checked(contacts: Vec<Contact>) -> Result<Vec<Contact>, Error> {
    ensure(contacts.is_sorted_by_key(|contact| contact.key), "contacts are out of order")?;
    ensure(contacts.iter().all(Contact::is_sound), "a contact is not valid")?;
    Ok(contacts)
}

pub(super) fn ensure(holds: bool, cause: &'static str) -> Result<(), Error> {
    if holds { Ok(()) } else { Err(Error::damaged_snapshot(cause)) }
}
