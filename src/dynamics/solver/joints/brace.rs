//! Solves all joints of a tree at once and exactly, in time that is linear in their number. Each lane is a whole tree.
//!
//! Sweeps pass a load on through a light body only at the pace that its own mass allows, so a heavy weight stretches a
//! light chain. Here the joints are eliminated from the leaves to the root, as in David Baraff's "Linear-time dynamics
//! using Lagrange multipliers" (1996). Each leaves its parent harder to move: `W ← W − W Jᵀ K⁻¹ J W`.
//!
//! A sweep comes first, and shows which laws are acting. Those join the locks. Any that would then pass its bound is
//! left at that bound, and the tree is solved again.

use super::Pass;
use super::mechanism::Bone;
use super::system::{Stiffness, System};
use crate::dynamics::solver::bodies::{InverseMass, Twist};
use crate::joint::{Gradient, MAX_AXES};
use crate::math::{Real, Vector};
use crate::tolerances::BRACED_GIVE;

/// A twist or an impulse, as six numbers.
type Six<T> = [T; 6];

/// One body of a tree.
#[derive(Clone, Copy)]
pub(super) struct Node<T> {
    pub velocity: Twist<T>,
    pub mass: InverseMass<T>,
    /// `W`: its inverse mass with the joints that have been eliminated so far holding.
    response: [Six<T>; 6],
    /// What those joints add to its velocity by themselves.
    drift: Six<T>,
    /// What the joints that have been solved so far give it.
    impulse: Six<T>,
}

/// One row of a tree.
#[derive(Clone, Copy)]
pub(super) struct Pivot<T> {
    /// The row asks for `Δλ = firmness · (goal − Δu)`, where `u` is its speed. It is left out if that is zero.
    firmness: T,
    goal: T,
    mass: T,
    /// `L`, against the rows before it in its joint.
    factors: [T; MAX_AXES],
    /// `L⁻¹ J W`, on the parent.
    effect: Six<T>,
    /// `Δλ`, or on the way to the root what is left of the goal.
    pub change: T,
}

impl<T: Real> Pivot<T> {
    pub fn splat(value: T) -> Self {
        Self {
            firmness: value,
            goal: value,
            mass: value,
            factors: [value; MAX_AXES],
            effect: [value; 6],
            change: value,
        }
    }
}

impl<T: Real> Node<T> {
    pub fn splat(value: T) -> Self {
        let (velocity, mass) = (Twist::splat(value), InverseMass::splat(value));
        Self { velocity, mass, response: [[value; 6]; 6], drift: [value; 6], impulse: [value; 6] }
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        let (InverseMass { linear, angular }, zero) = (self.mass, self.velocity.linear.x.constant(0.0));
        let (d, m) = (angular.diagonal, angular.mixed);
        self.response = [
            [linear.x, zero, zero, zero, zero, zero],
            [zero, linear.y, zero, zero, zero, zero],
            [zero, zero, linear.z, zero, zero, zero],
            [zero, zero, zero, d.x, m.z, m.y],
            [zero, zero, zero, m.z, d.y, m.x],
            [zero, zero, zero, m.y, m.x, d.z],
        ];
        (self.drift, self.impulse) = ([zero; 6], [zero; 6]);
    }

    /// Its velocity with the solution applied.
    #[inline(always)]
    pub fn solved(&self) -> Twist<T> {
        let [a, b, c, d, e, f] = self.impulse;
        self.mass.pushed(&self.velocity, &Twist { linear: Vector::new(a, b, c), angular: Vector::new(d, e, f) })
    }

    #[inline(always)]
    fn respond(&self, impulse: &Six<T>) -> Six<T> {
        let mut velocity = *impulse;
        for (speed, row) in velocity.iter_mut().zip(&self.response) {
            *speed = dot(row, impulse);
        }
        velocity
    }
}

/// One joint of a tree, with its bodies in the joint's own order.
pub(super) struct Limb<'a, T> {
    pub system: System<'a, T>,
    pub pivots: &'a mut [Pivot<T>],
    pub nodes: [&'a mut Node<T>; 2],
    pub bone: Bone,
}

