//! Bodies in water. Each has one block of six rows, for the implicit `λ = h (lift − K (x + h v) − C v)`.
//!
//! It starts from the lift of a body that stands still. So one that contacts or joints hold gets exactly that, however
//! light it is, and no impulse needs to be kept in the state.

#![allow(unsafe_code, reason = "each block writes its own bodies")]

use std::array::from_fn;

use super::bodies::{Bodies, Twist};
use super::end::{Bearer, End};
use super::joints::Phase;
use crate::math::{Real, Vec3};
use crate::water::{Immersion, Square};

pub(crate) struct Float {
    slot: u32,
    immersion: Immersion,
    end: End,
    /// `h (h K + C)`, and the inverse of `1 + give · inverse mass`.
    give: Square,
    inverse: Square,
    /// What the impulse would be at no velocity in this substep, unless the body has left the water.
    push: Option<[f64; 6]>,
    impulse: [f64; 6],
}

impl Float {
    pub fn new(slot: u32, immersion: Immersion) -> Self {
        let (give, inverse, impulse) = Default::default();
        Self { slot, immersion, end: End::resting(), give, inverse, push: None, impulse }
    }

    /// # Safety
    /// No other thread may use the body meanwhile.
    pub(super) unsafe fn run(&mut self, job: Phase, bodies: &Bodies<'_>, substep: f32) {
        let h = f64::from(substep);
        // SAFETY: passed on from the caller.
        unsafe {
            let change = match job {
                Phase::Prepare => {
                    return self.prepare(End::new(Some(Bearer::own(self.slot, Vec3::ZERO)), bodies), h);
                }
                Phase::Store => return,
                Phase::WarmStart => self.begin(flat(self.end.displacement(bodies)), h),
                Phase::Solve(_) => self.solve(flat(self.end.velocity(bodies))),
            };
            self.end.strike(bodies, &twist(change));
        }
    }

    fn prepare(&mut self, end: End, h: f64) {
        let Immersion { lift, stiffness, damping, .. } = &self.immersion;
        self.give = from_fn(|row| from_fn(|column| h * (h * stiffness[row][column] + damping[row][column])));
        let unit = |axis: usize| twist(from_fn(|other| f64::from(other == axis)));
        let responses: Square = from_fn(|axis| flat(end.mass.pushed(&Twist::splat(0.0), &unit(axis))));
        let system =
            from_fn(|row| from_fn(|column| f64::from(row == column) + dot(&self.give[row], &responses[column])));
        (self.end, self.inverse, self.impulse) = (end, inverse(system), lift.map(|force| force * h));
    }

    /// Returns the impulse to start a substep with.
    fn begin(&mut self, moved: [f64; 6], h: f64) -> [f64; 6] {
        let Immersion { lift, stiffness, buoyancy, loss, .. } = &self.immersion;
        let is_wet = dot(loss, &moved) <= *buoyancy;
        self.push = is_wet.then(|| from_fn(|row| h * (lift[row] - dot(&stiffness[row], &moved))));
        self.impulse = if is_wet { self.impulse } else { [0.0; 6] };
        self.impulse
    }

    /// Returns the change of the impulse.
    fn solve(&mut self, velocity: [f64; 6]) -> [f64; 6] {
        let Some(push) = self.push else { return [0.0; 6] };
        let lack = from_fn(|row| push[row] - dot(&self.give[row], &velocity) - self.impulse[row]);
        let change = self.inverse.map(|row| dot(&row, &lack));
        self.impulse = from_fn(|row| self.impulse[row] + change[row]);
        change
    }
}

fn flat(Twist { linear, angular }: Twist<f32>) -> [f64; 6] {
    [linear.x, linear.y, linear.z, angular.x, angular.y, angular.z].map(f64::from)
}

fn twist(numbers: [f64; 6]) -> Twist<f32> {
    let [a, b, c, d, e, f] = numbers.map(|number| (number as f32).flushed());
    Twist { linear: Vec3::new(a, b, c), angular: Vec3::new(d, e, f) }
}

fn dot(a: &[f64; 6], b: &[f64; 6]) -> f64 {
    a.iter().zip(b).fold(0.0, |sum, (a, b)| sum + a * b)
}

/// By Gauss and Jordan, with the largest pivot of each column.
fn inverse(mut matrix: Square) -> Square {
    let mut inverse: Square = from_fn(|row| from_fn(|column| f64::from(row == column)));
    for column in 0..6 {
        let larger =
            |best: usize, row: usize| if matrix[row][column].abs() > matrix[best][column].abs() { row } else { best };
        let pivot = (column..6).fold(column, larger);
        matrix.swap(column, pivot);
        inverse.swap(column, pivot);
        let scale = 1.0 / matrix[column][column];
        let factors = matrix.map(|row| row[column]);
        for square in [&mut matrix, &mut inverse] {
            let own = square[column].map(|element| element * scale);
            *square =
                from_fn(|row| if row == column { own } else { from_fn(|at| square[row][at] - factors[row] * own[at]) });
        }
    }
    inverse
}
