//! Materials and collision filters.

use samestep::Filter;

use super::*;

fn listed(file: &mut Gltf, list: &str, item: &Value) -> Option<usize> {
    (!item.is_null()).then(|| file.add(&["extensions", PHYSICS, list], item.clone()))
}

/// A slab that is sent along the floor at 8 m/s. Each has one item of a list, or none.
fn slide(list: &str, key: &str, [below, above]: [&Value; 2]) -> Gltf {
    let mut file = Gltf::new();
    let [below, above] = [below, above].map(|item| json!({ key: listed(&mut file, list, item) }));
    file.floor(below);
    let slab = with(file.shape("box", json!({ "size": [1, 0.1, 1] })), above);
    let motion = json!({ "linearVelocity": [8, 0, 0] });
    file.node(json!({ "name": "it", "translation": [0, 0.05, 0], "collider": slab, "motion": motion }));
    file
}

fn friction(run: Run) -> f32 {
    (8.0 - run.after(30).body("it").velocity().x) / (0.5 * G)
}

#[test]
fn combine_modes_have_the_order_of_the_specification() {
    let ways =
        [(Some("average"), 0.5), (Some("minimum"), 0.2), (Some("maximum"), 0.8), (Some("multiply"), 0.16), (None, 0.5)];
    for (first, (rough, _)) in ways.iter().enumerate() {
        for (second, (smooth, _)) in ways.iter().enumerate() {
            let pair =
                [(0.8, rough), (0.2, smooth)].map(|(it, way)| json!({ "dynamicFriction": it, "frictionCombine": way }));
            let run = slide("physicsMaterials", "physicsMaterial", pair.each_ref()).start();
            assert_near(friction(run), ways[first.min(second)].1, 0.005);
        }
    }
}

#[test]
fn friction_is_the_dynamic_one_and_defaults_to_the_schemas() {
    assert_near(friction(slide("physicsMaterials", "physicsMaterial", [&json!({}), &Value::Null]).start()), 0.6, 0.005);
    let sticky = json!({ "staticFriction": 0.9, "dynamicFriction": 0.2, "restitution": 1.5 });
    let warnings = [("it", Warning::Lowered("restitution", 1.0)), ("it", Warning::StaticFriction)];
    assert_near(
        friction(slide("physicsMaterials", "physicsMaterial", [&Value::Null, &sticky]).warned(&warnings)),
        0.4,
        0.005,
    );
}

#[test]
fn restitution_is_averaged_unless_a_material_says_otherwise() {
    for (way, expected) in [(None, 0.4), (Some("maximum"), 0.8), (Some("minimum"), 0.0)] {
        let mut file = Gltf::new();
        let material = listed(&mut file, "physicsMaterials", &json!({ "restitution": 0.8, "restitutionCombine": way }));
        file.floor(json!({ "physicsMaterial": material }));
        let (ball, motion) =
            (file.shape("sphere", json!({})), json!({ "linearVelocity": [0, -5, 0], "gravityFactor": 0 }));
        file.node(json!({ "name": "it", "translation": [0, 1, 0], "collider": ball, "motion": motion }));
        assert_near(file.start().after(20).body("it").velocity().y, 5.0 * expected, 0.01);
    }
}

#[test]
fn colliders_meet_only_if_both_filters_agree() {
    let of = |systems: &[&str], key: &str, others: &[&str]| json!({ "collisionSystems": systems, key: others });
    let (only, not) = ("collideWithSystems", "notCollideWithSystems");
    let ground = json!({ "collisionSystems": ["ground"] });
    for (floor, slab, meet) in [
        (&ground, of(&["a"], only, &["ground"]), true),
        (&ground, of(&["a"], only, &["a"]), false),
        (&ground, of(&["a"], not, &["a"]), true),
        (&ground, of(&["a"], not, &["ground"]), false),
        (&of(&["ground"], not, &["a"]), of(&["a"], only, &["ground"]), false),
        (&of(&["a", "b"], only, &["a", "b"]), of(&["b"], only, &["b"]), true),
        (&Value::Null, of(&["a"], only, &["a"]), true),
        (&Value::Null, of(&[], only, &[]), false),
    ] {
        let run = slide("collisionFilters", "collisionFilter", [floor, &slab]).start().after(20);
        assert_eq!(run.place("it").y > 0.0, meet, "{floor} and {slab}");
    }
}

#[test]
fn blenders_systems_have_the_same_layers_in_every_file() {
    let filter = json!({ "collisionSystems": ["System_2"], "collideWithSystems": ["System_0", "Foe"] });
    let model = slide("collisionFilters", "collisionFilter", [&Value::Null, &filter]).load().unwrap();
    assert_eq!(
        ["System_0", "Foe", "System_2", "Friend"].map(|it| model.layer_mask(it)),
        [Some(2), Some(4), Some(8), None]
    );
    assert_eq!(Run::of(&model).body("it").colliders().next().unwrap().filter(), Filter::new(8, 1 | 2 | 4));
}
