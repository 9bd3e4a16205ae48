//! The denominators of the Taylor series, from which the float and fixed-point functions derive their coefficients.

/// `first!`, `(first + stride)!`, and so on: for the sine, the cosine and the exponential.
pub(super) const fn factorials<const N: usize>(first: i64, stride: i64) -> [i64; N] {
    let (mut denominators, mut term) = ([1; N], 0);
    while term < N {
        let mut factor = first + stride * term as i64;
        while factor > 1 {
            denominators[term] *= factor;
            factor -= 1;
        }
        term += 1;
    }
    denominators
}

/// 1, 3, 5, and so on: for the inverse tangent and the logarithm.
pub(super) const fn odd_numbers<const N: usize>() -> [i64; N] {
    let (mut denominators, mut term) = ([0; N], 0);
    while term < N {
        denominators[term] = 2 * term as i64 + 1;
        term += 1;
    }
    denominators
}
