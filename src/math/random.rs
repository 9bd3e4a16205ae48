//! A seeded generator: Melissa O'Neill's PCG32 (XSH RR 64/32), with Daniel Lemire's method for ranges.
//!
//! Nothing here takes or gives a `usize`, whose width would make a 32-bit peer draw different numbers.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::float::turn_sin_cos;
use super::turn::Turn;
use super::{DVec3, Fixed, Real, Vec3};

/// A generator that draws the same numbers from the same seed on every platform. It is no good for secrets.
///
/// Keep it in the game's state, so that a rollback rewinds it too. It is not `Copy`, because a copy made by accident
/// would repeat its numbers.
///
/// ```
/// use samestep::math::Random;
///
/// let mut random = Random::new(7);
/// let mut saved = random.clone();
/// let damage = random.range(10..20);
/// let debris = random.unit_vector() * random.range(2.0..5.0);
/// assert_eq!(saved.range(10..20), damage);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Random {
    #[serde(with = "postcard::fixint::le")]
    state: u64,
    /// The generator adds twice this plus one, which is odd, so any bytes that are loaded have the full period.
    #[serde(with = "postcard::fixint::le")]
    stream: u64,
}

impl Random {
    /// A generator on stream zero.
    pub fn new(seed: u64) -> Self {
        Self::with_stream(seed, 0)
    }

    /// One of 2⁶³ sequences for this seed; the top bit of `stream` is ignored. With a stream for each player or
    /// system, a mispredicted draw in one leaves the others' numbers as they were.
    pub fn with_stream(seed: u64, stream: u64) -> Self {
        let mut random = Self { state: 0, stream: stream & (u64::MAX >> 1) };
        random.advance();
        random.state = random.state.wrapping_add(seed);
        random.advance();
        random
    }

    /// Any `u32`.
    #[inline]
    pub fn next_u32(&mut self) -> u32 {
        let state = self.state;
        self.advance();
        (((state ^ (state >> 18)) >> 27) as u32).rotate_right((state >> 59) as u32)
    }

    /// Any `u64`.
    #[inline]
    pub fn next_u64(&mut self) -> u64 {
        let low = u64::from(self.next_u32());
        low | (u64::from(self.next_u32()) << 32)
    }

    /// A multiple of 2⁻²⁴ that is at least zero and less than one.
    #[inline]
    pub fn next_f32(&mut self) -> f32 {
        (self.next_u32() >> 8) as f32 / (1 << 24) as f32
    }

    /// A fixed-point number that is at least zero and less than one.
    #[inline]
    pub fn next_fixed(&mut self) -> Fixed {
        Fixed::from_bits(self.next_u32().into())
    }

    /// A number that is at least `range.start` and less than `range.end`. Integers and [`Fixed`] have no bias.
    ///
    /// An empty range gives its start and draws nothing. An infinite bound counts as the nearest finite `f32`, and a
    /// NaN bound gives [`f32::NAN`].
    #[inline]
    pub fn range<T: Uniform>(&mut self, range: Range<T>) -> T {
        T::draw(self, range)
    }

    /// A direction, spread evenly over the sphere.
    pub fn unit_vector(&mut self) -> Vec3 {
        // Slices of a sphere that are equally thick have equal areas, so the height is uniform.
        let height = 2.0 * self.next_fraction() - 1.0;
        let radius = (1.0 - height * height).root();
        let (sin, cos) = turn_sin_cos(Turn(u64::from(self.next_u32()) << 32));
        DVec3::new(radius * cos, height, radius * sin).narrow()
    }

    #[inline]
    fn advance(&mut self) {
        const MULTIPLIER: u64 = 6_364_136_223_846_793_005;
        self.state = self.state.wrapping_mul(MULTIPLIER).wrapping_add((self.stream << 1) | 1);
    }

    fn next_fraction(&mut self) -> f64 {
        f64::from(self.next_u32()) / (1_u64 << 32) as f64
    }

    /// A number under `count`, which is not zero.
    fn below(&mut self, count: u64) -> u64 {
        // The high half of the product is the answer. Some answers can come from one more draw than the others, and
        // those spare draws are the ones whose low half is under 2⁶⁴ mod count. The first test saves the division.
        loop {
            let product = u128::from(self.next_u64()) * u128::from(count);
            let low = product as u64;
            if low >= count || low >= count.wrapping_neg() % count {
                return (product >> 64) as u64;
            }
        }
    }
}

/// A number that [`Random::range`] can draw: `u32`, `i32`, `u64`, `i64`, `f32` or [`Fixed`]. The trait is sealed.
pub trait Uniform: sealed::Draw {}

mod sealed {
    pub trait Draw: Sized {
        fn draw(random: &mut super::Random, range: std::ops::Range<Self>) -> Self;
    }
}

macro_rules! uniform_integers {
    ($($integer:ty),*) => {$(
        impl Uniform for $integer {}

        impl sealed::Draw for $integer {
            fn draw(random: &mut Random, range: Range<Self>) -> Self {
                if range.is_empty() {
                    return range.start;
                }
                range.start.wrapping_add(random.below(range.end.abs_diff(range.start).into()) as Self)
            }
        }
    )*};
}
uniform_integers!(u32, i32, u64, i64);

impl Uniform for Fixed {}

impl sealed::Draw for Fixed {
    fn draw(random: &mut Random, range: Range<Self>) -> Self {
        Self::from_bits(random.range(range.start.to_bits()..range.end.to_bits()))
    }
}

impl Uniform for f32 {}

impl sealed::Draw for f32 {
    fn draw(random: &mut Random, range: Range<Self>) -> Self {
        if range.start.is_nan() || range.end.is_nan() {
            return f32::NAN;
        }
        let [start, end] = [range.start, range.end].map(|bound| bound.within(f32::MIN, f32::MAX));
        if start >= end {
            return start;
        }
        let drawn = f64::from(start) + (f64::from(end) - f64::from(start)) * random.next_fraction();
        // Rounding down keeps the end out, and gives each float the whole gap above it.
        let nearest = drawn as f32;
        if f64::from(nearest) > drawn { nearest.next_down() } else { nearest }
    }
}
