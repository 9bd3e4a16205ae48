//! An angle in 16 bits, for aiming and steering. Sums wrap and are exact, so turning back and forth never drifts.

use std::f64::consts::TAU;
use std::ops::{Add, AddAssign, Neg, Sub, SubAssign};

use serde::{Deserialize, Serialize};

use super::float::turn_sin_cos;
use super::turn::Turn;

/// Steps in a whole turn.
const STEPS: f64 = 65_536.0;

/// An angle in steps of 1/65,536 turn (0.0055°), for a player's input. It serialises to two bytes.
///
/// Quantise once, on the player's machine, and let every peer read the same steps. The difference of two angles is
/// the short way round.
///
/// ```
/// use samestep::math::Angle;
///
/// let turn = Angle::from_degrees(45.0) - Angle::from_degrees(315.0);
/// assert_eq!(turn, Angle::QUARTER_TURN);
/// assert_eq!(turn.sin_cos(), (1.0, 0.0));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[repr(transparent)]
pub struct Angle(#[serde(with = "postcard::fixint::le")] u16);

impl Angle {
    /// No turn.
    pub const ZERO: Self = Self(0);
    /// 90°.
    pub const QUARTER_TURN: Self = Self(1 << 14);
    /// 180°, which is its own negative and reads as -180°.
    pub const HALF_TURN: Self = Self(1 << 15);

    /// An angle from its number of steps.
    pub const fn from_bits(steps: u16) -> Self {
        Self(steps)
    }

    /// The number of steps.
    pub const fn to_bits(self) -> u16 {
        self.0
    }

    /// The nearest step to an angle of any size. Zero if it is not finite.
    pub fn from_radians(radians: f32) -> Self {
        if !radians.is_finite() {
            return Self::ZERO;
        }
        let size = Self((Turn::from_float(radians).0.wrapping_add(1 << 47) >> 48) as u16);
        if radians < 0.0 { -size } else { size }
    }

    /// The nearest step to an angle of up to 10⁹ degrees either way. Zero for any other input.
    pub fn from_degrees(degrees: f32) -> Self {
        let steps = f64::from(degrees) * STEPS / 360.0;
        if degrees.abs() <= 1e9 { Self((steps + 0.5_f64.copysign(steps)) as i64 as u16) } else { Self::ZERO }
    }

    /// The angle in radians, from -π to just under π.
    pub fn to_radians(self) -> f32 {
        (self.turns() * TAU) as f32
    }

    /// The angle in degrees, exactly, from -180 to just under 180.
    pub fn to_degrees(self) -> f32 {
        (self.turns() * 360.0) as f32
    }

    /// The sine and cosine, within 0.501 ulp. At each quarter turn they are exactly 0 and ±1.
    pub fn sin_cos(self) -> (f32, f32) {
        let (sin, cos) = turn_sin_cos(Turn(u64::from(self.0) << 48));
        // Adding zero turns -0 into +0.
        (sin as f32 + 0.0, cos as f32 + 0.0)
    }

    fn turns(self) -> f64 {
        f64::from(self.0.cast_signed()) / STEPS
    }
}

impl Add for Angle {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }
}

impl Sub for Angle {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.wrapping_sub(other.0))
    }
}

impl Neg for Angle {
    type Output = Self;

    fn neg(self) -> Self {
        Self(self.0.wrapping_neg())
    }
}

impl AddAssign for Angle {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Angle {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}
