//! Commands that add, remove or change a joint.

use std::sync::Arc;

use crate::body::{check_position, check_rotation};
use crate::joint::{Axis, Dof, JointDef, JointDefinition, JointNature, Strain};
use crate::math::{Position, Quat, Vec3};
use crate::state::JointRecord;
use crate::{BodyId, Error, JointId, Snapshot};

impl Snapshot {
    /// The id that `joint` gets if it is added next.
    pub(in crate::world) fn next_joint_id(&self, joint: &JointDef) -> Result<JointId, Error> {
        match joint.key {
            None => Ok(JointId::from_counter(self.joints.counter)),
            Some(key) if key > JointId::MAX_KEY => Err(Error::KeyTooLarge { key }),
            Some(key) if self.joint(JointId::from_key(key)).is_ok() => Err(Error::KeyInUse { key }),
            Some(key) => Ok(JointId::from_key(key)),
        }
    }

    pub(super) fn add_joint(&mut self, joint: &JointDef) -> Result<(), Error> {
        let id = self.next_joint_id(joint)?;
        joint.nature.bodies().try_for_each(|body| self.body(body).map(drop))?;
        let frames = joint.frames_on(&joint.nature.ends().map(|body| self.end(body)))?;
        let definition = self.fitted(JointNature { frames, ..joint.nature.clone() })?;
        let joints = Arc::make_mut(&mut self.joints);
        joints.counter += u64::from(joint.key.is_none());
        joints.attach(id, &definition.nature);
        self.put_joint(JointRecord { strain: Strain::new(id, &definition), definition: Arc::new(definition) });
        Ok(())
    }

    /// The definition, with any length that it lacks taken from the bodies' poses.
    fn fitted(&self, mut nature: JointNature) -> Result<JointDefinition, Error> {
        if nature.kind.as_kind().spans() {
            let pose = JointDefinition::new(nature.clone())?.pose(&nature.ends().map(|body| self.end(body)));
            nature.kind.as_kind_mut().fit(&pose);
        }
        JointDefinition::new(nature)
    }

    pub(super) fn remove_joint(&mut self, id: JointId) -> Result<(), Error> {
        let definition = Arc::clone(self.joint(id)?.definition);
        Arc::make_mut(&mut self.joints).detach(id, &definition.nature);
        self.stir_ends(&definition);
        let has_stepped = self.stepped_joint(id).is_some();
        let edits = &mut Arc::make_mut(&mut self.edits).joints;
        _ = if has_stepped { edits.insert(id, None) } else { edits.remove(&id) };
        Ok(())
    }

    pub(super) fn remove_joints_of(&mut self, body: BodyId) -> Result<(), Error> {
        self.joints.of(body).collect::<Vec<_>>().into_iter().try_for_each(|id| self.remove_joint(id))
    }

    pub(super) fn edit_joint(&mut self, id: JointId, change: impl FnOnce(&mut JointNature)) -> Result<(), Error> {
        self.try_edit_joint(id, |nature| {
            change(nature);
            Ok(())
        })
    }

    fn try_edit_joint(
        &mut self,
        id: JointId,
        change: impl FnOnce(&mut JointNature) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let joint = self.joint(id)?;
        let (old, mut nature) = (Arc::clone(joint.definition), joint.definition.nature.clone());
        change(&mut nature)?;
        let new = self.fitted(nature)?;
        // A game that sets the same target on every tick should not keep its bodies awake.
        if new.nature != old.nature {
            let mut strain = joint.strain.carried_over(&old, &new);
            strain.is_broken &= !new.is_enabled();
            if !new.is_enabled() {
                strain.slacken();
                self.stir_ends(&old);
            }
            self.put_joint(JointRecord { definition: Arc::new(new), strain });
        }
        Ok(())
    }

    pub(super) fn edit_axis(&mut self, id: JointId, dof: Dof, change: impl FnOnce(&mut Axis)) -> Result<(), Error> {
        self.try_edit_joint(id, |JointNature { kind, .. }| {
            let lack = Error::NoSuchAxis { kind: kind.name(), dof };
            kind.as_kind_mut().axis_mut(dof).map(change).ok_or(lack)
        })
    }

    pub(super) fn aim_joint(&mut self, id: JointId, rotation: Quat, offset: Option<Vec3>) -> Result<(), Error> {
        self.try_edit_joint(id, |JointNature { kind, .. }| {
            let name = kind.name();
            let lack = |refused| Error::WrongJoint { kind: name, refused };
            let (old_rotation, old_offset) = kind.as_kind_mut().target_mut().ok_or(lack("target pose"))?;
            *old_rotation = rotation;
            offset.map_or(Ok(()), |offset| old_offset.map(|old| *old = offset).ok_or(lack("target offset")))
        })
    }

    pub(super) fn move_joint(&mut self, id: JointId, position: Position, rotation: Option<Quat>) -> Result<(), Error> {
        let turn = rotation.map(check_rotation).transpose()?;
        let frame = self.joint(id)?.ends()[0].frame_at(check_position(position)?, turn.unwrap_or_default());
        self.edit_joint(id, |JointNature { frames: [first, _], .. }| {
            (first.position, first.rotation) = (frame.position, turn.map_or(first.rotation, |_| frame.rotation));
        })
    }

    fn put_joint(&mut self, record: JointRecord) {
        self.stir_ends(&record.definition);
        Arc::make_mut(&mut self.edits).joints.insert(record.strain.id, Some(record));
    }

    /// Wakes the bodies that a joint moves.
    fn stir_ends(&mut self, joint: &JointDefinition) {
        for body in joint.nature.bodies().filter(|_| joint.is_enabled()) {
            if self.body(body).is_ok_and(|body| body.definition.is_mover()) {
                self.stir(body);
            }
        }
    }
}
