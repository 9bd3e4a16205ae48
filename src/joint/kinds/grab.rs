//! A handle for picking things up.

use serde::{Deserialize, Serialize};

use super::{Kind, Recipe};
use crate::Error;
use crate::joint::{Ball, Drive, Measure, Spring};
use crate::math::Quat;

/// Pulls the second anchor after the first, which the game [moves](crate::Command::MoveJoint) as a hand or a cursor.
///
/// ```
/// # use samestep::joint::{Grab, JointDef};
/// # use samestep::{BodyDef, BodyKind, Shape, World};
/// # let mut world = World::new();
/// let mug = world.spawn(BodyDef::new(BodyKind::Dynamic, Shape::sphere(0.05)?))?;
/// let hand = world.add_joint(JointDef::to_world(Grab::new(200.0), mug).anchor([0.0, 0.05, 0.0]))?;
/// world.move_joint(hand, [0.0, 1.0, 0.0], None)?;
/// # Ok::<(), samestep::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[must_use]
pub struct Grab {
    /// What pulls.
    pub pull: Drive,
    /// Turns the body with the hand. Without it the body dangles.
    pub hold: Option<Drive>,
    /// The torque that calms a dangling body, in N·m.
    pub friction: f32,
}

impl Grab {
    /// A hand with the default spring, which pulls with at most this force along each axis, in N.
    pub fn new(max_force: f32) -> Self {
        Self { pull: Drive::new(Spring::default(), max_force), hold: None, friction: 0.0 }
    }

    /// Sets the spring that pulls.
    pub const fn spring(self, spring: Spring) -> Self {
        Self { pull: Drive::new(spring, self.pull.max_force), ..self }
    }

    /// Sets [`Self::hold`](#structfield.hold).
    pub fn hold(self, hold: impl Into<Drive>) -> Self {
        Self { hold: Some(hold.into()), ..self }
    }

    /// Sets [`Self::friction`](#structfield.friction).
    pub const fn friction(self, friction: f32) -> Self {
        Self { friction, ..self }
    }
}

impl Kind for Grab {
    fn build(&self, recipe: &mut Recipe) -> Result<(), Error> {
        (0..3).try_for_each(|axis| recipe.drive(Measure::Slide(axis), Some(self.pull), 0.0))?;
        Ball { friction: self.friction, drive: self.hold, target: Quat::IDENTITY }.turning(recipe)
    }
}
