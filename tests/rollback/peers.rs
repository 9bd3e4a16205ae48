//! Peers that exchange only inputs, over a bad network, confirm exactly what a plain run on the true inputs gives.

use samestep::rollback::{Happening, Timeline};
use samestep::{Event, Tick};

use crate::brawl::{self, Brawl, Pad, PlainRun, pad};
use crate::network::Network;
use crate::witness::Witness;

enum Packet {
    /// All of the sender's inputs that the receiver may lack, and the first tick for which the sender lacks theirs.
    Inputs {
        first: Tick,
        pads: Vec<Pad>,
        wanted: Tick,
    },
    State(Vec<u8>),
}

struct Peer {
    timeline: Timeline<Brawl>,
    witness: Witness,
    is_in_match: bool,
    /// This peer has given its own inputs before this tick.
    given: Tick,
    /// For each other: the first tick whose input it lacks from this peer, and this peer from it.
    wanted_by: Vec<Tick>,
    wanted_of: Vec<Tick>,
}

struct Match {
    peers: Vec<Peer>,
    network: Network<Packet>,
    /// The tick from which each plays, and that of the state that a late one is sent.
    entries: Vec<Tick>,
    welcome: Tick,
    state: Option<Vec<u8>>,
}

impl Match {
    fn new(entries: &[u64], prediction: u32, end: u64, network: Network<Packet>) -> Self {
        let entries: Vec<Tick> = entries.iter().copied().map(Tick).collect();
        let welcome = Tick(entries.iter().max().unwrap().0.saturating_sub(60));
        let peer = |entry: &Tick| {
            let mut timeline = brawl::timeline(entries.len(), |options| options.prediction(prediction).history(16));
            for (player, &from) in entries.iter().enumerate() {
                timeline.disconnect(player, Tick(0)).unwrap();
                timeline.connect(player, from).unwrap();
            }
            timeline.end_at(Tick(end)).unwrap();
            let start = |other: &Tick| if other.0 == 0 { *entry } else { welcome.max(*entry) };
            Peer {
                timeline,
                witness: Witness::default(),
                is_in_match: entry.0 == 0,
                given: *entry,
                wanted_by: entries.iter().map(start).collect(),
                wanted_of: entries.iter().map(|&other| if entry.0 == 0 { other } else { welcome }).collect(),
            }
        };
        Self { peers: entries.iter().map(peer).collect(), network, entries, welcome, state: None }
    }

    fn play(&mut self, end: u64) {
        while self.peers.iter().any(|peer| peer.timeline.confirmed_tick().0 < end) {
            for player in 0..self.peers.len() {
                self.receive(player, end);
                self.advance(player);
                self.send(player);
            }
            self.network.pass_frame();
        }
    }

    fn receive(&mut self, player: usize, end: u64) {
        let peer = &mut self.peers[player];
        for (from, packet) in self.network.receive(player) {
            match packet {
                Packet::State(bytes) if !peer.is_in_match => {
                    peer.timeline.join(&bytes).unwrap();
                    peer.timeline.end_at(Tick(end)).unwrap();
                    peer.is_in_match = true;
                }
                Packet::Inputs { first, pads, wanted } if peer.is_in_match => {
                    for (tick, pad) in (first.0..).map(Tick).zip(pads) {
                        peer.timeline.confirm_input(from, tick, pad).unwrap();
                        peer.wanted_of[from] = peer.wanted_of[from].max(tick + 1);
                    }
                    peer.wanted_by[from] = peer.wanted_by[from].max(wanted);
                }
                _ => {}
            }
        }
    }

    /// A joiner catches up at four ticks a frame.
    fn advance(&mut self, player: usize) {
        let peer = &mut self.peers[player];
        if !peer.is_in_match {
            return;
        }
        let ticks = if peer.timeline.tick() < self.entries[player] { 4 } else { 1 };
        for _ in 0..ticks {
            if peer.timeline.tick() == peer.given {
                peer.timeline.confirm_input(player, peer.given, pad(player, peer.given)).unwrap();
                peer.given.0 += 1;
            }
            let deliveries = peer.timeline.advance().unwrap();
            peer.witness.watch(&peer.timeline, deliveries);
        }
        if self.state.is_none() && peer.timeline.confirmed_tick() >= self.welcome {
            self.state = Some(peer.timeline.export(self.welcome).unwrap());
        }
    }

    fn send(&mut self, player: usize) {
        let peer = &self.peers[player];
        for other in (0..self.peers.len()).filter(|&other| other != player && peer.is_in_match) {
            let first = peer.wanted_by[other];
            let pads = (first.0..peer.given.0).map(|tick| pad(player, Tick(tick))).collect();
            self.network.send(player, other, Packet::Inputs { first, pads, wanted: peer.wanted_of[other] });
            if let Some(state) = self.state.as_ref().filter(|_| !self.peers[other].is_in_match) {
                self.network.send(player, other, Packet::State(state.clone()));
            }
        }
    }

    fn assert_plain(&self, end: u64) -> PlainRun {
        let input = |tick: Tick, (player, &entry)| (tick >= entry).then(|| pad(player, tick));
        let inputs = |tick| self.entries.iter().enumerate().map(|seat| input(tick, seat)).collect();
        let plain = PlainRun::new(self.peers.len(), end, inputs);
        for (peer, entry) in self.peers.iter().zip(&self.entries) {
            peer.witness.assert_saw(&plain, if entry.0 == 0 { Tick(0) } else { self.welcome });
        }
        plain
    }
}

#[test]
fn four_peers_with_loss_reordering_and_a_late_joiner_confirm_a_plain_runs_hashes_and_events() {
    const END: u64 = 10_000;
    let mut game = Match::new(&[0, 0, 0, 3000], 8, END, Network::new(7, 20, 1..9));
    game.play(END);
    let plain = game.assert_plain(END);

    let Network { sent, lost, reordered, .. } = game.network;
    println!("{} events; {sent} packets, {lost} lost, {reordered} reordered", plain.events.len());
    assert!((19..=20).contains(&(100 * lost / sent)) && reordered > sent / 10 && plain.events.len() > 5000);
    for Peer { timeline, witness, .. } in &game.peers {
        let stats = timeline.stats();
        let is_break = |(_, event): &&(_, _)| matches!(event, Happening::Physics(Event::Broken { .. }));
        let (confirmed, breaks) = (witness.confirmed.len(), witness.confirmed.iter().filter(is_break).count());
        println!("{stats:?}, {confirmed} confirmed with {breaks} breaks, {} cancelled", witness.cancelled);
        assert!(breaks > 100);
        assert!(stats.rollbacks > 1000 && stats.deepest_rollback == 8 && witness.cancelled > 100);
    }
}

#[test]
fn peers_in_lockstep_never_roll_back_or_cancel() {
    let mut game = Match::new(&[0, 0, 0], 0, 300, Network::new(1, 20, 0..4));
    game.play(300);
    game.assert_plain(300);
    for Peer { timeline, witness, .. } in &game.peers {
        assert_eq!((timeline.stats().rollbacks, witness.cancelled), (0, 0));
        assert!(timeline.stats().stalls > 100);
    }
}

#[test]
fn any_depth_of_prediction_and_any_network_give_the_same_match() {
    for (seed, prediction, loss) in [(1, 1, 0), (2, 2, 60), (3, 5, 35), (4, 30, 80)] {
        let mut game = Match::new(&[0, 0, 100], prediction, 250, Network::new(seed, loss, 0..12));
        game.play(250);
        game.assert_plain(250);
        assert!(game.peers.iter().all(|peer| peer.timeline.stats().deepest_rollback <= u64::from(prediction)));
    }
}
