//! A wheel, with its suspension and its tyre.

use samestep::vehicle::{Cast, Curve, Suspension, Tyre, VehicleDef, WheelDef};

use crate::scene::document::Value;
use crate::scene::error::Fault;
use crate::scene::field::Field;
use crate::scene::keys::Table;

const KEYS: &[&str] =
    &["radius", "width", "inertia", "cast", "steering_degrees", "drive", "suspension", "tyre", "position"];
const SHARED_KEYS: &[&str] = KEYS.split_at(KEYS.len() - 1).0;
const CASTS: [(&str, Cast); 3] = [("ray", Cast::Ray), ("sphere", Cast::Sphere), ("cylinder", Cast::Cylinder)];

/// `shared` gives what the wheel does not, and then the `old` one in its place.
pub(super) fn read(item: Field<'_>, shared: Option<Field<'_>>, old: Option<&WheelDef>) -> Result<WheelDef, Fault> {
    let (own, shared) = (item.table(KEYS)?, shared.map(|shared| shared.table(SHARED_KEYS)).transpose()?);
    let mut wheel = match old {
        Some(old) => old.clone(),
        None => {
            let radius =
                own.get("radius").or_else(|| shared.as_ref()?.get("radius")).map_or_else(|| own.need("radius"), Ok)?;
            check(&WheelDef::new([0.0; 3], radius.number()?), radius)?;
            WheelDef::new(own.need("position")?.vector()?, radius.number()?)
        }
    };
    own.set("position", Field::vector, &mut wheel.position)?;
    check(&wheel, *own)?;
    shared.iter().try_for_each(|shared| change(shared, &mut wheel))?;
    change(&own, &mut wheel).map(|()| wheel)
}

pub(super) fn change_all(shared: Field<'_>, wheel: &mut WheelDef) -> Result<(), Fault> {
    change(&shared.table(SHARED_KEYS)?, wheel)
}

fn change(table: &Table<'_>, wheel: &mut WheelDef) -> Result<(), Fault> {
    let WheelDef { radius, width, inertia, cast, steering, drive, .. } = wheel;
    table.set_numbers([("radius", radius), ("width", width), ("inertia", inertia), ("drive", drive)])?;
    table.set("cast", |word| word.choice("cast", CASTS), cast)?;
    table.set("steering_degrees", |angle| angle.degrees(-85.0..=85.0), steering)?;
    check(wheel, **table)?;
    if let Some(field) = table.get("suspension") {
        let (table, Suspension { travel, frequency, damping_ratio, .. }) =
            (field.table(&["travel", "frequency", "damping_ratio"])?, &mut wheel.suspension);
        table.set_numbers([("travel", travel), ("frequency", frequency), ("damping_ratio", damping_ratio)])?;
        check(wheel, field)?;
    }
    if let Some(field) = table.get("tyre") {
        let (table, Tyre { friction, along, across, rolling_resistance, .. }) =
            (field.table(&["friction", "along", "across", "rolling_resistance"])?, &mut wheel.tyre);
        table.set_numbers([("friction", friction), ("rolling_resistance", rolling_resistance)])?;
        table.set("along", curve, along)?;
        table.set("across", curve, across)?;
        check(wheel, field)?;
    }
    Ok(())
}

fn check(wheel: &WheelDef, cause: Field<'_>) -> Result<(), Fault> {
    VehicleDef::new([wheel.clone()]).check().map_err(|error| cause.refusal(error))
}

/// A list of points, or one number for a flat curve.
pub(super) fn curve(field: Field<'_>) -> Result<Curve, Fault> {
    match field.node.value {
        Value::Number(_) => field.number().map(Curve::flat),
        Value::List(_) => field.list(|point| point.numbers(|number| number.number())).map(Curve::from),
        _ => Err(field.expected("a number, or a list of points of two numbers each")),
    }
}
