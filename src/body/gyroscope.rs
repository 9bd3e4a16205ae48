//! The wobble of a spinning body: Euler's equations, `I ω̇ = −ω × I ω`, by the implicit midpoint rule.
//!
//! With the body turned by the Cayley rotation of the midpoint spin, that rule keeps both the energy and the angular
//! momentum in the world. Explicit steps gain energy, and implicit Euler loses it.

use crate::lanes::Lanes;
use crate::math::{Quaternion, Real, Symmetric, Vector, quick};

/// The turn of one step, in radians, up to which Newton's method converges from the spin at its start.
const WIDEST_STEP: f32 = 0.5;
/// Under this turn in a tick, in radians, the wobble is lost in rounding.
const LEAST_TURN: f32 = 1e-3;
/// Five turns in a tick. Nobody can see a faster body wobble.
const MOST_STEPS: f32 = 64.0;

/// Corrects the bodies of a mask, which have turned steadily at `spin` for `time`. Returns their true rotations and
/// spins, in the world.
///
/// The spin is read in the frame `attitude`, where the solver found it. Read at the end of a turn that an impact has
/// bent, a needle's easy spin about its own axis would become a tumble with many times the energy.
#[inline(always)]
pub(crate) fn precess<L: Lanes>(
    inertia: &Symmetric<L>,
    [rotation, attitude]: [Quaternion<L>; 2],
    spin: Vector<L>,
    time: f32,
    mask: L::Mask,
) -> (Quaternion<L>, Vector<L>) {
    let (turn, one) = (spin.length() * spin.x.constant(time), spin.x.constant(1.0));
    let turns = mask & one.constant(LEAST_TURN).below(turn);
    if !L::any(turns) {
        return (rotation, spin);
    }
    // A body that would take too many steps keeps its spin in its own frame.
    let wobbles = turns & turn.below(one.constant(WIDEST_STEP * MOST_STEPS));
    let mut left = quick::nearest_whole(turn * one.constant(1.0 / WIDEST_STEP) + one.constant(0.5)).greater(one);
    let share = one / left;
    let half_step = one.constant(0.5 * time) * share * stretch(turn * share * (turn * share));

    let first = attitude.inverse() * spin;
    let (mut own, mut turned) = (first, rotation * quick::rotation(first * one.constant(-time)));
    let mut goes_on = wobbles;
    while L::any(goes_on) {
        let mut middle = own;
        for _ in 0..2 {
            middle -= newton_step(inertia, own, middle, half_step);
        }
        let next = (turned * Quaternion::from_parts(middle * half_step, one)).normalize();
        (turned, own) =
            (Quaternion::select(goes_on, next, turned), Vector::select(goes_on, middle + (middle - own), own));
        left = left - one;
        goes_on = goes_on & one.constant(0.0).below(left);
    }
    let turned = Quaternion::select(wobbles, turned, rotation);
    (turned, Vector::select(turns, turned * with_energy_of(inertia, own, first), spin))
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
