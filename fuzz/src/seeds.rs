//! First inputs. A fuzzer writes its own as it starts, so they are never of an older format.

use std::fs;
use std::path::{Path, PathBuf};

use samestep::math::Random;
use samestep::{Command, Shape, World};
use samestep_replay::{PlayOptions, Scene, ScenePlayer};

use crate::script::{Action, Yard};
use crate::support::{hull_box, terrain};

/// Larger inputs slow a fuzzer down and reach no more code.
const MOST_BYTES: usize = 24 << 10;

/// Puts inputs in the corpus that `cargo fuzz run` uses for a target.
pub fn plant(target: &str, inputs: impl IntoIterator<Item = Vec<u8>>) {
    let corpus = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus").join(target);
    fs::create_dir_all(&corpus).unwrap();
    for (index, input) in inputs.into_iter().filter(|input| input.len() <= MOST_BYTES).enumerate() {
        fs::write(corpus.join(format!("seed-{index}")), input).unwrap();
    }
}

/// The files of the folder `golden`.
pub fn golden_files() -> Vec<PathBuf> {
    let folder = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../golden")).unwrap();
    let mut files: Vec<_> = folder.map(|entry| entry.unwrap().path()).filter(|path| path.is_file()).collect();
    files.sort();
    files
}

/// What `take` makes of a player of each golden scene.
pub fn from_scenes<T>(take: impl Fn(ScenePlayer<'_>) -> T) -> Vec<T> {
    let scenes = golden_files().into_iter().filter(|path| Scene::has_extension(path));
    scenes.map(|path| take(ScenePlayer::new(&Scene::read(path).unwrap(), &PlayOptions::default()).unwrap())).collect()
}

/// Actions of all kinds, among which steps are few.
pub fn script(seed: u64, length: usize) -> Vec<Action> {
    let mut random = Random::new(seed);
    let shorten = |action| if let Action::Steps(steps) = action { Action::Steps(steps / 4 + 1) } else { action };
    (0..length).map(|_| shorten(Action::from_seed(random.next_u32()))).collect()
}

pub fn world_after(script: &[Action]) -> World {
    let mut world = Yard::HOME.world();
    Yard::HOME.play(&mut world, script);
    world
}

/// Those that a world accepts as it plays a script.
pub fn commands(script: &[Action]) -> Vec<Command> {
    let (mut world, mut accepted) = (Yard::HOME.world(), Vec::new());
    world.keep_journal(true);
    for action in script.iter().filter(|action| !matches!(action, Action::Steps(_))) {
        let before = world.save();
        drop(Yard::HOME.act(&mut world, action));
        accepted.extend(world.state().commands_since(&before).unwrap().after_step.into_iter().cloned());
    }
    accepted
}

/// One of each kind.
pub fn shapes() -> Vec<Shape> {
    let (mesh, field) = (terrain(2, 2.0, |x, z| 0.1 * x * z), Shape::heightfield(2.0, 3, [0.0, 0.3, 0.1].repeat(3)));
    let round = [Shape::sphere(0.4), Shape::capsule(0.3, 1.0), Shape::tapered_capsule(0.2, 0.4, 1.0)];
    let sharp =
        [Shape::cuboid([1.0; 3]), Shape::cylinder(0.4, 1.0), Shape::cone(0.4, 1.0), Ok(hull_box(1.0, 2.0, 0.5))];
    let surfaces = [mesh.scaled([1.0, 2.0, -1.0]), Ok(mesh), field, Ok(Shape::plane()), Ok(Shape::empty())];
    round.into_iter().chain(sharp).chain(surfaces).map(Result::unwrap).collect()
}
