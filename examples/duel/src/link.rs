//! A UDP socket that can be made as bad as a real network. GGRS has no channel for other messages, so the game's own
//! share the socket with it.

use std::cell::RefCell;
use std::io;
use std::net::{SocketAddr, UdpSocket};
use std::rc::Rc;
use std::time::{Duration, Instant};

use samestep::math::Random;
use samestep::{Digest, Tick};
use serde::{Deserialize, Serialize};

use crate::flags::Flags;
use crate::roster::{Offer, Players};

/// What peers tell each other beside GGRS. Each is repeated until it no longer matters, so none needs an answer.
#[derive(Clone, Serialize, Deserialize)]
pub enum Note {
    Hello { handshake: Vec<u8>, end: Tick },
    Regroup(Offer),
    Ended { checksum: Digest },
    Desynced { tick: Tick },
}

#[derive(Serialize, Deserialize)]
enum Packet {
    /// With the players of its session, so that a later session does not take it for its own.
    Ggrs(Players, ggrs::Message),
    Note(Note),
}

/// A handle to the socket. A peer's address is its player's number.
#[derive(Clone)]
pub struct Link(Rc<RefCell<Wire>>);

struct Wire {
    socket: UdpSocket,
    peers: Vec<SocketAddr>,
    last_heard: Vec<Option<Instant>>,
    session: Players,
    /// In milliseconds.
    delay: std::ops::Range<u32>,
    loss: u32,
    random: Random,
    /// Each with when it is due to leave.
    held: Vec<(Instant, usize, Vec<u8>)>,
    messages: Vec<(usize, ggrs::Message)>,
    notes: Vec<(usize, Note)>,
}

/// Port 0 takes any that is free.
pub fn bind(address: SocketAddr) -> io::Result<UdpSocket> {
    let socket = UdpSocket::bind(address)?;
    socket.set_nonblocking(true).map(|()| socket)
}

impl Link {
    pub fn new(socket: UdpSocket, peers: &[SocketAddr], player: usize, flags: &Flags) -> Self {
        let jitter = flags.jitter.unwrap_or(flags.latency / 5);
        Self(Rc::new(RefCell::new(Wire {
            socket,
            peers: peers.to_vec(),
            last_heard: vec![None; peers.len()],
            session: Players::new(),
            delay: flags.latency.saturating_sub(jitter)..flags.latency + jitter + 1,
            loss: flags.loss,
            random: Random::new(player as u64),
            held: Vec::new(),
            messages: Vec::new(),
            notes: Vec::new(),
        })))
    }

    pub fn players(&self) -> usize {
        self.0.borrow().peers.len()
    }

    /// The socket for a new GGRS session, which ends the last.
    pub fn for_session(&self, players: &Players) -> Self {
        let mut wire = self.0.borrow_mut();
        (wire.session, wire.messages) = (players.clone(), Vec::new());
        self.clone()
    }

    /// How long ago a player was last heard from. One who has yet to come is not silent.
    pub fn silence(&self, player: usize) -> Duration {
        self.0.borrow().last_heard[player].map_or(Duration::ZERO, |then| then.elapsed())
    }

    pub fn tell(&self, player: usize, note: &Note) {
        self.0.borrow_mut().hold(player, &Packet::Note(note.clone()));
    }

    /// Sends what is due, and gives the notes that have come.
    pub fn exchange(&self) -> Vec<(usize, Note)> {
        let mut wire = self.0.borrow_mut();
        wire.pump();
        std::mem::take(&mut wire.notes)
    }
}

impl ggrs::NonBlockingSocket<usize> for Link {
    fn send_to(&mut self, message: &ggrs::Message, player: &usize) {
        let packet = Packet::Ggrs(self.0.borrow().session.clone(), message.clone());
        self.0.borrow_mut().hold(*player, &packet);
    }

    fn receive_all_messages(&mut self) -> Vec<(usize, ggrs::Message)> {
        let mut wire = self.0.borrow_mut();
        wire.pump();
        std::mem::take(&mut wire.messages)
    }
}

impl Wire {
    fn hold(&mut self, player: usize, packet: &Packet) {
        if self.random.range(0..100) >= self.loss {
            let due = Instant::now() + Duration::from_millis(self.random.range(self.delay.clone()).into());
            self.held.push((due, player, postcard::to_stdvec(packet).expect("packets have known lengths")));
        }
    }

    /// Whatever fails here is a lost packet, which every layer above allows for.
    fn pump(&mut self) {
        let now = Instant::now();
        for (_, player, bytes) in self.held.extract_if(.., |(due, ..)| *due <= now) {
            let _ = self.socket.send_to(&bytes, self.peers[player]);
        }
        let mut buffer = [0; 1 << 16];
        while let Ok((length, from)) = self.socket.recv_from(&mut buffer) {
            let Some(player) = self.peers.iter().position(|&peer| peer == from) else { continue };
            self.last_heard[player] = Some(now);
            match postcard::from_bytes(&buffer[..length]) {
                Ok(Packet::Ggrs(session, message)) if session == self.session => self.messages.push((player, message)),
                Ok(Packet::Note(note)) => self.notes.push((player, note)),
                _ => {}
            }
        }
    }
}
