//! Random sequences of commands and steps in a small yard, for the property tests and the fuzzers.

mod joints;
pub mod promises;
mod soft;
pub mod soundness;
pub mod twins;
mod vehicles;

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use samestep::character::Controller;
use samestep::math::{Position, Quat, Vec3};
use samestep::{
    BodyDef, BodyId, BodyKind, ColliderDef, ColliderId, Command, Error, Event, Filter, Locks, Material, Shape, World,
};

use crate::support::*;

/// Few enough that commands often name a body that exists, and spawns often reuse a key.
pub const KEYS: u64 = 16;

const SHAPES: usize = 12;
const OTHERS: u32 = 42;

pub fn config(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(0x5a3e), failure_persistence: None, ..Config::default() }
}

#[derive(Clone, Debug)]
pub enum Action {
    Spawn {
        key: u64,
        kind: BodyKind,
        shape: usize,
        place: Vec3,
        turn: Vec3,
        velocity: Vec3,
        bounce: f32,
    },
    Remove {
        key: u64,
    },
    Teleport {
        key: u64,
        place: Vec3,
        turn: Vec3,
    },
    Throw {
        key: u64,
        velocity: Vec3,
    },
    Spin {
        key: u64,
        spin: Vec3,
    },
    Kick {
        key: u64,
        impulse: Vec3,
    },
    /// One of the rarer commands, made from whichever of these it needs.
    Other {
        which: u32,
        key: u64,
        other: u64,
        vector: Vec3,
        flag: bool,
    },
    Join {
        kind: u32,
        keys: [u64; 2],
        vector: Vec3,
        flag: bool,
    },
    EditJoint {
        which: u32,
        key: u64,
        vector: Vec3,
        flag: bool,
    },
    Vehicle {
        which: u32,
        key: u64,
        vector: Vec3,
    },
    /// About water or a soft body.
    Soft {
        which: u32,
        keys: [u64; 2],
        vector: Vec3,
    },
    Steps(u32),
}

fn vector(size: f32) -> impl Strategy<Value = Vec3> {
    [-size..size, -size..size, -size..size].prop_map(Vec3::from)
}

pub fn script() -> impl Strategy<Value = Vec<Action>> {
    prop::collection::vec(action(), 20..170)
}

impl Action {
    /// The action that a number stands for.
    pub fn from_seed(seed: u32) -> Self {
        let mut runner = TestRunner::new(Config { rng_seed: RngSeed::Fixed(seed.into()), ..config(1) });
        action().new_tree(&mut runner).unwrap().current()
    }
}

fn action() -> impl Strategy<Value = Action> {
    let (key, place) = (|| 0..KEYS, || vector(1.5).prop_map(|place| place + Vec3::Y * 2.0));
    let kind = prop_oneof![8 => Just(BodyKind::Dynamic), 1 => Just(BodyKind::Kinematic), 1 => Just(BodyKind::Static), 3 => Just(BodyKind::Character)];
    let bounce = prop_oneof![3 => Just(0.0), 1 => 0.0..0.9_f32];
    let spawn = (key(), kind, 0..SHAPES, place(), vector(2.0), vector(2.0), bounce);
    prop_oneof![
        8 => spawn.prop_map(|(key, kind, shape, place, turn, velocity, bounce)| Action::Spawn { key, kind, shape, place, turn, velocity, bounce }),
        2 => key().prop_map(|key| Action::Remove { key }),
        1 => (key(), place(), vector(2.0)).prop_map(|(key, place, turn)| Action::Teleport { key, place, turn }),
        1 => (key(), vector(6.0)).prop_map(|(key, velocity)| Action::Throw { key, velocity }),
        1 => (key(), vector(10.0)).prop_map(|(key, spin)| Action::Spin { key, spin }),
        1 => (key(), vector(2000.0)).prop_map(|(key, impulse)| Action::Kick { key, impulse }),
        1 => (key(), vector(150.0)).prop_map(|(key, velocity)| Action::Throw { key, velocity }),
        10 => (0..OTHERS, key(), key(), vector(1.0), any::<bool>())
            .prop_map(|(which, key, other, vector, flag)| Action::Other { which, key, other, vector, flag }),
        8 => (0..joints::KINDS, [key(), key()], vector(1.0), any::<bool>(), 0..4).prop_map(|(kind, [first, second], vector, flag, to_world)| {
            Action::Join { kind, keys: [if to_world == 0 { second } else { first }, second], vector, flag }
        }),
        6 => (0..joints::EDITS, key(), vector(1.0), any::<bool>())
            .prop_map(|(which, key, vector, flag)| Action::EditJoint { which, key, vector, flag }),
        5 => (0..vehicles::COMMANDS, key(), vector(1.0)).prop_map(|(which, key, vector)| Action::Vehicle { which, key, vector }),
        6 => (0..soft::ACTIONS, [key(), key()], vector(1.0)).prop_map(|(which, keys, vector)| Action::Soft { which, keys, vector }),
        3 => (1..4_u32).prop_map(Action::Steps),
        2 => (30..120_u32).prop_map(Action::Steps),
    ]
}

