//! Notices a thread whose floating-point mode a host library has changed.
//!
//! Audio and graphics libraries switch on flush-to-zero or change the rounding mode, and either changes results. The
//! test is by behaviour, so it needs no knowledge of any processor's control register.

use std::hint::black_box;

use crate::Error;

/// Checks that this thread rounds to nearest and keeps subnormal numbers. It takes a few instructions.
///
/// The engine does so itself before it computes anything into a state. Game code should do so before its own
/// arithmetic, including that of [`math`](crate::math), which has no way to refuse.
///
/// ```
/// samestep::check_float_mode()?;
/// let push = samestep::math::sin(0.3_f32) * 40.0;
/// # Ok::<(), samestep::Error>(())
/// ```
///
/// # Errors
/// [`Error::FloatMode`] if another library has changed the mode.
pub fn check() -> Result<(), Error> {
    // 1 + ¾ ulp goes up under nearest or upward rounding, and its negative goes down under nearest or downward.
    let (one, most_of_an_ulp) = (black_box(1.0_f32), 0.75 * f32::EPSILON);
    let sums = [one + most_of_an_ulp, black_box(-1.0_f32) - most_of_an_ulp];
    if black_box(sums).map(f32::to_bits) != [1.0 + f32::EPSILON, -1.0 - f32::EPSILON].map(f32::to_bits) {
        return Err(Error::FloatMode { fault: "does not round to nearest" });
    }
    // The difference is subnormal, which tests outputs; the sum reads it, which tests inputs. Products would do as
    // well, but a subnormal one takes as long as a tenth of a ray.
    let subnormal = black_box(black_box(1.5 * f32::MIN_POSITIVE) - f32::MIN_POSITIVE);
    if black_box(subnormal + black_box(subnormal)).to_bits() != f32::MIN_POSITIVE.to_bits() {
        return Err(Error::FloatMode { fault: "flushes subnormal numbers to zero" });
    }
    Ok(())
}
