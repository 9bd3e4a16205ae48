//! Which nodes are bodies, where they are, and how they move.

use samestep::math::Quat;
use samestep::{BodyKind, Error, Event};
use samestep_replay::{PlayOptions, Scene};

use super::*;

fn floating(node: Value, motion: Value) -> Gltf {
    let mut file = Gltf::new();
    let (cube, motion) = (file.cube(), with(json!({ "gravityFactor": 0 }), motion));
    file.node(with(json!({ "name": "it", "collider": cube, "motion": motion }), node));
    file
}

/// The spin that a twist of 1 N·m·s about each axis leaves, a little later.
fn twisted(mut run: Run) -> Vec3 {
    run.world.apply_angular_impulse(run.ids.body("it").unwrap(), [1.0; 3]).unwrap();
    run.after(1).body("it").angular_velocity()
}

#[test]
fn a_hierarchy_places_a_compound_and_leaves_a_nested_motion_to_itself() {
    let mut file = Gltf::new();
    let cube = file.cube();
    file.node(json!({ "name": "arm", "translation": [2, 0, 0], "collider": cube }));
    file.node(json!({ "name": "rider", "translation": [0, 3, 0], "collider": cube, "motion": {} }));
    let motion = json!({ "gravityFactor": 0 });
    file.node(
        json!({ "name": "it", "translation": [1, 0, 0], "children": [0, 1], "collider": cube, "motion": motion }),
    );
    // Twice the size, a quarter turn about y, and 10 m up.
    file.node(json!({ "matrix": [0, 0, -2, 0, 0, 2, 0, 0, 2, 0, 0, 0, 0, 10, 0, 1], "children": [2] }));
    let run = file.start().after(30);
    assert_eq!(Vec::from_iter(run.ids.bodies().map(|(node, _)| node)), [1, 2]);
    assert_eq!(run.ids.collider("arm").unwrap().body(), run.body("it").id());
    assert_close(run.place("it"), [0.0, 10.0, -2.0], 1e-5);
    assert_close(run.body("it").centre_of_mass() - run.body("it").position(), [0.0, 0.0, -2.0], 1e-5);
    assert_near(run.body("it").mass(), 16_000.0, 0.1);
    assert_near(run.place("rider").y, 16.0 - G / 8.0, 0.02);
}

#[test]
fn velocities_are_turned_and_mirrored_but_not_scaled() {
    let motion = json!({ "linearVelocity": [1, 0, 2], "angularVelocity": [3, 0, 0], "centerOfMass": [0.1, 0, 0] });
    let run = floating(json!({ "rotation": [0, HALF, 0, HALF], "scale": [5, 5, 5] }), motion.clone()).start();
    assert_close(run.body("it").velocity(), [2.0, 0.0, -1.0], 1e-6);
    assert_close(run.body("it").angular_velocity(), [0.0, 0.0, -3.0], 1e-6);
    assert_close(run.body("it").centre_of_mass() - run.body("it").position(), [0.0, 0.0, -0.5], 1e-6);
    let run = floating(json!({ "scale": [1, 1, -1] }), motion).start();
    assert_eq!(run.body("it").rotation(), Quat::IDENTITY);
    assert_close(run.body("it").velocity(), [1.0, 0.0, -2.0], 0.0);
    assert_close(run.body("it").angular_velocity(), [-3.0, 0.0, 0.0], 0.0);
}

#[test]
fn inertia_has_its_orientation() {
    let motion = json!({ "mass": 3, "inertiaDiagonal": [100, 200, 400], "inertiaOrientation": [0.5, 0.5, 0.5, 0.5] });
    assert_close(twisted(floating(json!({}), motion).start()) * 400.0, [1.0, 4.0, 2.0], 0.001);
}

#[test]
fn a_kinematic_body_and_an_infinite_mass_keep_their_velocity() {
    let free = json!({ "linearVelocity": [0, -1, 0], "gravityFactor": 1 });
    for motion in
        [json!({ "isKinematic": true }), json!({ "mass": 0 }), json!({ "mass": 0, "inertiaDiagonal": [1, 1, 1] })]
    {
        let mut file = floating(json!({}), with(motion, free.clone()));
        let cube = file.cube();
        file.node(json!({ "name": "load", "translation": [0, 1, 0], "collider": cube, "motion": { "mass": 1 } }));
        let run = file.start().after(60);
        assert_close(run.place("it"), [0.0, -1.0, 0.0], 1e-4);
        assert_near(run.place("load").y, 0.0, 0.01);
    }
}

#[test]
fn a_kinematic_body_turns_about_its_origin_and_says_so() {
    let motion = json!({ "isKinematic": true, "centerOfMass": [1, 0, 0], "angularVelocity": [0, 1, 0] });
    let run = floating(json!({}), motion).warned(&[("it", Warning::KinematicCentre)]).after(60);
    assert_close(run.place("it"), Vec3::ZERO, 0.0);
    assert_near(run.body("it").rotation().angle_between(Quat::IDENTITY), 1.0, 1e-3);
}

