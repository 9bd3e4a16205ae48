//! Where things are. Hierarchies are composed here, in the engine's strict maths, and never by `GlobalTransform`, whose
//! rounding differs between processors and which holds interpolated poses.

use bevy::prelude::{Quat, Transform, Vec3A};
use samestep::math::{self, Position};

use crate::{Error, ToBevy, ToEngine};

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

    #[inline]
    pub fn write(self, transform: &mut Transform) {
        (transform.translation, transform.rotation) = (self.translation.into(), self.rotation);
    }
}
