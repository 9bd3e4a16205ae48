//! samestep's `run` and `bench` commands on top of other physics engines.
//!
//! Each binary implements [`Engine`] and hands it to [`main`]; everything else is shared.

mod bench;
mod engine;
mod run;
pub mod scene;
mod simulation;

use std::num::NonZeroU32;
use std::path::PathBuf;
use std::process::ExitCode;

pub use engine::{Change, Engine, MAX_SPEED, Settings, State, Touch};
use scene::Scene;
pub use simulation::Simulation;

pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const USAGE: &str = "\
usage: run SCENE [--states FILE] [--events FILE] [--every N] [--steps N] [--threads N]
       bench SCENE --json [--steps N] [--threads N]";

struct Options {
    scene: PathBuf,
    states: Option<PathBuf>,
    events: Option<PathBuf>,
    every: u32,
    steps: Option<u32>,
    threads: u32,
}

impl Options {
    fn parse(mut arguments: impl Iterator<Item = String>) -> Result<Self> {
        let mut options = Self {
            scene: arguments.next().ok_or(USAGE)?.into(),
            states: None,
            events: None,
            every: 1,
            steps: None,
            threads: 1,
        };
        while let Some(flag) = arguments.next() {
            let mut value = || arguments.next().ok_or(format!("{flag} needs a value"));
            match flag.as_str() {
                "--states" => options.states = Some(value()?.into()),
                "--events" => options.events = Some(value()?.into()),
                "--every" => options.every = value()?.parse::<NonZeroU32>()?.get(),
                "--steps" => options.steps = Some(value()?.parse()?),
                "--threads" => options.threads = value()?.parse::<NonZeroU32>()?.get(),
                "--simd" | "--rollback" => drop(value()?),
                "--json" => {}
                _ => return Err(format!("unknown option {flag}\n{USAGE}").into()),
            }
        }
        Ok(options)
    }
}

/// Runs the command line with the engine `E`.
pub fn main<E: Engine>() -> ExitCode {
    match dispatch::<E>() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::from(2)
        }
    }
}

fn dispatch<E: Engine>() -> Result<()> {
    let mut arguments = std::env::args().skip(1);
    let command = match arguments.next().as_deref() {
        Some("run") => run::run::<E>,
        Some("bench") => bench::bench::<E>,
        _ => return Err(USAGE.into()),
    };
    let options = Options::parse(arguments)?;
    let mut scene = Scene::read(&options.scene).map_err(|error| format!("{}: {error}", options.scene.display()))?;
    scene.steps = options.steps.unwrap_or(scene.steps);
    command(&scene, &options)
}
