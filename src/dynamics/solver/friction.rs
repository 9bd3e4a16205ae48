//! Friction for a whole manifold: sliding at its centre with `|λ| ≤ μ Σλₙ`, and twisting with `|λ| ≤ μ Σ r λₙ`.
//!
//! The sliding limit is a circle, so friction is the same in every direction, unless a grain makes it an ellipse.

use super::frame::{Frame, Relative};
use crate::math::{Real, Vector};

/// Well over the rounding of a determinant, and far under anything that slows convergence.
const SLACK: f32 = 1e-4;

#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct Friction<T> {
    coefficient: T,
    /// The symmetric 2×2 mass of sliding: its two diagonal elements, then the other.
    mass: [T; 3],
    /// No more than the least mass in any direction.
    least_mass: T,
    twist_mass: T,
    /// Along each tangent.
    slide: [T; 2],
    twist: T,
    /// Whether `extras` holds anything. Neutral ones add zeros and multiply by ones, so skipping them changes no bit.
    is_tuned: bool,
    extras: Extras<T>,
}

/// What only some materials have.
#[derive(Clone, Copy)]
struct Extras<T> {
    /// The relative velocity along each tangent that friction aims for.
    slip: [T; 2],
    /// The friction along the second tangent over that along the first; at most 1.
    ratio: T,
    rolling_resistance: T,
    spinning_resistance: T,
    rolling_mass: T,
    /// About each tangent.
    roll: [T; 2],
}

impl<T: Real> Friction<T> {
    pub fn splat(value: T) -> Self {
        let pair = [value; 2];
        let extras = Extras {
            slip: pair,
            ratio: value,
            rolling_resistance: value,
            spinning_resistance: value,
            rolling_mass: value,
            roll: pair,
        };
        Self {
            coefficient: value,
            mass: [value; 3],
            least_mass: value,
            twist_mass: value,
            slide: pair,
            twist: value,
            is_tuned: false,
            extras,
        }
    }

    /// `slide` and `couple` are the last tick's impulses.
    #[inline(always)]
    pub fn prepare(&mut self, frame: &Frame<T>, coefficient: T, slide: Vector<T>, couple: Vector<T>) {
        let [first, second] = frame.tangents;
        let (along, across) =
            ([frame.coupling(first, first), frame.coupling(second, second)], frame.coupling(first, second));
        // Locks can leave one direction with no give at all, and the matrix with no inverse.
        let slack = (along[0] + along[1]) * across.constant(SLACK);
        let along = [along[0] + slack, along[1] + slack];
        let scale = (along[0] * along[1] - across * across).inverse_or_zero();
        self.coefficient = coefficient;
        self.mass = [along[1] * scale, along[0] * scale, -across * scale];
        self.least_mass = (along[0].greater(along[1]) + across.magnitude()).inverse_or_zero();
        self.twist_mass =
            frame.normal.dot((frame.masses[0].angular + frame.masses[1].angular) * frame.normal).inverse_or_zero();
        (self.slide, self.twist, self.is_tuned) = (on_tangents(frame, slide), couple.dot(frame.normal), false);
    }

    #[inline(always)]
    pub fn tune(
        &mut self,
        frame: &Frame<T>,
        slip: Vector<T>,
        ratio: T,
        [rolling, spinning]: [T; 2],
        rolling_mass: T,
        couple: Vector<T>,
    ) {
        let zero = ratio.constant(0.0);
        let roll = on_tangents(frame, Vector::select(zero.below(rolling), couple, Vector::splat(zero)));
        self.extras = Extras {
            slip: on_tangents(frame, slip),
            ratio,
            rolling_resistance: rolling,
            spinning_resistance: spinning,
            rolling_mass,
            roll,
        };
        self.is_tuned = true;
    }

    /// Keeps this share, 0 or 1, of the last substep's impulse.
    #[inline(always)]
    pub fn keep(&mut self, share: T) {
        (self.slide, self.twist) = ([self.slide[0] * share, self.slide[1] * share], self.twist * share);
    }

    /// The impulse of the last substep.
    #[inline(always)]
    pub fn impulse(&self, frame: &Frame<T>) -> Relative<T> {
        let twist = frame.normal * self.twist;
        let angular = if self.is_tuned { twist + from_tangents(frame, self.extras.roll) } else { twist };
        Relative { linear: from_tangents(frame, self.slide), angular }
    }

