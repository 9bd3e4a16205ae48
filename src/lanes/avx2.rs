//! Eight lanes on x86. A shuffle that crosses the halves of a register is slow there, so rows are split as they are
//! loaded and stored, and all shuffles stay within a half.

#[cfg(target_arch = "x86")]
use std::arch::x86::*;
#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::*;
use std::sync::LazyLock;

use fearless_simd::prelude::*;
use fearless_simd::{Avx2, Level, f32x4, kernel};

use super::Row;
use super::wide::{Native, X8, transpose, unrolled};

/// The proof that this processor has AVX2, if it does. Unlike [`Level::new`], this is inlined.
#[inline(always)]
pub(super) fn detected() -> Option<Avx2> {
    static DETECTED: LazyLock<Option<Avx2>> = LazyLock::new(|| Level::new().as_avx2());
    *DETECTED
}

kernel!(
    #[inline(always)]
    fn unpack(avx2: Avx2, a: __m256, b: __m256) -> [__m256; 2] {
        [_mm256_unpacklo_ps(a, b), _mm256_unpackhi_ps(a, b)]
    }
);

kernel!(
    #[inline(always)]
    fn min_and_max(avx2: Avx2, a: __m256, b: __m256) -> [__m256; 2] {
        [_mm256_min_ps(a, b), _mm256_max_ps(a, b)]
    }
);

impl X8<Avx2> {
    #[inline(always)]
    fn both(self, [a, b]: [__m256; 2]) -> [Self; 2] {
        [Self(a.simd_into(self.0.simd)), Self(b.simd_into(self.0.simd))]
    }

    #[inline(always)]
    fn zip(self, other: Self) -> (Self, Self) {
        self.both(unpack(self.0.simd, self.0.into(), other.0.into())).into()
    }
}

impl Native for X8<Avx2> {
    #[inline(always)]
    fn load(self, row: impl Fn(usize) -> Row) -> [Self; 8] {
        let (simd, mut low, mut high) = (self.0.simd, [self; 4], [self; 4]);
        unrolled!([0 1 2 3], |lane| {
            let (near, far) = (row(lane), row(lane + 4));
            low[lane] = Self(f32x4::from_slice(simd, &near[..4]).combine(f32x4::from_slice(simd, &far[..4])));
            high[lane] = Self(f32x4::from_slice(simd, &near[4..]).combine(f32x4::from_slice(simd, &far[4..])));
        });
        let ([a, b, c, d], [e, f, g, h]) = (transpose(low, Self::zip), transpose(high, Self::zip));
        [a, b, c, d, e, f, g, h]
    }

    #[inline(always)]
    fn store([a, b, c, d, e, f, g, h]: [Self; 8], mut write: impl FnMut(usize, Row)) {
        let (low, high) = (transpose([a, b, c, d], Self::zip), transpose([e, f, g, h], Self::zip));
        unrolled!([0 1 2 3], |lane| {
            let (low, high) = (low[lane].0.split(), high[lane].0.split());
            write(lane, low.0.combine(high.0).to_array());
            write(lane + 4, low.1.combine(high.1).to_array());
        });
    }

    /// Both instructions give their second operand for equal or unordered ones.
    #[inline(always)]
    fn extremes(self, other: Self) -> Option<[Self; 2]> {
        Some(self.both(min_and_max(self.0.simd, self.0.into(), other.0.into())))
    }
}
