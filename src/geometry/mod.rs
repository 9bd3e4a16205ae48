//! Immutable shapes, and their mass properties.
//!
//! A shape is checked once, when it is made, and all that is derived from it comes from strict arithmetic. Equal
//! digests therefore mean equal bits, on every platform.

mod aabb;
mod bvh;
mod bytes;
mod capsule;
mod cone;
mod cuboid;
mod digest;
mod empty;
mod form;
mod half_space;
mod heightfield;
mod hull;
mod limits;
mod mass;
mod mesh;
mod outline;
mod polytope;
mod scaled;
mod shape;
mod sphere;
mod store;
mod stored;
mod surface;
mod sweep;
mod tapered_capsule;
#[cfg(test)]
mod testing;
mod view;

pub(crate) use aabb::Aabb;
pub(crate) use bvh::Bvh;
pub(crate) use capsule::Capsule;
pub(crate) use cone::Cone;
pub(crate) use cuboid::{Block, Cuboid};
pub(crate) use empty::Empty;
pub(crate) use form::{Convex, Form, Geometry};
pub(crate) use half_space::HalfSpace;
pub(crate) use heightfield::Heightfield;
pub use heightfield::HeightfieldEdit;
pub(crate) use hull::Hull;
pub(crate) use limits::MAX_HULL_FACES;
pub(crate) use mass::MassProperties;
pub(crate) use mesh::{Crease, Mesh};
pub(crate) use polytope::{Edge, Plane, Polytope};
pub(crate) use scaled::Scaled;
pub use shape::Shape;
pub(crate) use sphere::Sphere;
pub use store::ShapeStore;
pub(crate) use stored::StoredShape;
pub(crate) use surface::Surface;
pub use surface::TriangleTag;
pub(crate) use tapered_capsule::TaperedCapsule;
pub use view::ShapeView;
