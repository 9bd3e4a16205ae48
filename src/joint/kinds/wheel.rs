//! A wheel on a strut.

use serde::{Deserialize, Serialize};

use super::{Kind, Recipe};
use crate::Error;
use crate::joint::{Axis, Dof};

/// The second body spins about the axis, and slides along and steers about the normal.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[must_use]
pub struct Wheel {
    /// What acts on [`Dof::Y`].
    pub suspension: Axis,
    /// What acts on [`Dof::AboutY`].
    pub steering: Axis,
    /// What acts on [`Dof::AboutX`]: a motor drives the wheel, and friction brakes it.
    pub spin: Axis,
}

impl Wheel {
    /// A wheel that spins freely, and does not steer.
    pub const fn new(suspension: Axis) -> Self {
        Self { suspension, steering: Axis::LOCKED, spin: Axis::FREE }
    }

    /// Sets [`Self::steering`](#structfield.steering).
    pub const fn steering(self, steering: Axis) -> Self {
        Self { steering, ..self }
    }

    /// Sets [`Self::spin`](#structfield.spin).
    pub const fn spin(self, spin: Axis) -> Self {
        Self { spin, ..self }
    }
}

impl Kind for Wheel {
    fn build(&self, recipe: &mut Recipe) -> Result<(), Error> {
        recipe.travel(&[Axis::LOCKED, self.suspension, Axis::LOCKED])?;
        recipe.turning(&[self.spin, self.steering, Axis::LOCKED])
    }

    fn axis_mut(&mut self, dof: Dof) -> Option<&mut Axis> {
        match dof {
            Dof::Y => Some(&mut self.suspension),
            Dof::AboutY => Some(&mut self.steering),
            Dof::AboutX => Some(&mut self.spin),
            _ => None,
        }
    }
}
