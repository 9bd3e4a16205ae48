//! The code of `docs/rollback.md`, word for word, and then the tests that run it.

use std::collections::VecDeque;
use std::fs::File;
use std::net::SocketAddr;
use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use ggrs::{DesyncDetection, GgrsEvent, NonBlockingSocket, P2PSession, PlayerType, SessionBuilder};
use samestep::math::{Pose, Stick, Vec3};
use samestep::rollback::{
    Clock, Delivery, EventId, Game, GgrsConfig, Happening, Options, Smoother, Status, SyncTest, Timeline, Turn,
};
use samestep::{BodyDef, BodyId, BodyKind, Error, Event, Probe, Shape, Tick, World};
use samestep_replay::recording::{self, Detail, Writer, write_desync_report};
use serde::{Deserialize, Serialize};

const PLAYERS: usize = 2;

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
struct Pad {
    stick: Stick,
    throws: bool,
}

fn level() -> Result<World, Error> {
    let mut world = World::new();
    world.spawn(BodyDef::new(BodyKind::Static, Shape::plane()))?;
    for player in 0..PLAYERS as u64 {
        let avatar = BodyDef::new(BodyKind::Dynamic, Shape::sphere(0.5)?).mass(50.0);
        world.spawn(avatar.key(player).name(format!("player {player}")).position([3.0 * player as f32, 0.5, 0.0]))?;
    }
    Ok(world)
}

fn steer(world: &mut World, player: usize, pad: Pad) -> Result<(), Error> {
    world.apply_force(BodyId::from_key(player as u64), Vec3::new(pad.stick.x(), 0.0, -pad.stick.y()) * 500.0)
}

fn single_player(pads: impl Iterator<Item = Pad>) -> Result<World, Error> {
    let mut world = level()?;
    for pad in pads {
        steer(&mut world, 0, pad)?;
        world.step()?;
    }
    Ok(world)
}

