//! Boxes along the world's axes: exact ones, coarse ones, and eight coarse ones side by side.

use std::array;

use super::Seeker;
use crate::math::{Fixed, Position, Real, Vec3};

/// A box in fixed point. Whether two overlap does not depend on where in the world they are.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Bounds {
    min: Position,
    max: Position,
}

impl Bounds {
    #[inline(always)]
    pub fn new(origin: Position, min: Vec3, max: Vec3) -> Self {
        Self { min: origin + min, max: origin + max }
    }

    pub fn corners(&self) -> (Position, Position) {
        (self.min, self.max)
    }

    /// This box, grown to hold the boxes of all that can have a resting contact with what is in it.
    pub fn padded(&self) -> Self {
        self.grown(crate::tolerances::SPECULATIVE_DISTANCE)
    }

    pub fn union(&self, other: &Self) -> Self {
        let each = |a: Position, b: Position, pick: fn(Fixed, Fixed) -> Fixed| {
            Position::new(pick(a.x, b.x), pick(a.y, b.y), pick(a.z, b.z))
        };
        Self { min: each(self.min, other.min, Fixed::min), max: each(self.max, other.max, Fixed::max) }
    }

    pub fn grown(&self, metres: f32) -> Self {
        Self { min: self.min - Vec3::splat(metres), max: self.max + Vec3::splat(metres) }
    }

    #[inline(always)]
    pub fn overlaps(&self, other: &Self) -> bool {
        let up_to = |low: &Position, high: &Position| (low.x <= high.x) & (low.y <= high.y) & (low.z <= high.z);
        up_to(&self.min, &other.max) & up_to(&other.min, &self.max)
    }

    /// Finds all that the box overlaps, at a distance of zero.
    pub fn seeker(&self) -> Seeker {
        let half = self.max.offset_from(self.min) * 0.5;
        Seeker::new(self.min.offset_from(Position::ORIGIN) + half, half, None)
    }

    /// The cells that the box is in. Boxes that overlap share one.
    #[inline(always)]
    pub fn coarse(&self) -> Coarse {
        /// All of the world is within this many cells of the origin, and needs no clamping.
        const NEAR: i64 = 1 << 29;
        let cells = |Position { x, y, z }: Position| {
            [x.to_bits() >> CELL_BITS, y.to_bits() >> CELL_BITS, z.to_bits() >> CELL_BITS]
        };
        let spread = |[x, y, z]: [i64; 3]| ((x + NEAR) | (y + NEAR) | (z + NEAR)) as u64;
        let narrow = |[x, y, z]: [i64; 3]| [x as i32, y as i32, z as i32];
        let (min, max) = (cells(self.min), cells(self.max));
        if spread(min) | spread(max) < 2 * NEAR as u64 {
            Coarse { min: narrow(min), max: narrow(max) }
        } else {
            let clamp = |[x, y, z]: [i64; 3]| [x.clamp(-EDGE, EDGE), y.clamp(-EDGE, EDGE), z.clamp(-EDGE, EDGE)];
            Coarse { min: narrow(clamp(min)), max: narrow(clamp(max)) }
        }
    }
}

/// Cells of 4 mm put ±4,000 km, twice the world, in half of an `i32`, so no difference overflows.
const CELL_BITS: u32 = 24;
/// In metres.
pub(super) const CELL: f64 = 1.0 / (1 << (32 - CELL_BITS)) as f64;
const EDGE: i64 = (1 << 30) - 2;

/// A box in whole cells, both ends included.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Coarse {
    pub(super) min: [i32; 3],
    pub(super) max: [i32; 3],
}

impl Coarse {
    pub const EVERYWHERE: Self = Self { min: [-(EDGE as i32); 3], max: [EDGE as i32; 3] };
    /// Overlaps nothing, and adds nothing to a union.
    pub const EMPTY: Self = Self { min: [EDGE as i32 + 1; 3], max: [-(EDGE as i32) - 1; 3] };

    #[inline(always)]
    pub fn union(&self, other: &Self) -> Self {
        Self {
            min: array::from_fn(|axis| self.min[axis].min(other.min[axis])),
            max: array::from_fn(|axis| self.max[axis].max(other.max[axis])),
        }
    }

    /// This box, grown on every side by more than a distance.
    #[inline(always)]
    pub fn grown(&self, metres: f32) -> Self {
        let (cells, edge) = ((metres * (1.0 / CELL) as f32).lesser(1e9) as i32 + 1, EDGE as i32);
        Self { min: self.min.map(|end| (end - cells).max(-edge)), max: self.max.map(|end| (end + cells).min(edge)) }
    }

    #[inline(always)]
    pub(super) fn centre(&self) -> [i32; 3] {
        array::from_fn(|axis| (self.min[axis] + self.max[axis]) >> 1)
    }

    #[inline(always)]
    pub(super) fn size(&self) -> [i32; 3] {
        array::from_fn(|axis| self.max[axis] - self.min[axis])
    }

    #[inline(always)]
    pub(super) fn contains(&self, other: &Self) -> bool {
        self.union(other) == *self
    }
}

/// How many children a node of either tree has.
pub(super) const FAN: usize = 8;

/// The boxes of a node's children, laid out so that one box is tested against all at once.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub(super) struct Fan {
    pub min: [[i32; FAN]; 3],
    pub max: [[i32; FAN]; 3],
}

impl Fan {
    pub const EMPTY: Self = Self { min: [[Coarse::EMPTY.min[0]; FAN]; 3], max: [[Coarse::EMPTY.max[0]; FAN]; 3] };

    #[inline(always)]
    pub fn has(&self, child: usize) -> bool {
        self.min[0][child] <= self.max[0][child]
    }

    #[inline(always)]
    pub fn get(&self, child: usize) -> Coarse {
        Coarse { min: array::from_fn(|axis| self.min[axis][child]), max: array::from_fn(|axis| self.max[axis][child]) }
    }

    #[inline(always)]
    pub fn set(&mut self, child: usize, bounds: &Coarse) {
        for axis in 0..3 {
            (self.min[axis][child], self.max[axis][child]) = (bounds.min[axis], bounds.max[axis]);
        }
    }

    #[inline(always)]
    pub fn union(&self) -> Coarse {
        let mut all = Coarse { min: [i32::MAX; 3], max: [i32::MIN; 3] };
        for axis in 0..3 {
            for child in 0..FAN {
                all.min[axis] = all.min[axis].min(self.min[axis][child]);
                all.max[axis] = all.max[axis].max(self.max[axis][child]);
            }
        }
        all
    }

    /// For each child a byte, with a bit for each child of `other` that it overlaps.
    #[inline(always)]
    pub fn overlapping_pairs(&self, other: &Self) -> u64 {
        crate::lanes::all_pairs_in_order(&other.min, &self.max, &self.min, &other.max)
    }

    /// The children that overlap `bounds`.
    #[inline(always)]
    pub fn overlapping(&self, bounds: &Coarse) -> Children {
        Children(crate::lanes::all_in_order(&self.min, bounds.max, bounds.min, &self.max))
    }
}

/// A set of children, as bits.
pub(super) struct Children(pub u32);

impl Iterator for Children {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let child = (self.0 != 0).then(|| self.0.trailing_zeros() as usize % FAN);
        self.0 &= self.0.wrapping_sub(1);
        child
    }
}
