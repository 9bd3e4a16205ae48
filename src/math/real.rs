//! The operations that strict code may use, for one number or for a vector register full of them.

use std::ops::{Add, BitAnd, BitOr, Div, Mul, Neg, Not, Sub};

/// Magnitudes under this are flushed to zero: products of them would be subnormal, which is ten times slower.
const NEGLIGIBLE: f32 = 1e-12;
/// Magnitudes over this come only from a computation that has broken down.
const ABSURD: f32 = 1e30;

/// `f32`, `f64`, or several `f32` lanes. Each operation is correctly rounded, so every lane agrees with plain `f32`.
pub trait Real:
    Copy + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + Div<Output = Self> + Neg<Output = Self>
{
    /// The result of a comparison.
    type Mask: Copy + BitAnd<Output = Self::Mask> + BitOr<Output = Self::Mask> + Not<Output = Self::Mask>;

    /// `value` in every lane. `self` only proves that the processor has such lanes.
    fn constant(self, value: f32) -> Self;
    /// The square root.
    fn root(self) -> Self;
    /// The absolute value.
    fn magnitude(self) -> Self;
    /// `self < other`.
    fn below(self, other: Self) -> Self::Mask;
    /// `yes` where the mask is set, and `no` elsewhere.
    fn select(mask: Self::Mask, yes: Self, no: Self) -> Self;

    /// The smaller of the two; `other` if they are equal or unordered.
    #[inline(always)]
    fn lesser(self, other: Self) -> Self {
        Self::select(self.below(other), self, other)
    }

    /// The larger of the two; `other` if they are equal or unordered.
    #[inline(always)]
    fn greater(self, other: Self) -> Self {
        Self::select(other.below(self), self, other)
    }

    /// The nearest value from `low` to `high`; `low` for NaN.
    #[inline(always)]
    fn within(self, low: Self, high: Self) -> Self {
        self.greater(low).lesser(high)
    }

    /// The reciprocal of a positive number, and zero for any other.
    #[inline(always)]
    fn inverse_or_zero(self) -> Self {
        let zero = self.constant(0.0);
        Self::select(self.constant(f32::MIN_POSITIVE).below(self), self.constant(1.0) / self, zero)
    }

    /// The form in which a result enters the state: `+0` in place of `-0`, of next to nothing, and of NaN.
    #[inline(always)]
    fn flushed(self) -> Self {
        let size = self.magnitude();
        Self::select(
            self.constant(NEGLIGIBLE).below(size) & size.below(self.constant(ABSURD)),
            self,
            self.constant(0.0),
        )
    }
}

macro_rules! scalar {
    ($float:ty) => {
        impl Real for $float {
            type Mask = bool;

            #[inline(always)]
            fn constant(self, value: f32) -> Self {
                value.into()
            }

            #[inline(always)]
            #[allow(clippy::disallowed_methods, reason = "tests show that it equals the integer definition")]
            fn root(self) -> Self {
                self.sqrt()
            }

            #[inline(always)]
            fn magnitude(self) -> Self {
                self.abs()
            }

            #[inline(always)]
            fn below(self, other: Self) -> bool {
                self < other
            }

            #[inline(always)]
            fn select(mask: bool, yes: Self, no: Self) -> Self {
                if mask { yes } else { no }
            }
        }
    };
}
scalar!(f32);
scalar!(f64);
