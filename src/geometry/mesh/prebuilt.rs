//! The parts of a mesh that take sorting to find, as a file holds them.
//!
//! Loading checks in one pass that they fit the triangles, and derives the rest. It cannot tell which of several
//! triangles on one edge the builder would have joined: the checksum guards that.

use serde::{Deserialize, Serialize};

use super::clean::is_degenerate;
use super::{Crease, Mesh, NO_WING, Neighbours, Triangle, corners};
use crate::Digest;
use crate::error::Error;
use crate::geometry::bvh::Links;
use crate::geometry::stored::StoredMesh;
use crate::geometry::{Aabb, Bvh, limits};
use crate::math::Vec3;

#[derive(Serialize, Deserialize)]
pub(crate) struct Prebuilt {
    wings: Vec<[u32; 3]>,
    neighbours: Neighbours,
    tree: Vec<Links>,
}

impl Mesh {
    pub(in crate::geometry) fn prebuilt(&self) -> Prebuilt {
        let wings = self.triangles.iter().map(|triangle| triangle.wings).collect();
        Prebuilt { wings, neighbours: self.neighbours.clone(), tree: self.bvh.links() }
    }

    pub(in crate::geometry) fn from_prebuilt(stored: StoredMesh, prebuilt: Prebuilt) -> Result<Self, Error> {
        let StoredMesh { vertices, triangles: indices, dropped, tags } = stored;
        let Prebuilt { wings, neighbours, tree } = prebuilt;
        let damaged = Error::damaged_shape;
        limits::check_coordinates("mesh coordinate", &vertices)?;
        if vertices.len() > limits::MAX_MESH_ELEMENTS as usize || !neighbours.is_sound(vertices.len()) {
            return Err(damaged("its lists of neighbours do not match its vertices"));
        }
        let triangles =
            indices.iter().zip(&wings).map(|(&indices, &wings)| triangle(&vertices, &neighbours, indices, wings));
        let triangles = triangles.collect::<Option<Vec<_>>>().filter(|_| wings.len() == indices.len());
        let triangles = triangles.ok_or(damaged("a triangle is degenerate, or does not match its neighbours"))?;
        let boxes: Vec<_> = indices.iter().map(|&triangle| Aabb::of_triangle(corners(&vertices, triangle))).collect();
        let bvh = Bvh::from_links(&tree, &boxes).ok_or(damaged("its tree does not hold each triangle once"))?;
        let bounds = Aabb::around(vertices.iter().copied());
        let mesh = Self {
            vertices,
            triangles,
            neighbours,
            bvh,
            bounds,
            dropped: Vec::new(),
            tags: Vec::new(),
            digest: Digest::default(),
        };
        mesh.named().labelled(dropped, tags)
    }
}

/// `None` unless the corners span an area, and they and the wings are joined by edges.
fn triangle(vertices: &[Vec3], neighbours: &Neighbours, indices: [u32; 3], wings: [u32; 3]) -> Option<Triangle> {
    if indices.iter().any(|&index| index as usize >= vertices.len()) || is_degenerate(corners(vertices, indices)) {
        return None;
    }
    let are_joined = |from: u32, to: u32| neighbours.of(from).binary_search(&to).is_ok();
    let mut triangle = Triangle { wings, ..Triangle::open(vertices, indices) };
    for (edge, wing) in wings.into_iter().enumerate() {
        let (from, to) = (indices[edge], indices[(edge + 1) % 3]);
        if !are_joined(from, to) || wing != NO_WING && !(are_joined(from, wing) && are_joined(to, wing)) {
            return None;
        } else if wing != NO_WING {
            triangle.creases[edge] = Crease::of_edge(triangle.normal, corners(vertices, [from, to, wing]));
        }
    }
    Some(triangle)
}