impl<T: Real> Limb<'_, T> {
    #[inline(always)]
    fn sides(&self) -> (usize, usize) {
        let child = usize::from(self.bone.child_side & 1);
        (child, 1 - child)
    }

    /// Says what each row asks for. Laws ask nothing in the lanes that have `given_up` on them.
    #[inline(always)]
    pub fn ask(&mut self, pass: Pass, stiffness: &Stiffness, given_up: T::Mask) {
        let (System { layout, rows, laws, .. }, velocities) =
            (&mut self.system, [self.nodes[0].velocity, self.nodes[1].velocity]);
        for (index, (row, pivot)) in rows.iter().zip(&mut *self.pivots).enumerate() {
            let speed = row.gradient.rate(layout.measures[index].is_angular(), &velocities);
            let (zero, give) = (speed.constant(0.0), row.rounding * speed.constant(BRACED_GIVE));
            (pivot.firmness, pivot.goal) = (zero, zero);
            if index < layout.locked {
                let bias = if pass == Pass::Push { row.bias(stiffness) + give * row.impulse } else { zero };
                (pivot.firmness, pivot.goal) = (give.inverse_or_zero(), -(speed + bias));
                continue;
            }
            for (law, &(kind, axis)) in laws.iter_mut().zip(&layout.laws) {
                if usize::from(axis) == index {
                    let (change, firmness) = law.linearise(kind, speed, row, give, given_up, stiffness.substep);
                    (pivot.goal, pivot.firmness) = (pivot.goal + change, pivot.firmness + firmness);
                }
            }
            pivot.goal = pivot.goal * pivot.firmness.inverse_or_zero();
        }
    }

    /// Folds the joint and its child into the parent.
    #[inline(always)]
    pub fn eliminate(&mut self) {
        let ((child, parent), rows, pivots) = (self.sides(), &*self.system.rows, &mut *self.pivots);
        for (index, (row, pivot)) in rows.iter().zip(&mut *pivots).enumerate() {
            let on_child = self.nodes[child].respond(&six(&row.gradient, child));
            pivot.effect = self.nodes[parent].respond(&six(&row.gradient, parent));
            for (factor, other) in pivot.factors.iter_mut().zip(&rows[..=index]) {
                *factor =
                    dot(&six(&other.gradient, child), &on_child) + dot(&six(&other.gradient, parent), &pivot.effect);
            }
            pivot.change = pivot.goal
                - (dot(&six(&row.gradient, child), &self.nodes[child].drift)
                    + dot(&six(&row.gradient, parent), &self.nodes[parent].drift));
        }
        for first in 0..pivots.len() {
            let Pivot { firmness, effect, change, .. } = pivots[first];
            let response = pivots[first].factors[first].greater(firmness.constant(0.0));
            let mass = firmness / (firmness.constant(1.0) + firmness * response);
            pivots[first].mass = mass;
            for index in (first + 1..pivots.len()).rev() {
                let share = pivots[index].factors[first] * mass;
                for other in first + 1..=index {
                    pivots[index].factors[other] = pivots[index].factors[other] - share * pivots[other].factors[first];
                }
                let pivot = &mut pivots[index];
                (pivot.factors[first], pivot.change) = (share, pivot.change - share * change);
                add(&mut pivot.effect, &effect, -share);
            }
            let Node { response, drift, .. } = &mut *self.nodes[parent];
            add(drift, &effect, mass * change);
            for (row, along) in response.iter_mut().zip(effect) {
                add(row, &effect, -along * mass);
            }
        }
    }

    /// Finds the joint's impulses, now that all else that acts on its parent is known.
    #[inline(always)]
    pub fn substitute(&mut self) {
        let ((_, parent), pivots) = (self.sides(), &mut *self.pivots);
        for pivot in &mut *pivots {
            pivot.change = pivot.mass * (pivot.change - dot(&pivot.effect, &self.nodes[parent].impulse));
        }
        for (index, row) in self.system.rows.iter().enumerate().rev() {
            let change = pivots[index].change;
            for earlier in 0..index {
                pivots[earlier].change = pivots[earlier].change - pivots[index].factors[earlier] * change;
            }
            for (side, node) in self.nodes.iter_mut().enumerate() {
                add(&mut node.impulse, &six(&row.gradient, side), change);
            }
        }
    }

    /// Shares each row's change among its laws. One that would pass a bound is taken to it at once, and then this
    /// returns the lane.
    #[inline(always)]
    pub fn check_bounds(&mut self, mut is_wrong: T::Mask, substep: f32) -> T::Mask {
        let System { layout, rows, laws, .. } = &mut self.system;
        // What the laws take before they share the rest adds up to zero, but for a rounding that must not be kept.
        let mut taken = [self.nodes[0].drift[0].constant(0.0); MAX_AXES];
        for (law, &(_, axis)) in laws.iter_mut().zip(&layout.laws) {
            taken[usize::from(axis)] = taken[usize::from(axis)] + law.meet(self.pivots[usize::from(axis)].goal);
        }
        for (law, &(kind, axis)) in laws.iter_mut().zip(&layout.laws) {
            let (row, pivot) = (&mut rows[usize::from(axis)], &self.pivots[usize::from(axis)]);
            let shortfall = (pivot.change - taken[usize::from(axis)]) * pivot.firmness.inverse_or_zero();
            let (passes, change) = law.share(kind, shortfall, substep);
            let mut impulses = [Twist::splat(change.constant(0.0)); 2];
            row.gradient.add_to(false, change, &mut impulses);
            for (node, impulse) in self.nodes.iter_mut().zip(&impulses) {
                node.velocity = node.mass.pushed(&node.velocity, impulse);
            }
            (row.impulse, is_wrong) = (row.impulse + change, is_wrong | passes);
        }
        is_wrong
    }

    /// Adds the solution to the joint's impulses.
    #[inline(always)]
    pub fn accept(&mut self) {
        for (row, pivot) in self.system.rows.iter_mut().zip(&*self.pivots) {
            row.impulse = row.impulse + pivot.change;
        }
        for law in &mut *self.system.laws {
            law.accept();
        }
    }
}

#[inline(always)]
fn six<T: Real>(gradient: &Gradient<T>, side: usize) -> Six<T> {
    let (linear, angular) = (gradient.linear[side], gradient.angular[side]);
    [linear.x, linear.y, linear.z, angular.x, angular.y, angular.z]
}

#[inline(always)]
fn dot<T: Real>(a: &Six<T>, b: &Six<T>) -> T {
    (a[0] * b[0] + a[1] * b[1] + a[2] * b[2]) + (a[3] * b[3] + a[4] * b[4] + a[5] * b[5])
}

#[inline(always)]
fn add<T: Real>(sum: &mut Six<T>, term: &Six<T>, scale: T) {
    for (sum, &term) in sum.iter_mut().zip(term) {
        *sum = *sum + term * scale;
    }
}
