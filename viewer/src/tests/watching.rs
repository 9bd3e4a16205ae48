//! The timeline, the selection and the camera, on one file.

use eframe::egui::{Event, Key, Modifiers, vec2};
use samestep::{Probe, Shape};

use super::*;
use crate::Layer;
use crate::draw::Instance;
use crate::ui::VIEWPORT;

#[test]
fn scrubbing_and_stepping_either_way_show_the_ticks_of_a_plain_run() {
    let folder = tempfile::tempdir().unwrap();
    let options = recording::Options::default().keyframe_interval(50);
    let replay = record(folder.path().join("yard.replay"), YARD, options, |_, _| ());
    for mut it in [Harness::of_scene(YARD), Harness::open(&[replay], Some(Tick(0)))] {
        let assert_at = |it: &Harness, tick| {
            it.assert_shows(&format!("of 200, {:.2} s", tick as f64 / 60.0));
            assert_eq!(it.row("hash"), [hash_at(YARD, tick)]);
        };
        it.set_button(it.place_of_tick(150), true);
        for tick in [150, 20, 37] {
            it.frame([Event::PointerMoved(it.place_of_tick(tick))]);
            it.settle();
            assert_at(&it, tick);
        }
        it.set_button(it.place_of_tick(37), false);
        for (key, tick) in
            [(Key::ArrowLeft, 36), (Key::ArrowRight, 37), (Key::End, 200), (Key::ArrowRight, 200), (Key::Home, 0)]
        {
            it.press(key);
            assert_at(&it, tick);
        }
        for (button, tick) in [("-1", 0), ("+1", 1), ("⏭", 200), ("-1", 199)] {
            it.click_text(button);
            it.settle();
            assert_at(&it, tick);
        }
    }
}

#[test]
fn playing_keeps_to_its_speed_and_stops_at_the_end() {
    let mut it = Harness::of_scene(YARD);
    (0..2).for_each(|_| it.press(Key::ArrowDown));
    it.assert_shows("0.25×");
    let mut playhead = it.desk().session.playhead;
    playhead.is_playing = true;
    (0..64).for_each(|_| playhead.advance(1.0 / 32.0, 60.0, true));
    assert_eq!(playhead.tick, Tick(30));
    // A worker that is far behind is asked for a tenth of a second more, and not for all that it owes.
    playhead.advance(100.0, 60.0, false);
    playhead.advance(0.0, 60.0, true);
    assert_eq!(playhead.tick, Tick(32));

    (0..5).for_each(|_| it.press(Key::ArrowUp));
    it.click_text("▶");
    it.until(|it| it.still().tick == Tick(200));
    it.settle();
    it.assert_shows("▶");
    assert_eq!(it.row("hash"), [hash_at(YARD, 200)]);
}

#[test]
fn a_seek_that_would_never_end_leaves_the_window_working() {
    let endless = YARD.replace("steps = 200", "steps = 1_000_000_000\nsleep = false");
    let mut it = Harness::of_scene(&endless);
    it.tap(Key::End);
    it.until(|it| it.mentions("Going to tick 1000000000"));
    it.click_text("crate");
    it.frame([]);
    assert_eq!((it.still().tick, it.row("position.y")), (Tick(0), vec!["0.5"]));
    [Key::Home, Key::ArrowRight, Key::Escape].into_iter().for_each(|key| it.press(key));
    assert_eq!(it.row("hash"), [hash_at(&endless, 1)]);
}

#[test]
fn a_click_shows_a_bodys_fields_hash_contacts_and_plot() {
    let mut it = Harness::of_scene(YARD);
    it.seek(30);
    it.select(BALL);
    let (speed, height) =
        (it.row("velocity.y")[0].parse::<f64>().unwrap(), it.row("position.y")[0].parse::<f64>().unwrap());
    assert!((speed + 9.81 / 2.0).abs() < 1e-3 && (height - (3.0 - 9.81 / 8.0)).abs() < 0.02, "{speed} {height}");
    assert_eq!(it.row("hash"), [format!("{:.24}", it.still().body(BALL).unwrap().hash())]);
    assert_ne!(it.instances_at(BALL)[0].finish & Instance::OUTLINE, 0);
    it.assert_shows("It touches nothing.");
    it.assert_shows("position.y of ball");
    assert!(it.mentions(" to 3"), "{:?}", it.texts());

    it.click_text("speed");
    it.settle();
    it.assert_shows("speed of ball");
    it.assert_shows(&format!("{:.2}", -speed));

    // The crate sleeps, and the floor bears a tonne for a sixtieth of a second.
    it.seek(100);
    it.select(CRATE);
    let contact =
        it.row("floor")[0].strip_prefix("4 pt, ").unwrap().strip_suffix(" N·s").unwrap().parse::<f64>().unwrap();
    assert!((contact - 9810.0 / 60.0).abs() < 1.0, "{contact}");
}

