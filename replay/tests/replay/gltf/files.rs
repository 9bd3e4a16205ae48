//! Containers, buffers and their URIs.

use std::fs;
use std::path::{Path, PathBuf};

use samestep_replay::Scene;

use super::*;
use crate::assert_mentions;

#[test]
fn every_container_gives_the_same_world() {
    let file = Gltf::of_square();
    let (expected, folder) = (file.start().world.hash(), tempfile::tempdir().unwrap());
    fs::create_dir(folder.path().join("my art")).unwrap();
    fs::write(folder.path().join("my art/für 100%.bin"), &file.bytes).unwrap();
    for (name, contents) in [
        ("a.GLB", file.glb()),
        ("binary.gltf", file.glb()),
        ("marked.gltf", format!("\u{feff}{}\r\n", file.text()).into()),
        ("encoded.gltf", file.text_with(Some("my%20art/f%C3%BCr%20100%25.bin")).into()),
        ("plain.gltf", file.text_with(Some(r".\my art\für 100%.bin")).into()),
        ("my art/up.gltf", file.text_with(Some("../my art/für 100%.bin")).into()),
    ] {
        fs::write(folder.path().join(name), contents).unwrap();
        assert_eq!(Run::of(&Model::read(folder.path().join(name)).unwrap()).world.hash(), expected, "{name}");
    }
    let scene = Scene::read(folder.path().join("encoded.gltf")).unwrap();
    assert_eq!(scene.mesh_files(), [folder.path().join("my art/für 100%.bin")]);
}

#[test]
fn no_uri_leaves_for_a_host_a_root_or_a_drive() {
    let ask = |uri: &str| {
        let mut asked = Vec::new();
        let outcome = Model::parse("art/a.gltf", Gltf::of_square().text_with(Some(uri)), |path: &Path| {
            asked.push(path.to_owned());
            Err(io::ErrorKind::NotFound.into())
        });
        (outcome.unwrap_err(), asked)
    };
    for uri in [
        "https://host.invalid/a.bin",
        "FILE://host.invalid/a.bin",
        "//host.invalid/a.bin",
        r"\\host.invalid\share\a.bin",
        "%2F%2Fhost.invalid/a.bin",
        "%5C%5Chost.invalid/a.bin",
        "/a.bin",
        "C:a.bin",
        "./Z:/a.bin",
        "%09/%09/host.invalid/a.bin",
    ] {
        let (error, asked) = ask(uri);
        assert_mentions(error, &["buffers[0].uri", uri, "relative path"]);
        assert_eq!(asked, [] as [PathBuf; 0]);
    }
    assert_eq!(ask(".///host.invalid/a.bin").1, [Path::new("art/host.invalid/a.bin")]);
    let scene = "body = [{ kind = 'static', shape.mesh = '\\\\host.invalid\\a.glb' }]";
    crate::assert_refused(scene, &["a path on this machine"]);
}

#[test]
fn a_missing_buffer_is_named_even_if_nothing_needs_it() {
    let mut file = Gltf::new();
    file.floor(json!({}));
    assert_mentions(parse("art/a.gltf", file.text_with(Some("lost.bin"))).unwrap_err(), &["a.gltf:1:", "lost.bin"]);
    assert_mentions(parse("a.gltf", file.text_with(None)).unwrap_err(), &["buffers[0]", "\"uri\""]);
    assert_mentions(parse("a.gltf", file.text_with(Some("data:;base64,*"))).unwrap_err(), &["base64"]);
    let short = Gltf::of_square().text_with(Some("data:;base64,AAAA"));
    assert_mentions(parse("a.gltf", short).unwrap_err(), &["buffers[0]", "needs 60 bytes", "has 3"]);
}

#[cfg(unix)]
#[test]
fn a_pipe_is_refused_without_waiting() {
    let folder = tempfile::tempdir().unwrap();
    assert!(std::process::Command::new("mkfifo").arg(folder.path().join("a.bin")).status().unwrap().success());
    fs::write(folder.path().join("a.gltf"), Gltf::of_square().text_with(Some("a.bin"))).unwrap();
    assert_mentions(Scene::read(folder.path().join("a.gltf")).unwrap_err(), &["a.bin", "not a plain file"]);
}

#[test]
fn a_glb_that_is_cut_anywhere_is_refused() {
    let bytes = Gltf::of_square().glb();
    for length in 0..bytes.len() {
        assert_mentions(parse("a.glb", &bytes[..length]).unwrap_err(), &["a.glb", "GLB"]);
    }
}

#[test]
fn warnings_have_their_lines_and_columns() {
    let node = r#"{ "extensions": { "KHR_physics_rigid_bodies": { "motion": { "é": 1 } } } }"#;
    let text = format!("{{ \"asset\": {{ \"version\": \"2.0\" }}, \"nodes\": [\n{node},{node},\n\n{node}] }}");
    let model = parse("a.gltf", text).unwrap();
    let places = Vec::from_iter(model.warnings().iter().map(|warning| warning.line_and_column().unwrap()));
    assert_eq!(places, [(2, 59), (2, 60 + node.chars().count()), (4, 59)]);
}
