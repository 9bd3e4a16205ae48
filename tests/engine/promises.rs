//! The six promises of `docs/architecture.md`, each over random sequences of commands.

use proptest::prelude::*;
use samestep::joint::*;
use samestep::math::{Quat, Vec3};
use samestep::{BodyDef, BodyKind, ColliderDef, Command};

use crate::script::{KEYS, Yard, config, promises, script};
use crate::support::*;

const HOME: Yard = Yard::HOME;

/// Any `f32` at all, with the awkward ones more likely than chance.
fn wild_number() -> impl Strategy<Value = f32> {
    let edges =
        vec![0.0, -0.0, 1e-45, 1e-9, 1e-3, 1.0, 1999.0, 4999.0, 1e5, 2e6, 1e15, f32::MAX, f32::INFINITY, f32::NAN];
    prop_oneof![4 => -3.0..3.0_f32, 4 => prop::sample::select(edges), 1 => any::<u32>().prop_map(f32::from_bits)]
}

fn wild_vector() -> impl Strategy<Value = Vec3> {
    prop_oneof![Just(Vec3::ZERO), [wild_number(), wild_number(), wild_number()].prop_map(Vec3::from)]
}

fn wild_command() -> impl Strategy<Value = Command> {
    let body = || (0..KEYS).prop_map(|key| HOME.id(key));
    let size = prop::sample::select(vec![1e-3, 0.05, 1.0, 300.0, 1e5]);
    let spawn = ([size.clone(), size.clone(), size], 0..3, wild_vector(), wild_vector(), wild_vector(), wild_number());
    prop_oneof![
        3 => spawn.prop_map(|([x, y, z], shape, place, velocity, spin, mass)| {
            let shape = match shape {
                0 => cuboid(x, y, z),
                1 => sphere(x / 2.0),
                _ => capsule(if x < y { x } else { y } / 2.0, y),
            };
            let body = BodyDef::new(BodyKind::Dynamic, ColliderDef::new(shape).restitution(1.0)).position(place.to_array());
            Command::Spawn(body.velocity(velocity).angular_velocity(spin).mass(mass))
        }),
        1 => (body(), wild_vector(), wild_vector(), wild_number()).prop_map(|(body, place, axis, w)| Command::Teleport {
            body,
            position: place.to_array().into(),
            rotation: Some(Quat::from_xyzw(axis.x, axis.y, axis.z, w)),
        }),
        1 => (body(), wild_vector()).prop_map(|(body, velocity)| Command::SetVelocity { body, velocity }),
        1 => (body(), wild_vector()).prop_map(|(body, angular_velocity)| Command::SetAngularVelocity { body, angular_velocity }),
        1 => (body(), wild_vector()).prop_map(|(body, impulse)| Command::ApplyImpulse { body, impulse }),
        4 => wild_joint().prop_map(|joint| Command::AddJoint { joint }),
    ]
}

fn wild_joint() -> impl Strategy<Value = JointDef> {
    let kind = (0..7, [wild_number(), wild_number(), wild_number()]).prop_map(|(kind, [a, b, c])| {
        let spring = if c > 0.0 { Spring::new(a, b) } else { Spring::with_stiffness(a, b) };
        match kind {
            0 => JointKind::from(Fixed::new()),
            1 => Hinge::new(Axis::FREE.motor(Motor::velocity(a, b))).into(),
            2 => Slider::new(Axis::FREE.limits(a..=b).motor(Motor::position(c, f32::INFINITY))).into(),
            3 => Distance::spring(spring).length(c).into(),
            4 => ConeTwist::new(a, 1.0).drive(spring, Quat::IDENTITY).into(),
            5 => Gear::new(a).into(),
            _ => Ball::new().into(),
        }
    });
    (kind, [0..KEYS, 0..KEYS], wild_vector(), wild_vector()).prop_map(|(kind, [first, second], anchor, axis)| {
        let (first, second) = (HOME.id(first), HOME.id(second));
        let joint = if first < second { JointDef::new(kind, first, second) } else { JointDef::to_world(kind, second) };
        joint.anchor(anchor.to_array()).axis(axis + Vec3::X)
    })
}

proptest! {
    #![proptest_config(config(32))]

    #[test]
    fn same_bits_at_every_vector_level(script in script()) {
        promises::same_bits(&script);
    }

    #[test]
    fn the_state_is_everything(script in script(), detour in script(), cut in 0..20_usize) {
        let (past, future) = script.split_at(script.len() - cut);
        promises::the_state_is_everything(past, &detour, future);
    }

    #[test]
    fn cost_follows_change(script in script()) {
        promises::cost_follows_change(&script);
    }

    #[test]
    fn locality(ours in script(), theirs in script()) {
        promises::locality(&ours, &theirs);
    }

    #[test]
    fn no_origin(script in script(), shift in [-1.9e6..1.9e6, -1.9e6..1.9e6, -1.9e6..1.9e6]) {
        promises::no_origin(&script, shift.into());
    }

    #[test]
    fn refusal_changes_nothing_and_the_rest_stays_finite(script in script(), commands in prop::collection::vec(wild_command(), 60)) {
        let mut world = HOME.world();
        HOME.play(&mut world, &script[..script.len().min(60)]);
        promises::refusal_changes_nothing(&mut world, &commands);
    }
}
