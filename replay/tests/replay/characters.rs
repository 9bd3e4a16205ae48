//! Characters in scene files and tables.

use std::collections::BTreeSet;

use samestep::math::Vec3;
use samestep::{BodyId, BodyKind};
use samestep_replay::{PlayOptions, Scene};

use crate::{assert_refused, golden, play};

#[test]
fn a_character_follows_the_bodies_and_stands_against_gravity() {
    let text =
        "gravity = [0, 0, -9.81]\ncharacter = [{ name = 'hero' }]\nbody = [{ shape.sphere = 1, position = [9, 0, 0] }]";
    let scene = Scene::from_toml(text).unwrap();
    let world = scene.start(&PlayOptions::default()).unwrap();
    let hero = world.character(BodyId::from_key(1)).unwrap();
    assert_eq!((scene.names(), hero.radius(), hero.height()), (&["#0".to_owned(), "hero".to_owned()][..], 0.3, 1.8));
    assert!((hero.up() - Vec3::Z).length() < 1e-6);
}

#[test]
fn a_resize_that_finds_no_room_is_skipped() {
    let text = "steps = 3\nbody = [{ kind = 'static', position = [0, 3, 0], shape.box = [2, 2, 2] }]
        character = [{ name = 'hero' }]\naction = [{ body = 'hero', resize = { radius = 0.3, height = 2.5 } }]";
    play(&Scene::from_toml(text).unwrap(), PlayOptions::default(), |world| {
        assert_eq!(world.character(BodyId::from_key(1)).unwrap().height(), 1.8);
    });
}

#[test]
fn faults_name_the_character_and_the_key() {
    let with = |keys: &str| format!("[[character]]\nname = 'hero'\n{keys}");
    assert_refused(&with("step_height = -0.1"), &[":3:", "character \"hero\"", "step_height"]);
    assert_refused(&with("max_slope_degrees = 90"), &[":3:", "0 to 85"]);
    assert_refused(&with("height = 0.5"), &[":3:", "twice the radius"]);
    assert_refused(&with("[[body]]\nname = 'hero'\nshape.sphere = 1"), &["hero"]);
    assert_refused(&with("[[action]]\nbody = 'hero'\ncrouch = true"), &["a height, or false"]);
    assert_refused("[[body]]\nshape.sphere = 1\n[[action]]\nbody = '#0'\nwalk = [1, 0, 0]", &["is not a character"]);
}

#[test]
fn the_golden_scene_has_every_footing_and_a_squeeze() {
    let mut seen = BTreeSet::new();
    play(&golden::scene("characters.toml"), PlayOptions::default(), |world| {
        for body in world.bodies().filter(|body| body.kind() == BodyKind::Character) {
            let character = world.character(body.id()).unwrap();
            seen.insert(format!("{:?}", character.footing()));
            seen.extend(character.is_squeezed().then(|| "Squeezed".to_owned()));
        }
    });
    assert_eq!(Vec::from_iter(seen), ["Airborne", "Grounded", "Squeezed", "Steep"]);
}
