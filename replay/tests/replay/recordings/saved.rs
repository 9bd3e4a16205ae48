//! Every version must open the files in `golden/saved`, whichever simulation version made them. So nothing here
//! depends on a simulation's bits, unless the file is of this build's.

use std::fs;

use samestep::SIMULATION_VERSION;
use samestep::inspect::Value;
use samestep_replay::trace;

use super::*;
use crate::golden;

const NAMES: [&str; 5] = ["ground", "ball", "crate", "pane", "rock"];

/// The file of each format version from 1.
fn saved(kind: &str) -> Vec<Vec<u8>> {
    let files: Vec<_> =
        (1..).map_while(|version| fs::read(golden::folder().join(format!("saved/{kind}.v{version}"))).ok()).collect();
    assert!(!files.is_empty(), "`samestep verify golden --bless` writes the saved {kind}");
    files
}

/// The ball falls from 20 m, through a pane that gives way.
#[track_caller]
fn assert_fallen(tick: u64, height: samestep::math::Fixed) {
    let seconds = tick as f64 / 60.0;
    assert!(
        (height.to_num::<f64>() - (20.0 - 9.81 / 2.0 * seconds * seconds)).abs() < 0.1,
        "{height} m at tick {tick}"
    );
}

#[test]
fn saved_recordings_open() {
    assert_eq!(saved("recording").len(), samestep_replay::recording::FORMAT_VERSION as usize);
    for bytes in saved("recording") {
        let (mut recording, mut playback) = (open(&bytes), playback(&bytes));
        let survey = recording.survey();
        assert!(survey.flaw.is_none() && recording.names().values().take(5).eq(NAMES));
        assert_eq!(
            (survey.ticks, survey.keyframes, survey.shapes, survey.markers),
            (51, 4, 2, vec![(Tick(10), "goal".into())])
        );

        let entries: Vec<_> = (0..=50).map(|tick| recording.entry(Tick(tick)).unwrap()).collect();
        let commands = entries.iter().map(|entry| recording.commands(entry).unwrap());
        let commands = commands.flat_map(|commands| [commands.before_step, commands.after_step].concat());
        assert!(commands.map(|command| command.name()).eq(["SetVelocity", "Spawn", "Remove"]));
        assert!(entries.iter().any(|entry| !entry.hook_answers().is_empty()));
        let data = entries[33].game_data();
        assert_eq!((data.bytes()[0], &data.fields()[0].value), (33, &Value::Integer(3)));

        assert_fallen(47, playback.bodies(Tick(47)).unwrap()[1].state.position.y);
        assert_fallen(40, playback.seek(Tick(40)).unwrap().body(BALL).unwrap().position().y);
        playback.branch().unwrap().step().unwrap();
        if recording.simulation_version() == SIMULATION_VERSION {
            assert_verifies(&bytes);
        }
    }
}

#[test]
fn saved_traces_open() {
    assert_eq!(saved("trace").len(), trace::FORMAT_VERSION as usize);
    for bytes in saved("trace") {
        let mut reader = trace::Reader::new(&bytes[..]).unwrap();
        assert_eq!(reader.names(), NAMES);
        assert_eq!(std::iter::from_fn(|| reader.next_tick().unwrap().map(drop)).count(), 51);
    }
}

#[test]
fn saved_snapshots_and_shapes_open() {
    let mut world = World::new();
    for bytes in saved("snapshot") {
        world.restore(&Snapshot::from_bytes(&bytes).unwrap());
        (0..10).for_each(|_| world.step().unwrap());
        assert_fallen(60, world.body(BALL).unwrap().position().y);
    }
    for bytes in saved("shape") {
        let ramp = Shape::mesh([[0.0, 0.0, 0.0], [0.0, 0.0, 4.0], [4.0, 1.0, 0.0]], [[0, 1, 2]]).unwrap();
        assert_eq!(Shape::from_bytes(&bytes).unwrap().to_bytes(), ramp.to_bytes());
    }
}
