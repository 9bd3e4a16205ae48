//! A world that never steps, on which a scene's commands are tried in playing order.

use std::collections::BTreeMap;

use samestep::{BodyId, Command, JointId, Tick, World};

use crate::scene::body::Bodies;
use crate::scene::error::{Cause, Fault};
use crate::scene::field::Field;
use crate::scene::joint::{self, Joints};
use crate::scene::ragdoll::Ragdolls;

/// The world, and what the actions so far have done to its bodies and joints.
pub(in crate::scene) struct Rehearsal<'a> {
    pub(super) world: World,
    pub(super) bodies: &'a Bodies<'a>,
    pub(super) joints: &'a Joints<'a>,
    pub(super) ragdolls: &'a Ragdolls,
    pub(super) removals: BTreeMap<BodyId, Tick>,
    /// How many colliders each body has gained.
    pub(super) additions: BTreeMap<BodyId, u32>,
    joint_removals: BTreeMap<JointId, Tick>,
    /// The first tick whose bodies are still to come.
    next_spawns: Tick,
    /// The joints that are still to come.
    arrivals: &'a [(joint::Entry<'a>, Command)],
}

impl<'a> Rehearsal<'a> {
    /// `world` holds the bodies of tick 0.
    pub fn new(world: World, bodies: &'a Bodies<'a>, joints: &'a Joints<'a>, ragdolls: &'a Ragdolls) -> Self {
        let (removals, additions, joint_removals) = Default::default();
        let (next_spawns, arrivals) = (Tick(1), &joints.arrivals[..]);
        Self { world, bodies, joints, ragdolls, removals, additions, joint_removals, next_spawns, arrivals }
    }

    /// Adds the bodies and joints up to `tick`. A body has been tried before, so its refusal is the fault of `cause`.
    pub(super) fn reach(&mut self, tick: Tick, cause: &Field<'_>) -> Result<(), Fault> {
        let end = Tick(tick.0 + 1).max(self.next_spawns);
        for (_, spawn) in self.bodies.spawns.range(self.next_spawns..end).flat_map(|(_, spawns)| spawns) {
            self.world.apply(spawn).map_err(|error| cause.refusal(error))?;
        }
        let (due, later) = self.arrivals.split_at(self.arrivals.partition_point(|(joint, _)| joint.spawn <= tick));
        (self.next_spawns, self.arrivals) = (end, later);
        due.iter().try_for_each(|(joint, command)| self.add_joint(joint, command))
    }

    /// Tries the bodies and joints that come after the last action.
    pub fn finish(mut self, top: &Field<'_>) -> Result<(), Fault> {
        let last =
            self.arrivals.last().map(|(joint, _)| joint.spawn).max(self.bodies.spawns.keys().next_back().copied());
        last.map_or(Ok(()), |last| self.reach(last, top))
    }

    fn add_joint(&mut self, joint: &joint::Entry<'_>, command: &Command) -> Result<(), Fault> {
        let table = joint.table.of("joint", &self.joints.names[joint.index]);
        let names = table.get("bodies").unwrap_or(table);
        if let Some((side, removal)) = joint.ends().enumerate().find_map(|(i, id)| Some((i, self.removals.get(&id)?))) {
            return Err(names.items()?.nth(side).unwrap_or(names).fault(Cause::AlreadyRemoved("body", removal.0)));
        }
        self.world.apply(command).map_err(|error| joint::blame(&table, error))
    }

    /// The tick at which a joint was removed, alone or with one of its bodies.
    pub(super) fn removal_of(&self, joint: &joint::Entry<'_>) -> Option<Tick> {
        let with_bodies = joint.ends().filter_map(|body| self.removals.get(&body));
        with_bodies.chain(self.joint_removals.get(&joint.id())).min().copied()
    }

    pub(super) fn apply(&mut self, command: &Command, tick: Tick) -> Result<(), samestep::Error> {
        match self.world.apply(command) {
            // Nothing is where it will be by then.
            Err(samestep::Error::NoRoom { .. }) => {}
            outcome => outcome?,
        }
        match *command {
            Command::Remove { body } => _ = self.removals.insert(body, tick),
            Command::RemoveJoint { joint } => _ = self.joint_removals.insert(joint, tick),
            Command::AddCollider { body, .. } => *self.additions.entry(body).or_default() += 1,
            // No step takes the body there, and the next move starts from there.
            Command::MoveTo { body, position, rotation } => self.world.teleport(body, position, rotation)?,
            _ => {}
        }
        Ok(())
    }
}