#[test]
fn an_infinite_moment_does_not_give() {
    let inertia = |moments: [u8; 3]| json!({ "mass": 0, "gravityFactor": 1, "inertiaDiagonal": moments });
    let tilted = json!({ "rotation": [0.0, 0.0, 0.382_683_43, 0.923_879_5] });
    let mut run = floating(tilted.clone(), inertia([2, 0, 0])).start();
    for _ in 0..120 {
        run.world.apply_torque(run.ids.body("it").unwrap(), [1.0, 1.0, 500.0]).unwrap();
        run = run.after(1);
    }
    assert_close(run.body("it").angular_velocity(), [1.0, 1.0, 0.0], 0.005);
    assert_close(run.body("it").rotation() * Vec3::X, [HALF, HALF, 0.0], 0.001);
    assert_close(run.place("it"), Vec3::ZERO, 0.0);

    let rigid = json!({ "mass": 1, "inertiaDiagonal": [0, 0, 0] });
    assert_eq!(twisted(floating(tilted, rigid.clone()).start()), Vec3::ZERO);
    let spinning = with(rigid, json!({ "angularVelocity": [0, 2, 0] }));
    assert_close(twisted(floating(json!({}), spinning).start()), [0.0, 2.0, 0.0], 1e-6);
    let run = floating(json!({}), inertia([100, 0, 100])).warned(&[("it", Warning::LargeInertia)]);
    assert_close(twisted(run) * 100.0, [1.0, 0.0, 1.0], 0.001);
}

#[test]
fn a_compound_trigger_is_one_body_and_a_trigger_has_no_mass() {
    let mut file =
        floating(json!({ "translation": [0, 0, -2], "children": [1] }), json!({ "linearVelocity": [0, 0, 4] }));
    let cube = file.cube();
    file.node(json!({ "name": "feeler", "translation": [0, 5, 0], "trigger": cube }));
    file.node(json!({ "trigger": cube }));
    file.node(json!({ "translation": [0, 0, 1], "trigger": cube }));
    file.node(json!({ "name": "apart", "translation": [0, 0, 3], "trigger": cube }));
    file.node(json!({ "name": "zone", "children": [2, 3, 4], "trigger": { "nodes": [2, 3] } }));
    let (mut run, mut entered) = (file.start(), Vec::new());
    for _ in 0..90 {
        run = run.after(1);
        let sensors = run.world.events().iter().filter_map(|event| match event {
            Event::Enter { sensor, .. } => Some(sensor.body()),
            _ => None,
        });
        entered.extend(sensors);
    }
    assert_eq!(entered, ["zone", "zone", "apart"].map(|name| run.body(name).id()));
    assert_close(run.body("it").velocity(), [0.0, 0.0, 4.0], 0.0);
    assert_near(run.body("it").mass(), 1000.0, 0.01);
}

#[test]
fn names_are_made_unique_and_a_motion_needs_no_collider() {
    let mut file = Gltf::new();
    file.node(json!({ "name": "Cube" }));
    for name in ["Cube", "Cube", "", "Cube#2"] {
        file.node(json!({ "name": name, "motion": {} }));
    }
    let scene = Scene::parse("a.GLTF", file.text(), |_| unreachable!()).unwrap();
    assert_eq!(scene.names(), ["Cube", "Cube#2", "#3", "Cube#2#4"]);
    let world = scene.start(&PlayOptions::default()).unwrap();
    assert!(world.bodies().all(|body| body.kind() == BodyKind::Dynamic && body.mass() == 1.0));
    assert_eq!(world.hash(), file.start().world.hash());
}

#[test]
fn only_the_chosen_scene_is_loaded_and_animations_are_told_of() {
    let mut file = Gltf::new();
    file.node(json!({ "name": "first", "motion": {} }));
    file.node(json!({ "name": "second", "motion": {} }));
    file.node(json!({ "children": [1] }));
    file.json["scenes"] = json!([{ "nodes": [0] }, { "nodes": [2] }]);
    assert_eq!(file.warned(&[("second", Warning::OutsideScene)]).ids.body("second"), None);
    file.json["scene"] = json!(1);
    file.json["animations"] = json!([{ "channels": [{ "sampler": 0, "target": { "node": 2, "path": "rotation" } }] }]);
    assert_eq!(file.warned(&[("first", Warning::OutsideScene), ("second", Warning::Animated)]).ids.body("first"), None);
}

#[test]
fn a_model_is_placed_many_times_and_a_refusal_changes_nothing() {
    let model = Model::read(crate::golden::folder().join("imported.gltf")).unwrap();
    let (mut world, keys) = (World::new(), model.key_count());
    let turn = Quat::from([0.0, HALF, 0.0, HALF]);
    let here = model.spawn(&mut world, Placement::new(keys)).unwrap();
    let far = model.spawn(&mut world, Placement::new(2 * keys).position([100_000.0, 0.0, 0.0])).unwrap();
    let turned = model.spawn(&mut world, Placement::new(3 * keys).position([0.0, 0.0, 50.0]).rotation(turn)).unwrap();
    let hash = world.hash();
    assert!(matches!(model.spawn(&mut world, Placement::new(1)), Err(Error::KeyInUse { .. })));
    for placement in [
        Placement::new(u64::MAX),
        Placement::new(0).position([1_999_999.0, 0.0, 0.0]),
        Placement::new(0).position([f64::NAN; 3]),
        Placement::new(0).rotation([0.0; 4]),
    ] {
        assert!(model.spawn(&mut world, placement).is_err(), "{placement:?}");
    }
    assert_eq!(world.hash(), hash);
    (0..20).for_each(|_| world.step().unwrap());
    let place = |ids: &Instance, name| {
        world.body(ids.body(name).unwrap()).unwrap().position()
            - world.body(ids.body("Floor").unwrap()).unwrap().position()
    };
    for name in ["Ball", "Lamp", "Turntable"] {
        assert_eq!(place(&far, name), place(&here, name));
        assert_close(place(&turned, name), turn * place(&here, name), 0.002);
    }
}
