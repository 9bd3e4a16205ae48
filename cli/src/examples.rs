//! The examples under `--help`. A test runs them in this order, in an empty folder.

use clap::Command;

/// What each does, and its arguments.
const EXAMPLES: &[(&str, &str)] = &[
    ("Simulate a built-in scene", "run stack"),
    ("Record it", "run stack --record one.replay"),
    ("Record it as a peer that mispredicts every tick", "run stack --rollback 8 --record two.replay"),
    ("Write every tenth tick's poses", "run stack --states poses.csv --every 10"),
    ("Find where two recordings part", "diff one.replay two.replay"),
    ("Check that this build gives a recording's bits", "verify one.replay"),
    ("Check several, for a CI server", "verify one.replay two.replay --junit report.xml"),
    ("Go to a tick, and print its poses", "seek one.replay --tick 100 --states -"),
    ("Keep a part of a recording", "cut one.replay --from 180 --to 240 -o part.replay"),
    ("Say what a file holds", "info one.replay"),
    ("Time a scene", "bench stack --threads 1"),
    ("Open the gallery of built-in scenes", "view"),
    ("Compare two recordings in a window", "view one.replay two.replay"),
    ("Check this machine and this build", "selftest"),
    ("Give an editor the keys of scene files", "schema > scene.schema.json"),
    ("Have bash complete commands and options", "completions bash > samestep.bash"),
];

fn of(command: &str) -> impl Iterator<Item = (&str, &str)> {
    EXAMPLES.iter().copied().filter(move |(_, arguments)| arguments.split(' ').next() == Some(command))
}

fn with<'a>(command: Command, examples: impl Iterator<Item = (&'a str, &'a str)>) -> Command {
    let lines = String::from_iter(examples.map(|(what, arguments)| format!("  # {what}\n  samestep {arguments}\n")));
    let rest = command.get_after_help().map(|rest| format!("\n{rest}")).unwrap_or_default();
    command.after_help(format!("Examples:\n{lines}{rest}"))
}

pub fn add_to(program: Command) -> Command {
    let program = program.mut_subcommands(|command| {
        let name = command.get_name().to_owned();
        with(command, of(&name))
    });
    with(program, of("run").take(3).chain(of("diff")))
}
