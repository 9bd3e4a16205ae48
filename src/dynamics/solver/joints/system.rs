//! All rows of a joint, solved as one block: `K Δλ = −(J v + bias)`, where `K = J M⁻¹ Jᵀ`.
//!
//! The locked rows are factored as `L D Lᵀ`. What that leaves of the other rows is their response *with the locks
//! holding*: for a hinge, the inertia about the pivot and not the centre. Their laws are swept against that.

use super::Pass;
use super::law::LawRow;
use super::pin::Pin;
use crate::dynamics::solver::bodies::{InverseMass, Twist};
use crate::joint::{Gradient, Layout, MAX_AXES};
use crate::math::{Real, Vector};
use crate::tolerances::{
    BRACED_MASS_SCALE, BRACED_RETURN_SHARE, IMMOBILE_SHARE, JOINT_MASS_SCALE, JOINT_REGULARITY, JOINT_RETURN_SHARE,
    STIFFEST_BRACED_SPRING, STIFFEST_LOOSE_SPRING, WIDEST_JOINT_ERROR,
};

/// How a lock or a hard stop gives: `Δλ = −mass_scale · m · (Ċ + bias_rate · C) − (1 − mass_scale) · λ`.
#[derive(Clone, Copy)]
pub(super) struct Stiffness {
    pub substep: f32,
    pub bias_rate: f32,
    pub mass_scale: f32,
    /// The most that a spring's `h² k / m` may be.
    pub stiffest_spring: f32,
}

impl Stiffness {
    /// For joints that are swept one after another.
    pub fn loose(substep: f32) -> Self {
        let bias_rate = JOINT_RETURN_SHARE / substep;
        Self { substep, bias_rate, mass_scale: JOINT_MASS_SCALE, stiffest_spring: STIFFEST_LOOSE_SPRING }
    }

    /// For joints that are solved with their whole tree.
    pub fn braced(substep: f32) -> Self {
        let bias_rate = BRACED_RETURN_SHARE / substep;
        Self { substep, bias_rate, mass_scale: BRACED_MASS_SCALE, stiffest_spring: STIFFEST_BRACED_SPRING }
    }
}

/// One measure of a joint.
#[derive(Clone, Copy)]
pub(super) struct Row<T> {
    pub gradient: Gradient<T>,
    pub value: T,
    /// `λ`, for one substep: that of the lock, or the sum of the laws'.
    pub impulse: T,
    /// Both with the locks before it holding. They are zero if nothing can move it.
    pub mass: T,
    pub inverse_mass: T,
    /// The inverse of the mass that its bodies have along it without turning, or zero. No pose changes that.
    pub straight: T,
    /// About how much of its response is rounding, or zero if nothing can move it.
    pub rounding: T,
    /// `L` against each lock before it, and then the response to each ruled row up to itself.
    factors: [T; MAX_AXES],
}

impl<T: Real> Row<T> {
    pub fn splat(value: T) -> Self {
        let vectors = [Vector::splat(value); 2];
        let gradient = Gradient { linear: vectors, angular: vectors };
        Self {
            gradient,
            value,
            impulse: value,
            mass: value,
            inverse_mass: value,
            straight: value,
            rounding: value,
            factors: [value; MAX_AXES],
        }
    }

    /// What the response would be without the bodies' locks, by moving and by turning, sets the size of its rounding.
    #[inline(always)]
    fn set_response(&mut self, index: usize, response: T, straight: T, turning: T) {
        let size = straight + turning;
        let (moves, least) =
            ((size * size.constant(IMMOBILE_SHARE)).below(response), size * size.constant(JOINT_REGULARITY));
        (self.factors[index], self.straight) = (response + least, straight);
        self.rounding = T::select(moves, least, size.constant(0.0));
    }

    /// The speed that takes a lock's error back.
    #[inline(always)]
    pub fn bias(&self, stiffness: &Stiffness) -> T {
        let widest = self.value.constant(WIDEST_JOINT_ERROR);
        self.value.within(-widest, widest) * widest.constant(stiffness.bias_rate)
    }
}

impl<T: Real> Gradient<T> {
    /// How much the measure changes with this motion of the bodies.
    #[inline(always)]
    pub(super) fn rate(&self, is_angular: bool, [a, b]: &[Twist<T>; 2]) -> T {
        if is_angular {
            self.angular[1].dot(b.angular - a.angular)
        } else {
            self.angular[0].dot(a.angular)
                + self.angular[1].dot(b.angular)
                + (self.linear[0].dot(a.linear) + self.linear[1].dot(b.linear))
        }
    }

