//! The list of all edits to a world, and the typed method for each.

use super::World;
use crate::math::{Position, Quat, Vec3};
use crate::{BodyDef, BodyId, Error};

/// An edit to a world, as data. Every method that edits a world makes one of these and [applies](World::apply) it.
///
/// Each wakes the body that it changes.
///
/// ```
/// use samestep::{BodyDef, BodyKind, Command, Shape, World};
///
/// let mut world = World::new();
/// let body = world.spawn(BodyDef::new(BodyKind::Dynamic, Shape::sphere(0.5)?).mass(2.0))?;
/// world.apply(&Command::ApplyImpulse { body, impulse: [6.0, 0.0, 0.0].into() })?;
/// assert_eq!(world.body(body)?.velocity().x, 3.0);
/// # Ok::<(), samestep::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Command {
    /// Adds a body.
    Spawn(BodyDef),
    /// Removes a body, and wakes all that rested on it.
    Remove {
        /// The body.
        body: BodyId,
    },
    /// Puts a body of any kind somewhere else, without touching what lies between. It keeps its velocity.
    Teleport {
        /// The body.
        body: BodyId,
        /// The new place of its origin.
        position: Position,
        /// Its new rotation, unless it keeps the one that it has.
        rotation: Option<Quat>,
    },
    /// Sets the velocity of a dynamic or kinematic body.
    SetVelocity {
        /// The body.
        body: BodyId,
        /// Of its centre of mass, in m/s.
        velocity: Vec3,
    },
    /// Sets the angular velocity of a dynamic or kinematic body.
    SetAngularVelocity {
        /// The body.
        body: BodyId,
        /// About the world's axes, in rad/s.
        angular_velocity: Vec3,
    },
    /// Changes the momentum of a dynamic body, up to the cap on speed.
    ApplyImpulse {
        /// The body.
        body: BodyId,
        /// At its centre of mass, in N·s.
        impulse: Vec3,
    },
}

/// Each of these fails as [`World::apply`] does.
impl World {
    /// Adds a body and returns its id.
    pub fn spawn(&mut self, body: BodyDef) -> Result<BodyId, Error> {
        self.state.spawn_id(&body).and_then(|id| self.apply(&Command::Spawn(body)).map(|()| id))
    }

    /// See [`Command::Remove`].
    pub fn remove(&mut self, body: BodyId) -> Result<(), Error> {
        self.apply(&Command::Remove { body })
    }

    /// See [`Command::Teleport`].
    pub fn teleport(
        &mut self,
        body: BodyId,
        position: impl Into<Position>,
        rotation: impl Into<Quat>,
    ) -> Result<(), Error> {
        self.apply(&Command::Teleport { body, position: position.into(), rotation: Some(rotation.into()) })
    }

    /// See [`Command::SetVelocity`].
    pub fn set_velocity(&mut self, body: BodyId, velocity: impl Into<Vec3>) -> Result<(), Error> {
        self.apply(&Command::SetVelocity { body, velocity: velocity.into() })
    }

    /// See [`Command::SetAngularVelocity`].
    pub fn set_angular_velocity(&mut self, body: BodyId, angular_velocity: impl Into<Vec3>) -> Result<(), Error> {
        self.apply(&Command::SetAngularVelocity { body, angular_velocity: angular_velocity.into() })
    }

    /// See [`Command::ApplyImpulse`].
    pub fn apply_impulse(&mut self, body: BodyId, impulse: impl Into<Vec3>) -> Result<(), Error> {
        self.apply(&Command::ApplyImpulse { body, impulse: impulse.into() })
    }
}
