//! Starts a process for each player, introduces them to each other, and says how the match ended.
//!
//! A player writes its address as a line of JSON, reads the list of all, plays, and writes its outcome. It stays until its
//! standard input closes, so none leaves while another needs it, and none outlives the host.

use std::io::{BufRead, BufReader, Write};
use std::net::SocketAddr;
use std::process::{Child, ChildStdout, Command, Stdio};

use anyhow::{Context, Result, bail, ensure};
use samestep_replay::diff::{self, Source};
use serde::de::DeserializeOwned;

use crate::flags::Flags;
use crate::outcome::{Ending, Outcome};

/// Returns whether the match ended in sync.
pub fn run(flags: &Flags) -> Result<bool> {
    flags.check()?;
    let mut guests = (0..flags.players).map(|player| Guest::start(flags, player)).collect::<Result<Vec<_>>>()?;
    let peers = guests.iter_mut().map(Guest::read).collect::<Result<Vec<SocketAddr>>>()?;
    for input in guests.iter_mut().filter_map(|guest| guest.process.stdin.as_mut()) {
        writeln!(input, "{}", serde_json::to_string(&peers)?)?;
    }

    let mut endings = Vec::new();
    for guest in &mut guests {
        let outcome: Outcome = guest.read()?;
        println!("{outcome}");
        if !matches!(outcome.ending, Ending::InSync { .. }) {
            println!("player {}: {}", outcome.player, outcome.ending);
        }
        match outcome.ending {
            // Without the person, there is no one to play on for.
            Ending::Left { .. } if outcome.player == 0 => return Ok(true),
            Ending::Left { .. } => {}
            ending => endings.push(ending),
        }
    }
    drop(guests);
    judge(&endings)
}

fn judge(endings: &[Ending]) -> Result<bool> {
    if let [first @ Ending::InSync { .. }, rest @ ..] = endings
        && rest.iter().all(|ending| ending == first)
    {
        println!("{first}");
        return Ok(true);
    }
    let mut reports = Vec::new();
    for ending in endings {
        if let Ending::Desynced { report, .. } = ending {
            reports.push(report);
        }
    }
    let open = |report| Source::open(report, &Default::default());
    for pair in reports.windows(2) {
        let comparison = diff::compare([open(pair[0])?, open(pair[1])?], &Default::default(), |_| ())?;
        if let Some(first) = &comparison.first {
            println!("\n{comparison}\n\nout of sync from tick {}", first.tick);
            return Ok(false);
        }
    }
    bail!("the players ended differently, but no reports differ: they must have lost each other")
}

pub fn read_line<T: DeserializeOwned>(input: &mut impl BufRead) -> Result<T> {
    let mut line = String::new();
    ensure!(input.read_line(&mut line)? > 0, "the other process has stopped");
    Ok(serde_json::from_str(&line)?)
}

struct Guest {
    player: u8,
    process: Child,
    output: BufReader<ChildStdout>,
}

impl Guest {
    fn start(flags: &Flags, player: u8) -> Result<Self> {
        let mut command = Command::new(std::env::current_exe()?);
        let mut process =
            command.args(flags.for_player(player)).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let output = BufReader::new(process.stdout.take().expect("it is piped"));
        Ok(Self { player, process, output })
    }

    fn read<T: DeserializeOwned>(&mut self) -> Result<T> {
        read_line(&mut self.output).with_context(|| format!("no word from player {}", self.player))
    }
}

impl Drop for Guest {
    fn drop(&mut self) {
        // Waiting closes its standard input first, and it has printed any error of its own.
        let _ = self.process.wait();
    }
}
