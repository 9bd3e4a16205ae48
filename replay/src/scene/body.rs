//! The `body` list.

use std::collections::BTreeMap;

use samestep::vehicle::Preset;
use samestep::{BodyDef, BodyId, BodyKind, ColliderDef, ColliderId, Command, Locks, Shape, Tick, World};

use super::collider::{self, Slot};
use super::context::Context;
use super::error::{Cause, Fault};
use super::field::Field;
use super::keys::Table;
use super::{Cues, nature};

#[rustfmt::skip]
const KEYS: &[&str] = &[
    "name", "kind", "position", "rotation", "velocity", "angular_velocity", "shape", "colliders", "spawn",
    "lock_rotation", "locks", "damping", "gravity_scale", "can_sleep", "debris", "enabled", "label", "user_data",
];

#[derive(Default)]
pub(super) struct Bodies<'a> {
    pub names: Vec<String>,
    pub spawns: Cues,
    pub directory: BTreeMap<String, Entry<'a>>,
}

/// What an action needs to know of a body.
#[derive(Clone, Copy)]
pub(super) struct Entry<'a> {
    /// Its place in the list.
    pub index: usize,
    /// What kind of thing it is, and its place among those.
    pub listed: (&'static str, usize),
    pub spawn: Tick,
    pub table: Field<'a>,
}

/// What a body is where its table does not say.
pub(super) struct Defaults<'a> {
    pub kind: BodyKind,
    /// Whether all of its colliders are sensors.
    pub is_sensor: bool,
    pub preset: Option<&'a Preset>,
}

impl Defaults<'_> {
    pub const BODY: Self = Self { kind: BodyKind::Dynamic, is_sensor: false, preset: None };
}

impl Entry<'_> {
    pub fn id(&self) -> BodyId {
        BodyId::from_key(self.index as u64)
    }

    fn slot(&self, collider: u32) -> Slot {
        (ColliderId::new(self.id(), collider), self.spawn)
    }
}

impl<'a> Bodies<'a> {
    /// Adds a list of bodies of one kind. `tried` gives the commands that make each, once `trial` has accepted them.
    /// That is left with the bodies of tick 0.
    pub fn enrol(
        &mut self,
        list: &'a Field<'a>,
        noun: &'static str,
        keys: &[&'static str],
        trial: &mut World,
        mut tried: impl FnMut(
            &Table<'_>,
            Entry<'_>,
            &BTreeMap<String, Entry<'a>>,
            &mut World,
        ) -> Result<Vec<Command>, Fault>,
    ) -> Result<(), Fault> {
        let first = self.names.len();
        for (index, item) in (first..).zip(list.sections()?) {
            let name = name(&item, index)?;
            let table = item.of(noun, &name).table(keys)?;
            let spawn = Tick(table.read("spawn", Field::tick)?.unwrap_or(0));
            let entry = Entry { index, listed: (noun, index - first), spawn, table: item };
            if let Some(Entry { listed: (noun, place), .. }) = self.directory.insert(name.clone(), entry) {
                return Err(table.get("name").unwrap_or(*table).fault(Cause::DuplicateName(noun, place)));
            }
            let commands = tried(&table, entry, &self.directory, trial)?;
            if entry.spawn > trial.tick() {
                trial.remove(entry.id()).map_err(|error| table.refusal(error))?;
            }
            self.spawns.entry(entry.spawn).or_default().extend(commands.into_iter().map(|it| (Some(entry.id()), it)));
            self.names.push(name);
        }
        Ok(())
    }
}

pub(super) fn keys() -> Vec<&'static str> {
    [KEYS, nature::MASS_KEYS, &collider::SHARED_KEYS].concat()
}

/// Reads every body, and tries it on `trial`, which is left with those of tick 0.
pub(super) fn read_all<'a>(
    list: &'a Field<'a>,
    bodies: &mut Bodies<'a>,
    context: &mut Context<'_>,
    trial: &mut World,
) -> Result<(), Fault> {
    bodies.enrol(list, "body", &keys(), trial, |body, entry, _, trial| {
        Ok(vec![tried(body, entry, Defaults::BODY, context, trial)?])
    })
}

/// The name of a body or a joint, at this place in its list.
pub(super) fn name(item: &Field<'_>, index: usize) -> Result<String, Fault> {
    let written = item.get("name").map(Field::name).transpose()?.filter(|name| !name.is_empty());
    Ok(written.map_or_else(|| format!("#{index}"), str::to_owned))
}

