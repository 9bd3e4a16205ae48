//! A cut, damaged, foreign or newer file gets a clear error, or plays as far as it is sound and says so.

use samestep::math::Random;
use samestep_replay::diff::{self, Source};
use samestep_replay::recording::{Error, MAX_BLOCK_BYTES};

use super::forge::{HEAD, blocks, forged};
use super::*;
use crate::golden;

fn sample(detail: Detail) -> (Vec<u8>, Vec<Snapshot>) {
    record_scene(&golden::scene("saved/sample.toml"), at(detail).keyframe_interval(20), 0)
}

fn verify(bytes: Vec<u8>) -> Result<Option<samestep_replay::trace::Difference>, Error> {
    Recording::from_bytes(bytes)?.verify(&Default::default(), |_| ())
}

#[test]
fn every_beginning_of_a_file_plays_as_far_as_it_goes() {
    let (bytes, states) = sample(Detail::Hashes);
    let mut reached = Vec::new();
    for length in 1..bytes.len() {
        let recording = match Recording::from_bytes(bytes[..length].to_vec()) {
            Err(Error::Cut(_)) if reached.is_empty() => continue,
            opened => opened.unwrap(),
        };
        assert!(matches!(recording.flaw(), Some(Error::Cut(_))), "{length}: {:?}", recording.flaw());
        reached.push(recording.last_tick().0);
        assert_plays(&bytes[..length], &states[recording.last_tick().0 as usize..][..1]);
    }
    reached.dedup();
    assert_eq!(reached, [0, 20, 40, 50]);
    assert!(matches!(verify(bytes[..bytes.len() - 1].to_vec()), Err(Error::Cut(_))));
}

#[test]
fn a_flipped_bit_anywhere_is_damage_and_never_a_difference() {
    let (bytes, _) = sample(Detail::Hashes);
    for place in 0..bytes.len() {
        let mut damaged = bytes.clone();
        damaged[place] ^= 1 << (place % 8);
        match (place, verify(damaged)) {
            (1..8, Err(Error::Foreign)) | (0 | 8..12, Err(Error::Mangled)) => {}
            (12..16, Err(Error::Newer(_))) | (16.., Err(Error::Damaged(_))) => {}
            (_, outcome) => panic!("byte {place}: {outcome:?}"),
        }
    }
}

#[test]
fn damage_in_the_middle_spoils_only_its_own_part() {
    let states = states(200, |_| ());
    let mut bytes = record(&states, &at(Detail::Bodies));
    // The header, and then blocks of entries and keyframes: 0, K0, 1–30, 31–50, K50, 51–80.
    let spoilt = blocks(&bytes)[6].start;
    bytes[spoilt + 5] ^= 1;
    assert_plays(&bytes, &[&states[..=50], &states[100..]].concat());
    assert!(matches!(playback(&bytes).seek(Tick(60)), Err(Error::Damaged(offset)) if offset == spoilt as u64));
    let survey = open(&bytes).survey();
    assert!(matches!((survey.last_sound_tick, survey.flaw), (Some(Tick(50)), Some(Error::Damaged(_)))));
}

#[test]
fn a_damaged_first_keyframe_spoils_only_the_ticks_before_the_next() {
    let states = states(130, |_| ());
    let sound = record(&states, &at(Detail::Bodies));
    let keyframe = blocks(&sound).remove(2);
    for place in [keyframe.start + 5, keyframe.end - 1] {
        let mut bytes = sound.clone();
        bytes[place] ^= 1;
        assert_plays(&bytes, &states[50..]);
        assert!(matches!(playback(&bytes).seek(Tick(49)), Err(Error::Damaged(_))));
        assert_verifies(&playback(&bytes).cut(Tick(50)..=Tick(130), Vec::new()).unwrap().0);
        let survey = open(&bytes).survey();
        assert_eq!((survey.keyframes, survey.last_sound_tick, survey.flaw.is_some()), (3, Some(Tick(0)), true));
    }
}

