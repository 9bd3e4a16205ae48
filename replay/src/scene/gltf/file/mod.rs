//! A glTF file as far as its core specification goes: its lists, its bytes and its tree of nodes.
//!
//! One accessor or mesh may be used any number of times, so whatever repeats work [spends](File::spend) from a budget
//! that grows with the size of the file.

mod accessor;
mod buffers;
mod container;
mod extensions;
mod list;
mod nodes;
mod tree;

use std::cell::{Cell, RefCell};
use std::path::{Path, PathBuf};

pub(super) use self::accessor::Accessor;
use self::buffers::Buffers;
pub(super) use self::extensions::{INSTANCING, PHYSICS, SHAPES};
pub(super) use self::list::{List, within};
pub(super) use self::nodes::{Nodes, rotation, triple};
use super::{Problem, Warning};
use crate::scene::document::{self, Format, Value};
use crate::scene::error::{Cause, Fault, SceneError};
use crate::scene::field::Field;
use crate::scene::files::{self, Loader};
use crate::scene::keys::Table;
use crate::text::{decode, excerpt};

/// The vertices and triangles that any file may make. Building that many takes a few seconds.
const BASE_BUDGET: u64 = 1 << 22;
/// More for each of its bytes. Without instancing, no file makes more than two.
const BUDGET_PER_BYTE: u64 = 8;
/// Enough for the largest mesh that the engine takes.
const MOST_BUDGET: u64 = 1 << 28;

pub(super) struct File<'a> {
    pub top: &'a document::Node<'a>,
    pub nodes: Nodes<'a>,
    pub meshes: List<'a>,
    pub skins: List<'a>,
    pub materials: List<'a>,
    accessors: List<'a>,
    views: List<'a>,
    buffers: Buffers<'a>,
    budget: u64,
    spent: Cell<u64>,
    warnings: RefCell<Vec<Fault>>,
}

/// What was made of a file, with the other files that it took.
#[derive(Debug)]
pub(in crate::scene) struct Loaded<T> {
    pub made: T,
    pub files: Vec<PathBuf>,
    pub warnings: Vec<SceneError>,
}

pub(super) fn open<T>(
    path: &Path,
    contents: &[u8],
    load: Loader<'_>,
    make: fn(&File<'_>) -> Result<T, Fault>,
) -> Result<Loaded<T>, SceneError> {
    files::admit(path, contents)?;
    let chunks = container::split(path, contents).map_err(|problem| SceneError::of_file(path, problem.into()))?;
    let decoded = decode(chunks.json);
    // Nobody reads a GLB file by its lines.
    let text = Some(&*decoded.text).filter(|_| !chunks.is_binary);
    let locate = |fault: Fault| Fault::locate_all(vec![fault], path, text).remove(0);
    if let Some(offset) = decoded.damage {
        return Err(locate(Fault::at(offset, Cause::Encoding)));
    }
    let top = Format::Json.parse(&decoded.text).map_err(locate)?;
    let mut warnings = Vec::new();
    extensions::check(Field::top(&top), &mut warnings).map_err(locate)?;
    let buffers = Buffers::read(&top, chunks.binary, path, load).map_err(locate)?;
    let file = File::new(&top, buffers, contents.len(), warnings).map_err(locate)?;
    let made = make(&file).map_err(locate)?;
    Ok(Loaded { made, files: file.buffers.files(), warnings: Fault::locate_all(file.warnings.take(), path, text) })
}

impl<'a> File<'a> {
    fn new(
        top: &'a document::Node<'a>,
        buffers: Buffers<'a>,
        bytes: usize,
        warnings: Vec<Fault>,
    ) -> Result<Self, Fault> {
        let (meshes, skins) = (List::new(top, &["meshes"])?, List::new(top, &["skins"])?);
        Ok(Self {
            top,
            nodes: Nodes::read(top, meshes, skins)?,
            meshes,
            skins,
            materials: List::new(top, &["materials"])?,
            accessors: List::new(top, &["accessors"])?,
            views: List::new(top, &["bufferViews"])?,
            budget: MOST_BUDGET.min(BASE_BUDGET + BUDGET_PER_BYTE * (bytes as u64 + buffers.loaded_bytes())),
            buffers,
            spent: Cell::new(0),
            warnings: RefCell::new(warnings),
        })
    }

    /// Comes before work that is worth this many vertices or triangles.
    pub fn spend(&self, place: Field<'_>, work: usize) -> Result<(), Fault> {
        self.spent.set(self.spent.get() + work as u64);
        let what = "vertices and triangles with all instances counted, the limit for a file of this size";
        if self.spent.get() > self.budget {
            Err(place.fault(Problem::TooMany(what, self.budget).into()))
        } else {
            Ok(())
        }
    }

    pub fn warn(&self, place: Field<'_>, warning: Warning) {
        self.report(place, Cause::GltfWarning(warning));
    }

    pub fn report(&self, place: Field<'_>, warning: Cause) {
        self.warnings.borrow_mut().push(place.fault(warning));
    }

    /// An object of the physics extensions. They are drafts, so a key that is not known may well mean something.
    pub fn object<'f>(&self, field: Field<'f>, known: &[&str]) -> Result<Table<'f>, Fault> {
        let table = field.object()?;
        if let Value::Table(entries) = &field.node.value {
            let is_known = |key: &str| known.contains(&key) || ["name", "extras", "extensions"].contains(&key);
            let unknown = entries.iter().filter(|entry| !is_known(&entry.key));
            unknown.for_each(|entry| self.warn(field, Warning::UnknownKey(excerpt(&entry.key))));
        }
        Ok(table)
    }
}
