//! Angles in lanes, good to about 10⁻⁶. The solver reads joints with these; games use the exact functions.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, PI, SQRT_2, TAU};

use super::{Quaternion, Real, Vector};

/// The angle of a point, from -π to π, and zero for the origin.
#[inline(always)]
pub(crate) fn atan2<T: Real>(y: T, x: T) -> T {
    // Measure from the nearest axis or diagonal, where the series converges quickly.
    let (rise, run, zero) = (y.magnitude(), x.magnitude(), x.constant(0.0));
    let (short, long) = (rise.lesser(run), rise.greater(run));
    let is_diagonal = (long * x.constant(SQRT_2 - 1.0)).below(short);
    let tangent =
        T::select(is_diagonal, short - long, short) * T::select(is_diagonal, short + long, long).inverse_or_zero();
    let series =
        polynomial(-tangent * tangent, [1.0, 1.0 / 3.0, 1.0 / 5.0, 1.0 / 7.0, 1.0 / 9.0, 1.0 / 11.0, 1.0 / 13.0]);
    let octant = T::select(is_diagonal, x.constant(FRAC_PI_4), zero) + tangent * series;
    let acute = T::select(run.below(rise), x.constant(FRAC_PI_2) - octant, octant);
    let angle = T::select(x.below(zero), x.constant(PI) - acute, acute);
    T::select(y.below(zero), -angle, angle)
}

/// `angle` plus the whole turns that bring it nearest to `near`.
#[inline(always)]
pub(crate) fn unwrap<T: Real>(angle: T, near: T) -> T {
    angle + nearest_whole((near - angle) * near.constant(1.0 / TAU)) * near.constant(TAU)
}

/// The turn about a vector by its length, up to the quaternion's sign.
#[inline(always)]
pub(crate) fn rotation<T: Real>(turn: Vector<T>) -> Quaternion<T> {
    let angle = turn.length();
    let half = unwrap(angle, angle.constant(0.0)) * angle.constant(0.5);
    let square = -half * half;
    let sine = polynomial(square, [1.0, 1.0 / 6.0, 1.0 / 120.0, 1.0 / 5040.0, 1.0 / 362_880.0, 1.0 / 39_916_800.0]);
    let cosine = polynomial(square, [1.0, 0.5, 1.0 / 24.0, 1.0 / 720.0, 1.0 / 40_320.0, 1.0 / 3_628_800.0]);
    Quaternion::from_parts(turn * (half * sine * angle.inverse_or_zero()), cosine)
}

/// Adding this leaves an `f32` no room for a fraction.
#[inline(always)]
pub(crate) fn nearest_whole<T: Real>(value: T) -> T {
    let shift = value.constant(12_582_912.0);
    (value + shift) - shift
}

#[inline(always)]
fn polynomial<T: Real, const N: usize>(x: T, coefficients: [f32; N]) -> T {
    let mut sum = x.constant(coefficients[N - 1]);
    for power in (0..N - 1).rev() {
        sum = x.constant(coefficients[power]) + x * sum;
    }
    sum
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::{self, Quat, Vec3};

    #[test]
    fn angles_and_rotations_agree_with_the_exact_functions() {
        for step in -3000..=3000 {
            let angle = step as f32 * 0.00731;
            let (sine, cosine) = math::sin_cos(angle);
            assert!((unwrap(atan2(3.0 * sine, 3.0 * cosine), angle + 3.0) - angle).abs() < 4e-6, "{angle}");
            let turn = Vec3::new(0.6, 0.0, -0.8) * angle;
            assert!(rotation(turn).angle_between(Quat::from_scaled_axis(turn)) < 6e-6, "{angle}");
        }
        assert_eq!((atan2(0.0_f32, 0.0), rotation(Vec3::ZERO)), (0.0, Quat::IDENTITY));
    }
}
