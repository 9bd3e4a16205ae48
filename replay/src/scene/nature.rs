//! The values that say how a body moves, which a body and an action write alike.

use samestep::math::Vec3;
use samestep::{BodyKind, Inertia, Locks};

use super::document::Value;
use super::error::Fault;
use super::field::Field;
use super::keys::Table;

pub(super) const MASS_KEYS: &[&str] = &["mass", "centre_of_mass", "center_of_mass", "inertia"];
const KINDS: [(&str, BodyKind); 3] =
    [("dynamic", BodyKind::Dynamic), ("static", BodyKind::Static), ("kinematic", BodyKind::Kinematic)];

pub(super) fn kind(word: Field<'_>) -> Result<BodyKind, Fault> {
    word.choice("kind", KINDS)
}

pub(super) fn locks(field: Field<'_>) -> Result<Locks, Fault> {
    let table = field.table(&["translation", "rotation"])?;
    let locked = |key| table.read(key, axes).map(Option::unwrap_or_default);
    Ok(Locks { translation: locked("translation")?, rotation: locked("rotation")? })
}

fn axes(list: Field<'_>) -> Result<[bool; 3], Fault> {
    let named = list.list(|word| word.choice("axis", [("x", 0), ("y", 1), ("z", 2)]))?;
    Ok([0, 1, 2].map(|axis| named.contains(&axis)))
}

/// The linear and the angular rate.
pub(super) fn damping(field: Field<'_>) -> Result<(f32, f32), Fault> {
    let table = field.table(&["linear", "angular"])?;
    let rate = |key| table.read(key, Field::number).map(Option::unwrap_or_default);
    Ok((rate("linear")?, rate("angular")?))
}

/// In either spelling.
pub(super) fn centre_of_mass(table: &Table<'_>) -> Result<Option<Vec3>, Fault> {
    table.either(["centre_of_mass", "center_of_mass"])?.map(Field::vector).transpose()
}

pub(super) fn inertia(field: Field<'_>) -> Result<Inertia, Fault> {
    if !matches!(field.node.value, Value::Table(_)) {
        return field.vector().map(Inertia::from);
    }
    let table = field.table(&["moments", "rotation"])?;
    let rotation = table.read("rotation", Field::rotation)?.unwrap_or_default();
    Ok(Inertia { moments: table.need("moments")?.vector()?, rotation })
}
