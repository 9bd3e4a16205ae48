//! A recording of a timeline holds only its confirmed ticks, and two peers' desync reports name where they part.

use samestep::math::Vec3;
use samestep::rollback::{Game, Options, Timeline, Turn};
use samestep::{BodyDef, BodyId, BodyKind, Error, Shape, Tick, World};
use samestep_replay::diff::{self, Cause, Difference, Source};
use samestep_replay::recording::{Playback, Recorder, Recording, Writer, write_desync_report};
use serde::{Deserialize, Serialize};

const BALL: BodyId = BodyId::from_key(1);

#[derive(Clone, Copy, PartialEq)]
enum Fault {
    None,
    Velocity(u64),
    Fuel(u64),
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Tank {
    burnt: u32,
    fuel: [f32; 2],
}

impl Game for Fault {
    type State = Tank;
    type Input = u8;
    type Event = ();

    fn advance(&self, world: &mut World, tank: &mut Tank, turn: &mut Turn<'_, Self>) -> Result<(), Error> {
        let thrust = turn.inputs()[0].unwrap_or_default();
        world.apply_impulse(BALL, Vec3::X * f32::from(thrust))?;
        world.step()?;
        let mut velocity = world.body(BALL)?.velocity() * 0.99;
        (tank.burnt, tank.fuel[1]) = (tank.burnt + u32::from(thrust), tank.fuel[1] - 0.1);
        match *self {
            Self::Velocity(tick) if tick == world.tick().0 => velocity.x = velocity.x.next_up(),
            Self::Fuel(tick) if tick == world.tick().0 => tank.fuel[1] = tank.fuel[1].next_up(),
            _ => {}
        }
        world.set_velocity(BALL, velocity)
    }
}

fn level() -> World {
    let mut world = World::new();
    world.spawn(BodyDef::new(BodyKind::Static, Shape::plane())).unwrap();
    let ball = BodyDef::new(BodyKind::Dynamic, Shape::sphere(0.5).unwrap()).position([0.0, 1.0, 0.0]);
    world.spawn(ball.key(1).name("ball").mass(10.0)).unwrap();
    world
}

fn start(fault: Fault, world: World, history: u32) -> Timeline<Fault> {
    Timeline::new(fault, world, Tank::default(), Options::new(1).history(history)).unwrap()
}

/// Each input comes `lag` ticks late, and is never the one before, so every guess is wrong.
fn play(timeline: &mut Timeline<Fault>, lag: u64, confirmed: u64, mut each: impl FnMut(&Timeline<Fault>)) {
    while timeline.confirmed_tick().0 < confirmed {
        if let Some(tick) = timeline.tick().0.checked_sub(lag) {
            timeline.confirm_input(0, Tick(tick), 1 + tick as u8 % 5).unwrap();
        }
        timeline.advance().unwrap();
        each(timeline);
    }
    assert_eq!(timeline.tick().0, confirmed + lag);
}

fn compare(files: [Vec<u8>; 2]) -> diff::Report {
    diff::compare(
        files.map(|bytes| Source::from_bytes("peer", bytes, &Default::default()).unwrap()),
        &Default::default(),
        |_| (),
    )
    .unwrap()
}

/// The two notice at different ticks, long after the fault, and both have mispredicted throughout.
fn desync(fault: Fault) -> Option<Difference> {
    let report = |fault, lag, noticed| {
        let mut timeline = start(fault, level(), 90);
        play(&mut timeline, lag, noticed, |_| ());
        write_desync_report(&timeline, Vec::new()).unwrap()
    };
    compare([report(Fault::None, 3, 230), report(fault, 7, 245)]).first
}

#[test]
fn a_writer_that_follows_a_timeline_holds_the_confirmed_ticks_and_no_prediction() {
    let record = |lag| {
        let (mut timeline, mut hashes) = (start(Fault::None, level(), 0), Vec::new());
        let mut writer = Writer::new(Vec::new(), &Default::default()).unwrap();
        play(&mut timeline, lag, 200, |timeline| {
            writer.write_confirmed(timeline).unwrap();
            hashes.push(timeline.world().hash());
        });
        (writer.finish().unwrap(), hashes)
    };
    let ((plain, hashes), (peer, predicted)) = (record(0), record(6));
    assert!(hashes.iter().zip(&predicted).all(|(truth, guess)| truth != guess));
    assert!(peer == plain, "the files are equal to the byte");

    let mut playback = Playback::new(Recording::from_bytes(peer).unwrap(), &Default::default()).unwrap();
    for (tick, hash) in (1..).zip(hashes) {
        assert_eq!(playback.seek(Tick(tick)).unwrap().hash(), hash);
    }
}

#[test]
fn a_writer_keeps_a_marker_until_its_tick_is_confirmed_and_replaces_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("match.replay");
    let mut writer = Writer::create(&path, &Default::default()).unwrap();
    play(&mut start(Fault::None, level(), 0), 6, 200, |timeline| {
        if timeline.tick() == Tick(100) {
            writer.mark(timeline.tick(), "goal");
        }
        writer.write_confirmed(timeline).unwrap();
    });
    writer.finish().unwrap();
    assert!(Writer::create(&path, &Default::default()).is_err());
    assert_eq!(Recording::open(path).unwrap().markers().unwrap(), [(Tick(100), "goal".to_owned())]);
}

