//! The six promises of `docs/architecture.md`. Each function panics if its promise does not hold for a script.

use samestep::math::{Position, Vec3};
use samestep::{Command, Digest, SimdLevel, Snapshot, World};

use super::soundness::assert_sound;
use super::{Action, Yard};
use crate::support::*;

const HOME: Yard = Yard::HOME;

fn hashes(world: &mut World, script: &[Action]) -> Vec<Digest> {
    let hash_after = |action| {
        drop(HOME.act(world, action));
        world.hash()
    };
    script.iter().map(hash_after).collect()
}

pub fn same_bits(script: &[Action]) {
    let mut runs = SimdLevel::ALL.iter().filter(|level| level.is_available()).map(|&level| {
        let mut world = HOME.world();
        world.set_simd(level).unwrap();
        (level, hashes(&mut world, script))
    });
    let (_, want) = runs.next().unwrap();
    runs.for_each(|(level, got)| assert_eq!(got, want, "{level}"));
}

pub fn the_state_is_everything(past: &[Action], detour: &[Action], future: &[Action]) {
    let mut world = HOME.world();
    HOME.play(&mut world, past);
    let (saved, seen, events) = (world.save(), HOME.observe(&world), world.events().to_vec());
    let want = hashes(&mut world, future);

    HOME.play(&mut world, detour);
    for (mut world, snapshot) in [(world, &saved), (World::new(), &Snapshot::from_bytes(&saved.to_bytes()).unwrap())] {
        world.restore(snapshot);
        assert_eq!(world.hash(), saved.hash());
        assert_eq!(world.save().to_bytes(), saved.to_bytes());
        assert_eq!((&HOME.observe(&world), world.events()), (&seen, &events[..]));
        assert_eq!(hashes(&mut world, future), want);
    }
}

/// The work of a step is counted here; `memory.rs` counts the bytes of a save, and the benchmarks the time.
pub fn cost_follows_change(script: &[Action]) {
    let (mut small, mut large) = (HOME.world(), HOME.world());
    let meadow = Vec3::new(50_000.0, 0.0, 0.0);
    large.add(floor().position(Position::ORIGIN + (meadow - Vec3::Y * 0.5)));
    (0..100).for_each(|row| drop(tower(&mut large, meadow + Vec3::Z * (1.5 * row as f32 - 75.0), 2)));
    small.run(60);
    large.run(60);
    for action in script {
        assert_eq!(HOME.act(&mut small, action), HOME.act(&mut large, action));
        assert_eq!(small.stats(), large.stats());
        assert_eq!(small.awake_bodies().count(), large.awake_bodies().count());
    }
}

pub fn locality(ours: &[Action], theirs: &[Action]) {
    let away = Yard { origin: Position::from([0.0, 0.0, 30_000.0]), parity: 1 };
    let (mut alone, mut together) = (HOME.world(), HOME.world());
    away.build(&mut together);
    let mut theirs = theirs.iter().filter(|action| !matches!(action, Action::Steps(_))).cycle();
    for action in ours {
        theirs.by_ref().take(2).for_each(|action| drop(away.act(&mut together, action)));
        assert_eq!(HOME.act(&mut alone, action), HOME.act(&mut together, action));
        assert_eq!(HOME.observe(&alone), HOME.observe(&together));
    }
}

pub fn no_origin(script: &[Action], origin: Position) {
    let away = Yard { origin, ..HOME };
    let (mut here, mut there) = (HOME.world(), away.world());
    for action in script {
        assert_eq!(HOME.act(&mut here, action), away.act(&mut there, action));
        assert_eq!(HOME.observe(&here), away.observe(&there));
        assert_eq!(HOME.events(&here), away.events(&there));
    }
}

/// Steps after each command.
pub fn refusal_changes_nothing(world: &mut World, commands: &[Command]) {
    for command in commands {
        let before = world.hash();
        if world.apply(command).is_err() {
            assert_eq!(world.hash(), before);
        }
        world.run(1);
        assert_sound(world.state());
    }
}
