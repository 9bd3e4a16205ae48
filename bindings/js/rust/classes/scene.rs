//! Scene files.

use std::io;
use std::path::Path;

use samestep::{BodyId, Settings, Tick, World};
use samestep_replay::{PlayOptions, Scene};
use wasm_bindgen::JsValue;

use crate::boundary::objects::{Handle, New, Shared, lenders, nothing, objects};
use crate::boundary::{Bytes, FromJs, Thrown, host};

objects! { Scene as "Scene" }
lenders! { scene: Scene }
callbacks! { Loader as "((path: string) => Bytes | string | undefined)" }

struct Contents(Vec<u8>);

from_js! {
    Contents as "Bytes | string": |value| {
        Self(if value.is_string() { String::from_js(value)?.into_bytes() } else { Bytes::from_js(value)?.0 })
    }
}

class! {
    /// A scene file: bodies and joints, and what happens to them at which tick. Body N of the file has the id N.
    SceneExports: "class Scene extends Resource" like "Scene";
    via nothing |(), _| {
        /// The `path` ends in `.toml`, `.json`, `.gltf` or `.glb`. `load` is asked for each file that the scene names.
        new create(path: String, contents: Contents, load: Option<Loader>) -> New = New::of(parse(&path, &contents, load)?);
    }
    via scene |scene, _| {
        get steps() -> Tick = Tick(scene.steps());
        get settings() -> Settings = *scene.settings();
        get names() -> Vec<String> = scene.names().to_vec();
        get warnings() -> Vec<String> = scene.warnings().iter().map(ToString::to_string).collect();
        /// The id of the body with this name.
        fn find(name: String) -> Option<BodyId> =
            scene.names().iter().position(|it| *it == name).map(|index| BodyId::from_key(index as u64));
        /// The scene's world at tick 0.
        fn start() -> Handle<World> = scene.start(&PlayOptions::default())?.into();
        fn advance(world: Shared<World>) -> () = scene.advance(&mut *world.write()?)?;
    }
}

fn parse(path: &str, contents: &Contents, load: Option<Loader>) -> Thrown<Scene> {
    let fetch = |path: &Path| -> Thrown<Option<Contents>> {
        let Some(Loader(load)) = &load else { return Ok(None) };
        Option::from_js(&host::call(load, &path.to_string_lossy().as_ref().into(), &JsValue::UNDEFINED)?)
    };
    let mut thrown = Ok(());
    let scene = Scene::parse(path, &contents.0, |path| {
        let found = fetch(path).map_err(|exception| thrown = Err(exception)).ok().flatten();
        found.map(|it| it.0).ok_or_else(|| io::Error::new(io::ErrorKind::NotFound, "`load` did not give it"))
    });
    thrown?;
    Ok(scene?)
}
