//! What the solver needs for the few contacts that have more than a friction and a restitution.
//!
//! It follows from the two colliders and their poses, so it is made afresh in each tick and is no part of the state.

use super::Contact;
use crate::body::{Locks, Material};
use crate::math::{Quat, Real, Vec3};
use crate::tolerances::LOST_GRAIN_SINE;

/// The solver divides by the ratio of the two frictions.
const LEAST_RATIO: f32 = 1e-4;

#[derive(Clone, Copy)]
pub(crate) struct Tuning {
    /// The velocity of the first body against the second at which their surfaces do not slip.
    pub slip: Vec3,
    /// The lesser friction over the greater, which is the contact's own.
    pub grip_ratio: f32,
    /// The unit tangent along which friction is greatest, if the ratio is under 1.
    pub grip: Vec3,
    pub rolling_resistance: f32,
    pub spinning_resistance: f32,
    /// For each body, 1 along the axes on which it may move and 0 along the others.
    pub mobility: [Vec3; 2],
    /// For each body, the factor on its inverse mass and inertia.
    pub mass_scales: [f32; 2],
}

impl Tuning {
    pub const NEUTRAL: Self = Self {
        slip: Vec3::ZERO,
        grip_ratio: 1.0,
        grip: Vec3::ZERO,
        rolling_resistance: 0.0,
        spinning_resistance: 0.0,
        mobility: [Vec3::splat(1.0); 2],
        mass_scales: [1.0; 2],
    };

    /// Each material comes with its collider's rotation. A grain sets the contact's friction.
    pub(super) fn new(
        contact: &mut Contact,
        sides: [(&Material, Quat); 2],
        locks: [Locks; 2],
        mass_scales: [f32; 2],
    ) -> Self {
        let [(a, rotation_a), (b, rotation_b)] = sides;
        let mut tuning = Self {
            slip: rotation_b * b.surface_velocity - rotation_a * a.surface_velocity,
            rolling_resistance: a.rolling_resistance.greater(b.rolling_resistance),
            spinning_resistance: a.spinning_resistance.greater(b.spinning_resistance),
            mobility: locks.map(|locks| locks.mobility()),
            mass_scales,
            ..Self::NEUTRAL
        };
        let grain = match (a.grain, b.grain) {
            (Some((direction, friction)), _) => {
                Some((rotation_a * direction, a.friction_with(friction, b, b.friction)))
            }
            (_, Some((direction, friction))) => {
                Some((rotation_b * direction, a.friction_with(a.friction, b, friction)))
            }
            _ => None,
        };
        if let Some((direction, along)) = grain {
            let (side, across) = (contact.normal.cross(direction), a.friction_with(a.friction, b, b.friction));
            contact.friction = across;
            if side.length() > LOST_GRAIN_SINE && along != across {
                let side = side.normalize_or_zero();
                contact.friction = along.greater(across);
                tuning.grip = if along < across { side } else { side.cross(contact.normal) };
                tuning.grip_ratio = (along.lesser(across) / contact.friction).greater(LEAST_RATIO);
            }
        }
        tuning
    }
}
