//! Rotations as unit quaternions.

use std::ops::Mul;

use serde::{Deserialize, Serialize};

use super::{Real, Vec3, Vector};

/// A rotation, as a unit quaternion. `a * b` turns by `b` and then by `a`.
///
/// ```
/// use samestep::math::{Quat, Vec3};
///
/// let half_turn_about_y = Quat::from([0.0, 1.0, 0.0, 0.0]);
/// assert_eq!(half_turn_about_y * Vec3::X, -Vec3::X);
/// ```
pub type Quat = Quaternion<f32>;

/// A quaternion whose components have one type. Games use it as [`Quat`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[repr(C)]
pub struct Quaternion<T> {
    /// The axis's x, times the sine of half the angle.
    pub x: T,
    /// The axis's y, times the sine of half the angle.
    pub y: T,
    /// The axis's z, times the sine of half the angle.
    pub z: T,
    /// The cosine of half the angle.
    pub w: T,
}

impl<T: Real> Quaternion<T> {
    /// A quaternion from its components, as they are.
    #[inline(always)]
    pub const fn from_xyzw(x: T, y: T, z: T, w: T) -> Self {
        Self { x, y, z, w }
    }

    #[inline(always)]
    pub(crate) fn from_parts(vector: Vector<T>, w: T) -> Self {
        Self::from_xyzw(vector.x, vector.y, vector.z, w)
    }

    /// The components, with `w` last.
    #[inline(always)]
    pub const fn to_array(self) -> [T; 4] {
        [self.x, self.y, self.z, self.w]
    }

    #[inline(always)]
    pub(crate) fn vector(self) -> Vector<T> {
        Vector::new(self.x, self.y, self.z)
    }

    /// The opposite rotation.
    #[inline(always)]
    pub fn inverse(self) -> Self {
        Self::from_parts(-self.vector(), self.w)
    }

    /// The cosine of half the angle between two rotations, or its negative.
    #[inline(always)]
    pub fn dot(self, other: Self) -> T {
        self.vector().dot(other.vector()) + self.w * other.w
    }

    /// This quaternion at unit length, or no rotation if it is too short to be one.
    #[inline(always)]
    pub fn normalize(self) -> Self {
        let scale = self.dot(self).root().inverse_or_zero();
        let w = T::select(scale.constant(0.0).below(scale), self.w * scale, scale.constant(1.0));
        Self::from_parts(self.vector() * scale, w)
    }

    #[inline(always)]
    pub(crate) fn select(mask: T::Mask, yes: Self, no: Self) -> Self {
        Self::from_parts(Vector::select(mask, yes.vector(), no.vector()), T::select(mask, yes.w, no.w))
    }

    #[inline(always)]
    pub(crate) fn flushed(self) -> Self {
        Self::from_parts(self.vector().flushed(), self.w.flushed())
    }
}

impl Quat {
    /// No rotation.
    pub const IDENTITY: Self = Self::from_xyzw(0.0, 0.0, 0.0, 1.0);

    /// In `f64`, with the error of its length squared away, so that it turns long offsets without scaling them.
    #[inline(always)]
    pub(crate) fn widen(self) -> Quaternion<f64> {
        let wide = Quaternion::from_parts(self.vector().widen(), self.w.into());
        let scale = 1.5 - 0.5 * wide.dot(wide);
        Quaternion::from_parts(wide.vector() * scale, wide.w * scale)
    }
}

impl Default for Quat {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl<T: Real> Mul for Quaternion<T> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        let (a, b) = (self.vector(), other.vector());
        Self::from_parts(b * self.w + a * other.w + a.cross(b), self.w * other.w - a.dot(b))
    }
}

impl<T: Real> Mul<Vector<T>> for Quaternion<T> {
    type Output = Vector<T>;

    #[inline(always)]
    fn mul(self, vector: Vector<T>) -> Vector<T> {
        let half = self.vector().cross(vector);
        let twice = half + half;
        vector + (twice * self.w + self.vector().cross(twice))
    }
}

impl From<[f32; 4]> for Quat {
    fn from(components: [f32; 4]) -> Self {
        let (vector, w) = Vec3::split(components);
        Self::from_parts(vector, w)
    }
}

impl From<Quat> for [f32; 4] {
    fn from(rotation: Quat) -> Self {
        rotation.to_array()
    }
}

impl From<glam::Quat> for Quat {
    fn from(rotation: glam::Quat) -> Self {
        rotation.to_array().into()
    }
}

impl From<Quat> for glam::Quat {
    fn from(rotation: Quat) -> Self {
        Self::from_array(rotation.to_array())
    }
}
