//! The sections that hold joints. They come after all that hold bodies.

use std::sync::Arc;

use super::frames::{Reader, Writer};
use super::read::{MOST_COUNTED, ensure};
use crate::joint::{JointDefinition, JointNature, Strain};
use crate::state::sections::Section;
use crate::state::{JointRecord, Joints, Snapshot};
use crate::{Error, JointId};

type StoredJoint = (JointNature, Strain);

pub(super) fn write(state: &Snapshot, writer: &mut Writer) {
    fn stored(record: &JointRecord) -> (&JointNature, &Strain) {
        (&record.definition.nature, &record.strain)
    }
    if state.joints.counter > 0 {
        writer.section(Section::JointCounter, &state.joints.counter);
    }
    let awake = state.joint_definitions.iter().map(|definition| &definition.nature).zip(&state.awake.joints);
    writer.list(Section::AwakeJoints, &awake.collect::<Vec<_>>());
    writer.list(Section::RestingJoints, &state.joints.all_resting().map(stored).collect::<Vec<_>>());
    let edits = state.edits.joints.iter().map(|(id, edit)| (id, edit.as_ref().map(stored)));
    writer.list(Section::EditedJoints, &edits.collect::<Vec<_>>());
}

/// Adds the joints to a state that has everything else.
pub(super) fn read(state: &mut Snapshot, reader: &mut Reader<'_>) -> Result<(), Error> {
    let (mut joints, counter) = (Joints::default(), reader.section(Section::JointCounter)?.unwrap_or(0));
    ensure(counter <= MOST_COUNTED, "its counter of joints is too high")?;
    joints.counter = counter;

    let awake = records(reader.list(Section::AwakeJoints)?, counter)?;
    let (definitions, strains) = awake.into_iter().map(|record| (record.definition, record.strain)).unzip();
    (state.joint_definitions, Arc::make_mut(&mut state.awake).joints) = (Arc::new(definitions), strains);
    for resting in records(reader.list(Section::RestingJoints)?, counter)? {
        ensure(state.awake.joint_slot(resting.strain.id).is_err(), "two joints have one id")?;
        joints.rest(resting);
    }
    for (id, edit) in reader.list::<(JointId, Option<StoredJoint>)>(Section::EditedJoints)? {
        ensure(edit.as_ref().is_none_or(|(_, strain)| strain.id == id), "an edit of a joint is not valid")?;
        Arc::make_mut(&mut state.edits).joints.insert(id, edit.map(|joint| record(joint, counter)).transpose()?);
    }

    state.joints = Arc::new(joints.clone());
    for joint in state.joints() {
        let nature = &joint.definition.nature;
        ensure(nature.bodies().all(|body| state.body(body).is_ok()), "a joint's body is missing")?;
        joints.attach(joint.id(), nature);
    }
    state.joints = Arc::new(joints);
    Ok(())
}

fn records(stored: Vec<StoredJoint>, counter: u64) -> Result<Vec<JointRecord>, Error> {
    ensure(stored.is_sorted_by(|(_, a), (_, b)| a.id < b.id), "joints are out of order")?;
    stored.into_iter().map(|joint| record(joint, counter)).collect()
}

fn record((nature, strain): StoredJoint, counter: u64) -> Result<JointRecord, Error> {
    let definition = JointDefinition::new(nature)?;
    ensure(strain.id < JointId::from_counter(counter), "a joint's id is ahead of the counter")?;
    ensure(strain.is_sound(&definition), "a joint's load is not valid")?;
    Ok(JointRecord { definition: Arc::new(definition), strain })
}
