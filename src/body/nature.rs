//! What a body is, apart from its colliders.

use serde::{Deserialize, Serialize};

use super::check_rotation;
use crate::error::{check_range, check_vector};
use crate::math::{Quat, Vec3};
use crate::{BodyKind, Error, limits};

/// The axes of the world along which, or about which, a body cannot move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Locks {
    /// For x, y and z.
    pub translation: [bool; 3],
    /// For x, y and z.
    pub rotation: [bool; 3],
}

impl Locks {
    /// The body moves freely.
    pub const NONE: Self = Self { translation: [false; 3], rotation: [false; 3] };
    /// The body never turns.
    pub const ROTATION: Self = Self { rotation: [true; 3], ..Self::NONE };
    /// The body stays in its xy plane, as in a 2D game.
    pub const XY_PLANE: Self = Self { translation: [false, false, true], rotation: [true, true, false] };

    /// One along each axis on which the body can travel, and zero along the others.
    #[inline]
    pub(crate) fn mobility(&self) -> Vec3 {
        Self::free(self.translation, Vec3::splat(1.0))
    }

    /// What is left of a vector along the axes that are not `locked`.
    #[inline]
    pub(crate) fn free(locked: [bool; 3], vector: Vec3) -> Vec3 {
        let free = |axis: usize, component: f32| if locked[axis] { 0.0 } else { component };
        Vec3::new(free(0, vector.x), free(1, vector.y), free(2, vector.z))
    }
}

/// A body's resistance to turning about its centre of mass.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Inertia {
    /// The principal moments, in kg·m².
    pub moments: Vec3,
    /// How the principal axes are turned in the body.
    pub rotation: Quat,
}

impl<V: Into<Vec3>> From<V> for Inertia {
    /// Moments about the body's own axes.
    fn from(moments: V) -> Self {
        Self { moments: moments.into(), rotation: Quat::IDENTITY }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[repr(C)]
pub(crate) struct Nature {
    pub kind: BodyKind,
    pub locks: Locks,
    pub is_enabled: bool,
    pub can_sleep: bool,
    /// Whether the body is spared the sweeps that keep it from passing through things.
    pub is_debris: bool,
    pub gravity_scale: f32,
    /// In 1/s.
    pub linear_damping: f32,
    /// In 1/s.
    pub angular_damping: f32,
    /// Each of these three replaces what the colliders would give.
    pub mass: Option<f32>,
    pub centre_of_mass: Option<Vec3>,
    pub inertia: Option<Inertia>,
    pub user_data: u64,
    pub name: String,
}

impl Nature {
    pub fn new(kind: BodyKind) -> Self {
        Self {
            kind,
            locks: Locks::NONE,
            is_enabled: true,
            can_sleep: true,
            is_debris: false,
            gravity_scale: 1.0,
            linear_damping: 0.0,
            angular_damping: 0.0,
            mass: None,
            centre_of_mass: None,
            inertia: None,
            user_data: 0,
            name: String::new(),
        }
    }

    /// The nature as the state holds it, if it is within the limits.
    pub fn checked(mut self) -> Result<Self, Error> {
        check_range("gravity_scale", self.gravity_scale, limits::GRAVITY_SCALE)?;
        check_range("linear_damping", self.linear_damping, limits::DAMPING)?;
        check_range("angular_damping", self.angular_damping, limits::DAMPING)?;
        check_range("the length of the name in bytes", self.name.len() as f64, limits::NAME)?;
        self.mass.map_or(Ok(()), |mass| check_range("mass", mass, limits::MASS))?;
        self.centre_of_mass.map_or(Ok(()), |centre| check_vector("centre_of_mass", centre, limits::COLLIDER_OFFSET))?;
        if let Some(Inertia { moments, rotation }) = &mut self.inertia {
            moments.to_array().into_iter().try_for_each(|moment| check_range("inertia", moment, limits::INERTIA))?;
            *rotation = check_rotation(*rotation)?;
        }
        Ok(self)
    }
}