#[test]
fn what_a_crash_leaves_after_the_last_block_is_passed_over() {
    let (bytes, states) = sample(Detail::Bodies);
    let last = blocks(&bytes).pop().unwrap().start;
    let (padded, trailing) = ([&bytes[..last], &[0; 4096]].concat(), [&bytes[..], b"\n"].concat());
    assert!(matches!(open(&padded).flaw(), Some(Error::Damaged(_))));
    assert!(matches!(open(&trailing).flaw(), Some(Error::Trailing(end)) if *end == bytes.len() as u64));
    assert_plays(&padded, &states);
    assert_plays(&trailing, &states);
}

#[test]
fn a_file_that_was_saved_as_text_is_named_as_such() {
    let (bytes, states) = sample(Detail::Hashes);
    let unix = Vec::from_iter(bytes.iter().copied().filter(|&byte| byte != b'\r'));
    let wide = |bytes: &[u8]| Vec::from_iter([0xff, 0xfe].into_iter().chain(bytes.iter().flat_map(|&byte| [byte, 0])));
    for file in [unix, wide(&bytes), [b"\xef\xbb\xbf", &bytes[..]].concat(), wide(&states[0].to_bytes())] {
        let refusal = samestep_replay::diff::Source::from_bytes("file", file, &Default::default()).unwrap_err();
        crate::assert_mentions(refusal, &["as text", "binary"]);
    }
}

#[test]
fn foreign_and_newer_files_are_named_as_such() {
    let (mut bytes, states) = sample(Detail::Hashes);
    for foreign in [Vec::new(), b"steps = 3".to_vec(), states[0].to_bytes()] {
        assert!(matches!(Recording::from_bytes(foreign), Err(Error::Foreign)));
    }
    bytes[12] = 2;
    crate::assert_mentions(Recording::from_bytes(bytes).err().unwrap(), &["format version 2", "up to 1"]);
}

#[test]
fn no_length_in_a_head_is_believed() {
    let (bytes, _) = sample(Detail::Bodies);
    for block in blocks(&bytes) {
        for (field, length) in [12, 16]
            .into_iter()
            .flat_map(|field| [1 << 24, MAX_BLOCK_BYTES as u32, u32::MAX].map(|length| (field, length)))
        {
            let file = forged(&bytes, &block, |block| block[field..field + 4].copy_from_slice(&length.to_le_bytes()));
            let memory = allocation_counter::measure(|| assert!(matches!(verify(file), Err(Error::Damaged(_)))));
            assert!(memory.bytes_max < 1 << 20, "{} bytes", memory.bytes_max);
        }
    }
}

#[test]
fn forged_blocks_neither_panic_nor_take_memory() {
    let ((bytes, _), mut random) = (sample(Detail::States), Random::new(6));
    for block in blocks(&bytes) {
        for round in 0..60 {
            let place = random.range(0..if round < 12 { HEAD } else { block.len() } as u32) as usize;
            let file = forged(&bytes, &block, |block| {
                // A run of high bytes makes a varint as large as can be.
                let count = if round % 2 == 0 { 1 } else { 4.min(block.len() - place) };
                block[place..place + count].fill(if count == 1 { random.range(0..256_u32) as u8 } else { 0xff });
            });
            let memory = allocation_counter::measure(|| use_in_every_way(&file, &bytes));
            assert!(memory.bytes_max < 8 << 20, "{} bytes for byte {place} of {block:?}", memory.bytes_max);
        }
    }
}

fn use_in_every_way(file: &[u8], original: &[u8]) {
    let options = Default::default();
    if let [Ok(a), Ok(b)] = [file, original].map(|bytes| Source::from_bytes("", bytes.to_vec(), &options)) {
        let _ = diff::compare([a, b], &diff::Options::default().tolerance(Some(0.1)), |_| ())
            .map(|report| report.to_string());
    }
    let Ok(mut playback) = Recording::from_bytes(file.to_vec()).and_then(|opened| Playback::new(opened, &options))
    else {
        return;
    };
    let _ = (playback.recording_mut().survey(), playback.recording_mut().verify(&options, |_| ()));
    let _ = (playback.bodies(Tick(33)), playback.cut(Tick(17)..=Tick(44), Vec::new()), playback.backward());
}
