//! Places in the world, in fixed point, so that precision is equal everywhere and differences are exact.
//!
//! The rule that frees the engine from an origin: subtract first and convert after; round offsets, never sums.

use std::ops::{Add, AddAssign, Sub};

use serde::{Deserialize, Serialize};

use super::{DVec3, Vec3};

/// A fixed-point number with 32 bits on each side of the point.
pub type Fixed = fixed::types::I32F32;

/// Steps of a [`Fixed`] in one metre.
const STEPS: f64 = (1_u64 << 32) as f64;
/// From this size up an `f64` has no fraction, so adding it rounds to the nearest whole number, ties to even.
/// `round_ties_even` gives the same, but is a library call on x86 before SSE4.1.
const WHOLE: f64 = (1_u64 << 52) as f64;

/// A place in the world, in metres.
///
/// The difference of two positions is a [`Vec3`], and adding a `Vec3` gives another position. Converting from floats
/// rounds to the nearest 2⁻³² m. NaN and numbers that do not fit become the ends of [`Fixed`]'s range, which lie
/// outside the world, so the engine refuses them.
///
/// ```
/// use samestep::math::{Position, Vec3};
///
/// let far = Position::from([1_000_000.0, 0.0, 0.0]);
/// let millimetre = Vec3::X / 1024.0;
/// assert_eq!((far + millimetre) - far, millimetre);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[repr(C)]
pub struct Position {
    /// To the right.
    pub x: Fixed,
    /// Up.
    pub y: Fixed,
    /// Towards the viewer.
    pub z: Fixed,
}

impl Position {
    /// The middle of the world.
    pub const ORIGIN: Self = Self::new(Fixed::ZERO, Fixed::ZERO, Fixed::ZERO);

    /// A position from its coordinates.
    pub const fn new(x: Fixed, y: Fixed, z: Fixed) -> Self {
        Self { x, y, z }
    }

    /// The coordinates as floats, which is exact within the world's range.
    pub fn to_array(self) -> [f64; 3] {
        self.offset_from(Self::ORIGIN).to_array()
    }

    #[inline(always)]
    pub(crate) fn to_bits(self) -> [i64; 3] {
        [self.x.to_bits(), self.y.to_bits(), self.z.to_bits()]
    }

    #[inline(always)]
    pub(crate) fn from_bits([x, y, z]: [i64; 3]) -> Self {
        Self::new(Fixed::from_bits(x), Fixed::from_bits(y), Fixed::from_bits(z))
    }

    /// `self - other`, in `f64`.
    #[inline(always)]
    pub(crate) fn offset_from(self, other: Self) -> DVec3 {
        let along = |a: Fixed, b: Fixed| a.saturating_sub(b).to_bits() as f64 / STEPS;
        DVec3::new(along(self.x, other.x), along(self.y, other.y), along(self.z, other.z))
    }

    /// `self + offset`, if the offset is short and the sum fits.
    #[inline(always)]
    fn moved_nearby(self, offset: Vec3) -> Option<Self> {
        /// The last bit of an `f64` of this size is one step. So adding it rounds a number of under a third its size to
        /// the nearest step, and leaves that in the sum's low bits, whatever its sign.
        const SHIFT: f64 = 1.5 * WHOLE / STEPS;
        let along = |place: Fixed, metres: f32| {
            let steps = (f64::from(metres) + SHIFT).to_bits().wrapping_sub(SHIFT.to_bits());
            place.checked_add(Fixed::from_bits(steps as i64))
        };
        if offset.x.abs() + offset.y.abs() + offset.z.abs() < (SHIFT / 3.0) as f32 {
            Some(Self::new(along(self.x, offset.x)?, along(self.y, offset.y)?, along(self.z, offset.z)?))
        } else {
            None
        }
    }
}

#[inline(always)]
fn to_fixed(metres: f64) -> Fixed {
    let steps = metres * STEPS;
    if steps.abs() < WHOLE {
        let shift = WHOLE.copysign(steps);
        Fixed::from_bits(((steps + shift) - shift) as i64)
    } else if steps.is_nan() {
        Fixed::MAX
    } else {
        Fixed::from_bits(steps as i64)
    }
}

impl Sub for Position {
    type Output = Vec3;

    #[inline(always)]
    fn sub(self, other: Self) -> Vec3 {
        self.offset_from(other).narrow()
    }
}

impl Add<Vec3> for Position {
    type Output = Self;

    #[inline(always)]
    fn add(self, offset: Vec3) -> Self {
        if let Some(moved) = self.moved_nearby(offset) {
            return moved;
        }
        let along = |place: Fixed, metres: f32| place.saturating_add(to_fixed(metres.into()));
        Self::new(along(self.x, offset.x), along(self.y, offset.y), along(self.z, offset.z))
    }
}

impl Sub<Vec3> for Position {
    type Output = Self;

    #[inline(always)]
    fn sub(self, offset: Vec3) -> Self {
        self + -offset
    }
}

impl AddAssign<Vec3> for Position {
    #[inline(always)]
    fn add_assign(&mut self, offset: Vec3) {
        *self = *self + offset;
    }
}

impl From<[f64; 3]> for Position {
    fn from(metres: [f64; 3]) -> Self {
        // A conversion cannot refuse a thread in the wrong rounding mode, so this one rounds in integers.
        let [x, y, z] = metres.map(|x| if x.is_nan() { Fixed::MAX } else { Fixed::saturating_from_num(x) });
        Self::new(x, y, z)
    }
}

impl From<[f32; 3]> for Position {
    fn from(metres: [f32; 3]) -> Self {
        metres.map(f64::from).into()
    }
}

impl From<Position> for [f64; 3] {
    fn from(position: Position) -> Self {
        position.to_array()
    }
}

impl From<glam::Vec3> for Position {
    fn from(metres: glam::Vec3) -> Self {
        metres.to_array().into()
    }
}

impl From<glam::DVec3> for Position {
    fn from(metres: glam::DVec3) -> Self {
        metres.to_array().into()
    }
}

impl From<Position> for glam::DVec3 {
    fn from(position: Position) -> Self {
        position.to_array().into()
    }
}
