//! Three-dimensional vectors, written once for `f32`, `f64` and lanes. Sums run from x to z.

use std::ops::{Add, AddAssign, Div, Index, IndexMut, Mul, Neg, Sub, SubAssign};

use serde::{Deserialize, Serialize};

use super::Real;

/// An offset, direction or velocity. A place in the world is a [`Position`](super::Position).
///
/// ```
/// use samestep::math::Vec3;
///
/// assert_eq!(Vec3::X.cross(Vec3::Y), Vec3::Z);
/// assert_eq!(Vec3::from([3.0, 0.0, 4.0]).length(), 5.0);
/// ```
pub type Vec3 = Vector<f32>;
pub(crate) type DVec3 = Vector<f64>;

/// Three components of one type. Games use it as [`Vec3`]; the engine also has it hold several bodies' at once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[repr(C)]
pub struct Vector<T> {
    /// To the right.
    pub x: T,
    /// Up.
    pub y: T,
    /// Towards the viewer.
    pub z: T,
}

impl<T: Real> Vector<T> {
    /// A vector from its components.
    #[inline(always)]
    pub const fn new(x: T, y: T, z: T) -> Self {
        Self { x, y, z }
    }

    /// A vector with three equal components.
    #[inline(always)]
    pub const fn splat(value: T) -> Self {
        Self::new(value, value, value)
    }

    /// The components, from x to z.
    #[inline(always)]
    pub const fn to_array(self) -> [T; 3] {
        [self.x, self.y, self.z]
    }

    /// The dot product.
    #[inline(always)]
    pub fn dot(self, other: Self) -> T {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    /// The right-handed cross product.
    #[inline(always)]
    pub fn cross(self, other: Self) -> Self {
        Self::new(
            self.y * other.z - self.z * other.y,
            self.z * other.x - self.x * other.z,
            self.x * other.y - self.y * other.x,
        )
    }

    /// The square of the length.
    #[inline(always)]
    pub fn length_squared(self) -> T {
        self.dot(self)
    }

    /// The length.
    #[inline(always)]
    pub fn length(self) -> T {
        self.length_squared().root()
    }

    /// The unit vector in this direction, or zero if it is too short to have one.
    #[inline(always)]
    pub fn normalize_or_zero(self) -> Self {
        self * self.length().inverse_or_zero()
    }

    /// This vector, shortened to `limit` if it is longer.
    #[inline(always)]
    pub fn clamp_length(self, limit: T) -> Self {
        let length = self.length();
        self * T::select(limit.below(length), limit / length, limit.constant(1.0))
    }

    /// The vector a fraction `t` of the way to `other`.
    #[inline(always)]
    pub fn lerp(self, other: Self, t: T) -> Self {
        self + (other - self) * t
    }

    /// The absolute value of each component.
    #[inline(always)]
    pub fn abs(self) -> Self {
        Self::new(self.x.magnitude(), self.y.magnitude(), self.z.magnitude())
    }

    /// The smaller of each pair of components.
    #[inline(always)]
    pub fn min(self, other: Self) -> Self {
        Self::new(self.x.lesser(other.x), self.y.lesser(other.y), self.z.lesser(other.z))
    }

    /// The larger of each pair of components.
    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        Self::new(self.x.greater(other.x), self.y.greater(other.y), self.z.greater(other.z))
    }

    /// The product of each pair of components.
    #[inline(always)]
    pub(crate) fn times(self, other: Self) -> Self {
        Self::new(self.x * other.x, self.y * other.y, self.z * other.z)
    }

    #[inline(always)]
    pub(crate) fn min_element(self) -> T {
        self.x.lesser(self.y).lesser(self.z)
    }

    #[inline(always)]
    pub(crate) fn max_element(self) -> T {
        self.x.greater(self.y).greater(self.z)
    }

    #[inline(always)]
    pub(crate) fn select(mask: T::Mask, yes: Self, no: Self) -> Self {
        Self::new(T::select(mask, yes.x, no.x), T::select(mask, yes.y, no.y), T::select(mask, yes.z, no.z))
    }

