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
pub(crate) use self::triangle::Crease;
use self::triangle::{NO_WING, Triangle};
use super::bvh::Links;
use super::digest::Digester;
use super::stored::StoredMesh;
use super::sweep::Sweep;
use super::{Aabb, Bvh, Form, StoredShape, Surface, TriangleTag, limits};
use crate::Digest;
use crate::error::Error;
use crate::math::{DVec3, Vec3};

/// One or more triangles, none of them degenerate. Each vertex is used, and no two are at one place.
#[derive(Clone)]
pub(crate) struct Mesh {
    vertices: Vec<Vec3>,
    /// In the order given, less those that were dropped.
    triangles: Vec<Triangle>,
    neighbours: Neighbours,
    bvh: Bvh,
    bounds: Aabb,
    dropped: Vec<u32>,
    /// One for each triangle, or none if all would be zeros.
    tags: Vec<TriangleTag>,
    digest: Digest,
}

impl Mesh {
    pub(super) fn new(
        vertices: impl IntoIterator<Item = Vec3>,
        triangles: impl IntoIterator<Item = [u32; 3]>,
    ) -> Result<Self, Error> {
        Self::with_tree(vertices, triangles, None)
    }

    /// A tree that a file holds spares most of the work. All that can change a result is derived, so that a digest names
    /// one behaviour whatever a file claims.
    pub(super) fn with_tree(
        vertices: impl IntoIterator<Item = Vec3>,
        triangles: impl IntoIterator<Item = [u32; 3]>,
        tree: Option<&[Links]>,
    ) -> Result<Self, Error> {
        let vertices = limits::collect_at_most("mesh vertices", vertices, limits::MAX_MESH_ELEMENTS)?;
        let triangles = limits::collect_at_most("mesh triangles", triangles, limits::MAX_MESH_ELEMENTS)?;
        limits::check_coordinates("mesh coordinate", &vertices)?;
        let Cleaned { vertices, triangles: indices, dropped } = clean::clean(vertices, triangles)?;

        let boxes: Vec<_> = indices.iter().map(|&triangle| Aabb::of_triangle(corners(&vertices, triangle))).collect();
        let bvh = tree.map_or_else(|| Some(Bvh::new(&boxes)), |links| Bvh::from_links(links, &boxes));
        let bvh = bvh.ok_or(Error::damaged_shape("its tree does not hold each triangle once"))?;
        let half_edges = HalfEdges::new(vertices.len(), &indices);
        let mut triangles: Vec<_> = indices.iter().map(|&triangle| Triangle::open(&vertices, triangle)).collect();
        wings::attach(&vertices, &half_edges, &mut triangles);
        let mesh = Self {
            neighbours: Neighbours::new(vertices.len(), &half_edges),
            bvh,
            bounds: Aabb::around(vertices.iter().copied()),
            digest: Digest::default(),
            tags: Vec::new(),
            vertices,
            triangles,
            dropped,
        };
        Ok(mesh.named())
    }

    pub(super) fn tree(&self) -> Vec<Links> {
        self.bvh.links()
    }

    /// The same mesh, with a tag for each triangle of the input, those that were dropped included.
    pub(super) fn tagged(&self, tags: impl IntoIterator<Item = TriangleTag>) -> Result<Self, Error> {
        let triangles = (self.triangles.len() + self.dropped.len()) as u32;
        let given: Vec<_> = tags.into_iter().take(triangles as usize + 1).collect();
        if given.len() != triangles as usize {
            return Err(Error::TagCount { triangles });
        }
        let kept = (0..self.triangles.len() as u32).map(|triangle| given[self.source_index(triangle) as usize]);
        self.clone().labelled(self.dropped.clone(), kept.collect())
    }

    /// Sets the places of the triangles that were dropped, and the tags of the others.
    pub(super) fn labelled(mut self, dropped: Vec<u32>, mut tags: Vec<TriangleTag>) -> Result<Self, Error> {
        let given = self.triangles.len() + dropped.len();
        let is_ascending =
            dropped.is_sorted_by(|a, b| a < b) && dropped.last().is_none_or(|&last| (last as usize) < given);
        if !is_ascending || given > limits::MAX_MESH_ELEMENTS as usize {
            return Err(Error::damaged_shape("its dropped triangles are not among those given"));
        } else if !tags.is_empty() && tags.len() != self.triangles.len() {
            return Err(Error::damaged_shape("its tags do not match its triangles"));
        }
        if tags.iter().all(|&tag| tag == TriangleTag::default()) {
            tags = Vec::new();
        }
        if (&dropped, &tags) != (&self.dropped, &self.tags) {
            (self.dropped, self.tags) = (dropped, tags);
            self = self.named();
        }
        Ok(self)
    }

