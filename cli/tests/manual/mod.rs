//! The manual's scenes and commands run, and each of its other snippets has a test somewhere.

use std::fs;
use std::path::Path;

use samestep::{Tick, World};
use samestep_replay::recording::{Frame, Options, Writer};

use crate::{Folder, SCENE};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

/// The page, language and text of each fenced block.
fn snippets() -> Vec<[String; 3]> {
    let root = Path::new(ROOT);
    let files = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = files.filter(|path| path.extension().is_some_and(|it| it == "md")).chain([root.join("README.md")]);
    let mut found = Vec::new();
    for path in pages {
        for block in fs::read_to_string(&path).unwrap().split("```").skip(1).step_by(2) {
            let (info, text) = block.split_once('\n').unwrap();
            let (page, language) = (path.file_stem().unwrap().to_str().unwrap(), info.split(',').next().unwrap());
            found.push([page, language, text].map(str::to_owned));
        }
    }
    found
}

fn of_kind(wanted: [&str; 2]) -> Vec<String> {
    snippets().into_iter().filter(|it| it[..2] == wanted).map(|[.., text]| text).collect()
}

#[test]
fn every_scene_runs() {
    const DOORWAY: &str =
        "body = [{ name = 'frame', kind = 'static', shape.sphere = 1 }, { name = 'door', shape.sphere = 1 }]\n";
    let (folder, scenes) = (Folder::new(), of_kind(["scenes", "toml"]));
    folder.write("track.obj", "v 0 0 0\nv 0 0 9\nv 9 0 0\nv 9 0 9\nusemtl ice\nf 1 2 3\nusemtl mud\nf 2 4 3\n");
    assert!(scenes.len() >= 7);
    for scene in scenes {
        folder.write("scene.toml", if scene.starts_with("[[joint]]") { format!("{DOORWAY}{scene}") } else { scene });
        folder.expect("run scene.toml", 0, &["hash"]);
    }
}

/// With the files that the commands name.
fn furnished_folder() -> Folder {
    let folder = Folder::new();
    ["golden", "matches"].iter().for_each(|name| fs::create_dir(folder.0.path().join(name)).unwrap());
    for file in ["stack", "edits"].map(|name| ["toml", "trace"].map(|it| format!("golden/{name}.{it}"))).concat() {
        folder.write(&file, fs::read(Path::new(ROOT).join(&file)).unwrap());
    }
    folder.write("level.toml", SCENE);
    folder.write("level.gltf", &of_kind(["gltf", "json"])[0]);
    for name in ["a", "b", "windows", "matches/1", "matches/2", "matches/3"] {
        folder.expect(&format!("run level.toml --record {name}.replay --detail states"), 0, &[]);
    }
    let (mut world, mut long) = (World::new(), Writer::new(Vec::new(), &Options::default()).unwrap());
    long.mark(Tick(8900), "goal");
    for _ in 0..9000 {
        world.step().unwrap();
        long.write(Frame::new(world.state())).unwrap();
    }
    folder.write("match.replay", long.finish().unwrap());
    folder
}

#[test]
fn every_command_runs() {
    let (folder, mut count) = (furnished_folder(), 0);
    for [_, _, text] in snippets().iter().filter(|[_, language, _]| ["sh", "console"].contains(&&**language)) {
        for line in text.lines().filter_map(|line| line.trim_start_matches("$ ").strip_prefix("samestep ")) {
            let arguments = line.split('#').next().unwrap().trim_end();
            if !arguments.starts_with("view") {
                folder.expect(arguments, 0, &[]);
                count += 1;
            } else if cfg!(feature = "viewer") {
                // It would open a window. This checks its options.
                folder.expect(&format!("{arguments} --help"), 0, &[]);
            }
        }
    }
    assert!(count >= 12, "{count}");
}

#[test]
fn some_test_takes_each_page_that_has_code() {
    let takers = [
        ("rust", "src/lib.rs"),
        ("rust", "replay/src/lib.rs"),
        ("rust", "bindings/bevy/src/lib.rs"),
        ("rust", "examples/duel/tests/guide.rs"),
        ("rust", "tests/engine/readme.rs"),
        ("c", "bindings/c/tests/c/CMakeLists.txt"),
        ("cmake", ".ci/c"),
        ("ts", "bindings/js/tests/guide.test.tsx"),
        ("tsx", "bindings/js/tests/guide.test.tsx"),
        ("json", "cli/tests/cli.rs"),
    ];
    // `.ci/package` takes the lists of dependencies.
    for [page, language, _] in snippets().iter().filter(|it| !["", "text", "sh", "console", "toml"].contains(&&*it[1]))
    {
        let mut sources = takers.iter().filter(|it| it.0 == language).map(|it| Path::new(ROOT).join(it.1));
        let names = [format!("{page}.md"), format!("= \"{page}\",")];
        assert!(
            sources.any(|path| names.iter().any(|name| fs::read_to_string(&path).unwrap().contains(name))),
            "nothing runs the {language} of {page}.md"
        );
    }
}
