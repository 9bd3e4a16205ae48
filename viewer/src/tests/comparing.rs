//! Two files together.

use eframe::egui::Key;
use samestep::World;
use samestep_replay::recording::{Detail, Frame, Writer};

use super::*;
use crate::appearance::MARKED;
use crate::draw::Instance;
use crate::{Options, Viewer};

fn pushed(speed: f32) -> String {
    format!("{YARD}action = [{{ tick = 80, body = 'crate', velocity = [{speed:?}, 0, 0] }}]")
}

#[test]
fn a_key_jumps_to_the_first_difference_where_the_body_is_marked_and_its_fields_stand_side_by_side() {
    let folder = tempfile::tempdir().unwrap();
    let ours = write(folder.path(), "a.toml", &pushed(4.0));
    let recorded = |name: &str, speed| record(folder.path().join(name), &pushed(speed), Default::default(), |_, _| ());
    let theirs = recorded("b.replay", 5.0);
    for first in [ours, recorded("a.replay", 4.0)] {
        let mut it = Harness::open(&[&first, &theirs], None);
        it.assert_shows("First difference: tick 81");
        assert_eq!(it.row("differing"), ["0 bodies"]);
        assert_eq!(
            Vec::from_iter(it.instances_at(CRATE).iter().map(|it| it.finish & Instance::GHOST)),
            [0, Instance::GHOST]
        );

        it.press(Key::N);
        assert!(it.desk().title().ends_with("b.replay - tick 81 - crate"));
        assert_eq!(it.row("differing"), ["1 body"]);
        assert!(it.colour_of(CRATE) == MARKED && it.colour_of(BALL) != MARKED);
        // Friction has taken 0.5 g for one tick from each.
        for (shown, start) in it.row("velocity.x").iter().zip([4.0, 5.0]) {
            assert!((shown.parse::<f64>().unwrap() - (start - 0.5 * 9.81 / 60.0)).abs() < 0.01, "{shown}");
        }
        assert_eq!(it.row("mass"), ["1000.0"; 2]);
        it.assert_shows("position.x of crate");
        it.assert_shows("distance from A to B of crate");
        it.assert_shows("16.7 mm");

        // They slide v² / 2μg each, and the ghost is drawn where B's stops.
        it.press(Key::End);
        let own = it.instances_at(CRATE)[0];
        let ghost = it.packet().instances.iter().find(|it| it.finish == Instance::GHOST | Instance::EDGES).unwrap();
        assert!((ghost.position[0] - own.position[0] - (25.0 - 16.0) / 9.81).abs() < 0.02);
    }
}

#[test]
fn files_that_agree_say_so_and_those_that_share_no_tick_are_refused() {
    let folder = tempfile::tempdir().unwrap();
    let replay = record(folder.path().join("a.replay"), YARD, Default::default(), |_, _| ());
    let mut it = Harness::open(&[write(folder.path(), "a.toml", YARD), replay], None);
    it.assert_shows("No difference");
    it.press(Key::N);
    assert_eq!(it.still().tick, Tick(0));

    let late = faulty(folder.path().join("late.replay"), 30..40, Default::default(), 0.0);
    let short = write(folder.path(), "short.toml", "steps = 5");
    let error = Viewer::open(&[short, late], &Options::default()).err().unwrap().to_string();
    assert!(error.contains("has 30 to 39, so they have none in common"), "{error}");
}

#[test]
fn an_endless_scene_is_compared_only_as_far_as_the_other_file_goes() {
    let folder = tempfile::tempdir().unwrap();
    let endless = write(folder.path(), "a.toml", &pushed(4.0).replace("steps = 200", "steps = 1_000_000_000"));
    let it = Harness::open(&[endless, write(folder.path(), "b.toml", &pushed(5.0))], None);
    it.assert_shows("First difference: tick 81");
}

/// The yard on a machine that adds this much to the ball's velocity at tick 25, for no reason that its file gives.
fn faulty(path: PathBuf, ticks: std::ops::Range<u64>, options: recording::Options, fault: f32) -> PathBuf {
    let scene = Scene::from_toml(YARD).unwrap();
    let mut world: World = scene.start(&Default::default()).unwrap();
    let mut writer = Writer::new(File::create(&path).unwrap(), &options.names_of(&scene)).unwrap();
    for tick in 0..ticks.end {
        if ticks.contains(&tick) {
            writer.write(Frame::new(world.state()).commands([], [])).unwrap();
        }
        if tick == 24 && fault != 0.0 {
            world.set_velocity(BALL, world.body(BALL).unwrap().velocity() + samestep::math::Vec3::X * fault).unwrap();
        }
        scene.advance(&mut world).unwrap();
    }
    writer.finish().unwrap();
    path
}

#[test]
fn reports_of_a_desync_that_cannot_be_simulated_here_show_what_each_machine_had() {
    let folder = tempfile::tempdir().unwrap();
    // The first is how `write_desync_report` writes them.
    for (detail, keyframes, caveat) in [
        (Detail::States, 1, None),
        (Detail::States, 0, Some("stored poses")),
        (Detail::Bodies, 0, Some("its keyframe of tick 12")),
    ] {
        let options = recording::Options::default().detail(detail).keyframe_interval(keyframes);
        let ours = faulty(folder.path().join("a.replay"), 7..35, options.clone(), 0.0);
        let mut it = Harness::open(&[ours, faulty(folder.path().join("b.replay"), 12..40, options, 1e-6)], None);
        assert_eq!((it.still().tick, it.desk().session.playhead.last), (Tick(12), Tick(34)));
        it.click_text("First difference: tick 25");
        it.settle();
        assert_eq!(it.still().tick, Tick(25));
        assert_eq!(it.still().sides[1].caveat.is_some(), caveat.is_some());
        assert!(caveat.is_none_or(|caveat| it.mentions(caveat)), "{:?}", it.texts());
        if detail == Detail::States {
            assert_eq!((it.row("velocity.x"), &it.still().differing[..]), (vec!["0.0", "1e-6"], &[BALL][..]));
        } else {
            assert!(it.still().differing.is_empty());
        }
    }
}
