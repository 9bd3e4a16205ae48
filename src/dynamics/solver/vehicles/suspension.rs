//! A wheel's spring, damper and hard stop, which all push along the ground's normal.
//!
//! With `c` the cosine between that normal and the suspension, closing the gap by `δ` compresses the spring by `δ / c`,
//! and a force `F` in the spring carries `F / c`. The spring is implicit: `λ = h (k (x − h v / c) − d v / c) / c`.

use std::f32::consts::TAU;

use super::row::{Pair, Row};
use crate::dynamics::solver::joints::Pass;
use crate::math::Real;
use crate::tolerances::{JOINT_RETURN_SHARE, PUSH_OUT_SPEED};
use crate::vehicle::{Footprint, Suspension, WheelImpulses};

pub(super) struct Strut {
    pub row: Row,
    cosine: f32,
    swallowed: f32,
    travel: f32,
    /// At the start of the tick, and of this substep. It is negative while the wheel is in the air.
    start: f32,
    compression: f32,
    /// In N/m and N·s/m.
    stiffness: f32,
    damping: f32,
    /// For this substep, the spring's impulse is `push − give · v`.
    push: f32,
    give: f32,
}

impl Strut {
    /// `mass` is the part of the chassis's that rests on it.
    pub fn new(row: Row, suspension: &Suspension, mass: f32, footprint: &Footprint, cosine: f32) -> Self {
        let (omega, travel) = (TAU * suspension.frequency, suspension.travel);
        let (stiffness, damping) = (mass * omega * omega, 2.0 * mass * suspension.damping_ratio * omega);
        let (start, swallowed) = (travel - footprint.length, footprint.swallowed);
        Self { row, cosine, swallowed, travel, start, compression: start, stiffness, damping, push: 0.0, give: 0.0 }
    }

    /// How far the hub has risen from the bottom of its travel.
    pub fn rise(&self) -> f32 {
        self.compression.within(0.0, self.travel)
    }

    pub fn reaches_ground(&self) -> bool {
        self.compression >= 0.0
    }

    pub fn follow(&mut self, displacements: &Pair) {
        self.compression = self.start - self.row.along(displacements) / self.cosine;
    }

    /// Begins a substep. Anti-roll bars add a force and a stiffness to the spring's own.
    pub fn wind(&mut self, [force, stiffness]: [f32; 2], substep: f32) {
        let scale = if self.reaches_ground() { substep / self.cosine } else { 0.0 };
        self.push = scale * (self.stiffness * self.rise() + force);
        self.give = scale * ((self.stiffness + stiffness) * substep + self.damping) / self.cosine;
    }

    pub fn solve(&self, impulses: &mut WheelImpulses, velocities: &mut Pair, pass: Pass, substep: f32) {
        let (row, WheelImpulses { spring, stop, .. }) = (&self.row, impulses);
        let lack = self.push - self.give * (row.along(velocities) + self.swallowed) - *spring;
        row.change(spring, (*spring + lack / (1.0 + self.give * row.mobility)).greater(0.0), velocities);

        let room = (self.travel - self.compression) * self.cosine;
        let allowed = match pass {
            _ if room > 0.0 => room / substep,
            Pass::Push => (JOINT_RETURN_SHARE * room / substep).greater(-PUSH_OUT_SPEED),
            Pass::Relax => 0.0,
        };
        let excess = -(row.along(velocities) + self.swallowed + allowed);
        if excess > 0.0 || *stop > 0.0 {
            row.change(stop, (*stop + excess * row.mobility.inverse_or_zero()).greater(0.0), velocities);
        }
    }
}
