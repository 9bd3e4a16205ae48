//! Scalar code in the best encoding that the processor has.
//!
//! On x86 the baseline's instructions overwrite an operand, and have no blend, broadcast or integer minimum. The same
//! source takes fewer of them with AVX2. The compiler never fuses or reorders arithmetic, so the bits are the same.

#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
use fearless_simd::Simd;

/// Runs `work`, which is compiled twice on x86. As with [`super::Lanes::vectorize`], only what is inlined gains.
#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
#[inline(always)]
pub(crate) fn natively<R>(work: impl FnOnce() -> R) -> R {
    #[inline(never)]
    fn plainly<R>(work: impl FnOnce() -> R) -> R {
        work()
    }
    match super::avx2::detected() {
        Some(avx2) => avx2.vectorize(work),
        None => plainly(work),
    }
}

/// Runs `work`. The target has only one encoding.
#[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
#[inline(always)]
pub(crate) fn natively<R>(work: impl FnOnce() -> R) -> R {
    work()
}

/// [`natively`], on an expression.
macro_rules! native {
    ($work:expr) => {
        $crate::lanes::natively(
            #[inline(always)]
            || $work,
        )
    };
}
pub(crate) use native;
