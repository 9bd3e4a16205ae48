//! Real GGRS sessions, over a network in memory, drive timelines to what a plain run gives.
//!
//! GGRS resends and times out by the wall clock. So links lose nothing until all are synchronised, time-outs are an hour
//! long, and nothing here asserts when something happens.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use ggrs::{DesyncDetection, GgrsEvent, Message, P2PSession, PlayerType, SessionBuilder, SessionState};
use samestep::rollback::{Game, GgrsConfig, Options, RollbackError, Timeline, Turn};
use samestep::{Error, Tick, World};

use crate::brawl::{self, Brawl, Inputs, Pad, PlainRun, everyone, pad};
use crate::network::Network;
use crate::timeline::fingerprint;
use crate::witness::Witness;

type Config = GgrsConfig<Pad, usize>;
type Builder = SessionBuilder<Config>;
type Wires = Rc<RefCell<Network<Message>>>;

struct Socket(usize, Wires);

impl ggrs::NonBlockingSocket<usize> for Socket {
    fn send_to(&mut self, message: &Message, to: &usize) {
        self.1.borrow_mut().send(self.0, *to, message.clone());
    }

    fn receive_all_messages(&mut self) -> Vec<(usize, Message)> {
        self.1.borrow_mut().receive(self.0)
    }
}

struct Peer {
    player: usize,
    timeline: Timeline<Brawl>,
    witness: Witness,
    desyncs: Vec<Tick>,
}

fn peers(count: usize, players: usize) -> Vec<Peer> {
    let timeline = || brawl::timeline(players, |options| options);
    (0..count)
        .map(|player| Peer { player, timeline: timeline(), witness: Witness::default(), desyncs: Vec::new() })
        .collect()
}

fn builder(players: usize) -> Builder {
    let builder = Builder::new().with_num_players(players).unwrap().with_disconnect_timeout(Duration::from_secs(3600));
    builder.with_desync_detection_mode(DesyncDetection::On { interval: 10 })
}

/// One session for each player, and the network between them.
struct Lobby {
    sessions: Vec<P2PSession<Config>>,
    wires: Wires,
    loss_percent: u32,
}

impl Lobby {
    fn new(players: usize, loss_percent: u32, configure: impl Fn(usize, Builder) -> Builder) -> Self {
        let wires = Rc::new(RefCell::new(Network::new(9, 0, 2..6)));
        let session = |local| {
            let kind = |player| if player == local { PlayerType::Local } else { PlayerType::Remote(player) };
            let add = |builder: Builder, player| builder.add_player(kind(player), player).unwrap();
            let builder = configure(local, (0..players).fold(builder(players), add));
            builder.start_p2p_session(Socket(local, Rc::clone(&wires))).unwrap()
        };
        Self { sessions: (0..players).map(session).collect(), wires, loss_percent }
    }

    fn frame(&mut self, peers: &mut [Peer]) {
        for (session, peer) in self.sessions.iter_mut().zip(peers) {
            let handle = session.local_player_handles()[0];
            session.add_local_input(handle, pad(peer.player, peer.timeline.tick_of(session.current_frame()))).unwrap();
            let deliveries = peer.timeline.advance_session(session).unwrap();
            peer.witness.watch(&peer.timeline, deliveries);
            for event in session.events() {
                if let GgrsEvent::DesyncDetected { frame, .. } = event {
                    peer.desyncs.push(peer.timeline.tick_of(frame));
                }
            }
        }
        let mut network = self.wires.borrow_mut();
        if self.sessions.iter().all(|session| session.current_state() == SessionState::Running) {
            network.loss_percent = self.loss_percent;
        }
        network.pass_frame();
    }

    fn play(&mut self, peers: &mut [Peer], end: u64) {
        peers.iter_mut().for_each(|peer| peer.timeline.end_at(Tick(end)).unwrap());
        while peers.iter().any(|peer| peer.timeline.confirmed_tick().0 < end) {
            self.frame(peers);
        }
    }
}

fn assert_in_sync(peers: &[Peer], plain: &PlainRun) {
    for peer in peers {
        peer.witness.assert_saw(plain, Tick(0));
        assert_eq!(peer.desyncs, []);
    }
}

