//! `samestep completions`: a script with which a shell completes commands, options and their values.

use anyhow::Result;
use clap::{Args, Command};
use clap_complete::Shell;

use crate::{Status, terminal};

#[derive(Args)]
pub struct Arguments {
    /// The shell that is to read the script
    shell: Shell,
}

pub fn completions(arguments: &Arguments, mut program: Command) -> Result<Status> {
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut program, "samestep", &mut script);
    String::from_utf8(script)?.lines().try_for_each(terminal::say)?;
    Ok(Status::Success)
}
