//! Measures `f32` results against the platform's `f64` functions, whose own error is some 10⁻⁹ of an `f32` ulp.

#![allow(clippy::disallowed_methods, reason = "the platform's functions are the oracle")]

use samestep::math;

/// The documented bound on the error of every `f32` function, in ulps.
pub const BOUND: f64 = 0.501;

/// A function of one argument.
pub struct Function {
    pub name: &'static str,
    pub ours: fn(f32) -> f32,
    pub exact: fn(f64) -> f64,
}

pub const FUNCTIONS: [Function; 8] = [
    Function { name: "sqrt", ours: math::sqrt, exact: f64::sqrt },
    Function { name: "sin", ours: math::sin, exact: f64::sin },
    Function { name: "cos", ours: math::cos, exact: f64::cos },
    Function { name: "tan", ours: math::tan, exact: f64::tan },
    Function { name: "asin", ours: math::asin, exact: f64::asin },
    Function { name: "acos", ours: math::acos, exact: f64::acos },
    Function { name: "exp", ours: math::exp, exact: f64::exp },
    Function { name: "ln", ours: math::ln, exact: f64::ln },
];

impl Function {
    /// The largest error over these inputs, and an input that has it.
    pub fn worst(&self, inputs: impl IntoIterator<Item = f32>) -> (f64, f32) {
        let errors = inputs.into_iter().map(|x| (ulps((self.ours)(x), (self.exact)(x.into())), x));
        errors.fold((0.0, 0.0), |worst, next| if next.0 > worst.0 { next } else { worst })
    }
}

/// The error in ulps. It is infinite for a wrong sign, even on zero, and for any NaN but the canonical one.
pub fn ulps(ours: f32, exact: f64) -> f64 {
    let all_or_nothing = |expected: f32| if ours.to_bits() == expected.to_bits() { 0.0 } else { f64::INFINITY };
    if exact.is_nan() {
        return all_or_nothing(f32::NAN);
    }
    if !ours.is_finite() || ours.is_sign_negative() != exact.is_sign_negative() || (exact as f32).is_infinite() {
        return all_or_nothing(exact as f32);
    }
    let binade = f64::from_bits(exact.to_bits() & f64::INFINITY.to_bits()).max(f32::MIN_POSITIVE.into());
    (f64::from(ours) - exact).abs() / (binade * f64::from(f32::EPSILON))
}
