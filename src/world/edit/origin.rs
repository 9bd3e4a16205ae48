//! Moving the origin. Nothing in a step knows where it is, so only positions change.

use std::sync::Arc;

use crate::body::{check_position, within_world};
use crate::joint::JointDefinition;
use crate::math::Position;
use crate::state::{Group, JointRecord, Record, Resting};
use crate::{Error, Event, Snapshot};

impl Snapshot {
    pub(super) fn shift_origin(&mut self, origin: Position) -> Result<(), Error> {
        check_position(origin)?;
        let shifted = |place: Position| {
            Position::new(
                place.x.saturating_sub(origin.x),
                place.y.saturating_sub(origin.y),
                place.z.saturating_sub(origin.z),
            )
        };
        self.bodies()
            .filter(|body| !body.is_frozen())
            .try_for_each(|body| check_position(shifted(body.position())).map(drop))?;
        for joint in self.joints() {
            let mut nature = joint.definition.nature.clone();
            nature.world_positions().try_for_each(|position| check_position(shifted(*position)).map(drop))?;
        }
        // What is left unchecked is frozen, or covered by an edit, and may stay at the edge.
        let shift = |position: &mut Position| *position = within_world(shifted(*position));

        let awake = Arc::make_mut(&mut self.awake);
        awake.index.forget();
        awake.bodies.iter_mut().for_each(|motion| shift(&mut motion.position));
        awake.events.iter_mut().filter_map(Event::touch_mut).for_each(|touch| touch.point = shifted(touch.point));
        Arc::make_mut(&mut self.edits)
            .bodies
            .values_mut()
            .flatten()
            .for_each(|record| shift(&mut record.motion.position));

        let mut resting = Resting::default();
        for group in self.resting.groups() {
            let mut records: Vec<Record> = group.records().cloned().collect();
            records.iter_mut().for_each(|record| shift(&mut record.motion.position));
            resting.insert(Group::new(records, group.contacts.clone()));
        }
        self.resting = Arc::new(resting);
        self.shift_joints(shift);
        Ok(())
    }

    fn shift_joints(&mut self, shift: impl Fn(&mut Position)) {
        let shift = |joint: &mut Arc<JointDefinition>| *joint = Arc::new(joint.moved(&shift));
        Arc::make_mut(&mut self.joint_definitions).iter_mut().for_each(shift);
        Arc::make_mut(&mut self.edits).joints.values_mut().flatten().for_each(|joint| shift(&mut joint.definition));
        let joints = Arc::make_mut(&mut self.joints);
        for mut joint in joints.all_resting().cloned().collect::<Vec<JointRecord>>() {
            joints.rouse(joint.strain.id);
            shift(&mut joint.definition);
            joints.rest(joint);
        }
    }
}
