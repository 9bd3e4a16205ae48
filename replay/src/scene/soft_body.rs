//! The `soft_body` list. A soft body is a body too, and its key follows those of the waters.

use std::collections::BTreeMap;

use samestep::soft::{Pin, SoftDef};
use samestep::{BodyDef, BodyId, Command, World};

use super::body::{self, Bodies, Entry};
use super::context::Context;
use super::document::Value;
use super::error::{Cause, Fault};
use super::field::Field;
use super::filter;
use super::keys::Table;

#[rustfmt::skip]
const BODY_KEYS: &[&str] = &[
    "name", "position", "rotation", "velocity", "mass", "spawn", "gravity_scale", "can_sleep", "enabled", "label",
    "user_data", "damping", "pins", "wind",
];
const FORMS: &[&str] = &["rope", "cloth", "ball", "block", "surface", "solid"];
#[rustfmt::skip]
const KEYS: &[&str] = &[
    "stretch", "shear", "bend", "volume", "pressure", "tethers", "radius", "friction", "inner_damping", "air_drag", "rate",
];

/// Reads every soft body, and tries it on `trial`, which is left with those of tick 0.
pub(super) fn read_all<'a>(
    list: &'a Field<'a>,
    bodies: &mut Bodies<'a>,
    context: &mut Context<'_>,
    trial: &mut World,
) -> Result<(), Fault> {
    let keys = [BODY_KEYS, FORMS, KEYS, filter::KEYS].concat();
    bodies.enrol(list, "soft body", &keys, trial, |table, entry, directory, trial| {
        let bare = BodyDef::soft().key(entry.index as u64).filter(context.groups.filter_among(table)?);
        let bare = table.apply(bare, "mass", Field::number, BodyDef::mass)?;
        let (body, spawn) = (entry.id(), Command::Spawn(body::conduct(table, body::motion(table, bare)?)?));
        let mut commands = vec![spawn, Command::SetSoftBody { body, soft: among(table, context)? }];
        commands.extend(table.read("wind", Field::vector)?.map(|wind| Command::SetWind { body, wind }));
        commands.iter().try_for_each(|command| trial.apply(command)).map_err(|error| blame(table, error))?;
        let pins = table.read("pins", |list| list.list(|item| pin(item, entry, directory, context, trial)))?;
        Ok(commands.into_iter().chain(pins.unwrap_or_default()).collect())
    })
}

/// What the engine finds wrong with a list of particles is the fault of the form.
fn blame(table: &Table<'_>, error: samestep::Error) -> Fault {
    let form = table.one_of(FORMS).map_or(**table, |(_, form)| form);
    match error {
        samestep::Error::OutOfRange { field: "damping", .. } => {
            table.get("inner_damping").unwrap_or(form).refusal(error)
        }
        _ if table.key_named_by(&error).is_some() => table.refusal(error),
        _ => form.refusal(error),
    }
}

fn pin(
    item: Field<'_>,
    own: Entry<'_>,
    directory: &BTreeMap<String, Entry<'_>>,
    context: &mut Context<'_>,
    trial: &mut World,
) -> Result<Command, Fault> {
    let table = item.table(&["particles", "to"])?;
    let anchor = table.read("to", |name| match name.look_up("body", directory)? {
        anchor if anchor.spawn > own.spawn => Err(name.fault(Cause::NotYetSpawned("body", anchor.spawn.0))),
        anchor => Ok(anchor.id()),
    })?;
    let (body, particles) = (own.id(), particles(table.need("particles")?, context)?);
    // A body that comes later is not in the trial yet. The rehearsal tries the pin with it.
    let tried = anchor.filter(|&anchor| trial.body(anchor).is_ok()).map_or(Pin::World, Pin::Body);
    trial.pin(body, particles.clone(), tried).map_err(|error| item.refusal(error))?;
    Ok(Command::Pin { body, particles, to: anchor.map_or(Pin::World, Pin::Body) })
}