/// Where a script is played, and with which keys.
#[derive(Clone, Copy, Debug)]
pub struct Yard {
    pub origin: Position,
    /// The script's key `k` becomes `2k + parity`, so that two yards' ids interleave.
    pub parity: u64,
}

impl Yard {
    pub const HOME: Self = Self { origin: Position::ORIGIN, parity: 0 };

    pub fn id(self, key: u64) -> BodyId {
        BodyId::from_key(2 * key + self.parity)
    }

    /// A bowl of triangles, half of whose bottom is covered by a slab.
    pub fn build(self, world: &mut World) {
        let bowl = terrain(8, 1.5, |x, z| if x.abs() > 4.0 || z.abs() > 4.0 { 0.1 * (x * x + z * z) } else { 0.0 });
        world.add(fixed(bowl, self.origin).key(2 * KEYS + self.parity));
        world.add(fixed(cuboid(3.0, 0.4, 6.0), self.origin + Vec3::X * 1.5).key(2 * KEYS + 2 + self.parity));
    }

    pub fn world(self) -> World {
        let mut world = World::new();
        self.build(&mut world);
        world
    }

    /// Many commands are refused, because their body is missing or of the wrong kind.
    pub fn act(self, world: &mut World, action: &Action) -> Result<(), Error> {
        match *action {
            Action::Steps(steps) => (0..steps).try_for_each(|_| world.step()),
            _ => self.command(world, action).map_or(Ok(()), |command| world.apply(&command)),
        }
    }

    /// What an action asks for, unless that is steps.
    pub fn command(self, world: &mut World, action: &Action) -> Option<Command> {
        Some(match *action {
            Action::Soft { which, keys, vector } => self.soft(world, which, keys, vector),
            Action::Steps(_) => return None,
            Action::Spawn { key, kind, shape, place, turn, velocity, bounce } => Command::Spawn(
                body(kind, shape, bounce)
                    .key(2 * key + self.parity)
                    .position(self.origin + place)
                    .rotation(Quat::from_scaled_axis(if kind == BodyKind::Character { turn * bounce } else { turn }))
                    .velocity(if kind == BodyKind::Dynamic { velocity } else { Vec3::ZERO }),
            ),
            Action::Remove { key } => Command::Remove { body: self.id(key) },
            Action::Teleport { key, place, turn } => Command::Teleport {
                body: self.id(key),
                position: self.origin + place,
                rotation: Some(Quat::from_scaled_axis(turn)),
            },
            Action::Throw { key, velocity } => Command::SetVelocity { body: self.id(key), velocity },
            Action::Spin { key, spin } => Command::SetAngularVelocity { body: self.id(key), angular_velocity: spin },
            Action::Kick { key, impulse } => Command::ApplyImpulse { body: self.id(key), impulse },
            Action::Other { which, key, other, vector, flag } => {
                self.other(which, self.id(key), self.id(other), vector, flag)
            }
            Action::Join { kind, keys, vector, flag } => self.join(kind, keys, vector, flag),
            Action::EditJoint { which, key, vector, flag } => self.edit(which, key, vector, flag),
            Action::Vehicle { which, key, vector } => vehicles::command(which, self.id(key), vector),
        })
    }

