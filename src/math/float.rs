//! The elementary functions of `f32`.
//!
//! Each reduces its argument, sums a Taylor series in `f64` until the terms are under 2·10⁻¹¹ of the result, and rounds
//! once. Minimax fits would save a term or two, but a reader could not check their coefficients.
//!
//! Inputs that would lead to NaN are caught beforehand, so the only NaN returned is the constant [`f32::NAN`].

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4, LN_2, LOG2_E, PI, SQRT_2, TAU};

use super::Real;
use super::elementary::sealed::Elementary;
use super::root::float_root;
use super::series;
use super::turn::Turn;

impl Elementary for f32 {
    #[inline]
    fn sin_cos(radians: f32) -> (f32, f32) {
        if !radians.is_finite() {
            return (f32::NAN, f32::NAN);
        }
        let (sin, cos) = wide_sin_cos(radians);
        (sin as f32, cos as f32)
    }

    fn tan(radians: f32) -> f32 {
        if !radians.is_finite() {
            return f32::NAN;
        }
        let (sin, cos) = wide_sin_cos(radians);
        (sin / cos) as f32
    }

    fn asin(x: f32) -> f32 {
        other_leg(x).map_or(f32::NAN, |cos| wide_atan2(x.into(), cos) as f32)
    }

    fn acos(x: f32) -> f32 {
        other_leg(x).map_or(f32::NAN, |sin| wide_atan2(sin, x.into()) as f32)
    }

    fn atan2(y: f32, x: f32) -> f32 {
        if y.is_nan() || x.is_nan() {
            return f32::NAN;
        }
        // Against any finite `f32` this acts as infinity does, and against itself it gives a ratio of one, not NaN.
        const VAST: f64 = 1e100;
        wide_atan2(f64::from(y).within(-VAST, VAST), f64::from(x).within(-VAST, VAST)) as f32
    }

    fn exp(x: f32) -> f32 {
        /// Beyond this the result rounds to zero or to infinity.
        const LIMIT: f64 = 110.0;
        const SERIES: [f64; 10] = reciprocals(series::factorials(0, 1));
        if x.is_nan() {
            return f32::NAN;
        }
        // eˣ = 2ᵏ eʳ, with |r| ≤ ln 2 / 2. The cast rounds down, because the exponent's bias makes the sum positive.
        let x = f64::from(x).within(-LIMIT, LIMIT);
        let biased = (x * LOG2_E + 1023.5) as u32;
        let rest = x - (f64::from(biased) - 1023.0) * LN_2;
        (polynomial(rest, &SERIES) * f64::from_bits(u64::from(biased) << 52)) as f32
    }

    fn ln(x: f32) -> f32 {
        const SERIES: [f64; 7] = reciprocals(series::odd_numbers());
        if x.is_nan() || x < 0.0 {
            return f32::NAN;
        } else if x == 0.0 {
            return f32::NEG_INFINITY;
        } else if x == f32::INFINITY {
            return x;
        }
        // ln x = k ln 2 + 2 artanh((x - 2ᵏ) / (x + 2ᵏ)), where 2ᵏ is within a factor √2 of x.
        let x = f64::from(x);
        let biased = (x * SQRT_2).to_bits() >> 52;
        let power = f64::from_bits(biased << 52);
        let ratio = (x - power) / (x + power);
        (f64::from(biased as i32 - 1023) * LN_2 + 2.0 * ratio * polynomial(ratio * ratio, &SERIES)) as f32
    }

    #[inline]
    fn sqrt(x: f32) -> f32 {
        // The instruction stands in for the definition from +0 to +∞. The test is on bits because LLVM reduces
        // `if x >= 0.0 { x.root() } else { f32::NAN }` to the bare instruction, whose NaN is negative on x86.
        if x.to_bits() <= f32::INFINITY.to_bits() { x.root() } else { float_root(x) }
    }
}

/// The sine and cosine of a finite angle, before rounding.
pub(super) fn wide_sin_cos(radians: f32) -> (f64, f64) {
    if radians.abs() <= std::f32::consts::FRAC_PI_4 {
        small_sin_cos(radians.into())
    } else {
        let (sin, cos) = turn_sin_cos(Turn::from_float(radians));
        (if radians < 0.0 { -sin } else { sin }, cos)
    }
}

/// The sine and cosine of a fraction of a turn, which are exact at each quarter.
#[inline]
pub(super) fn turn_sin_cos(turn: Turn) -> (f64, f64) {
    const RADIANS_PER_UNIT: f64 = TAU / (1_u128 << 64) as f64;
    let (quadrant, rest) = turn.split();
    quadrant.advance(small_sin_cos(rest as f64 * RADIANS_PER_UNIT))
}

/// For at most an eighth of a turn either way.
#[inline]
fn small_sin_cos(x: f64) -> (f64, f64) {
    const SIN: [f64; 6] = reciprocals(series::factorials(1, 2));
    const COS: [f64; 7] = reciprocals(series::factorials(0, 2));
    (x * polynomial(-x * x, &SIN), polynomial(-x * x, &COS))
}

/// √(1 - x²), if there is one. The square of an `f32` is exact in `f64`, so nothing cancels near ±1.
fn other_leg(x: f32) -> Option<f64> {
    let x = f64::from(x);
    (x.abs() <= 1.0).then(|| (1.0 - x * x).root())
}

/// The angle of a finite point, before rounding.
pub(crate) fn wide_atan2(y: f64, x: f64) -> f64 {
    const TAN_SIXTEENTH_TURN: f64 = SQRT_2 - 1.0;
    const SERIES: [f64; 13] = reciprocals(series::odd_numbers());

    // Measure from the nearest axis or diagonal, where the series converges quickly.
    let (rise, run) = (y.abs(), x.abs());
    let (base, tangent) = if rise == 0.0 {
        (0.0, 0.0)
    } else if rise < TAN_SIXTEENTH_TURN * run {
        (0.0, rise / run)
    } else if run < TAN_SIXTEENTH_TURN * rise {
        (FRAC_PI_2, -run / rise)
    } else {
        (FRAC_PI_4, (rise - run) / (rise + run))
    };
    let acute = base + tangent * polynomial(-tangent * tangent, &SERIES);
    (if x.is_sign_negative() { PI - acute } else { acute }).copysign(y)
}

/// Horner's rule, for coefficients that begin with the constant term.
#[inline]
fn polynomial<const N: usize>(x: f64, coefficients: &[f64; N]) -> f64 {
    coefficients[..N - 1].iter().rfold(coefficients[N - 1], |sum, coefficient| coefficient + x * sum)
}

const fn reciprocals<const N: usize>(denominators: [i64; N]) -> [f64; N] {
    let (mut coefficients, mut term) = ([0.0; N], 0);
    while term < N {
        coefficients[term] = 1.0 / denominators[term] as f64;
        term += 1;
    }
    coefficients
}
