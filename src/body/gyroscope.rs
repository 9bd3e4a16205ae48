//! The wobble of a spinning body: Euler's equations, `I ω̇ = −ω × I ω`, by the implicit midpoint rule.
//!
//! With the body turned by the Cayley rotation of the midpoint spin, that rule keeps both the energy and the angular
//! momentum in the world. Explicit steps gain energy, and implicit Euler loses it.

use crate::math::{Quat, Quaternion, Real, Symmetric, Vec3, Vector};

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
    let half_step = 0.5 * time / steps as f32 * stretch(angle * angle);

    let (mut spin, mut rotation) = (first, rotation * Quat::from_scaled_axis(first * -time));
    for _ in 0..steps {
        let mut middle = spin;
        for _ in 0..if angle < GENTLE_TURN { 1 } else { 2 } {
            middle -= newton_step(inertia, spin, middle, half_step);
        }
        rotation = (rotation * Quat::from_parts(middle * half_step, 1.0)).normalize();
        spin = middle + (middle - spin);
    }
    (rotation, rotation * with_energy_of(inertia, spin, first))
}

/// One step in the body's frame, whose angle has this `square`. Returns the turn, not yet of unit length, and the spin.
#[inline(always)]
pub(crate) fn wobble<T: Real>(
    inertia: &Symmetric<T>,
    spin: Vector<T>,
    square: T,
    time: f32,
) -> (Quaternion<T>, Vector<T>) {
    let half_step = square.constant(0.5 * time) * stretch(square);
    let middle = spin - newton_step(inertia, spin, spin, half_step);
    (
        Quaternion::from_parts(middle * half_step, square.constant(1.0)),
        with_energy_of(inertia, middle + (middle - spin), spin),
    )
}

/// A Cayley rotation turns by 2 atan(θ/2), so a step is stretched by tan(θ/2) / (θ/2). This takes θ².
#[inline(always)]
fn stretch<T: Real>(square: T) -> T {
    let last = square.constant(1.0 / 120.0) + square * square.constant(17.0 / 20160.0);
    square.constant(1.0) + square * (square.constant(1.0 / 12.0) + square * last)
}

/// What the iterations left of the error must never add up to a gain.
#[inline(always)]
fn with_energy_of<T: Real>(inertia: &Symmetric<T>, spin: Vector<T>, first: Vector<T>) -> Vector<T> {
    spin * (first.dot(*inertia * first) * spin.dot(*inertia * spin).inverse_or_zero()).root()
}

/// `J⁻¹ f` for `f(ω) = I (ω − start) + h ω × I ω`, by Cramer's rule.
#[inline(always)]
fn newton_step<T: Real>(inertia: &Symmetric<T>, start: Vector<T>, spin: Vector<T>, h: T) -> Vector<T> {
    let momentum = *inertia * spin;
    let residual = *inertia * (spin - start) + spin.cross(momentum) * h;
    let (d, m, zero, one) = (inertia.diagonal, inertia.mixed, h.constant(0.0), h.constant(1.0));
    let mut columns = [Vector::new(d.x, m.z, m.y), Vector::new(m.z, d.y, m.x), Vector::new(m.y, m.x, d.z)];
    let axes = [Vector::new(one, zero, zero), Vector::new(zero, one, zero), Vector::new(zero, zero, one)];
    for (column, axis) in columns.iter_mut().zip(axes) {
        *column += (spin.cross(*column) + axis.cross(momentum)) * h;
    }
    let [x, y, z] = columns;
    let across = y.cross(z);
    Vector::new(residual.dot(across), residual.dot(z.cross(x)), residual.dot(x.cross(y)))
        * x.dot(across).inverse_or_zero()
}
