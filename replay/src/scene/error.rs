//! What is wrong with a scene file, and where.

use std::path::{Path, PathBuf};
use std::{fmt, io};

use super::{MAX_FILE_BYTES, MAX_NESTING, gltf};
use crate::ObjError;
use crate::text::line_and_column;

/// Something wrong in a scene file. It prints as `drop.toml:7:13: body "crate": position[0]: …`.
#[derive(Debug)]
pub struct SceneError {
    file: PathBuf,
    line_and_column: Option<(usize, usize)>,
    detail: Box<Detail>,
}

impl SceneError {
    pub(super) fn of_file(file: &Path, cause: Cause) -> Self {
        Self { file: file.to_owned(), line_and_column: None, detail: Fault::at(0, cause).detail }
    }

    /// The scene file.
    pub fn file(&self) -> &Path {
        &self.file
    }

    /// The place in the file, counted from 1, unless the fault is with the file as a whole.
    pub fn line_and_column(&self) -> Option<(usize, usize)> {
        self.line_and_column
    }

    /// The name of the body that the fault is in, or that the faulty action is about.
    pub fn body(&self) -> Option<&str> {
        ["body", "character", "vehicle", "water", "soft body"].into_iter().find_map(|noun| self.owner(noun))
    }

    /// Likewise the name of the joint.
    pub fn joint(&self) -> Option<&str> {
        self.owner("joint")
    }

    /// Likewise the name of the ragdoll.
    pub fn ragdoll(&self) -> Option<&str> {
        self.owner("ragdoll")
    }

    /// Likewise the name of the glTF node.
    pub fn node(&self) -> Option<&str> {
        self.owner("node")
    }

    fn owner(&self, noun: &str) -> Option<&str> {
        self.detail.owner.as_ref().filter(|owner| owner.0 == noun).map(|(_, name)| name.as_str())
    }

    /// The way to the value: `shape.box[1]` within a body or a joint, and otherwise from the top, as in
    /// `action[2].impulse`.
    pub fn key(&self) -> &str {
        &self.detail.key
    }

    /// Whether the file could not be read at all.
    pub fn is_unreadable(&self) -> bool {
        matches!(self.cause(), Cause::Unreadable(_))
    }

    /// What is wrong, without the place.
    pub fn message(&self) -> String {
        self.cause().to_string()
    }

    #[doc(hidden)]
    pub fn cause(&self) -> &Cause {
        &self.detail.cause
    }
}

impl fmt::Display for SceneError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.file.display())?;
        if let Some((line, column)) = self.line_and_column {
            write!(f, ":{line}:{column}")?;
        }
        if let Some((noun, name)) = &self.detail.owner {
            write!(f, ": {noun} {name:?}")?;
        }
        if !self.key().is_empty() {
            write!(f, ": {}", self.key())?;
        }
        write!(f, ": {}", self.cause())
    }
}

impl std::error::Error for SceneError {}

