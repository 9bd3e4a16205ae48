//! The command line.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::net::SocketAddr;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::{Parser, value_parser};

/// Knock the others off the platform. The arrows or WASD walk, the space bar fires and Q leaves.
///
/// Each player is a process, and they talk over UDP: on the loopback interface, unless --peers says otherwise. The exit
/// status is 0 if they end in sync, 1 if they do not, and 2 for any other failure.
#[derive(Parser)]
#[command(version)]
pub struct Flags {
    /// Let bots play every player; otherwise you are the first
    #[arg(long)]
    pub bots: bool,
    /// How many play
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = value_parser!(u8).range(2..=4))]
    pub players: u8,
    /// How long the match lasts, at 60 ticks a second
    #[arg(long, value_name = "N", default_value_t = 3600, value_parser = value_parser!(u64).range(1..=1 << 30))]
    pub ticks: u64,
    /// Hold each packet back for this long, so that a round trip takes twice as long
    #[arg(long, value_name = "MS", default_value_t = 0, value_parser = value_parser!(u32).range(..=1000))]
    pub latency: u32,
    /// Vary that by up to this much either way, which reorders packets [default: a fifth of the latency]
    #[arg(long, value_name = "MS", value_parser = value_parser!(u32).range(..=1000))]
    pub jitter: Option<u32>,
    /// Drop this share of the packets
    #[arg(long, value_name = "PERCENT", default_value_t = 0, value_parser = value_parser!(u32).range(..=75))]
    pub loss: u32,
    /// Flip one bit of a body's velocity at this tick, on the last player's peer or on that of --player
    #[arg(long, value_name = "TICK", value_parser = value_parser!(u64).range(1..))]
    pub desync_at: Option<u64>,
    /// Have player 1, or that of --player, vanish at this tick; the others go on after some seconds
    #[arg(long, value_name = "TICK", value_parser = value_parser!(u64).range(1..))]
    pub leave_at: Option<u64>,
    /// Where desync reports go [default: the folder for temporary files]
    #[arg(long, value_name = "FOLDER")]
    pub reports: Option<PathBuf>,
    /// Be only this player, counted from 0, and let others start their own processes
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(..4))]
    pub player: Option<u8>,
    /// With --player: the address of each player in order, such as 127.0.0.1:7001; this one listens on its own
    #[arg(long, value_name = "IP:PORT,…", value_delimiter = ',', requires = "player", conflicts_with = "players")]
    pub peers: Vec<SocketAddr>,
    /// Agree on addresses, and report, through the standard streams.
    #[arg(long, hide = true, requires = "player")]
    pub hosted: bool,
}

impl Flags {
    pub fn check(&self) -> Result<()> {
        for (flag, tick) in [("--desync-at", self.desync_at), ("--leave-at", self.leave_at)] {
            ensure!(tick <= Some(self.ticks), "{flag} is after the match's last tick, {}", self.ticks);
        }
        if let Some(player) = self.player {
            let (peers, count) = (&self.peers, self.peers.len());
            ensure!((2..=4).contains(&count), "--peers needs the addresses of 2 to 4 players, but has {count}");
            ensure!(usize::from(player) < count, "--player {player} is not among the {count} of --peers");
            ensure!(BTreeSet::from_iter(peers).len() == count, "--peers has an address twice");
            for peer in peers {
                ensure!(peer.port() != 0 && !peer.ip().is_unspecified(), "--peers: no one can send to {peer}");
                ensure!(peer.is_ipv4() == peers[0].is_ipv4(), "--peers mixes IPv4 and IPv6");
            }
        }
        if let Some(folder) = &self.reports {
            ensure!(folder.is_dir(), "--reports {}: there is no such folder", folder.display());
        }
        Ok(())
    }

    /// The arguments for one player's process.
    pub fn for_player(&self, player: u8) -> Vec<OsString> {
        let Self { ticks, latency, loss, .. } = self;
        let mut words = format!("--hosted --player {player} --ticks {ticks} --latency {latency} --loss {loss}");
        words.extend(self.jitter.map(|jitter| format!(" --jitter {jitter}")));
        words.extend(self.desync_at.filter(|_| player + 1 == self.players).map(|tick| format!(" --desync-at {tick}")));
        words.extend(self.leave_at.filter(|_| player == 1).map(|tick| format!(" --leave-at {tick}")));
        words.extend((self.bots || player > 0).then_some(" --bots"));
        let reports = self.reports.iter().flat_map(|folder| ["--reports".into(), folder.into()]);
        words.split(' ').map(Into::into).chain(reports).collect()
    }
}
