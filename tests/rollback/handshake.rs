//! Peers that would desync are told what differs, by a handshake or by the first state that they are sent.

use samestep::math::Vec3;
use samestep::rollback::{Game, Mismatch, Options, RollbackError, Timeline, Turn};
use samestep::{BodyDef, BodyKind, Error, SIMULATION_VERSION, Settings, Shape, Tick, World};

use crate::timeline::fingerprint;

struct Rules<const VERSION: u32>;

impl<const VERSION: u32> Game for Rules<VERSION> {
    type State = ();
    type Input = ();
    type Event = ();

    fn version(&self) -> u32 {
        VERSION
    }

    fn advance(&self, world: &mut World, (): &mut (), _: &mut Turn<'_, Self>) -> Result<(), Error> {
        world.step()
    }
}

fn level(height: f32, change: fn(&mut Settings)) -> World {
    let mut settings = Settings::default();
    change(&mut settings);
    let mut world = World::with_settings(settings).unwrap();
    world.spawn(BodyDef::new(BodyKind::Static, Shape::heightfield(1.0, 2, [0.0, 0.0, 0.0, height]).unwrap())).unwrap();
    world.spawn(BodyDef::new(BodyKind::Dynamic, Shape::sphere(0.5).unwrap()).position([0.0, 9.0, 0.0])).unwrap();
    world.step().unwrap();
    world
}

fn usual() -> Timeline<Rules<1>> {
    Timeline::new(Rules, level(1.0, |_| ()), (), Options::new(2)).unwrap()
}

/// A peer's handshake, and a state from it.
fn messages(game: impl Game<State = ()>, world: World, options: Options) -> [Vec<u8>; 2] {
    let timeline = Timeline::new(game, world, (), options).unwrap();
    [timeline.handshake(), timeline.export(Tick(1)).unwrap()]
}

/// Changes the bytes before the checksum, and makes the checksum fit.
pub fn forged(bytes: &[u8], change: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
    let mut bytes = bytes[..bytes.len() - 32].to_vec();
    change(&mut bytes);
    bytes.extend(*blake3::hash(&bytes).as_bytes());
    bytes
}

/// The one error that the handshake, joining and reconciling all give, having changed nothing.
#[track_caller]
fn refusal([handshake, state]: [Vec<u8>; 2]) -> RollbackError {
    let mut timeline = usual();
    (0..3).for_each(|_| drop(timeline.advance().unwrap()));
    let (before, error) = (fingerprint(&timeline), timeline.check_handshake(&handshake).unwrap_err());
    assert_eq!([timeline.join(&state), timeline.reconcile(&state)], [Err(error.clone()), Err(error.clone())]);
    assert_eq!(fingerprint(&timeline), before);
    error
}

#[test]
fn peers_that_differ_only_in_what_cannot_change_a_result_agree() {
    let mut world = level(1.0, |_| ());
    world.set_threads(3).unwrap();
    let [handshake, _] = messages(Rules::<1>, world, Options::new(2).prediction(0).history(3));
    let mut timeline = usual();
    timeline.advance().unwrap();
    assert_eq!((timeline.check_handshake(&handshake), &handshake), (Ok(()), &timeline.handshake()));
}

#[test]
fn another_simulation_version_is_named_whatever_else_its_bytes_hold() {
    let theirs = SIMULATION_VERSION + 1;
    let newer = messages(Rules::<1>, level(1.0, |_| ()), Options::new(2)).map(|bytes| {
        forged(&bytes, |bytes| {
            bytes[12..16].copy_from_slice(&theirs.to_le_bytes());
            bytes.insert(20, 0xff);
        })
    });
    assert_eq!(refusal(newer), Mismatch::SimulationVersion { ours: SIMULATION_VERSION, theirs }.into());
}

#[test]
fn each_setting_is_named_with_both_values() {
    let cases: [(fn(&mut Settings), _); 5] = [
        (|settings| settings.rate = 30.0, "rate differs: it is 60.0 here and 30.0"),
        (|settings| settings.substeps = 8, "substeps differs: it is 4 here and 8"),
        (|settings| settings.gravity = Vec3::ZERO, "gravity differs: it is [0.0, -9.81, 0.0] here and [0.0, 0.0, 0.0]"),
        (|settings| settings.sleep = false, "sleep differs: it is true here and false"),
        (|settings| settings.hit_speed = 1_f32.next_up(), "hit_speed differs: it is 1.0 here and 1.0000001"),
    ];
    for (change, words) in cases {
        let error = refusal(messages(Rules::<1>, level(1.0, change), Options::new(2)));
        assert_eq!(error.to_string(), format!("the setting {words} there"));
    }
}

#[test]
fn a_level_that_differs_in_one_bit_of_geometry_is_named() {
    let error = refusal(messages(Rules::<1>, level(1_f32.next_up(), |_| ()), Options::new(2)));
    assert!(matches!(error, RollbackError::Mismatch(Mismatch::Level { ours, theirs }) if ours != theirs));
    assert!(error.to_string().starts_with("the level differs"));
}

#[test]
fn other_rules_and_another_number_of_players_are_named() {
    let error = refusal(messages(Rules::<2>, level(1.0, |_| ()), Options::new(2)));
    assert_eq!(error, Mismatch::GameVersion { ours: 1, theirs: 2 }.into());
    let error = refusal(messages(Rules::<1>, level(1.0, |_| ()), Options::new(3)));
    assert_eq!(error, Mismatch::Players { ours: 2, theirs: 3 }.into());
}

#[test]
fn foreign_newer_cut_and_overlong_bytes_are_told_apart() {
    let mut timeline = usual();
    let (handshake, state) = (timeline.handshake(), timeline.export(Tick(1)).unwrap());
    for foreign in [&b""[..], b"hello", &state, &timeline.world().state().to_bytes()] {
        assert_eq!(timeline.check_handshake(foreign).unwrap_err().to_string(), "this is not a samestep handshake");
    }
    assert_eq!(timeline.join(&handshake).unwrap_err().to_string(), "this is not a samestep transfer");
    let newer = timeline.check_handshake(&forged(&handshake, |bytes| bytes[8] = 2)).unwrap_err();
    assert_eq!(newer.to_string(), "the handshake has format version 2, but this samestep reads up to 1");
    for length in 1..handshake.len() {
        assert!(matches!(
            timeline.check_handshake(&handshake[..length]),
            Err(RollbackError::Engine(samestep::Error::Damaged { .. }))
        ));
    }
    let overlong = timeline.check_handshake(&forged(&handshake, |bytes| bytes.resize(1 << 16, 0))).unwrap_err();
    assert_eq!(overlong.to_string(), "the handshake is damaged: it is longer than the limit");
}