/// The kinds of [`SceneError`]. They follow the reader's workings, and so are for its tests alone.
#[doc(hidden)]
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Cause {
    /// The scene file could not be read.
    #[error("cannot read it: {0}")]
    Unreadable(io::Error),
    /// The file's name does not tell its format.
    #[error("a scene file's name must end in .toml or .json, or in .gltf or .glb")]
    UnknownFormat,
    /// The file is longer than [`MAX_FILE_BYTES`].
    #[error("the file is larger than {} MiB", MAX_FILE_BYTES >> 20)]
    TooLarge,
    /// Lists and tables nest deeper than [`MAX_NESTING`].
    #[error("lists and tables nest more than {MAX_NESTING} deep")]
    TooDeep,
    /// The file has more than this many of these, which would take a gigabyte to hold.
    #[error("the file has more than {0} {1}; keep large meshes in files of their own")]
    TooManyParts(usize, &'static str),
    /// The soft bodies and the lists of pins have more than this many particles between them.
    #[error("the scene has more than {0} particles and pins in all")]
    TooManyParticles(usize),
    /// The file holds nothing.
    #[error("the file is empty")]
    Empty,
    /// The file is neither UTF-8 nor UTF-16.
    #[error("this is not UTF-8 text; save the file as UTF-8")]
    Encoding,
    /// The text is not TOML, or not JSON.
    #[error("{0}")]
    Syntax(String),
    /// A key or a word is not among those that may stand here.
    #[error("unknown {what} {found:?}; the nearest is \"{nearest}\" (known here: {})", known.join(", "))]
    #[non_exhaustive]
    Unknown {
        /// What it should be, such as `"key"` or `"shape"`.
        what: &'static str,
        /// What was written.
        found: String,
        /// The known word that is most like it.
        nearest: &'static str,
        /// All that may stand here.
        known: Vec<&'static str>,
    },
    /// A table has this key twice.
    #[error("the key {0:?} is given twice")]
    DuplicateKey(String),
    /// A table lacks a key that it needs.
    #[error("needs {0}")]
    Missing(String),
    /// A table has two keys that exclude each other.
    #[error("has both \"{0}\" and \"{1}\"; keep one of them")]
    Conflict(&'static str, &'static str),
    /// A value is of the wrong type, length or size.
    #[error("expected {expected}, found {found}")]
    #[non_exhaustive]
    Expected {
        /// What may stand here.
        expected: String,
        /// What does.
        found: String,
    },
    /// A key has no meaning beside this effect of an action, or in a joint of this kind.
    #[error("does not go with {0:?}")]
    Stray(&'static str),
    /// An earlier item of this list, at this place in it, has the same name.
    #[error("{0}[{1}] has this name already")]
    DuplicateName(&'static str, usize),
    /// A bone of a ragdoll would have the same full name as another body or joint.
    #[error("the name {0:?} is both a bone's and something else's")]
    NameTaken(String),
    /// A name is not that of any body, joint, ragdoll, bone, group or material.
    #[error("no {what} is named {name:?}{}", suggestion(nearest.as_deref()))]
    #[non_exhaustive]
    UnknownName {
        /// What it should name, such as `"body"`.
        what: &'static str,
        /// What was written.
        name: String,
        /// The name that is most like it.
        nearest: Option<String>,
    },
    /// A `"body"`, a `"joint"` or a `"ragdoll"` is named before it appears, at this tick.
    #[error("the {0} does not appear until tick {1}")]
    NotYetSpawned(&'static str, u64),
    /// One is named after it was removed, at this tick.
    #[error("the {0} was removed at tick {1}")]
    AlreadyRemoved(&'static str, u64),
    /// A joint names one body twice.
    #[error("a body cannot be joined to itself; name it once to join it to the world")]
    JoinedToItself,
    /// An action names a collider that its body never had, or has lost by then.
    #[error("the body has no collider {0} at that tick")]
    NoSuchCollider(u32),
    /// A mesh file could not be read.
    #[error("cannot read {}: {}", .0.display(), .1)]
    MeshUnreadable(PathBuf, io::Error),
    /// A mesh file is wrong.
    #[error("{}: {}", .0.display(), .1)]
    Mesh(PathBuf, ObjError),
    /// A glTF file that is named as a mesh is wrong, or gives this warning.
    #[error("{0}")]
    InMesh(Box<SceneError>),
    /// A glTF file is wrong.
    #[error("{0}")]
    Gltf(gltf::Problem),
    /// Only ever a warning: something in a glTF file was approximated or left out.
    #[error("{0}")]
    GltfWarning(gltf::Warning),
    /// The engine refuses a value, or the calling thread's floating-point mode.
    #[error("{0}")]
    Refused(samestep::Error),
    /// Only ever a warning: this many triangles of a mesh were left out.
    #[error("left out {0} of its triangles, for having next to no area")]
    DroppedTriangles(usize),
}

fn suggestion(nearest: Option<&str>) -> String {
    nearest.map_or_else(String::new, |name| format!("; the nearest is {name:?}"))
}

/// A [`SceneError`] that knows its byte but not yet its file and line.
pub(super) struct Fault {
    offset: usize,
    detail: Box<Detail>,
}

#[derive(Debug)]
struct Detail {
    /// A noun, such as "body", and a name.
    owner: Option<(&'static str, String)>,
    key: String,
    cause: Cause,
}

impl Fault {
    pub fn new(offset: usize, owner: Option<(&'static str, String)>, key: String, cause: Cause) -> Self {
        Self { offset, detail: Box::new(Detail { owner, key, cause }) }
    }

    pub fn at(offset: usize, cause: Cause) -> Self {
        Self::new(offset, None, String::new(), cause)
    }

    pub fn of(mut self, noun: &'static str, name: &str) -> Self {
        self.detail.owner = Some((noun, name.to_owned()));
        self
    }

    pub fn locate(self, file: &Path, text: &str) -> SceneError {
        let line_and_column = Some(line_and_column(text, self.offset));
        SceneError { file: file.to_owned(), line_and_column, detail: self.detail }
    }

    /// In the order of the text, which is gone through only once. Without a text they have no line.
    pub fn locate_all(mut faults: Vec<Self>, file: &Path, text: Option<&str>) -> Vec<SceneError> {
        faults.sort_by_key(|fault| fault.offset);
        let (mut start, mut line, mut column) = (0, 1, 1);
        let locate = |fault: Self| {
            let line_and_column = text.map(|text| {
                let (lines, columns) = line_and_column(&text[start..], fault.offset - start);
                (line, column) = if lines == 1 { (line, column + columns - 1) } else { (line + lines - 1, columns) };
                start = text.floor_char_boundary(fault.offset);
                (line, column)
            });
            SceneError { file: file.to_owned(), line_and_column, detail: fault.detail }
        };
        faults.into_iter().map(locate).collect()
    }
}
