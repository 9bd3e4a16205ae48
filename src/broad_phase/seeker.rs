//! Walking a tree from near to far, for a box that moves along a line or looks round itself.
//!
//! Every distance here is a lower bound with a whole cell to spare, so rounding can only add a visit.

use std::array;

use super::bounds::{CELL, Children, FAN, Fan};
use crate::math::{DVec3, Real};

pub(crate) struct Seeker {
    /// In cells. It is the lower ends that take the extra cell in which a coarse box's upper end lies.
    min: DVec3,
    max: DVec3,
    /// For each axis, the metres travelled in crossing a cell; or nothing if the box stands still.
    pace: Option<DVec3>,
}

impl Seeker {
    /// A box by its middle and half size, in metres from the tree's origin, and the unit direction in which it moves.
    #[inline]
    pub fn new(middle: DVec3, half: DVec3, direction: Option<DVec3>) -> Self {
        /// Stands in for no motion along an axis. A whole world of travel does not cross a cell at this rate.
        const CREEP: f64 = 1e-30;
        let pace = |speed: f64| CELL / if speed.abs() < CREEP { CREEP } else { speed };
        Self {
            min: (middle - half) / CELL - DVec3::splat(2.0),
            max: (middle + half) / CELL + DVec3::splat(1.0),
            pace: direction.map(|direction| DVec3::new(pace(direction.x), pace(direction.y), pace(direction.z))),
        }
    }

    /// Visits at least the children that are within `limit`, nearest first. A visit may lower the limit.
    #[inline]
    pub(super) fn visit(&self, fan: &Fan, limit: &mut f64, mut visit: impl FnMut(usize, &mut f64)) {
        // An only child has the box that led here, or is the root's, where a test would seldom save its own cost.
        if !fan.has(1) {
            if fan.has(0) {
                visit(0, limit);
            }
            return;
        }
        let distances = self.pace.map_or_else(|| self.gaps(fan), |pace| self.entries(fan, pace));
        let mut near =
            (0..FAN).fold(0, |near, child| near | u32::from((distances[child] <= *limit) & fan.has(child)) << child);
        while let Some(child) = Children(near).reduce(|a, b| if distances[b] < distances[a] { b } else { a })
            && distances[child] <= *limit
        {
            near &= !(1 << child);
            visit(child, limit);
        }
    }

    /// How far the box goes before it meets each child, or infinity.
    #[inline]
    fn entries(&self, fan: &Fan, pace: DVec3) -> [f64; FAN] {
        let (mut enter, mut leave) = ([0.0; FAN], [f64::INFINITY; FAN]);
        for axis in 0..3 {
            let (mut near, mut far) = ((&fan.min[axis], self.max[axis]), (&fan.max[axis], self.min[axis]));
            let pace = pace[axis];
            if pace < 0.0 {
                (near, far) = (far, near);
            }
            for child in 0..FAN {
                enter[child] = ((f64::from(near.0[child]) - near.1) * pace).greater(enter[child]);
                leave[child] = ((f64::from(far.0[child]) - far.1) * pace).lesser(leave[child]);
            }
        }
        array::from_fn(|child| if enter[child] <= leave[child] { enter[child] } else { f64::INFINITY })
    }

    /// The distance from the box to each child.
    #[inline]
    fn gaps(&self, fan: &Fan) -> [f64; FAN] {
        let mut squares = [0.0; FAN];
        for axis in 0..3 {
            for (child, square) in squares.iter_mut().enumerate() {
                let (min, max) = (f64::from(fan.min[axis][child]), f64::from(fan.max[axis][child]));
                let gap = (min - self.max[axis]).greater(self.min[axis] - max).greater(0.0);
                *square += gap * gap;
            }
        }
        squares.map(|square| square.root() * CELL)
    }
}