    #[inline(always)]
    pub fn solve(&mut self, frame: &Frame<T>, velocity: &Relative<T>, (force, moment): (T, T)) -> Relative<T> {
        let ([x, y], twist, speed) = (self.slide, self.twist, on_tangents(frame, velocity.linear));
        let (mut twist_limit, mut rolling) = (self.coefficient * moment, None);
        if self.is_tuned {
            let Extras { slip, ratio, spinning_resistance, .. } = self.extras;
            self.slide =
                self.slide_within(self.coefficient * force, [speed[0] - slip[0], speed[1] - slip[1]], Some(ratio));
            twist_limit = twist_limit + spinning_resistance * force;
            rolling = Some(self.extras.resist_rolling(on_tangents(frame, velocity.angular), force));
        } else {
            self.slide = self.slide_within(self.coefficient * force, speed, None);
        }
        self.twist = (twist - self.twist_mass * velocity.angular.dot(frame.normal)).within(-twist_limit, twist_limit);
        let mut angular = frame.normal * (self.twist - twist);
        if let Some(change) = rolling {
            angular += from_tangents(frame, change);
        }
        Relative { linear: from_tangents(frame, [self.slide[0] - x, self.slide[1] - y]), angular }
    }

    /// The impulse that stops `speed`, or else the one on the limit that takes the most energy from it.
    #[inline(always)]
    fn slide_within(&self, limit: T, speed: [T; 2], ratio: Option<T>) -> [T; 2] {
        let ([x, y], [xx, yy, xy]) = (self.slide, self.mass);
        let stuck = [x - (xx * speed[0] + xy * speed[1]), y - (xy * speed[0] + yy * speed[1])];
        // An ellipse is a circle along a second axis that is stretched by 1 / ratio.
        let (round_y, round_stuck, round_speed) = match ratio {
            Some(ratio) => (y / ratio, stuck[1] / ratio, speed[1] * ratio),
            None => (y, stuck[1], speed[1]),
        };
        // Cutting `stuck` down to the limit would pull a long body sideways. With one mass for all directions, the
        // impulse settles exactly against the slip.
        let [slip_x, slip_y] =
            within_circle([x - self.least_mass * speed[0], round_y - self.least_mass * round_speed], limit);
        let slip_y = if let Some(ratio) = ratio { slip_y * ratio } else { slip_y };
        let holds = (stuck[0] * stuck[0] + round_stuck * round_stuck).below(limit * limit);
        [T::select(holds, stuck[0], slip_x), T::select(holds, stuck[1], slip_y)]
    }
}

impl<T: Real> Extras<T> {
    /// Returns the change of the impulse.
    #[inline(always)]
    fn resist_rolling(&mut self, spin: [T; 2], force: T) -> [T; 2] {
        let [x, y] = self.roll;
        self.roll = within_circle(
            [x - self.rolling_mass * spin[0], y - self.rolling_mass * spin[1]],
            self.rolling_resistance * force,
        );
        // A tiny impulse passes even a limit of zero, and a lane without resistance must get none at all.
        let (zero, resists) = (force.constant(0.0), force.constant(0.0).below(self.rolling_resistance));
        self.roll = [T::select(resists, self.roll[0], zero), T::select(resists, self.roll[1], zero)];
        [self.roll[0] - x, self.roll[1] - y]
    }
}

#[inline(always)]
fn within_circle<T: Real>([x, y]: [T; 2], radius: T) -> [T; 2] {
    let size = (x * x + y * y).root();
    let share = T::select(radius.below(size), radius / size, size.constant(1.0));
    [x * share, y * share]
}

#[inline(always)]
fn on_tangents<T: Real>(frame: &Frame<T>, vector: Vector<T>) -> [T; 2] {
    [vector.dot(frame.tangents[0]), vector.dot(frame.tangents[1])]
}

#[inline(always)]
fn from_tangents<T: Real>(frame: &Frame<T>, [first, second]: [T; 2]) -> Vector<T> {
    frame.tangents[0] * first + frame.tangents[1] * second
}
