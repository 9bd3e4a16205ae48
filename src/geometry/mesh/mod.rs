//! Triangle meshes that know how their triangles join, so that a seam need not be felt as an edge.
//!
//! All is derived from the cleaned vertices and triangles, and cleaning those again changes nothing, so a stored mesh
//! loads to the same bits. Building is O(n log n) for any input.

mod clean;
mod edges;
mod neighbours;
#[cfg(test)]
mod tests;
mod triangle;
mod wings;

use std::fmt;

use self::clean::Cleaned;
use self::edges::HalfEdges;
use self::neighbours::Neighbours;
pub(crate) use self::triangle::{Crease, NO_WING, Triangle};
use super::digest::Digester;
use super::{Aabb, Bvh, Form, MassProperties, StoredShape, limits};
use crate::error::Error;
use crate::math::Vec3;

/// One or more triangles, none of them degenerate. Each vertex is used, and no two are at one place.
pub(crate) struct Mesh {
    vertices: Vec<Vec3>,
    triangles: Vec<Triangle>,
    neighbours: Neighbours,
    bvh: Bvh,
    bounds: Aabb,
    dropped: Vec<u32>,
    digest: [u8; 32],
}

impl Mesh {
    pub(super) fn new(
        vertices: impl IntoIterator<Item = Vec3>,
        triangles: impl IntoIterator<Item = [u32; 3]>,
    ) -> Result<Self, Error> {
        let vertices = limits::collect_at_most("mesh vertices", vertices, limits::MAX_MESH_ELEMENTS)?;
        let triangles = limits::collect_at_most("mesh triangles", triangles, limits::MAX_MESH_ELEMENTS)?;
        limits::check_coordinates("mesh coordinate", &vertices)?;
        Ok(Self::from_cleaned(clean::clean(vertices, triangles)?))
    }

    fn from_cleaned(Cleaned { vertices, triangles: indices, dropped }: Cleaned) -> Self {
        let half_edges = HalfEdges::new(&indices);
        let mut triangles: Vec<_> = indices.iter().map(|&triangle| Triangle::open(&vertices, triangle)).collect();
        wings::attach(&vertices, &half_edges, &mut triangles);
        let boxes: Vec<_> = indices.iter().map(|&triangle| Aabb::around(corners(&vertices, triangle))).collect();
        Self {
            neighbours: Neighbours::new(vertices.len(), &half_edges),
            bvh: Bvh::new(&boxes),
            bounds: Aabb::around(vertices.iter().copied()),
            digest: Digester::new("mesh").points(&vertices).list(indices.as_flattened(), u32::to_le_bytes).finish(),
            vertices,
            triangles,
            dropped,
        }
    }

    #[inline]
    pub fn vertices(&self) -> &[Vec3] {
        &self.vertices
    }

    /// In the order given, less those that were dropped.
    #[inline]
    pub fn triangles(&self) -> &[Triangle] {
        &self.triangles
    }

    /// The vertices that share an edge with this one, ascending.
    #[inline]
    pub fn neighbours(&self, vertex: u32) -> &[u32] {
        self.neighbours.of(vertex)
    }

    /// Visits each triangle whose own box overlaps or touches `bounds`, in no promised order. It does not allocate.
    #[inline]
    pub fn triangles_in(&self, bounds: &Aabb, visit: impl FnMut(u32)) {
        self.bvh.overlapping(bounds, visit);
    }

    /// The places in the input of the degenerate triangles, ascending.
    pub fn dropped(&self) -> &[u32] {
        &self.dropped
    }
}

fn corners(vertices: &[Vec3], triangle: [u32; 3]) -> [Vec3; 3] {
    triangle.map(|vertex| vertices[vertex as usize])
}

impl Form for Mesh {
    fn bounds(&self) -> Aabb {
        self.bounds
    }

    fn mass_properties(&self) -> Option<MassProperties> {
        None
    }

    fn inner_radius(&self) -> f32 {
        0.0
    }

    fn core_reach(&self, from: Vec3) -> f32 {
        self.bounds.reach(from)
    }

    fn digest(&self) -> [u8; 32] {
        self.digest
    }

    fn stored(&self) -> StoredShape {
        let triangles = self.triangles.iter().map(|triangle| triangle.vertices).collect();
        StoredShape::Mesh { vertices: self.vertices.clone(), triangles }
    }
}

impl fmt::Debug for Mesh {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Mesh")
            .field("vertices", &self.vertices.len())
            .field("triangles", &self.triangles.len())
            .field("bounds", &self.bounds)
            .finish_non_exhaustive()
    }
}
