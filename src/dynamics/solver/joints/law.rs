//! Springs, motors, friction and stops. Each is the same row with other numbers:
//!
//! `λ = clamp(α₀ − β₀ u, 0, max) + clamp(α₁ − β₁ u, −max, 0)`
//!
//! where `u` is the speed that the axis would have without the row. The first term pushes and the second pulls, and
//! they differ only at a stop, which has one for each end.

use super::Pass;
use super::system::{Row, Stiffness};
use crate::joint::{Law, Terms};
use crate::math::Real;
use crate::tolerances::{JOINT_REGULARITY, LIMIT_LOAD_SHARE, LIMIT_RETURN_SPEED};

#[derive(Clone, Copy)]
pub(super) struct LawRow<T> {
    pub terms: Terms<T>,
    /// `(α, β)` for pushing and for pulling.
    pub lines: [(T, T); 2],
    /// `λ`, for one substep.
    pub impulse: T,
    /// The axis's inverse mass, as the lines have it.
    response: T,
    /// In a braced tree it asks for `Δλ = wish − firmness · Δu`. Once that is solved, the wish is all of it.
    wish: T,
    firmness: T,
}

impl<T: Real> LawRow<T> {
    #[inline(always)]
    pub fn new(terms: Terms<T>, impulse: T) -> Self {
        Self { terms, lines: [(impulse, impulse); 2], impulse, response: impulse, wish: impulse, firmness: impulse }
    }

    /// Finds the coefficients for a pass. Springs keep their errors from before the move, so that they lose no energy.
    #[inline(always)]
    pub fn aim(&mut self, law: Law, axis: &Row<T>, pass: Pass, stiffness: &Stiffness) {
        let (low, high) = (axis.value - self.terms.range[0], self.terms.range[1] - axis.value);
        let (zero, easing) = (low.constant(0.0), axis.inverse_mass - self.response);
        self.response = axis.inverse_mass;
        match (law, pass) {
            // The move has changed the mass. A stiff spring that did not follow it would have negative damping.
            (Law::Spring | Law::Servo | Law::SoftStop, Pass::Relax) => {
                for (alpha, beta) in &mut self.lines {
                    let one = zero.constant(1.0);
                    let share = one / (one + *beta * easing).greater(zero.constant(JOINT_REGULARITY));
                    (*alpha, *beta) = (*alpha * share, *beta * share);
                }
            }
            (Law::Spring, _) => self.lines = [self.spring(axis, low, self.terms.speed, stiffness); 2],
            // Without a stiffness it has no target, and its range is that of the stops.
            (Law::Servo, _) => {
                let unstopped = self.unstopped_speed(axis, pass, stiffness);
                let speed = T::select(zero.below(self.terms.stiffness), self.terms.speed, unstopped);
                self.lines = [self.spring(axis, low, speed, stiffness); 2];
            }
            (Law::SoftStop, _) => {
                for (side, (gap, error)) in [(low, low), (high, -high)].into_iter().enumerate() {
                    let ((alpha, beta), is_past) =
                        (self.spring(axis, error, self.terms.speed, stiffness), gap.below(zero));
                    self.lines[side] = (T::select(is_past, alpha, zero), T::select(is_past, beta, zero));
                }
            }
            (Law::Friction, _) => self.lines = [(zero, axis.mass); 2],
            (Law::Motor, _) => self.lines = [(axis.mass * self.unstopped_speed(axis, pass, stiffness), axis.mass); 2],
            (Law::Stop, _) => {
                let load = axis.inverse_mass * self.impulse.magnitude();
                let soft = if pass == Pass::Push { axis.mass * zero.constant(stiffness.mass_scale) } else { axis.mass };
                let masses =
                    [T::select(low.below(zero), soft, axis.mass), T::select(high.below(zero), soft, axis.mass)];
                self.lines[0] = (masses[0] * opening(low, load, pass, stiffness), masses[0]);
                self.lines[1] = (-masses[1] * opening(high, load, pass, stiffness), masses[1]);
            }
        }
    }

    /// As much of a motor's speed as the stops at the ends of its range allow.
    #[inline(always)]
    fn unstopped_speed(&self, axis: &Row<T>, pass: Pass, stiffness: &Stiffness) -> T {
        let (low, high) = (axis.value - self.terms.range[0], self.terms.range[1] - axis.value);
        let zero = low.constant(0.0);
        self.terms.speed.within(opening(low, zero, pass, stiffness), -opening(high, zero, pass, stiffness))
    }

