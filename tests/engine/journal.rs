//! A journal holds exactly the commands that led to a state, through any restore, and they survive being stored.

use std::sync::{Arc, Mutex};

use proptest::prelude::*;
use samestep::{BodyId, Command, Error, Observer, ShapeStore, Snapshot, World};

use crate::script::{Yard, config, script};
use crate::support::*;

fn names(commands: &[&Command]) -> Vec<&'static str> {
    commands.iter().map(|command| command.name()).collect()
}

fn journalled() -> (World, BodyId) {
    let mut world = World::new();
    let ball = world.spawn(dynamic(sphere(0.5), [0.0; 3])).unwrap();
    world.keep_journal(true);
    (world, ball)
}

/// Repeats on `copy`, through bytes, what led from `earlier` to `later`. It gives up if there was more than one step.
fn follow(copy: &mut World, earlier: &Snapshot, later: &Snapshot) -> Option<()> {
    let applied = later.commands_since(earlier)?;
    let apply = |world: &mut World, commands: &[&Command]| {
        for command in commands {
            let mut shapes = ShapeStore::default();
            let loaded = Command::from_bytes(&command.to_bytes(&mut shapes), &shapes).unwrap();
            assert_eq!((loaded.name(), loaded.fields()), (command.name(), command.fields()));
            world.apply(&loaded).unwrap();
        }
    };
    apply(copy, &applied.before_step);
    if later.tick() > earlier.tick() {
        copy.step().unwrap();
    }
    apply(copy, &applied.after_step);
    Some(())
}

/// A world that repeats whatever the one that it observes does.
struct Shadow(Mutex<(World, Snapshot)>);

impl Observer for Shadow {
    fn stepped(&self, state: &Snapshot) {
        let (copy, last) = &mut *self.0.lock().unwrap();
        follow(copy, last, state).unwrap();
        assert_eq!(copy.hash(), state.hash());
        *last = state.clone();
    }

    fn restored(&self, state: &Snapshot) {
        let (copy, last) = &mut *self.0.lock().unwrap();
        copy.restore(state);
        *last = state.clone();
    }
}

proptest! {
    #![proptest_config(config(24))]

    #[test]
    fn the_journal_repeats_any_script_and_changes_no_bit(wrong in script(), right in script()) {
        let (mut world, mut plain) = (Yard::HOME.world(), Yard::HOME.world());
        let start = world.save();
        let shadow = Arc::new(Shadow(Mutex::new((Yard::HOME.world(), start.clone()))));
        world.observe(Arc::downgrade(&shadow) as _);
        Yard::HOME.play(&mut world, &wrong);
        world.restore(&start);
        for world in [&mut world, &mut plain] {
            Yard::HOME.play(world, &right);
            world.step().unwrap();
        }
        prop_assert_eq!(world.state().to_bytes(), plain.state().to_bytes());
        prop_assert_eq!(shadow.0.lock().unwrap().0.hash(), plain.hash());
    }
}

#[test]
fn a_restore_takes_back_the_commands_that_it_undoes() {
    let (mut world, ball) = journalled();
    let start = world.save();
    world.wake(ball).unwrap();
    let fork = world.save();
    world.sleep(ball).unwrap();
    let abandoned = world.save();
    world.restore(&fork);
    world.set_name(ball, "ball").unwrap();
    world.step().unwrap();
    world.set_velocity(ball, [f32::NAN; 3]).unwrap_err();
    world.remove(ball).unwrap();

    let applied = world.state().commands_since(&start).unwrap();
    assert_eq!((names(&applied.before_step), names(&applied.after_step)), (vec!["Wake", "SetName"], vec!["Remove"]));
    assert_eq!(names(&world.state().commands_since(&fork).unwrap().before_step), ["SetName"]);
    assert!(world.state().commands_since(&abandoned).is_none());
    world.step().unwrap();
    assert!(world.state().commands_since(&fork).is_none());
}

#[test]
fn a_state_from_bytes_carries_on_the_journal_of_an_equal_one() {
    let (mut world, ball) = journalled();
    world.step().unwrap();
    let saved = world.save();
    world.wake(ball).unwrap();
    let other = world.save();
    world.restore(&Snapshot::from_bytes(&saved.to_bytes()).unwrap());
    world.sleep(ball).unwrap();
    world.step().unwrap();
    assert_eq!(names(&world.state().commands_since(&saved).unwrap().before_step), ["Sleep"]);
    assert!(world.state().commands_since(&other).is_none());
}

#[test]
fn a_world_keeps_no_journal_once_nobody_wants_one() {
    let (mut world, _) = journalled();
    let saved = world.save();
    world.keep_journal(false);
    world.restore(&saved);
    world.step().unwrap();
    assert!(world.state().commands_since(&saved).is_none());

    let shadow = Arc::new(Shadow(Mutex::new((World::new(), saved))));
    world.observe(Arc::downgrade(&shadow) as _);
    drop(shadow);
    world.step().unwrap();
    assert!(world.state().commands_since(world.state()).is_none());
}

#[test]
fn a_command_is_its_name_and_its_operands() {
    let shapes = &mut ShapeStore::default();
    let bytes = Command::Wake { body: BodyId::from_key(7) }.to_bytes(shapes);
    assert_eq!(bytes, b"\x04Wake\x07");
    for damaged in [&b"\x04Wake"[..], b"\x04Wake\x07\x07", b"\xff\xff\xff\xff\x0f", b""] {
        assert!(matches!(Command::from_bytes(damaged, shapes), Err(Error::Damaged { what: "command", .. })));
    }
    let unknown = Command::from_bytes(b"\x04Melt\x07", shapes).unwrap_err();
    assert_eq!(unknown.to_string(), "this samestep has no command \"Melt\"");
}

#[test]
fn shared_geometry_is_needed_to_read_what_names_it() {
    let (mut shapes, none) = (ShapeStore::default(), ShapeStore::default());
    let spawn = Command::Spawn(fixed(terrain(20, 1.0, |x, _| x), [0.0; 3]));
    let mut world = World::new();
    world.apply(&spawn).unwrap();
    let (command, state) = (spawn.to_bytes(&mut shapes), world.state().to_bytes_sharing(&mut shapes));
    assert!(command.len() < 300 && state.len() < 400 && shapes.iter().count() == 1);
    assert!(matches!(Command::from_bytes(&command, &none), Err(Error::MissingShape { .. })));
    assert!(matches!(Snapshot::from_bytes(&state), Err(Error::MissingShape { .. })));
    assert_eq!(Snapshot::from_bytes_sharing(&state, &shapes).unwrap().to_bytes(), world.state().to_bytes());
}

#[test]
fn a_command_knows_the_bodies_that_it_names() {
    let [a, b] = [3, 5].map(BodyId::from_key);
    assert_eq!(Command::IgnorePair { a, b, ticks: 9 }.bodies(), [a, b]);
    assert_eq!(Command::SetShape { collider: first_collider(b), shape: sphere(1.0) }.bodies(), [b]);
    assert_eq!([floor(), floor().key(3)].map(|body| Command::Spawn(body).bodies()), [vec![], vec![a]]);
}
