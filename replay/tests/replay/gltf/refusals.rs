//! A wrong file is refused with the place and the cause, and a hostile one costs little.

use samestep::math::Random;

use super::*;
use crate::assert_mentions;

#[track_caller]
fn assert_refused(pointer: &str, changes: Value, words: &[&str]) {
    let mut file = Gltf::of_square();
    let object = file.json.pointer_mut(pointer).unwrap();
    *object = with(object.clone(), changes);
    assert_mentions(file.load().unwrap_err(), words);
}

#[test]
fn nodes_must_make_trees() {
    let nodes = |children: [&[u8]; 3]| json!({ "nodes": Vec::from_iter(["a", "b", "c"].iter().zip(children).map(|(name, it)| json!({ "name": name, "children": it }))) });
    assert_refused("", nodes([&[1], &[2], &[1]]), &["cycle: b > c > b"]);
    assert_refused("", nodes([&[], &[], &[2]]), &["node \"c\"", "cycle"]);
    assert_refused("", nodes([&[2], &[2], &[]]), &["node \"c\"", "already a child of \"a\""]);
}

#[test]
fn indices_sizes_and_extensions_are_named() {
    assert_refused("/nodes/0", json!({ "children": [4] }), &["node \"it\": children[0]", "no nodes[4]; there are 1"]);
    assert_refused("/nodes/0", json!({ "mesh": -1 }), &["node \"it\": mesh", "-1"]);
    assert_refused("/nodes/0", json!({ "rotation": [0, 0, 0, 0] }), &["rotation", "quaternion"]);
    assert_refused("/nodes/0", json!({ "translation": [3e6, 0, 0] }), &["node \"it\""]);
    assert_refused("", json!({ "scene": 0 }), &["no scenes[0]"]);
    assert_refused("/accessors/0", json!({ "count": 3 }), &["meshes[0].primitives[0].indices", "no vertices[3]"]);
    assert_refused("/accessors/0", json!({ "count": 4_000_000_000_u32 }), &["accessors[0]", "needs 48000000000 bytes"]);
    assert_refused("/accessors/1", json!({ "count": 5 }), &["three corners"]);
    assert_refused("/accessors/1", json!({ "componentType": 5126 }), &["accessors[1].componentType"]);
    assert_refused("/bufferViews/0", json!({ "byteOffset": 16 }), &["bufferViews[0]", "needs 64 bytes"]);
    assert_refused("/asset", json!({ "version": "1.0" }), &["asset.version", "1.0"]);
    for name in ["KHR_draco_mesh_compression", "EXT_meshopt_compression", "ACME_levitation"] {
        assert_refused("", json!({ "extensionsRequired": ["KHR_lights_punctual", name] }), &[name]);
    }
    let physics = |physics: Value| json!({ "extensions": { PHYSICS: physics } });
    assert_refused("/nodes/0", physics(json!({ "motion": { "mass": -1 } })), &["node \"it\": motion.mass"]);
    assert_refused("/nodes/0", physics(json!({ "collider": { "geometry": { "shape": 0 } } })), &["no shapes[0]"]);
    assert_refused("/nodes/0", physics(json!({ "trigger": { "nodes": [0] } })), &["trigger.nodes[0]", "descendant"]);
    assert_refused("/nodes/0", physics(json!({ "joint": { "joint": 0 } })), &["no physicsJoints[0]"]);
    let mut file = Gltf::of_square();
    file.bytes[..4].copy_from_slice(&f32::NAN.to_le_bytes());
    assert_mentions(file.load().unwrap_err(), &["POSITION", "not finite"]);
}

#[test]
fn other_physics_and_an_empty_scene_are_told_of() {
    let mut file = Gltf::new();
    file.json["extensionsUsed"] = json!(["OMI_physics_body"]);
    file.warned(&[("", Warning::NoBodies), ("", Warning::ForeignPhysics("OMI_physics_body".to_owned()))]);
}

#[test]
fn there_is_a_layer_for_63_systems() {
    let systems = |count| {
        let names = Vec::from_iter((0..count).map(|index| format!("s{index}")));
        json!({ "extensions": { PHYSICS: { "collisionFilters": [{ "collisionSystems": names }] } } })
    };
    let mut file = Gltf::of_square();
    file.json = with(file.json, systems(63));
    assert_eq!(file.load().unwrap().layer_mask("s9"), Some(1 << 63));
    assert_refused("", systems(64), &["more than 63 collision systems"]);
}

#[test]
fn a_tree_may_be_of_any_depth() {
    const DEPTH: usize = 20_000;
    let mut file = Gltf::new();
    let chain = (1..=DEPTH).map(|child| json!({ "children": [child], "translation": [0, 1, 0] }));
    file.json["nodes"] = chain.collect();
    file.node(json!({ "name": "it", "motion": {} }));
    assert_eq!(file.start().place("it").y, DEPTH as f32);
}

#[test]
fn a_small_file_cannot_ask_for_much_work() {
    let mut file = Gltf::of_square();
    file.json["accessors"][1] = json!({ "type": "SCALAR", "componentType": 5125, "count": 3_000_000_000_u32 });
    let text = file.text();
    let refuse = || assert_mentions(parse("a.gltf", &text).unwrap_err(), &["without a buffer view"]);
    assert!(allocation_counter::measure(refuse).bytes_max < 1 << 20);

    let mut file = Gltf::of_square();
    file.json["accessors"][1] = json!({ "type": "SCALAR", "componentType": 5125, "count": 30_000 });
    file.json["meshes"][0]["primitives"] = vec![file.json["meshes"][0]["primitives"][0].clone(); 500].into();
    assert_mentions(file.load().unwrap_err(), &["limit for a file of this size"]);
}

/// Whatever loads must also step.
#[test]
fn no_change_of_a_value_causes_a_panic() {
    fn pointers(value: &Value, here: String, all: &mut Vec<String>) {
        match value {
            Value::Object(map) => map.iter().for_each(|(key, it)| pointers(it, format!("{here}/{key}"), all)),
            Value::Array(list) => (0..).zip(list).for_each(|(index, it)| pointers(it, format!("{here}/{index}"), all)),
            _ => {}
        }
        all.push(here);
    }
    let text = std::fs::read_to_string(crate::golden::folder().join("imported.gltf")).unwrap();
    let (original, mut places): (Value, _) = (serde_json::from_str(&text).unwrap(), Vec::new());
    pointers(&original, String::new(), &mut places);
    let values =
        json!([0, 0, 0, 1, 1, 2, 5, -1, -1, 0.5, 1e-30, 1e-4, 1e4, 1e30, 4_294_967_295_u32, null, [], {}, "", true]);
    let (mut random, mut loaded) = (Random::new(14), 0);
    for _ in 0..1500 {
        let mut json = original.clone();
        for _ in 0..random.range(1..3_u32) {
            if let Some(value) = json.pointer_mut(&places[random.range(0..places.len() as u32) as usize]) {
                *value = values[random.range(0..20_u32) as usize].clone();
            }
        }
        if let Ok(model) = parse("a.gltf", json.to_string()) {
            let run = Run::of(&model).after(2);
            assert!(run.world.bodies().all(|body| body.velocity().is_finite()), "{json}");
            loaded += 1;
        }
    }
    assert!(loaded > 150, "{loaded}");
}

#[test]
fn a_long_key_is_refused() {
    let mut file = Gltf::of_square();
    file.json["accessors"][1]["k".repeat(257)] = json!(0);
    assert_mentions(file.load().unwrap_err(), &["keys of at most 256 bytes"]);
}
