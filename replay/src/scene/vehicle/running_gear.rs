//! The keys that describe a vehicle beyond its chassis. Each changes a description, which is then checked, so that a
//! refusal is laid at the key that caused it.

use samestep::vehicle::{
    AntiRollBar, Balance, Brakes, Differential, DrivenWheels, Engine, Gearbox, Tracks, VehicleDef,
};

use super::wheel;
use crate::scene::context::Context;
use crate::scene::document::Value;
use crate::scene::error::Fault;
use crate::scene::field::Field;
use crate::scene::keys::Table;

#[rustfmt::skip]
pub(super) const KEYS: &[&str] = &[
    "wheels", "all_wheels", "drive", "anti_roll_bars", "differentials", "engine", "gearbox", "steering", "brakes",
    "tracks", "balance", "wheel_filter",
];

type Change = fn(Field<'_>, &mut VehicleDef) -> Result<(), Fault>;

const CHANGES: [(&str, Change); 9] = [
    ("drive", drive),
    ("anti_roll_bars", |list, def| list.list(anti_roll_bar).map(|bars| def.anti_roll_bars = bars)),
    ("differentials", |list, def| list.list(differential).map(|all| def.differentials = all)),
    ("engine", engine),
    ("gearbox", gearbox),
    ("steering", steering),
    ("brakes", brakes),
    ("tracks", tracks),
    ("balance", balance),
];

pub(super) fn among(table: &Table<'_>, mut def: VehicleDef, context: &mut Context<'_>) -> Result<VehicleDef, Fault> {
    let shared = table.get("all_wheels");
    if let Some(list) = table.get("wheels") {
        // Another number of wheels has nothing to do with the old ones, or with what joined them.
        if list.items()?.len() != def.wheels.len() {
            (def.wheels, def.anti_roll_bars, def.differentials) = Default::default();
        }
        let mut old = def.wheels.iter();
        def.wheels = list.list(|item| wheel::read(item, shared, old.next()))?;
    } else if let Some(shared) = shared {
        def.wheels.iter_mut().try_for_each(|each| wheel::change_all(shared, each))?;
    }
    // Tracks come off first, since new wheels may not suit them.
    def.tracks = def.tracks.filter(|_| !table.get("tracks").is_some_and(|it| it.is_false()));
    def.check().map_err(|error| table.get("wheels").unwrap_or(**table).refusal(error))?;
    for (field, change) in CHANGES.into_iter().filter_map(|(key, change)| Some((table.get(key)?, change))) {
        change(field, &mut def)?;
        def.check().map_err(|error| field.refusal(error))?;
    }
    def.filter = table.read("wheel_filter", |filter| context.groups.filter(filter))?.or(def.filter);
    Ok(def)
}

fn drive(word: Field<'_>, def: &mut VehicleDef) -> Result<(), Fault> {
    let drive = word
        .choice("drive", [("front", DrivenWheels::Front), ("rear", DrivenWheels::Rear), ("all", DrivenWheels::All)])?;
    *def = def.clone().drive(drive);
    Ok(())
}

fn anti_roll_bar(item: Field<'_>) -> Result<AntiRollBar, Fault> {
    let table = item.table(&["wheels", "stiffness"])?;
    Ok(AntiRollBar::new(table.need("wheels")?.numbers(|wheel| wheel.count())?, table.need("stiffness")?.number()?))
}

fn differential(item: Field<'_>) -> Result<Differential, Fault> {
    let table = item.table(&["sides", "bias_ratio", "preload"])?;
    let sides = table.need("sides")?;
    sides.check_length(2, "each a wheel or a list of wheels")?;
    let side = |side: Field<'_>| match side.node.value {
        Value::List(_) => side.list(|wheel| wheel.count()),
        _ => side.count().map(|wheel| vec![wheel]),
    };
    let mut sides = sides.list(side)?;
    let mut differential = Differential::new(sides.remove(0), sides.remove(0));
    table.set_numbers([("bias_ratio", &mut differential.bias_ratio), ("preload", &mut differential.preload)])?;
    Ok(differential)
}

fn engine(field: Field<'_>, def: &mut VehicleDef) -> Result<(), Fault> {
    let table = field.table(&["torque", "inertia", "idle_rpm", "max_rpm", "drag", "clutch_torque"])?;
    let Engine { torque, inertia, idle_rpm, max_rpm, drag, clutch_torque, .. } = &mut def.engine;
    table.set("torque", wheel::curve, torque)?;
    table.set_numbers([("inertia", inertia), ("idle_rpm", idle_rpm), ("max_rpm", max_rpm)])?;
    table.set_numbers([("drag", drag), ("clutch_torque", clutch_torque)])
}

fn gearbox(field: Field<'_>, def: &mut VehicleDef) -> Result<(), Fault> {
    let table =
        field.table(&["ratios", "reverse", "final_drive", "shift_time", "automatic", "shift_up", "shift_down"])?;
    let Gearbox { ratios, reverse, final_drive, shift_time, is_automatic, shift_up, shift_down, .. } = &mut def.gearbox;
    table.set("ratios", |list| list.list(|ratio| ratio.number()), ratios)?;
    table.set("automatic", Field::flag, is_automatic)?;
    table.set_numbers([("reverse", reverse), ("final_drive", final_drive), ("shift_time", shift_time)])?;
    table.set_numbers([("shift_up", shift_up), ("shift_down", shift_down)])
}

fn steering(field: Field<'_>, def: &mut VehicleDef) -> Result<(), Fault> {
    let table = field.table(&["time", "cornering"])?;
    table.set("cornering", |it| it.unless_false(Field::number), &mut def.steering.cornering)?;
    table.set("time", Field::number, &mut def.steering.time)
}

fn brakes(field: Field<'_>, def: &mut VehicleDef) -> Result<(), Fault> {
    let table = field.table(&["torque", "front_bias", "handbrake", "anti_lock"])?;
    let Brakes { torque, front_bias, handbrake, anti_lock, .. } = &mut def.brakes;
    table.set("anti_lock", Field::flag, anti_lock)?;
    table.set_numbers([("torque", torque), ("front_bias", front_bias), ("handbrake", handbrake)])
}

fn tracks(field: Field<'_>, def: &mut VehicleDef) -> Result<(), Fault> {
    if !field.is_false() {
        let table = field.table(&["speed", "force"])?;
        let number = |key, old: Option<f32>| {
            table.read(key, Field::number)?.or(old).map_or_else(|| table.need(key)?.number(), Ok)
        };
        let [speed, force] = [def.tracks.map(|old| old.speed), def.tracks.map(|old| old.force)];
        def.tracks = Some(Tracks::new(number("speed", speed)?, number("force", force)?));
    }
    Ok(())
}

fn balance(field: Field<'_>, def: &mut VehicleDef) -> Result<(), Fault> {
    let mut balance: Balance = def.balance.unwrap_or_default();
    if !matches!(field.node.value, Value::Flag(_)) {
        let table = field.table(&["max_lean_degrees", "frequency"])?;
        table.set("max_lean_degrees", |angle| angle.degrees(0.0..=69.0), &mut balance.max_lean)?;
        table.set("frequency", Field::number, &mut balance.frequency)?;
    }
    def.balance = (!field.is_false()).then_some(balance);
    Ok(())
}