/// GGRS plays the default input until a delayed one arrives.
fn delayed(delays: &[u64]) -> impl Fn(Tick) -> Inputs {
    let input = |player, tick: Option<u64>| Some(tick.map_or(Pad::default(), |tick| pad(player, Tick(tick))));
    move |tick| delays.iter().enumerate().map(|(player, &delay)| input(player, tick.0.checked_sub(delay))).collect()
}

#[test]
fn three_peers_with_loss_confirm_a_plain_run() {
    let mut peers = peers(3, 3);
    Lobby::new(3, 10, |_, builder| builder).play(&mut peers, 600);
    assert_in_sync(&peers, &PlainRun::new(3, 600, everyone(3)));
    assert!(peers.iter().all(|peer| peer.timeline.stats().rollbacks > 50 && peer.witness.cancelled > 0));
}

#[test]
fn each_peer_may_delay_its_input() {
    let mut peers = peers(2, 2);
    Lobby::new(2, 10, |player, builder| builder.with_input_delay([2, 5][player])).play(&mut peers, 300);
    assert_in_sync(&peers, &PlainRun::new(2, 300, delayed(&[2, 5])));
}

#[test]
fn lockstep_and_sparse_saving_work() {
    let mut lockstep = peers(2, 2);
    Lobby::new(2, 0, |_, builder| builder.with_max_prediction_window(0).with_input_delay(3)).play(&mut lockstep, 200);
    assert_in_sync(&lockstep, &PlainRun::new(2, 200, delayed(&[3, 3])));
    assert!(lockstep.iter().all(|peer| peer.timeline.stats().rollbacks == 0 && peer.timeline.stats().stalls > 0));

    let mut sparse = peers(2, 2);
    Lobby::new(2, 0, |_, builder| builder.with_sparse_saving_mode(true)).play(&mut sparse, 300);
    assert_in_sync(&sparse, &PlainRun::new(2, 300, everyone(2)));
}

#[test]
fn a_spectator_sees_the_same_match() {
    let watched = |builder: Builder| builder.add_player(PlayerType::Spectator(2), 2).unwrap();
    let mut lobby = Lobby::new(2, 0, |player, builder| if player == 0 { watched(builder) } else { builder });
    let mut session = builder(2).start_spectator_session(0, Socket(2, Rc::clone(&lobby.wires)));
    let mut peers = peers(3, 2);
    peers.iter_mut().for_each(|peer| peer.timeline.end_at(Tick(300)).unwrap());
    while peers.iter().any(|peer| peer.timeline.confirmed_tick().0 < 300) {
        lobby.frame(&mut peers);
        let Peer { timeline, witness, .. } = &mut peers[2];
        let deliveries = timeline.advance_session(&mut session).unwrap();
        witness.watch(timeline, deliveries);
        assert_eq!(timeline.tick(), timeline.confirmed_tick());
    }
    assert_in_sync(&peers, &PlainRun::new(2, 300, everyone(2)));
}

#[test]
fn a_player_who_vanishes_is_absent_from_the_tick_after_their_last_input() {
    for players in [2, 3] {
        let (mut peers, mut lobby) = (peers(players, players), Lobby::new(players, 0, |_, builder| builder));
        while peers[players - 1].timeline.tick().0 < 100 {
            lobby.frame(&mut peers);
        }
        let (_, _) = (peers.pop(), lobby.sessions.pop());
        (0..40).for_each(|_| lobby.frame(&mut peers));
        assert!(peers.iter().all(|peer| peer.timeline.confirmed_tick() == Tick(100) && peer.timeline.tick().0 > 100));

        lobby.sessions.iter_mut().for_each(|session| session.disconnect_player(players - 1).unwrap());
        lobby.play(&mut peers, 200);
        let input = |player, tick: Tick| (player < players - 1 || tick.0 < 100).then(|| pad(player, tick));
        let inputs = |tick| (0..players).map(|player| input(player, tick)).collect();
        assert_in_sync(&peers, &PlainRun::new(players, 200, inputs));
    }
}

