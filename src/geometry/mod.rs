//! Immutable shapes, and their mass properties.
//!
//! A shape is checked once, when it is made, and all that is derived from it comes from strict arithmetic. Equal
//! digests therefore mean equal bits, on every platform.

mod aabb;
mod bvh;
mod capsule;
mod cuboid;
mod digest;
mod form;
mod hull;
mod limits;
mod mass;
mod mesh;
mod polytope;
mod shape;
mod sphere;
mod stored;
#[cfg(test)]
mod testing;

pub(crate) use aabb::Aabb;
pub(crate) use bvh::Bvh;
pub(crate) use capsule::Capsule;
pub(crate) use cuboid::{Block, Cuboid};
pub(crate) use form::{Form, Geometry};
pub(crate) use hull::Hull;
pub(crate) use mass::MassProperties;
pub(crate) use mesh::{Crease, Mesh, NO_WING, Triangle};
pub(crate) use polytope::{Edge, Plane, Polytope};
pub use shape::Shape;
pub(crate) use sphere::Sphere;
pub(crate) use stored::StoredShape;
