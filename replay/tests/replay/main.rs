//! The library's tests, in one binary so that they link once.

mod golden;
mod meshes;
mod playing;
mod scenes;
mod traces;

use samestep::{Digest, World};
use samestep_replay::{Options, Player, Scene};

/// Shows `watch` every tick of a scene from 0, and returns the player at its end.
fn play<'a>(scene: &'a Scene, options: Options, mut watch: impl FnMut(&World)) -> Player<'a> {
    let mut player = Player::new(scene, &options).unwrap();
    watch(player.world());
    for _ in 0..scene.steps() {
        player.advance().unwrap();
        watch(player.world());
    }
    player
}

fn final_hash(scene: &Scene) -> Digest {
    play(scene, Options::default(), |_| ()).world().hash()
}

#[track_caller]
fn assert_mentions(message: impl ToString, words: &[&str]) {
    let message = message.to_string();
    for word in words {
        assert!(message.contains(word), "{word:?} is not in {message:?}");
    }
}
