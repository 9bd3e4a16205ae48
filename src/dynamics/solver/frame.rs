//! The frame in which the rows of a manifold are written.
//!
//! Every row of a manifold acts through one centre, along a normal and two tangents. So a pass turns the bodies'
//! velocities into that frame once, solves all rows on six numbers, and applies the summed impulse once.

use super::bodies::{InverseMass, Twist};
use crate::math::{Real, Vector};

/// The relative motion of the first body at a manifold's centre, or an impulse on it there.
pub(super) type Relative<T> = Twist<T>;

/// The two bodies of each contact, as the contact sees them.
#[derive(Clone, Copy)]
pub(super) struct Frame<T> {
    /// From the second body to the first.
    pub normal: Vector<T>,
    /// `tangents[0] × tangents[1] = normal`.
    pub tangents: [Vector<T>; 2],
    /// From each body's centre to the manifold's, on that body's own surface.
    pub levers: [Vector<T>; 2],
    pub masses: [InverseMass<T>; 2],
    /// False if the second body rests in every lane. Its terms are then all zero, and are skipped.
    pub b_moves: bool,
}

impl<T: Real> Frame<T> {
    pub fn splat(value: T) -> Self {
        let vector = Vector::splat(value);
        Self {
            normal: vector,
            tangents: [vector; 2],
            levers: [vector; 2],
            masses: [InverseMass::splat(value); 2],
            b_moves: false,
        }
    }

    #[inline(always)]
    pub fn relative(&self, [a, b]: &[Twist<T>; 2]) -> Relative<T> {
        if self.b_moves {
            Twist { linear: a.at(self.levers[0]) - b.at(self.levers[1]), angular: a.angular - b.angular }
        } else {
            Twist { linear: a.at(self.levers[0]), angular: a.angular }
        }
    }

    #[inline(always)]
    pub fn apply(&self, impulse: &Relative<T>, [a, b]: &mut [Twist<T>; 2]) {
        let change = self.masses[0].response(self.levers[0], impulse);
        a.linear += change.linear;
        a.angular += change.angular;
        if self.b_moves {
            let change = self.masses[1].response(self.levers[1], impulse);
            b.linear -= change.linear;
            b.angular -= change.angular;
        }
    }

    /// How the speed along `first` answers a unit impulse along `second`, both at the centre.
    #[inline(always)]
    pub fn coupling(&self, first: Vector<T>, second: Vector<T>) -> T {
        let ([lever_a, lever_b], [a, b]) = (self.levers, &self.masses);
        first.dot(second.times(a.linear + b.linear))
            + lever_a.cross(first).dot(a.angular * lever_a.cross(second))
            + lever_b.cross(first).dot(b.angular * lever_b.cross(second))
    }
}
