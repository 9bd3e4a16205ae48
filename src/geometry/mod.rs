//! Immutable shapes, and their mass properties.

mod polytope;

pub(crate) use polytope::{Edge, Plane, Polytope};
