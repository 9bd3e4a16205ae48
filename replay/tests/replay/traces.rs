//! A trace names the first tick and the bodies that differ, and no harm to the file passes for a difference.

use samestep::{SIMULATION_VERSION, Tick};
use samestep_replay::trace::{self, Difference, Error, VerifyError};
use samestep_replay::{PlayOptions, Scene};

use crate::play;

const SCENE: &str = "steps = 12
body = [
    { name = 'post', kind = 'static', position = [0, 0, 9], shape.sphere = 1 },
    { name = 'a', shape.sphere = 1 },
    { name = 'late', position = [9, 0, 0], spawn = 3, shape.sphere = 1 },
    { name = 'b', position = [-9, 0, 0], shape.sphere = 1 },
]
action = [{ tick = 5, body = 'b', velocity = [1, 0, 0] }, { tick = 7, body = 'a', remove = true }]";

fn record(toml: &str) -> Vec<u8> {
    let scene = Scene::from_toml(toml).unwrap();
    let mut writer = trace::Writer::new(Vec::new(), &scene).unwrap();
    play(&scene, PlayOptions::default(), |world| writer.write(world).unwrap());
    writer.finish().unwrap()
}

fn verify(toml: &str, trace: &[u8]) -> Result<Option<Difference>, VerifyError> {
    let scene = Scene::from_toml(toml).unwrap();
    trace::verify(&scene, &PlayOptions::default().threads(1), trace, |_| ())
}

#[track_caller]
fn refusal(trace: &[u8]) -> Error {
    match verify(SCENE, trace) {
        Err(VerifyError::Trace(error)) => error,
        other => panic!("{other:?}"),
    }
}

/// A file with sound framing around any records, made as `docs/formats.md` describes.
fn framed(records: &[&[u8]]) -> Vec<u8> {
    let mut file = b"\x89SSTRACE\r\n\x1a\n\x01\0\0\0".to_vec();
    for record in records {
        file.extend((record.len() as u32).to_le_bytes());
        file.extend(*record);
        file.extend(&blake3::hash(&file).as_bytes()[..4]);
    }
    file
}

#[test]
fn the_first_difference_is_named() {
    let trace = record(SCENE);
    let after = |old, new| verify(&SCENE.replace(old, new), &trace).unwrap();
    let bodies = |tick, name: &str| Some(Difference::Bodies(Tick(tick), vec![name.to_owned()]));
    assert_eq!(verify(SCENE, &trace).unwrap(), None);
    assert_eq!(after("[1, 0, 0]", "[1.0000001, 0, 0]"), bodies(6, "b"));
    assert_eq!(after("spawn = 3", "spawn = 4"), bodies(3, "late"));
    assert_eq!(after("tick = 7", "tick = 9"), bodies(8, "a"));
    assert_eq!(after("steps = 12", "steps = 12\nsubsteps = 5"), Some(Difference::World(Tick(0))));
    assert_eq!(after("'late'", "'later'"), Some(Difference::Names(2)));
    assert_eq!(after("12", "13"), Some(Difference::TraceIsShorter(Tick(13))));
    assert_eq!(after("12", "11"), Some(Difference::TraceIsLonger(Tick(11))));
}

#[test]
fn bodies_at_rest_cost_nothing() {
    let length = |steps, bodies| {
        record(&format!("steps = {steps}\n{}", "[[body]]\nkind = 'static'\nshape.sphere = 1\n".repeat(bodies))).len()
    };
    assert_eq!(length(20, 50) - length(10, 50), length(20, 1) - length(10, 1));
}

#[test]
fn every_cut_is_noticed() {
    let trace = record(SCENE);
    for length in 1..trace.len() {
        assert!(matches!(refusal(&trace[..length]), Error::Cut(_)), "cut to {length} bytes");
    }
}

#[test]
fn every_flipped_bit_is_noticed() {
    let mut trace = record(SCENE);
    for place in 0..trace.len() {
        trace[place] ^= 1 << (place % 8);
        refusal(&trace);
        trace[place] ^= 1 << (place % 8);
    }
    trace.push(0);
    assert!(matches!(refusal(&trace), Error::Trailing(end) if end + 1 == trace.len() as u64));
    trace.retain(|&byte| byte != b'\r');
    assert!(matches!(refusal(&trace), Error::Mangled));
}

#[test]
fn foreign_and_newer_files_are_told_apart() {
    assert!(matches!(refusal(b""), Error::Foreign));
    assert!(matches!(refusal(SCENE.as_bytes()), Error::Foreign));
    let mut trace = record(SCENE);
    trace[12] += 1;
    assert!(matches!(refusal(&trace), Error::Newer(2)));
}

#[test]
fn another_simulation_version_opens_but_does_not_verify() {
    let other = SIMULATION_VERSION + 1;
    let trace = framed(&[&postcard::to_stdvec(&(0_u32, other, vec!["a"])).unwrap(), &[2]]);
    assert_eq!(trace::Reader::new(&trace[..]).unwrap().names(), ["a"]);
    assert!(matches!(verify(SCENE, &trace), Err(VerifyError::SimulationVersion(version)) if version == other));
}

#[test]
fn a_sound_checksum_does_not_vouch_for_a_count_or_an_index() {
    let four_billion_names = [0, 1, 0xff, 0xff, 0xff, 0xff, 0x0f];
    assert!(matches!(refusal(&framed(&[&four_billion_names])), Error::Damaged(16)));

    let (no_names, first_body_gone) = ([0, 1, 0], [1, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0]);
    let trace = framed(&[&no_names, &first_body_gone]);
    assert!(matches!(trace::Reader::new(&trace[..]).unwrap().next_tick(), Err(Error::Damaged(27))));
}
