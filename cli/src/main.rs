//! The `samestep` program. Results go to standard output, and all else to standard error.

mod bench;
mod cut;
mod diff;
mod flags;
mod info;
mod output;
mod record;
mod recordings;
mod run;
mod seek;
mod selftest;
mod terminal;
mod verify;
#[cfg(feature = "viewer")]
mod view;

use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};
use samestep::SIMULATION_VERSION;
use samestep_replay::Scene;

/// Runs, times, records, shows and compares scenes of the samestep physics engine.
#[derive(Parser)]
#[command(name = "samestep", version = version())]
#[command(after_help = "Exit status: 0 for success, 1 for a difference in the bits, 2 for bad input or usage.")]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Simulate a scene, and print its last tick and hash
    Run(run::Arguments),
    /// Time a scene's steps, saves, restores and rollback frames
    Bench(bench::Arguments),
    /// Run recordings and scenes again, and compare every body at every tick
    Verify(verify::Arguments),
    /// Find the tick, body and field at which two recordings, traces or snapshots part
    Diff(diff::Arguments),
    /// Go to a tick of a recording, and print its hash
    Seek(seek::Arguments),
    /// Copy a range of a recording into a new one
    Cut(cut::Arguments),
    /// Say what a recording, a trace or a snapshot holds
    Info(info::Arguments),
    /// Watch a scene or a recording in a window, or compare two
    #[cfg(feature = "viewer")]
    View(view::Arguments),
    /// Check that this machine and this build give the same bits as every other
    Selftest,
}

/// The exit status, from best to worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Success = 0,
    Differs = 1,
    BadInput = 2,
}

fn main() -> ExitCode {
    let outcome = match Arguments::parse().command {
        Command::Run(arguments) => run::run(&arguments),
        Command::Bench(arguments) => bench::bench(&arguments),
        Command::Verify(arguments) => verify::verify(&arguments),
        Command::Diff(arguments) => diff::diff(&arguments),
        Command::Seek(arguments) => seek::seek(&arguments),
        Command::Cut(arguments) => cut::cut(&arguments),
        Command::Info(arguments) => info::info(&arguments),
        #[cfg(feature = "viewer")]
        Command::View(arguments) => view::view(&arguments),
        Command::Selftest => selftest::selftest(),
    };
    ExitCode::from(report(outcome) as u8)
}

fn version() -> String {
    format!("{} (simulation version {SIMULATION_VERSION})", env!("CARGO_PKG_VERSION"))
}

fn report(outcome: Result<Status>) -> Status {
    outcome.unwrap_or_else(|error| {
        terminal::note(format_args!("error: {error:#}"));
        Status::BadInput
    })
}

fn load(path: &Path) -> Result<Scene> {
    let scene = Scene::read(path)?;
    for warning in scene.warnings() {
        terminal::note(format_args!("warning: {warning}"));
    }
    Ok(scene)
}
