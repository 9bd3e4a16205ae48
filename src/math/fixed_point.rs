//! The elementary functions of the fixed-point types, in integers alone.
//!
//! The methods are those for `f32`. Intermediate values have 62 bits after the point, 30 more than [`Fixed`], so the
//! error is almost all in the last rounding. That rounding is symmetric about zero, so odd functions are exactly odd.

use fixed::types::{I16F16, I66F62};

use super::elementary::sealed::Elementary;
use super::root::nearest_root;
use super::turn::Turn;
use super::{Fixed, series};

/// A number with [`POINT`] bits after the point.
type Wide = i128;

const POINT: u32 = 62;
const ONE: Wide = 1 << POINT;
const PI: Wide = I66F62::PI.to_bits();
const TAU: Wide = I66F62::TAU.to_bits();
const LN_2: Wide = I66F62::LN_2.to_bits();
const SQRT_2: Wide = I66F62::SQRT_2.to_bits();

macro_rules! elementary {
    ($fixed:ty, $bits:ty) => {
        impl Widen for $fixed {
            fn widen(self) -> Wide {
                Wide::from(self.to_bits()) << (POINT - Self::FRAC_NBITS)
            }

            fn narrow(wide: Wide) -> Self {
                let excess = POINT - Self::FRAC_NBITS;
                let bits = wide.signum() * ((wide.abs() + (1 << (excess - 1))) >> excess);
                Self::from_bits(bits.clamp(<$bits>::MIN.into(), <$bits>::MAX.into()) as $bits)
            }
        }

        impl Elementary for $fixed {
            fn sin_cos(radians: Self) -> (Self, Self) {
                let (sin, cos) = sin_cos(radians.into());
                (Self::narrow(sin), Self::narrow(cos))
            }

            fn tan(radians: Self) -> Self {
                let (sin, cos) = sin_cos(radians.into());
                // Some angles are so near a pole that the cosine rounds to zero.
                Self::narrow(divide(sin, if cos == 0 { 1 } else { cos }))
            }

            fn asin(x: Self) -> Self {
                let sin = x.widen().clamp(-ONE, ONE);
                Self::narrow(atan2(sin, other_leg(sin)))
            }

            fn acos(x: Self) -> Self {
                let cos = x.widen().clamp(-ONE, ONE);
                Self::narrow(atan2(other_leg(cos), cos))
            }

            fn atan2(y: Self, x: Self) -> Self {
                Self::narrow(atan2(y.to_bits().into(), x.to_bits().into()))
            }

            fn exp(x: Self) -> Self {
                Self::narrow(exp(x.widen()))
            }

            fn ln(x: Self) -> Self {
                if x.is_positive() { Self::narrow(ln(x.widen())) } else { Self::MIN }
            }

            fn sqrt(x: Self) -> Self {
                let bits = u128::try_from(x.to_bits()).unwrap_or(0);
                Self::from_bits(nearest_root(bits << Self::FRAC_NBITS) as $bits)
            }
        }
    };
}
elementary!(Fixed, i64);
elementary!(I16F16, i32);

trait Widen {
    /// The same number, exactly.
    fn widen(self) -> Wide;
    /// The nearest number of this type.
    fn narrow(wide: Wide) -> Self;
}

fn sin_cos(radians: Fixed) -> (Wide, Wide) {
    // Enough terms for all 62 bits, since the tangent magnifies their errors near its poles.
    const SIN: [i64; 9] = reciprocals(series::factorials(1, 2));
    const COS: [i64; 10] = reciprocals(series::factorials(0, 2));

    let (quadrant, rest) = Turn::from_radians(radians.to_bits().unsigned_abs(), -32).split();
    let x = (Wide::from(rest) * TAU) >> 64;
    let square = multiply(x, x);
    let (sin, cos) = quadrant.advance((multiply(x, polynomial(-square, &SIN)), polynomial(-square, &COS)));
    (if radians.is_negative() { -sin } else { sin }, cos)
}

/// √(1 - x²), for x from -1 to 1.
fn other_leg(x: Wide) -> Wide {
    (ONE * ONE - x * x).isqrt()
}

/// The coordinates may have any common scale, and at most 64 bits.
fn atan2(y: i128, x: i128) -> Wide {
    const SERIES: [i64; 16] = reciprocals(series::odd_numbers());

    // Measure from the nearest axis or diagonal. The boundaries lie at a slope of about 5/12.
    let (rise, run) = (y.abs(), x.abs());
    let (base, tangent) = if rise == 0 {
        (0, 0)
    } else if 12 * rise < 5 * run {
        (0, divide(rise, run))
    } else if 12 * run < 5 * rise {
        (PI / 2, divide(-run, rise))
    } else {
        (PI / 4, divide(rise - run, rise + run))
    };
    let acute = base + multiply(tangent, polynomial(-multiply(tangent, tangent), &SERIES));
    let angle = if x < 0 { PI - acute } else { acute };
    if y < 0 { -angle } else { angle }
}

fn exp(x: Wide) -> Wide {
    /// Beyond this the result rounds to zero or saturates.
    const LIMIT: Wide = 24 * ONE;
    const SERIES: [i64; 15] = reciprocals(series::factorials(0, 1));

    // eˣ = 2ᵏ eʳ, with |r| ≤ ln 2 / 2.
    let x = x.clamp(-LIMIT, LIMIT);
    let doublings = (x + LN_2 / 2).div_euclid(LN_2);
    let mantissa = polynomial(x - doublings * LN_2, &SERIES);
    if doublings < 0 { mantissa >> -doublings } else { mantissa << doublings }
}

/// For a positive number.
fn ln(x: Wide) -> Wide {
    const SERIES: [i64; 9] = reciprocals(series::odd_numbers());

    // ln(2ᵏ m) = k ln 2 + 2 artanh((m - 1) / (m + 1)), with m within a factor √2 of one.
    let doublings = Wide::from(x.ilog2()) - Wide::from(POINT);
    let mantissa = if doublings < 0 { x << -doublings } else { x >> doublings };
    let (doublings, mantissa) = if mantissa < SQRT_2 { (doublings, mantissa) } else { (doublings + 1, mantissa / 2) };
    let ratio = divide(mantissa - ONE, mantissa + ONE);
    doublings * LN_2 + 2 * multiply(ratio, polynomial(multiply(ratio, ratio), &SERIES))
}

/// For factors under two in size. They fit in 64 bits, which makes the product one instruction.
fn multiply(a: Wide, b: Wide) -> Wide {
    debug_assert!(a.abs() < 2 * ONE && b.abs() < 2 * ONE);
    (Wide::from(a as i64) * Wide::from(b as i64)) >> POINT
}

fn divide(dividend: Wide, divisor: Wide) -> Wide {
    dividend * ONE / divisor
}

/// Horner's rule, for coefficients that begin with the constant term.
fn polynomial(x: Wide, coefficients: &[i64]) -> Wide {
    coefficients.iter().rfold(0, |sum, &coefficient| Wide::from(coefficient) + multiply(x, sum))
}

const fn reciprocals<const N: usize>(mut denominators: [i64; N]) -> [i64; N] {
    let mut term = 0;
    while term < N {
        denominators[term] = ONE as i64 / denominators[term];
        term += 1;
    }
    denominators
}
