//! Registers of 4, 8 and 16 lanes, on `fearless_simd`.

use std::ops::{Add, Div, Mul, Neg, Sub};

use fearless_simd::prelude::*;
use fearless_simd::{f32x4, f32x8, f32x16};

use super::{Lanes, Row};
use crate::math::Real;

/// How rows lie end to end in eight registers, before these are transposed.
trait Packed: Sized {
    fn pack(self, register: usize, row: &impl Fn(usize) -> Row) -> Self;
    fn unpack(registers: &[Self; 8], lane: usize) -> Row;
}

impl<S: Simd> Packed for X4<S> {
    #[inline(always)]
    fn pack(self, register: usize, row: &impl Fn(usize) -> Row) -> Self {
        Self(f32x4::from_slice(self.0.simd, &row(register / 2)[register % 2 * 4..][..4]))
    }

    #[inline(always)]
    fn unpack(registers: &[Self; 8], lane: usize) -> Row {
        registers[2 * lane].0.combine(registers[2 * lane + 1].0).to_array()
    }
}

#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
impl<S: Simd> Packed for X8<S> {
    #[inline(always)]
    fn pack(self, register: usize, row: &impl Fn(usize) -> Row) -> Self {
        Self(f32x8::load_array(self.0.simd, row(register)))
    }

    #[inline(always)]
    fn unpack(registers: &[Self; 8], lane: usize) -> Row {
        registers[lane].0.to_array()
    }
}

impl<S: Simd> Packed for X16<S> {
    #[inline(always)]
    fn pack(self, register: usize, row: &impl Fn(usize) -> Row) -> Self {
        let low = f32x8::load_array(self.0.simd, row(2 * register));
        Self(low.combine(f32x8::load_array(self.0.simd, row(2 * register + 1))))
    }

    #[inline(always)]
    fn unpack(registers: &[Self; 8], lane: usize) -> Row {
        let (low, high) = registers[lane / 2].0.split();
        if lane.is_multiple_of(2) { low.to_array() } else { high.to_array() }
    }
}

macro_rules! operators {
    ($name:ident: $($operator:ident $method:ident),*) => {$(
        impl<S: Simd> $operator for $name<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }
    )*};
}

/// Lanes are listed so that their loops are unrolled whatever the optimiser thinks of the size.
macro_rules! register {
    ($name:ident, $vector:ident, $mask:ident, [$($lane:literal)*]) => {
        #[derive(Clone, Copy)]
        pub(crate) struct $name<S: Simd>($vector<S>);

        impl<S: Simd> $name<S> {
            pub fn zero(simd: S) -> Self {
                Self($vector::splat(simd, 0.0))
            }

            /// Moves the even elements of all eight registers to the first four. Three of these transpose.
            #[inline(always)]
            fn unshuffle([a, b, c, d, e, f, g, h]: [Self; 8]) -> [Self; 8] {
                let ((a, b), (c, d)) = (a.0.deinterleave(b.0), c.0.deinterleave(d.0));
                let ((e, f), (g, h)) = (e.0.deinterleave(f.0), g.0.deinterleave(h.0));
                [Self(a), Self(c), Self(e), Self(g), Self(b), Self(d), Self(f), Self(h)]
            }

            #[inline(always)]
            fn shuffle([a, c, e, g, b, d, f, h]: [Self; 8]) -> [Self; 8] {
                let ((a, b), (c, d)) = (a.0.interleave(b.0), c.0.interleave(d.0));
                let ((e, f), (g, h)) = (e.0.interleave(f.0), g.0.interleave(h.0));
                [Self(a), Self(b), Self(c), Self(d), Self(e), Self(f), Self(g), Self(h)]
            }
        }

        operators!($name: Add add, Sub sub, Mul mul, Div div);

        impl<S: Simd> Neg for $name<S> {
            type Output = Self;

            #[inline(always)]
            fn neg(self) -> Self {
                Self(-self.0)
            }
        }

        impl<S: Simd> Real for $name<S> {
            type Mask = fearless_simd::$mask<S>;

            #[inline(always)]
            fn constant(self, value: f32) -> Self {
                Self($vector::splat(self.0.simd, value))
            }

            #[inline(always)]
            fn root(self) -> Self {
                Self(self.0.sqrt())
            }

            #[inline(always)]
            fn magnitude(self) -> Self {
                Self(self.0.abs())
            }

            #[inline(always)]
            fn below(self, other: Self) -> Self::Mask {
                self.0.simd_lt(other.0)
            }

            #[inline(always)]
            fn select(mask: Self::Mask, yes: Self, no: Self) -> Self {
                Self(mask.select(yes.0, no.0))
            }
        }

        impl<S: Simd> Lanes for $name<S> {
            const WIDTH: usize = [$($lane),*].len();

            #[inline(always)]
            fn vectorize<R>(self, kernel: impl FnOnce() -> R) -> R {
                self.0.simd.vectorize(kernel)
            }

            #[inline(always)]
            fn gather(self, row: impl Fn(usize) -> Row) -> [Self; 8] {
                #[rustfmt::skip]
                let registers = [
                    self.pack(0, &row), self.pack(1, &row), self.pack(2, &row), self.pack(3, &row),
                    self.pack(4, &row), self.pack(5, &row), self.pack(6, &row), self.pack(7, &row),
                ];
                Self::unshuffle(Self::unshuffle(Self::unshuffle(registers)))
            }

            #[inline(always)]
            fn scatter(columns: [Self; 8], mut write: impl FnMut(usize, Row)) {
                let registers = Self::shuffle(Self::shuffle(Self::shuffle(columns)));
                $(write($lane, Self::unpack(&registers, $lane));)*
            }
        }
    };
}

register!(X4, f32x4, mask32x4, [0 1 2 3]);
#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
register!(X8, f32x8, mask32x8, [0 1 2 3 4 5 6 7]);
register!(X16, f32x16, mask32x16, [0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15]);
