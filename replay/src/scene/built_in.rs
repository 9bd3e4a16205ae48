//! The golden scenes, for a program to carry with it.

use std::io;
use std::path::Path;

use super::{Scene, SceneError};

/// Names and contents.
const FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/built_in.rs"));

/// One of the scenes that come with samestep, which between them show every feature. Later versions may change them.
///
/// ```
/// use samestep_replay::BuiltIn;
///
/// let stack = BuiltIn::all().find(|scene| scene.name() == "stack").unwrap().load()?;
/// assert_eq!(stack.steps(), 300);
/// # Ok::<(), samestep_replay::SceneError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BuiltIn {
    file: &'static str,
    text: &'static str,
}

impl BuiltIn {
    /// All of them, in the order of their names.
    pub fn all() -> impl Iterator<Item = Self> {
        FILES.iter().filter(|(file, _)| Scene::has_extension(file)).map(|&(file, text)| Self { file, text })
    }

    /// The one that a path stands for: that of its name, unless there is such a file.
    pub fn named_by(path: impl AsRef<Path>) -> Option<Self> {
        let path = path.as_ref();
        Self::all().find(|scene| path.as_os_str() == scene.name() && !path.is_file())
    }

    /// A word, such as `"stack"`.
    pub fn name(self) -> &'static str {
        self.file.rsplit_once('.').map_or(self.file, |(stem, _)| stem)
    }

    /// What it shows, in a line.
    pub fn description(self) -> &'static str {
        let comment = self.text.lines().next().and_then(|line| line.strip_prefix("# "));
        comment.or_else(|| self.text.split_once(r#""description": ""#)?.1.split('"').next()).unwrap_or_default()
    }

    /// Reads it, which fails only in the wrong floating-point mode.
    pub fn load(self) -> Result<Scene, SceneError> {
        let mesh = |path: &Path| {
            let file = FILES.iter().find(|(name, _)| path == Path::new(name));
            file.map(|(_, text)| text.as_bytes().to_vec()).ok_or(io::ErrorKind::NotFound.into())
        };
        // Its meshes are not on the disk.
        Ok(Scene { mesh_files: Vec::new(), ..Scene::parse(self.file, self.text, mesh)? })
    }
}