    fn other(self, which: u32, body: BodyId, other: BodyId, vector: Vec3, flag: bool) -> Command {
        let (collider, point, size) =
            (ColliderId::new(body, flag.into()), self.origin + vector + Vec3::Y, vector.x.abs());
        let (rotation, material) = (Quat::from_scaled_axis(vector), Material::default());
        match which {
            0 => Command::MoveTo { body, position: point, rotation },
            1 => Command::ApplyImpulseAt { body, impulse: vector * 900.0, point },
            2 => Command::ApplyForceAt { body, force: vector * 9000.0, point },
            3 => Command::Explode { centre: point, radius: 3.0, impulse: 2000.0, mask: 1 },
            4 => Command::SetKind {
                body,
                kind: [BodyKind::Dynamic, BodyKind::Kinematic, BodyKind::Static][(size * 2.9) as usize],
            },
            5 => Command::SetEnabled { body, is_enabled: flag },
            6 => Command::Sleep { body },
            7 => Command::Wake { body },
            8 => Command::SetLocks { body, locks: if flag { Locks::XY_PLANE } else { Locks::NONE } },
            9 => Command::SetDamping { body, linear: size, angular: 2.0 * size },
            10 => {
                Command::SetMass { body, mass: Some(900.0 * size), centre_of_mass: Some(vector * 0.1), inertia: None }
            }
            11 => Command::AddCollider { body, collider: ColliderDef::new(sphere(0.5)).position(vector).sensor(flag) },
            12 => Command::RemoveCollider { collider },
            13 => Command::MoveCollider { collider, position: vector * 0.5, rotation },
            14 => Command::SetColliderEnabled { collider, is_enabled: size > 0.5 },
            15 => {
                Command::SetMaterial { collider, material: material.grain(vector, 0.1).rolling_resistance(0.05 * size) }
            }
            16 => Command::SetMaterial {
                collider: ColliderId::new(self.id(KEYS + 1), 0),
                material: material.surface_velocity(vector),
            },
            17 => Command::SetFilter { collider, filter: Filter::new(2, if flag { 1 } else { 3 }) },
            18 => Command::SetCollider { collider, to: ColliderDef::new(cube(1.0)).one_way(vector) },
            19 => Command::IgnorePair { a: body, b: other, ticks: (size * 90.0) as u64 },
            20 => Command::SetPairMassScales { a: body, b: other, scales: [size, 1.0] },
            21 => Command::SetCollider { collider, to: ColliderDef::new(sphere(0.4)).hooked(true) },
            22 => Command::SetVelocity { body, velocity: vector },
            23..26 => Command::Walk { body, velocity: if size > 0.2 { vector * 4.0 } else { Vec3::ZERO } },
            26 => Command::Jump { body, speed: 6.0 * size },
            27 => Command::Crouch { body, height: flag.then_some(0.7) },
            28 => Command::MoveCharacter { body, displacement: vector },
            29 => Command::ResizeCharacter { body, radius: 0.5 * size, height: 1.5 },
            30 => Command::SetCharacterUp { body, up: vector + Vec3::Y * if flag { 4.0 } else { 0.0 } },
            31 => Command::SetController { body, controller: Controller::default().walks(flag).step_height(size) },
            32 => Command::TurnCharacter { body, rotation },
            33 => Command::ApplyAngularImpulse { body, impulse: vector * 90.0 },
            34 => Command::ApplyForce { body, force: vector * 9000.0 },
            35 => Command::ApplyTorque { body, torque: vector * 900.0 },
            36 => Command::SetCanSleep { body, can_sleep: flag },
            37 => Command::SetGravityScale { body, scale: 2.0 * size },
            38 => Command::SetShape { collider, shape: capsule(0.2, 0.5 + size) },
            39 => Command::SetName { body, name: flag.to_string() },
            40 => Command::SetUserData { body, user_data: size.to_bits().into() },
            _ => Command::SetDebris { body, is_debris: flag },
        }
    }

