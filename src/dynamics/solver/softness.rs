//! A constraint as a damped spring, integrated implicitly. See Erin Catto, "Solver2D" (2024).

use std::f32::consts::TAU;

use crate::math::Real;
use crate::tolerances::{CONTACT_CYCLES_PER_SUBSTEP, CONTACT_DAMPING_RATIO, CONTACT_HERTZ};

/// The coefficients in `Δλ = −mass_scale · m · (Ċ + bias_rate · C) − (1 − mass_scale) · λ`.
#[derive(Clone, Copy)]
pub(super) struct Softness<T> {
    pub bias_rate: T,
    pub mass_scale: T,
}

impl<T: Real> Softness<T> {
    /// The softness of contacts that are `stiffening` times as stiff as the usual, in hertz.
    #[inline(always)]
    pub fn of_contact(stiffening: T, substep: f32) -> Self {
        let hertz = CONTACT_HERTZ.lesser(CONTACT_CYCLES_PER_SUBSTEP / substep);
        let omega = stiffening * stiffening.constant(TAU * hertz);
        let omega_h = omega * omega.constant(substep);
        let damping = omega.constant(2.0 * CONTACT_DAMPING_RATIO) + omega_h;
        let spring = omega_h * damping;
        Self { bias_rate: omega / damping, mass_scale: spring / (spring + omega.constant(1.0)) }
    }
}
