//! The elementary functions of `f32`.
//!
//! Each reduces its argument, sums a Taylor series in `f64`, and rounds once. Inputs that would lead to NaN are caught
//! beforehand, so the only NaN returned is the constant [`f32::NAN`].

use std::f64::consts::TAU;

use super::Real;
use super::elementary::sealed::Elementary;
use super::turn::Turn;

impl Elementary for f32 {
    fn sin_cos(self) -> (f32, f32) {
        if !self.is_finite() {
            return (f32::NAN, f32::NAN);
        }
        let (sin, cos) = wide_sin_cos(self);
        (sin as f32, cos as f32)
    }

    #[inline]
    fn sqrt(self) -> f32 {
        if self >= 0.0 { self.root() } else { f32::NAN }
    }
}

/// The sine and cosine of a finite angle, before rounding.
fn wide_sin_cos(radians: f32) -> (f64, f64) {
    if radians.abs() <= std::f32::consts::FRAC_PI_4 {
        return small_sin_cos(radians.into());
    }
    let bits = radians.abs().to_bits();
    let (mantissa, exponent) = ((bits & 0x7f_ffff) | 0x80_0000, (bits >> 23) as i32 - 150);
    let (sin, cos) = turn_sin_cos(Turn::from_radians(mantissa.into(), exponent));
    (if radians < 0.0 { -sin } else { sin }, cos)
}

fn turn_sin_cos(turn: Turn) -> (f64, f64) {
    const RADIANS_PER_UNIT: f64 = TAU / (1_u128 << 64) as f64;
    let (quadrant, rest) = turn.split();
    quadrant.advance(small_sin_cos(rest as f64 * RADIANS_PER_UNIT))
}

/// For at most an eighth of a turn, where the first terms left out are under 10⁻¹¹ of the result.
#[inline]
fn small_sin_cos(x: f64) -> (f64, f64) {
    const SIN: [f64; 6] = [1.0, -1.0 / 6.0, 1.0 / 120.0, -1.0 / 5040.0, 1.0 / 362_880.0, -1.0 / 39_916_800.0];
    const COS: [f64; 7] =
        [1.0, -1.0 / 2.0, 1.0 / 24.0, -1.0 / 720.0, 1.0 / 40_320.0, -1.0 / 3_628_800.0, 1.0 / 479_001_600.0];
    (x * polynomial(x * x, &SIN), polynomial(x * x, &COS))
}

/// Horner's rule, with the constant term first.
#[inline]
fn polynomial<const N: usize>(x: f64, coefficients: &[f64; N]) -> f64 {
    coefficients[..N - 1].iter().rfold(coefficients[N - 1], |sum, coefficient| coefficient + x * sum)
}