    pub fn play(self, world: &mut World, script: &[Action]) {
        script.iter().for_each(|action| drop(self.act(world, action)));
    }

    /// The last step's events, with their points relative to the yard.
    pub fn events(self, world: &World) -> Vec<Event> {
        let mut events = world.events().to_vec();
        for event in &mut events {
            if let Event::Begin { touch, .. } | Event::Hit { touch, .. } | Event::End { touch, .. } = event {
                let (point, origin) = (touch.point, self.origin);
                touch.point = Position::new(point.x - origin.x, point.y - origin.y, point.z - origin.z);
            }
        }
        events
    }

    /// All that a game can read of the script's bodies and joints, relative to the yard, bit for bit.
    pub fn observe(self, world: &World) -> Vec<String> {
        let bodies = (0..KEYS).filter_map(|key| Some((key, world.body(self.id(key)).ok()?)));
        let describe = |(key, body): (u64, samestep::Body<'_>)| {
            let (position, origin) = (body.position(), self.origin);
            let place =
                [position.x - origin.x, position.y - origin.y, position.z - origin.z].map(|metres| metres.to_bits());
            let wheels: Vec<_> = body.vehicle().iter().flat_map(|vehicle| vehicle.wheels()).collect();
            format!(
                "{:?}",
                (key, place, body.rotation(), body.velocity(), body.angular_velocity(), body.is_asleep(), wheels)
            )
        };
        let joints = (0..KEYS).filter_map(|key| Some((key, world.joint(self.joint_id(key)).ok()?)));
        let strain = |(key, joint): (u64, samestep::Joint<'_>)| {
            format!("{:?}", (key, joint.force(), joint.torque(), joint.angle(), joint.travel(), joint.is_enabled()))
        };
        bodies.map(describe).chain(joints.map(strain)).collect()
    }
}

fn body(kind: BodyKind, shape: usize, bounce: f32) -> BodyDef {
    let wedge =
        || Shape::hull([[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 0.7, 0.0], [0.0, 0.0, 0.9], [0.8, 0.5, 0.7]]).unwrap();
    let first = |shape: Shape| BodyDef::new(kind, ColliderDef::new(shape).restitution(bounce));
    match shape {
        _ if kind == BodyKind::Character => BodyDef::character(0.3, 1.2).unwrap(),
        0 => first(cube(0.8)),
        1 => first(sphere(0.4)),
        2 => first(capsule(0.25, 1.2)),
        3 => first(wedge()),
        4 => first(cuboid(1.4, 0.2, 0.6)).locks(samestep::Locks::ROTATION),
        5 => first(Shape::cylinder(0.4, 0.6).unwrap()),
        6 => first(Shape::cone(0.4, 0.9).unwrap()),
        7 => first(Shape::tapered_capsule(0.3, 0.15, 1.0).unwrap()),
        8 => first(sphere(0.05)),
        9 => first(sphere(0.3)).collider(ColliderDef::new(cube(2.0)).sensor(true).density(0.0)),
        10 => (1..12).fold(first(cube(0.3)), |body, bead| {
            body.collider(ColliderDef::new(sphere(0.1)).position([0.1 * bead as f32, 0.0, 0.0]))
        }),
        _ => first(cube(0.5))
            .collider(ColliderDef::new(capsule(0.15, 1.0)).position([0.4, 0.1, 0.0]).rotation(degrees(Vec3::Z, 70.0))),
    }
}
