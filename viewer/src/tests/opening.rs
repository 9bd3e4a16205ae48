//! The gallery, and each kind of file.

use std::collections::BTreeSet;

use eframe::egui::Key;
use samestep::{BodyKind, ShapeView};

use super::*;
use crate::model::Exhibit;
use crate::ui::VIEWPORT;
use crate::{Options, Viewer};

#[test]
fn every_scene_of_the_gallery_opens_in_frame_with_all_its_bodies_drawn() {
    let golden = std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../golden")).unwrap();
    assert_eq!(
        Exhibit::all().count(),
        golden.filter(|file| Scene::has_extension(file.as_ref().unwrap().path())).count()
    );
    let mut it = Harness::open(&[""; 0], None);
    for exhibit in Exhibit::all() {
        it.assert_shows(exhibit.description());
        it.click_text(exhibit.name());
        it.tap(Key::Home);
        it.until(|it| !it.desk().session.is_seeking());
        let still = it.still();
        let movers = Vec::from_iter(still.state().bodies().filter(|body| body.kind() != BodyKind::Static));
        let framed = movers.iter().filter(|body| it.desk().rig.camera.project(body.centre_of_mass()).is_some());
        let framed = framed.filter(|body| it.rect(VIEWPORT).contains(it.place_of(body.id()))).count();
        assert!(framed * 3 >= movers.len() * 2, "{}: {framed} of {}", exhibit.name(), movers.len());
        let shapes = still.state().bodies().flat_map(|body| body.colliders()).map(|collider| collider.shape().view());
        assert!(
            it.packet().instances.len() >= shapes.filter(|shape| *shape != ShapeView::Empty).count(),
            "{}",
            exhibit.name()
        );
        it.press(Key::G);
    }
}

#[test]
fn the_gallery_follows_a_vehicle_and_draws_the_joints_of_a_scene_about_them() {
    let mut it = Harness::open(&[""; 0], None);
    for name in ["car", "motorcycle", "tank"] {
        it.click_text(name);
        it.press(Key::Home);
        let followed = it.desk().session.selection.unwrap();
        assert!(it.still().state().vehicle(followed).is_ok());
        let (place, position) = (it.place_of(followed), it.position(followed));
        it.press(Key::End);
        assert!(it.position(followed) != position && it.place_of(followed).distance(place) < 1.0, "{name}");
        it.press(Key::G);
    }
    it.click_text("joints");
    it.press(Key::Home);
    assert!(!it.packet().lines.is_empty());
}

/// The tests of the golden scenes see to it that they have every kind of joint and every command.
#[test]
fn between_them_the_scenes_of_the_gallery_have_every_kind_of_body_and_shape() {
    let mut seen = BTreeSet::new();
    for exhibit in Exhibit::all() {
        let world = exhibit.source().unwrap().scene().unwrap().start(&Default::default()).unwrap();
        for body in world.bodies() {
            seen.insert(match (body.vehicle(), body.soft_body(), body.kind()) {
                (Some(vehicle), ..) if vehicle.def().tracks.is_some() => "tank",
                (Some(vehicle), ..) if vehicle.wheels().count() == 2 => "motorcycle",
                (Some(_), ..) => "car",
                (_, Some(soft), _) if soft.def().triangles.is_empty() => "rope",
                (_, Some(_), _) => "skin",
                _ if body.water().is_some() => "water",
                (.., BodyKind::Character) => "character",
                (.., BodyKind::Kinematic) => "kinematic",
                _ => "rigid",
            });
            seen.extend(body.colliders().map(|collider| match collider.shape().view() {
                _ if collider.is_sensor() => "sensor",
                ShapeView::Sphere(_) => "sphere",
                ShapeView::Cuboid(_) => "box",
                ShapeView::Capsule { radii: [bottom, top], .. } if bottom == top => "capsule",
                ShapeView::Capsule { .. } => "tapered",
                ShapeView::Cylinder { radii: [_, 0.0], .. } => "cone",
                ShapeView::Cylinder { .. } => "cylinder",
                ShapeView::Triangles(_) => "triangles",
                ShapeView::Plane => "plane",
                _ => "empty",
            }));
        }
    }
    let bodies = "tank motorcycle car rope skin water character kinematic rigid";
    let shapes = "sensor sphere box capsule tapered cone cylinder triangles plane";
    let missing = Vec::from_iter(bodies.split(' ').chain(shapes.split(' ')).filter(|word| !seen.contains(word)));
    assert_eq!(missing, [""; 0]);
}

#[test]
fn files_that_are_dropped_on_the_window_open_and_a_bad_one_leaves_what_was_shown() {
    let mut it = Harness::of_scene(YARD);
    let folder = tempfile::tempdir().unwrap();
    let [a, b, bad] = ["a.toml", "b.toml", "notes.txt"].map(|name| write(folder.path(), name, YARD));
    it.drop_files(&[&bad]);
    it.settle();
    assert!(it.mentions("notes.txt: this is not a recording") && it.row("hash") == [hash_at(YARD, 0)]);
    it.drop_files(&[&a, &b]);
    it.settle();
    assert_eq!(it.viewer.title(), "a.toml and b.toml - tick 0 - samestep");
    it.assert_shows("No difference");
}

#[test]
fn a_snapshot_opens_and_a_recording_that_is_cut_plays_as_far_as_it_is_sound() {
    let folder = tempfile::tempdir().unwrap();
    let replay = record(folder.path().join("yard.replay"), YARD, Default::default(), |world, _| {
        if world.tick() == Tick(20) {
            std::fs::write(folder.path().join("moment"), world.state().to_bytes()).unwrap();
        }
    });
    assert_eq!(Harness::open(&[folder.path().join("moment")], None).row("hash"), [hash_at(YARD, 20)]);

    let bytes = std::fs::read(&replay).unwrap();
    std::fs::write(&replay, &bytes[..bytes.len() * 3 / 4]).unwrap();
    let mut it = Harness::open(&[&replay], Some(Tick(0)));
    assert!(it.mentions("cut short"));
    it.press(Key::End);
    let last = it.still().tick.0;
    assert!((1..200).contains(&last) && it.row("hash") == [hash_at(YARD, last)]);
    let late = Viewer::open(&[replay], &Options { tick: Some(Tick(200)), ..Options::default() });
    assert_eq!(late.err().unwrap().to_string(), format!("there is no tick 200: they run from 0 to {last}"));
}
