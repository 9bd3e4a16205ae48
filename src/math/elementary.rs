//! The elementary functions, as game code calls them. Each is defined for every input, and none panics.

use fixed::types::I16F16;

use super::Fixed;

/// A number that [`sin`], [`exp`] and the other elementary functions accept: `f32`, [`Fixed`] or [`I16F16`].
///
/// An `f32` result is within 0.501 ulp for every input. Zeros and infinities behave as in the standard library, and
/// where there is no answer the result has the bits of [`f32::NAN`].
///
/// A fixed-point result is computed in integers, and is within 0.501 of the type's smallest step unless the function
/// says otherwise. One that does not fit saturates.
///
/// ```
/// use samestep::math::{self, Fixed};
///
/// assert_eq!(math::atan2(1.0, 1.0), std::f32::consts::FRAC_PI_4);
/// assert_eq!(math::sqrt(Fixed::from_num(6.25)), 2.5);
/// ```
///
/// The trait is sealed.
pub trait Scalar: sealed::Elementary {}

impl Scalar for f32 {}
impl Scalar for Fixed {}
impl Scalar for I16F16 {}

pub(super) mod sealed {
    /// What each kind of number implements.
    pub trait Elementary: Copy {
        fn sin_cos(radians: Self) -> (Self, Self);
        fn tan(radians: Self) -> Self;
        fn asin(x: Self) -> Self;
        fn acos(x: Self) -> Self;
        fn atan2(y: Self, x: Self) -> Self;
        fn exp(x: Self) -> Self;
        fn ln(x: Self) -> Self;
        fn sqrt(x: Self) -> Self;
    }
}

/// The sine of an angle of any size.
#[inline]
pub fn sin<T: Scalar>(radians: T) -> T {
    T::sin_cos(radians).0
}

/// The cosine of an angle of any size.
#[inline]
pub fn cos<T: Scalar>(radians: T) -> T {
    T::sin_cos(radians).1
}

/// The same bits as [`sin`] and [`cos`], for the price of one.
#[inline]
pub fn sin_cos<T: Scalar>(radians: T) -> (T, T) {
    T::sin_cos(radians)
}

/// The tangent of an angle of any size.
///
/// For [`Fixed`], the error near a pole grows by up to 2⁻⁵⁸ of the square of the result.
#[inline]
pub fn tan<T: Scalar>(radians: T) -> T {
    T::tan(radians)
}

/// The angle from -π/2 to π/2 whose sine is `x`.
///
/// Beyond ±1, an `f32` gives NaN and a fixed-point number counts as ±1.
#[inline]
pub fn asin<T: Scalar>(x: T) -> T {
    T::asin(x)
}

/// The angle from 0 to π whose cosine is `x`.
///
/// Beyond ±1, an `f32` gives NaN and a fixed-point number counts as ±1.
#[inline]
pub fn acos<T: Scalar>(x: T) -> T {
    T::acos(x)
}

/// The angle from the x axis to the point (`x`, `y`), from -π to π. The origin has the angle zero.
///
/// As in the standard library, an `f32` `-0.0` counts as negative, so `atan2(0.0, -0.0)` is π.
#[inline]
pub fn atan2<T: Scalar>(y: T, x: T) -> T {
    T::atan2(y, x)
}

/// e to the power `x`.
///
/// For [`Fixed`], the error grows by up to 2⁻⁵⁰ of the result.
#[inline]
pub fn exp<T: Scalar>(x: T) -> T {
    T::exp(x)
}

/// The natural logarithm.
///
/// An `f32` gives -∞ at zero and NaN below it. A fixed-point number gives the type's `MIN` for both.
#[inline]
pub fn ln<T: Scalar>(x: T) -> T {
    T::ln(x)
}

/// The square root, correctly rounded.
///
/// Below zero, an `f32` gives NaN and a fixed-point number gives zero.
#[inline]
pub fn sqrt<T: Scalar>(x: T) -> T {
    T::sqrt(x)
}
