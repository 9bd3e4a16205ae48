//! One box against several, on the vector instructions that every processor of the target has.

use fearless_simd::prelude::*;
use fearless_simd::{Level, f32x4, i32x8};

use super::level::narrowest;

/// A bit for each lane in which `min ≤ high` and `low ≤ max` on all three axes. Differences must fit in an `i32`.
#[inline(always)]
pub(crate) fn all_in_order(min: &[[i32; 8]; 3], high: [i32; 3], low: [i32; 3], max: &[[i32; 8]; 3]) -> u32 {
    let Some(simd) = narrowest(Level::baseline()) else { return 0xff };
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
