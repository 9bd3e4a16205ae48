//! Meshes, written in place or named by their OBJ or glTF files.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use samestep::Shape;

use super::{built, tags};
use crate::mesh::{Mesh, Paint};
use crate::scene::document::Value;
use crate::scene::error::{Cause, Fault};
use crate::scene::field::Field;
use crate::scene::files::{self, Loader, MAX_FILE_BYTES};
use crate::scene::gltf;
use crate::scene::keys::Table;

/// Past the end of any list of materials that a file could name, so the collider's own material applies.
const UNLISTED: u16 = u16::MAX;

pub(super) struct Meshes<'a> {
    scene: &'a Path,
    load: Loader<'a>,
    files: BTreeMap<PathBuf, File>,
    skins: BTreeMap<PathBuf, Mesh>,
    /// Those of glTF files.
    buffers: Vec<PathBuf>,
    warnings: Vec<Fault>,
}

struct File {
    shape: Shape,
    paint: Paint,
    /// By the index that each of the file's materials is given.
    tagged: BTreeMap<Vec<u16>, Shape>,
}

impl<'a> Meshes<'a> {
    pub fn new(scene: &'a Path, load: Loader<'a>) -> Self {
        Self { scene, load, files: BTreeMap::new(), skins: BTreeMap::new(), buffers: Vec::new(), warnings: Vec::new() }
    }

    pub fn read(&mut self, source: Field<'_>) -> Result<Shape, Fault> {
        match &source.node.value {
            Value::Text(_) => Ok(self.file(source)?.shape.clone()),
            Value::Table(_) if source.get("file").is_some() => {
                let table = source.table(&["file", "materials"])?;
                let file = self.file(table.need("file")?)?;
                Ok(table.read("materials", |names| file.with_materials(names))?.unwrap_or_else(|| file.shape.clone()))
            }
            Value::Table(_) => {
                self.in_place(&source.table(&["vertices", "triangles", "materials", "user_data", "file"])?)
            }
            _ => Err(source.expected("the path of an OBJ or glTF file, or a table of vertices and triangles")),
        }
    }

    /// The vertices and triangles as they are given.
    pub fn skin(&mut self, source: Field<'_>) -> Result<Mesh, Fault> {
        let Value::Text(name) = &source.node.value else { return listed(&source.table(&["vertices", "triangles"])?) };
        let path = files::resolve(self.scene, name);
        let mesh = match self.skins.get(&path) {
            Some(mesh) => mesh.clone(),
            // glTF splits a vertex wherever its normals differ, and a skin would fall apart there.
            None if gltf::has_extension(&path) => self.parse(source, &path)?.0.welded(),
            None => self.parse(source, &path)?.0,
        };
        Ok(self.skins.entry(path).or_insert(mesh).clone())
    }

    /// The files that were read, and the warnings.
    pub fn finish(self) -> (Vec<PathBuf>, Vec<Fault>) {
        let paths = self.files.into_keys().chain(self.skins.into_keys()).chain(self.buffers);
        (Vec::from_iter(BTreeSet::from_iter(paths)), self.warnings)
    }

    fn in_place(&mut self, table: &Table<'_>) -> Result<Shape, Fault> {
        let Mesh { vertices, triangles } = listed(table)?;
        let materials = per_triangle(table, "materials", triangles.len(), tags::material)?;
        let user_data = per_triangle(table, "user_data", triangles.len(), |number| number.count())?;
        let shape = self.build(**table, &Mesh { vertices, triangles })?;
        let tags = tags::zip(&materials, &user_data);
        if tags.is_empty() { Ok(shape) } else { built(**table, shape.tagged(tags)) }
    }

    fn file(&mut self, field: Field<'_>) -> Result<&mut File, Fault> {
        let path = files::resolve(self.scene, field.text()?);
        let file = match self.files.remove(&path) {
            Some(file) => file,
            None => self.open(field, &path)?,
        };
        Ok(self.files.entry(path).or_insert(file))
    }

