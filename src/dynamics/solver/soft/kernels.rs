//! The constraints among particles, and against what they cannot move, in lanes.
//!
//! Each moves its particles by `Δx = −w ∇C · C / (Σ w |∇C|² + softness)`, where the softness is the compliance over the
//! square of the step.

use super::Clock;
use super::surroundings::Rests;
use crate::dynamics::solver::bodies::{Aligned, join, split};
use crate::lanes::Lanes;
use crate::math::Vector;
use crate::soft::Batch;

#[derive(Clone, Copy)]
struct Particle<L> {
    start: Vector<L>,
    inverse_mass: L,
    moved: Vector<L>,
}

impl<L: Lanes> Particle<L> {
    #[inline(always)]
    fn read(zero: L, rows: &[Aligned], lanes: &[u32]) -> Self {
        let lanes = &lanes[..L::WIDTH];
        let (both, inverse_mass) = split(zero.gather(
            #[inline(always)]
            |lane| rows[lanes[lane] as usize].0,
        ));
        Self { start: both.linear, inverse_mass, moved: both.angular }
    }

    /// Writes it back after a push.
    #[inline(always)]
    fn push(self, push: Vector<L>, rows: &mut [Aligned], lanes: &[u32]) {
        let lanes = &lanes[..L::WIDTH];
        L::scatter(
            join(self.start, self.inverse_mass, self.moved + push * self.inverse_mass, self.inverse_mass),
            #[inline(always)]
            |lane, row| rows[lanes[lane] as usize].0 = row,
        );
    }

    #[inline(always)]
    fn beyond(&self, other: &Self) -> Vector<L> {
        (self.start - other.start) + (self.moved - other.moved)
    }
}

/// Runs a kernel on each register's worth of some batches. It gets each role's particles, and reads each number.
macro_rules! each_register {
    ($zero:ident, $batches:ident, $is_back:expr, |$lanes:ident, $number:ident| $kernel:block) => {
        $zero.vectorize(
            #[inline(always)]
            || {
                for place in 0..$batches.len() {
                    let batch = &$batches[if $is_back { $batches.len() - 1 - place } else { place }];
                    for first in (0..batch.count).step_by(L::WIDTH) {
                        let $lanes = |role: usize| &batch.particles[role][first..];
                        let $number = |index: usize| $zero.read(&batch.numbers[index][first..]);
                        $kernel
                    }
                }
            },
        )
    };
}

/// `C = |a − b| − length`.
#[inline(never)]
pub(super) fn keep_lengths<L: Lanes>(
    zero: L,
    rows: &mut [Aligned],
    batches: &[Batch<2, 1>],
    softness: f32,
    is_back: bool,
) {
    each_register!(zero, batches, is_back, |lanes, number| {
        let (a, b) = (Particle::read(zero, rows, lanes(0)), Particle::read(zero, rows, lanes(1)));
        let apart = a.beyond(&b);
        let (length, ease) = (apart.length(), a.inverse_mass + b.inverse_mass + zero.constant(softness));
        let push = apart * ((number(0) - length) * (length * ease).inverse_or_zero());
        a.push(push, rows, lanes(0));
        b.push(-push, rows, lanes(1));
    });
}

/// The same where it is positive, against a particle that is pinned.
#[inline(never)]
pub(super) fn keep_tethers<L: Lanes>(zero: L, rows: &mut [Aligned], batches: &[Batch<2, 1>]) {
    each_register!(zero, batches, false, |lanes, number| {
        let (free, pinned) = (Particle::read(zero, rows, lanes(0)), Particle::read(zero, rows, lanes(1)));
        let apart = free.beyond(&pinned);
        let length = apart.length();
        free.push(
            apart * ((number(0) - length).lesser(zero) * (length * free.inverse_mass).inverse_or_zero()),
            rows,
            lanes(0),
        );
    });
}