#[test]
fn a_recorder_on_a_timelines_world_keeps_only_the_confirmed_ticks() {
    let record = |lag| {
        let mut world = level();
        let recorder = Recorder::attach(&mut world, Vec::new(), &Default::default()).unwrap();
        play(&mut start(Fault::None, world, 90), lag, 200, |timeline| recorder.confirm(timeline.confirmed_tick()));
        recorder.finish().unwrap()
    };
    let report = compare([record(0), record(6)]);
    assert!(report.agrees(), "{report}");
    assert_eq!(report.compared, [Tick(0), Tick(200)]);
}

#[test]
fn reports_of_peers_in_sync_do_not_differ() {
    assert!(desync(Fault::None).is_none());
}

#[test]
fn reports_name_the_tick_the_body_and_the_field() {
    let first = desync(Fault::Velocity(205)).unwrap();
    assert_eq!((first.tick, first.cause, &first.bodies[..]), (Tick(205), Cause::Commands, &["ball".to_owned()][..]));
    let fields = &first.fields[0];
    assert_eq!((fields.tick, fields.origins, fields.objects.len()), (Tick(205), [diff::Origin::Stored; 2], 1));
    let changes: Vec<_> = fields.objects[0].fields.iter().map(|change| (change.path.as_str(), change.ulps)).collect();
    assert_eq!(changes, [("velocity.x", Some(1))]);
}

#[test]
fn reports_name_the_games_own_field() {
    let first = desync(Fault::Fuel(205)).unwrap();
    let changes: Vec<_> = first.inputs[0].fields.iter().map(|change| (change.path.as_str(), change.ulps)).collect();
    assert_eq!((first.tick, first.cause, changes), (Tick(205), Cause::Game, vec![("state.fuel[1]", Some(1))]));
}

#[test]
fn a_fault_from_before_the_history_is_not_passed_off_as_a_later_one() {
    assert_eq!(desync(Fault::Velocity(100)).unwrap().cause, Cause::Earlier);
}

#[test]
fn a_clients_report_holds_the_states_that_its_server_sent_and_agrees_with_the_servers() {
    let (mut server, mut client) = (start(Fault::None, level(), 90), start(Fault::None, level(), 90));
    for tick in (5..=40).step_by(5) {
        play(&mut server, 0, tick, |_| ());
        client.reconcile(&server.export_since(client.confirmed_tick(), Tick(tick)).unwrap()).unwrap();
    }
    let report = compare([server, client].map(|peer| write_desync_report(&peer, Vec::new()).unwrap()));
    assert!(report.first.is_none(), "{report}");
    assert_eq!(report.compared, [Tick(0), Tick(40)]);
}

#[test]
fn a_joiners_report_is_compared_from_the_tick_at_which_it_joined() {
    let (mut host, mut joiner) = (start(Fault::None, level(), 90), start(Fault::Velocity(51), level(), 90));
    play(&mut host, 0, 60, |_| ());
    joiner.join(&host.export(Tick(50)).unwrap()).unwrap();
    play(&mut joiner, 2, 60, |_| ());
    let first = compare([host, joiner].map(|peer| write_desync_report(&peer, Vec::new()).unwrap())).first.unwrap();
    assert_eq!((first.tick, first.cause), (Tick(51), Cause::Commands));
}
