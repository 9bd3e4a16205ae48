//! A body, its key, and what moves it.

use bevy::prelude::*;
use samestep::{BodyKind, Inertia, Locks};

use super::Born;
use crate::placed::Placed;

/// Gives an entity a body, where its `Transform` says. Its shape is the [`Collider`](crate::Collider)s on the entity
/// and on its descendants. Editing a field edits the body.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[require(Transform, Velocity, Placed, Born)]
#[must_use]
#[non_exhaustive]
pub struct RigidBody {
    /// Static, kinematic or dynamic. A [`Character`](crate::Character) overrides it.
    pub kind: BodyKind,
    /// In kilograms, unless it comes from the colliders.
    pub mass: Option<f32>,
    /// In the body's own axes, in metres, unless it comes from the colliders.
    pub centre_of_mass: Option<Vec3>,
    /// In kg·m², unless it comes from the colliders.
    pub inertia: Option<Inertia>,
    /// The world's axes along and about which it cannot move.
    pub locks: Locks,
    /// Of its velocity, in 1/s.
    pub linear_damping: f32,
    /// Of its angular velocity, in 1/s.
    pub angular_damping: f32,
    /// How many times the world's gravity it feels.
    pub gravity_scale: f32,
    /// Whether it may fall asleep.
    pub can_sleep: bool,
    /// Whether it is spared sweeps, and so may tunnel.
    pub is_debris: bool,
    /// Whether it takes part. While it does not, it keeps its pose, its velocity and its joints.
    pub is_enabled: bool,
}

impl RigidBody {
    /// Moved by forces and contacts. This is the default.
    pub const DYNAMIC: Self = Self {
        kind: BodyKind::Dynamic,
        mass: None,
        centre_of_mass: None,
        inertia: None,
        locks: Locks::NONE,
        linear_damping: 0.0,
        angular_damping: 0.0,
        gravity_scale: 1.0,
        can_sleep: true,
        is_debris: false,
        is_enabled: true,
    };
    /// Moved by its [`Velocity`] or by [`Physics::move_to`](crate::Physics::move_to), and stopped by nothing.
    pub const KINEMATIC: Self = Self { kind: BodyKind::Kinematic, ..Self::DYNAMIC };
    /// Scenery.
    pub const STATIC: Self = Self { kind: BodyKind::Static, ..Self::DYNAMIC };

    setters! {
        /// Sets its mass, in kilograms.
        mass(mass: f32) => mass = Some(mass);
        /// Sets its centre of mass, in its own axes.
        centre_of_mass(centre: Vec3) => centre_of_mass = Some(centre);
        /// Sets its moments of inertia.
        inertia(inertia: impl Into<Inertia>) => inertia = Some(inertia.into());
        /// Sets the axes on which it cannot move.
        locks(locks: Locks) => locks = locks;
        /// Sets how many times the world's gravity it feels.
        gravity_scale(scale: f32) => gravity_scale = scale;
        /// Sets whether it may fall asleep.
        can_sleep(can_sleep: bool) => can_sleep = can_sleep;
        /// Sets whether it is spared sweeps.
        debris(is_debris: bool) => is_debris = is_debris;
        /// Sets whether it takes part.
        enabled(is_enabled: bool) => is_enabled = is_enabled;
    }

    /// Sets the damping of its velocity and of its angular velocity, in 1/s.
    pub fn damping(self, linear: f32, angular: f32) -> Self {
        Self { linear_damping: linear, angular_damping: angular, ..self }
    }
}

impl Default for RigidBody {
    fn default() -> Self {
        Self::DYNAMIC
    }
}

/// Names an entity's body or joint in the engine, so that the order of spawning cannot change a result.
///
/// No two bodies may have one key, nor two joints. The largest is [`samestep::BodyId::MAX_KEY`]. Changing a key makes
/// the body or joint anew.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Reflect)]
#[reflect(Component)]
pub struct Key(pub u64);

/// A body's velocity as of the last step. What a game writes here is set before the next.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Reflect)]
#[reflect(Component, Default)]
pub struct Velocity {
    /// Of its centre of mass, in m/s.
    pub linear: Vec3,
    /// About the world's axes, in rad/s.
    pub angular: Vec3,
}

impl Velocity {
    /// Moving without turning.
    pub const fn linear(linear: Vec3) -> Self {
        Self { linear, angular: Vec3::ZERO }
    }

    /// Turning without moving.
    pub const fn angular(angular: Vec3) -> Self {
        Self { linear: Vec3::ZERO, angular }
    }
}

/// Pushes a dynamic body in every step, along and about the world's axes. Unless it is zero, the body stays awake.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Reflect)]
#[reflect(Component, Default)]
pub struct Force {
    /// At its centre of mass, in N.
    pub force: Vec3,
    /// In N·m.
    pub torque: Vec3,
}

impl Force {
    /// A force with no torque.
    pub const fn new(force: Vec3) -> Self {
        Self { force, torque: Vec3::ZERO }
    }

    /// A torque with no force.
    pub const fn torque(torque: Vec3) -> Self {
        Self { force: Vec3::ZERO, torque }
    }
}
