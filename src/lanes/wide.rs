//! Registers of 4, 8 and 16 lanes, on `fearless_simd`.

use std::ops::{Add, Div, Mul, Neg, Sub};

use fearless_simd::f32x4;
use fearless_simd::prelude::*;
#[cfg(not(target_family = "wasm"))]
use fearless_simd::{f32x8, f32x16};

use super::{Lanes, Row};
use crate::math::Real;

/// A loop that is unrolled whatever the optimiser thinks of its size.
macro_rules! unrolled {
    ([$($value:literal)*], |$index:ident| $body:expr) => {$({
        let $index: usize = $value;
        $body;
    })*};
}
#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
pub(super) use unrolled;

/// What each width does in its own way.
pub(super) trait Native: Sized + Copy {
    fn load(self, row: impl Fn(usize) -> Row) -> [Self; 8];
    fn store(columns: [Self; 8], write: impl FnMut(usize, Row));

    /// [`Real::lesser`] and [`Real::greater`], if one instruction gives their bits.
    #[inline(always)]
    fn extremes(self, _: Self) -> Option<[Self; 2]> {
        None
    }
}

/// Transposes four registers in blocks of four lanes, given the way to zip two within each block.
#[inline(always)]
pub(super) fn transpose<T: Copy>([a, b, c, d]: [T; 4], zip: impl Fn(T, T) -> (T, T)) -> [T; 4] {
    let ((a, c), (b, d)) = (zip(a, c), zip(b, d));
    let ((a, b), (c, d)) = (zip(a, b), zip(c, d));
    [a, b, c, d]
}

impl<S: Simd> X4<S> {
    #[inline(always)]
    fn zip(self, other: Self) -> (Self, Self) {
        let (low, high) = self.0.interleave(other.0);
        (Self(low), Self(high))
    }
}

impl<S: Simd> Native for X4<S> {
    #[inline(always)]
    fn load(self, row: impl Fn(usize) -> Row) -> [Self; 8] {
        let rows = [row(0), row(1), row(2), row(3)];
        let mut halves = [[self; 4]; 2];
        for (half, registers) in halves.iter_mut().enumerate() {
            for (register, row) in registers.iter_mut().zip(&rows) {
                *register = Self(f32x4::from_slice(self.0.simd, &row[4 * half..][..4]));
            }
        }
        let ([a, b, c, d], [e, f, g, h]) = (transpose(halves[0], Self::zip), transpose(halves[1], Self::zip));
        [a, b, c, d, e, f, g, h]
    }

    #[inline(always)]
    fn store([a, b, c, d, e, f, g, h]: [Self; 8], mut write: impl FnMut(usize, Row)) {
        let (low, high) = (transpose([a, b, c, d], Self::zip), transpose([e, f, g, h], Self::zip));
        unrolled!([0 1 2 3], |lane| write(lane, low[lane].0.combine(high[lane].0).to_array()));
    }
}

#[cfg(not(target_family = "wasm"))]
impl<S: Simd> X16<S> {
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

#[cfg(not(target_family = "wasm"))]
impl<S: Simd> Native for X16<S> {
    #[inline(always)]
    fn load(self, row: impl Fn(usize) -> Row) -> [Self; 8] {
        let (simd, mut registers) = (self.0.simd, [self; 8]);
        unrolled!([0 1 2 3 4 5 6 7], |pair| registers[pair] =
            Self(f32x8::load_array(simd, row(2 * pair)).combine(f32x8::load_array(simd, row(2 * pair + 1)))));
        Self::unshuffle(Self::unshuffle(Self::unshuffle(registers)))
    }

    #[inline(always)]
    fn store(columns: [Self; 8], mut write: impl FnMut(usize, Row)) {
        let registers = Self::shuffle(Self::shuffle(Self::shuffle(columns)));
        unrolled!([0 1 2 3 4 5 6 7], |pair| {
            let (low, high) = registers[pair].0.split();
            write(2 * pair, low.to_array());
            write(2 * pair + 1, high.to_array());
        });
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

macro_rules! register {
    ($name:ident, $vector:ident, $mask:ident, $width:literal) => {
        #[derive(Clone, Copy)]
        pub(crate) struct $name<S: Simd>(pub(super) $vector<S>);

        impl<S: Simd> $name<S> {
            #[inline(always)]
            pub fn zero(simd: S) -> Self {
                Self($vector::splat(simd, 0.0))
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

        impl<S: Simd> Real for $name<S> where Self: Native {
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

            #[inline(always)]
            fn lesser(self, other: Self) -> Self {
                let Some([lesser, _]) = self.extremes(other) else { return Self::select(self.below(other), self, other) };
                lesser
            }

            #[inline(always)]
            fn greater(self, other: Self) -> Self {
                let Some([_, greater]) = self.extremes(other) else { return Self::select(other.below(self), self, other) };
                greater
            }
        }

        impl<S: Simd> Lanes for $name<S> where Self: Native {
            const WIDTH: usize = $width;

            #[inline(always)]
            fn vectorize<R>(self, kernel: impl FnOnce() -> R) -> R {
                self.0.simd.vectorize(kernel)
            }

            #[inline(always)]
            fn any(mask: Self::Mask) -> bool {
                mask.any_true()
            }

            #[inline(always)]
            fn gather(self, row: impl Fn(usize) -> Row) -> [Self; 8] {
                self.load(row)
            }

            #[inline(always)]
            fn read(self, numbers: &[f32]) -> Self {
                Self($vector::from_slice(self.0.simd, &numbers[..$width]))
            }

            #[inline(always)]
            fn scatter(columns: [Self; 8], write: impl FnMut(usize, Row)) {
                Self::store(columns, write);
            }
        }
    };
}

register!(X4, f32x4, mask32x4, 4);
#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
register!(X8, f32x8, mask32x8, 8);
#[cfg(not(target_family = "wasm"))]
register!(X16, f32x16, mask32x16, 16);
