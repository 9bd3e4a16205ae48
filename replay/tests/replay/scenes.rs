//! A scene means the same however it is written, and a wrong one is refused at load with its place and cause.

use std::fmt::Write;

use samestep::BodyId;
use samestep_replay::{Cause, MAX_NESTING, PlayOptions, Scene, SceneError};

use crate::{assert_mentions, assert_refused, final_hash};

const TOML: &str = r#"steps = 20
[[body]]
name = "crate"
position = [0.1, 2, 0]
shape = { box = [1, 1, 1] }
"#;
const JSON: &str = r#"{
  "steps": 20,
  "body": [{ "name": "crate", "position": [0.1, 2, 0], "shape": { "box": [1, 1, 1] } }]
}"#;

fn parse(path: &str, contents: impl AsRef<[u8]>) -> Result<Scene, SceneError> {
    Scene::parse(path, contents, |_| unreachable!("these scenes name no mesh file"))
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

#[test]
fn every_way_of_saving_a_scene_gives_the_same_bits() {
    let expected = final_hash(&parse("a.toml", TOML).unwrap());
    for (path, text) in [("a.toml", TOML), ("A.TOML", TOML), ("a.json", JSON), ("a.Json", JSON)] {
        let marked = format!("\u{feff}{text}");
        let forms = [
            marked.replace('\n', "\r\n").into_bytes(),
            text.replace('\n', "\r").into_bytes(),
            utf16(&marked, u16::to_le_bytes),
            utf16(&marked, u16::to_be_bytes),
            utf16(text, u16::to_le_bytes),
            text.replace("20", "20.0").replace("0.1", "1E-1").replace("0]", "-0.0]").into_bytes(),
        ];
        for (index, form) in forms.iter().enumerate() {
            assert_eq!(final_hash(&parse(path, form).unwrap()), expected, "{path}, form {index}");
        }
    }
}

#[test]
fn keys_that_ask_for_nothing_change_nothing() {
    let idle =
        JSON.replace("\"name\"", r#""mass": null, "sensor": false, "name""#).replace("20,", r#"20, "joint": [],"#);
    assert_eq!(final_hash(&parse("a.json", idle).unwrap()), final_hash(&parse("a.json", JSON).unwrap()));
}

#[test]
fn positions_keep_the_precision_of_an_f64() {
    let scene = parse("a.json", JSON.replace("0.1", "1000000.0009765625")).unwrap();
    let world = scene.start(&PlayOptions::default()).unwrap();
    assert_eq!(world.body(BodyId::from_key(0)).unwrap().position().to_array()[0], 1e6 + 1.0 / 1024.0);
}

#[test]
fn a_collider_has_its_own_density_or_the_bodys() {
    let text =
        "[[body]]\ndensity = 10\ncolliders = [{ shape.box = [1, 1, 1] }, { shape.box = [1, 1, 1], density = 5 }]";
    let world = Scene::from_toml(text).unwrap().start(&PlayOptions::default()).unwrap();
    assert!((world.body(BodyId::from_key(0)).unwrap().mass() - 15.0).abs() < 1e-4);
}

#[test]
fn an_error_names_the_file_line_column_body_and_key() {
    for (path, text, place) in [("a.toml", TOML, (4, 18)), ("a.json", JSON, (3, 49))] {
        let error = parse(path, text.replace("2, 0]", "\"2\", 0]")).unwrap_err();
        assert_eq!((error.file().to_str(), error.line_and_column()), (Some(path), Some(place)));
        assert_eq!((error.body(), error.key()), (Some("crate"), "position[1]"));
        assert!(matches!(error.cause(), Cause::Expected { .. }));
    }
}

#[test]
fn an_unknown_word_names_the_nearest_known_one() {
    for (right, wrong) in [("position", "posiiton"), ("steps", "Steps"), ("box", "boxx"), ("body", "bodies")] {
        let error = Scene::from_toml(&TOML.replace(right, wrong)).unwrap_err();
        assert!(matches!(error.cause(), Cause::Unknown { nearest, .. } if *nearest == right), "{error}");
    }
    assert_refused(&format!("{TOML}kind = 'statik'"), &["statik", "nearest is \"static\""]);
}

#[test]
fn wrong_settings_are_refused() {
    assert_refused("rate = 0", &[":1:8", "rate"]);
    assert_refused("steps = 1\nsubsteps = 0", &[":2:12", "substeps"]);
    assert_refused("steps = 1.5", &["steps", "whole number", "1.5"]);
    assert_refused("steps = -1", &["steps", "-1"]);
    assert_refused("gravity = [0, -9.81]", &["gravity", "3 numbers", "list of 2"]);
    assert_refused("sleep = 1", &["sleep", "true or false"]);
    assert_refused("[body]\nshape.sphere = 1", &["[[double brackets]]"]);
}

#[test]
fn wrong_bodies_are_refused_even_if_they_come_late() {
    let with = |lines: &str| format!("{TOML}spawn = 5000\n{lines}");
    assert_refused(&with("mass = 0"), &[":7:8", "crate", "mass"]);
    assert_refused(&with("mass = 1\ndensity = 1"), &[":8:", "both \"mass\" and \"density\""]);
    assert_refused(&with("rotation = [0, 0, 0, 0]"), &[":7:", "rotation"]);
    assert_refused(&with("rotation = { axis = [0, 0, 0], degrees = 5 }"), &["rotation.axis", "direction"]);
    assert_refused(&with("velocity = [nan, 0, 0]"), &["velocity[0]", "finite"]);
    assert_refused(&with("angular_velocity = [1e30, 0, 0]"), &[":7:", "angular_velocity"]);
    assert_refused(&with("colliders = []"), &["both \"shape\" and \"colliders\""]);
    assert_refused(&with("name = 'again'"), &[":7:", "\"name\" is given twice"]);
    assert_refused(&with("[[body]]\nname = 'crate'\nshape.sphere = 1"), &[":8:", "crate", "body[0] has this name"]);
    assert_refused(&TOML.replace("0.1", "1e30"), &[":4:", "crate", "position"]);
    assert_refused(&TOML.replace("[1, 1, 1]", "[1, -1, 1]"), &[":5:", "crate", "shape.box"]);
    assert_refused("[[body]]\nmass = 1", &["#0", "shape, colliders"]);
    assert_refused("[[body]]\nshape.capsule = { radius = 1 }", &["shape.capsule", "height"]);
    assert_refused("[[body]]\nshape.hull = [[0, 0, 0], [1, 0, 0], [0, 1, 0], [1, 1, 0]]", &["shape.hull"]);
}

#[test]
fn a_refusal_in_a_compound_names_the_collider() {
    let compound = "[[body]]\ncolliders = [\n{ shape.sphere = 1 },\n{ shape.sphere = 1, friction = -1 },\n]";
    assert_refused(compound, &[":4:", "colliders[1].friction"]);
}

#[test]
fn wrong_actions_are_refused_even_if_they_come_late() {
    let with = |actions: &str| {
        format!(
            "body = [{{ name = 'ball', spawn = 9, shape.sphere = 1 }}, {{ name = 'post', kind = 'static', \
             shape.sphere = 1 }}]\naction = [{actions}]"
        )
    };
    assert_refused(&with("{ body = 'bal', remove = true }"), &["action[0].body", "\"bal\"", "nearest is \"ball\""]);
    assert_refused(&with("{ tick = 8, body = 'ball', remove = true }"), &["ball", "until tick 9"]);
    assert_refused(
        &with("{ tick = 7000, body = 'ball', impulse = [0, 1, 0] }, { tick = 9, body = 'ball', remove = true }"),
        &["action[0]", "ball", "removed at tick 9"],
    );
    assert_refused(&with("{ tick = 7000, body = 'post', impulse = [0, 1, 0] }"), &["post", "action[0]"]);
    assert_refused(&with("{ tick = 9, body = 'ball', velocity = [1e9, 0, 0] }"), &["ball", "action[0].velocity"]);
    assert_refused(&with("{ tick = 9, body = 'ball' }"), &["needs one of", "impulse"]);
    assert_refused(&with("{ tick = 9, body = 'ball', remove = true, impulse = [0, 1, 0] }"), &["both"]);
}

#[test]
fn broken_files_are_refused() {
    let refusal = |path, contents: &[u8]| parse(path, contents).unwrap_err();
    assert_mentions(refusal("a.json", b"{ \"steps\": 1,\n  \"steps\": 2 }"), &["a.json:2:3", "twice"]);
    assert_mentions(refusal("a.json", b"{\n\"rate\": NaN }"), &["a.json:2:9", "finite"]);
    assert_mentions(refusal("a.json", b"{ \"rate\": 60, }"), &["a.json:1:15", "comma"]);
    assert_mentions(refusal("a.json", b"[]"), &["expected a table"]);
    assert_mentions(refusal("a.toml", b"steps = 1\n# caf\xe9"), &["a.toml:2:6", "UTF-8"]);
    assert_mentions(refusal("a.toml", b"[[body]]\nshape.mesh = \"maps\\one.obj\""), &["a.toml:2:", "write /"]);
    assert_mentions(refusal("a.toml", "steps =\u{a0}60".as_bytes()), &["a.toml:1:8", "not a plain one"]);
    assert_mentions(refusal("a.json", "{ “steps”: 60 }".as_bytes()), &["a.json:1:3", "straight quotes"]);
    assert_mentions(refusal("a.toml", b" \n"), &["empty"]);
    assert_mentions(refusal("a.yaml", b"steps: 1"), &["a.yaml", ".toml or .json"]);
    for length in 0..JSON.len() {
        refusal("a.json", &JSON.as_bytes()[..length]);
    }
}

#[test]
fn a_markdown_fence_is_named_as_the_cause() {
    for (path, text) in [("a.toml", TOML), ("a.json", JSON)] {
        for (before, line) in [("```toml\n", 1), ("~~~\n", 1), ("Here is the scene:\n\n```\n", 3)] {
            let refusal = parse(path, format!("{before}{text}\n```\n")).unwrap_err();
            assert_mentions(refusal, &[&format!("{path}:{line}:1"), "Markdown code fence"]);
        }
    }
    let in_a_string = parse("a.toml", TOML.replace("\"crate\"", "'''\n```\n''' oops")).unwrap_err();
    assert!(!in_a_string.to_string().contains("Markdown"), "{in_a_string}");
}

#[test]
fn nesting_has_a_limit() {
    let nested = |depth| "[".repeat(depth) + &"]".repeat(depth);
    let is_too_deep = |result: Result<Scene, SceneError>| matches!(result.unwrap_err().cause(), Cause::TooDeep);
    for (depth, too_deep) in [(MAX_NESTING, false), (MAX_NESTING + 1, true)] {
        assert_eq!(is_too_deep(parse("a.json", format!("{{ \"body\": {} }}", nested(depth)))), too_deep);
        assert_eq!(is_too_deep(parse("a.toml", format!("body = {}", nested(depth)))), too_deep);
    }
    assert!(parse("a.json", nested(100_000)).is_err());
    assert!(parse("a.toml", format!("body = {}", nested(100_000))).is_err());
}

/// There is no clock here: anything quadratic would simply not finish.
#[test]
fn a_hundred_thousand_bodies_load() {
    let mut text = String::new();
    for index in 0..100_000 {
        let (x, z) = (index % 300 * 2, index / 300 * 2);
        writeln!(text, "[[body]]\nposition = [{x}, 0, {z}]\nshape.sphere = 0.5").unwrap();
        writeln!(text, "[[action]]\ntick = {index}\nbody = '#{index}'\nvelocity = [0, 1, 0]").unwrap();
    }
    assert_eq!(Scene::from_toml(&text).unwrap().names().len(), 100_000);
}
