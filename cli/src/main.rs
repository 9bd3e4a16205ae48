//! The `samestep` program. Results go to standard output, and all else to standard error.

mod bench;
mod completions;
mod cut;
mod diff;
mod examples;
mod flags;
mod info;
mod output;
mod record;
mod recordings;
mod run;
mod schema;
mod seek;
mod selftest;
mod terminal;
mod verify;
#[cfg(feature = "viewer")]
mod view;

use std::path::Path;
use std::process::ExitCode;

use anyhow::{Result, bail};
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use samestep::SIMULATION_VERSION;
use samestep_replay::{BuiltIn, Scene};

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
    /// Print the JSON Schema of scene files, for an editor
    Schema,
    /// Print a script with which a shell completes these commands
    Completions(completions::Arguments),
}

/// The exit status, from best to worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Success = 0,
    Differs = 1,
    BadInput = 2,
}

fn main() -> ExitCode {
    let arguments = match program().try_get_matches().and_then(|matches| Arguments::from_arg_matches(&matches)) {
        Ok(arguments) => arguments,
        // It quotes the arguments, which may be the names of any files.
        Err(error) if error.use_stderr() => {
            error.render().to_string().lines().for_each(terminal::note);
            return ExitCode::from(Status::BadInput as u8);
        }
        Err(help) => help.exit(),
    };
    let outcome = match arguments.command {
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
        Command::Schema => schema::schema(),
        Command::Completions(arguments) => completions::completions(&arguments, program()),
    };
    ExitCode::from(report(outcome) as u8)
}

fn program() -> clap::Command {
    examples::add_to(Arguments::command())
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

/// Refuses a bare word that names neither a file nor a built-in scene.
fn check_name(path: &Path) -> Result<()> {
    let is_word = path.extension().is_none() && path.parent() == Some("".as_ref());
    if is_word && !path.exists() && BuiltIn::named_by(path).is_none() {
        let names = Vec::from_iter(BuiltIn::all().map(BuiltIn::name)).join(", ");
        bail!("{}: there is no such file, and the built-in scenes are {names}", path.display());
    }
    Ok(())
}

fn load(path: &Path) -> Result<Scene> {
    check_name(path)?;
    let scene = BuiltIn::named_by(path).map_or_else(|| Scene::read(path), BuiltIn::load)?;
    for warning in scene.warnings() {
        terminal::note(format_args!("warning: {warning}"));
    }
    Ok(scene)
}
