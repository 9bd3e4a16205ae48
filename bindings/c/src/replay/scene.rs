//! Scene files.

use std::ffi::{c_char, c_void};
use std::io;

use samestep::BodyId;
use samestep_replay::Scene;

use super::unthreaded;
use crate::prelude::*;

/// Bodies and joints, and what happens to them at which tick. Body N of the file has the id N.
pub enum SstScene {}
object!(SstScene = Scene);

/// A file in memory.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SstFile {
    pub path: Text,
    pub bytes: In<c_void>,
    pub count: usize,
}

impl SstFile {
    pub fn import(self) -> Outcome<(String, Vec<u8>)> {
        Ok((self.path.text()?, self.bytes.bytes(self.count)?))
    }
}

/// Reads a scene file, and the meshes that it names.
#[unsafe(no_mangle)]
pub extern "C" fn sst_scene_read(path: Text, scene: New<SstScene>) -> SstStatus {
    scene.build(|| Ok(Scene::read(path.text()?)?))
}

/// Reads a scene from memory, and never from the disk. The first file is the scene, whose path gives its format and
/// the folder of its meshes. The others are those meshes.
#[unsafe(no_mangle)]
pub extern "C" fn sst_scene_parse(files: In<SstFile>, count: usize, scene: New<SstScene>) -> SstStatus {
    scene.build(|| {
        let files = files.list(count)?.map(SstFile::import).collect::<Outcome<Vec<_>>>()?;
        let (path, contents) = nth(&files, 0, "file")?;
        Ok(Scene::parse(path, contents, |wanted| {
            let found = files.iter().find(|(path, _)| wanted == std::path::Path::new(path));
            let absent = || io::Error::new(io::ErrorKind::NotFound, "it is not among the files");
            found.map(|(_, bytes)| bytes.clone()).ok_or_else(absent)
        })?)
    })
}

/// Frees a scene.
#[unsafe(no_mangle)]
pub extern "C" fn sst_scene_free(scene: Mut<SstScene>) -> SstStatus {
    scene.free()
}

/// The tick at which the scene ends.
#[unsafe(no_mangle)]
pub extern "C" fn sst_scene_steps(scene: Ref<SstScene>, steps: Out<u64>) -> SstStatus {
    call(|| steps.put(scene.read()?.steps()))
}

/// The id of the body that has this name in the file.
#[unsafe(no_mangle)]
pub extern "C" fn sst_scene_find(scene: Ref<SstScene>, name: Text, body: Out<SstBodyId>) -> SstStatus {
    call(|| {
        let name = name.text()?;
        let absent = || Failure::new(SstStatus::NoSuchBody, format!("the scene has no body called \"{name}\""));
        let index = scene.read()?.names().iter().position(|it| *it == name).ok_or_else(absent)?;
        body.put(BodyId::from_key(index as u64))
    })
}

/// The name that a body has in the file.
#[unsafe(no_mangle)]
pub extern "C" fn sst_scene_name(
    scene: Ref<SstScene>,
    body: SstBodyId,
    text: Out<c_char>,
    capacity: usize,
    count: Out<usize>,
) -> SstStatus {
    call(|| {
        let id = body.into();
        let absent = || Failure::new(SstStatus::NoSuchBody, format!("{id} is not the scene's"));
        text.fill_text(capacity, count, scene.read()?.name(id).ok_or_else(absent)?)
    })
}

/// What was put right in loading it, with a line for each.
#[unsafe(no_mangle)]
pub extern "C" fn sst_scene_warnings(
    scene: Ref<SstScene>,
    text: Out<c_char>,
    capacity: usize,
    count: Out<usize>,
) -> SstStatus {
    call(|| {
        text.fill_text(capacity, count, &String::from_iter(scene.read()?.warnings().iter().map(|it| format!("{it}\n"))))
    })
}

/// The scene's world at tick 0.
#[unsafe(no_mangle)]
pub extern "C" fn sst_scene_start(scene: Ref<SstScene>, world: New<SstWorld>) -> SstStatus {
    world.build(|| Ok(scene.read()?.start(&unthreaded())?))
}

/// Applies the actions of the world's tick, steps, and spawns the bodies of the new tick.
#[unsafe(no_mangle)]
pub extern "C" fn sst_scene_advance(scene: Ref<SstScene>, world: Mut<SstWorld>) -> SstStatus {
    edit(world, |world| Ok(scene.read()?.advance(world)?))
}
