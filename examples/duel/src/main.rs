//! Duel: two to four players on a platform, who score by knocking each other off it with shots, crates or themselves.
//!
//! `game.rs` has the rules and `peer.rs` the loop round them, which are the two files to read. The rest is the bots, the
//! socket, the terminal, and starting a process for each player.

mod bot;
mod flags;
mod game;
mod host;
mod level;
mod link;
mod outcome;
mod peer;
mod roster;
mod screen;

use std::process::ExitCode;

use clap::Parser;

use crate::flags::Flags;

fn main() -> ExitCode {
    let flags = Flags::parse();
    let is_in_sync = match flags.player {
        None => host::run(&flags),
        Some(player) if flags.hosted => host::serve(&flags, player.into()),
        Some(player) => host::join(&flags, player.into()),
    };
    match is_in_sync {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::from(1),
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::from(2)
        }
    }
}
