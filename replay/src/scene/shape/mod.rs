//! The `shape` table. A new shape is a line in [`SHAPES`] and a function.

pub(super) mod heightfield;
mod mesh;
mod tags;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use samestep::Shape;
use samestep::math::Vec3;

use self::mesh::Meshes;
use super::document::Value;
use super::error::Fault;
use super::field::Field;
use super::files::Loader;
use crate::mesh::Mesh;

type Reader = fn(&mut Shapes<'_>, Field<'_>) -> Result<Shape, Fault>;
type Built = Result<Shape, samestep::Error>;

const SHAPES: [(&str, Reader); 12] = [
    ("sphere", |_, radius| built(radius, Shape::sphere(radius.number()?))),
    ("box", |_, size| built(size, Shape::cuboid(size.triple()?))),
    ("capsule", |_, size| round(size, Shape::capsule)),
    ("cylinder", |_, size| round(size, Shape::cylinder)),
    ("cone", |_, size| round(size, Shape::cone)),
    ("tapered_capsule", |_, size| tapered(size, Shape::tapered_capsule)),
    ("tapered_cylinder", |_, size| tapered(size, Shape::tapered_cylinder)),
    ("hull", |shapes, points| shapes.hull(points)),
    ("mesh", |shapes, source| shapes.meshes.read(source)),
    ("heightfield", |_, grid| heightfield::read(grid)),
    ("plane", |_, flag| sizeless(flag, Shape::plane())),
    ("empty", |_, flag| sizeless(flag, Shape::empty())),
];

/// Reads shapes, and builds each hull and each mesh file once, however many bodies use it.
pub(super) struct Shapes<'a> {
    meshes: Meshes<'a>,
    /// By the bits of their points.
    hulls: BTreeMap<Vec<[u32; 3]>, Shape>,
}

impl<'a> Shapes<'a> {
    pub fn new(scene: &'a Path, load: Loader<'a>) -> Self {
        Self { meshes: Meshes::new(scene, load), hulls: BTreeMap::new() }
    }

    pub fn read(&mut self, field: Field<'_>) -> Result<Shape, Fault> {
        let names = SHAPES.map(|(name, _)| name);
        let table = field.table(&[&names[..], &["scale"]].concat())?;
        let (index, value) = table.one_of(&names)?;
        let shape = SHAPES[index].1(self, value)?;
        match table.get("scale") {
            Some(factors) => built(factors, shape.scaled(scale(factors)?)),
            None => Ok(shape),
        }
    }

    /// The triangles of a soft body.
    pub fn skin(&mut self, source: Field<'_>) -> Result<Mesh, Fault> {
        self.meshes.skin(source)
    }

    /// The files that were read, and the warnings.
    pub fn finish(self) -> (Vec<PathBuf>, Vec<Fault>) {
        self.meshes.finish()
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
}

fn built(field: Field<'_>, shape: Built) -> Result<Shape, Fault> {
    shape.map_err(|error| field.refusal(error))
}

fn round(field: Field<'_>, make: fn(f32, f32) -> Built) -> Result<Shape, Fault> {
    let [radius, height] = sizes(field, ["radius", "height"])?;
    built(field, make(radius, height))
}

fn tapered(field: Field<'_>, make: fn(f32, f32, f32) -> Built) -> Result<Shape, Fault> {
    let [bottom, top, height] = sizes(field, ["bottom_radius", "top_radius", "height"])?;
    built(field, make(bottom, top, height))
}

fn sizes<const N: usize>(field: Field<'_>, keys: [&'static str; N]) -> Result<[f32; N], Fault> {
    let table = field.table(&keys)?;
    let mut sizes = [0.0; N];
    for (size, key) in sizes.iter_mut().zip(keys) {
        *size = table.need(key)?.number()?;
    }
    Ok(sizes)
}

fn sizeless(flag: Field<'_>, shape: Shape) -> Result<Shape, Fault> {
    if matches!(flag.node.value, Value::Flag(true)) { Ok(shape) } else { Err(flag.expected("true")) }
}

/// One factor for all axes, or one for each.
fn scale(field: Field<'_>) -> Result<Vec3, Fault> {
    if matches!(field.node.value, Value::Number(_)) { field.number().map(Vec3::splat) } else { field.vector() }
}
