//! The `shape` table. A new shape is a line in [`SHAPES`] and a function.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use samestep::Shape;

use super::document::Value;
use super::error::{Cause, Fault};
use super::field::Field;
use super::files::{self, Loader, MAX_FILE_BYTES};
use crate::mesh::Mesh;

type Reader = fn(&mut Shapes<'_>, Field<'_>) -> Result<Shape, Fault>;

const SHAPES: [(&str, Reader); 8] = [
    ("sphere", |_, radius| built(radius, Shape::sphere(radius.number()?))),
    ("box", |_, size| built(size, Shape::cuboid(size.triple()?))),
    ("capsule", |_, size| round(size, Shape::capsule)),
    ("hull", |shapes, points| shapes.hull(points)),
    ("mesh", |shapes, source| shapes.mesh(source)),
    ("cylinder", |_, size| round(size, Shape::cylinder)),
    ("cone", |_, size| round(size, Shape::cone)),
    ("heightfield", |_, grid| heightfield(grid)),
];

/// Reads shapes, and builds each hull and each mesh file once, however many bodies use it.
pub(super) struct Shapes<'a> {
    scene: &'a Path,
    load: Loader<'a>,
    files: BTreeMap<PathBuf, Shape>,
    /// By the bits of their points.
    hulls: BTreeMap<Vec<[u32; 3]>, Shape>,
    warnings: Vec<Fault>,
}

impl<'a> Shapes<'a> {
    pub fn new(scene: &'a Path, load: Loader<'a>) -> Self {
        Self { scene, load, files: BTreeMap::new(), hulls: BTreeMap::new(), warnings: Vec::new() }
    }

    pub fn read(&mut self, field: Field<'_>) -> Result<Shape, Fault> {
        let names = SHAPES.map(|(name, _)| name);
        let table = field.table(&names)?;
        let (index, value) = table.one_of(&names)?;
        SHAPES[index].1(self, value)
    }

    /// The files that were read, and the warnings.
    pub fn finish(self) -> (Vec<PathBuf>, Vec<Fault>) {
        (self.files.into_keys().collect(), self.warnings)
    }

    fn hull(&mut self, field: Field<'_>) -> Result<Shape, Fault> {
        let points = field.list(|point| point.triple())?;
        let bits: Vec<_> = points.iter().map(|point| point.map(f32::to_bits)).collect();
        if let Some(shape) = self.hulls.get(&bits) {
            return Ok(shape.clone());
        }
        let shape = built(field, Shape::hull(points))?;
        Ok(self.hulls.entry(bits).or_insert(shape).clone())
    }

    fn mesh(&mut self, source: Field<'_>) -> Result<Shape, Fault> {
        match &source.node.value {
            Value::Text(written) => self.mesh_file(source, written),
            Value::Table(_) => self.build_mesh(source, &inline_mesh(source)?),
            _ => Err(source.expected("the path of an OBJ file, or a table of vertices and triangles")),
        }
    }

    fn mesh_file(&mut self, field: Field<'_>, written: &str) -> Result<Shape, Fault> {
        let path = files::resolve(self.scene, written);
        if let Some(shape) = self.files.get(&path) {
            return Ok(shape.clone());
        }
        if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("obj")) {
            return Err(field.expected("the path of a file that ends in .obj"));
        }
        let mesh = self.load_obj(&path).map_err(|cause| field.fault(cause))?;
        let shape = self.build_mesh(field, &mesh)?;
        Ok(self.files.entry(path).or_insert(shape).clone())
    }

    fn load_obj(&mut self, path: &Path) -> Result<Mesh, Cause> {
        match (self.load)(path) {
            Ok(bytes) if bytes.len() > MAX_FILE_BYTES => Err(Cause::TooLarge),
            Ok(bytes) => Mesh::from_obj(&bytes).map_err(|error| Cause::Mesh(path.to_owned(), error)),
            Err(error) => Err(Cause::MeshUnreadable(path.to_owned(), error)),
        }
    }

    fn build_mesh(&mut self, field: Field<'_>, mesh: &Mesh) -> Result<Shape, Fault> {
        let shape = built(field, mesh.to_shape())?;
        if !shape.dropped_triangles().is_empty() {
            self.warnings.push(field.fault(Cause::DroppedTriangles(shape.dropped_triangles().len())));
        }
        Ok(shape)
    }
}

fn built(field: Field<'_>, shape: Result<Shape, samestep::Error>) -> Result<Shape, Fault> {
    shape.map_err(|error| field.refusal(error))
}

fn round(field: Field<'_>, make: fn(f32, f32) -> Result<Shape, samestep::Error>) -> Result<Shape, Fault> {
    let table = field.table(&["radius", "height"])?;
    built(field, make(table.need("radius")?.number()?, table.need("height")?.number()?))
}

fn inline_mesh(field: Field<'_>) -> Result<Mesh, Fault> {
    let table = field.table(&["vertices", "triangles"])?;
    let vertices = table.need("vertices")?.list(|vertex| vertex.triple())?;
    let index = |corner: Field<'_>| match corner.count()? {
        index if (index as usize) < vertices.len() => Ok(index),
        _ => Err(corner.expected(format!("an index, from 0, of one of the {} vertices", vertices.len()))),
    };
    let triangles = table.need("triangles")?.list(|triangle| triangle.numbers(index))?;
    Ok(Mesh { vertices, triangles })
}

fn heightfield(field: Field<'_>) -> Result<Shape, Fault> {
    let table = field.table(&["cell", "heights"])?;
    let (columns, heights) = table.need("heights")?.grid(|height| height.number())?;
    built(field, Shape::heightfield(table.need("cell")?.number()?, columns, heights))
}
