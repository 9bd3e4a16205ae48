//! The six promises of `docs/architecture.md`, each over random sequences of commands.

use proptest::prelude::*;
use samestep::joint::*;
use samestep::math::{Position, Quat, Vec3};
use samestep::{BodyDef, BodyKind, Collider, Command, Digest, SimdLevel, Snapshot, World};

use crate::script::{Action, KEYS, Yard, config, script};
use crate::support::*;

const HOME: Yard = Yard::HOME;

fn hashes(world: &mut World, script: &[Action]) -> Vec<Digest> {
    let hash_after = |action| {
        drop(HOME.act(world, action));
        world.hash()
    };
    script.iter().map(hash_after).collect()
}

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
            let body = BodyDef::new(BodyKind::Dynamic, Collider::new(shape).restitution(1.0)).position(place.to_array());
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
        let mut runs = SimdLevel::ALL.iter().filter(|level| level.is_available()).map(|&level| {
            let mut world = HOME.world();
            world.set_simd(level).unwrap();
            (level, hashes(&mut world, &script))
        });
        let (_, want) = runs.next().unwrap();
        for (level, got) in runs {
            prop_assert_eq!(&got, &want, "{}", level);
        }
    }

    #[test]
    fn the_state_is_everything(script in script(), detour in script(), cut in 0..20_usize) {
        let (past, future) = script.split_at(script.len() - cut);
        let mut world = HOME.world();
        HOME.play(&mut world, past);
        let (saved, seen, events) = (world.save(), HOME.observe(&world), world.events().to_vec());
        let want = hashes(&mut world, future);

        HOME.play(&mut world, &detour);
        let mut stranger = World::new();
        for (world, snapshot) in [(&mut world, &saved), (&mut stranger, &Snapshot::from_bytes(&saved.to_bytes()).unwrap())] {
            world.restore(snapshot);
            prop_assert_eq!(world.hash(), saved.hash());
            prop_assert_eq!(world.save().to_bytes(), saved.to_bytes());
            prop_assert_eq!((&HOME.observe(world), world.events()), (&seen, &events[..]));
            prop_assert_eq!(&hashes(world, future), &want);
        }
    }

    /// The work of a step is counted here; `memory.rs` counts the bytes of a save, and the benchmarks the time.
    #[test]
    fn cost_follows_change(script in script()) {
        let (mut small, mut large) = (HOME.world(), HOME.world());
        let meadow = Vec3::new(50_000.0, 0.0, 0.0);
        large.add(floor().position(Position::ORIGIN + (meadow - Vec3::Y * 0.5)));
        (0..100).for_each(|row| drop(tower(&mut large, meadow + Vec3::Z * (1.5 * row as f32 - 75.0), 2)));
        small.run(60);
        large.run(60);
        for action in &script {
            prop_assert_eq!(HOME.act(&mut small, action), HOME.act(&mut large, action));
            prop_assert_eq!(small.stats(), large.stats());
            prop_assert_eq!(small.awake_bodies().count(), large.awake_bodies().count());
        }
    }

    #[test]
    fn locality(ours in script(), theirs in script()) {
        let away = Yard { origin: Position::from([0.0, 0.0, 30_000.0]), parity: 1 };
        let (mut alone, mut together) = (HOME.world(), HOME.world());
        away.build(&mut together);
        let mut theirs = theirs.iter().filter(|action| !matches!(action, Action::Steps(_))).cycle();
        for action in &ours {
            theirs.by_ref().take(2).for_each(|action| drop(away.act(&mut together, action)));
            prop_assert_eq!(HOME.act(&mut alone, action), HOME.act(&mut together, action));
            prop_assert_eq!(HOME.observe(&alone), HOME.observe(&together));
        }
    }

    #[test]
    fn no_origin(script in script(), shift in [-1.9e6..1.9e6, -1.9e6..1.9e6, -1.9e6..1.9e6]) {
        let away = Yard { origin: Position::from(shift), ..HOME };
        let (mut here, mut there) = (HOME.world(), away.world());
        for action in &script {
            prop_assert_eq!(HOME.act(&mut here, action), away.act(&mut there, action));
            prop_assert_eq!(HOME.observe(&here), away.observe(&there));
            prop_assert_eq!(HOME.events(&here), away.events(&there));
        }
    }

    #[test]
    fn refusal_changes_nothing_and_the_rest_stays_finite(script in script(), commands in prop::collection::vec(wild_command(), 60)) {
        let mut world = HOME.world();
        HOME.play(&mut world, &script[..script.len().min(60)]);
        for command in &commands {
            let before = world.hash();
            if world.apply(command).is_err() {
                prop_assert_eq!(world.hash(), before);
            }
            world.step().unwrap();
            // Decoding checks that every number of the state is finite and within its limits.
            prop_assert_eq!(Snapshot::from_bytes(&world.save().to_bytes()).map(|snapshot| snapshot.hash()), Ok(world.hash()));
        }
    }
}
