//! Commands that add, remove or change a collider.
//!
//! A static body that rests is changed where it is, and only what lies near the change is woken. Any other edit of a
//! level would wake everything on it.

use std::sync::Arc;

use crate::body::{Definition, Part, Path};
use crate::geometry::Aabb;
use crate::state::{Group, Record, Resident};
use crate::{BodyId, BodyKind, ColliderDef, ColliderId, Error, HeightfieldEdit, Snapshot};

impl Snapshot {
    pub(super) fn add_collider(&mut self, body: BodyId, collider: &ColliderDef) -> Result<(), Error> {
        let part = Part::new(self.body(body)?.definition.parts.next_index, collider.clone())?;
        self.set_part(ColliderId::new(body, part.index), &[part.whole_box()], Some(part))
    }

    pub(super) fn remove_collider(&mut self, id: ColliderId) -> Result<(), Error> {
        self.set_part(id, &[self.collider(id)?.part.whole_box()], None)
    }

    pub(super) fn edit_collider(
        &mut self,
        id: ColliderId,
        change: impl FnOnce(ColliderDef) -> ColliderDef,
    ) -> Result<(), Error> {
        let old = self.collider(id)?.part;
        let new = Part::new(id.index(), change(old.to_def()))?;
        if new.fitting == old.fitting && new.shape.digest() == old.shape.digest() {
            return Ok(());
        }
        self.set_part(id, &[old.whole_box(), new.whole_box()], Some(new))
    }

    pub(super) fn edit_heightfield(&mut self, id: ColliderId, edit: &HeightfieldEdit) -> Result<(), Error> {
        let old = self.collider(id)?.part;
        let new = Part::new(id.index(), old.to_def().shape(old.shape.edited(edit)?))?;
        self.set_part(id, &[old.in_body(&old.shape.edit_bounds(edit))], Some(new))
    }

    /// `changed` are the boxes in the body's frame outside which all is as it was.
    fn set_part(&mut self, id: ColliderId, changed: &[Aabb], part: Option<Part>) -> Result<(), Error> {
        let body = self.body(id.body())?;
        let placing = |part: &Part| (part.shape.digest(), part.fitting.position, part.fitting.rotation);
        if body.definition.is_character()
            && id.index() == 0
            && part.as_ref().map(placing) != body.definition.parts.get(0).map(placing)
        {
            return Err(Error::WrongKind { kind: body.kind(), refused: "other capsule: resize it" });
        }
        let definition =
            Definition::new(body.definition.nature.clone(), body.definition.parts.with(id.index(), part)?)?;
        if body.kind() != BodyKind::Static
            || self.edits.bodies.contains_key(&id.body())
            || self.resting.get(id.body()).is_none()
        {
            return self.redefine(id.body(), definition);
        }
        let record = Record { definition: Arc::new(definition), ..body.record(*body.motion) };
        for bounds in changed.iter().map(|changed| Path::still(&record.motion).bounds_of(changed)) {
            let mut near = Vec::new();
            let mut visit = |resident: &Resident| {
                let side = resident.side();
                near.extend(
                    (side.definition.nature.kind != BodyKind::Static && side.bounds.overlaps(&bounds))
                        .then_some(side.motion.id),
                );
            };
            self.resting.sleepers.for_each_overlap(&bounds.coarse(), &mut visit);
            self.resting.scenery.for_each_overlap(&bounds.coarse(), &mut visit);
            near.into_iter().filter(|_| record.is_present()).for_each(|id| self.stir(id));
        }
        let resting = Arc::make_mut(&mut self.resting);
        resting.remove(id.body());
        resting.insert(Group::alone(record));
        Arc::make_mut(&mut self.edits).inputs.reshaped.insert(id.body());
        Ok(())
    }

    /// Has the next step look at a body again, if it exists and can move.
    pub(super) fn stir(&mut self, id: BodyId) {
        if !self.edits.bodies.contains_key(&id)
            && let Ok(record) = self.copy(id)
            && record.definition.nature.kind != BodyKind::Static
        {
            self.put(record);
        }
    }
}
