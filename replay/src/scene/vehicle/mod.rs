//! The `vehicle` list. A vehicle is a body too, and its key follows those of the characters.

mod running_gear;
mod wheel;

use samestep::vehicle::{Controls, Preset, VehicleDef};
use samestep::{Command, Error, World};

use super::body::{self, Bodies, Defaults};
use super::context::Context;
use super::error::{Cause, Fault};
use super::field::Field;
use super::keys::Table;

/// With its default size and mass.
type Maker = (fn([f32; 3], f32) -> Result<Preset, Error>, [f32; 3], f32);

const PRESETS: [(&str, Maker); 3] = [
    ("car", (Preset::car, [1.8, 0.8, 4.2], 1500.0)),
    ("tank", (Preset::tank, [3.4, 1.2, 6.4], 40_000.0)),
    ("motorcycle", (Preset::motorcycle, [0.4, 0.8, 2.0], 250.0)),
];

/// Reads every vehicle, and tries it on `trial`, which is left with those of tick 0.
pub(super) fn read_all<'a>(
    list: &'a Field<'a>,
    bodies: &mut Bodies<'a>,
    context: &mut Context<'_>,
    trial: &mut World,
) -> Result<(), Fault> {
    let keys = [&["preset", "size"], &body::keys()[..], running_gear::KEYS].concat();
    bodies.enrol(list, "vehicle", &keys, trial, |table, entry, _, trial| {
        let preset = preset(table)?;
        let spawn = body::tried(table, entry, Defaults { preset: preset.as_ref(), ..Defaults::BODY }, context, trial)?;
        let start = match preset {
            Some(preset) => preset.vehicle,
            None if table.get("wheels").is_some() => VehicleDef::new([]),
            None => return Err(table.fault(Cause::Missing("one of: preset, wheels".to_owned()))),
        };
        let fit = Command::SetVehicle { body: entry.id(), vehicle: running_gear::among(table, start, context)? };
        trial.apply(&fit).map_err(|error| table.get("kind").unwrap_or(**table).refusal(error))?;
        Ok(vec![spawn, fit])
    })
}

fn preset(table: &Table<'_>) -> Result<Option<Preset>, Fault> {
    let Some((make, size, mass)) = table.read("preset", |word| word.choice("preset", PRESETS))? else {
        return table.get("size").map_or(Ok(None), |size| Err(size.fault(Cause::Missing("\"preset\"".to_owned()))));
    };
    table.exclusive(&["preset", "density"])?;
    let (size, mass) =
        (table.read("size", Field::triple)?.unwrap_or(size), table.read("mass", Field::number)?.unwrap_or(mass));
    make(size, mass).map(Some).map_err(|error| table.refusal(error))
}

/// A table of the changes to a vehicle, or of a whole one for a body that is none.
pub(super) fn tuned(
    field: Field<'_>,
    old: Option<&VehicleDef>,
    context: &mut Context<'_>,
) -> Result<VehicleDef, Fault> {
    let start = old.cloned().unwrap_or_else(|| VehicleDef::new([]));
    running_gear::among(&field.table(running_gear::KEYS)?, start, context)
}

pub(super) fn controls(field: Field<'_>) -> Result<Controls, Fault> {
    let table = field.table(&["throttle", "steering", "brake", "handbrake", "clutch"])?;
    let mut controls = Controls::default();
    let Controls { throttle, steering, brake, handbrake, clutch, .. } = &mut controls;
    table.set_numbers([("throttle", throttle), ("steering", steering), ("brake", brake)])?;
    table.set_numbers([("handbrake", handbrake), ("clutch", clutch)])?;
    Ok(controls)
}

pub(super) fn gear(field: Field<'_>) -> Result<i32, Fault> {
    let whole = field.number().ok().filter(|number| number.fract() == 0.0);
    whole.map(|number| number as i32).ok_or_else(|| field.expected("a gear: -1 for reverse, 0 for neutral, or from 1"))
}
