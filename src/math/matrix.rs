//! 3×3 matrices: general ones for rotations, symmetric ones for inertia.

use std::ops::{Add, Mul};

use super::{Quaternion, Real, Vector};

/// A matrix, by columns.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Matrix<T>(pub [Vector<T>; 3]);

impl<T: Real> Matrix<T> {
    #[inline(always)]
    pub fn from_rotation(rotation: Quaternion<T>) -> Self {
        let Quaternion { x, y, z, w } = rotation;
        let (one, x2, y2, z2) = (w.constant(1.0), x + x, y + y, z + z);
        Self([
            Vector::new(one - (y * y2 + z * z2), x * y2 + w * z2, x * z2 - w * y2),
            Vector::new(x * y2 - w * z2, one - (x * x2 + z * z2), y * z2 + w * x2),
            Vector::new(x * z2 + w * y2, y * z2 - w * x2, one - (x * x2 + y * y2)),
        ])
    }

    #[inline(always)]
    pub fn transpose(self) -> Self {
        let [a, b, c] = self.0;
        Self([Vector::new(a.x, b.x, c.x), Vector::new(a.y, b.y, c.y), Vector::new(a.z, b.z, c.z)])
    }

    #[inline(always)]
    pub fn abs(self) -> Self {
        let [a, b, c] = self.0;
        Self([a.abs(), b.abs(), c.abs()])
    }
}

impl<T: Real> Mul<Vector<T>> for Matrix<T> {
    type Output = Vector<T>;

    #[inline(always)]
    fn mul(self, vector: Vector<T>) -> Vector<T> {
        let [a, b, c] = self.0;
        a * vector.x + b * vector.y + c * vector.z
    }
}

/// A symmetric matrix.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Symmetric<T> {
    /// The elements xx, yy and zz.
    pub diagonal: Vector<T>,
    /// The elements yz, zx and xy: each stands under the axis that it leaves out.
    pub mixed: Vector<T>,
}

impl<T: Real> Symmetric<T> {
    pub fn from_diagonal(diagonal: Vector<T>) -> Self {
        Self { diagonal, mixed: Vector::splat(diagonal.x.constant(0.0)) }
    }

    /// `R S Rᵀ`: the same tensor, seen from the frame that `rotation` leads to.
    #[inline(always)]
    pub fn rotated(self, rotation: Matrix<T>) -> Self {
        let [x, y, z] = rotation.transpose().0;
        let (sx, sy, sz) = (self * x, self * y, self * z);
        Self {
            diagonal: Vector::new(x.dot(sx), y.dot(sy), z.dot(sz)),
            mixed: Vector::new(y.dot(sz), z.dot(sx), x.dot(sy)),
        }
    }

    #[inline(always)]
    pub fn scaled(self, scale: T) -> Self {
        Self { diagonal: self.diagonal * scale, mixed: self.mixed * scale }
    }

    /// The inverse of a positive definite matrix.
    pub fn inverse(self) -> Self {
        let (d, m) = (self.diagonal, self.mixed);
        let cofactors = Self {
            diagonal: Vector::new(d.y * d.z - m.x * m.x, d.z * d.x - m.y * m.y, d.x * d.y - m.z * m.z),
            mixed: Vector::new(m.y * m.z - d.x * m.x, m.z * m.x - d.y * m.y, m.x * m.y - d.z * m.z),
        };
        let determinant = d.x * cofactors.diagonal.x + m.z * cofactors.mixed.z + m.y * cofactors.mixed.y;
        cofactors.scaled(determinant.constant(1.0) / determinant)
    }
}

impl<T: Real> Add for Symmetric<T> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { diagonal: self.diagonal + other.diagonal, mixed: self.mixed + other.mixed }
    }
}

impl<T: Real> Mul<Vector<T>> for Symmetric<T> {
    type Output = Vector<T>;

    #[inline(always)]
    fn mul(self, v: Vector<T>) -> Vector<T> {
        let (d, m) = (self.diagonal, self.mixed);
        Vector::new(
            d.x * v.x + m.z * v.y + m.y * v.z,
            m.z * v.x + d.y * v.y + m.x * v.z,
            m.y * v.x + m.x * v.y + d.z * v.z,
        )
    }
}

impl Symmetric<f32> {
    pub fn widen(self) -> Symmetric<f64> {
        Symmetric { diagonal: self.diagonal.widen(), mixed: self.mixed.widen() }
    }
}
