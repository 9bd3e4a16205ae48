//! Water and soft bodies in scene files.

use samestep::soft::Pin;
use samestep::water::Water;
use samestep::{BodyId, BodyKind};
use samestep_replay::{PlayOptions, Scene};

use crate::assert_refused;

#[test]
fn water_is_a_static_sensor_and_pins_are_listed_or_counted_out() {
    let text = "body = [{ name = 'pole', shape.sphere = 1 }]\nwater = [{ shape.plane = true, density = 800 }]
        [[soft_body]]\ncloth = { size = [1, 1], particles = [3, 3] }
        pins = [{ particles = { last = 6, every = 3 }, to = 'pole' }, { particles = 8 }]";
    let world = Scene::from_toml(text).unwrap().start(&PlayOptions::default()).unwrap();
    let [pole, sea, cloth] = [0, 1, 2].map(BodyId::from_key);
    let sea = world.body(sea).unwrap();
    assert_eq!((sea.kind(), sea.water()), (BodyKind::Static, Some(Water::default().density(800.0))));
    let pins = Vec::from_iter(world.soft_body(cloth).unwrap().pins());
    assert_eq!(pins, [(0, Pin::Body(pole)), (3, Pin::Body(pole)), (6, Pin::Body(pole)), (8, Pin::World)]);
}

#[test]
fn a_surface_comes_from_a_mesh_file() {
    let obj = b"v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 2 3 4\nf 3 1 4";
    let scene =
        Scene::parse("a.toml", "soft_body = [{ surface = 'tent.obj', pressure = 10 }]", |_| Ok(obj.to_vec())).unwrap();
    let world = scene.start(&PlayOptions::default()).unwrap();
    assert!((world.soft_body(BodyId::from_key(0)).unwrap().volume() - 1.0 / 6.0).abs() < 1e-6);
    assert_eq!(scene.mesh_files().len(), 1);
}

#[test]
fn faults_name_the_owner_the_key_and_the_cause() {
    let sheet =
        |keys: &str| format!("[[soft_body]]\nname = 'sail'\ncloth = {{ size = [1, 1], particles = [3, 3] }}\n{keys}");
    assert_refused(&sheet("pressure = 100"), &[":4:", "soft body \"sail\"", "closed surface"]);
    assert_refused(&sheet("inner_damping = -1"), &[":4:", "inner_damping"]);
    assert_refused(&sheet("pins = [{ particles = 9 }]"), &[":4:", "no particle 9"]);
    assert_refused(&sheet("pins = [{ particles = 0, to = 'mast' }]"), &["mast"]);
    assert_refused(&sheet("pins = [{ particles = { last = 3, every = 0 } }]"), &["every"]);
    assert_refused(
        &sheet("[[action]]\nbody = 'sail'\nmove_pin = { particle = 0, position = [0, 0, 0] }"),
        &["not pinned"],
    );
    assert_refused("[[soft_body]]\nrope = { to = [0, 0, 0], particles = 2 }", &[":2:", "has no length"]);
    assert_refused("[[soft_body]]\ncloth = { size = [1, 1], particles = [300, 300] }", &["too many particles"]);
    assert_refused("[[water]]\nname = 'sea'\nshape.plane = true\nlinear_drag = -1", &[":4:", "water \"sea\""]);
}

#[test]
fn a_name_from_another_list_is_refused_with_its_first_owner() {
    let text =
        "body = [{ shape.sphere = 1 }, { name = 'x', shape.sphere = 1 }]\nwater = [{ name = 'x', shape.plane = true }]";
    assert_refused(text, &["water \"x\"", "body[1] has this name already"]);
    assert_eq!(Scene::from_toml(text).unwrap_err().body(), Some("x"));
}

#[test]
fn a_density_within_a_waters_collider_is_not_taken_silently() {
    assert_refused(
        "[[water]]\ncolliders = [{ shape.plane = true, density = 800 }]",
        &["colliders[0].density", "beside"],
    );
}
