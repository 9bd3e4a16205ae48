//! What a character is made with: its size, and how it moves.

use serde::{Deserialize, Serialize};

use super::{ColliderDef, Combine, Material};
use crate::error::check_range;
use crate::math::{Real, Vec3};
use crate::tolerances::{CHARACTER_GAP, CHARACTER_GAP_SHARE};
use crate::{Error, Shape, limits};

/// How a [character](crate::character) moves. Its numbers are checked when a character is given it.
///
/// ```
/// use samestep::BodyDef;
/// use samestep::character::Controller;
///
/// let weighty = Controller::default().acceleration(40.0).air_acceleration(8.0).push_force(900.0);
/// let ogre = BodyDef::character(0.6, 2.6)?.mass(300.0).controller(weighty);
/// # Ok::<(), samestep::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[must_use]
#[non_exhaustive]
pub struct Controller {
    /// The steepest ground that it stands on, in radians, up to 85°. The default is 45°.
    pub max_slope: f32,
    /// The highest step that it walks up, or down without leaving the ground, in metres. The default is 0.3.
    pub step_height: f32,
    /// The most that it pushes any one body with, in N. The default is 400.
    pub push_force: f32,
    /// Whether each step walks it and lets it fall, as it does by default. Turn that off to do both yourself with
    /// [`World::move_character`](crate::World::move_character). The world still carries it and pushes it.
    pub walks: bool,
    /// How fast its own velocity comes to the wished one on the ground, in m/s². The default is infinite, so that a wish
    /// is met at once and no blow makes it skid.
    pub acceleration: f32,
    /// The same off the ground.
    pub air_acceleration: f32,
    /// For how many seconds it can still jump after it has lost the ground, and a jump waits for it to land. The
    /// default is 0.1.
    pub jump_grace: f32,
}

impl Default for Controller {
    fn default() -> Self {
        Self {
            max_slope: std::f32::consts::FRAC_PI_4,
            step_height: 0.3,
            push_force: 400.0,
            walks: true,
            acceleration: f32::INFINITY,
            air_acceleration: f32::INFINITY,
            jump_grace: 0.1,
        }
    }
}

impl Controller {
    /// Sets [`Self::max_slope`](#structfield.max_slope).
    pub fn max_slope(self, max_slope: f32) -> Self {
        Self { max_slope, ..self }
    }

    /// Sets [`Self::step_height`](#structfield.step_height).
    pub fn step_height(self, step_height: f32) -> Self {
        Self { step_height, ..self }
    }

    /// Sets [`Self::push_force`](#structfield.push_force).
    pub fn push_force(self, push_force: f32) -> Self {
        Self { push_force, ..self }
    }

    /// Sets [`Self::walks`](#structfield.walks).
    pub fn walks(self, walks: bool) -> Self {
        Self { walks, ..self }
    }

    /// Sets [`Self::acceleration`](#structfield.acceleration).
    pub fn acceleration(self, acceleration: f32) -> Self {
        Self { acceleration, ..self }
    }

    /// Sets [`Self::air_acceleration`](#structfield.air_acceleration).
    pub fn air_acceleration(self, air_acceleration: f32) -> Self {
        Self { air_acceleration, ..self }
    }

    /// Sets [`Self::jump_grace`](#structfield.jump_grace).
    pub fn jump_grace(self, jump_grace: f32) -> Self {
        Self { jump_grace, ..self }
    }

    /// The controller as the state holds it, if it is within the limits.
    pub(crate) fn checked(self) -> Result<Self, Error> {
        // This leaves no negative zero, and keeps an infinity.
        let checked = |field, value: f32, range| check_range(field, value, range).map(|()| value.abs());
        Ok(Self {
            max_slope: checked("max_slope", self.max_slope, limits::SLOPE)?,
            step_height: checked("step_height", self.step_height, limits::STEP_HEIGHT)?,
            push_force: checked("push_force", self.push_force, limits::PUSH_FORCE)?,
            walks: self.walks,
            acceleration: checked("acceleration", self.acceleration, limits::STRENGTH)?,
            air_acceleration: checked("air_acceleration", self.air_acceleration, limits::STRENGTH)?,
            jump_grace: checked("jump_grace", self.jump_grace, limits::GRACE)?,
        })
    }
}

/// A character's capsule, in metres. Its bottom is a gap above the feet, so that the feet are level with the ground.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Size {
    pub radius: f32,
    pub height: f32,
}

impl Size {
    pub fn checked(self) -> Result<Self, Error> {
        let Self { radius, height } = self;
        check_range("radius", radius, limits::CHARACTER_SIZE)?;
        check_range("height", height, limits::CHARACTER_SIZE)?;
        if height >= 2.0 * radius { Ok(self) } else { Err(Error::ShortCapsule { radius, height }) }
    }

    /// Whether another size needs no more room.
    pub fn holds(&self, other: Self) -> bool {
        other.radius <= self.radius && other.height <= self.height
    }

    /// What it keeps from every surface.
    pub fn gap(&self) -> f32 {
        CHARACTER_GAP.lesser(CHARACTER_GAP_SHARE * self.radius)
    }

    /// The capsule's own height.
    pub fn length(&self) -> f32 {
        (self.height - self.gap()).greater(2.0 * self.radius)
    }

    /// A new character's collider. Nothing grips it, so nothing stays on its head.
    pub fn collider(&self) -> ColliderDef {
        let slippery = Material::default().friction(0.0).combine_friction(Combine::Min);
        self.fit(ColliderDef::new(Shape::empty()).material(slippery))
    }

    pub fn fit(&self, collider: ColliderDef) -> ColliderDef {
        let shape = Shape::capsule(self.radius, self.length()).expect("a checked size is a capsule's");
        collider.shape(shape).position(Vec3::Y * (self.gap() + 0.5 * self.length()))
    }
}