/// One, a list, or every so many from the first to the last.
pub(super) fn particles(field: Field<'_>, context: &mut Context<'_>) -> Result<Vec<u32>, Fault> {
    /// The last particle that a body can have.
    const MOST: u64 = 65_535;
    match field.node.value {
        Value::List(_) => field.list(|particle| particle.count()),
        Value::Table(_) => {
            let table = field.table(&["first", "last", "every"])?;
            let (first, last) =
                (table.read("first", |it| it.whole(MOST))?.unwrap_or(0), table.need("last")?.whole(MOST)?);
            let every = table.read("every", |it| it.whole(MOST))?.unwrap_or(1);
            if every == 0 || first > last {
                return Err(field.expected("an `every` of 1 or more, and a `first` that is not after its `last`"));
            }
            let particles = Vec::from_iter((first as u32..=last as u32).step_by(every as usize));
            context.count_particles(field, particles.len()).map(|()| particles)
        }
        _ => field.count().map(|particle| vec![particle]),
    }
}

pub(super) fn move_pin(body: BodyId, field: Field<'_>) -> Result<Command, Fault> {
    let table = field.table(&["particle", "position"])?;
    Ok(Command::MovePin {
        body,
        particle: table.need("particle")?.count()?,
        position: table.need("position")?.position()?,
    })
}

/// A table of nothing but a form and its numbers.
pub(super) fn read(field: Field<'_>, context: &mut Context<'_>) -> Result<SoftDef, Fault> {
    among(&field.table(&[FORMS, KEYS].concat())?, context)
}

fn among(table: &Table<'_>, context: &mut Context<'_>) -> Result<SoftDef, Fault> {
    let (index, field) = table.one_of(FORMS)?;
    let mut def = form(FORMS[index], field, context)?;
    context.count_particles(field, def.particles.len())?;
    let SoftDef { stretch, shear, bend, volume, pressure, tethers, radius, friction, damping, air_drag, rate, .. } =
        &mut def;
    table.set_numbers([("stretch", stretch), ("volume", volume), ("radius", radius), ("friction", friction)])?;
    table.set_numbers([("inner_damping", damping), ("air_drag", air_drag), ("rate", rate)])?;
    for (key, target) in [("shear", shear), ("bend", bend), ("pressure", pressure)] {
        table.set(key, |it| it.unless_false(Field::number), target)?;
    }
    table.set("tethers", Field::flag, tethers)?;
    Ok(def)
}

fn form(name: &str, field: Field<'_>, context: &mut Context<'_>) -> Result<SoftDef, Fault> {
    let count = |count: Field<'_>| count.count();
    let built = match name {
        "rope" => {
            let table = field.table(&["from", "to", "particles"])?;
            let from = table.read("from", Field::vector)?.unwrap_or_default();
            SoftDef::rope(from, table.need("to")?.vector()?, table.need("particles")?.count()?)
        }
        "cloth" => {
            let table = field.table(&["size", "particles"])?;
            SoftDef::cloth(table.need("size")?.numbers(|edge| edge.number())?, table.need("particles")?.numbers(count)?)
        }
        "ball" => {
            let table = field.table(&["radius", "detail"])?;
            SoftDef::ball(table.need("radius")?.number()?, table.read("detail", count)?.unwrap_or(2))
        }
        "block" => {
            let table = field.table(&["size", "particles"])?;
            SoftDef::block(table.need("size")?.triple()?, table.need("particles")?.numbers(count)?)
        }
        "surface" => context.shapes.skin(field).map(|mesh| Ok(SoftDef::surface(mesh.vertices, mesh.triangles)))?,
        _ => {
            let table = field.table(&["vertices", "tetrahedra"])?;
            let vertices = table.need("vertices")?.list(|vertex| vertex.triple())?;
            Ok(SoftDef::solid(vertices, table.need("tetrahedra")?.list(|corners| corners.numbers(count))?))
        }
    };
    built.map_err(|error| field.refusal(error))
}
