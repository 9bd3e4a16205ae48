//! The one list of effects. A new command is one entry: its key, the operands beside it, and what they make.

use samestep::Command::{self, *};
use samestep::soft;
use samestep::{BodyId, ColliderId, JointId, Material};

use super::operands::Action;
use crate::scene::document::Value;
use crate::scene::error::Fault;
use crate::scene::field::Field;
use crate::scene::joint::{kinds, values};
use crate::scene::shape::heightfield;
use crate::scene::{character, filter, material, nature, soft_body, vehicle, water};

pub(super) struct Effect {
    pub key: &'static str,
    operands: &'static [&'static str],
    /// Makes the commands from the effect's value, which may ask for none.
    pub read: fn(&mut Action<'_, '_>, Field<'_>) -> Result<Vec<Command>, Fault>,
}

impl Effect {
    pub fn takes(&self, operand: &str) -> bool {
        let has = |operand| self.operands.contains(&operand);
        has(operand) || operand == "tick" || (operand == "body" && has("collider"))
    }
}

/// What an effect may come to.
struct Commands(Vec<Command>);

impl From<Command> for Commands {
    fn from(command: Command) -> Self {
        Self(vec![command])
    }
}

impl From<Option<Command>> for Commands {
    fn from(command: Option<Command>) -> Self {
        Self(Vec::from_iter(command))
    }
}

macro_rules! effects {
    (|$action:ident, $value:ident| $($key:ident($($operand:ident),*) => $command:expr,)*) => {
        &[$(Effect {
            key: stringify!($key),
            operands: &[$(stringify!($operand)),*],
            read: |$action, $value| {
                let ($($operand,)*) = ($($action.$operand()?,)*);
                let _ = $action;
                Ok(Commands::from($command).0)
            },
        }),*]
    };
}

pub(super) const EFFECTS: &[Effect] = effects! { |action, value|
    remove(body) => value.flag()?.then_some(Remove { body }),
    position(body, rotation) => Teleport { body, position: value.position()?, rotation },
    move_to(body, rotation) => {
        MoveTo { body, position: value.position()?, rotation: rotation.unwrap_or(action.last_rotation(body)) }
    },
    velocity(body) => SetVelocity { body, velocity: value.vector()? },
    angular_velocity(body) => SetAngularVelocity { body, angular_velocity: value.vector()? },

    walk(body) => Walk { body, velocity: value.vector()? },
    jump(body) => Jump { body, speed: value.number()? },
    crouch(body) => Crouch { body, height: character::crouch(value)? },
    move_by(body) => MoveCharacter { body, displacement: value.vector()? },
    resize(body) => character::size(value).map(|(radius, height)| ResizeCharacter { body, radius, height })?,
    turn(body) => TurnCharacter { body, rotation: value.rotation()? },
    up(body) => SetCharacterUp { body, up: value.direction()? },
    controller(body) => SetController { body, controller: character::controller(value)? },

    controls(body) => Drive { body, controls: vehicle::controls(value)? },
    gear(body) => SetGear { body, gear: vehicle::gear(value)? },
    tune(body) => {
        let old = action.rehearsal.world.vehicle(body).ok().map(|old| old.def());
        SetVehicle { body, vehicle: vehicle::tuned(value, old, action.context)? }
    },
    remove_vehicle(body) => value.flag()?.then_some(RemoveVehicle { body }),

    water(body) => {
        let old = action.rehearsal.world.body(body).ok().and_then(|old| old.water());
        SetWater { body, water: water::changed(value, old)? }
    },
    wave(body) => water::wave(body, value)?,

    soft_body(body) => SetSoftBody { body, soft: soft_body::read(value, action.context)? },
    pin(body, to) => Pin { body, particles: soft_body::particles(value, action.context)?, to },
    unpin(body) => Pin { body, particles: soft_body::particles(value, action.context)?, to: soft::Pin::Free },
    move_pin(body) => soft_body::move_pin(body, value)?,
    wind(body) => SetWind { body, wind: value.vector()? },

    impulse(body, at) => match (value.vector()?, at) {
        (impulse, None) => ApplyImpulse { body, impulse },
        (impulse, Some(point)) => ApplyImpulseAt { body, impulse, point },
    },
    angular_impulse(body) => ApplyAngularImpulse { body, impulse: value.vector()? },
    force(body, at) => match (value.vector()?, at) {
        (force, None) => ApplyForce { body, force },
        (force, Some(point)) => ApplyForceAt { body, force, point },
    },
    torque(body) => ApplyTorque { body, torque: value.vector()? },

    kind(body) => SetKind { body, kind: nature::kind(value)? },
    enabled(body) => SetEnabled { body, is_enabled: value.flag()? },
    wake(body) => value.flag()?.then_some(Wake { body }),
    sleep(body) => value.flag()?.then_some(Sleep { body }),
    can_sleep(body) => SetCanSleep { body, can_sleep: value.flag()? },
    debris(body) => SetDebris { body, is_debris: value.flag()? },
    locks(body) => SetLocks { body, locks: nature::locks(value)? },
    damping(body) => nature::damping(value).map(|(linear, angular)| SetDamping { body, linear, angular })?,
    gravity_scale(body) => SetGravityScale { body, scale: value.number()? },
    mass_properties(body) => set_mass(body, value)?,
    label(body) => SetName { body, name: value.text()?.to_owned() },
    user_data(body) => SetUserData { body, user_data: value.user_data()? },

    add_collider(body) => AddCollider { body, collider: action.fit(action.next_collider()?, value)? },
    remove_collider(collider) => value.flag()?.then_some(RemoveCollider { collider }),
    replace_collider(collider) => SetCollider { collider, to: action.fit(collider, value)? },
    shape(collider) => SetShape { collider, shape: action.context.shapes.read(value)? },
    move_collider(collider) => move_collider(collider, value)?,
    collider_enabled(collider) => SetColliderEnabled { collider, is_enabled: value.flag()? },
    material(collider) => SetMaterial { collider, material: material::read(value, Material::default())? },
    filter(collider) => SetFilter { collider, filter: action.context.groups.filter(value)? },
    edit_heightfield(collider) => EditHeightfield { collider, edit: heightfield::edit(value)? },

    ignore(body, other) => IgnorePair { a: body, b: other, ticks: duration(value)? },
    mass_scales(body, other) => SetPairMassScales { a: body, b: other, scales: value.numbers(|scale| scale.number())? },

    remove_joint(joint) => value.flag()?.then_some(RemoveJoint { joint }),
    joint_enabled(joint) => SetJointEnabled { joint, is_enabled: value.flag()? },
    joint_kind(joint) => SetJointKind { joint, kind: kinds::read(value, &[])?.0 },
    motor(joint, dof) => SetJointMotor { joint, dof, motor: values::motor(value)? },
    limits(joint, dof) => SetJointLimits { joint, dof, limits: values::limits(value)? },
    target(joint, offset) => SetJointTarget { joint, rotation: value.rotation()?, offset },
    move_joint(joint, rotation) => MoveJoint { joint, position: value.position()?, rotation },
    frames(joint) => SetJointFrames { joint, frames: values::frames(value)? },
    collides(joint) => SetJointCollides { joint, collides: value.flag()? },
    breaks(joint) => set_strength(joint, value)?,

    drive(ragdoll) => Commands(ragdoll.drive(value, action.rehearsal.world.state())?),

    gravity() => SetGravity { gravity: value.vector()? },
    explode() => explode(value)?,
    shift_origin() => ShiftOrigin { origin: value.position()? },
};

