//! Seeking, in any order, gives the very states that were recorded, or says why it cannot.

use std::io::{self, Cursor, Read, Seek, SeekFrom};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use samestep::Tick;
use samestep_replay::BodyState;
use samestep_replay::recording::{Detail, Error, GameData};
use samestep_replay::trace::Difference;

use super::*;
use crate::{assert_mentions, golden};

/// Between them, the golden scenes have every command and a hook.
#[test]
fn every_golden_scene_replays_and_its_stored_states_are_exact() {
    let mut hook_answers = 0;
    for path in golden::paths().iter().filter(|path| !path.ends_with("crowd.toml")) {
        let scene = Scene::read(path).unwrap();
        let (bytes, states) = record_scene(&scene, at(Detail::States), 0);
        assert_eq!(open(&bytes).verify(&Default::default(), |_| ()).unwrap(), None, "{path:?}");
        let mut playback = playback(&bytes);
        for state in &states {
            let want =
                state.bodies().map(|body| (body.id(), scene.name(body.id()).unwrap().to_owned(), BodyState::of(&body)));
            assert_eq!(
                Vec::from_iter(playback.bodies(state.tick()).unwrap().into_iter().map(|it| (it.id, it.name, it.state))),
                want.collect::<Vec<_>>(),
                "{path:?}, tick {}",
                state.tick()
            );
            hook_answers += playback.recording_mut().entry(state.tick()).unwrap().hook_answers().len();
        }
        assert_eq!(playback.world().tick(), Tick(0));
    }
    assert!(hook_answers > 0);
}

#[test]
fn a_scene_under_rollback_gives_the_same_file() {
    let scene = golden::scene("saved/sample.toml");
    assert!(record_scene(&scene, at(Detail::States), 8).0 == record_scene(&scene, at(Detail::States), 0).0);
}

#[test]
fn seeks_in_any_order_give_the_recorded_states() {
    let states = states(400, |_| ());
    let shuffled: Vec<_> = (0..=400).map(|turn| states[turn * 149 % 401].clone()).collect();
    for options in [
        at(Detail::Hashes),
        Options::default(),
        at(Detail::States).keyframe_interval(1),
        at(Detail::Bodies).keyframe_interval(0),
    ] {
        assert_plays(&record(&states, &options), &shuffled);
    }
}

#[test]
fn a_recording_with_more_keyframes_than_its_index_holds_seeks() {
    let states = states(9000, |_| ());
    let picked = [8999, 1, 4097, 4096, 9000, 8190].map(|tick| states[tick].clone());
    assert_plays(&record(&states, &at(Detail::Hashes).keyframe_interval(2)), &picked);
}

#[test]
fn playing_goes_both_ways_and_stops_at_the_ends() {
    let states = states(400, |_| ());
    let mut playback = playback(&record(&states, &Options::default()));
    for state in &states[1..] {
        assert_eq!(playback.forward().unwrap().unwrap().hash(), state.hash());
    }
    assert!(playback.forward().unwrap().is_none());
    for state in states.iter().rev().skip(1) {
        assert_eq!(playback.backward().unwrap().unwrap().hash(), state.hash());
    }
    assert!(playback.backward().unwrap().is_none());
    assert!(playback.steps_taken() <= 400 + 2 * 400, "{} steps", playback.steps_taken());
    assert_mentions(playback.seek(Tick(401)).unwrap_err(), &["no tick 401", "from 0 to 400"]);
    assert_eq!(playback.world().tick(), Tick(0));
}

/// Counts the bytes that are read.
struct Metered(Cursor<Vec<u8>>, Arc<AtomicUsize>);

impl Read for Metered {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).inspect(|&count| _ = self.1.fetch_add(count, Ordering::Relaxed))
    }
}

impl Seek for Metered {
    fn seek(&mut self, place: SeekFrom) -> io::Result<u64> {
        self.0.seek(place)
    }
}

