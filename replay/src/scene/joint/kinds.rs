//! The one list of kinds of joint. A new kind is one entry: its name, its own keys, and what they make.

use samestep::joint::*;

use super::values::{self, AXIS_KEYS, DOFS, axis, axis_among, drive, spring};
use crate::scene::document::Value;
use crate::scene::error::{Cause, Fault};
use crate::scene::field::Field;
use crate::scene::keys::Table;

#[derive(Clone, Copy)]
struct Kind {
    name: &'static str,
    keys: &'static [&'static [&'static str]],
    read: fn(&Table<'_>) -> Result<JointKind, Fault>,
}

macro_rules! kinds {
    (|$joint:ident| $($name:ident($($key:ident),*) $(+ $shared:ident)? => $kind:expr,)*) => {
        &[$((stringify!($name), Kind {
            name: stringify!($name),
            keys: &[&[$(stringify!($key)),*], $($shared)?],
            read: |$joint| {
                let _ = $joint;
                Ok($kind.into())
            },
        })),*]
    };
}

const BALL_KEYS: &[&str] = &["friction", "drive", "target"];
const DOF_KEYS: &[&str] = &[DOFS[0].0, DOFS[1].0, DOFS[2].0, DOFS[3].0, DOFS[4].0, DOFS[5].0];

const KINDS: &[(&str, Kind)] = kinds! { |joint|
    ball() + BALL_KEYS => ball(joint)?,
    distance(length) + AXIS_KEYS => distance(joint, Distance::rod())?,
    hinge() + AXIS_KEYS => Hinge::new(axis_among(joint, Axis::FREE)?),
    slider() + AXIS_KEYS => Slider::new(axis_among(joint, Axis::FREE)?),
    fixed(linear, angular) => {
        let weld = joint.apply(Fixed::new(), "linear", spring, Fixed::linear)?;
        joint.apply(weld, "angular", spring, Fixed::angular)?
    },
    cone_twist(half_angles, centre, center, cone_spring, twist) + BALL_KEYS => cone_twist(joint)?,
    motor(linear, angular, offset, target) => {
        let motor = PoseMotor::new(joint.read("linear", drive)?, joint.read("angular", drive)?);
        let offset = joint.read("offset", Field::vector)?.unwrap_or_default();
        motor.target(offset, joint.read("target", Field::rotation)?.unwrap_or_default())
    },
    wheel(suspension, steering, spin) => {
        let wheel = Wheel::new(joint.read("suspension", axis)?.unwrap_or(Axis::LOCKED));
        joint.apply(joint.apply(wheel, "steering", axis, Wheel::steering)?, "spin", axis, Wheel::spin)?
    },
    parallel(drive) => joint.apply(Parallel::new(), "drive", drive, Parallel::drive)?,
    six_dof() + DOF_KEYS => {
        let rule = |six, (key, dof)| joint.apply(six, key, axis, |six: SixDof, axis| six.with(dof, axis));
        DOFS.into_iter().try_fold(SixDof::LOCKED, rule)?
    },
    gear(ratio) => Gear::new(joint.read("ratio", Field::number)?.unwrap_or(1.0)),
    rack_and_pinion(radius) => RackAndPinion::new(joint.need("radius")?.number()?),
    pulley(wheels, ratio, length) + AXIS_KEYS => {
        let [first, second] = values::positions(joint.need("wheels")?)?;
        let pulley = Pulley::new(first, second).rope(distance(joint, Distance::rope())?);
        joint.apply(pulley, "ratio", Field::number, Pulley::ratio)?
    },
    grab(pull, hold, friction) => {
        let mut grab = Grab::new(f32::INFINITY);
        (grab.pull, grab.hold) = (joint.read("pull", drive)?.unwrap_or(grab.pull), joint.read("hold", drive)?);
        joint.apply(grab, "friction", Field::number, Grab::friction)?
    },
    no_collision() => NoCollision::new(),
};

impl Kind {
    fn keys(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.keys.iter().copied().flatten().copied()
    }
}

/// Reads a table of `kind`, that kind's own keys and the `others`, and gives it back for the sake of those.
pub(in crate::scene) fn read<'a>(joint: Field<'a>, others: &[&'static str]) -> Result<(JointKind, Table<'a>), Fault> {
    let of_any_kind = || KINDS.iter().flat_map(|(_, kind)| kind.keys());
    let known = |own: &mut dyn Iterator<Item = &'static str>| -> Vec<_> {
        ["kind"].into_iter().chain(others.iter().copied()).chain(own).collect()
    };
    let Some(word) = joint.get("kind") else {
        // The key may only be misspelled.
        let own = &mut of_any_kind().filter(|key| joint.get(key).is_some());
        return Err(joint.table(&known(own))?.fault(Cause::Missing("\"kind\"".to_owned())));
    };
    let kind = word.choice("kind of joint", KINDS)?;
    let table = joint.table(&known(&mut kind.keys())).map_err(|unknown| {
        let stray = of_any_kind().filter(|&key| kind.keys().all(|own| own != key)).find_map(|key| joint.get(key));
        stray.map_or(unknown, |stray| stray.fault(Cause::Stray(kind.name)))
    })?;
    Ok(((kind.read)(&table)?, table))
}

/// The axis that an action means if it names none.
pub(in crate::scene) fn main_dof(kind: &JointKind) -> Dof {
    match kind {
        JointKind::Slider(_) | JointKind::Distance(_) | JointKind::Pulley(_) => Dof::X,
        _ => Dof::AboutX,
    }
}

fn ball(joint: &Table<'_>) -> Result<Ball, Fault> {
    let mut ball = joint.apply(Ball::new(), "friction", Field::number, Ball::friction)?;
    ball.drive = joint.read("drive", drive)?;
    ball.target = joint.read("target", Field::rotation)?.unwrap_or(ball.target);
    Ok(ball)
}

fn distance(joint: &Table<'_>, usual: Distance) -> Result<Distance, Fault> {
    joint.apply(Distance::new(axis_among(joint, usual.stretch)?), "length", Field::number, Distance::length)
}

fn cone_twist(joint: &Table<'_>) -> Result<ConeTwist, Fault> {
    let angles = joint.need("half_angles")?;
    let [about_y, about_z] = match angles.node.value {
        Value::Number(_) => [angles.number()?; 2],
        _ => angles.numbers(|angle| angle.number())?,
    };
    let mut cone = ConeTwist::new(about_y, about_z);
    cone.centre = joint.either(["centre", "center"])?.map_or(Ok(cone.centre), Field::direction)?;
    cone.cone_spring = joint.read("cone_spring", spring)?;
    cone.twist = joint.read("twist", axis)?.unwrap_or(cone.twist);
    cone.ball = ball(joint)?;
    Ok(cone)
}
