//! The values from which every kind of joint is written, and which a joint and an action write alike.

use samestep::joint::{Axis, Dof, Drive, Frame, Limits, Motor, Spring};
use samestep::math::{Position, Vec3};

use crate::scene::document::Value;
use crate::scene::error::Fault;
use crate::scene::field::Field;
use crate::scene::keys::Table;

pub(super) const AXIS_KEYS: &[&str] = &["limits", "motor", "spring", "rest", "friction", "locked"];
pub(in crate::scene) const DOFS: [(&str, Dof); 6] = [
    ("x", Dof::X),
    ("y", Dof::Y),
    ("z", Dof::Z),
    ("about_x", Dof::AboutX),
    ("about_y", Dof::AboutY),
    ("about_z", Dof::AboutZ),
];

/// A word, or a table of nothing but an axis.
pub(super) fn axis(field: Field<'_>) -> Result<Axis, Fault> {
    match field.node.value {
        Value::Text(_) => field.choice("word", [("free", Axis::FREE), ("locked", Axis::LOCKED)]),
        Value::Table(_) => axis_among(&field.table(AXIS_KEYS)?, Axis::FREE),
        _ => Err(field.expected("\"free\", \"locked\", or a table such as { limits = [-1, 1] }")),
    }
}

/// The axis in a table that has other keys too: a free one with these keys, or `usual` if there are none.
pub(super) fn axis_among(table: &Table<'_>, usual: Axis) -> Result<Axis, Fault> {
    if AXIS_KEYS.iter().all(|key| table.get(key).is_none()) {
        return Ok(usual);
    }
    let mut axis = if table.read("locked", Field::flag)? == Some(true) { Axis::LOCKED } else { Axis::FREE };
    axis.limits = table.read("limits", limits)?.flatten();
    axis.motor = table.read("motor", motor)?.flatten();
    axis = table.apply(axis, "spring", spring, Axis::spring)?;
    axis = table.apply(axis, "rest", Field::number, Axis::rest)?;
    table.apply(axis, "friction", Field::number, Axis::friction)
}

/// Limits, or `false` for none.
pub(in crate::scene) fn limits(field: Field<'_>) -> Result<Option<Limits>, Fault> {
    let (below, above) = (f32::NEG_INFINITY, f32::INFINITY);
    match &field.node.value {
        Value::Flag(false) => Ok(None),
        Value::List(ends) if ends.len() == 2 => {
            let ends: Vec<_> = field.items()?.collect();
            Ok(Some(Limits::new(bound(ends[0], below)?, bound(ends[1], above)?)))
        }
        Value::Table(_) => {
            let table = field.table(&["min", "max", "spring"])?;
            let end = |key, open| table.get(key).map_or(Ok(open), |end| bound(end, open));
            table.apply(Limits::new(end("min", below)?, end("max", above)?), "spring", spring, Limits::soft).map(Some)
        }
        _ => Err(field.expected("[min, max], a table of min, max and spring, or false")),
    }
}

/// A motor, or `false` for none.
pub(in crate::scene) fn motor(field: Field<'_>) -> Result<Option<Motor>, Fault> {
    if field.is_false() {
        return Ok(None);
    }
    let table = field.table(&["speed", "max_force", "target", "spring"])?;
    let speed = table.read("speed", Field::number)?.unwrap_or(0.0);
    let mut motor = Motor::velocity(speed, strength_among(&table, "max_force")?);
    motor.target = table.read("target", Field::number)?;
    table.apply(motor, "spring", spring, Motor::spring).map(Some)
}

pub(super) fn spring(field: Field<'_>) -> Result<Spring, Fault> {
    let table = field.table(&["frequency", "damping_ratio", "stiffness", "damping", "per_mass"])?;
    table.exclusive(&["frequency", "per_mass"])?;
    table.exclusive(&["frequency", "damping"])?;
    table.exclusive(&["stiffness", "damping_ratio"])?;
    let number = |key| table.read(key, Field::number).map(Option::unwrap_or_default);
    Ok(match table.one_of(&["frequency", "stiffness"])? {
        (0, hertz) => Spring::new(hertz.number()?, number("damping_ratio")?),
        (_, stiffness) if table.read("per_mass", Field::flag)? == Some(true) => {
            Spring::with_acceleration(stiffness.number()?, number("damping")?)
        }
        (_, stiffness) => Spring::with_stiffness(stiffness.number()?, number("damping")?),
    })
}

pub(super) fn drive(field: Field<'_>) -> Result<Drive, Fault> {
    let table = field.table(&["spring", "max_force"])?;
    Ok(Drive::new(table.read("spring", spring)?.unwrap_or_default(), strength_among(&table, "max_force")?))
}

/// A force or a torque, which may be endless.
pub(super) fn strength(field: Field<'_>) -> Result<f32, Fault> {
    bound(field, f32::INFINITY)
}

/// The same under a key, and endless if that is left out.
pub(in crate::scene) fn strength_among(table: &Table<'_>, key: &str) -> Result<f32, Fault> {
    table.get(key).map_or(Ok(f32::INFINITY), strength)
}

/// A number, or the infinity that leaves this side open: `inf` in TOML, and `null` in JSON.
fn bound(field: Field<'_>, open: f32) -> Result<f32, Fault> {
    match field.node.value {
        Value::Null => Ok(open),
        Value::Number(number) if number == f64::from(open) => Ok(open),
        _ => field.number(),
    }
}

pub(super) fn positions(list: Field<'_>) -> Result<[Position; 2], Fault> {
    pair(list, |item| item.position())
}

pub(super) fn directions(list: Field<'_>) -> Result<[Vec3; 2], Fault> {
    pair(list, |item| item.direction())
}

pub(in crate::scene) fn frames(list: Field<'_>) -> Result<[Frame; 2], Fault> {
    pair(list, |item| {
        let table = item.table(&["position", "rotation"])?;
        let position = table.read("position", Field::position)?.unwrap_or_default();
        Ok(Frame::new(position, table.read("rotation", Field::rotation)?.unwrap_or_default()))
    })
}

fn pair<T: Copy + Default>(list: Field<'_>, read: impl Fn(Field<'_>) -> Result<T, Fault>) -> Result<[T; 2], Fault> {
    list.check_length(2, "one for each body")?;
    list.numbers(read)
}