/// The command that spawns a body, once `trial` has accepted it.
pub(super) fn tried(
    body: &Table<'_>,
    entry: Entry<'_>,
    Defaults { kind, is_sensor, preset }: Defaults<'_>,
    context: &mut Context<'_>,
    trial: &mut World,
) -> Result<Command, Fault> {
    let kind = body.read("kind", nature::kind)?.unwrap_or(kind);
    let colliders = match preset.filter(|_| body.get("shape").or(body.get("colliders")).is_none()) {
        Some(preset) => vec![collider::among(body, preset.shape.clone(), entry.slot(0), context)?],
        None => colliders(body, entry, context)?,
    };
    let mut each = colliders.iter().cloned().map(|collider| if is_sensor { collider.sensor(true) } else { collider });
    let first = each.next().ok_or_else(|| body.fault(Cause::Missing("at least one collider".to_owned())))?;
    let mut bare = each.fold(BodyDef::new(kind, first), BodyDef::collider).key(entry.index as u64);
    if let Some(preset) = preset {
        bare = bare.mass(preset.mass).centre_of_mass(preset.centre_of_mass);
    }
    let spawn = Command::Spawn(conduct(body, weight(body, motion(body, bare)?)?)?);
    trial.apply(&spawn).map_err(|error| blame(body, error, kind, colliders, trial))?;
    Ok(spawn)
}

fn colliders(body: &Table<'_>, entry: Entry<'_>, context: &mut Context<'_>) -> Result<Vec<ColliderDef>, Fault> {
    match body.one_of(&["shape", "colliders"])? {
        (0, shape) => Ok(vec![collider::among(body, context.shapes.read(shape)?, entry.slot(0), context)?]),
        (_, list) => {
            // Even a key that every collider overrides must be well formed.
            let _ = collider::among(body, Shape::empty(), entry.slot(0), context)?;
            let items = (0..).zip(list.sections()?);
            items.map(|(index, item)| collider::read(item, **body, entry.slot(index), context)).collect()
        }
    }
}

pub(super) fn motion(body: &Table<'_>, mut def: BodyDef) -> Result<BodyDef, Fault> {
    def = body.apply(def, "position", Field::position, BodyDef::position)?;
    def = body.apply(def, "rotation", Field::rotation, BodyDef::rotation)?;
    def = body.apply(def, "velocity", Field::vector, BodyDef::velocity)?;
    body.apply(def, "angular_velocity", Field::vector, BodyDef::angular_velocity)
}

fn weight(body: &Table<'_>, mut def: BodyDef) -> Result<BodyDef, Fault> {
    body.exclusive(&["mass", "density"])?;
    if let Some(centre) = nature::centre_of_mass(body)? {
        def = def.centre_of_mass(centre);
    }
    def = body.apply(def, "mass", Field::number, BodyDef::mass)?;
    body.apply(def, "inertia", nature::inertia, BodyDef::inertia)
}

pub(super) fn conduct(body: &Table<'_>, mut def: BodyDef) -> Result<BodyDef, Fault> {
    body.exclusive(&["lock_rotation", "locks"])?;
    let lock_rotation = |def: BodyDef, is_locked| def.locks(if is_locked { Locks::ROTATION } else { Locks::NONE });
    def = body.apply(def, "lock_rotation", Field::flag, lock_rotation)?;
    def = body.apply(def, "locks", nature::locks, BodyDef::locks)?;
    def = body.apply(def, "damping", nature::damping, |def, (linear, angular)| def.damping(linear, angular))?;
    def = body.apply(def, "gravity_scale", Field::number, BodyDef::gravity_scale)?;
    def = body.apply(def, "can_sleep", Field::flag, BodyDef::can_sleep)?;
    def = body.apply(def, "debris", Field::flag, BodyDef::debris)?;
    def = body.apply(def, "enabled", Field::flag, BodyDef::enabled)?;
    def = body.apply(def, "label", Field::text, BodyDef::name)?;
    body.apply(def, "user_data", Field::user_data, BodyDef::user_data)
}

/// Places a refused spawn. The engine does not say which collider is at fault, so each is tried alone.
fn blame(
    body: &Table<'_>,
    error: samestep::Error,
    kind: BodyKind,
    parts: Vec<ColliderDef>,
    trial: &mut World,
) -> Fault {
    let Some(list) = body.get("colliders") else { return body.refusal(error) };
    // NaN never gets this far, so an error equals itself.
    let is_guilty = |part| trial.spawn(BodyDef::new(kind, part)).is_err_and(|alone| alone == error);
    match parts.into_iter().position(is_guilty).and_then(|index| list.items().ok()?.nth(index)) {
        Some(item) if item.key_named_by(&error).is_some() || body.key_named_by(&error).is_none() => item.refusal(error),
        _ => body.refusal(error),
    }
}