    /// Adds what an impulse along the measure gives each body.
    #[inline(always)]
    pub(super) fn add_to(&self, is_angular: bool, impulse: T, sums: &mut [Twist<T>; 2]) {
        for (side, sum) in sums.iter_mut().enumerate() {
            sum.angular += self.angular[side] * impulse;
            if !is_angular {
                sum.linear += self.linear[side] * impulse;
            }
        }
    }
}

/// The rows of a register of joints.
pub(super) struct System<'a, T> {
    pub layout: &'a Layout,
    /// One for each measure that is locked or ruled.
    pub rows: &'a mut [Row<T>],
    pub laws: &'a mut [LawRow<T>],
    /// As in the layout.
    pub locked: usize,
}

impl<T: Real> System<'_, T> {
    /// The same system, given the counts that it has. Where they are constants, the loops over its rows are unrolled.
    #[inline(always)]
    pub fn sized(&mut self, [locked, rows, laws]: [usize; 3]) -> System<'_, T> {
        System { layout: self.layout, rows: &mut self.rows[..rows], laws: &mut self.laws[..laws], locked }
    }

    #[inline(always)]
    pub fn factor(&mut self, masses: &[InverseMass<T>; 2], pin: Option<&Pin<T>>) {
        let (rows, layout, locked) = (&mut *self.rows, self.layout, self.locked);
        let [a, b] = masses;
        let freest = [
            a.linear.max_element(),
            b.linear.max_element(),
            a.angular.diagonal.max_element(),
            b.angular.diagonal.max_element(),
        ];
        if let Some(pin) = pin {
            let (response, straight) = (pin.response(masses), freest[0] + freest[1]);
            let (turning, Vector { x: yz, y: zx, z: xy }) =
                (pin.leverage(0) * freest[2] + pin.leverage(1) * freest[3], response.mixed);
            (rows[1].factors[0], rows[2].factors[0], rows[2].factors[1]) = (xy, zx, yz);
            for (axis, row) in rows[..Pin::<T>::ROWS].iter_mut().enumerate() {
                row.set_response(axis, response.diagonal[axis], straight, turning[axis]);
            }
        }
        for index in skipped(pin)..rows.len() {
            let Gradient { linear, angular } = rows[index].gradient;
            let response = [
                Twist { linear: linear[0].times(a.linear), angular: a.angular * angular[0] },
                Twist { linear: linear[1].times(b.linear), angular: b.angular * angular[1] },
            ];
            if let Some(pin) = pin {
                rows[index].factors[..Pin::<T>::ROWS].copy_from_slice(&pin.rates(&response));
            }
            for other in skipped(pin)..=index {
                rows[index].factors[other] = rows[other].gradient.rate(layout.measures[other].is_angular(), &response);
            }
            let straight = linear[0].length_squared() * freest[0] + linear[1].length_squared() * freest[1];
            let turning = angular[0].length_squared() * freest[2] + angular[1].length_squared() * freest[3];
            let row = &mut rows[index];
            row.set_response(index, row.factors[index], straight, turning);
        }
        for pivot in 0..rows.len() {
            let row = &mut rows[pivot];
            let (least, zero) = (row.rounding, row.value.constant(0.0));
            row.inverse_mass = T::select(zero.below(least), row.factors[pivot].greater(least), zero);
            row.mass = row.inverse_mass.inverse_or_zero();
            if pivot < locked {
                let mass = row.mass;
                for index in (pivot + 1..rows.len()).rev() {
                    let share = rows[index].factors[pivot] * mass;
                    for other in pivot + 1..=index {
                        rows[index].factors[other] = rows[index].factors[other] - share * rows[other].factors[pivot];
                    }
                    rows[index].factors[pivot] = share;
                }
            }
        }
    }

    /// Satisfies all rows at these velocities, and returns the impulse that it takes on each body.
    #[inline(always)]
    pub fn solve(
        &mut self,
        velocities: &[Twist<T>; 2],
        pin: Option<&Pin<T>>,
        pass: Pass,
        stiffness: &Stiffness,
    ) -> [Twist<T>; 2] {
        let zero = velocities[0].linear.x.constant(0.0);
        let (mut speeds, mut changes) = ([zero; MAX_AXES], [zero; MAX_AXES]);
        if let Some(pin) = pin {
            speeds[..Pin::<T>::ROWS].copy_from_slice(&pin.rates(velocities));
        }
        for (index, row) in self.rows.iter().enumerate().skip(skipped(pin)) {
            speeds[index] = row.gradient.rate(self.layout.measures[index].is_angular(), velocities);
        }
        self.hold(&mut speeds, &mut changes, pass, stiffness);
        self.rule(&mut speeds, &mut changes, pass, stiffness);

        for index in (0..self.rows.len()).rev() {
            let (row, change) = (&mut self.rows[index], changes[index]);
            for (lock, factor) in changes[..index.min(self.locked)].iter_mut().zip(&row.factors) {
                *lock = *lock - *factor * change;
            }
            row.impulse = row.impulse + change;
        }
        self.sum(
            zero,
            pin,
            #[inline(always)]
            |index| changes[index],
        )
    }

    /// The locks. In the basis of `L` they are independent, and so is their softness: each gives as its own load
    /// `Lᵀλ` demands, which a long lever does not multiply.
    #[inline(always)]
    fn hold(&self, speeds: &mut [T; MAX_AXES], changes: &mut [T; MAX_AXES], pass: Pass, stiffness: &Stiffness) {
        let (rows, locked, one) = (&*self.rows, self.locked, speeds[0].constant(1.0));
        if pass == Pass::Push {
            for (speed, row) in speeds.iter_mut().zip(&rows[..locked]) {
                *speed = *speed + row.bias(stiffness);
            }
        }
        for (lock, row) in rows[..locked].iter().enumerate() {
            let mut change = -speeds[lock] * row.mass;
            if pass == Pass::Push {
                let mut load = row.impulse;
                for later in &rows[lock + 1..] {
                    load = load + later.factors[lock] * later.impulse;
                }
                change = (change + load) * one.constant(stiffness.mass_scale) - load;
            }
            changes[lock] = change;
            let (rigid, real) = (-speeds[lock], change * row.inverse_mass);
            for later in lock + 1..rows.len() {
                speeds[later] = speeds[later] + rows[later].factors[lock] * if later < locked { rigid } else { real };
            }
        }
    }

    /// The laws, by Gauss–Seidel.
    #[inline(always)]
    fn rule(&mut self, speeds: &mut [T; MAX_AXES], changes: &mut [T; MAX_AXES], pass: Pass, stiffness: &Stiffness) {
        let (rows, layout, locked) = (&*self.rows, self.layout, self.locked);
        for (row, &(law, axis)) in self.laws.iter_mut().zip(&layout.laws) {
            row.aim(law, &rows[usize::from(axis)], pass, stiffness);
        }
        for _ in 0..self.laws.len().min(2) {
            for (law, &(_, axis)) in self.laws.iter_mut().zip(&layout.laws) {
                let axis = usize::from(axis);
                let change = law.solve(speeds[axis], &rows[axis], stiffness.substep);
                changes[axis] = changes[axis] + change;
                for other in locked..rows.len() {
                    speeds[other] = speeds[other] + rows[other.max(axis)].factors[other.min(axis)] * change;
                }
            }
        }
    }

    /// The impulse of all rows on each body.
    #[inline(always)]
    pub fn impulses(&self, zero: T, pin: Option<&Pin<T>>) -> [Twist<T>; 2] {
        self.sum(
            zero,
            pin,
            #[inline(always)]
            |index| self.rows[index].impulse,
        )
    }

    #[inline(always)]
    fn sum(&self, zero: T, pin: Option<&Pin<T>>, impulse: impl Fn(usize) -> T) -> [Twist<T>; 2] {
        let mut sums = match pin {
            Some(pin) => pin.impulses(Vector::new(impulse(0), impulse(1), impulse(2))),
            None => [Twist::splat(zero); 2],
        };
        for (index, row) in self.rows.iter().enumerate().skip(skipped(pin)) {
            row.gradient.add_to(self.layout.measures[index].is_angular(), impulse(index), &mut sums);
        }
        sums
    }
}

/// How many rows a pin stands for. Their gradients are not kept.
#[inline(always)]
pub(super) fn skipped<T: Real>(pin: Option<&Pin<T>>) -> usize {
    if pin.is_some() { Pin::<T>::ROWS } else { 0 }
}
