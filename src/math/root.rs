//! Square roots in integers. These are the definition: the processor's instruction is used for `f32` only because it
//! gives the same bits, which the tests check on a dense sample and `examples/every_f32.rs` on every input.

/// The whole number nearest to the square root. There are no ties.
pub(super) fn nearest_root(square: u128) -> u128 {
    // (root + ½)² = root² + root + ¼
    let root = square.isqrt();
    root + u128::from(square - root * root > root)
}

/// The `f32` nearest to the square root. Zeros keep their sign, and anything negative gives [`f32::NAN`].
#[cold]
pub(super) fn float_root(x: f32) -> f32 {
    const SIGN: u32 = 1 << 31;
    const INFINITY: u32 = f32::INFINITY.to_bits();
    const LEADING_ONE: u32 = 1 << 23;

    // x = mantissa · 2^exponent
    let (mantissa, exponent) = match x.to_bits() {
        0 | SIGN | INFINITY => return x,
        subnormal @ ..LEADING_ONE => (subnormal, -149),
        normal @ ..INFINITY => ((normal % LEADING_ONE) | LEADING_ONE, (normal >> 23) as i32 - 150),
        _ => return f32::NAN,
    };
    // Widen to 47 or 48 bits, whichever leaves an even exponent. The root then has 24.
    let to_47_bits = 46 - mantissa.ilog2() as i32;
    let shift = to_47_bits + ((exponent - to_47_bits) & 1);
    let root = nearest_root(u128::from(mantissa) << shift) as u32;
    let biased = ((exponent - shift) / 2 + 150) as u32;
    f32::from_bits((biased << 23) + (root - LEADING_ONE))
}
