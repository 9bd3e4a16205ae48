//! Water, in which dynamic bodies float, sink and drift.
//!
//! Water fills the sensors of a static or kinematic body, each up to its top. So it has any solid shape and a filter,
//! and reports what enters and leaves it. A plane as the sensor makes an ocean.
//!
//! ```
//! use samestep::water::Water;
//! use samestep::{BodyDef, BodyKind, ColliderDef, Shape, World};
//!
//! let mut world = World::new();
//! let sea = world.spawn(BodyDef::new(BodyKind::Static, ColliderDef::new(Shape::plane()).sensor(true)))?;
//! world.set_water(sea, Water::default())?;
//! let raft = world.spawn(BodyDef::new(BodyKind::Dynamic, ColliderDef::new(Shape::cuboid([2.0, 0.4, 2.0])?).density(250.0)))?;
//! for _ in 0..600 {
//!     world.step()?;
//! }
//! assert!((world.body(raft)?.position().to_array()[1] - 0.1).abs() < 0.002); // a quarter of it is under
//! # Ok::<(), samestep::Error>(())
//! ```

mod displacement;
mod immersion;
mod revolved;

use serde::{Deserialize, Serialize};

pub(crate) use self::immersion::{Flood, Immersion, Square};
use crate::error::{admit, check_vector};
use crate::math::Vec3;
use crate::{Error, limits};

/// A liquid. Its numbers are checked when it is used.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[must_use]
#[non_exhaustive]
pub struct Water {
    /// In kg/m³. The default is 1,000.
    pub density: f32,
    /// The water's velocity, along the world's axes, in m/s. The default is none.
    pub current: Vec3,
    /// The drag coefficient, on the area that a body turns to the flow. The default is 1, about that of a box.
    pub linear_drag: f32,
    /// The same against turning. The default is 1.
    pub angular_drag: f32,
}

/// Water for one body and one step, under a plane that is given from the body's origin.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Wave {
    pub water: Water,
    pub point: Vec3,
    pub normal: Vec3,
}

impl Default for Water {
    fn default() -> Self {
        Self { density: 1000.0, current: Vec3::ZERO, linear_drag: 1.0, angular_drag: 1.0 }
    }
}

impl Water {
    /// Sets [`Self::density`](#structfield.density).
    pub fn density(self, density: f32) -> Self {
        Self { density, ..self }
    }

    /// Sets [`Self::current`](#structfield.current).
    pub fn current(self, current: impl Into<Vec3>) -> Self {
        Self { current: current.into(), ..self }
    }

    /// Sets [`Self::linear_drag`] and [`Self::angular_drag`].
    pub fn drag(self, linear_drag: f32, angular_drag: f32) -> Self {
        Self { linear_drag, angular_drag, ..self }
    }

    /// The water as the state holds it, if it is within the limits.
    pub(crate) fn checked(mut self) -> Result<Self, Error> {
        admit("density", &mut self.density, limits::DENSITY)?;
        admit("linear_drag", &mut self.linear_drag, limits::DRAG)?;
        admit("angular_drag", &mut self.angular_drag, limits::DRAG)?;
        check_vector("current", self.current, limits::SPEED.into())?;
        Ok(Self { current: self.current.flushed(), ..self })
    }
}

impl Wave {
    pub fn checked(self) -> Result<Self, Error> {
        check_vector("the surface's distance from the body", self.point, limits::LEVER)?;
        let normal = crate::error::check_direction("the length of the normal", self.normal)?;
        Ok(Self { water: self.water.checked()?, point: self.point.flushed(), normal })
    }
}