#[test]
fn a_seek_reads_and_simulates_no_more_in_a_long_recording() {
    let states = states(10_800, |_| ());
    let [short, long] = [540, 10_800].map(|last| {
        let read = Arc::new(AtomicUsize::new(0));
        let input = Metered(Cursor::new(record(&states[..=last], &Options::default())), Arc::clone(&read));
        let mut playback = Playback::new(Recording::new(input).unwrap(), &Default::default()).unwrap();
        assert_eq!(playback.seek(Tick(last as u64 - 1)).unwrap().hash(), states[last - 1].hash());
        assert_eq!(playback.steps_taken(), 179);
        read.load(Ordering::Relaxed)
    });
    assert!(long < short + short / 4, "{short} bytes, and then {long}");
}

#[test]
fn a_branch_plays_on_and_leaves_the_playback_alone() {
    let states = states(100, |_| ());
    let mut playback = playback(&record(&states, &Options::default()));
    playback.seek(Tick(70)).unwrap();
    let [mut same, mut other] = [(); 2].map(|()| playback.branch().unwrap());
    other.remove(FLOOR).unwrap();
    (0..30).for_each(|_| [&mut same, &mut other].into_iter().for_each(advance));
    assert_eq!(same.hash(), states[100].hash());
    assert!(other.body(CRATE).unwrap().position().y < 0);
    assert_eq!(playback.forward().unwrap().unwrap().hash(), states[71].hash());
}

#[test]
fn a_cut_is_the_recording_of_its_range() {
    let scene = golden::scene("saved/sample.toml");
    let (_, states) = record_scene(&scene, Options::default(), 0);
    let write = |states: &[Snapshot]| {
        let mut writer = Writer::new(Vec::new(), &at(Detail::States).keyframe_interval(20).names_of(&scene)).unwrap();
        for state in states {
            let tick = state.tick();
            writer
                .write(
                    Frame::new(state).mark(tick.to_string()).game_data(GameData::default().with_value("tick", &tick)),
                )
                .unwrap();
        }
        writer.finish().unwrap()
    };
    let mut playback = playback(&write(&states));
    for (first, last) in [(7, 47), (0, 50), (20, 40), (33, 33)] {
        let cut = playback.cut(Tick(first)..=Tick(last), Vec::new()).unwrap();
        assert!(cut == (write(&states[first as usize..=last as usize]), Tick(first)), "{first} to {last}");
    }
    assert!(matches!(playback.cut(Tick(9)..=Tick(51), Vec::new()), Err(Error::NoSuchTick { .. })));
    assert!(matches!(playback.cut(Tick(9)..=Tick(8), Vec::new()), Err(Error::Empty)));
}

#[test]
fn bits_that_this_machine_does_not_get_are_never_given_out() {
    let theirs = states(130, flip(70, fall));
    let mut playback = playback(&record(&theirs, &at(Detail::Bodies)));
    assert!(matches!(playback.seek(Tick(72)), Err(Error::Diverged(Tick(70)))));
    assert_eq!(playback.seek(Tick(69)).unwrap().hash(), theirs[69].hash());
    assert!(matches!(playback.forward(), Err(Error::Diverged(Tick(70)))));
    assert_eq!(playback.world().hash(), theirs[69].hash());
    assert_eq!(playback.seek(Tick(111)).unwrap().hash(), theirs[111].hash());

    let (cut, first) = playback.cut(Tick(71)..=Tick(72), Vec::new()).unwrap();
    assert_eq!((first, open(&cut).last_tick()), (Tick(50), Tick(72)));
}

