//! Every fixed-point function is within its bound over the type's whole range, saturates, and never panics.

use std::f64::consts::FRAC_PI_2;

use fixed::traits::FixedSigned;
use fixed::types::I16F16;
use samestep::math::{self, Fixed, Random, Scalar};

/// Numbers of every magnitude, each exact in an `f64`, so that the oracle sees the same input.
fn inputs<T: FixedSigned>(seed: u64) -> Vec<T> {
    let mut random = Random::new(seed);
    let step: f64 = T::DELTA.to_num();
    let mut values = vec![0.0, step, 1.0 - step, 1.0, 1.0 + step, 2.0, T::MAX.to_num::<f64>().next_down(), -1e30];
    values.extend((1..2000).map(|quarters| f64::from(quarters) * FRAC_PI_2));
    for _ in 0..10_000 {
        let fraction = (random.next_u64() >> 11) as f64 / 2_f64.powi(53);
        let size = 2_f64.powi(random.range(-(T::FRAC_NBITS as i32)..T::INT_NBITS as i32));
        values.extend([fraction, 25.0 * fraction, size * fraction]);
    }
    let signed = values.into_iter().flat_map(|x| [x, -x]).map(T::saturating_from_num);
    signed.filter(|x| T::checked_from_num(x.to_num::<f64>()) == Some(*x)).collect()
}

/// Checks a result against a bound of 0.501 steps plus `extra`.
fn check<T: FixedSigned>(name: &str, input: impl std::fmt::Debug, ours: T, exact: f64, extra: f64) {
    let exact = exact.clamp(T::MIN.to_num(), T::MAX.to_num());
    let bound = 0.501 * T::DELTA.to_num::<f64>() + extra;
    assert!((ours.to_num::<f64>() - exact).abs() <= bound, "{name}({input:?}) is {ours}, not {exact}");
}

/// `growth` is one if the bounds of `tan` and `exp` grow with the result, and zero if not.
fn check_bounds<T: FixedSigned + Scalar>(growth: f64) {
    for (x, y) in inputs::<T>(1).into_iter().zip(inputs::<T>(2).into_iter().rev()) {
        let exact: f64 = x.to_num();
        check("sin", x, math::sin(x), exact.sin(), 0.0);
        check("cos", x, math::cos(x), exact.cos(), 0.0);
        check("tan", x, math::tan(x), exact.tan(), growth * exact.tan().powi(2) * 2_f64.powi(-58));
        check("asin", x, math::asin(x), exact.clamp(-1.0, 1.0).asin(), 0.0);
        check("acos", x, math::acos(x), exact.clamp(-1.0, 1.0).acos(), 0.0);
        check("atan2", (y, x), math::atan2(y, x), y.to_num::<f64>().atan2(exact), 0.0);
        check("exp", x, math::exp(x), exact.exp(), growth * exact.min(22.0).exp() * 2_f64.powi(-50));
        check("ln", x, math::ln(x), exact.max(0.0).ln(), 0.0);
    }
}

#[test]
fn functions_of_fixed_meet_their_bounds() {
    check_bounds::<Fixed>(1.0);
}

#[test]
fn functions_of_i16f16_meet_their_bounds() {
    check_bounds::<I16F16>(0.0);
}

fn check_roots<T: FixedSigned<Bits: Into<i128>> + Scalar>() {
    for x in inputs::<T>(3).into_iter().chain([T::MAX, T::MIN]) {
        let (root, square): (i128, i128) = (math::sqrt(x).to_bits().into(), x.to_bits().into() << T::FRAC_NBITS);
        let nearest = ((2 * root - 1).pow(2)..(2 * root + 1).pow(2)).contains(&(4 * square));
        assert!(if square > 0 { nearest } else { root == 0 }, "sqrt({x})");
    }
}

#[test]
fn square_roots_are_the_nearest_step() {
    check_roots::<Fixed>();
    check_roots::<I16F16>();
}

#[test]
fn odd_and_even_functions_are_exactly_so() {
    for x in inputs::<Fixed>(4).into_iter().filter(|&x| x != Fixed::MIN) {
        let (sin, cos) = math::sin_cos(x);
        assert_eq!(math::sin_cos(-x), (-sin, cos));
        assert_eq!(math::asin(-x), -math::asin(x));
    }
}

#[test]
fn the_ends_of_the_range_have_answers() {
    let ends = [Fixed::MIN, -Fixed::DELTA, Fixed::ZERO, Fixed::DELTA, Fixed::MAX];
    for (y, x) in ends.into_iter().flat_map(|y| ends.map(|x| (y, x))) {
        check("atan2", (y, x), math::atan2(y, x), y.to_num::<f64>().atan2(x.to_num()), 0.0);
    }
    assert_eq!(
        ends.map(math::exp),
        [Fixed::ZERO, Fixed::ONE - Fixed::DELTA, Fixed::ONE, Fixed::ONE + Fixed::DELTA, Fixed::MAX]
    );
    check("ln", "MAX", math::ln(Fixed::MAX), 31.0 * std::f64::consts::LN_2, 0.0);
    assert_eq!(math::tan(Fixed::FRAC_PI_2), Fixed::MAX);
}
