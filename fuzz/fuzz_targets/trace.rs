//! Any bytes can be read as a trace and compared with a sound one, or give an error.

#![no_main]

use std::sync::LazyLock;

use libfuzzer_sys::fuzz_target;
use samestep_fuzz::seeds;
use samestep_replay::diff::{Source, compare};
use samestep_replay::{PlayOptions, Scene, ScenePlayer, trace};

static SCENE: LazyLock<Scene> = LazyLock::new(|| Scene::from_toml(SCENE_TEXT).unwrap());
static SOUND: LazyLock<Vec<u8>> = LazyLock::new(|| trace_of(player()));

const SCENE_TEXT: &str = "
steps = 6
body = [{ name = 'a', shape = { sphere = 1 } }, { shape = { sphere = 1 }, position = [3, 0, 0], spawn = 2 }]
action = [{ tick = 4, body = 'a', remove = true }]
";

fn player() -> ScenePlayer<'static> {
    ScenePlayer::new(&SCENE, &PlayOptions::default()).unwrap()
}

fn trace_of(mut player: ScenePlayer<'_>) -> Vec<u8> {
    let mut writer = trace::Writer::new(Vec::new(), player.scene()).unwrap();
    for _ in 0..=SCENE.steps() {
        writer.write(player.world()).unwrap();
        player.advance().unwrap();
    }
    writer.finish().unwrap()
}

fuzz_target!(init: seeds::plant("trace", [SOUND.clone()].into_iter().chain(seeds::from_scenes(trace_of))), |bytes: &[u8]| {
    drop(trace::verify(&SCENE, &PlayOptions::default(), bytes, |_| ()));
    let open = |bytes: &[u8]| Source::from_bytes("trace", bytes.to_vec(), &PlayOptions::default());
    if let [Ok(sound), Ok(own), Ok(again), Ok(once_more)] = [&SOUND[..], bytes, bytes, bytes].map(open) {
        drop(compare([sound, own], &Default::default(), |_| ()));
        assert!(!compare([again, once_more], &Default::default(), |_| ()).is_ok_and(|report| report.differs()));
    }
});