#[test]
fn a_player_whom_ggrs_dropped_has_no_handle_in_the_next_session() {
    let (mut peers, mut lobby) = (peers(3, 3), Lobby::new(3, 0, |_, builder| builder));
    while peers[1].timeline.tick().0 < 50 {
        lobby.frame(&mut peers);
    }
    let (mut gone, _) = (peers.remove(1), lobby.sessions.remove(1));
    (0..40).for_each(|_| lobby.frame(&mut peers));
    lobby.sessions.iter_mut().for_each(|session| session.disconnect_player(1).unwrap());
    // That takes the session's first tick, and the disconnect, out of the window.
    lobby.play(&mut peers, 200);

    gone.timeline.join(&peers[0].timeline.export(Tick(200)).unwrap()).unwrap();
    assert!(gone.timeline.connected_players(Tick(200)).eq([0, 2]));
    peers.iter_mut().for_each(|peer| peer.timeline.restart(Tick(200)).unwrap());
    Lobby::new(2, 0, |_, builder| builder).play(&mut peers, 250);
    let inputs = |tick: Tick| (0..3).map(|player| (player != 1 || tick.0 < 50).then(|| pad(player, tick))).collect();
    assert_in_sync(&peers, &PlainRun::new(3, 250, inputs));
}

/// Player 1 vanishes, and is dropped when the other has predicted this many of their inputs.
fn drop_after_predicting(frames: i32) {
    let (mut peers, mut lobby) = (peers(2, 2), Lobby::new(2, 0, |_, builder| builder.with_input_delay(10)));
    while peers[1].timeline.tick().0 < 50 {
        lobby.frame(&mut peers);
    }
    let (_, _) = (peers.pop(), lobby.sessions.pop());
    while lobby.sessions[0].current_frame() < lobby.sessions[0].confirmed_frame() + 1 + frames {
        lobby.frame(&mut peers);
    }
    lobby.sessions[0].disconnect_player(1).unwrap();
    lobby.play(&mut peers, 100);
}

#[test]
fn one_of_two_players_can_be_dropped_once_an_input_of_theirs_is_predicted() {
    drop_after_predicting(1);
}

/// The guide warns of this, and need not once GGRS is mended.
#[test]
#[should_panic(expected = "must load frame in the past")]
fn ggrs_panics_if_a_player_is_dropped_straight_after_their_last_input() {
    drop_after_predicting(0);
}

/// An input is how many steps too many it takes.
struct Fragile;

impl Game for Fragile {
    type State = ();
    type Input = u8;
    type Event = ();

    fn advance(&self, world: &mut World, (): &mut (), turn: &mut Turn<'_, Self>) -> Result<(), Error> {
        (0..=turn.inputs()[0].unwrap_or_default()).try_for_each(|_| world.step())
    }
}

#[test]
fn a_tick_that_fails_ends_the_session_and_a_new_one_goes_on_from_the_confirmed_tick() {
    let mut timeline = Timeline::new(Fragile, brawl::one_thread(), (), Options::new(1)).unwrap();
    let builder = || SessionBuilder::<GgrsConfig<u8, usize>>::new().with_num_players(1).unwrap().with_check_distance(2);
    let mut session = builder().start_synctest_session().unwrap();
    let mut play = |input| session.add_local_input(0, input).map(|()| timeline.advance_session(&mut session)).unwrap();
    (0..10).for_each(|_| drop(play(0).unwrap()));
    assert!(matches!(play(1), Err(RollbackError::NotOneStep { .. })));
    assert!(matches!(play(0), Err(RollbackError::OutOfStep { .. })));

    assert_eq!(timeline.confirmed_tick(), Tick(8));
    timeline.restart(Tick(8)).unwrap();
    let mut session = builder().start_synctest_session().unwrap();
    for _ in 0..5 {
        session.add_local_input(0, 0).unwrap();
        timeline.advance_session(&mut session).unwrap();
    }
    assert_eq!(timeline.tick(), Tick(13));
}

