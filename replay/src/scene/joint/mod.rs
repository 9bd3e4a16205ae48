//! The `joint` list: which bodies each joint holds, where, and from which tick.

mod blame;
pub(super) mod kinds;
pub(super) mod values;

use std::collections::BTreeMap;

use samestep::joint::{JointDef, JointKind};
use samestep::{BodyId, Command, JointId, Tick};

pub(super) use self::blame::blame;
use super::body::{self, Bodies};
use super::error::{Cause, Fault};
use super::field::Field;
use super::keys::Table;

#[rustfmt::skip]
const KEYS: &[&str] = &[
    "name", "bodies", "anchor", "anchors", "axis", "axes", "normal", "frames", "spawn",
    "collides", "break_force", "break_torque", "enabled", "label", "user_data",
];

#[derive(Default)]
pub(super) struct Joints<'a> {
    pub names: Vec<String>,
    /// In the order in which they appear in the world.
    pub arrivals: Vec<(Entry<'a>, Command)>,
    pub directory: BTreeMap<String, Entry<'a>>,
}

/// What an action needs to know of a joint.
#[derive(Clone, Copy)]
pub(super) struct Entry<'a> {
    /// Its place in the list.
    pub index: usize,
    pub spawn: Tick,
    /// The first body, unless that is the world, and the second.
    pub bodies: (Option<BodyId>, BodyId),
    pub table: Field<'a>,
}

impl Entry<'_> {
    pub fn id(&self) -> JointId {
        JointId::from_key(self.index as u64)
    }

    /// Its bodies, in the order in which they are written.
    pub fn ends(&self) -> impl Iterator<Item = BodyId> + use<> {
        self.bodies.0.into_iter().chain([self.bodies.1])
    }
}

/// Reads every joint. Whether the engine takes one depends on the actions before it, so it is tried among those.
pub(super) fn read_all<'a>(list: &'a Field<'a>, bodies: &Bodies<'_>) -> Result<Joints<'a>, Fault> {
    let mut joints = Joints::default();
    for (index, item) in list.sections()?.enumerate() {
        let name = body::name(&item, index)?;
        let (kind, joint) = kinds::read(item.of("joint", &name), KEYS)?;
        let (ends, spawn) = ends(&joint, bodies)?;
        let entry = Entry { index, spawn, bodies: ends, table: item };
        if let Some(earlier) = joints.directory.insert(name.clone(), entry) {
            return Err(joint.get("name").unwrap_or(*joint).fault(Cause::DuplicateName("joint", earlier.index)));
        }
        let def = conduct(&joint, place(&joint, bare(kind, &entry))?)?;
        joints.arrivals.push((entry, Command::AddJoint { joint: def }));
        joints.names.push(name);
    }
    joints.arrivals.sort_by_key(|(entry, _)| entry.spawn);
    Ok(joints)
}

/// The bodies, and the tick at which the joint appears: by default with the later of them.
fn ends(joint: &Table<'_>, bodies: &Bodies<'_>) -> Result<((Option<BodyId>, BodyId), Tick), Fault> {
    let list = joint.need("bodies")?;
    let wrong_count = || list.expected("a list of two bodies, or of one that is joined to the world");
    let names = list.items().ok().filter(|names| names.len() <= 2).ok_or_else(wrong_count)?;
    let named: Vec<_> = names.map(|name| name.look_up("body", &bodies.directory)).collect::<Result<_, _>>()?;
    let ends = match named[..] {
        [first, second] if first.index == second.index => return Err(list.fault(Cause::JoinedToItself)),
        [first, second] => (Some(first.id()), second.id()),
        [only] => (None, only.id()),
        _ => return Err(wrong_count()),
    };
    let earliest = named.iter().map(|body| body.spawn.0).max().unwrap_or(0);
    let spawn = joint.read("spawn", |field| match field.tick()? {
        tick if tick < earliest => Err(field.fault(Cause::NotYetSpawned("body", earliest))),
        tick => Ok(tick),
    })?;
    Ok((ends, Tick(spawn.unwrap_or(earliest))))
}

fn bare(kind: JointKind, entry: &Entry<'_>) -> JointDef {
    let def = match entry.bodies {
        (Some(first), second) => JointDef::new(kind, first, second),
        (None, body) => JointDef::to_world(kind, body),
    };
    def.key(entry.index as u64)
}

fn place(joint: &Table<'_>, mut def: JointDef) -> Result<JointDef, Fault> {
    joint.exclusive(&["anchor", "anchors", "frames"])?;
    joint.exclusive(&["axis", "axes", "frames"])?;
    joint.exclusive(&["normal", "frames"])?;
    def = joint.apply(def, "anchor", Field::position, JointDef::anchor)?;
    def = joint.apply(def, "anchors", values::positions, |def, [first, second]| def.anchors(first, second))?;
    def = joint.apply(def, "axis", Field::direction, JointDef::axis)?;
    def = joint.apply(def, "axes", values::directions, |def, [first, second]| def.axes(first, second))?;
    def = joint.apply(def, "normal", Field::direction, JointDef::normal)?;
    joint.apply(def, "frames", values::frames, |def, [first, second]| def.frames(first, second))
}

fn conduct(joint: &Table<'_>, mut def: JointDef) -> Result<JointDef, Fault> {
    def = joint.apply(def, "collides", Field::flag, JointDef::collides)?;
    def = joint.apply(def, "break_force", values::strength, JointDef::break_force)?;
    def = joint.apply(def, "break_torque", values::strength, JointDef::break_torque)?;
    def = joint.apply(def, "enabled", Field::flag, JointDef::enabled)?;
    def = joint.apply(def, "label", Field::text, JointDef::name)?;
    joint.apply(def, "user_data", Field::user_data, JointDef::user_data)
}
