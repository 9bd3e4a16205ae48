//! A shoulder or a hip.

use serde::{Deserialize, Serialize};

use super::{Kind, Recipe};
use crate::Error;
use crate::error::{check_direction, check_range};
use crate::joint::{Axis, Ball, Dof, Drive, Limits, Measure, Spring};
use crate::limits;
use crate::math::{Quat, Real, Vec3};
use crate::tolerances::WIDEST_SOFT_CONE;

/// A ball whose axis stays within a cone, and whose twist about that axis has a rule of its own.
///
/// ```
/// use samestep::joint::ConeTwist;
///
/// // A hip that is made with the leg straight down, and swings further forwards than back.
/// let hip = ConeTwist::new(0.6, 1.2).centre([1.0, 0.7, 0.0]).twist(-0.5..=0.5).friction(2.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[must_use]
pub struct ConeTwist {
    /// How far the axis may swing from the centre, about y and about z, in radians. The cone's rim is an ellipse.
    pub half_angles: [f32; 2],
    /// The middle of the cone, as a direction in the first frame. The joint's angles count from there.
    pub centre: Vec3,
    /// What pushes back outside the cone, unless it is hard.
    pub cone_spring: Option<Spring>,
    /// What acts on [`Dof::AboutX`].
    pub twist: Axis,
    /// Its friction and its drive.
    pub ball: Ball,
}

impl ConeTwist {
    /// A cone about the joint's axis, in which it twists freely.
    pub fn new(about_y: f32, about_z: f32) -> Self {
        let (half_angles, ball) = ([about_y, about_z], Ball::new());
        Self { half_angles, centre: Vec3::X, cone_spring: None, twist: Axis::FREE, ball }
    }

    /// Sets [`Self::centre`](#structfield.centre).
    pub fn centre(self, centre: impl Into<Vec3>) -> Self {
        Self { centre: centre.into(), ..self }
    }

    /// Makes the cone give, against a spring, as far as 2.6 rad from its centre.
    pub const fn soft(self, spring: Spring) -> Self {
        Self { cone_spring: Some(spring), ..self }
    }

    /// Limits the twist.
    pub fn twist(self, limits: impl Into<Limits>) -> Self {
        Self { twist: self.twist.limits(limits), ..self }
    }

    /// See [`Ball::friction`].
    pub const fn friction(self, friction: f32) -> Self {
        Self { ball: self.ball.friction(friction), ..self }
    }

    /// See [`Ball::drive`].
    pub fn drive(self, drive: impl Into<Drive>, target: impl Into<Quat>) -> Self {
        Self { ball: self.ball.drive(drive, target), ..self }
    }
}

impl Kind for ConeTwist {
    fn build(&self, recipe: &mut Recipe) -> Result<(), Error> {
        self.half_angles.into_iter().try_for_each(|angle| check_range("the cone's half angle", angle, limits::CONE))?;
        let centre = check_direction("the length of the cone's centre", self.centre)?;
        recipe.lean = (centre != Vec3::X).then(|| Quat::from_rotation_arc(Vec3::X, centre));
        recipe.set_ratios(self.half_angles.map(|angle| 1.0 / angle));
        recipe.govern(Dof::AboutX, Measure::Twist(0), &self.twist)?;
        recipe.limit(Measure::Cone, Some(Limits { min: f32::NEG_INFINITY, max: 0.0, spring: self.cone_spring }))?;
        let slack = (WIDEST_SOFT_CONE - self.half_angles[0].greater(self.half_angles[1])).greater(0.0);
        recipe.limit(Measure::Cone, self.cone_spring.map(|_| Limits::new(f32::NEG_INFINITY, slack)))?;
        self.ball.build(recipe)
    }

    fn axis_mut(&mut self, dof: Dof) -> Option<&mut Axis> {
        (dof == Dof::AboutX).then_some(&mut self.twist)
    }

    fn target_mut(&mut self) -> Option<(&mut Quat, Option<&mut Vec3>)> {
        self.ball.target_mut()
    }
}
