//! The keys beside an action's effect. Each has a method of its name, which is how an effect asks for it.

use samestep::joint::Dof;
use samestep::math::{Position, Quat, Vec3};
use samestep::soft::Pin;
use samestep::{BodyId, ColliderDef, ColliderId, JointId, Tick};

use super::Rehearsal;
use crate::scene::body::Entry;
use crate::scene::collider;
use crate::scene::context::Context;
use crate::scene::error::{Cause, Fault};
use crate::scene::field::Field;
use crate::scene::joint::{kinds, values};
use crate::scene::keys::Table;
use crate::scene::ragdoll::Figure;

pub(super) struct Action<'a, 'c> {
    pub table: &'a Table<'a>,
    pub tick: Tick,
    pub rehearsal: &'a Rehearsal<'a>,
    pub context: &'a mut Context<'c>,
}

impl<'a> Action<'a, '_> {
    pub fn body(&self) -> Result<BodyId, Fault> {
        Ok(self.present("body")?.id())
    }

    pub fn other(&self) -> Result<BodyId, Fault> {
        Ok(self.present("other")?.id())
    }

    /// What a pin holds on to: by default the world.
    pub fn to(&self) -> Result<Pin, Fault> {
        self.table.get("to").map_or(Ok(Pin::World), |_| Ok(Pin::Body(self.present("to")?.id())))
    }

    /// One of the body's colliders: by default its first.
    pub fn collider(&self) -> Result<ColliderId, Fault> {
        let index = self.table.read("collider", Field::count)?.unwrap_or(0);
        let collider = ColliderId::new(self.body()?, index);
        let place = self.table.get("collider").unwrap_or(**self.table);
        self.rehearsal.world.state().collider(collider).map_err(|_| place.fault(Cause::NoSuchCollider(index)))?;
        Ok(collider)
    }

    /// A joint that exists at the action's tick.
    pub fn joint(&self) -> Result<JointId, Fault> {
        let name = self.table.need("joint")?;
        let joint = name.look_up("joint", &self.rehearsal.joints.directory)?;
        match self.rehearsal.removal_of(joint) {
            _ if self.tick < joint.spawn => Err(name.fault(Cause::NotYetSpawned("joint", joint.spawn.0))),
            Some(removal) => Err(name.fault(Cause::AlreadyRemoved("joint", removal.0))),
            None => Ok(joint.id()),
        }
    }

    /// A ragdoll whose root exists at the action's tick.
    pub fn ragdoll(&self) -> Result<&'a Figure, Fault> {
        let name = self.table.need("ragdoll")?;
        let figure = name.look_up("ragdoll", self.rehearsal.ragdolls)?;
        match self.rehearsal.removals.get(&figure.ragdoll.body(0)) {
            _ if self.tick < figure.spawn => Err(name.fault(Cause::NotYetSpawned("ragdoll", figure.spawn.0))),
            Some(removal) => Err(name.fault(Cause::AlreadyRemoved("ragdoll", removal.0))),
            None => Ok(figure),
        }
    }

    /// One of the joint's axes: by default its main one.
    pub fn dof(&self) -> Result<Dof, Fault> {
        let joint = self.rehearsal.world.joint(self.joint()?).map_err(|error| self.table.refusal(error))?;
        self.table.get("dof").map_or(Ok(kinds::main_dof(joint.kind())), |word| word.choice("dof", values::DOFS))
    }

    pub fn offset(&self) -> Result<Option<Vec3>, Fault> {
        self.table.read("offset", Field::vector)
    }

    pub fn at(&self) -> Result<Option<Position>, Fault> {
        self.table.read("at", Field::position)
    }

    pub fn rotation(&self) -> Result<Option<Quat>, Fault> {
        self.table.read("rotation", Field::rotation)
    }

    /// The rotation that the scene last gave a body.
    pub fn last_rotation(&self, body: BodyId) -> Quat {
        self.rehearsal.world.body(body).map(|body| body.rotation()).unwrap_or_default()
    }

    /// The id that the body's next new collider gets.
    pub fn next_collider(&self) -> Result<ColliderId, Fault> {
        let body = self.present("body")?;
        let capsules = usize::from(self.rehearsal.world.character(body.id()).is_ok());
        let listed = body.table.get("colliders").map(|list| list.items().map(|items| items.len())).transpose()?;
        let first = listed.map_or(1, |listed| capsules + listed);
        let added = self.rehearsal.additions.get(&body.id()).copied().unwrap_or(0);
        Ok(ColliderId::new(body.id(), first as u32 + added))
    }

    /// Reads the collider that is to have this id from now on.
    pub fn fit(&mut self, id: ColliderId, value: Field<'_>) -> Result<ColliderDef, Fault> {
        collider::read(value, self.present("body")?.table, (id, self.tick), self.context)
    }

    /// The body that a key names, if it exists at the action's tick.
    fn present(&self, key: &str) -> Result<Entry<'a>, Fault> {
        let name = self.table.need(key)?;
        let body = *name.look_up("body", &self.rehearsal.bodies.directory)?;
        match self.rehearsal.removals.get(&body.id()) {
            Some(removal) => Err(name.fault(Cause::AlreadyRemoved("body", removal.0))),
            None if self.tick < body.spawn => Err(name.fault(Cause::NotYetSpawned("body", body.spawn.0))),
            None => Ok(body),
        }
    }
}