    /// Sets the digest. Labels are part of it, since a game can read them from a hit.
    fn named(self) -> Self {
        let mut digester = Digester::new("mesh");
        digester.points(&self.vertices).list(self.indices().as_flattened(), u32::to_le_bytes);
        if self.is_labelled() {
            digester.list(&self.dropped, u32::to_le_bytes).list(&self.tags, TriangleTag::to_le_bytes);
        }
        Self { digest: digester.finish(), ..self }
    }

    fn is_labelled(&self) -> bool {
        !self.dropped.is_empty() || !self.tags.is_empty()
    }

    fn indices(&self) -> Vec<[u32; 3]> {
        self.triangles.iter().map(|triangle| triangle.vertices).collect()
    }

    /// The places in the input of the degenerate triangles, ascending.
    pub fn dropped(&self) -> &[u32] {
        &self.dropped
    }
}

#[inline(always)]
fn corners(vertices: &[Vec3], [a, b, c]: [u32; 3]) -> [Vec3; 3] {
    [vertices[a as usize], vertices[b as usize], vertices[c as usize]]
}

impl Form for Mesh {
    fn bounds(&self) -> Aabb {
        self.bounds
    }

    fn as_surface(&self) -> Option<&dyn Surface> {
        Some(self)
    }

    fn heap_bytes(&self) -> usize {
        let elements = size_of_val(&self.vertices[..]) + size_of_val(&self.triangles[..]);
        let labels = size_of_val(&self.dropped[..]) + size_of_val(&self.tags[..]);
        size_of::<Self>() + elements + labels + self.neighbours.heap_bytes() + self.bvh.heap_bytes()
    }

    fn digest(&self) -> Digest {
        self.digest
    }

    fn stored(&self) -> StoredShape {
        let (vertices, triangles) = (self.vertices.clone(), self.indices());
        StoredShape::Mesh(StoredMesh { vertices, triangles, dropped: self.dropped.clone(), tags: self.tags.clone() })
    }
}

impl Surface for Mesh {
    fn triangles_in(&self, bounds: &Aabb, visit: &mut dyn FnMut(u32)) {
        self.bvh.overlapping(bounds, visit);
    }

    fn triangles_along(&self, origin: DVec3, travel: DVec3, half: Vec3, visit: &mut dyn FnMut(u32) -> f64) {
        if let Some(sweep) = Sweep::within(&self.bounds, origin, travel, half) {
            self.bvh.along(sweep, visit);
        }
    }

    #[inline]
    fn corners(&self, triangle: u32) -> [Vec3; 3] {
        corners(&self.vertices, self.triangles[triangle as usize].vertices)
    }

    fn normal(&self, triangle: u32) -> Vec3 {
        self.triangles[triangle as usize].normal
    }

    fn wing(&self, triangle: u32, edge: usize) -> Option<Vec3> {
        let wing = self.triangles[triangle as usize].wings[edge];
        (wing != NO_WING).then(|| self.vertices[wing as usize])
    }

    fn crease(&self, triangle: u32, edge: usize) -> Crease {
        self.triangles[triangle as usize].creases[edge]
    }

    fn all_neighbours(&self, triangle: u32, corner: usize, test: &dyn Fn(Vec3) -> bool) -> bool {
        let neighbours = self.neighbours.of(self.triangles[triangle as usize].vertices[corner]);
        neighbours.iter().all(|&neighbour| test(self.vertices[neighbour as usize]))
    }

    fn tag(&self, triangle: u32) -> TriangleTag {
        self.tags.get(triangle as usize).copied().unwrap_or_default()
    }

    fn source_index(&self, triangle: u32) -> u32 {
        // `dropped[i] - i` triangles were kept before the one that was dropped `i`th, and that count never falls.
        let (mut low, mut high) = (0, self.dropped.len() as u32);
        while low < high {
            let middle = low.midpoint(high);
            (low, high) =
                if self.dropped[middle as usize] - middle <= triangle { (middle + 1, high) } else { (low, middle) };
        }
        triangle + low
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
