//! Any text gives an error or a scene that plays, and so does any mesh file that a scene names.
//!
//! An input is a file's extension, a line break, and the file.

#![no_main]

use std::path::Path;
use std::{fs, io};

use libfuzzer_sys::fuzz_target;
use samestep_fuzz::script::soundness::assert_sound;
use samestep_fuzz::seeds;
use samestep_replay::{PlayOptions, Scene, ScenePlayer};

fn first_inputs() -> impl Iterator<Item = Vec<u8>> {
    let files = seeds::golden_files().into_iter().filter(|path| path.extension().is_some_and(|it| it != "trace"));
    let input = |path: &Path| [path.extension().unwrap().as_encoded_bytes(), b"\n", &fs::read(path).unwrap()].concat();
    let json = r#"json
{ "body": [{ "name": "a\n", "position": [0, 1e0, -0.5], "shape": { "sphere": 1 } }], "sleep": false }"#;
    files.map(move |path| input(&path)).chain([json.into()])
}

fn load(extension: &str, contents: &[u8]) -> Option<Scene> {
    let name = format!("file.{extension}");
    let scene = if Scene::has_extension(&name) {
        Scene::parse(name, contents, |_| Ok(b"v 0 0 0\nv 0 0 9\nv 9 0 0\nf 1 2 3".to_vec()))
    } else {
        let text = "body = [{ kind = 'static', shape = { mesh = 'file.obj' } }, { shape = { sphere = 1 } }]";
        Scene::parse("scene.toml", text, |_| io::Result::Ok(contents.to_vec()))
    };
    scene.inspect_err(|error| assert!(!error.to_string().is_empty())).ok()
}

fuzz_target!(init: seeds::plant("scene", first_inputs()), |bytes: &[u8]| {
    let mut parts = bytes.splitn(2, |&byte| byte == b'\n');
    let (Some(Ok(extension)), Some(contents)) = (parts.next().map(str::from_utf8), parts.next()) else { return };
    let Some(scene) = load(extension, contents) else { return };
    let Ok(mut player) = ScenePlayer::new(&scene, &PlayOptions::default()) else { return };
    drop((0..2).try_for_each(|_| player.advance()));
    assert_sound(player.world().state());
});
