//! The three locks that hold two anchors together, which most joints start with, in closed form.
//!
//! Their gradients are `(∓e, ∓r × e)` for each axis `e` of the world. Those are mostly zeros and ones, and are neither
//! stored nor multiplied here.

use crate::dynamics::solver::bodies::{InverseMass, Twist};
use crate::math::{Real, Symmetric, Vector};

/// From each body's centre to its anchor.
#[derive(Clone, Copy)]
pub(super) struct Pin<T>(pub [Vector<T>; 2]);

impl<T: Real> Pin<T> {
    pub const ROWS: usize = 3;

    /// How fast the gap opens with this motion of the bodies.
    #[inline(always)]
    pub fn rates(&self, [a, b]: &[Twist<T>; 2]) -> [T; 3] {
        (b.at(self.0[1]) - a.at(self.0[0])).to_array()
    }

    /// What an impulse on the second anchor, and its opposite on the first, gives each body.
    #[inline(always)]
    pub fn impulses(&self, linear: Vector<T>) -> [Twist<T>; 2] {
        [
            Twist { linear: -linear, angular: linear.cross(self.0[0]) },
            Twist { linear, angular: self.0[1].cross(linear) },
        ]
    }

    /// `K = Σ m⁻¹ + [r]ᵀ I⁻¹ [r]`.
    #[inline(always)]
    pub fn response(&self, [a, b]: &[InverseMass<T>; 2]) -> Symmetric<T> {
        let turning = at_lever(&a.angular, self.0[0]) + at_lever(&b.angular, self.0[1]);
        Symmetric { diagonal: turning.diagonal + (a.linear + b.linear), ..turning }
    }

    /// For each axis, the square of one side's lever about it.
    #[inline(always)]
    pub fn leverage(&self, side: usize) -> Vector<T> {
        let Vector { x, y, z } = self.0[side].times(self.0[side]);
        Vector::new(y + z, z + x, x + y)
    }
}

#[inline(always)]
fn at_lever<T: Real>(inverse: &Symmetric<T>, lever: Vector<T>) -> Symmetric<T> {
    let Symmetric { diagonal: d, mixed: m } = *inverse;
    let [x, y, z] = [Vector::new(d.x, m.z, m.y), Vector::new(m.z, d.y, m.x), Vector::new(m.y, m.x, d.z)];
    let along_x = (y * lever.z - z * lever.y).cross(lever);
    let along_y = (z * lever.x - x * lever.z).cross(lever);
    let along_z = (x * lever.y - y * lever.x).cross(lever);
    Symmetric {
        diagonal: Vector::new(along_x.x, along_y.y, along_z.z),
        mixed: Vector::new(along_y.z, along_z.x, along_x.y),
    }
}
