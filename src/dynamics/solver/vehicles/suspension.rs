//! A wheel's spring, damper and hard stop, which all push along the ground's normal.
//!
//! With `c` the cosine between that normal and the suspension, closing the gap by `δ` compresses the spring by `δ / c`,
//! and a force `F` in the spring carries `F / c`. The spring is implicit: `λ = h (k (x − h v / c) − d v / c) / c`.

use std::f32::consts::TAU;

use super::row::{Pair, Row};
use crate::dynamics::solver::joints::Pass;
use crate::lanes::Lanes;
use crate::tolerances::{JOINT_RETURN_SHARE, PUSH_OUT_SPEED};
use crate::vehicle::Suspension;

pub(super) struct Strut<L> {
    row: Row<L>,
    cosine: L,
    swallowed: L,
    travel: L,
    /// At the start of the tick, and of this substep. It is negative while the wheel is in the air.
    start: L,
    pub compression: L,
    /// In N/m and N·s/m.
    stiffness: L,
    damping: L,
    /// For this substep, the spring's impulse is `push − give · v`.
    push: L,
    give: L,
    /// The impulses of the spring and of the hard stop.
    pub spring: L,
    pub stop: L,
}

impl<L: Lanes> Strut<L> {
    /// `mass` is the part of the chassis's that rests on it. The next two are as in a footprint.
    #[inline(always)]
    pub fn new(
        row: Row<L>,
        suspension: &Suspension,
        [mass, length, swallowed, cosine]: [L; 4],
        [spring, stop]: [L; 2],
    ) -> Self {
        let (omega, travel) = (TAU * suspension.frequency, mass.constant(suspension.travel));
        let stiffness = mass * mass.constant(omega * omega);
        let damping = mass * mass.constant(2.0 * suspension.damping_ratio * omega);
        let (start, zero) = (travel - length, mass.constant(0.0));
        Self {
            row,
            cosine,
            swallowed,
            travel,
            start,
            compression: start,
            stiffness,
            damping,
            push: zero,
            give: zero,
            spring,
            stop,
        }
    }

    /// How far the hub has risen from the bottom of its travel.
    #[inline(always)]
    pub fn rise(&self) -> L {
        self.compression.within(self.travel.constant(0.0), self.travel)
    }

    /// All of its impulse.
    #[inline(always)]
    pub fn load(&self) -> L {
        self.spring + self.stop
    }

    #[inline(always)]
    pub fn follow(&mut self, displacements: &Pair<L>) {
        self.compression = self.start - self.row.along(displacements) / self.cosine;
    }

    /// Begins a substep. Anti-roll bars add a force and a stiffness to the spring's own.
    #[inline(always)]
    pub fn warm_start(&mut self, [force, stiffness]: [L; 2], velocities: &mut Pair<L>, substep: L) {
        let zero = substep.constant(0.0);
        let scale = L::select(self.compression.below(zero), zero, substep / self.cosine);
        self.push = scale * (self.stiffness * self.rise() + force);
        self.give = scale * ((self.stiffness + stiffness) * substep + self.damping) / self.cosine;
        self.row.apply(self.load(), velocities);
    }

    #[inline(always)]
    pub fn solve(&mut self, velocities: &mut Pair<L>, pass: Pass, substep: L) {
        let (row, zero) = (&self.row, substep.constant(0.0));
        let lack = self.push - self.give * (row.along(velocities) + self.swallowed) - self.spring;
        let spring = self.spring + lack / (zero.constant(1.0) + self.give * row.mobility);
        row.change(&mut self.spring, spring.greater(zero), velocities);

        let closing = (self.travel - self.compression) * self.cosine / substep;
        let back = match pass {
            Pass::Push => (zero.constant(JOINT_RETURN_SHARE) * closing).greater(zero.constant(-PUSH_OUT_SPEED)),
            Pass::Relax => zero,
        };
        let excess = -(row.along(velocities) + self.swallowed + L::select(zero.below(closing), closing, back));
        if L::any(zero.below(excess) | zero.below(self.stop)) {
            let stop = self.stop + excess * row.mobility.inverse_or_zero();
            row.change(&mut self.stop, stop.greater(zero), velocities);
        }
    }
}
