//! Where things are. Hierarchies are composed here, in the engine's strict maths, and never by `GlobalTransform`, whose
//! rounding differs between processors and which holds interpolated poses.

use std::sync::Arc;

use bevy::prelude::{Component, Quat, Transform, Vec3A};
use samestep::math::{self, Position};

use crate::{Error, ToBevy, ToEngine, Velocity};

/// How far from an axis a turned axis may lie and still count as along it. It allows for a rounded quarter turn.
const SKEW: f32 = 1e-3;

/// A `Transform` in the engine's numbers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Placement {
    pub position: math::Vec3,
    pub rotation: math::Quat,
    pub scale: math::Vec3,
}

impl Placement {
    pub const IDENTITY: Self = Self::scaled(math::Vec3::splat(1.0));

    pub const fn scaled(scale: math::Vec3) -> Self {
        Self { position: math::Vec3::ZERO, rotation: math::Quat::IDENTITY, scale }
    }

    /// Where a child with this `Transform` is.
    pub fn then(&self, child: &Transform) -> Result<Self, Error> {
        let (position, turn) = self.outer(Pose::from(child));
        Ok(Self { position, rotation: turn, scale: times(self.scale_along(child.rotation)?, child.scale.to_engine()) })
    }

    /// Whether its scale is the same along each axis, but for mirrors.
    pub fn is_even(&self) -> bool {
        self.scale.abs() == math::Vec3::splat(self.scale.x.abs())
    }

    /// This scale, as a child that is so turned feels it along its own axes.
    fn scale_along(&self, rotation: Quat) -> Result<math::Vec3, Error> {
        let size = self.scale.abs();
        if self.is_even() {
            return Ok(self.scale);
        }
        let mut scale = self.scale;
        for (own, axis) in [math::Vec3::X, math::Vec3::Y, math::Vec3::Z].into_iter().enumerate() {
            let turned = (rotation.to_engine() * axis).abs();
            let mut sizes = (0..3).filter(|&along| turned[along] > SKEW).map(|along| size[along]);
            let first = sizes.next().filter(|&first| sizes.all(|other| other == first));
            scale[own] = first.ok_or(Error::Sheared)?.copysign(scale[own]);
        }
        Ok(scale)
    }

    /// A child's rotation, seen in whichever mirrors this scale has. It is its own inverse.
    fn mirrored(&self, rotation: math::Quat) -> math::Quat {
        let [x, y, z] = self.scale.to_array().map(f32::signum);
        math::Quat::from_xyzw(rotation.x * (y * z), rotation.y * (x * z), rotation.z * (x * y), rotation.w)
    }

    /// A child's pose, seen from outside.
    pub fn outer(&self, pose: Pose) -> (math::Vec3, math::Quat) {
        let offset = self.rotation * times(self.scale, pose.translation.to_array().into());
        (self.position + offset, self.rotation * self.mirrored(pose.rotation.to_engine()))
    }

    /// The pose that a child must have to be seen at this one from outside.
    pub fn inner(&self, position: Position, rotation: math::Quat) -> Pose {
        let back = self.rotation.inverse();
        let offset = back * (position - Position::from(self.position.to_array()));
        let translation = Vec3A::from_array(std::array::from_fn(|axis| offset[axis] / self.scale[axis]));
        Pose { translation, rotation: self.mirrored(back * rotation).to_bevy() }
    }
}

fn times(a: math::Vec3, b: math::Vec3) -> math::Vec3 {
    math::Vec3::new(a.x * b.x, a.y * b.y, a.z * b.z)
}

/// A `Transform` without its scale. Each half is one vector register.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Pose {
    pub translation: Vec3A,
    pub rotation: Quat,
}

impl From<&Transform> for Pose {
    #[inline]
    fn from(transform: &Transform) -> Self {
        Self { translation: transform.translation.into(), rotation: transform.rotation }
    }
}

impl Pose {
    pub fn in_world(self, parent: Option<&Placement>) -> (Position, math::Quat) {
        let alone = (self.translation.to_array().into(), self.rotation.to_engine());
        let (position, rotation) = parent.map_or(alone, |parent| parent.outer(self));
        (position.to_array().into(), rotation)
    }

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

    #[inline]
    pub fn write(self, transform: &mut Transform) {
        (transform.translation, transform.rotation) = (self.translation.into(), self.rotation);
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