#[test]
fn a_plot_far_from_zero_tells_its_ends_apart() {
    let mut it = Harness::of_scene(
        "steps = 60\ngravity = [0, 0, 0]\nsleep = false\n\
         body = [{ name = 'mote', position = [0, 5000.5, 0], velocity = [0, 0.002, 0], shape.sphere = 1 }]",
    );
    it.click_text("mote");
    it.settle();
    it.assert_shows("5000.50000 to 5000.50200");
}

#[test]
fn a_search_selects_by_name_and_its_letters_are_no_shortcuts() {
    let mut it = Harness::of_scene(&YARD.replace("\"ball\"", r#""<b>Big\u0000\ngall""#));
    it.press(Key::Slash);
    it.tap(Key::G);
    it.frame([Event::Text("GALL".to_owned())]);
    it.press(Key::Enter);
    it.assert_shows("1 of 3 bodies");
    assert!(!it.mentions("crate"));
    assert_eq!(it.desk().title(), "scene.toml - tick 0 - <b>Big??gall");
}

#[test]
fn keys_go_to_markers_and_events_and_a_layer_shows_the_recorded_queries() {
    let (folder, ball) = (tempfile::tempdir().unwrap(), Shape::sphere(0.1).unwrap());
    let replay = record(folder.path().join("yard.replay"), YARD, Default::default(), |world, recorder| {
        if world.tick() == Tick(120) {
            recorder.mark("goal");
            let probe = Probe::shape(&ball, [0.0, 5.0, 0.0]).along([0.0, -1.0, 0.0], 50.0);
            recorder.note_query(probe, world.query().closest(probe).unwrap());
        }
    });
    let mut it = Harness::open(&[replay], Some(Tick(0)));
    it.assert_shows("goal");
    it.press(Key::M);
    assert_eq!(it.still().tick, Tick(120));

    it.press(Key::Num4);
    assert!(it.packet().lines.is_empty());
    it.press(Key::ArrowRight);
    let path = it.packet().lines[0];
    assert!(path.colour == Layer::Queries.colour() && (path.from[1] - path.to[1] - 3.9).abs() < 0.01, "{path:?}");
    assert_eq!(it.packet().instances.iter().filter(|it| it.finish & Instance::GHOST != 0).count(), 2);

    // 2.5 m of free fall take 42.8 ticks.
    it.seek(10);
    it.select(BALL);
    it.press(Key::V);
    assert_eq!(it.still().tick, Tick(43));
    it.assert_shows("begin: ball, floor");
}

#[test]
fn the_camera_frames_orbits_flies_and_follows() {
    let mut it = Harness::of_scene(&format!("{YARD}action = [{{ tick = 100, shift_origin = [5000, 0, 0] }}]"));
    let (view, start) = (it.rect(VIEWPORT), it.desk().rig.camera);
    let places = [CRATE, BALL].map(|body| it.place_of(body));
    assert!(places.iter().all(|&place| view.contains(place)) && places[0].distance(places[1]) > view.width() / 3.0);

    it.seek(150);
    assert!(it.position(CRATE)[0] < -4999.0 && it.place_of(CRATE).distance(places[0]) < 1.0);
    it.seek(0);

    let sky = view.left_top() + vec2(50.0, 50.0);
    it.set_button(sky, true);
    it.frame([Event::PointerMoved(sky + vec2(50.0, 0.0))]);
    it.set_button(sky + vec2(100.0, 0.0), false);
    let orbited = it.desk().rig.camera;
    assert!(orbited.yaw < start.yaw - 0.2 && (orbited.target - start.target).length() < 0.001);

    it.modifiers = Modifiers::SHIFT;
    it.tap(Key::W);
    it.modifiers = Modifiers::NONE;
    let flown = it.desk().rig.camera.eye() - orbited.eye();
    assert!(flown.normalize_or_zero().dot(orbited.ray([0.0; 2])) > 0.999);

    it.click_text("ball");
    it.press(Key::F);
    it.seek(40);
    assert!(it.place_of(BALL).distance(view.center()) < 0.5);
}

#[test]
fn a_held_arrow_goes_on_stepping_and_a_held_switch_stays_switched() {
    let mut it = Harness::of_scene(YARD);
    for key in [Key::ArrowRight, Key::Num3] {
        (0..4).for_each(|_| it.set_key(key, true));
        it.set_key(key, false);
    }
    it.settle();
    assert_eq!((it.still().tick, it.packet().lines.len()), (Tick(4), 3 * 12));
}