    fn open(&mut self, field: Field<'_>, path: &Path) -> Result<File, Fault> {
        let (mesh, paint) = self.parse(field, path)?;
        Ok(File { shape: self.build(field, &mesh)?, paint, tagged: BTreeMap::new() })
    }

    fn parse(&mut self, field: Field<'_>, path: &Path) -> Result<(Mesh, Paint), Fault> {
        let is_gltf = gltf::has_extension(path);
        if !is_gltf && !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("obj")) {
            return Err(field.expected("the path of a file that ends in .obj, .gltf or .glb"));
        }
        if files::names_host(field.text()?) {
            return Err(field.expected("a path on this machine"));
        }
        let parsed = match (self.load)(path) {
            Ok(bytes) if bytes.len() > MAX_FILE_BYTES => {
                Err(Cause::MeshUnreadable(path.to_owned(), files::too_large()))
            }
            Ok(bytes) if is_gltf => self.parse_gltf(field, path, &bytes),
            Ok(bytes) => Mesh::from_obj(&bytes).map_err(|error| Cause::Mesh(path.to_owned(), error)),
            Err(error) => Err(Cause::MeshUnreadable(path.to_owned(), error)),
        };
        parsed.map_err(|cause| field.fault(cause))
    }

    fn parse_gltf(&mut self, field: Field<'_>, path: &Path, bytes: &[u8]) -> Result<(Mesh, Paint), Cause> {
        let loaded = gltf::read_mesh(path, bytes, self.load).map_err(|error| Cause::InMesh(error.into()))?;
        self.buffers.extend(loaded.files);
        self.warnings.extend(loaded.warnings.into_iter().map(|warning| field.fault(Cause::InMesh(warning.into()))));
        Ok(loaded.made)
    }

    fn build(&mut self, field: Field<'_>, mesh: &Mesh) -> Result<Shape, Fault> {
        let shape = built(field, mesh.to_shape())?;
        if !shape.dropped_triangles().is_empty() {
            self.warnings.push(field.fault(Cause::DroppedTriangles(shape.dropped_triangles().len())));
        }
        Ok(shape)
    }
}

impl File {
    /// The shape in which each triangle's material is the place of its material's name in a list.
    fn with_materials(&mut self, names: Field<'_>) -> Result<Shape, Fault> {
        let mut indices = vec![UNLISTED; self.paint.numbers.len()];
        for (index, name) in (0..UNLISTED).zip(names.items()?) {
            indices[*name.look_up("material of the file", &self.paint.numbers)?] = index;
        }
        if let Some(shape) = self.tagged.get(&indices) {
            return Ok(shape.clone());
        }
        let index = |number: &Option<usize>| number.map_or(UNLISTED, |number| indices[number]);
        let materials: Vec<_> = self.paint.triangles.iter().map(index).collect();
        let shape = built(names, self.shape.tagged(tags::zip(&materials, &[])))?;
        Ok(self.tagged.entry(indices).or_insert(shape).clone())
    }
}

fn per_triangle<T>(
    table: &Table<'_>,
    key: &str,
    triangles: usize,
    read: fn(Field<'_>) -> Result<T, Fault>,
) -> Result<Vec<T>, Fault> {
    let Some(list) = table.get(key) else { return Ok(Vec::new()) };
    list.check_length(triangles, "one for each triangle")?;
    list.list(read)
}

fn listed(table: &Table<'_>) -> Result<Mesh, Fault> {
    let vertices = table.need("vertices")?.list(|vertex| vertex.triple())?;
    let index = |corner: Field<'_>| match corner.count()? {
        index if (index as usize) < vertices.len() => Ok(index),
        _ => Err(corner.expected(format!("an index, from 0, of one of the {} vertices", vertices.len()))),
    };
    let triangles = table.need("triangles")?.list(|triangle| triangle.numbers(index))?;
    Ok(Mesh { vertices, triangles })
}
