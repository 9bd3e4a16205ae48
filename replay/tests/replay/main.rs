//! The library's tests, in one binary so that they link once.

mod actions;
mod characters;
mod colliders;
mod gltf;
mod golden;
mod joints;
mod meshes;
mod oversized;
mod playing;
mod ragdolls;
mod recordings;
mod scenes;
mod soft_bodies;
mod timelines;
mod traces;
mod vehicles;

use samestep::{Digest, Snapshot, World};
use samestep_replay::{PlayOptions, Scene, ScenePlayer};

/// Shows `watch` every tick of a scene from 0, and returns the player at its end.
fn play<'a>(scene: &'a Scene, options: PlayOptions, mut watch: impl FnMut(&World)) -> ScenePlayer<'a> {
    let mut player = ScenePlayer::new(scene, &options).unwrap();
    watch(player.world());
    for _ in 0..scene.steps() {
        player.advance().unwrap();
        watch(player.world());
    }
    player
}

fn final_hash(scene: &Scene) -> Digest {
    play(scene, PlayOptions::default(), |_| ()).world().hash()
}

/// The world at the end of a TOML scene.
fn end_of(toml: &str) -> Snapshot {
    play(&Scene::from_toml(toml).unwrap(), PlayOptions::default(), |_| ()).world().save()
}

#[track_caller]
fn assert_refused(toml: &str, words: &[&str]) {
    assert_mentions(Scene::from_toml(toml).unwrap_err(), words);
}

#[track_caller]
fn assert_mentions(message: impl ToString, words: &[&str]) {
    let message = message.to_string();
    for word in words {
        assert!(message.contains(word), "{word:?} is not in {message:?}");
    }
}
