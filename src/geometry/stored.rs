//! Shapes as files hold them. Loading trusts nothing, and gives back the shape that was stored, bit for bit.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Capsule, Cuboid, Geometry, Hull, Mesh, Sphere};
use crate::error::Error;
use crate::math::Vec3;

/// A whole shape, less what can be derived. Files name a variant by its place, so variants are only ever appended.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum StoredShape {
    Sphere { radius: f32 },
    Capsule { radius: f32, half_height: f32 },
    Cuboid { size: Vec3 },
    Hull { vertices: Vec<Vec3>, outlines: Vec<u16>, starts: Vec<u16> },
    Mesh { vertices: Vec<Vec3>, triangles: Vec<[u32; 3]> },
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
            Self::Mesh { vertices, triangles } => Geometry::Mesh(Arc::new(Mesh::new(vertices, triangles)?)),
        })
    }
}
