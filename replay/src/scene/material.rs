//! The keys of a material, wherever one is written.

use samestep::math::Vec3;
use samestep::{BodyDef, BodyKind, ColliderDef, Combine, Material, Shape, World};

use super::error::Fault;
use super::field::Field;
use super::keys::Table;

#[rustfmt::skip]
pub(super) const KEYS: &[&str] = &[
    "friction", "restitution", "combine_friction", "combine_restitution", "rolling_resistance",
    "spinning_resistance", "grain", "surface_velocity",
];
const COMBINES: [(&str, Combine); 7] = [
    ("geometric_mean", Combine::GeometricMean),
    ("average", Combine::Average),
    ("min", Combine::Min),
    ("multiply", Combine::Multiply),
    ("max", Combine::Max),
    ("overriding_min", Combine::OverridingMin),
    ("overriding_average", Combine::OverridingAverage),
];

/// A table of nothing but a material, which is `base` wherever it says nothing.
pub(super) fn read(field: Field<'_>, base: Material) -> Result<Material, Fault> {
    among(&field.table(KEYS)?, base)
}

/// The material in a table that has other keys too.
pub(super) fn among(table: &Table<'_>, mut material: Material) -> Result<Material, Fault> {
    material = table.apply(material, "friction", Field::number, Material::friction)?;
    material = table.apply(material, "restitution", Field::number, Material::restitution)?;
    material = table.apply(material, "combine_friction", combine, Material::combine_friction)?;
    material = table.apply(material, "combine_restitution", combine, Material::combine_restitution)?;
    material = table.apply(material, "rolling_resistance", Field::number, Material::rolling_resistance)?;
    material = table.apply(material, "spinning_resistance", Field::number, Material::spinning_resistance)?;
    material = table.apply(material, "grain", grain, |material, (along, friction)| material.grain(along, friction))?;
    table.apply(material, "surface_velocity", Field::vector, Material::surface_velocity)
}

/// The materials of triangles. The engine would not say which of them it refuses, so each is tried alone.
pub(super) fn palette(list: Field<'_>, base: Material) -> Result<Vec<Material>, Fault> {
    let mut trial = World::new();
    let mut attempt =
        |material| trial.spawn(BodyDef::new(BodyKind::Static, ColliderDef::new(Shape::empty()).material(material)));
    list.list(|item| {
        let material = read(item, base)?;
        // A fault that is only inherited belongs to the collider, and is reported there.
        match attempt(material) {
            Err(error) if item.key_named_by(&error).is_some() => Err(item.refusal(error)),
            _ => Ok(material),
        }
    })
}

fn combine(word: Field<'_>) -> Result<Combine, Fault> {
    word.choice("way to combine", COMBINES)
}

fn grain(field: Field<'_>) -> Result<(Vec3, f32), Fault> {
    let table = field.table(&["direction", "friction"])?;
    Ok((table.need("direction")?.vector()?, table.need("friction")?.number()?))
}