    /// The line of `λ = −h k (C + θ h u′) − h c (u′ − speed)`, where `u′` is the speed with the row.
    ///
    /// `θ = 0` keeps energy but needs a slow spring, and `θ ≥ 1` is stable at any stiffness but damps. So `θ` grows
    /// with the stiffness.
    #[inline(always)]
    fn spring(&self, axis: &Row<T>, error: T, speed: T, limits: &Stiffness) -> (T, T) {
        let (terms, h, one) = (&self.terms, error.constant(limits.substep), error.constant(1.0));
        // A stiffness that changed as the bodies turn would pump energy into them.
        let zero = error.constant(0.0);
        let mass = T::select(zero.below(axis.straight), axis.straight.inverse_or_zero(), axis.mass);
        let scale = T::select(zero.below(terms.is_per_mass), mass, one) * h;
        let stiffest = axis.mass * error.constant(limits.stiffest_spring / limits.substep);
        let (stiffness, damping) = ((terms.stiffness * scale).lesser(stiffest), terms.damping * scale);
        let cycles = stiffness * h * axis.inverse_mass;
        let drag = damping + stiffness * h * (cycles / (one.constant(0.5) + cycles * one.constant(0.25)));
        let share = one / (one + drag * axis.inverse_mass);
        (damping * share * speed - stiffness * share * error, drag * share)
    }

    /// The most that it can give in a substep.
    #[inline(always)]
    pub fn most(&self, substep: f32) -> T {
        self.terms.max_force * self.impulse.constant(substep)
    }

    /// Satisfies the row, given the axis's speed, and returns the change of its impulse.
    #[inline(always)]
    pub fn solve(&mut self, speed: T, axis: &Row<T>, substep: f32) -> T {
        let (zero, most, free) = (speed.constant(0.0), self.most(substep), speed - axis.inverse_mass * self.impulse);
        let [push, pull] = self.lines;
        let impulse = (push.0 - push.1 * free).within(zero, most) - (pull.1 * free - pull.0).within(zero, most);
        impulse - std::mem::replace(&mut self.impulse, impulse)
    }

    /// The impulses between which it keeps to one line. A stop that carries nothing has none.
    #[inline(always)]
    fn bounds(&self, law: Law, substep: f32) -> (T, T) {
        let (most, zero) = (self.most(substep), self.impulse.constant(0.0));
        match law {
            Law::SoftStop | Law::Stop => {
                (T::select(self.impulse.below(zero), -most, zero), T::select(zero.below(self.impulse), most, zero))
            }
            _ => (-most, most),
        }
    }

    /// Sets and returns its wish and its firmness, which is at most `1 / give`. At a bound it has neither.
    #[inline(always)]
    pub fn linearise(&mut self, law: Law, speed: T, axis: &Row<T>, give: T, given_up: T::Mask, substep: f32) -> (T, T) {
        let ((low, high), [push, pull], zero) = (self.bounds(law, substep), self.lines, speed.constant(0.0));
        let (acts, pulls) = (
            low.below(self.impulse) & self.impulse.below(high) & zero.below(give) & !given_up,
            self.impulse.below(zero),
        );
        let (alpha, beta) = (T::select(pulls, pull.0, push.0), T::select(pulls, pull.1, push.1));
        let softness = speed.constant(1.0) - beta * axis.inverse_mass;
        let scale = softness.greater(beta * give).inverse_or_zero();
        self.wish = T::select(acts, (alpha - beta * speed - softness * self.impulse) * scale, zero);
        self.firmness = T::select(acts, beta * scale, zero);
        (self.wish, self.firmness)
    }

    /// Takes and returns what it would get if its axis met this goal.
    #[inline(always)]
    pub fn meet(&mut self, goal: T) -> T {
        self.wish = self.wish - self.firmness * goal;
        self.wish
    }

    /// Takes its share of the axis falling short of that goal. If it would then pass a bound, it goes to the bound at
    /// once, and returns the lane and that change.
    #[inline(always)]
    pub fn share(&mut self, law: Law, shortfall: T, substep: f32) -> (T::Mask, T) {
        let (low, high) = self.bounds(law, substep);
        self.wish = self.wish + self.firmness * shortfall;
        let wanted = self.impulse + self.wish;
        let passes = low.constant(0.0).below(self.firmness) & (wanted.below(low) | high.below(wanted));
        let impulse = T::select(passes, wanted.within(low, high), self.impulse);
        (passes, impulse - std::mem::replace(&mut self.impulse, impulse))
    }

    #[inline(always)]
    pub fn accept(&mut self) {
        self.impulse = self.impulse + self.wish;
    }
}

/// The least speed at which the gap to a stop must open: it may close within a substep, and an overrun is pushed back.
///
/// That push is gentle, beyond what carries the `load`, which is the speed that the stop takes away in a substep.
#[inline(always)]
fn opening<T: Real>(gap: T, load: T, pass: Pass, stiffness: &Stiffness) -> T {
    let zero = gap.constant(0.0);
    let most = gap.constant(LIMIT_RETURN_SPEED) + load * gap.constant(LIMIT_LOAD_SHARE);
    let push = if pass == Pass::Push { (-gap * gap.constant(stiffness.bias_rate)).lesser(most) } else { zero };
    T::select(gap.below(zero), push, -gap * gap.constant(1.0 / stiffness.substep))
}
