//! Every `f32` function is within 0.501 ulp on every input, keeps the sign of zero, and returns only the canonical NaN.

use std::f64::consts::FRAC_PI_2;

use samestep::math::{self, Random};

use crate::oracle::{BOUND, FUNCTIONS, ulps};
use crate::{root, special_floats};

fn assert_within_bound(inputs: impl Iterator<Item = f32> + Clone) {
    for function in FUNCTIONS {
        let (error, input) = function.worst(inputs.clone());
        assert!(error <= BOUND, "{}({input:e}) is off by {error} ulp", function.name);
    }
}

/// The nine floats around a value, and their negatives.
fn neighbours(value: f64) -> impl Iterator<Item = f32> + Clone {
    let bits = (value as f32).to_bits();
    (bits - 4..=bits + 4).map(f32::from_bits).flat_map(|x| [x, -x])
}

#[test]
fn functions_meet_the_bound_at_every_magnitude() {
    assert_within_bound((0..=u32::MAX).step_by(10_007).map(f32::from_bits));
}

#[test]
fn functions_meet_the_bound_on_everyday_inputs() {
    let mut random = Random::new(1);
    for size in [1.0, 10.0, 110.0] {
        let inputs: Vec<f32> = (0..50_000).map(|_| random.range(-size..size)).collect();
        assert_within_bound(inputs.into_iter());
    }
}

#[test]
fn functions_meet_the_bound_where_digits_cancel_or_run_out() {
    assert_within_bound((1..4000).flat_map(|eighths| neighbours(f64::from(eighths) * FRAC_PI_2 / 2.0)));
    let exp_limits = [f32::MAX.into(), f32::MIN_POSITIVE.into(), 0.5_f64.powi(150)].map(|result| result.ln().abs());
    assert_within_bound(exp_limits.into_iter().chain([1.0]).flat_map(neighbours));
}

#[test]
fn special_values_behave_as_in_the_standard_library() {
    assert_within_bound(special_floats());
}

#[test]
fn atan2_meets_the_bound_in_every_direction() {
    let check = |y: f32, x: f32| {
        let error = ulps(math::atan2(y, x), f64::from(y).atan2(x.into()));
        assert!(error <= BOUND, "atan2({y:e}, {x:e}) is off by {error} ulp");
    };
    special_floats().for_each(|y| special_floats().for_each(|x| check(y, x)));
    let mut random = Random::new(2);
    for _ in 0..500_000 {
        check(random.range(-1.0..1.0), random.range(-1.0..1.0));
        check(f32::from_bits(random.next_u32()), f32::from_bits(random.next_u32()));
    }
}

#[test]
fn the_square_root_equals_its_integer_definition() {
    // From 1 to 4 lies every mantissa, with an even and with an odd exponent.
    let mantissas = (1.0_f32.to_bits()..4.0_f32.to_bits()).step_by(3);
    let magnitudes = (0..=u32::MAX).step_by(1009);
    let subnormals = 0..100_000;
    for x in mantissas.chain(magnitudes).chain(subnormals).map(f32::from_bits).chain(special_floats()) {
        assert_eq!(math::sqrt(x).to_bits(), root::float_root(x).to_bits(), "sqrt({x:e})");
    }
}
