//! A shape on a body, with its place and its material.

use serde::{Deserialize, Serialize};

use super::check_rotation;
use crate::error::{check_range, check_vector};
use crate::math::{Quat, Vec3};
use crate::{Error, Shape, limits};

/// A [`Shape`] with a material and a place on its body. Its numbers are checked when the body is spawned.
///
/// ```
/// use samestep::{Collider, Shape};
///
/// let rubber_tip = Collider::new(Shape::sphere(0.1)?).position([0.0, 1.0, 0.0]).friction(1.2).restitution(0.8);
/// # Ok::<(), samestep::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Collider {
    pub(crate) shape: Shape,
    pub(crate) fitting: Fitting,
}

/// All of a collider but its shape.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Fitting {
    pub position: Vec3,
    pub rotation: Quat,
    pub density: f32,
    pub friction: f32,
    pub restitution: f32,
}

impl Collider {
    /// A collider at its body's origin, as dense as water, with a friction of 0.5 and no bounce.
    pub fn new(shape: Shape) -> Self {
        let fitting = Fitting {
            position: Vec3::ZERO,
            rotation: Quat::IDENTITY,
            density: 1000.0,
            friction: 0.5,
            restitution: 0.0,
        };
        Self { shape, fitting }
    }

    /// Where the shape's origin is in the body, in metres.
    pub fn position(mut self, position: impl Into<Vec3>) -> Self {
        self.fitting.position = position.into();
        self
    }

    /// How the shape is turned in the body.
    pub fn rotation(mut self, rotation: impl Into<Quat>) -> Self {
        self.fitting.rotation = rotation.into();
        self
    }

    /// In kg/m³.
    pub fn density(mut self, density: f32) -> Self {
        self.fitting.density = density;
        self
    }

    /// The coefficient of friction. A pair of colliders uses the geometric mean of theirs.
    pub fn friction(mut self, friction: f32) -> Self {
        self.fitting.friction = friction;
        self
    }

    /// The share of its speed that an impact gives back, from 0 to 1. A pair of colliders uses the larger of theirs.
    pub fn restitution(mut self, restitution: f32) -> Self {
        self.fitting.restitution = restitution;
        self
    }
}

impl From<Shape> for Collider {
    fn from(shape: Shape) -> Self {
        Self::new(shape)
    }
}

impl Fitting {
    /// The fitting as the state holds it, if it is within the limits.
    pub fn checked(self) -> Result<Self, Error> {
        check_vector("a collider's position", self.position, limits::COLLIDER_OFFSET)?;
        check_range("density", self.density, limits::DENSITY)?;
        check_range("friction", self.friction, limits::FRICTION)?;
        check_range("restitution", self.restitution, limits::RESTITUTION)?;
        Ok(Self { position: self.position.flushed(), rotation: check_rotation(self.rotation)?, ..self })
    }
}
