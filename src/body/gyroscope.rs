//! The wobble of a spinning body: Euler's equations, `I ω̇ = −ω × I ω`, by the implicit midpoint rule.
//!
//! With the body turned by the Cayley rotation of the midpoint spin, that rule keeps both the energy and the angular
//! momentum in the world. Explicit steps gain energy, and implicit Euler loses it.

use crate::math::{Quat, Real, Symmetric, Vec3};

/// The turn of one step, in radians, up to which Newton's method converges from the spin at its start.
const WIDEST_STEP: f32 = 0.5;
/// Under this turn in a tick, in radians, the wobble is lost in rounding.
const LEAST_TURN: f32 = 1e-3;
/// Under this turn, in radians, one iteration is exact to rounding.
const GENTLE_TURN: f32 = 0.03;
const MOST_STEPS: f32 = 64.0;

/// Corrects a body that has turned steadily at `spin` for `time`. Returns its true rotation and spin, in the world.
///
/// The spin is read in the frame `attitude`, where the solver found it. Read at the end of a turn that an impact has
/// bent, a needle's easy spin about its own axis would become a tumble with many times the energy.
#[inline]
pub(super) fn precess(inertia: &Symmetric<f32>, rotation: Quat, attitude: Quat, spin: Vec3, time: f32) -> (Quat, Vec3) {
    let turn = spin.length() * time;
    if turn < LEAST_TURN {
        return (rotation, spin);
    }
    let first = attitude.inverse() * spin;
    if turn >= WIDEST_STEP * MOST_STEPS {
        return (rotation, rotation * first);
    }
    let steps = (turn / WIDEST_STEP) as u32 + 1;
    let angle = turn / steps as f32;
    // A Cayley rotation turns by 2 atan(θ/2), so the step is stretched by tan(θ/2) / (θ/2).
    let square = angle * angle;
    let half_step =
        0.5 * time / steps as f32 * (1.0 + square * (1.0 / 12.0 + square * (1.0 / 120.0 + square * (17.0 / 20160.0))));

    let (mut spin, mut rotation) = (first, rotation * Quat::from_scaled_axis(first * -time));
    for _ in 0..steps {
        let mut middle = spin;
        for _ in 0..if angle < GENTLE_TURN { 1 } else { 2 } {
            middle -= newton_step(inertia, spin, middle, half_step);
        }
        rotation = (rotation * Quat::from_parts(middle * half_step, 1.0)).normalize();
        spin = middle + (middle - spin);
    }
    // What the iterations left of the error must never add up to a gain.
    let energy = |spin: Vec3| spin.dot(*inertia * spin);
    (rotation, rotation * (spin * (energy(first) * energy(spin).inverse_or_zero()).root()))
}

/// `J⁻¹ f` for `f(ω) = I (ω − start) + h ω × I ω`, by Cramer's rule.
#[inline(always)]
fn newton_step(inertia: &Symmetric<f32>, start: Vec3, spin: Vec3, h: f32) -> Vec3 {
    let momentum = *inertia * spin;
    let residual = *inertia * (spin - start) + spin.cross(momentum) * h;
    let column = |axis: Vec3, along: Vec3| along + (spin.cross(along) + axis.cross(momentum)) * h;
    let (d, m) = (inertia.diagonal, inertia.mixed);
    let x = column(Vec3::X, Vec3::new(d.x, m.z, m.y));
    let y = column(Vec3::Y, Vec3::new(m.z, d.y, m.x));
    let z = column(Vec3::Z, Vec3::new(m.y, m.x, d.z));
    let across = y.cross(z);
    Vec3::new(residual.dot(across), residual.dot(z.cross(x)), residual.dot(x.cross(y)))
        * x.dot(across).inverse_or_zero()
}
