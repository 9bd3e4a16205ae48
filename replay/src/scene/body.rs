//! The `body` list, and the colliders of each body.

use std::collections::BTreeMap;

use samestep::{BodyDef, BodyId, BodyKind, Collider, Command, World};

use super::Timeline;
use super::error::{Cause, Fault};
use super::field::Field;
use super::keys::Table;
use super::shape::Shapes;

#[rustfmt::skip]
const BODY_KEYS: &[&str] = &[
    "name", "kind", "position", "rotation", "velocity", "angular_velocity", "shape", "colliders",
    "density", "mass", "friction", "restitution", "sensor", "lock_rotation", "spawn",
];
const COLLIDER_KEYS: &[&str] = &["shape", "position", "rotation", "density", "friction", "restitution", "sensor"];
const KINDS: [(&str, BodyKind); 3] =
    [("dynamic", BodyKind::Dynamic), ("static", BodyKind::Static), ("kinematic", BodyKind::Kinematic)];

#[derive(Default)]
pub(super) struct Bodies {
    pub names: Vec<String>,
    pub spawns: Timeline,
    /// By name: the body's index, and the tick at which it appears.
    pub directory: BTreeMap<String, (usize, u64)>,
}

/// Reads every body, and spawns it in `trial` whatever its tick.
pub(super) fn read_all(list: Field<'_>, shapes: &mut Shapes<'_>, trial: &mut World) -> Result<Bodies, Fault> {
    let mut bodies = Bodies::default();
    for (index, item) in list.sections()?.enumerate() {
        let name = name(&item, index)?;
        let body = item.of_body(&name).table(BODY_KEYS)?;
        let tick = body.read("spawn", Field::tick)?.unwrap_or(0);
        if let Some((earlier, _)) = bodies.directory.insert(name.clone(), (index, tick)) {
            return Err(body.get("name").unwrap_or(*body).fault(Cause::DuplicateName(earlier)));
        }
        let spawn = Command::Spawn(definition(&body, shapes)?.key(index as u64));
        trial.apply(&spawn).map_err(|error| blame(&body, error, shapes, trial))?;
        bodies.spawns.entry(tick).or_default().push((BodyId::from_key(index as u64), spawn));
        bodies.names.push(name);
    }
    Ok(bodies)
}

fn name(body: &Field<'_>, index: usize) -> Result<String, Fault> {
    let written = body.get("name").map(Field::text).transpose()?.filter(|name| !name.is_empty());
    Ok(written.map_or_else(|| format!("#{index}"), str::to_owned))
}

fn kind(body: &Table<'_>) -> Result<BodyKind, Fault> {
    Ok(body.read("kind", |kind| kind.choice("kind", KINDS))?.unwrap_or(BodyKind::Dynamic))
}

fn definition(body: &Table<'_>, shapes: &mut Shapes<'_>) -> Result<BodyDef, Fault> {
    body.exclusive(&["mass", "density"])?;
    let mut colliders = colliders(body, shapes)?.into_iter();
    let first = colliders.next().ok_or_else(|| body.fault(Cause::Missing("at least one collider".to_owned())))?;
    let mut def = colliders.fold(BodyDef::new(kind(body)?, first), BodyDef::collider);
    def = body.apply(def, "position", Field::position, BodyDef::position)?;
    def = body.apply(def, "rotation", Field::rotation, BodyDef::rotation)?;
    def = body.apply(def, "velocity", Field::vector, BodyDef::velocity)?;
    def = body.apply(def, "angular_velocity", Field::vector, BodyDef::angular_velocity)?;
    def = body.apply(def, "mass", Field::number, BodyDef::mass)?;
    body.apply(def, "lock_rotation", Field::flag, |def, lock| {
        def.locks(if lock { samestep::Locks::ROTATION } else { samestep::Locks::NONE })
    })
}

fn colliders(body: &Table<'_>, shapes: &mut Shapes<'_>) -> Result<Vec<Collider>, Fault> {
    match body.one_of(&["shape", "colliders"])? {
        (0, shape) => Ok(vec![material(Collider::new(shapes.read(shape)?), body)?]),
        (_, list) => list.sections()?.map(|item| part(item, body, shapes)).collect(),
    }
}

/// One collider of a compound. It has the body's material wherever it gives none of its own.
fn part(item: Field<'_>, body: &Table<'_>, shapes: &mut Shapes<'_>) -> Result<Collider, Fault> {
    let part = item.table(COLLIDER_KEYS)?;
    let mut collider = material(Collider::new(shapes.read(part.need("shape")?)?), body)?;
    collider = part.apply(collider, "position", Field::vector, Collider::position)?;
    collider = part.apply(collider, "rotation", Field::rotation, Collider::rotation)?;
    material(collider, &part)
}

fn material(mut collider: Collider, table: &Table<'_>) -> Result<Collider, Fault> {
    collider = table.apply(collider, "sensor", Field::flag, Collider::sensor)?;
    collider = table.apply(collider, "density", Field::number, Collider::density)?;
    collider = table.apply(collider, "friction", Field::number, Collider::friction)?;
    table.apply(collider, "restitution", Field::number, Collider::restitution)
}

/// Places a refused spawn. The engine does not say which collider is at fault, so each is tried alone.
fn blame(body: &Table<'_>, error: samestep::Error, shapes: &mut Shapes<'_>, trial: &mut World) -> Fault {
    let (Some(list), Ok(kind)) = (body.get("colliders"), kind(body)) else { return body.refusal(error) };
    // NaN never gets this far, so an error equals itself.
    let mut same_refusal =
        |collider| trial.apply(&Command::Spawn(BodyDef::new(kind, collider))).is_err_and(|alone| alone == error);
    let mut items = list.items().into_iter().flatten();
    match items.find(|&item| part(item, body, shapes).is_ok_and(&mut same_refusal)) {
        Some(item) if item.key_named_by(&error).is_some() || body.key_named_by(&error).is_none() => item.refusal(error),
        _ => body.refusal(error),
    }
}
