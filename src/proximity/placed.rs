//! A shape with a pose, and the way into and out of its frame.

use super::Closest;
use crate::geometry::Geometry;
use crate::math::{DVec3, Quat, Quaternion, Vec3};

/// A shape in the world's orientation, placed relative to some point near the pair.
#[derive(Clone, Copy)]
pub(crate) struct Placed<'a> {
    pub geometry: &'a Geometry,
    pub position: DVec3,
    pub rotation: Quat,
    /// No part of the shape is further than this from its origin.
    pub reach: f32,
}

impl<'a> Placed<'a> {
    /// For a shape whose reach is not at hand.
    pub fn new(geometry: &'a Geometry, position: DVec3, rotation: Quat) -> Self {
        Self { geometry, position, rotation, reach: geometry.core_reach(Vec3::ZERO) + geometry.rounding() }
    }

    #[inline(always)]
    pub(super) fn pose(&self) -> Pose {
        Pose { position: self.position, rotation: self.rotation.widen() }
    }
}

/// A frame within another.
#[derive(Clone, Copy)]
pub(super) struct Pose {
    pub position: DVec3,
    pub rotation: Quaternion<f64>,
}

impl Pose {
    #[inline(always)]
    pub fn point_out(&self, point: DVec3) -> DVec3 {
        self.position + self.rotation * point
    }

    #[inline(always)]
    pub fn point_in(&self, point: DVec3) -> DVec3 {
        self.direction_in(point - self.position)
    }

    #[inline(always)]
    pub fn direction_in(&self, direction: DVec3) -> DVec3 {
        self.rotation.inverse() * direction
    }

    #[inline(always)]
    pub fn pose_in(&self, other: &Self) -> Self {
        Self { position: self.point_in(other.position), rotation: self.rotation.inverse() * other.rotation }
    }

    #[inline(always)]
    pub fn closest_out(&self, closest: Closest) -> Closest {
        let (on_a, on_b) = (self.point_out(closest.on_a), self.point_out(closest.on_b));
        Closest { normal: self.rotation * closest.normal, on_a, on_b, ..closest }
    }
}
