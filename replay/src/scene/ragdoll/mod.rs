//! The `ragdoll` list. Each bone becomes a body and a joint of the scene, named as in `bob.head`.

mod bones;

use std::collections::BTreeMap;

use samestep::ragdoll::{Ragdoll, RagdollPose};
use samestep::{Command, Snapshot, Tick, World};

use super::body::{self, Bodies};
use super::context::Context;
use super::error::{Cause, Fault};
use super::field::Field;
use super::joint::{self, Joints};
use super::keys::Table;
use super::{filter, material};

const KEYS: &[&str] = &["name", "position", "rotation", "velocity", "pose", "spawn", "height", "mass", "bones"];

pub(super) type Ragdolls = BTreeMap<String, Figure>;

/// What an action needs to know of a ragdoll.
pub(super) struct Figure {
    index: usize,
    pub spawn: Tick,
    pub ragdoll: Ragdoll,
}

/// The lists that ragdolls add to.
pub(super) struct Cast<'a, 'b> {
    pub bodies: &'b mut Bodies<'a>,
    pub joints: &'b mut Joints<'a>,
    /// It holds the bodies of tick 0.
    pub trial: &'b mut World,
}

pub(super) fn read_all<'a>(
    list: &'a Field<'a>,
    mut cast: Cast<'a, '_>,
    context: &mut Context<'_>,
) -> Result<Ragdolls, Fault> {
    let (keys, mut ragdolls) = ([KEYS, material::KEYS, filter::KEYS].concat(), Ragdolls::new());
    for (index, item) in list.sections()?.enumerate() {
        let name = body::name(&item, index)?;
        let table = item.of("ragdoll", &name).table(&keys)?;
        if let Some(earlier) = ragdolls.get(&name) {
            return Err(table.get("name").unwrap_or(*table).fault(Cause::DuplicateName("ragdoll", earlier.index)));
        }
        let ragdoll =
            bones::read(&table, context)?.keys(cast.bodies.names.len() as u64, cast.joints.names.len() as u64);
        let figure = Figure { index, spawn: Tick(table.read("spawn", Field::tick)?.unwrap_or(0)), ragdoll };
        let commands = figure.arrival(&table, cast.trial.state())?;
        cast.enrol(&figure, &name, item, commands)?;
        ragdolls.insert(name, figure);
    }
    Ok(ragdolls)
}

impl Figure {
    fn arrival(&self, table: &Table<'_>, state: &Snapshot) -> Result<Vec<Command>, Fault> {
        let position = table.read("position", Field::position)?.unwrap_or_default();
        let rotation = table.read("rotation", Field::rotation)?.unwrap_or_default();
        let velocity = table.read("velocity", Field::vector)?.unwrap_or_default();
        let pose = self.pose(table.get("pose"))?.placed(position, rotation);
        let commands = self.ragdoll.spawn_commands(state, &pose).map_err(|error| table.refusal(error))?;
        let moving = |command| match command {
            Command::Spawn(body) => Command::Spawn(body.velocity(velocity)),
            other => other,
        };
        Ok(commands.into_iter().map(moving).collect())
    }

    /// The commands of a `drive` effect.
    pub fn drive(&self, value: Field<'_>, state: &Snapshot) -> Result<Vec<Command>, Fault> {
        if let Ok(drives) = value.flag() {
            let commands = self.ragdoll.drive_commands(state, &self.ragdoll.rest_pose(), |_| drives.into());
            return commands.map_err(|error| value.refusal(error));
        }
        let table = value.table(&["pose", "strength", "strengths"])?;
        let mut strengths = vec![table.read("strength", Field::number)?.unwrap_or(1.0); self.ragdoll.names().len()];
        self.for_each_bone(table.get("strengths"), &mut strengths, |strength| strength.number())?;
        let commands = self.ragdoll.drive_commands(state, &self.pose(table.get("pose"))?, |bone| strengths[bone]);
        commands.map_err(|error| joint::blame(&table, error))
    }

    fn pose(&self, rotations: Option<Field<'_>>) -> Result<RagdollPose, Fault> {
        let mut pose = self.ragdoll.rest_pose();
        self.for_each_bone(rotations, &mut pose.rotations, |rotation| rotation.rotation())?;
        Ok(pose)
    }

    /// Overwrites the value of each bone that a table names.
    fn for_each_bone<T>(
        &self,
        table: Option<Field<'_>>,
        values: &mut [T],
        read: impl Fn(Field<'_>) -> Result<T, Fault>,
    ) -> Result<(), Fault> {
        let Some(table) = table else { return Ok(()) };
        let bones = self.ragdoll.names().map(str::to_owned).zip(0..).collect();
        table.named_values("bone", &bones)?.into_iter().try_for_each(|(&bone, value): (&usize, _)| {
            values[bone] = read(value)?;
            Ok(())
        })
    }
}

impl<'a> Cast<'a, '_> {
    /// Names a figure's bodies and joints, and puts its commands among the scene's.
    fn enrol(&mut self, figure: &Figure, name: &str, table: Field<'a>, commands: Vec<Command>) -> Result<(), Fault> {
        let (Figure { spawn, ragdoll, .. }, owner) = (figure, table.of("ragdoll", name));
        let (joints, others): (Vec<_>, _) = commands.into_iter().partition(|it| matches!(it, Command::AddJoint { .. }));
        let mut joints = joints.into_iter();
        for (bone, part) in ragdoll.names().map(|bone| format!("{name}.{bone}")).enumerate() {
            let entry = body::Entry { index: self.bodies.names.len(), listed: ("bone", bone), spawn: *spawn, table };
            if self.bodies.directory.insert(part.clone(), entry).is_some() {
                return Err(owner.fault(Cause::NameTaken(part)));
            }
            if let Some((parent, joint)) = ragdoll.parent(bone).and_then(|parent| Some((parent, joints.next()?))) {
                let (index, bodies) = (self.joints.names.len(), (Some(ragdoll.body(parent)), entry.id()));
                let entry = joint::Entry { index, spawn: *spawn, bodies, table };
                self.joints.directory.insert(part.clone(), entry);
                self.joints.arrivals.push((entry, joint));
                self.joints.names.push(part.clone());
            }
            self.bodies.names.push(part);
        }
        others.iter().try_for_each(|command| self.trial.apply(command)).map_err(|error| owner.refusal(error))?;
        if *spawn > self.trial.tick() {
            ragdoll.remove(self.trial).map_err(|error| owner.refusal(error))?;
        }
        let cues = others.into_iter().map(|command| (Some(ragdoll.body(0)), command));
        self.bodies.spawns.entry(*spawn).or_default().extend(cues);
        Ok(())
    }
}
