//! Any bytes can be played, surveyed, cut and compared as a recording, or give an error.

#![no_main]

use std::sync::LazyLock;

use libfuzzer_sys::fuzz_target;
use samestep::Tick;
use samestep_fuzz::script::Yard;
use samestep_fuzz::script::soundness::assert_sound;
use samestep_fuzz::seeds;
use samestep_replay::PlayOptions;
use samestep_replay::diff::{Options, Source, compare};
use samestep_replay::recording::{self, Detail, GameData, Playback, Recorder, Recording};

static SOUND: LazyLock<Vec<u8>> = LazyLock::new(|| record(0));

fn record(seed: u64) -> Vec<u8> {
    let (mut world, detail) = (Yard::HOME.world(), [Detail::States, Detail::Bodies, Detail::Hashes][seed as usize % 3]);
    let options = recording::Options::default().detail(detail).keyframe_interval(4);
    let recorder = Recorder::attach(&mut world, Vec::new(), &options).unwrap();
    for (tick, commands) in seeds::commands(&seeds::script(seed / 3, 20)).chunks(2).enumerate() {
        commands.iter().for_each(|command| drop(world.apply(command)));
        world.step().unwrap();
        recorder.set_game_data(GameData::default().with_bytes([1, 2]).with_value("score", &(tick, "text")));
        recorder.mark("goal");
    }
    recorder.finish().unwrap()
}

fn read(mut recording: Recording) -> Result<(), recording::Error> {
    let (first, last) = (recording.first_tick(), recording.last_tick());
    let middle = Tick(first.0.midpoint(last.0));
    drop((recording.survey(), recording.markers()));
    drop(recording.verify(&PlayOptions::default(), |_| ()));
    let mut playback = Playback::new(recording, &PlayOptions::default())?;
    drop((playback.bodies(middle), playback.cut(middle..=last, Vec::new())));
    for tick in [first, middle, last] {
        playback.seek(tick).map(assert_sound).ok();
        playback.backward().ok();
    }
    Ok(())
}

fuzz_target!(init: seeds::plant("recording", (0..45).map(record)), |bytes: &[u8]| {
    drop(Recording::from_bytes(bytes.to_vec()).and_then(read));
    let open = |bytes: &[u8]| Source::from_bytes("recording", bytes.to_vec(), &PlayOptions::default());
    if let [Ok(sound), Ok(own)] = [&SOUND[..], bytes].map(open) {
        drop(compare([sound, own], &Options::default().tolerance(0.01), |_| ()));
    }
});
