//! The `joint` list: which bodies each joint holds, where, and from which tick.

mod blame;
pub(super) mod kinds;
pub(super) mod values;

use std::collections::BTreeMap;

use samestep::joint::{JointDef, JointKind};
use samestep::{BodyId, Command, JointId, Tick};

pub(super) use self::blame::{blame, search};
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

impl<'a> Joints<'a> {
    /// Keeps the first places for the joints of a list, which are read later, as they may hold the bones of ragdolls.
    pub fn reserved(list: Option<&Field<'_>>) -> Result<Self, Fault> {
        let count = list.map_or(Ok(0), |list| list.sections().map(|items| items.len()))?;
        Ok(Self { names: vec![String::new(); count], ..Self::default() })
    }

    /// Reads them. Whether the engine takes one depends on the actions before it, so it is tried among those.
    pub fn read(&mut self, list: Option<&'a Field<'a>>, bodies: &Bodies<'_>) -> Result<(), Fault> {
        let (items, listed) = (list.map(Field::sections).transpose()?, self.names.len() - self.arrivals.len());
        for (index, item) in items.into_iter().flatten().enumerate() {
            let name = body::name(&item, index)?;
            let (kind, joint) = kinds::read(item.of("joint", &name), KEYS)?;
            let (ends, spawn) = ends(&joint, bodies)?;
            let entry = Entry { index, spawn, bodies: ends, table: item };
            if let Some(other) = self.directory.insert(name.clone(), entry) {
                let (again, taken) = (Cause::DuplicateName("joint", other.index), Cause::NameTaken(name.clone()));
                return Err(joint.get("name").unwrap_or(*joint).fault(if other.index < listed {
                    again
                } else {
                    taken
                }));
            }
            let def = conduct(&joint, place(&joint, bare(kind, &entry))?)?;
            self.arrivals.push((entry, Command::AddJoint { joint: def }));
            self.names[index] = name;
        }
        self.arrivals.sort_by_key(|(entry, _)| entry.spawn);
        Ok(())
    }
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
