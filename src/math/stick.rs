//! A thumbstick in two bytes. Any two bytes read as a point of the unit disc, so no peer can send a faster stick.

use serde::{Deserialize, Serialize};

use super::Real;

/// Steps from the centre to the rim. With 128, one way would reach further than the other.
const STEPS: f64 = 127.0;
/// Rounding moves a point by up to √½ of a step, so anything this far out may have been on the rim.
const RIM: f64 = STEPS - std::f64::consts::FRAC_1_SQRT_2;

/// The deflection of a thumbstick, in steps of 1/127, for a player's input. It serialises to two bytes.
///
/// Quantise once, on the player's machine, and let every peer read the same steps. The centre reads as exactly zero.
/// Full deflection reads as exactly ±1 along an axis, and as a length within 2·10⁻⁷ of one, never above, in any other
/// direction.
///
/// ```
/// use samestep::math::Stick;
///
/// assert_eq!(Stick::new(0.0, -1.0).to_array(), [0.0, -1.0]);
/// assert_eq!(Stick::with_dead_zone(0.05, 0.1, 0.15), Stick::CENTRE);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[repr(transparent)]
pub struct Stick([i8; 2]);

impl Stick {
    /// No deflection.
    pub const CENTRE: Self = Self([0, 0]);

    /// Quantises two axes that run from -1 to 1. A point outside the unit disc keeps its direction and moves to the
    /// rim, and NaN on either axis gives the centre.
    pub fn new(x: f32, y: f32) -> Self {
        Self::with_dead_zone(x, y, 0.0)
    }

    /// As [`new`](Self::new), but a deflection of up to `radius` gives the centre, and the rest of the travel is
    /// stretched to start from zero there. A radius that is negative or NaN counts as zero.
    pub fn with_dead_zone(x: f32, y: f32, radius: f32) -> Self {
        if x.is_nan() || y.is_nan() {
            return Self::CENTRE;
        }
        let [x, y] = [x, y].map(|axis| f64::from(axis.within(f32::MIN, f32::MAX)));
        let (length, radius) = ((x * x + y * y).root(), f64::from(radius.within(0.0, 1.0)));
        let travel = length.lesser(1.0) - radius;
        if travel <= 0.0 {
            return Self::CENTRE;
        }
        let scale = STEPS * (travel / (1.0 - radius) / length);
        // Halves round away from zero, which treats left and right alike.
        Self([x, y].map(|axis| (axis * scale + 0.5_f64.copysign(axis)) as i8))
    }

    /// A stick from its steps along x and y.
    pub const fn from_bits(steps: [i8; 2]) -> Self {
        Self(steps)
    }

    /// The steps along x and y.
    pub const fn to_bits(self) -> [i8; 2] {
        self.0
    }

    /// The deflection along x, from -1 to 1.
    pub fn x(self) -> f32 {
        self.to_array()[0]
    }

    /// The deflection along y, from -1 to 1.
    pub fn y(self) -> f32 {
        self.to_array()[1]
    }

    /// The deflection along x and y. In `f32`, `x * x + y * y` is at most one.
    pub fn to_array(self) -> [f32; 2] {
        /// The bits of an `f64` that an `f32` has no room for. Dropping them rounds inwards, and so stays in the disc.
        const EXCESS: u64 = (1 << (f64::MANTISSA_DIGITS - f32::MANTISSA_DIGITS)) - 1;
        let [x, y] = self.0.map(f64::from);
        let length = (x * x + y * y).root();
        let full = if length < RIM { STEPS } else { length };
        [x, y].map(|axis| f64::from_bits((axis / full).to_bits() & !EXCESS) as f32)
    }
}
