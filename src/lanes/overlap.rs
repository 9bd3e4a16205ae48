//! Boxes against several others at once.

use fearless_simd::prelude::*;
use fearless_simd::{Level, f32x4, i32x8};

use super::level::narrowest;

/// The lower or the upper ends of eight boxes, by axis.
type Ends = [[i32; 8]; 3];

/// A bit for each lane in which `min ≤ high` and `low ≤ max` on all three axes. Differences must fit in an `i32`.
#[inline(always)]
pub(crate) fn all_in_order(min: &Ends, high: [i32; 3], low: [i32; 3], max: &Ends) -> u32 {
    let Some(simd) = narrowest(Level::baseline()) else { return 0xff };
    in_order(simd, min, high, low, max)
}

/// A byte of [`all_in_order`] for each lane of `high` and `low`. That is enough work to choose wider registers for.
#[inline(always)]
pub(crate) fn all_pairs_in_order(min: &Ends, high: &Ends, low: &Ends, max: &Ends) -> u64 {
    #[inline(always)]
    fn pairs(simd: impl Simd, min: &Ends, [hx, hy, hz]: &Ends, [lx, ly, lz]: &Ends, max: &Ends) -> u64 {
        let mut bits = 0;
        for lane in 0..8 {
            let (high, low) = ([hx[lane], hy[lane], hz[lane]], [lx[lane], ly[lane], lz[lane]]);
            bits |= u64::from(in_order(simd, min, high, low, max)) << (8 * lane);
        }
        bits
    }
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    if let Some(avx2) = super::avx2::detected() {
        return avx2.vectorize(
            #[inline(always)]
            || pairs(avx2, min, high, low, max),
        );
    }
    let Some(simd) = narrowest(Level::baseline()) else { return u64::MAX };
    pairs(simd, min, high, low, max)
}

#[inline(always)]
fn in_order(simd: impl Simd, min: &Ends, high: [i32; 3], low: [i32; 3], max: &Ends) -> u32 {
    let mut signs = i32x8::splat(simd, 0);
    for axis in 0..3 {
        signs |= i32x8::splat(simd, high[axis]) - i32x8::load_array_ref(simd, &min[axis]);
        signs |= i32x8::load_array_ref(simd, &max[axis]) - low[axis];
    }
    !signs.simd_lt(0).to_bitmask() as u32 & 0xff
}

/// A bit for each lane in which `low ≤ high`. Left to itself, the compiler splits these lanes up.
#[inline(always)]
pub(crate) fn at_most(low: [f32; 4], high: [f32; 4]) -> u32 {
    let Some(simd) = narrowest(Level::baseline()) else { return 0xf };
    f32x4::load_array_ref(simd, &low).simd_le(f32x4::load_array_ref(simd, &high)).to_bitmask() as u32 & 0xf
}
