//! The JSON Schema accepts what the reader accepts, and knows the same keys.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use samestep_replay::{Cause, Scene};
use serde_json::{Value, json};

use crate::Folder;

fn schema() -> Value {
    serde_json::from_str(&Folder::new().expect("schema", 0, &[]).stdout).unwrap()
}

/// As JSON, in which an endless limit is null.
fn golden_scenes() -> Vec<(PathBuf, Value)> {
    let files = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../golden")).unwrap().map(|it| it.unwrap().path());
    let scenes = files.filter(|path| path.extension().is_some_and(|extension| extension == "toml"));
    scenes
        .map(|path| (path.with_extension("json"), toml::from_str(&fs::read_to_string(path).unwrap()).unwrap()))
        .collect()
}

fn read(path: &Path, scene: &Value) -> Result<Scene, samestep_replay::SceneError> {
    Scene::parse(path, scene.to_string(), |path| fs::read(path))
}

/// Every table in a value, with its JSON pointer.
fn tables<'a>(value: &'a Value, pointer: String, found: &mut Vec<(String, &'a Value)>) {
    match value {
        Value::Array(items) => (0..).zip(items).for_each(|(index, it)| tables(it, format!("{pointer}/{index}"), found)),
        Value::Object(entries) => {
            entries.iter().for_each(|(key, it)| tables(it, format!("{pointer}/{key}"), found));
            found.push((pointer, value));
        }
        _ => {}
    }
}

#[test]
fn the_golden_scenes_are_valid_and_slips_are_not() {
    let (mut schemas, mut compiler) = (boon::Schemas::new(), boon::Compiler::new());
    compiler.add_resource("urn:scene", schema()).unwrap();
    let schema = compiler.compile("urn:scene", &mut schemas).unwrap();
    for (path, mut scene) in golden_scenes() {
        scene["$schema"] = json!("scene.schema.json");
        schemas.validate(&scene, schema).unwrap_or_else(|error| panic!("{}: {error:#}", path.display()));
        read(&path, &scene).unwrap();
    }
    let slips = [
        json!({ "body": [{ "shape": { "sphere": 1 }, "posiiton": [0, 1, 0] }] }),
        json!({ "body": [{ "shape": { "box": [1, 1] } }] }),
        json!({ "joint": [{ "kind": "hinge", "half_angles": 1 }] }),
        json!({ "steps": "600" }),
    ];
    slips.iter().for_each(|slip| assert!(schemas.validate(slip, schema).is_err(), "{slip}"));
}

/// The reader lists the keys of a table when it refuses an unknown one.
#[test]
fn each_table_of_the_reader_is_one_of_the_schema() {
    let (schema, mut described) = (schema(), Vec::new());
    tables(&schema, String::new(), &mut described);
    let described = described.iter().filter_map(|(_, table)| table.get("properties")?.as_object());
    let described = BTreeSet::from_iter(described.map(|keys| BTreeSet::from_iter(keys.keys().map(String::as_str))));

    let (mut tried, mut matched) = (BTreeSet::new(), BTreeSet::new());
    for (path, scene) in golden_scenes() {
        let mut found = Vec::new();
        tables(&scene, String::new(), &mut found);
        for (pointer, table) in found {
            if !tried.insert((pointer.replace(char::is_numeric, ""), table["kind"].to_string())) {
                continue;
            }
            let mut spoilt = scene.clone();
            spoilt.pointer_mut(&pointer).unwrap()["unknown"] = json!(0);
            if let Cause::Unknown { known, .. } = read(&path, &spoilt).unwrap_err().cause() {
                let known = BTreeSet::from_iter(known.iter().copied());
                assert!(described.contains(&known), "{pointer} of {} has the keys {known:?}", path.display());
                matched.insert(known);
            }
        }
    }
    assert!(matched.len() > 60, "only {} kinds of table were compared", matched.len());
}
