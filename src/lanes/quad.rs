//! Four lanes on the instructions that every processor of the target has, for scalar code to use in passing.

use fearless_simd::prelude::*;
use fearless_simd::{Level, f32x4};

use super::Lanes;
use super::level::narrowest;
use super::wide::X4;
use crate::math::{Vec3, Vector};

/// A register of exactly four lanes.
pub(crate) trait Quad: Lanes {
    fn with(self, numbers: [f32; 4]) -> Self;
    fn to_array(self) -> [f32; 4];
    /// A bit for each lane.
    fn bits(self, mask: Self::Mask) -> u32;

    /// A vector in each lane.
    #[inline(always)]
    fn vectors(self, [a, b, c, d]: [Vec3; 4]) -> Vector<Self> {
        Vector::new(self.with([a.x, b.x, c.x, d.x]), self.with([a.y, b.y, c.y, d.y]), self.with([a.z, b.z, c.z, d.z]))
    }

    /// One vector in all lanes.
    #[inline(always)]
    fn vector(self, Vec3 { x, y, z }: Vec3) -> Vector<Self> {
        Vector::new(self.constant(x), self.constant(y), self.constant(z))
    }
}

/// Four zeros, from which to make other quads.
#[inline(always)]
pub(crate) fn quad() -> impl Quad {
    X4::zero(narrowest(Level::baseline()).expect("every processor of the target has its narrowest level"))
}

impl<S: Simd> Quad for X4<S> {
    #[inline(always)]
    fn with(self, numbers: [f32; 4]) -> Self {
        Self(f32x4::load_array(self.0.simd, numbers))
    }

    #[inline(always)]
    fn to_array(self) -> [f32; 4] {
        self.0.to_array()
    }

    #[inline(always)]
    fn bits(self, mask: Self::Mask) -> u32 {
        mask.to_bitmask() as u32 & 0xf
    }
}
