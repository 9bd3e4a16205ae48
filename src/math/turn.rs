//! Angles as fractions of a turn, in 64 bits. Whole turns overflow away, so reduction loses nothing however large the
//! angle: this is Payne and Hanek's method.

use std::ops::Neg;

/// The first 256 bits after the point of 1/2π.
const TURNS_PER_RADIAN: [u128; 2] = [0x28be60db_9391054a_7f09d5f4_7d4d3770, 0x36d8a566_4f10e410_7f9458ea_f7aef158];

/// An angle in units of 2⁻⁶⁴ turns.
#[derive(Clone, Copy)]
pub(super) struct Turn(pub u64);

impl Turn {
    /// `mantissa · 2^exponent` radians, for an exponent under 128.
    #[inline]
    pub fn from_radians(mantissa: u64, exponent: i32) -> Self {
        // The bits of 1/2π before this window give whole turns, and those after it less than one unit.
        let [high, low] = TURNS_PER_RADIAN;
        let shift = exponent.unsigned_abs();
        let window = if exponent > 0 { (high << shift) | (low >> (128 - shift)) } else { high.unbounded_shr(shift) };
        Self((window.wrapping_mul(mantissa.into()) >> 64) as u64)
    }

    /// The size of a finite angle, without its sign.
    #[inline]
    pub fn from_float(radians: f32) -> Self {
        // Zero and the subnormals have no leading one, but they come to less than a unit even with it.
        let bits = radians.abs().to_bits();
        Self::from_radians(((bits & 0x7f_ffff) | 0x80_0000).into(), (bits >> 23) as i32 - 150)
    }

    /// The nearest quarter turn, and what is left over: at most an eighth of a turn either way.
    #[inline]
    pub fn split(self) -> (Quadrant, i64) {
        let quarters = self.0.wrapping_add(1 << 61) >> 62;
        (Quadrant(quarters as u8), self.0.wrapping_sub(quarters << 62) as i64)
    }
}

/// From zero to three quarter turns.
#[derive(Clone, Copy)]
pub(super) struct Quadrant(u8);

impl Quadrant {
    /// The sine and cosine of an angle that is larger by these quarter turns.
    #[inline]
    pub fn advance<T: Neg<Output = T>>(self, (sin, cos): (T, T)) -> (T, T) {
        match self.0 {
            0 => (sin, cos),
            1 => (cos, -sin),
            2 => (-sin, -cos),
            _ => (-cos, sin),
        }
    }
}
