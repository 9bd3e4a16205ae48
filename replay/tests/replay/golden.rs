//! Every scene in `golden/` gives the bits of its trace however it is run, and still exercises what it is there for.
//!
//! After a deliberate change to the physics: `cargo run --release -- verify golden --bless`.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use samestep::{Resimulation, SimdLevel};
use samestep_replay::{PlayOptions, Scene, trace};

use crate::play;

pub fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../golden")
}

pub fn scene(name: &str) -> Scene {
    Scene::read(folder().join(name)).unwrap()
}

pub fn paths() -> BTreeSet<PathBuf> {
    let files = fs::read_dir(folder()).unwrap().map(|entry| entry.unwrap().path());
    let scenes: BTreeSet<_> = files.filter(|path| Scene::has_extension(path)).collect();
    assert!(scenes.len() >= 5);
    scenes
}

fn assert_all_match(options: PlayOptions) {
    for path in paths() {
        let scene = Scene::read(&path).unwrap();
        let expected = fs::read(path.with_extension("trace")).unwrap();
        let outcome = trace::verify(&scene, &options, &expected[..], |_| ());
        if let Some(difference) = outcome.unwrap_or_else(|error| panic!("{}: {error}", path.display())) {
            panic!("{} with {options:?}: {difference}", path.display());
        }
    }
}

#[test]
fn every_vector_level_matches() {
    for level in SimdLevel::ALL.iter().copied().filter(|level| level.is_available()) {
        assert_all_match(PlayOptions::default().threads(1).simd(level));
    }
}

#[test]
fn every_thread_count_matches() {
    for threads in [2, 7] {
        assert_all_match(PlayOptions::default().threads(threads));
    }
    assert_all_match(PlayOptions::default().threads(2).simd(SimdLevel::Scalar));
}

#[test]
fn rolling_back_matches() {
    assert_all_match(PlayOptions::default().threads(1).rollback(1));
    assert_all_match(PlayOptions::default().threads(2).rollback(8));
}

#[test]
fn selective_resimulation_agrees_with_full_steps_in_predicted_ticks_too() {
    assert_all_match(PlayOptions::default().threads(1).rollback(2).resimulation(Resimulation::Checked));
}

#[test]
fn the_crowd_splits_every_threaded_stage() {
    for threads in [2, 7] {
        play(&scene("crowd.toml"), PlayOptions::default().threads(threads), |world| {
            let tasks = world.stats().tasks;
            let stages = [tasks.bounds, tasks.broad_phase, tasks.narrow_phase, tasks.solver];
            assert!(world.tick().0 == 0 || stages.iter().all(|&tasks| tasks > 1), "{:?}: {stages:?}", world.tick());
        });
    }
}

#[test]
fn the_tray_overflows_the_colours() {
    let mut ticks = 0;
    play(&scene("overflow.toml"), PlayOptions::default(), |world| ticks += u32::from(world.stats().overflow > 0));
    assert!(ticks >= 10, "the overflow set was used at {ticks} ticks");
}

#[test]
fn the_stacks_sleep_and_wake() {
    let scene = scene("stack.toml");
    let (mut slept, mut woke) = (BTreeSet::new(), BTreeSet::new());
    play(&scene, PlayOptions::default(), |world| {
        for body in world.bodies() {
            if body.is_asleep() {
                slept.insert(body.id());
            } else if slept.contains(&body.id()) {
                woke.insert(scene.name(body.id()).unwrap());
            }
        }
    });
    assert!(woke.contains("tower.0") && woke.contains("pyramid.0"), "{woke:?}");
}

/// The kinds are taken from the text of their list, as the commands are below.
#[test]
fn every_kind_of_joint_is_in_a_scene_under_its_own_name() {
    let list = fs::read_to_string(folder().join("../src/joint/kinds/mod.rs")).unwrap();
    let lines = list.lines().skip_while(|&line| line != "kinds! {");
    let kinds: BTreeSet<_> = lines.filter_map(|line| line.split('"').nth(1)).collect();
    let world = scene("joints.toml").start(&PlayOptions::default()).unwrap();
    let made: Vec<_> = world.joints().map(|joint| joint.kind().name()).collect();
    let text = fs::read_to_string(folder().join("joints.toml")).unwrap();
    let words = text.split_once("\njoint = [").unwrap().1.split("kind = \"").skip(1);
    assert_eq!(made, Vec::from_iter(words.filter_map(|rest| rest.split('"').next())));
    assert_eq!(BTreeSet::from_iter(made), kinds);
}

/// No `match` outside the engine can be exhaustive, so the commands are taken from the text of their list.
#[test]
fn every_command_is_in_some_scene() {
    let list = fs::read_to_string(folder().join("../src/command/list.rs")).unwrap();
    let lines = list.lines().skip_while(|&line| line != "shared_commands! {").take_while(|&line| line != "}");
    let words = lines.filter_map(|line| line.strip_prefix("    ")?.split(' ').next());
    let commands: Vec<_> = words.filter(|word| word.starts_with(char::is_uppercase)).collect();
    assert!(commands.contains(&"Teleport"));
    let used: String = paths().iter().map(|path| format!("{:?}", Scene::read(path).unwrap())).collect();
    for command in commands {
        assert!(used.contains(&format!(" {command} {{")), "no golden scene has an action that makes {command}");
    }
}
