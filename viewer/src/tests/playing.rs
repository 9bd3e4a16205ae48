//! What a user can do to a scene.

use eframe::egui::{Event, Key, Modifiers};
use samestep::math::{Position, Vec3};
use samestep_replay::recording::{Playback, Recording};

use super::*;
use crate::appearance::MARKED;

fn drag(it: &mut Harness, body: BodyId, goal: Position) {
    let (from, to) = (it.place_of(body), it.project(goal));
    it.set_button(from, true);
    it.frame([Event::PointerMoved(to)]);
    it.wait(60);
    assert!(it.place_of(body).distance(to) < 0.5 * from.distance(to), "{:?}", it.position(body));
    it.set_button(to, false);
}

#[test]
fn what_is_dragged_and_thrown_can_be_scrubbed_through_and_is_all_recorded() {
    let mut it = Harness::of_scene(YARD);
    it.seek(50);
    drag(&mut it, CRATE, [0.0, 3.0, 0.0_f32].into());
    it.wait(90);
    assert!(it.position(CRATE)[1] < 0.9 && it.still().state().joints().count() == 0);

    let ball = it.still().body(BALL).unwrap().position();
    it.frame([Event::PointerMoved(it.place_of(BALL))]);
    it.tap(Key::T);
    it.wait(60);
    it.press(Key::Space);
    assert!((it.still().body(BALL).unwrap().position() - ball).length() > 0.05);
    assert!(it.mentions("thrown at ") && it.mentions("grab crate"));
    let (end, hash) = (it.still().tick, it.still().state().hash());
    assert!(end > Tick(200));

    it.seek(40);
    assert_eq!(it.row("hash"), [hash_at(YARD, 40)]);
    it.press(Key::End);
    assert_eq!(it.still().state().hash(), hash);

    // Going to the gallery loses none of it.
    it.press(Key::G);
    let mut recording = Recording::from_bytes(it.viewer.record(Vec::new()).unwrap()).unwrap();
    let markers = recording.markers().unwrap();
    assert_eq!((&markers[0], markers[1].1.as_str()), (&(Tick(51), "grab crate".to_owned()), "throw"));
    assert_eq!(recording.entry(Tick(51)).unwrap().queries()[0].hit.unwrap().collider.body(), CRATE);
    assert_eq!(Playback::new(recording, &Default::default()).unwrap().seek(end).unwrap().hash(), hash);
}

#[test]
fn acting_in_the_past_replaces_the_future_and_lets_go_of_what_was_held_then() {
    let mut it = Harness::of_scene(YARD);
    drag(&mut it, CRATE, [0.0, 3.0, 0.0_f32].into());
    it.tap(Key::T);
    it.wait(5);
    it.seek(30);
    assert_eq!(it.still().state().joints().count(), 1);
    it.tap(Key::T);
    it.wait(100);
    assert_eq!(it.still().state().joints().count(), 0);
    assert_eq!(Vec::from_iter(it.texts().into_iter().filter(|text| text.starts_with("thrown at"))), ["thrown at 30"]);
}

#[test]
fn a_soft_body_is_dragged_by_a_particle() {
    let jelly = "soft_body = [{ name = 'jelly', position = [2, 0.6, 0], mass = 5, block = { size = [1, 1, 1], particles = [3, 3, 3] } }]";
    let mut it = Harness::of_scene(&format!("{YARD}{jelly}"));
    let jelly = it.still().roster.find("jelly").unwrap();
    drag(&mut it, jelly, [2.0, 3.0, 0.0_f32].into());
    it.wait(5);
    assert_eq!(it.still().state().soft_body(jelly).unwrap().pins().len(), 0);
}

#[test]
fn the_keys_steer_a_character_away_from_the_camera_and_a_car_forwards() {
    let cast = "character = [{ name = 'hero', position = [-3, 0, 0] }]\nvehicle = [{ name = 'car', preset = 'car', position = [10, 1, 0] }]";
    let mut it = Harness::of_scene(&format!("{YARD}{cast}"));
    let [hero, car] = ["hero", "car"].map(|name| it.still().roster.find(name).unwrap());
    let velocity = |it: &Harness, body| it.still().body(body).unwrap().velocity();
    it.tap(Key::Enter);
    it.set_key(Key::W, true);
    it.wait(40);
    let ahead = it.desk().rig.camera.ray([0.0; 2]);
    assert!((velocity(&it, hero) - Vec3::new(ahead.x, 0.0, ahead.z).normalize_or_zero() * 4.5).length() < 0.05);
    it.modifiers = Modifiers::SHIFT;
    it.until(|it| it.position(hero)[1] > 0.8);
    it.modifiers = Modifiers::NONE;
    it.tap(Key::Enter);
    it.set_key(Key::W, false);
    it.wait(120);
    assert!(velocity(&it, hero).length() < 0.05, "one who is let go stops");

    it.click_text("car");
    it.click_text("Steer");
    it.set_key(Key::W, true);
    it.wait(60);
    assert!(velocity(&it, car).z < -2.0);
    it.set_key(Key::D, true);
    it.wait(40);
    assert!(velocity(&it, car).x > 0.5);
}

#[test]
fn a_saved_scene_is_shown_at_the_same_tick_and_a_broken_one_leaves_the_old_with_its_error() {
    let mut it = Harness::of_scene(YARD);
    it.seek(20);
    it.select(BALL);
    let path = it.scene.as_ref().unwrap().1.clone();
    std::fs::write(&path, YARD.replace("position = [4", "posiiton = [4") + "\n").unwrap();
    it.until(|it| it.mentions("scene.toml:6:22") && it.mentions("the nearest is \"position\""));
    it.assert_shows(&hash_at(YARD, 20));

    // The ball's id changes too.
    let changed = YARD.replace("[4, 3, 0]", "[7, 3, 0]").replace("{ name = \"crate\"", "# ");
    std::fs::write(&path, &changed).unwrap();
    it.until(|it| it.mentions("Reloaded scene.toml"));
    it.settle();
    it.assert_shows(&hash_at(&changed, 20));
    assert!(it.row("position.x") == ["7"] && !it.mentions("nearest"));
}

#[test]
fn the_rollback_switch_colours_only_what_a_misprediction_reaches() {
    let cube =
        |name: &str, x: u32, y: f32| format!("{{ name = '{name}', position = [{x}, {y}, 0], shape.box = [1, 1, 1] }},");
    let others = String::from_iter((0..8).map(|index| cube(&format!("other {index}"), 8 + 3 * index, 0.5)));
    let text = YARD.replace("\n]", &format!("{}{others}]\nsleep = false", cube("lid", 0, 1.5)));
    let mut it = Harness::of_scene(&text);
    it.seek(100);
    assert!(it.row("solve")[0].ends_with(" µs") && !it.texts().contains(&"graft"));
    it.click_text("lid");
    it.click_text("Rollback");
    it.settle();
    assert_eq!((it.row("simulated again"), it.row("after the rollback")), (vec!["2 bodies"], vec!["the same bits"]));
    assert!(it.colour_of(CRATE) == MARKED && it.colour_of(BALL) != MARKED);
    assert!(it.row("graft")[0].ends_with(" µs"));
    it.assert_shows(&hash_at(&text, 100));
}
