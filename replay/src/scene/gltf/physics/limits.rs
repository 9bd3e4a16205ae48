//! The `limits` and `drives` of a joint, as they are written. Freedoms count from 0 to 5: along x, y and z, then about.

use samestep::joint::{Limits, Motor, Spring};

use super::amount;
use crate::scene::error::Fault;
use crate::scene::field::Field;
use crate::scene::gltf::Problem;
use crate::scene::gltf::file::File;
use crate::scene::keys::Table;

/// The first of the angular freedoms.
pub(super) const ABOUT: usize = 3;
/// Of limits, and of drives. Six of each say all that there is to say.
const MOST: usize = 32;

pub(super) struct Limit {
    /// Ascending, and all linear or all angular.
    pub freedoms: Vec<usize>,
    /// Of one signed coordinate, or of the distance or the angle that several make together.
    pub range: Limits,
}

pub(super) struct Drive {
    pub freedom: usize,
    pub motor: Motor,
}

pub(super) fn read(file: &File<'_>, field: Field<'_>) -> Result<(Vec<Limit>, Vec<Drive>), Fault> {
    let table = file.object(field, &["limits", "drives"])?;
    let drives = few(&table, "drives", |item| drive(file, item))?.into_iter().flatten().collect();
    Ok((few(&table, "limits", |item| limit(file, item))?, drives))
}

fn few<T>(table: &Table<'_>, key: &'static str, read: impl Fn(Field<'_>) -> Result<T, Fault>) -> Result<Vec<T>, Fault> {
    let Some(list) = table.get(key) else { return Ok(Vec::new()) };
    if list.items()?.len() > MOST {
        Err(list.fault(Problem::TooMany(key, MOST as u64).into()))
    } else {
        list.list(read)
    }
}

fn limit(file: &File<'_>, field: Field<'_>) -> Result<Limit, Fault> {
    let table = file.object(field, &["linearAxes", "angularAxes", "min", "max", "stiffness", "damping"])?;
    let (kind, axes) = table.one_of(&["linearAxes", "angularAxes"])?;
    let mut freedoms = axes.list(|axis| Ok(kind * ABOUT + axis.whole(2)? as usize))?;
    freedoms.sort_unstable();
    freedoms.dedup();
    if freedoms.is_empty() {
        return Err(axes.expected("one to three axes"));
    }
    let end = |key, open| table.read(key, Field::number).map(|end| end.unwrap_or(open));
    let mut range = Limits::new(end("min", f32::NEG_INFINITY)?, end("max", f32::INFINITY)?);
    // Writers stand the largest float in for no limit.
    for end in [&mut range.min, &mut range.max].into_iter().filter(|end| end.abs() > 1e7) {
        *end *= f32::INFINITY;
    }
    let damping = table.read("damping", amount)?.unwrap_or(0.0);
    range.spring = table.read("stiffness", amount)?.map(|stiffness| Spring::with_stiffness(stiffness, damping));
    Ok(Limit { freedoms, range })
}

/// None for one that does nothing. The engine's motor with a target has the specification's own equation.
fn drive(file: &File<'_>, field: Field<'_>) -> Result<Option<Drive>, Fault> {
    let keys = ["type", "mode", "axis", "maxForce", "positionTarget", "velocityTarget", "stiffness", "damping"];
    let table = file.object(field, &keys)?;
    let first = table.need("type")?.choice("type of drive", [("linear", 0), ("angular", ABOUT)])?;
    let is_per_mass = table.need("mode")?.choice("mode of drive", [("force", false), ("acceleration", true)])?;
    let spring = if is_per_mass { Spring::with_acceleration } else { Spring::with_stiffness };
    let freedom = first + table.need("axis")?.whole(2)? as usize;
    let [stiffness, damping] =
        ["stiffness", "damping"].map(|key| table.read(key, amount).map(Option::unwrap_or_default));
    let target = |key| table.read(key, Field::number).map(Option::unwrap_or_default);
    let (stiffness, damping) = (stiffness?, damping?);
    let motor = Motor::position(target("positionTarget")?, table.read("maxForce", amount)?.unwrap_or(f32::INFINITY));
    // Without damping the speed plays no part, and would only keep the bodies awake.
    let speed = if damping > 0.0 { target("velocityTarget")? } else { 0.0 };
    let motor = motor.speed(speed).spring(spring(stiffness, damping));
    Ok((stiffness > 0.0 || damping > 0.0).then_some(Drive { freedom, motor }))
}
