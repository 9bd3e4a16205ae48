//! Shapes as files hold them. Loading trusts nothing, and gives back the shape that was stored, bit for bit.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::bvh::Links;
use super::{
    Capsule, Cone, Cuboid, Geometry, Heightfield, HeightfieldEdit, Hull, Mesh, Sphere, TaperedCapsule, TriangleTag,
    scaled,
};
use crate::Digest;
use crate::error::Error;
use crate::math::Vec3;

/// A whole shape, less what can be derived. Files name a variant by its place, so variants are only ever appended.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum StoredShape {
    Sphere { radius: f32 },
    Capsule { radius: f32, half_height: f32 },
    Cuboid { size: Vec3 },
    Hull { vertices: Vec<Vec3>, outlines: Vec<u16>, starts: Vec<u16> },
    Mesh(StoredMesh),
    Cone { bottom_radius: f32, top_radius: f32, height: f32 },
    TaperedCapsule { bottom_radius: f32, top_radius: f32, height: f32 },
    HalfSpace,
    Empty,
    Heightfield(StoredField),
    Scaled { scale: Vec3, surface: StoredSurface },
    // A shape that a `ShapeStore` holds.
    Shared(Digest),
}

/// What can be scaled. It cannot hold another scaled shape, so no file can make loading recurse without end.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum StoredSurface {
    Mesh(StoredMesh),
    Heightfield(StoredField),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct StoredMesh {
    pub vertices: Vec<Vec3>,
    pub triangles: Vec<[u32; 3]>,
    pub dropped: Vec<u32>,
    /// One for each triangle that was kept, or none.
    pub tags: Vec<TriangleTag>,
}

/// Lists run row by row. Holes and tags are empty if no cell has one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct StoredField {
    pub cell: f32,
    pub columns: u32,
    pub heights: Vec<f32>,
    pub holes: Vec<bool>,
    pub tags: Vec<TriangleTag>,
}

impl StoredShape {
    pub(super) fn load(self) -> Result<Geometry, Error> {
        Ok(match self {
            Self::Sphere { radius } => Geometry::Sphere(Sphere::new(radius)?),
            Self::Capsule { radius, half_height } => Geometry::Capsule(Capsule::from_core(radius, half_height)?),
            Self::Cuboid { size } => Geometry::Cuboid(Cuboid::new(size)?),
            Self::Hull { vertices, outlines, starts } => {
                Geometry::Hull(Arc::new(Hull::from_faces(vertices, outlines, starts)?))
            }
            Self::Mesh(mesh) => mesh.load(None)?,
            Self::Cone { bottom_radius, top_radius, height } => {
                Geometry::Cone(Cone::new(bottom_radius, top_radius, height)?)
            }
            Self::TaperedCapsule { bottom_radius, top_radius, height } => {
                TaperedCapsule::or_capsule(bottom_radius, top_radius, height)?
            }
            Self::HalfSpace => Geometry::HalfSpace,
            Self::Empty => Geometry::Empty,
            Self::Heightfield(field) => field.load()?,
            Self::Scaled { scale, surface: StoredSurface::Mesh(mesh) } => scaled::scale(&mesh.load(None)?, scale)?,
            Self::Scaled { scale, surface: StoredSurface::Heightfield(field) } => scaled::scale(&field.load()?, scale)?,
            Self::Shared(digest) => return Err(Error::MissingShape { digest }),
        })
    }

    /// `None` unless this is a mesh or a heightfield.
    pub(super) fn into_surface(self) -> Option<StoredSurface> {
        match self {
            Self::Mesh(mesh) => Some(StoredSurface::Mesh(mesh)),
            Self::Heightfield(field) => Some(StoredSurface::Heightfield(field)),
            _ => None,
        }
    }
}

impl StoredMesh {
    pub(super) fn load(self, tree: Option<&[Links]>) -> Result<Geometry, Error> {
        let mesh = Mesh::with_tree(self.vertices, self.triangles, tree)?.labelled(self.dropped, self.tags)?;
        Ok(Geometry::Mesh(Arc::new(mesh)))
    }
}

impl StoredField {
    fn load(self) -> Result<Geometry, Error> {
        let field = Heightfield::new(self.cell, self.columns, self.heights)?;
        let cells =
            HeightfieldEdit { holes: self.holes, tags: self.tags, ..HeightfieldEdit::new(0, 0, self.columns - 1) };
        Ok(Geometry::Heightfield(Arc::new(field.edited(&cells)?)))
    }
}