fn set_mass(body: BodyId, value: Field<'_>) -> Result<Command, Fault> {
    let table = value.table(nature::MASS_KEYS)?;
    let (mass, inertia) = (table.read("mass", Field::number)?, table.read("inertia", nature::inertia)?);
    Ok(SetMass { body, mass, centre_of_mass: nature::centre_of_mass(&table)?, inertia })
}

fn move_collider(collider: ColliderId, value: Field<'_>) -> Result<Command, Fault> {
    let table = value.table(&["position", "rotation"])?;
    let position = table.read("position", Field::vector)?.unwrap_or_default();
    Ok(MoveCollider { collider, position, rotation: table.read("rotation", Field::rotation)?.unwrap_or_default() })
}

fn set_strength(joint: JointId, value: Field<'_>) -> Result<Command, Fault> {
    let table = value.table(&["break_force", "break_torque"])?;
    let strength = |key| values::strength_among(&table, key);
    Ok(SetJointBreakLimits { joint, break_force: strength("break_force")?, break_torque: strength("break_torque")? })
}

/// A number of ticks, or whether for good.
fn duration(value: Field<'_>) -> Result<u64, Fault> {
    match value.node.value {
        Value::Flag(for_good) => Ok(if for_good { u64::MAX } else { 0 }),
        Value::Number(_) => value.tick(),
        _ => Err(value.expected("a number of ticks, or true or false")),
    }
}

fn explode(value: Field<'_>) -> Result<Command, Fault> {
    let table = value.table(&["at", "radius", "impulse", "mask"])?;
    Ok(Explode {
        centre: table.need("at")?.position()?,
        radius: table.need("radius")?.number()?,
        impulse: table.need("impulse")?.number()?,
        mask: table.read("mask", filter::layers)?.unwrap_or(u64::MAX),
    })
}
