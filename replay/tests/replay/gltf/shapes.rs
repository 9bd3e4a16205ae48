//! Implicit shapes, under every kind of scale.

use std::f32::consts::PI;

use samestep::ShapeView;

use super::*;

fn single(kind: &str, sizes: Value, node: Value) -> Gltf {
    let mut file = Gltf::new();
    let collider = file.shape(kind, sizes);
    file.node(with(json!({ "name": "it", "collider": collider }), node));
    file
}

fn view(run: &Run) -> ShapeView {
    run.body("it").colliders().next().unwrap().shape().view()
}

#[test]
fn shapes_have_the_defaults_and_heights_of_the_specification() {
    for (kind, sizes, expected) in [
        ("sphere", json!({}), ShapeView::Sphere(0.5)),
        ("box", json!({}), ShapeView::Cuboid(Vec3::splat(1.0))),
        ("capsule", json!({}), ShapeView::Capsule { radii: [0.25; 2], height: 1.0 }),
        ("cylinder", json!({}), ShapeView::Cylinder { radii: [0.25; 2], height: 0.5 }),
        ("cylinder", json!({ "radiusTop": 0, "height": 2 }), ShapeView::Cylinder { radii: [0.25, 0.0], height: 2.0 }),
        ("cylinder", json!({ "radiusBottom": 0 }), ShapeView::Cylinder { radii: [0.0, 0.25], height: 0.5 }),
        ("plane", json!({}), ShapeView::Plane),
    ] {
        assert_eq!(view(&single(kind, sizes, json!({})).start()), expected);
    }
}

#[test]
fn a_tapered_capsule_has_its_balls_at_half_its_height() {
    // The last has one ball inside the other.
    for (bottom, top, lowest) in [(0.5, 0.2, 1.0), (0.2, 0.5, 0.7), (0.0, 0.5, 0.5), (0.1, 2.0, 1.5)] {
        let sizes = json!({ "height": 1, "radiusBottom": bottom, "radiusTop": top });
        let node = json!({ "translation": [0, 2, 0], "motion": { "inertiaDiagonal": [0, 0, 0] } });
        let mut file = single("capsule", sizes, node);
        file.floor(json!({}));
        assert_near(file.start().after(120).place("it").y, lowest, 0.003);
    }
}

#[test]
fn a_negative_scale_counts_as_its_size_and_zero_switches_off() {
    let run = single("box", json!({}), json!({ "scale": [1, -2, 3] })).start();
    assert_eq!(view(&run), ShapeView::Cuboid(Vec3::new(1.0, 2.0, 3.0)));
    let run = single("cylinder", json!({ "radiusTop": 0 }), json!({ "scale": [2, -4, -2] })).start();
    assert_eq!(view(&run), ShapeView::Cylinder { radii: [0.5, 0.0], height: 2.0 });
    assert_close(
        run.body("it").rotation() * run.body("it").colliders().next().unwrap().local_rotation() * Vec3::Y,
        Vec3::Y,
        0.0,
    );
    assert_eq!(view(&single("sphere", json!({}), json!({ "scale": [0, 0, 0] })).start()), ShapeView::Empty);
}

#[test]
fn what_is_flat_is_thickened() {
    for (sizes, scale) in [(json!({ "size": [2, 0, 2] }), [1, 1, 1]), (json!({}), [2, 0, 2])] {
        let run = single("box", sizes, json!({ "scale": scale })).warned(&[("it", Warning::Thickened)]);
        assert_eq!(view(&run), ShapeView::Cuboid(Vec3::new(2.0, 0.001, 2.0)));
    }
}

#[test]
fn blenders_capsule_of_negative_height_is_a_ball() {
    let run = single("capsule", json!({ "height": -0.2 }), json!({})).warned(&[("it", Warning::SquatCapsule)]);
    assert_eq!(view(&run), ShapeView::Sphere(0.25));
}

#[test]
fn a_shape_that_is_stretched_out_of_round_is_a_hull_of_nearly_its_volume() {
    let node = json!({ "scale": [1, 2, 3], "motion": {} });
    let ball = 4.0 / 3.0 * PI * 0.125;
    let round = json!({ "height": 1, "radiusBottom": 0.5, "radiusTop": 0.5 });
    for (kind, sizes, volume, height) in [
        ("sphere", json!({}), ball, 1.0),
        ("cylinder", round.clone(), PI / 4.0, 1.0),
        ("capsule", round, ball + PI / 4.0, 2.0),
    ] {
        let run = single(kind, sizes, node.clone()).warned(&[("it", Warning::Faceted)]);
        assert_near(run.body("it").mass() / (6000.0 * volume), 0.975, 0.025);
        assert_close(run.bounds("it")[1], [0.5, height, 1.5], 1e-5);
    }
}

#[test]
fn a_sheared_box_keeps_its_corners() {
    let eighth_turn = [0.0, 0.0, 0.382_683_43, 0.923_879_5];
    let mut file = single("box", json!({}), json!({ "rotation": eighth_turn, "motion": {} }));
    file.node(json!({ "scale": [3, 1, 1], "children": [0] }));
    let run = file.start();
    assert_close(run.bounds("it")[1], [3.0 * HALF, HALF, 0.5], 1e-5);
    assert_near(run.body("it").mass(), 3000.0, 0.1);
}

#[test]
fn planes_end_at_their_sizes_and_have_one_side_or_two() {
    let lands = |sizes: Value, x: f32, side: f32, warnings: &[(&str, Warning)]| {
        let mut file = single("plane", sizes, json!({ "scale": [2, 1, 1] }));
        let ball = file.shape("sphere", json!({}));
        let motion = json!({ "gravityFactor": side });
        file.node(json!({ "name": "ball", "translation": [x, side, 0], "motion": motion, "collider": ball }));
        (file.warned(warnings).after(90).place("ball").y - 0.5 * side).abs() < 0.005
    };
    let (finite, both) = (json!({ "sizeX": 4, "sizeZ": 2 }), json!({ "doubleSided": true }));
    assert!(lands(json!({}), 500.0, 1.0, &[]));
    assert!(lands(finite.clone(), 3.5, 1.0, &[]) && !lands(finite.clone(), 5.0, 1.0, &[]));
    assert!(!lands(finite.clone(), 0.0, -1.0, &[]));
    for side in [1.0, -1.0] {
        assert!(lands(with(finite.clone(), both.clone()), 3.5, side, &[]));
        assert!(lands(both.clone(), 500.0, side, &[("it", Warning::BoundedPlane)]));
    }
    assert!(lands(json!({ "sizeZ": 2 }), 500.0, 1.0, &[("it", Warning::BoundedPlane)]));
    single("plane", finite, json!({ "motion": {} })).warned(&[("it", Warning::SolidPlane)]);
}

#[test]
fn earlier_drafts_load_the_same_and_unknown_keys_are_told() {
    let mut file = Gltf::of_square();
    let shapes = json!([{ "type": "trimesh", "trimesh": { "mesh": 0 } }, { "type": "sphere" }]);
    file.json["extensions"] = json!({ "KHR_collision_shapes": { "shapes": shapes } });
    file.json["nodes"][0]["extensions"] = json!({ PHYSICS: { "collider": { "shape": 0 } } });
    let physics = json!({ "KHR_rigid_bodies": { "motion": { "inverseMass": 2 }, "collider": { "shape": 1 } } });
    file.node(json!({ "name": "ball", "translation": [0, 1, 0], "extensions": physics }));
    let run = file.warned(&[("ball", Warning::UnknownKey("inverseMass".to_owned()))]);
    assert_near(run.after(60).place("ball").y, 0.5, 0.002);
}