    #[inline(always)]
    pub(crate) fn flushed(self) -> Self {
        Self::new(self.x.flushed(), self.y.flushed(), self.z.flushed())
    }

    /// A unit vector at right angles to this unit vector.
    #[inline(always)]
    pub(crate) fn perpendicular(self) -> Self {
        let zero = self.x.constant(0.0);
        let along_x = self.x.constant(0.5).below(self.x.magnitude());
        Self::select(along_x, Self::new(self.y, -self.x, zero), Self::new(zero, self.z, -self.y)).normalize_or_zero()
    }

    /// The components followed by a fourth, which is the unit that lanes load and store.
    #[inline(always)]
    pub(crate) fn extend(self, w: T) -> [T; 4] {
        [self.x, self.y, self.z, w]
    }

    /// The inverse of [`Self::extend`].
    #[inline(always)]
    pub(crate) fn split([x, y, z, w]: [T; 4]) -> (Self, T) {
        (Self::new(x, y, z), w)
    }
}

impl Vec3 {
    /// All zeros.
    pub const ZERO: Self = Self::splat(0.0);
    /// The unit vector along x.
    pub const X: Self = Self::new(1.0, 0.0, 0.0);
    /// The unit vector along y, which is up.
    pub const Y: Self = Self::new(0.0, 1.0, 0.0);
    /// The unit vector along z.
    pub const Z: Self = Self::new(0.0, 0.0, 1.0);

    /// Whether no component is NaN or infinite.
    pub fn is_finite(self) -> bool {
        self.x.is_finite() && self.y.is_finite() && self.z.is_finite()
    }

    #[inline(always)]
    pub(crate) fn widen(self) -> DVec3 {
        DVec3::new(self.x.into(), self.y.into(), self.z.into())
    }
}

impl DVec3 {
    #[inline(always)]
    pub(crate) fn narrow(self) -> Vec3 {
        Vec3::new(self.x as f32, self.y as f32, self.z as f32)
    }
}

impl<T: Real> Add for Vector<T> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y, self.z + other.z)
    }
}

impl<T: Real> Sub for Vector<T> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y, self.z - other.z)
    }
}

impl<T: Real> Neg for Vector<T> {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y, -self.z)
    }
}

impl<T: Real> Mul<T> for Vector<T> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, scale: T) -> Self {
        Self::new(self.x * scale, self.y * scale, self.z * scale)
    }
}

impl<T: Real> Div<T> for Vector<T> {
    type Output = Self;

    #[inline(always)]
    fn div(self, scale: T) -> Self {
        Self::new(self.x / scale, self.y / scale, self.z / scale)
    }
}

impl<T: Real> AddAssign for Vector<T> {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl<T: Real> SubAssign for Vector<T> {
    #[inline(always)]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl<T> Index<usize> for Vector<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, axis: usize) -> &T {
        [&self.x, &self.y, &self.z][axis]
    }
}

impl<T> IndexMut<usize> for Vector<T> {
    #[inline(always)]
    fn index_mut(&mut self, axis: usize) -> &mut T {
        let axes = [&mut self.x, &mut self.y, &mut self.z];
        &mut *axes[axis]
    }
}

impl From<[f32; 3]> for Vec3 {
    fn from([x, y, z]: [f32; 3]) -> Self {
        Self::new(x, y, z)
    }
}

impl From<Vec3> for [f32; 3] {
    fn from(vector: Vec3) -> Self {
        vector.to_array()
    }
}

impl From<glam::Vec3> for Vec3 {
    fn from(vector: glam::Vec3) -> Self {
        vector.to_array().into()
    }
}

impl From<glam::Vec3A> for Vec3 {
    fn from(vector: glam::Vec3A) -> Self {
        vector.to_array().into()
    }
}

impl From<Vec3> for glam::Vec3 {
    fn from(vector: Vec3) -> Self {
        vector.to_array().into()
    }
}
