//! Elementary functions, of floats and of fixed-point numbers.

use samestep::math::{self, Fixed};

/// A fixed-point number: a count of steps of 2^-32.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct SstFixed(i64);

impl From<Fixed> for SstFixed {
    fn from(number: Fixed) -> Self {
        Self(number.to_bits())
    }
}

impl SstFixed {
    pub fn get(self) -> Fixed {
        Fixed::from_bits(self.0)
    }
}

/// The sine of an angle in radians. Like all of the maths here, it has the same bits on every platform.
#[unsafe(no_mangle)]
pub extern "C" fn sst_sin(x: f32) -> f32 {
    math::sin(x)
}

/// The cosine.
#[unsafe(no_mangle)]
pub extern "C" fn sst_cos(x: f32) -> f32 {
    math::cos(x)
}

/// The tangent.
#[unsafe(no_mangle)]
pub extern "C" fn sst_tan(x: f32) -> f32 {
    math::tan(x)
}

/// The angle from -pi/2 to pi/2 with this sine.
#[unsafe(no_mangle)]
pub extern "C" fn sst_asin(x: f32) -> f32 {
    math::asin(x)
}

/// The angle from 0 to pi with this cosine.
#[unsafe(no_mangle)]
pub extern "C" fn sst_acos(x: f32) -> f32 {
    math::acos(x)
}

/// e to this power.
#[unsafe(no_mangle)]
pub extern "C" fn sst_exp(x: f32) -> f32 {
    math::exp(x)
}

/// The natural logarithm.
#[unsafe(no_mangle)]
pub extern "C" fn sst_ln(x: f32) -> f32 {
    math::ln(x)
}

/// The square root.
#[unsafe(no_mangle)]
pub extern "C" fn sst_sqrt(x: f32) -> f32 {
    math::sqrt(x)
}

/// The angle from the x axis to a point, from -pi to pi.
#[unsafe(no_mangle)]
pub extern "C" fn sst_atan2(y: f32, x: f32) -> f32 {
    math::atan2(y, x)
}

/// As `sst_sin`, in fixed point.
#[unsafe(no_mangle)]
pub extern "C" fn sst_fixed_sin(x: SstFixed) -> SstFixed {
    math::sin(x.get()).into()
}

/// As `sst_cos`, in fixed point.
#[unsafe(no_mangle)]
pub extern "C" fn sst_fixed_cos(x: SstFixed) -> SstFixed {
    math::cos(x.get()).into()
}

/// As `sst_tan`, in fixed point.
#[unsafe(no_mangle)]
pub extern "C" fn sst_fixed_tan(x: SstFixed) -> SstFixed {
    math::tan(x.get()).into()
}

/// As `sst_asin`, in fixed point.
#[unsafe(no_mangle)]
pub extern "C" fn sst_fixed_asin(x: SstFixed) -> SstFixed {
    math::asin(x.get()).into()
}

/// As `sst_acos`, in fixed point.
#[unsafe(no_mangle)]
pub extern "C" fn sst_fixed_acos(x: SstFixed) -> SstFixed {
    math::acos(x.get()).into()
}

/// As `sst_exp`, in fixed point.
#[unsafe(no_mangle)]
pub extern "C" fn sst_fixed_exp(x: SstFixed) -> SstFixed {
    math::exp(x.get()).into()
}

/// As `sst_ln`, in fixed point.
#[unsafe(no_mangle)]
pub extern "C" fn sst_fixed_ln(x: SstFixed) -> SstFixed {
    math::ln(x.get()).into()
}

/// As `sst_sqrt`, in fixed point.
#[unsafe(no_mangle)]
pub extern "C" fn sst_fixed_sqrt(x: SstFixed) -> SstFixed {
    math::sqrt(x.get()).into()
}

/// As `sst_atan2`, in fixed point.
#[unsafe(no_mangle)]
pub extern "C" fn sst_fixed_atan2(y: SstFixed, x: SstFixed) -> SstFixed {
    math::atan2(y.get(), x.get()).into()
}

/// A product, rounded down. One that is too large saturates.
#[unsafe(no_mangle)]
pub extern "C" fn sst_fixed_mul(a: SstFixed, b: SstFixed) -> SstFixed {
    a.get().saturating_mul(b.get()).into()
}

/// A quotient, rounded towards zero. One that is too large saturates, and dividing by zero gives zero.
#[unsafe(no_mangle)]
pub extern "C" fn sst_fixed_div(a: SstFixed, b: SstFixed) -> SstFixed {
    if b.0 == 0 { b } else { a.get().saturating_div(b.get()).into() }
}
