//! One player's process, with a host or without.

use std::io::{self, Read};
use std::net::{Ipv4Addr, SocketAddr};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use crate::flags::Flags;
use crate::host::read_line;
use crate::link::{self, Link};
use crate::outcome::Ending;
use crate::peer::Peer;
use crate::screen::Screen;

/// How long a player with no host stays after the end, for those who still lack its last packets.
const FAREWELL: Duration = Duration::from_secs(3);

/// Plays as one of a host's processes.
pub fn serve(flags: &Flags, player: usize, screen: Option<&Screen>) -> Result<bool> {
    let socket = link::bind((Ipv4Addr::LOCALHOST, 0).into())?;
    println!("{}", serde_json::to_string(&socket.local_addr()?)?);
    let peers: Vec<SocketAddr> = read_line(&mut io::stdin().lock())?;
    let host = thread::spawn(|| io::stdin().read_to_end(&mut Vec::new()));

    let mut peer = Peer::new(flags, player, Link::new(socket, &peers, player, flags), screen)?;
    let outcome = peer.play(|| host.is_finished())?;
    if !host.is_finished() {
        println!("{}", serde_json::to_string(&outcome)?);
    }
    peer.linger(|| host.is_finished() || outcome.ending.has_left());
    Ok(true)
}

/// Plays with no host, among peers that others have started, and returns whether it stayed in sync.
pub fn join(flags: &Flags, player: usize, screen: Option<&Screen>) -> Result<bool> {
    let own = flags.peers[player];
    let socket = link::bind(own).with_context(|| format!("cannot listen on {own}"))?;

    let mut peer = Peer::new(flags, player, Link::new(socket, &flags.peers, player, flags), screen)?;
    let (outcome, over) = (peer.play(|| false), Instant::now());
    outcome.iter().for_each(|outcome| println!("{outcome}\n{}", outcome.ending));
    peer.linger(|| over.elapsed() > FAREWELL || outcome.as_ref().is_ok_and(|outcome| outcome.ending.has_left()));
    Ok(!matches!(outcome?.ending, Ending::Desynced { .. }))
}
