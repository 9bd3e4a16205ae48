//! Scene files: one schema, written as TOML or JSON; and [glTF](gltf).
//!
//! A scene that loads also plays. While it is read, each of its commands is tried on a world that never steps, so
//! the engine's own limits apply at load, with a place in the file, and are not repeated here.

mod action;
mod body;
mod built_in;
mod character;
mod collider;
mod context;
mod document;
mod error;
mod field;
mod files;
mod filter;
pub mod gltf;
mod joint;
mod keys;
mod material;
mod nature;
mod ragdoll;
mod schema;
mod shape;
mod soft_body;
mod vehicle;
mod water;

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use samestep::{BodyId, Command, JointId, Settings, Tick};

pub use self::built_in::BuiltIn;
use self::context::Context;
use self::document::Format;
pub use self::document::MAX_NESTING;
use self::error::Fault;
pub use self::error::{Cause, SceneError};
use self::field::Field;
pub use self::files::MAX_FILE_BYTES;
use self::shape::Shapes;
use crate::play::Breakables;
use crate::text::decode;

/// Bodies and joints, and what happens to them at which tick. Body N of the file has the key N, and so has joint N.
/// Characters come after them, then vehicles, waters and soft bodies, and then the parts of ragdolls.
///
/// ```
/// use samestep_replay::Scene;
///
/// let error = Scene::from_toml("[[body]]\nname = 'crate'\nposiiton = [0, 3, 0]").unwrap_err();
/// assert_eq!(error.line_and_column(), Some((3, 1)));
/// assert_eq!(error.body(), Some("crate"));
/// assert!(error.to_string().contains("the nearest is \"position\""));
/// ```
#[derive(Debug)]
pub struct Scene {
    steps: u64,
    settings: Settings,
    names: Vec<String>,
    joint_names: Vec<String>,
    spawns: Cues,
    actions: Cues,
    breakables: Breakables,
    mesh_files: Vec<PathBuf>,
    warnings: Vec<SceneError>,
}

/// For each tick, its commands in file order, each with the body that it is about, if any.
type Cues = BTreeMap<Tick, Vec<Cue>>;
pub(crate) type Cue = (Option<BodyId>, Command);

impl Scene {
    /// Reads a `.toml`, `.json`, `.gltf` or `.glb` file, and the meshes or buffers that it names.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, SceneError> {
        Self::parse(&path, files::read(path.as_ref())?, |named| files::read_named(path.as_ref(), named))
    }

    /// Reads a scene from memory. `path` gives the format, the name in errors and the folder of the meshes.
    /// `load` is asked for the bytes of each mesh file or buffer.
    ///
    /// ```
    /// # use samestep_replay::Scene;
    /// let text = r#"{ "body": [{ "kind": "static", "shape": { "mesh": "floor.obj" } }] }"#;
    /// let scene = Scene::parse("levels/one.json", text, |path| {
    ///     assert_eq!(path, "levels/floor.obj");
    ///     Ok(b"v 0 0 0\nv 0 0 1\nv 1 0 0\nf 1 2 3".to_vec())
    /// })?;
    /// assert_eq!(scene.names(), ["#0"]);
    /// # Ok::<(), samestep_replay::SceneError>(())
    /// ```
    pub fn parse(
        path: impl AsRef<Path>,
        contents: impl AsRef<[u8]>,
        mut load: impl FnMut(&Path) -> io::Result<Vec<u8>>,
    ) -> Result<Self, SceneError> {
        parse(path.as_ref(), contents.as_ref(), &mut load)
    }

    /// Reads a TOML scene that names no mesh files.
    pub fn from_toml(text: &str) -> Result<Self, SceneError> {
        Self::parse("scene.toml", text, |_| Err(io::ErrorKind::NotFound.into()))
    }

    /// Whether a file's name is that of a scene.
    pub fn has_extension(path: impl AsRef<Path>) -> bool {
        Format::of(path.as_ref()).is_some() || gltf::has_extension(path.as_ref())
    }

    /// The tick at which the scene ends.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// The settings of its world.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub(crate) fn joint_names(&self) -> &[String] {
        &self.joint_names
    }

    /// Every body's name, in file order.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// The name of one of the scene's bodies.
    pub fn name(&self, body: BodyId) -> Option<&str> {
        Some(&self.names[self.index(body)?])
    }

    /// The name of one of the scene's joints.
    ///
    /// ```
    /// # use samestep::JointId;
    /// # use samestep_replay::Scene;
    /// let text = "body = [{ shape.sphere = 1 }]\njoint = [{ name = 'pin', kind = 'ball', bodies = ['#0'] }]";
    /// assert_eq!(Scene::from_toml(text)?.joint_name(JointId::from_key(0)), Some("pin"));
    /// # Ok::<(), samestep_replay::SceneError>(())
    /// ```
    pub fn joint_name(&self, joint: JointId) -> Option<&str> {
        Some(self.joint_names.get(usize::try_from(joint.key()?).ok()?)?)
    }

    /// The mesh files and buffers that were read, each once.
    pub fn mesh_files(&self) -> &[PathBuf] {
        &self.mesh_files
    }

    /// What was put right, approximated or left out in loading it.
    pub fn warnings(&self) -> &[SceneError] {
        &self.warnings
    }

    pub(crate) fn index(&self, body: BodyId) -> Option<usize> {
        usize::try_from(body.key()?).ok().filter(|&index| index < self.names.len())
    }

    pub(crate) fn breakables(&self) -> &Breakables {
        &self.breakables
    }

    pub(crate) fn spawns(&self, tick: Tick) -> &[Cue] {
        self.spawns.get(&tick).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn actions(&self, tick: Tick) -> &[Cue] {
        self.actions.get(&tick).map_or(&[], Vec::as_slice)
    }
}

fn parse(path: &Path, contents: &[u8], load: files::Loader<'_>) -> Result<Scene, SceneError> {
    if gltf::has_extension(path) {
        return gltf::Model::parse(path, contents, load).map(gltf::Model::into_scene);
    }
    let format = Format::of(path).ok_or_else(|| SceneError::of_file(path, Cause::UnknownFormat))?;
    files::admit(path, contents)?;
    let decoded = decode(contents);
    let locate = |fault: Fault| fault.locate(path, &decoded.text);
    if let Some(offset) = decoded.damage {
        return Err(locate(Fault::at(offset, Cause::Encoding)));
    }
    let document = format.parse(&decoded.text).map_err(locate)?;
    let mut context = Context::new(Shapes::new(path, load));
    let scene = schema::read(Field::top(&document), &mut context).map_err(locate)?;
    let (mesh_files, warnings) = context.shapes.finish();
    Ok(Scene { mesh_files, warnings: Fault::locate_all(warnings, path, Some(&decoded.text)), ..scene })
}
