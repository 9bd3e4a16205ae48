//! The description of a body that is to be spawned.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Collider;
use crate::math::{Position, Quat, Vec3};

/// What moves a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum BodyKind {
    /// Nothing but a teleport.
    Static,
    /// The velocity that the game gives it. It pushes dynamic bodies, and nothing pushes it.
    Kinematic,
    /// Gravity, contacts and impulses.
    Dynamic,
}

impl fmt::Display for BodyKind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Static => "static",
            Self::Kinematic => "kinematic",
            Self::Dynamic => "dynamic",
        })
    }
}

/// A body to [spawn](crate::World::spawn). Its numbers are checked then.
///
/// ```
/// use samestep::{BodyDef, BodyKind, Collider, Shape};
///
/// let hammer = BodyDef::new(BodyKind::Dynamic, Shape::capsule(0.02, 0.4)?)
///     .collider(Collider::new(Shape::cuboid([0.12, 0.04, 0.04])?).position([0.0, 0.2, 0.0]).density(7800.0))
///     .position([0.0, 2.0, 0.0])
///     .key(7);
/// # Ok::<(), samestep::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct BodyDef {
    pub(crate) nature: Nature,
    pub(crate) colliders: Vec<Collider>,
    pub(crate) key: Option<u64>,
    pub(crate) position: Position,
    pub(crate) rotation: Quat,
    pub(crate) velocity: Vec3,
    pub(crate) angular_velocity: Vec3,
}

/// What a body is, apart from its colliders.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Nature {
    pub kind: BodyKind,
    pub mass: Option<f32>,
    pub lock_rotation: bool,
}

impl BodyDef {
    /// A body at rest at the origin, with one collider or shape.
    pub fn new(kind: BodyKind, collider: impl Into<Collider>) -> Self {
        Self {
            nature: Nature { kind, mass: None, lock_rotation: false },
            colliders: vec![collider.into()],
            key: None,
            position: Position::ORIGIN,
            rotation: Quat::IDENTITY,
            velocity: Vec3::ZERO,
            angular_velocity: Vec3::ZERO,
        }
    }

    /// Adds another collider.
    pub fn collider(mut self, collider: impl Into<Collider>) -> Self {
        self.colliders.push(collider.into());
        self
    }

    /// Makes the body's id [`BodyId::from_key(key)`](crate::BodyId::from_key). It then keeps its identity through a
    /// misprediction, and the order in which it is spawned changes no bit.
    pub fn key(mut self, key: u64) -> Self {
        self.key = Some(key);
        self
    }

    /// Where the body's origin is.
    pub fn position(mut self, position: impl Into<Position>) -> Self {
        self.position = position.into();
        self
    }

    /// How the body is turned. The quaternion need not be of unit length.
    pub fn rotation(mut self, rotation: impl Into<Quat>) -> Self {
        self.rotation = rotation.into();
        self
    }

    /// Of the centre of mass, in m/s.
    pub fn velocity(mut self, velocity: impl Into<Vec3>) -> Self {
        self.velocity = velocity.into();
        self
    }

    /// About the world's axes, in rad/s.
    pub fn angular_velocity(mut self, angular_velocity: impl Into<Vec3>) -> Self {
        self.angular_velocity = angular_velocity.into();
        self
    }

    /// The total mass in kg. The colliders' densities then only say how it is shared among them.
    pub fn mass(mut self, mass: f32) -> Self {
        self.nature.mass = Some(mass);
        self
    }

    /// Keeps the body from turning: its angular velocity is always zero.
    pub fn lock_rotation(mut self, lock: bool) -> Self {
        self.nature.lock_rotation = lock;
        self
    }
}
