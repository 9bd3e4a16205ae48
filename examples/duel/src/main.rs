//! Duel: two to four players on a platform, who score by knocking each other off it with shots, crates or themselves.
//!
//! `game.rs` has the rules and `peer.rs` the loop round them, which are the two files to read. The rest is the bots, the
//! socket, the window, and starting a process for each player.

mod bot;
mod flags;
mod game;
mod host;
mod level;
mod link;
mod outcome;
mod peer;
mod player;
mod roster;
mod screen;
mod window;

use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

use crate::flags::Flags;

fn main() -> ExitCode {
    let flags = Flags::parse();
    let is_in_sync = match flags.player {
        None => host::run(&flags),
        Some(player) => play(&flags, player.into()),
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

/// Is one player, and returns whether it stayed in sync.
fn play(flags: &Flags, player: usize) -> Result<bool> {
    let play = if flags.hosted { player::serve } else { flags.check().map(|()| player::join)? };
    if flags.bots {
        play(flags, player, None)
    } else {
        window::beside(player, |screen| play(flags, player, Some(screen)))
    }
}
