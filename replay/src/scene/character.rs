//! The `character` list. A character is a body too, and its key follows those of the `body` list.

use samestep::character::Controller;
use samestep::math::Vec3;
use samestep::{BodyDef, ColliderId, Command, World};

use super::body::{self, Bodies, Entry};
use super::context::Context;
use super::document::Value;
use super::error::Fault;
use super::field::Field;
use super::keys::Table;
use super::{collider, filter};

#[rustfmt::skip]
const KEYS: &[&str] = &[
    "name", "position", "rotation", "up", "velocity", "radius", "height", "mass", "colliders", "spawn",
    "gravity_scale", "can_sleep", "enabled", "label", "user_data",
];
const CONTROLLER_KEYS: &[&str] =
    &["max_slope_degrees", "step_height", "push_force", "acceleration", "air_acceleration", "jump_grace", "walks"];
const DEFAULT_RADIUS: f32 = 0.3;
const DEFAULT_HEIGHT: f32 = 1.8;

/// Reads every character, and tries it on `trial`, which is left with those of tick 0.
pub(super) fn read_all<'a>(
    list: &'a Field<'a>,
    bodies: &mut Bodies<'a>,
    context: &mut Context<'_>,
    trial: &mut World,
) -> Result<(), Fault> {
    let keys = [KEYS, CONTROLLER_KEYS, filter::KEYS].concat();
    bodies.enrol(list, "character", &keys, trial, |table, entry, _, trial| {
        let spawn = Command::Spawn(definition(table, entry, context, trial.settings().gravity)?);
        trial.apply(&spawn).map(|()| vec![spawn]).map_err(|error| table.refusal(error))
    })
}

fn definition(table: &Table<'_>, entry: Entry<'_>, context: &mut Context<'_>, gravity: Vec3) -> Result<BodyDef, Fault> {
    let radius = table.read("radius", Field::number)?.unwrap_or(DEFAULT_RADIUS);
    let height = table.read("height", Field::number)?.unwrap_or(DEFAULT_HEIGHT);
    let mut def = BodyDef::character(radius, height).map_err(|error| table.refusal(error))?.key(entry.index as u64);
    def = def.controller(controller_among(table)?).filter(context.groups.filter_among(table)?);
    if let Some(list) = table.get("colliders") {
        for (index, item) in (1..).zip(list.sections()?) {
            let slot = (ColliderId::new(entry.id(), index), entry.spawn);
            def = def.collider(collider::read(item, **table, slot, context)?);
        }
    }
    table.exclusive(&["rotation", "up"])?;
    let against_gravity = Some(-gravity).filter(|&up| up != Vec3::ZERO).unwrap_or(Vec3::Y);
    let up = table.read("up", Field::direction)?.unwrap_or(against_gravity);
    def = def.up(up);
    def = table.apply(def, "mass", Field::number, BodyDef::mass)?;
    body::conduct(table, body::motion(table, def)?)
}

/// A table of nothing but a controller.
pub(super) fn controller(field: Field<'_>) -> Result<Controller, Fault> {
    controller_among(&field.table(CONTROLLER_KEYS)?)
}

fn controller_among(table: &Table<'_>) -> Result<Controller, Fault> {
    let mut controller =
        table.apply(Controller::default(), "max_slope_degrees", |it| it.degrees(0.0..=85.0), Controller::max_slope)?;
    controller = table.apply(controller, "acceleration", Field::number, Controller::acceleration)?;
    controller = table.apply(controller, "air_acceleration", Field::number, Controller::air_acceleration)?;
    controller = table.apply(controller, "step_height", Field::number, Controller::step_height)?;
    controller = table.apply(controller, "push_force", Field::number, Controller::push_force)?;
    controller = table.apply(controller, "jump_grace", Field::number, Controller::jump_grace)?;
    table.apply(controller, "walks", Field::flag, Controller::walks)
}

/// A height, or `false` to stand up.
pub(super) fn crouch(field: Field<'_>) -> Result<Option<f32>, Fault> {
    match field.node.value {
        Value::Flag(false) => Ok(None),
        Value::Number(_) => field.number().map(Some),
        _ => Err(field.expected("a height, or false to stand up")),
    }
}

/// The radius and the height.
pub(super) fn size(field: Field<'_>) -> Result<(f32, f32), Fault> {
    let table = field.table(&["radius", "height"])?;
    Ok((table.need("radius")?.number()?, table.need("height")?.number()?))
}
