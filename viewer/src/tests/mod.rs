//! The viewer is driven as a user drives it, with no window, and judged by the text and the instances that it shows.
//! The program's tests do the same in a real window.

mod comparing;
mod drawing;
mod harness;
mod opening;
mod playing;
mod watching;

use std::fs::File;
use std::path::{Path, PathBuf};

use samestep::{BodyId, Tick};
use samestep_replay::Scene;
use samestep_replay::recording::{self, Recorder};

use self::harness::Harness;

/// The crate sleeps on the floor, and the ball falls for 43 ticks or so, well away from it.
const YARD: &str = r#"
steps = 200
body = [
    { name = "floor", kind = "static", position = [0, -0.5, 0], shape = { box = [60, 1, 60] } },
    { name = "crate", position = [0, 0.5, 0], shape = { box = [1, 1, 1] } },
    { name = "ball", position = [4, 3, 0], shape = { sphere = 0.5 } },
]
"#;
const CRATE: BodyId = BodyId::from_key(1);
const BALL: BodyId = BodyId::from_key(2);

fn write(folder: &Path, name: &str, text: &str) -> PathBuf {
    std::fs::write(folder.join(name), text).unwrap();
    folder.join(name)
}

/// Records a scene. `meddle` sees the world and the recorder before each step.
fn record(
    path: PathBuf,
    text: &str,
    options: recording::Options,
    mut meddle: impl FnMut(&mut samestep::World, &Recorder<recording::Stream<File>>),
) -> PathBuf {
    let scene = Scene::from_toml(text).unwrap();
    let mut world = scene.start(&Default::default()).unwrap();
    let recorder = Recorder::attach(&mut world, File::create(&path).unwrap(), &options.names_of(&scene)).unwrap();
    while world.tick() < Tick(scene.steps()) {
        meddle(&mut world, &recorder);
        scene.advance(&mut world).unwrap();
    }
    recorder.finish().unwrap();
    path
}

/// The start of a scene's hash at a tick, as the viewer writes it.
fn hash_at(text: &str, tick: u64) -> String {
    let scene = Scene::from_toml(text).unwrap();
    let mut world = scene.start(&Default::default()).unwrap();
    (0..tick).for_each(|_| scene.advance(&mut world).unwrap());
    format!("{:.24}", world.hash())
}
