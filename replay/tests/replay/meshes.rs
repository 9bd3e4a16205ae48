//! The same triangles give the same bits in every form, and a wrong mesh file is refused with its line.

use std::io;
use std::path::Path;

use samestep_replay::{Cause, Scene, SceneError};

use crate::{assert_mentions, final_hash};

const SCENE: &str = "steps = 40
body = [{ kind = 'static', shape.mesh = 'ground.obj' }, { position = [0.1, 1, 0], shape.box = [1, 1, 1] }]";
const VERTICES: &str = "v -9 0 -9\nv -9 0 9\nv 9 0 9\nv 9 0 -9\n";
const FACES: &str = "f 1 2 3\nf 1 3 4\n";

fn with_obj(obj: impl AsRef<[u8]>) -> Result<Scene, SceneError> {
    Scene::parse("scene.toml", SCENE, |_| Ok(obj.as_ref().to_vec()))
}

#[test]
fn every_form_of_the_same_triangles_gives_the_same_bits() {
    let plain = format!("{VERTICES}{FACES}");
    let expected = final_hash(&with_obj(&plain).unwrap());
    for obj in [
        format!("{VERTICES}f 1 2 3 4"),
        format!("{VERTICES}f -4 -3 -2\nf -4 -2 -1\n"),
        format!("{VERTICES}vt 0 0\nvn 0 1 0\nf 1/1 2/1 3/1\nf 1/1/1 3//1 4/1/1\n"),
        format!("# C:\\models\\\nmtllib gone.mtl\no Ground\n{VERTICES}g a\nusemtl Grass\ns off\n{FACES}l 1 2\n"),
        format!("{VERTICES}f 1 \\\n  2 3 # first\nf 1 3 4\\"),
        format!("{FACES}{VERTICES}"),
        format!("v 5 5 5\n{VERTICES}f 2 3 4\n{VERTICES}f 6 8 9\n"),
        VERTICES.replace('\n', " 0.2 0.8 0.1\n") + FACES,
        VERTICES.replace('\n', " 1.0\n").replace(" 0 ", " -0.000000 ") + FACES,
        format!("\u{feff}{}", plain.replace(' ', "\t").replace('9', "0.9e1").replace('\n', "\r\n")),
    ] {
        assert_eq!(final_hash(&with_obj(&obj).unwrap()), expected, "{obj}");
    }
    assert_eq!(final_hash(&with_obj([b"# caf\xe9\ng d\xe9cor\n", plain.as_bytes()].concat()).unwrap()), expected);

    let inline = "{ vertices = [[9, 0, -9], [9, 0, 9], [-9, 0, 9], [-9, 0, -9]], triangles = [[3, 2, 1], [3, 1, 0]] }";
    assert_eq!(final_hash(&Scene::from_toml(&SCENE.replace("'ground.obj'", inline)).unwrap()), expected);
}

#[test]
fn a_wrong_statement_is_refused_with_its_line() {
    for (statement, cause) in [
        ("f 1 3 44", "no vertex 44"),
        ("f 1 3 -5", "no vertex -5"),
        ("f 0 1 2", "count from 1"),
        ("f 1 2", "at least 3 corners"),
        ("v 1 2", "needs 3 numbers"),
        ("v 1 nan 2", "not a finite number"),
        ("v 1 1e40 2", "not a finite number"),
        ("v 1,5 0 2", "decimal points"),
        ("v1 0 2", "not an OBJ statement"),
        ("surf 0 1 0 1 1 2 3 4", "free-form"),
    ] {
        let error = with_obj(format!("{VERTICES}{statement}\n{FACES}")).unwrap_err();
        assert!(matches!(error.cause(), Cause::Mesh(_, error) if error.line() == Some(5)), "{error}");
        assert_mentions(error, &["scene.toml:2:", "ground.obj: line 5", cause]);
    }
    assert_mentions(with_obj(VERTICES).unwrap_err(), &["ground.obj", "no faces"]);
}

#[test]
fn an_inline_index_must_name_a_vertex() {
    let inline = "{ vertices = [[0, 0, 0], [0, 0, 1], [1, 0, 0]], triangles = [[0, 1, 3]] }";
    let error = Scene::from_toml(&SCENE.replace("'ground.obj'", inline)).unwrap_err();
    assert_mentions(error, &["shape.mesh.triangles[0][2]", "3 vertices"]);
}

#[test]
fn a_missing_file_is_named() {
    let error = Scene::parse("maps/scene.toml", SCENE, |_| Err(io::ErrorKind::NotFound.into())).unwrap_err();
    assert!(matches!(error.cause(), Cause::MeshUnreadable(path, _) if path == Path::new("maps/ground.obj")));
}

#[test]
fn a_file_is_loaded_once_however_its_path_is_written() {
    let bodies = ["art/a.OBJ", r"art\a.OBJ", "./art/./a.OBJ"];
    let text = bodies.map(|path| format!("[[body]]\nkind = 'static'\nshape.mesh = '{path}'\n")).concat();
    let mut asked = Vec::new();
    let scene = Scene::parse("maps/scene.toml", text, |path| {
        asked.push(path.to_owned());
        Ok(format!("{VERTICES}{FACES}").into_bytes())
    });
    assert_eq!(scene.unwrap().mesh_files(), asked);
    assert_eq!(asked, [Path::new("maps/art/a.OBJ")]);
}

#[test]
fn triangles_without_area_are_reported() {
    let scene = with_obj(format!("{VERTICES}{FACES}f 1 1 2\n")).unwrap();
    assert!(matches!(scene.warnings(), [warning] if matches!(warning.cause(), Cause::DroppedTriangles(1))));
}

#[test]
fn the_materials_of_a_file_are_numbered_by_the_scene() {
    let obj = format!("{VERTICES}usemtl wet grass\nf 1 2 3\nusemtl ice\nf 1 3 4\n");
    let with = |mesh: &str| Scene::parse("a.toml", SCENE.replace("'ground.obj'", mesh), |_| Ok(obj.clone().into()));
    let named = with("{ file = 'ground.obj', materials = ['ice', 'wet grass'] }").unwrap();
    let vertices = "[[-9, 0, -9], [-9, 0, 9], [9, 0, 9], [9, 0, -9]]";
    let inline = with(&format!("{{ vertices = {vertices}, triangles = [[0, 1, 2], [0, 2, 3]], materials = [1, 0] }}"));
    assert_eq!(final_hash(&named), final_hash(&inline.unwrap()));
    let misspelt = with("{ file = 'ground.obj', materials = ['Ice'] }").unwrap_err();
    assert_mentions(misspelt, &["shape.mesh.materials[0]", "nearest is \"ice\""]);
}

#[test]
fn a_hash_sign_may_be_part_of_a_materials_name() {
    let scene = SCENE.replace("'ground.obj'", "{ file = 'ground.obj', materials = ['Material #26', 'Material #25'] }");
    let obj = format!("{VERTICES}usemtl Material #25\nf 1 2 3\nusemtl Material #26 # the other\nf 1 3 4\n");
    assert!(Scene::parse("scene.toml", scene, |_| Ok(obj.clone().into())).is_ok());
}

#[test]
fn padding_after_a_scene_or_a_mesh_is_no_part_of_it() {
    let plain = format!("{VERTICES}{FACES}");
    let padded = Scene::parse("scene.toml", format!("{SCENE}\r\n\u{1a}"), |_| Ok(format!("{plain}\0\0\0").into()));
    assert_eq!(final_hash(&padded.unwrap()), final_hash(&with_obj(&plain).unwrap()));
}
