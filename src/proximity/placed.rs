//! A shape with a pose.

use crate::geometry::Geometry;
use crate::math::{DVec3, Quat};

/// A shape in the world's orientation, placed relative to some point near the pair.
#[derive(Clone, Copy)]
pub(crate) struct Placed<'a> {
    pub geometry: &'a Geometry,
    pub position: DVec3,
    pub rotation: Quat,
    /// No part of the shape is further than this from its origin.
    pub reach: f32,
}
