//! Triangle meshes, from scene files and from OBJ and glTF files.
//!
//! The same triangles in the same order give the same shape, to the bit, however their vertices were listed.

mod obj;
mod polygon;

use std::collections::BTreeMap;

use samestep::Shape;

pub use self::obj::ObjError;

/// Every index lies within `vertices`, and every coordinate is finite and not −0.
#[derive(Clone, Default)]
pub(crate) struct Mesh {
    pub vertices: Vec<[f32; 3]>,
    pub triangles: Vec<[u32; 3]>,
}

/// Which of a file's materials each triangle has.
pub(crate) struct Paint {
    /// For each name, its number, from 0.
    pub numbers: BTreeMap<String, usize>,
    pub triangles: Vec<Option<usize>>,
}

impl Mesh {
    /// Lists the vertices in the order of their first use. The engine then welds equal ones and keeps that order,
    /// so it no longer matters how an exporter sorted them, or split them where normals or materials differ.
    pub fn to_shape(&self) -> Result<Shape, samestep::Error> {
        let mut vertices = Vec::new();
        let mut numbers = vec![None; self.vertices.len()];
        let mut renumber = |corner: u32| {
            *numbers[corner as usize].get_or_insert_with(|| {
                vertices.push(self.vertices[corner as usize]);
                vertices.len() as u32 - 1
            })
        };
        let triangles: Vec<_> = self.triangles.iter().map(|triangle| triangle.map(&mut renumber)).collect();
        Shape::mesh(vertices, triangles)
    }

    /// With one vertex for all that are equal, in the order of their first use.
    pub fn welded(&self) -> Self {
        let (mut vertices, mut numbers) = (Vec::new(), BTreeMap::new());
        let mut renumber = |corner: u32| {
            let vertex = self.vertices[corner as usize];
            *numbers.entry(vertex.map(f32::to_bits)).or_insert_with(|| {
                vertices.push(vertex);
                vertices.len() as u32 - 1
            })
        };
        let triangles = self.triangles.iter().map(|triangle| triangle.map(&mut renumber)).collect();
        Self { vertices, triangles }
    }
}
