//! The public maths keeps the bounds that `docs/maths.md` states. The platform's `f64` functions are the oracle.

#![allow(clippy::disallowed_methods, reason = "the platform's functions are the oracle")]

mod fixed_point;
mod float;
mod input;
mod oracle;
mod random;
#[path = "../../src/math/root.rs"]
mod root;
mod rotation;

/// Zero, subnormals, extremes, infinity, and quiet and signalling NaNs, each with both signs.
fn special_floats() -> impl Iterator<Item = f32> + Clone {
    let [least, greatest_subnormal, quiet, signalling] = [1, 0x007f_ffff, 0x7fc1_2345, 0x7f80_0001].map(f32::from_bits);
    [0.0, least, greatest_subnormal, f32::MIN_POSITIVE, 1.0, f32::MAX, f32::INFINITY, quiet, signalling]
        .into_iter()
        .flat_map(|x| [x, -x])
}