struct Catch {
    ball: Shape,
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Score {
    throws: [u32; PLAYERS],
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
enum Cue {
    Throw { player: u8 },
}

impl Game for Catch {
    type State = Score;
    type Input = Pad;
    type Event = Cue;

    fn advance(&self, world: &mut World, score: &mut Score, turn: &mut Turn<'_, Self>) -> Result<(), Error> {
        for (player, pad) in turn.inputs().iter().enumerate() {
            let Some(pad) = *pad else { continue }; // not connected
            steer(world, player, pad)?;
            if pad.throws {
                self.throw(world, player)?;
                score.throws[player] += 1;
                turn.emit(Cue::Throw { player: player as u8 });
            }
        }
        world.step()
    }

    /// A player is likely to go on steering, but not to throw again.
    fn predict(&self, last: &Pad) -> Pad {
        Pad { throws: false, ..*last }
    }
}

fn start(options: Options) -> Result<Timeline<Catch>> {
    Ok(Timeline::new(Catch { ball: Shape::sphere(0.1)? }, level()?, Score::default(), options)?)
}

impl Catch {
    fn throw(&self, world: &mut World, player: usize) -> Result<BodyId, Error> {
        let key = (world.tick().0 + 1) * PLAYERS as u64 + player as u64; // the avatars have the keys below these
        let hand = world.body(BodyId::from_key(player as u64))?.position() + Vec3::Y;
        let ball = BodyDef::new(BodyKind::Dynamic, self.ball.clone()).position(hand).velocity([4.0, 2.0, 0.0]);
        world.spawn(ball.key(key))
    }
}

fn check(script: impl Iterator<Item = [Option<Pad>; PLAYERS]>) -> Result<()> {
    let mut test = SyncTest::new(|| start(Options::new(PLAYERS)))?;
    for pads in script {
        test.advance(&pads)?;
    }
    Ok(test.finish()?)
}

type Session = P2PSession<GgrsConfig<Pad, SocketAddr>>;

fn connect(local: usize, peer: SocketAddr, socket: impl NonBlockingSocket<SocketAddr> + 'static) -> Result<Session> {
    let builder = SessionBuilder::new()
        .with_input_delay(2)
        .with_desync_detection_mode(DesyncDetection::On { interval: 10 })
        .with_disconnect_timeout(Duration::from_secs(30))
        .add_player(PlayerType::Local, local)?
        .add_player(PlayerType::Remote(peer), 1 - local)?;
    Ok(builder.start_p2p_session(socket)?)
}

struct Match {
    local: usize,
    timeline: Timeline<Catch>,
    session: Session,
    clock: Clock,
    smoother: Smoother,
}

impl Match {
    fn frame(&mut self, elapsed: Duration, pad: Pad, engine: &mut impl Engine) -> Result<()> {
        self.session.poll_remote_clients();
        for _ in 0..self.clock.advance(elapsed, self.session.frames_ahead()) {
            self.session.add_local_input(self.local, pad)?;
            for delivery in self.timeline.advance_session(&mut self.session)? {
                present(delivery, engine);
            }
        }
        self.smoother.update(&self.timeline, self.clock.fraction(), elapsed);
        for (body, pose) in self.smoother.poses() {
            engine.draw(body.id(), pose);
        }
        Ok(())
    }
}

fn present(delivery: Delivery<Cue>, engine: &mut impl Engine) {
    match (delivery.status, delivery.event) {
        (Status::Predicted, Happening::Physics(Event::Hit { .. })) => engine.play(delivery.id, "thud"),
        (Status::Predicted, Happening::Game(Cue::Throw { .. })) => engine.play(delivery.id, "whoosh"),
        (Status::Confirmed, Happening::Game(Cue::Throw { player })) => engine.count_for_trophy(player),
        (Status::Cancelled, _) => engine.fade_out(delivery.id),
        _ => {}
    }
}

impl Match {
    fn watch_for_desync(&mut self, report: &Path) -> Result<bool> {
        let is_desynced = self.session.events().any(|event| matches!(event, GgrsEvent::DesyncDetected { .. }));
        if is_desynced {
            write_desync_report(&self.timeline, File::create(report)?)?;
        }
        Ok(is_desynced)
    }
}

fn recorder(path: &Path) -> Result<Writer<File>> {
    Ok(Writer::create(path, &recording::Options::default().detail(Detail::States))?)
}

fn admit(host: &mut Timeline<Catch>, joiner: &mut Timeline<Catch>, tick: Tick) -> Result<()> {
    let bytes = host.export(tick)?; // to be sent by any reliable way
    host.restart(tick)?;
    joiner.join(&bytes)?;
    host.connect(1, tick)?; // on every peer
    joiner.connect(1, tick)?;
    Ok(())
}

fn regroup(ahead: &mut Timeline<Catch>, behind: &mut Timeline<Catch>, silent: usize) -> Result<()> {
    let tick = ahead.confirmed_tick();
    let bytes = ahead.export_since(behind.confirmed_tick(), tick)?;
    for timeline in [ahead, behind] {
        timeline.join(&bytes)?;
        timeline.disconnect(silent, tick)?;
    }
    Ok(())
}

/// Both ends of a match in one program. Each input takes three ticks to reach the other.
fn two_peers(pad: impl Fn(usize, u64) -> Pad, end: Tick, mut writer: Writer<File>) -> Result<[Timeline<Catch>; 2]> {
    let mut peers = [start(Options::new(PLAYERS))?, start(Options::new(PLAYERS))?];
    peers.iter_mut().try_for_each(|peer| peer.end_at(end))?;
    let mut wire = VecDeque::new();
    for frame in 0.. {
        for (player, peer) in peers.iter_mut().enumerate() {
            if !peer.is_stalled() {
                let (tick, pad) = (peer.tick(), pad(player, peer.tick().0));
                peer.confirm_input(player, tick, pad)?;
                wire.push_back((frame + 3, player, tick, pad));
            }
            peer.advance()?;
        }
        while let Some((_, player, tick, pad)) = wire.pop_front_if(|packet| packet.0 <= frame) {
            peers[1 - player].confirm_input(player, tick, pad)?;
        }
        writer.write_confirmed(&peers[0])?;
        if peers.iter().all(|peer| peer.confirmed_tick() == end) {
            break;
        }
    }
    anyhow::ensure!(peers[0].moment(end)?.hash()? == peers[1].moment(end)?.hash()?, "out of sync");
    writer.finish()?;
    Ok(peers)
}

fn server_tick(server: &mut Timeline<Catch>, pads: [Pad; PLAYERS], acknowledged: Tick) -> Result<Vec<u8>> {
    for (player, pad) in pads.into_iter().enumerate() {
        server.confirm_input(player, server.tick(), pad)?;
    }
    server.advance()?;
    Ok(server.export_since(acknowledged, server.tick())?)
}

fn client_tick(client: &mut Timeline<Catch>, pad: Pad, states: &[Vec<u8>]) -> Result<Vec<Delivery<Cue>>> {
    for state in states {
        client.reconcile(state)?;
    }
    client.predict_input(1, client.tick(), pad)?;
    Ok(client.advance()?)
}

fn judge(server: &Timeline<Catch>, (tick, fraction): (Tick, f32), shot: Probe<'_>) -> Result<Option<BodyId>> {
    let seen = server.past(tick, fraction)?;
    Ok(seen.query().closest(shot)?.map(|hit| hit.collider.body()))
}

// What follows is not in the guide.

use std::net::{Ipv4Addr, UdpSocket};

use samestep_replay::diff::{self, Source};
use samestep_replay::recording::{Playback, Recording};

trait Engine {
    fn draw(&mut self, body: BodyId, pose: Pose);
    fn play(&mut self, event: EventId, sound: &'static str);
    fn fade_out(&mut self, event: EventId);
    fn count_for_trophy(&mut self, player: u8);
}

#[derive(Default)]
struct Tally {
    drawn: u32,
    sounds: Vec<(EventId, &'static str)>,
    trophies: [u32; PLAYERS],
}

impl Engine for Tally {
    fn draw(&mut self, _: BodyId, _: Pose) {
        self.drawn += 1;
    }

    fn play(&mut self, event: EventId, sound: &'static str) {
        self.sounds.push((event, sound));
    }

    fn fade_out(&mut self, event: EventId) {
        self.sounds.retain(|&(playing, _)| playing != event);
    }

    fn count_for_trophy(&mut self, player: u8) {
        self.trophies[usize::from(player)] += 1;
    }
}

struct Loopback(UdpSocket);

impl NonBlockingSocket<SocketAddr> for Loopback {
    fn send_to(&mut self, message: &ggrs::Message, to: &SocketAddr) {
        self.0.send_to(&postcard::to_stdvec(message).unwrap(), to).unwrap();
    }

    fn receive_all_messages(&mut self) -> Vec<(SocketAddr, ggrs::Message)> {
        let mut buffer = [0; 4096];
        let receive = || self.0.recv_from(&mut buffer).ok().map(|(size, from)| (from, buffer[..size].to_vec()));
        std::iter::from_fn(receive)
            .filter_map(|(from, bytes)| Some((from, postcard::from_bytes(&bytes).ok()?)))
            .collect()
    }
}

fn pad(player: usize, tick: u64) -> Pad {
    Pad { stick: Stick::new((tick / 9 % 3) as f32 - 1.0, -(player as f32)), throws: tick % 20 == 5 * player as u64 }
}

fn pair(timelines: [Timeline<Catch>; 2]) -> Result<[Match; 2]> {
    timelines[0].check_handshake(&timelines[1].handshake())?;
    let sockets = [UdpSocket::bind((Ipv4Addr::LOCALHOST, 0))?, UdpSocket::bind((Ipv4Addr::LOCALHOST, 0))?];
    let addresses = [sockets[0].local_addr()?, sockets[1].local_addr()?];
    let mut matches = timelines.into_iter().zip(sockets).enumerate().map(|(local, (timeline, socket))| {
        socket.set_nonblocking(true)?;
        let session = connect(local, addresses[1 - local], Loopback(socket))?;
        anyhow::Ok(Match { local, timeline, session, clock: Clock::new(60.0)?, smoother: Smoother::new() })
    });
    Ok([matches.next().unwrap()?, matches.next().unwrap()?])
}

fn play_to(matches: &mut [Match; 2], end: u64) -> Result<[Tally; 2]> {
    let mut engines = [Tally::default(), Tally::default()];
    matches.iter_mut().try_for_each(|game| game.timeline.end_at(Tick(end)))?;
    while matches.iter().any(|game| game.timeline.confirmed_tick().0 < end) {
        for (game, engine) in matches.iter_mut().zip(&mut engines) {
            game.frame(Duration::from_millis(16), pad(game.local, game.timeline.tick().0), engine)?;
        }
    }
    Ok(engines)
}

#[test]
fn every_block_of_the_guide_is_in_this_file() {
    let blocks = include_str!("../../../docs/rollback.md").split("```rust\n").skip(1);
    let blocks: Vec<_> = blocks.map(|block| block.split_once("```").unwrap().0).collect();
    assert!(blocks.len() >= 10);
    blocks.iter().for_each(|block| assert!(include_str!("guide.rs").contains(block), "this is not compiled:\n{block}"));
}

#[test]
fn the_game_plays_as_the_single_player_loop_did_and_passes_the_sync_test() -> Result<()> {
    let pads = (0..60).map(|tick| Pad { throws: false, ..pad(0, tick) });
    let mut timeline = start(Options::new(PLAYERS))?;
    timeline.disconnect(1, Tick(0))?;
    for pad in pads.clone() {
        timeline.confirm_input(0, timeline.tick(), pad)?;
        timeline.advance()?;
    }
    assert_eq!(timeline.world().hash(), single_player(pads)?.hash());
    check((0..60).map(|tick| [0, 1].map(|player| Some(pad(player, tick)))))
}

#[test]
fn a_counter_id_names_another_body_after_a_rollback_and_a_key_does_not() -> Result<()> {
    let (mut world, game) = (level()?, Catch { ball: Shape::sphere(0.1)? });
    let keyless = |name| BodyDef::new(BodyKind::Dynamic, game.ball.clone()).name(name);
    let saved = world.save();
    let (counted, keyed) = (world.spawn(keyless("ours"))?, game.throw(&mut world, 1)?);

    world.restore(&saved);
    world.spawn(keyless("theirs"))?;
    game.throw(&mut world, 0)?;
    world.spawn(keyless("ours"))?;
    assert_eq!(game.throw(&mut world, 1)?, keyed);
    assert_eq!(world.body(counted)?.name(), "theirs");
    Ok(())
}

#[test]
fn a_match_is_played_joined_and_recorded() -> Result<()> {
    let options = Options::new(PLAYERS).history(200);
    let mut matches = pair([start(options)?, start(options)?])?;
    for (engine, game) in play_to(&mut matches, 100)?.iter().zip(&matches) {
        let whooshes = engine.sounds.iter().filter(|(_, sound)| *sound == "whoosh").count();
        assert_eq!((engine.trophies, game.timeline.game_state().throws, whooshes), ([5, 5], [5, 5], 10));
        assert!(engine.drawn > 300);
    }

    let ([Match { timeline: mut host, .. }, _], mut joiner) = (matches, start(options)?);
    host.disconnect(1, Tick(100))?;
    admit(&mut host, &mut joiner, Tick(100))?;
    let mut matches = pair([host, joiner])?;
    play_to(&mut matches, 150)?;
    let [ours, theirs] = matches.each_ref().map(|game| game.timeline.moment(Tick(150))?.hash());
    assert_eq!(ours?, theirs?);

    let mut writer = Writer::new(Vec::new(), &Default::default())?;
    writer.write_confirmed(&matches[0].timeline)?;
    assert_eq!(Recording::from_bytes(writer.finish()?)?.last_tick(), Tick(150));
    Ok(())
}

#[test]
fn a_peer_that_is_behind_loses_no_event_in_regrouping() -> Result<()> {
    let (mut timelines, mut engines) =
        ([start(Options::new(PLAYERS))?, start(Options::new(PLAYERS))?], <[Tally; 2]>::default());
    // Player 1 throws at tick 5, of which only the first has heard.
    for ((timeline, engine), heard) in timelines.iter_mut().zip(&mut engines).zip([7, 3]) {
        (0..heard).try_for_each(|tick| timeline.confirm_input(1, Tick(tick), pad(1, tick)))?;
        for tick in 0..10 {
            timeline.confirm_input(0, Tick(tick), pad(0, tick))?;
            timeline.advance()?.into_iter().for_each(|delivery| present(delivery, engine));
        }
    }
    let [ahead, behind] = &mut timelines;
    regroup(ahead, behind, 1)?;
    for (timeline, engine) in timelines.iter_mut().zip(&mut engines) {
        timeline.resimulate()?.into_iter().for_each(|delivery| present(delivery, engine));
        assert_eq!((timeline.confirmed_tick(), engine.trophies), (Tick(7), [1, 1]));
    }
    Ok(())
}

#[test]
fn a_desync_is_reported_by_both_peers() -> Result<()> {
    let (options, folder) = (Options::new(PLAYERS), tempfile::tempdir()?);
    let wrong = Timeline::new(Catch { ball: Shape::sphere(0.11)? }, level()?, Score::default(), options)?;
    let mut matches = pair([start(options)?, wrong])?;
    play_to(&mut matches, 60)?;
    let [ours, theirs] = matches.map(|mut game| {
        let path = folder.path().join(game.local.to_string());
        assert!(game.watch_for_desync(&path).unwrap());
        Source::open(path, &Default::default()).unwrap()
    });
    // The first throw is at tick 0, and is delayed by two.
    assert_eq!(diff::compare([ours, theirs], &Default::default(), |_| ())?.first.unwrap().tick, Tick(3));
    Ok(())
}

#[test]
fn a_client_follows_its_server_which_judges_shots_in_the_past() -> Result<()> {
    let (mut server, mut client) = (start(Options::new(PLAYERS).prediction(0))?, start(Options::new(PLAYERS))?);
    let mut states = Vec::new();
    for tick in 0..60 {
        client_tick(&mut client, pad(1, tick), &states)?;
        states = vec![server_tick(&mut server, [pad(0, tick), pad(1, tick)], client.confirmed_tick())?];
    }
    assert_eq!(client.moment(client.confirmed_tick())?.hash()?, server.moment(Tick(59))?.hash()?);

    let shot = Probe::ray([3.0, 0.5, -0.6], [0.0, 0.0, 1.0], 0.5);
    assert_eq!(judge(&server, (Tick(1), 0.5), shot)?, Some(BodyId::from_key(1)));
    assert_eq!(judge(&server, (Tick(60), 0.0), shot)?, None);
    Ok(())
}

#[test]
fn two_peers_agree_without_ggrs_and_record_their_match() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("match.replay");
    let [ours, theirs] = two_peers(pad, Tick(100), recorder(&path)?)?;
    assert!(ours.stats().rollbacks > 5 && theirs.stats().rollbacks > 5);

    let (_, world, score) = theirs.into_parts();
    let mut playback = Playback::new(Recording::open(path)?, &Default::default())?;
    assert_eq!((playback.seek(Tick(100))?.hash(), score.throws), (world.hash(), [5, 5]));
    assert!(playback.bodies(Tick(50))?.iter().any(|body| body.name == "player 1"));
    Ok(())
}