#[inline(always)]
fn read_four<'a, L: Lanes>(zero: L, rows: &[Aligned], lanes: impl Fn(usize) -> &'a [u32]) -> [Particle<L>; 4] {
    let mut four = [Particle::read(zero, rows, lanes(0)); 4];
    for (role, particle) in four.iter_mut().enumerate().skip(1) {
        *particle = Particle::read(zero, rows, lanes(role));
    }
    four
}

/// Solves a constraint on four particles from its error and its gradients.
#[inline(always)]
fn push_four<'a, L: Lanes>(
    rows: &mut [Aligned],
    lanes: impl Fn(usize) -> &'a [u32],
    (four, gradients): (&[Particle<L>; 4], [Vector<L>; 4]),
    [error, mut ease]: [L; 2],
) {
    for role in 0..4 {
        ease = ease + four[role].inverse_mass * gradients[role].length_squared();
    }
    let scale = -error * ease.inverse_or_zero();
    for role in 0..4 {
        four[role].push(gradients[role] * scale, rows, lanes(role));
    }
}

/// `C = |Σ weight · x| − angle`.
#[inline(never)]
pub(super) fn keep_folds<L: Lanes>(
    zero: L,
    rows: &mut [Aligned],
    batches: &[Batch<4, 5>],
    softness: f32,
    is_back: bool,
) {
    each_register!(zero, batches, is_back, |lanes, number| {
        let four @ [a, b, c, d] = read_four(zero, rows, lanes);
        let sum = b.beyond(&a) * number(1) + c.beyond(&a) * number(2) + d.beyond(&a) * number(3);
        let (angle, way) = (sum.length(), sum * sum.length().inverse_or_zero());
        let gradients = [way * number(0), way * number(1), way * number(2), way * number(3)];
        push_four(rows, lanes, (&four, gradients), [angle - number(4), zero.constant(softness)]);
    });
}

/// `C = V − volume`, with a compliance of the volume over the bulk modulus.
#[inline(never)]
pub(super) fn keep_volumes<L: Lanes>(
    zero: L,
    rows: &mut [Aligned],
    batches: &[Batch<4, 1>],
    softness: f32,
    is_back: bool,
) {
    each_register!(zero, batches, is_back, |lanes, number| {
        let (four @ [a, b, c, d], sixth) = (read_four(zero, rows, lanes), zero.constant(1.0 / 6.0));
        let (b, c, d) = (b.beyond(&a), c.beyond(&a), d.beyond(&a));
        let (by_b, by_c, by_d) = (c.cross(d) * sixth, d.cross(b) * sixth, b.cross(c) * sixth);
        let softness = number(0).magnitude() * zero.constant(softness);
        push_four(rows, lanes, (&four, [-(by_b + by_c + by_d), by_b, by_c, by_d]), [by_d.dot(d) - number(0), softness]);
    });
}

/// Keeps particles in front of planes. Friction takes back their slip in this step, up to its share of that push.
#[inline(never)]
pub(super) fn keep_out<L: Lanes>(zero: L, rows: &mut [Aligned], lasts: &[Aligned], batches: &[Rests], clock: Clock) {
    each_register!(zero, batches, false, |lanes, number| {
        let (particle, last) = (Particle::read(zero, rows, lanes(0)), Particle::read(zero, lasts, lanes(0)).moved);
        let normal = Vector::new(number(0), number(1), number(2));
        let depth =
            (number(4) * zero.constant(clock.done) - clock.eased(number(3)) - normal.dot(particle.moved)).greater(zero);
        let slip = particle.moved - last - Vector::new(number(5), number(6), number(7)) * zero.constant(clock.share);
        let slip = slip - normal * normal.dot(slip);
        let held = (number(8) * depth * slip.length().inverse_or_zero()).lesser(zero.constant(1.0));
        particle.push((normal * depth - slip * held) * particle.inverse_mass.inverse_or_zero(), rows, lanes(0));
    });
}
