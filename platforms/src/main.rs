//! What `.ci/platforms` runs on each target. Each command prints its faults, or else one line that says what it did.
//!
//! ```text
//! verify LEVEL THREADS,... SCENE...   the self-test, and each scene against the trace beside it
//! write FOLDER SCENE...               a trace of each scene, and a snapshot from halfway
//! read FOLDER WRITER,... SCENE...     what was written to FOLDER/WRITER, played on to the end
//! play LEVEL STEPS SCENE              only the steps, for `.ci/instructions` to count
//! ```

mod exchange;
mod host;

use std::error::Error;
use std::path::Path;
use std::process::ExitCode;

use samestep::SimdLevel;
use samestep_replay::{PlayOptions, Scene, trace};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// The exit status when the processor lacks the vector level, which the script forgives for AVX-512 alone.
const LACKS_LEVEL: u8 = 3;

fn main() -> ExitCode {
    // On wasm the usual hook has nowhere to print.
    std::panic::set_hook(Box::new(|panic| host::say(&panic.to_string())));
    let arguments = host::arguments();
    let outcome = match &arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["verify", level, threads, scenes @ ..] => verify(level, threads, scenes),
        ["write", folder, scenes @ ..] => exchange::write(Path::new(folder), scenes),
        ["read", folder, writers, scenes @ ..] => exchange::read(Path::new(folder), writers, scenes),
        ["play", level, steps, scene] => play(level, steps, Path::new(scene)),
        _ => Err("the commands are verify, write, read and play; the scripts in .ci run them".into()),
    };
    match outcome {
        Ok(summary) => {
            host::say(&summary);
            ExitCode::SUCCESS
        }
        Err(error) => {
            host::say(&error.to_string());
            let lacks_level = matches!(error.downcast_ref(), Some(samestep::Error::SimdUnavailable { .. }));
            if lacks_level { LACKS_LEVEL.into() } else { ExitCode::FAILURE }
        }
    }
}

fn verify(level: &str, thread_counts: &str, scenes: &[&str]) -> Result<String> {
    let level = if level == "widest" { SimdLevel::widest() } else { level.parse()? };
    let options = PlayOptions::default().simd(level);
    options.empty_world(Default::default())?;

    let selftest = samestep::selftest().inspect_err(|error| host::say(&format!("self-test: {error}")));
    for_each_scene(scenes, |path, scene| {
        let expected = host::read(path.with_extension("trace"))?;
        for threads in thread_counts.split(',') {
            let options = options.threads(threads.parse()?);
            if let Some(difference) = trace::verify(scene, &options, &expected[..], |_| ())? {
                return Err(format!("{level}, threads {threads}: {difference}").into());
            }
        }
        Ok(())
    })?;
    let operations = selftest.map_err(|_| "the self-test failed")?.operations;
    Ok(format!("{} scenes on {level}, threads {thread_counts}; self-test with {operations} operations", scenes.len()))
}

fn play(level: &str, steps: &str, path: &Path) -> Result<String> {
    let scene = load(path)?;
    let mut world = scene.start(&PlayOptions::default().simd(level.parse()?).threads(1))?;
    for _ in 0..steps.parse::<u32>()? {
        scene.advance(&mut world)?;
    }
    Ok(format!("tick {}", world.tick()))
}

/// Loads each scene and calls `check` on it. A fault is printed under the scene's name, and does not stop the others.
fn for_each_scene(paths: &[&str], check: impl Fn(&Path, &Scene) -> Result<()>) -> Result<()> {
    if paths.is_empty() {
        return Err("no scene was given".into());
    }
    let mut failures = 0;
    for path in paths.iter().map(Path::new) {
        if let Err(error) = load(path).and_then(|scene| check(path, &scene)) {
            host::say(&format!("{}: {error}", path.display()));
            failures += 1;
        }
    }
    if failures == 0 { Ok(()) } else { Err(format!("{failures} of {} scenes failed", paths.len()).into()) }
}

fn load(path: &Path) -> Result<Scene> {
    Ok(Scene::parse(path, host::read(path)?, |mesh| host::read(mesh))?)
}