#[test]
fn verifying_names_the_tick_and_the_body_that_the_level_allows() {
    let theirs = states(130, flip(70, fall));
    let verify = |detail, rollback| {
        let options = samestep_replay::PlayOptions::default().rollback(rollback);
        open(&record(&theirs, &at(detail))).verify(&options, |_| ()).unwrap().unwrap()
    };
    assert_eq!(verify(Detail::Hashes, 0), Difference::Checksum(Tick(70)));
    for (detail, rollback) in [(Detail::Bodies, 0), (Detail::States, 3)] {
        assert_eq!(verify(detail, rollback), Difference::Bodies(Tick(70), vec!["ball".to_owned()]));
    }
}

#[test]
fn another_simulation_version_gives_what_is_stored_and_says_what_it_cannot() {
    let states = states(130, |_| ());
    let mut playback = playback(&forge::of_another_version(&record(&states, &at(Detail::States))));
    assert_eq!(playback.recording().simulation_version(), 127);
    for tick in [100, 0, 130] {
        assert_eq!(playback.seek(Tick(tick)).unwrap().hash(), states[tick as usize].hash());
    }
    assert_mentions(playback.seek(Tick(77)).unwrap_err(), &["version 127", "simulate nothing", "tick 50"]);
    let ball = playback.bodies(Tick(77)).unwrap().remove(1);
    assert_eq!(
        (ball.id, ball.name, ball.state),
        (BALL, "ball".to_owned(), BodyState::of(&states[77].body(BALL).unwrap()))
    );
    assert!(matches!(playback.recording_mut().verify(&Default::default(), |_| ()), Err(Error::OtherSimulation { .. })));
    assert_eq!(playback.steps_taken(), 0);
    playback.branch().unwrap().step().unwrap();

    let (cut, first) = playback.cut(Tick(77)..=Tick(110), Vec::new()).unwrap();
    assert_eq!((first, open(&cut).simulation_version()), (Tick(50), 127));
    assert_eq!(super::playback(&cut).bodies(Tick(110)).unwrap(), playback.bodies(Tick(110)).unwrap());
}

#[test]
fn stored_states_know_the_names_of_bodies_that_come_between_keyframes() {
    let mut world = yard();
    let recorder = samestep_replay::recording::Recorder::attach(&mut world, Vec::new(), &at(Detail::States)).unwrap();
    let shot = BodyDef::new(BodyKind::Dynamic, Shape::sphere(0.1).unwrap());
    [shot.clone().name("shot"), shot.clone().key(9), shot].into_iter().for_each(|body| _ = world.spawn(body).unwrap());
    world.set_name(BALL, "globe").unwrap();
    world.remove(CRATE).unwrap();
    (0..3).for_each(|_| world.step().unwrap());
    let bodies = playback(&recorder.finish().unwrap()).bodies(Tick(2)).unwrap();
    assert_eq!(Vec::from_iter(bodies.iter().map(|body| &body.name)), ["floor", "globe", "key 9", "shot", "number 1"]);
}

#[test]
fn stored_states_follow_bodies_that_are_edited_while_they_are_disabled() {
    let mut world = yard();
    let recorder = samestep_replay::recording::Recorder::attach(&mut world, Vec::new(), &at(Detail::States)).unwrap();
    let mut states = Vec::new();
    for tick in 0..6 {
        let spare = world.spawn(BodyDef::new(BodyKind::Dynamic, Shape::sphere(0.1).unwrap()).enabled(false)).unwrap();
        world.set_enabled(BALL, tick < 2).unwrap();
        world.teleport(BALL, [0.0, 9.0 + tick as f32, 0.0], samestep::math::Quat::IDENTITY).unwrap();
        world.step().unwrap();
        (tick == 3).then(|| world.set_velocity(spare, Vec3::X).unwrap());
        recorder.end_tick(&world);
        states.push(world.save());
    }
    let mut playback = playback(&recorder.finish().unwrap());
    for state in &states {
        let stored = playback.bodies(state.tick()).unwrap().into_iter().map(|body| (body.id, body.state));
        assert!(stored.eq(state.bodies().map(|body| (body.id(), BodyState::of(&body)))), "tick {}", state.tick());
    }
}
