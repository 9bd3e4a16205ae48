//! A collider: the only one of a body, a part of a compound, or one that an action brings.

use std::sync::LazyLock;

use samestep::{ColliderDef, ColliderId, Material, Shape, Tick};

use super::context::Context;
use super::error::Fault;
use super::field::Field;
use super::keys::Table;
use super::{filter, material};

/// The keys that a body may give for all of its colliders.
pub(super) static SHARED_KEYS: LazyLock<Vec<&str>> = LazyLock::new(|| {
    [&["density", "sensor", "one_way", "breaks_at", "triangle_materials"], material::KEYS, filter::KEYS].concat()
});
static KEYS: LazyLock<Vec<&str>> =
    LazyLock::new(|| [&["shape", "position", "rotation", "enabled", "user_data"], &SHARED_KEYS[..]].concat());

/// The id that a collider will have, and the tick from which it has it.
pub(super) type Slot = (ColliderId, Tick);

/// A table of nothing but a collider. It has each shared key of its `body` that it does not give itself.
pub(super) fn read(
    item: Field<'_>,
    body: Field<'_>,
    slot: Slot,
    context: &mut Context<'_>,
) -> Result<ColliderDef, Fault> {
    let own = item.table(&KEYS)?;
    let shape = context.shapes.read(own.need("shape")?)?;
    let mut collider = among(&own.inheriting(&body), shape, slot, context)?;
    collider = own.apply(collider, "position", Field::vector, ColliderDef::position)?;
    collider = own.apply(collider, "rotation", Field::rotation, ColliderDef::rotation)?;
    collider = own.apply(collider, "enabled", Field::flag, ColliderDef::enabled)?;
    own.apply(collider, "user_data", Field::user_data, ColliderDef::user_data)
}

/// The collider that a table's shared keys make of a shape.
pub(super) fn among(
    table: &Table<'_>,
    shape: Shape,
    slot: Slot,
    context: &mut Context<'_>,
) -> Result<ColliderDef, Fault> {
    let material = material::among(table, Material::default())?;
    let palette = table.read("triangle_materials", |list| material::palette(list, material))?;
    let breaks_at = table.read("breaks_at", speed)?;
    context.breakables.set(slot.0, slot.1, breaks_at);
    let mut collider = ColliderDef::new(shape)
        .material(material)
        .triangle_materials(palette.unwrap_or_default())
        .filter(context.groups.filter_among(table)?)
        .hooked(breaks_at.is_some());
    collider = table.apply(collider, "density", Field::number, ColliderDef::density)?;
    collider = table.apply(collider, "sensor", Field::flag, ColliderDef::sensor)?;
    table.apply(collider, "one_way", Field::vector, ColliderDef::one_way)
}

fn speed(field: Field<'_>) -> Result<f32, Fault> {
    Some(field.number()?).filter(|&speed| speed >= 0.0).ok_or_else(|| field.expected("a speed of 0 or more"))
}
