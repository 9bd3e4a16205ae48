//! The items along a sweep. The sweep's own slack covers all rounding here, so none is missed.

use arrayvec::ArrayVec;

use super::{Bvh, MAX_DEPTH, Node, WIDTH, lanes};
use crate::geometry::sweep::Sweep;
use crate::math::Real;

impl Bvh {
    /// Visits each item whose box the sweep may touch, nearer nodes first, and shortens it by each answer.
    #[inline]
    pub(in crate::geometry) fn along(&self, mut sweep: Sweep, mut visit: impl FnMut(u32) -> f64) {
        let slabs = Slabs::new(&sweep);
        let mut pending = ArrayVec::<(f32, u32), { (WIDTH - 1) * MAX_DEPTH + 1 }>::new();
        let (mut index, mut limit) = (0, sweep.limit as f32);
        loop {
            let node = &self.nodes[index as usize];
            let (entries, hits) = slabs.enter(node, limit);
            for lane in lanes(hits & node.items) {
                if entries[lane] <= limit {
                    sweep.shorten(visit(node.children[lane]));
                    limit = sweep.limit as f32;
                }
            }
            // The nearest child is kept out of the stack, since it is next.
            let mut nearest = None;
            for lane in lanes(hits & node.branches) {
                let child = (entries[lane], node.children[lane]);
                match &mut nearest {
                    None => nearest = Some(child),
                    Some(nearest) if child.0 < nearest.0 => pending.push(std::mem::replace(nearest, child)),
                    Some(_) => pending.push(child),
                }
            }
            index = loop {
                match nearest.take().or_else(|| pending.pop()) {
                    Some((entry, child)) if entry <= limit => break child,
                    Some(_) => {}
                    None => return,
                }
            };
        }
    }
}

/// A sweep, made ready for the slab test (Kay and Kajiya). Each array is by axis.
struct Slabs {
    is_backward: [bool; 3],
    /// Where the moving box's leading side starts.
    leading: [f32; 3],
    trailing: [f32; 3],
    inverse: [f32; 3],
}

impl Slabs {
    #[inline(always)]
    fn new(sweep: &Sweep) -> Self {
        let inverse = sweep.inverse.narrow().to_array();
        let mut ahead = sweep.half;
        (0..3).for_each(|axis| ahead[axis] = ahead[axis].copysign(sweep.inverse[axis]));
        Self {
            is_backward: [inverse[0] < 0.0, inverse[1] < 0.0, inverse[2] < 0.0],
            leading: (sweep.origin + ahead).narrow().to_array(),
            trailing: (sweep.origin - ahead).narrow().to_array(),
            inverse,
        }
    }

    /// When the sweep enters each lane's box, and a bit for each that it enters by `limit`.
    #[inline(always)]
    fn enter(&self, node: &Node, limit: f32) -> ([f32; WIDTH], u32) {
        let (mut entries, mut exits) = ([0.0; WIDTH], [limit; WIDTH]);
        for axis in 0..3 {
            let (min, max) = (&node.min[axis], &node.max[axis]);
            let (near, far) = if self.is_backward[axis] { (max, min) } else { (min, max) };
            for lane in 0..WIDTH {
                entries[lane] = ((near[lane] - self.leading[axis]) * self.inverse[axis]).greater(entries[lane]);
                exits[lane] = ((far[lane] - self.trailing[axis]) * self.inverse[axis]).lesser(exits[lane]);
            }
        }
        (entries, crate::lanes::at_most(entries, exits))
    }
}
