//! The `water` list. Each is a body whose colliders are sensors, and its key follows those of the vehicles.

use samestep::water::Water;
use samestep::{BodyId, BodyKind, Command, World};

use super::body::{self, Bodies, Defaults};
use super::context::Context;
use super::error::Fault;
use super::field::Field;
use super::filter;
use super::keys::Table;

#[rustfmt::skip]
const BODY_KEYS: &[&str] = &[
    "name", "kind", "position", "rotation", "velocity", "angular_velocity", "shape", "colliders", "spawn", "enabled",
    "label", "user_data",
];
const KEYS: &[&str] = &["density", "current", "linear_drag", "angular_drag"];

/// Reads every water, and tries it on `trial`, which is left with those of tick 0.
pub(super) fn read_all<'a>(
    list: &'a Field<'a>,
    bodies: &mut Bodies<'a>,
    context: &mut Context<'_>,
    trial: &mut World,
) -> Result<(), Fault> {
    bodies.enrol(list, "water", &[BODY_KEYS, KEYS, filter::KEYS].concat(), trial, |table, entry, _, trial| {
        // It would be the sensor's, and change nothing.
        for collider in table.get("colliders").iter().flat_map(|list| list.items().into_iter().flatten()) {
            if let Some(density) = collider.get("density") {
                return Err(density.expected("the density beside `colliders`, since it is that of all the water"));
            }
        }
        let defaults = Defaults { kind: BodyKind::Static, is_sensor: true, preset: None };
        let spawn = body::tried(table, entry, defaults, context, trial)?;
        let fill = Command::SetWater { body: entry.id(), water: Some(among(table, Water::default())?) };
        trial.apply(&fill).map(|()| vec![spawn, fill]).map_err(|error| table.refusal(error))
    })
}

/// A table of the changes to some water, or `false` for none.
pub(super) fn changed(field: Field<'_>, old: Option<Water>) -> Result<Option<Water>, Fault> {
    field.unless_false(|field| among(&field.table(KEYS)?, old.unwrap_or_default()))
}

pub(super) fn wave(body: BodyId, field: Field<'_>) -> Result<Command, Fault> {
    let table = field.table(&[&["point", "normal"], KEYS].concat())?;
    let (point, normal) = (table.need("point")?.position()?, table.read("normal", Field::direction)?);
    Ok(Command::ApplyWave {
        body,
        water: among(&table, Water::default())?,
        point,
        normal: normal.unwrap_or([0.0, 1.0, 0.0].into()),
    })
}

fn among(table: &Table<'_>, mut water: Water) -> Result<Water, Fault> {
    let Water { density, current, linear_drag, angular_drag, .. } = &mut water;
    table.set("current", Field::vector, current)?;
    table.set_numbers([("density", density), ("linear_drag", linear_drag), ("angular_drag", angular_drag)])?;
    Ok(water)
}
