//! Friction for a whole manifold: sliding at its centre with `|λ| ≤ μ Σλₙ`, and twisting with `|λ| ≤ μ Σ r λₙ`.
//!
//! The sliding limit is a circle, so friction is the same in every direction.

use super::frame::{Frame, Relative};
use crate::math::{Real, Vector};

#[derive(Clone, Copy)]
pub(super) struct Friction<T> {
    coefficient: T,
    /// The symmetric 2×2 mass of sliding: its two diagonal elements, then the other.
    mass: [T; 3],
    /// No more than the least mass in any direction.
    least_mass: T,
    twist_mass: T,
    /// Along each tangent.
    slide: [T; 2],
    pub twist: T,
}

impl<T: Real> Friction<T> {
    pub fn splat(value: T) -> Self {
        Self {
            coefficient: value,
            mass: [value; 3],
            least_mass: value,
            twist_mass: value,
            slide: [value; 2],
            twist: value,
        }
    }

    #[inline(always)]
    pub fn new(frame: &Frame<T>, coefficient: T, slide: Vector<T>, twist: T) -> Self {
        let [first, second] = frame.tangents;
        let along = [
            frame.inverse_mass() + frame.coupling(first, first),
            frame.inverse_mass() + frame.coupling(second, second),
        ];
        let across = frame.coupling(first, second);
        let scale = (along[0] * along[1] - across * across).inverse_or_zero();
        Self {
            coefficient,
            mass: [along[1] * scale, along[0] * scale, -across * scale],
            least_mass: (along[0].greater(along[1]) + across.magnitude()).inverse_or_zero(),
            twist_mass: frame
                .normal
                .dot((frame.masses[0].angular + frame.masses[1].angular) * frame.normal)
                .inverse_or_zero(),
            slide: [slide.dot(first), slide.dot(second)],
            twist,
        }
    }

    /// The impulse of the last substep.
    #[inline(always)]
    pub fn impulse(&self, frame: &Frame<T>) -> Relative<T> {
        in_world(frame, self.slide, self.twist)
    }

    #[inline(always)]
    pub fn solve(&mut self, frame: &Frame<T>, velocity: &Relative<T>, (force, moment): (T, T)) -> Relative<T> {
        let speed = [velocity.linear.dot(frame.tangents[0]), velocity.linear.dot(frame.tangents[1])];
        let ([x, y], [xx, yy, xy], limit) = (self.slide, self.mass, self.coefficient * force);
        let stuck = [x - (xx * speed[0] + xy * speed[1]), y - (xy * speed[0] + yy * speed[1])];
        // Cutting `stuck` down to the limit would pull a long body sideways. With one mass for all directions, the
        // impulse settles exactly against the slip.
        let slipping = [x - self.least_mass * speed[0], y - self.least_mass * speed[1]];
        let size = (slipping[0] * slipping[0] + slipping[1] * slipping[1]).root();
        let share = T::select(limit.below(size), limit / size, size.constant(1.0));
        let holds = (stuck[0] * stuck[0] + stuck[1] * stuck[1]).below(limit * limit);
        self.slide = [T::select(holds, stuck[0], slipping[0] * share), T::select(holds, stuck[1], slipping[1] * share)];

        let (twist, limit) = (self.twist, self.coefficient * moment);
        self.twist = (twist - self.twist_mass * velocity.angular.dot(frame.normal)).within(-limit, limit);
        in_world(frame, [self.slide[0] - x, self.slide[1] - y], self.twist - twist)
    }
}

#[inline(always)]
fn in_world<T: Real>(frame: &Frame<T>, slide: [T; 2], twist: T) -> Relative<T> {
    Relative { linear: frame.tangents[0] * slide[0] + frame.tangents[1] * slide[1], angular: frame.normal * twist }
}
