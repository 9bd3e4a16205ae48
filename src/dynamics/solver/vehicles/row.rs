//! One direction at one point between two bodies.

use crate::dynamics::solver::bodies::Twist;
use crate::dynamics::solver::end::End;
use crate::math::Vec3;

/// The velocities or the displacements of a row's two bodies.
pub(super) type Pair = [Twist<f32>; 2];

/// An impulse pushes the first body along the direction, and the second against it.
#[derive(Clone, Copy)]
pub(super) struct Row {
    pub direction: Vec3,
    arms: [Vec3; 2],
    /// Each body's answer to a unit impulse along the direction.
    responses: Pair,
    /// How much a unit impulse changes the speed.
    pub mobility: f32,
    /// Whether the second body's terms are not all zero.
    is_second_awake: bool,
}

impl Row {
    /// `point` is from the chassis's origin.
    #[inline]
    pub fn new(ends: [&End; 2], point: Vec3, direction: Vec3) -> Self {
        let arms = ends.map(|end| end.lever(point).cross(direction));
        let responses = [0, 1].map(|side| Twist {
            linear: direction.times(ends[side].mass.linear),
            angular: ends[side].mass.angular * arms[side],
        });
        let mobility = |side: usize| direction.dot(responses[side].linear) + arms[side].dot(responses[side].angular);
        Self { direction, arms, responses, mobility: mobility(0) + mobility(1), is_second_awake: ends[1].is_awake() }
    }

    /// How fast, or how far, the first body moves along the direction against the second.
    #[inline(always)]
    pub fn along(&self, [a, b]: &Pair) -> f32 {
        let own = self.direction.dot(a.linear) + self.arms[0].dot(a.angular);
        if self.is_second_awake { own - (self.direction.dot(b.linear) + self.arms[1].dot(b.angular)) } else { own }
    }

    #[inline(always)]
    pub fn apply(&self, impulse: f32, [a, b]: &mut Pair) {
        a.linear += self.responses[0].linear * impulse;
        a.angular += self.responses[0].angular * impulse;
        if self.is_second_awake {
            b.linear -= self.responses[1].linear * impulse;
            b.angular -= self.responses[1].angular * impulse;
        }
    }

    /// Brings an impulse that has been applied to a new total.
    #[inline(always)]
    pub fn change(&self, impulse: &mut f32, total: f32, velocities: &mut Pair) {
        self.apply(total - *impulse, velocities);
        *impulse = total;
    }
}