#[test]
fn survivors_who_have_had_different_amounts_of_a_lost_players_input_go_on_in_a_new_session() {
    let (mut peers, mut lobby) = (peers(3, 3), Lobby::new(3, 0, |_, builder| builder));
    while peers[1].timeline.tick().0 < 96 {
        lobby.frame(&mut peers);
    }
    lobby.wires.borrow_mut().broken = Some([1, 2]);
    (0..40).for_each(|_| lobby.frame(&mut peers));
    peers.remove(1);
    let [latest, behind] = [0, 1].map(|survivor| peers[survivor].timeline.confirmed_tick());
    assert!(behind < latest);

    let state = peers[0].timeline.export_since(behind, latest).unwrap();
    for peer in &mut peers {
        peer.timeline.join(&state).and_then(|()| peer.timeline.disconnect(1, latest)).unwrap();
    }
    Lobby::new(2, 10, |_, builder| builder).play(&mut peers, 200);
    let inputs = |tick| (0..3).map(|player| (player != 1 || tick < latest).then(|| pad(player, tick))).collect();
    let plain = PlainRun::new(3, 200, inputs);
    for peer in &peers {
        peer.witness.assert_states(&plain);
        peer.witness.assert_events(&plain, Tick(0));
    }
}

#[test]
fn a_late_joiner_starts_a_new_session_from_the_transferred_state() {
    let mut peers = peers(3, 3);
    Lobby::new(2, 10, |_, builder| builder).play(&mut peers[..2], 205);

    let state = peers[0].timeline.export(Tick(205)).unwrap();
    peers[2].timeline.join(&state).unwrap();
    peers[..2].iter_mut().for_each(|peer| peer.timeline.restart(Tick(205)).unwrap());
    Lobby::new(3, 10, |_, builder| builder).play(&mut peers, 400);

    let inputs = |tick: Tick| (0..3).map(|player| (player < 2 || tick.0 >= 205).then(|| pad(player, tick))).collect();
    let plain = PlainRun::new(3, 400, inputs);
    assert_in_sync(&peers[..2], &plain);
    peers[2].witness.assert_saw(&plain, Tick(205));
}

#[test]
fn checksums_show_a_desync_in_the_games_state_alone_and_a_transfer_cures_it() {
    let mut peers = peers(2, 2);
    let mut score = brawl::first_score();
    score.hits[3] = 1;
    peers[1].timeline = Timeline::new(Brawl, brawl::level(2, 2), score, Options::new(2)).unwrap();
    Lobby::new(2, 0, |_, builder| builder).play(&mut peers, 100);
    assert_eq!(peers[0].timeline.world().hash(), peers[1].timeline.world().hash());
    assert!(peers.iter_mut().all(|peer| std::mem::take(&mut peer.desyncs).starts_with(&[Tick(10), Tick(20)])));

    let state = peers[0].timeline.export(Tick(100)).unwrap();
    peers.iter_mut().for_each(|peer| peer.timeline.join(&state).unwrap());
    Lobby::new(2, 0, |_, builder| builder).play(&mut peers, 200);
    let plain = PlainRun::new(2, 200, everyone(2));
    assert!(peers.iter().all(|peer| peer.desyncs.is_empty() && *peer.timeline.game_state() == plain.states[200].1));
}

#[test]
fn the_sync_test_session_of_ggrs_really_resimulates() {
    let mut timeline = brawl::timeline(2, |options| options);
    let mut session = builder(2).with_check_distance(4).start_synctest_session().unwrap();
    for tick in (0..100).map(Tick) {
        (0..2).for_each(|player| session.add_local_input(player, pad(player, tick)).unwrap());
        timeline.advance_session(&mut session).unwrap();
    }
    assert_eq!((timeline.stats().undone_ticks, timeline.confirmed_tick()), (95 * 4, Tick(96)));
    assert_eq!(timeline.world().hash(), PlainRun::new(2, 100, everyone(2)).states[100].0);
}

#[test]
fn a_session_that_is_not_the_timelines_or_lacks_an_input_is_refused() {
    let mut timeline = brawl::timeline(2, |options| options);
    let session = |players| builder(players).start_synctest_session().unwrap();
    assert!(matches!(timeline.advance_session(&mut session(3)), Err(RollbackError::TooManyHandles { .. })));
    assert!(matches!(timeline.advance_session(&mut session(2)), Err(RollbackError::Ggrs { .. })));
    brawl::play_to(&mut timeline, 5);
    let before = fingerprint(&timeline);
    assert!(matches!(timeline.advance_session(&mut session(2)), Err(RollbackError::OutOfStep { .. })));
    assert_eq!(fingerprint(&timeline), before);
}
