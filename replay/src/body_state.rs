//! A body's pose and velocity, apart from any world.

use samestep::math::{Position, Quat, Vec3};
use samestep::{Body, BodyKind};
use serde::{Deserialize, Serialize};

/// What a row of the table of states says about a body, exactly. A recording at the highest level stores one for each
/// body that moves.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct BodyState {
    /// Of its origin.
    pub position: Position,
    /// How it is turned.
    pub rotation: Quat,
    /// Of its centre of mass, in m/s.
    pub velocity: Vec3,
    /// About the world's axes, in rad/s.
    pub angular_velocity: Vec3,
    /// What moves it.
    pub kind: BodyKind,
    /// Whether it sleeps.
    pub is_asleep: bool,
    /// Whether it is a character that stands on the ground.
    pub is_grounded: bool,
}

impl BodyState {
    /// The state of a body in a world or a snapshot.
    pub fn of(body: &Body<'_>) -> Self {
        Self {
            position: body.position(),
            rotation: body.rotation(),
            velocity: body.velocity(),
            angular_velocity: body.angular_velocity(),
            kind: body.kind(),
            is_asleep: body.is_asleep(),
            is_grounded: body.is_grounded(),
        }
    }
}
