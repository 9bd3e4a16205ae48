//! What the plugin last wrote to an entity, by which it tells a game's edits from its own.

use std::sync::Arc;

use bevy::prelude::{Component, Transform, Vec3A};

use crate::placement::{Placement, Pose};
use crate::{ToBevy, Velocity};

impl Pose {
    /// This pose, but for the axes and the rotation in which `held` is no longer what was `written`.
    #[inline]
    fn unless_edited(self, written: Self, held: Self) -> Self {
        self.where_equal([written, held], held)
    }

    /// This pose's axes and rotation where the two agree, and elsewhere those of `other`.
    #[inline]
    fn where_equal(self, [a, b]: [Self; 2], other: Self) -> Self {
        Self {
            translation: Vec3A::select(a.translation.cmpeq(b.translation), self.translation, other.translation),
            rotation: if a.rotation == b.rotation { self.rotation } else { other.rotation },
        }
    }
}

/// A `Velocity` in two vector registers.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Speeds {
    pub linear: Vec3A,
    pub angular: Vec3A,
}

impl From<&Velocity> for Speeds {
    #[inline]
    fn from(velocity: &Velocity) -> Self {
        Self { linear: velocity.linear.into(), angular: velocity.angular.into() }
    }
}

impl Speeds {
    #[inline]
    pub fn of(body: &samestep::Body<'_>) -> Self {
        Self { linear: body.velocity().to_array().into(), angular: body.angular_velocity().to_array().into() }
    }

    /// These, but for the axes on which `held` is no longer what was `written`.
    #[inline]
    pub fn unless_edited(self, written: Self, held: Self) -> Self {
        Self {
            linear: Vec3A::select(held.linear.cmpeq(written.linear), self.linear, held.linear),
            angular: Vec3A::select(held.angular.cmpeq(written.angular), self.angular, held.angular),
        }
    }

    #[inline]
    pub fn write(self, velocity: &mut Velocity) {
        *velocity = Velocity { linear: self.linear.into(), angular: self.angular.into() };
    }
}

/// What the plugin last wrote to an entity. Whatever differs from it, the game has edited.
#[derive(Component, Clone, Debug, Default)]
#[component(clone_behavior = Ignore)]
pub(crate) struct Placed {
    /// What was written to the `Transform`: the pose of `now`, or a blend.
    pub shown: Pose,
    /// As of the tick before.
    pub before: Pose,
    /// As of the last tick.
    pub now: Pose,
    /// The last step that moved it, as `Moving` counts them.
    pub moved_in: u64,
    pub scale: Vec3A,
    pub velocity: Speeds,
    /// Where its parent is in the world, unless that is at the origin.
    pub parent: Option<Arc<Placement>>,
}

impl Placed {
    /// Where a body is, as its entity's `Transform` would say it.
    #[inline]
    pub fn pose_of(&self, body: &samestep::Body<'_>) -> Pose {
        match &self.parent {
            None => Pose { translation: body.position().to_bevy().into(), rotation: body.rotation().to_bevy() },
            Some(parent) => parent.inner(body.position(), body.rotation()),
        }
    }

    #[inline]
    pub fn is_edited(&self, transform: &Transform, velocity: &Velocity) -> bool {
        Pose::from(transform) != self.shown || self.scale != transform.scale.into() || self.velocity != velocity.into()
    }

    /// Whether a body is still where the game put it, but for the engine's rounding.
    pub fn is_where_put(&self, body: &samestep::Body<'_>) -> bool {
        let (position, rotation) = self.now.in_world(self.parent.as_deref());
        position == body.position() && rotation.normalize().to_bevy().abs_diff_eq(body.rotation().to_bevy(), 1e-6)
    }

    /// Writes the pose of the last tick, but for what the game has edited and no tick has yet seen.
    #[inline]
    pub fn show_now(&mut self, transform: &mut Transform) {
        let (now, held) = (self.now, Pose::from(&*transform));
        now.unless_edited(std::mem::replace(&mut self.shown, now), held).write(transform);
    }

    /// Writes a pose between the last two, but for what the game has edited, which must go on differing from `shown`.
    #[inline]
    pub fn show_blend(&mut self, fraction: f32, transform: &mut Transform) {
        let Self { shown, before, now, .. } = *self;
        let held = Pose::from(&*transform);
        let blend = Pose {
            translation: before.translation + (now.translation - before.translation) * fraction,
            rotation: before.rotation.lerp(now.rotation, fraction),
        };
        blend.unless_edited(shown, held).write(transform);
        self.shown = blend.where_equal([shown, held], shown);
    }

    /// Takes a pose that the game wrote. What that changes is not blended, and the rest still is.
    pub fn accept(&mut self, pose: Pose) {
        (self.shown, self.before, self.now) = (pose, self.before.unless_edited(self.shown, pose), pose);
    }

    /// Is at a pose at once, with no blend from where it was.
    pub fn jump_to(&mut self, pose: Pose) {
        (self.shown, self.before, self.now) = (pose, pose, pose);
    }
}
