//! What a game's hook sees of a contact, and what it may answer.

use serde::{Deserialize, Serialize};

use crate::error::check_range;
use crate::math::{Position, Vec3};
use crate::{ColliderId, Error, limits};

/// A contact of a [hooked](crate::ColliderDef::hooked) collider, just before it is solved.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct HookedContact {
    /// The collider on the dynamic body, or on the one with the lower id if both are.
    pub a: ColliderId,
    /// The other collider.
    pub b: ColliderId,
    /// Which of the pair's manifolds this is, from 0. A pair with a mesh can have several.
    pub patch: u32,
    /// The deepest point, on `a`.
    pub point: Position,
    /// From `b` to `a`.
    pub normal: Vec3,
    /// The gap at that point in metres; negative where they overlap.
    pub separation: f32,
    /// How fast they are closing, in m/s.
    pub speed: f32,
}

/// How one contact is solved in one tick. A hook is given what the materials say, and may change any of it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ContactRules {
    /// Whether the colliders push each other at all.
    pub is_solid: bool,
    /// The coefficient of friction.
    pub friction: f32,
    /// The coefficient of restitution.
    pub restitution: f32,
    /// The velocity of `a` against `b` that friction aims for, in m/s.
    pub surface_velocity: Vec3,
    /// How many times as easy to move each body is. At 0 the contact does not move it.
    pub mass_scales: [f32; 2],
}

impl ContactRules {
    pub(crate) fn check(&self) -> Result<(), Error> {
        check_range("the hook's friction", self.friction, limits::FRICTION)?;
        check_range("the hook's restitution", self.restitution, limits::RESTITUTION)?;
        check_range(
            "the hook's surface_velocity",
            self.surface_velocity.length(),
            0.0..=2.0 * f64::from(limits::SPEED),
        )?;
        self.mass_scales
            .into_iter()
            .try_for_each(|scale| check_range("the hook's mass scale", scale, limits::MASS_SCALE))
    }
}

/// A change that the hook made in the last step. Giving the same answers again repeats the step without the game.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct HookAnswer {
    /// As in [`HookedContact`].
    pub a: ColliderId,
    /// As in [`HookedContact`].
    pub b: ColliderId,
    /// As in [`HookedContact`].
    pub patch: u32,
    /// What the hook left.
    pub rules: ContactRules,
}
