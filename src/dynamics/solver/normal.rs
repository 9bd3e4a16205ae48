//! The rows that keep a manifold's points apart: `s ≥ 0`, `λ ≥ 0`, `s·λ = 0`.
//!
//! A flat face can only *lift* along the normal and *rock* about the two tangents. With those three speeds as `u`, a
//! point opens at `ṡ = (1, p, q) · u`, where `(p, q)` is its arm about the tangents. Separations follow the same linear
//! law, which is exact for a rolling sphere, where turning an anchor with the body would lift it off the ground.
//!
//! A sweep is one long chain of dependent operations, and the processor waits on each. So it works on the points' own
//! speeds, through their couplings `K`, and all that can be is computed beside the chain.

use super::frame::{Frame, Relative};
use super::softness::Softness;
use crate::collision::MAX_POINTS;
use crate::math::{Real, Symmetric, Vector};
use crate::settings::Timing;
use crate::tolerances::{BOUNCE_SPEED, BOUNCE_SWEEPS, LEAST_MOBILITY, PUSH_OUT_SPEED, SINKING_SPEED};

/// An impulse that no other bound can lose against, in N·s.
const VAST: f32 = 1e36;

#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct Normals<T> {
    /// 1, 2 or 4: no lane has more points. A lane's unused points have no mass, so skipping them changes nothing.
    pub count: usize,
    /// `K`: how each point's speed answers a unit impulse at it and at each one before it.
    couplings: [T; MAX_POINTS * (MAX_POINTS + 1) / 2],
    pub points: [Row<T>; MAX_POINTS],
}

#[derive(Clone, Copy)]
pub(super) struct Row<T> {
    /// `(p, q)`, in metres.
    arm: [T; 2],
    /// The distance from the manifold's centre, in metres.
    pub radius: T,
    mass: T,
    inverse_mass: T,
    first_separation: T,
    pub separation: T,
    /// `λ`, for one substep.
    pub impulse: T,
    /// Over the whole tick.
    pub total_impulse: T,
}

/// In either pass a gap may close within a substep and no faster.
#[derive(Clone, Copy)]
pub(super) enum NormalPass<'a, T> {
    /// An overlap is pushed out softly.
    Push(&'a Softness<T>),
    /// An overlap is only kept from growing, and a gap wider than `horizon` is left alone.
    Relax { horizon: f32 },
}

/// What a pass asks of a point: `Δλ = max(soft − (1 − σ) λ − σ m ṡ, firm − m ṡ, −λ)`, where `σ` is the mass scale.
#[derive(Clone, Copy)]
struct Aim<T> {
    firm: T,
    soft: T,
}

impl<T: Real> Row<T> {
    #[inline(always)]
    fn opening(&self, face: Vector<T>) -> T {
        face.x + self.arm[0] * face.y + self.arm[1] * face.z
    }

    #[inline(always)]
    fn wrench(&self, impulse: T) -> Vector<T> {
        Vector::new(impulse, self.arm[0] * impulse, self.arm[1] * impulse)
    }

    /// `rate` is substeps per second.
    #[inline(always)]
    fn aim(&self, pass: NormalPass<'_, T>, rate: T) -> Aim<T> {
        let (zero, never) = (rate.constant(0.0), rate.constant(-VAST));
        let closing = self.separation.greater(zero) * rate;
        match pass {
            NormalPass::Push(softness) => {
                let (push, is_apart) = (
                    (-self.separation * softness.bias_rate).lesser(rate.constant(PUSH_OUT_SPEED)),
                    zero.below(self.separation),
                );
                // A spring lets through a share of any speed, and a share of a bullet's is a wall's thickness.
                let firm = -self.mass * T::select(is_apart, closing, rate.constant(SINKING_SPEED));
                Aim { firm, soft: T::select(is_apart, never, softness.mass_scale * self.mass * push) }
            }
            NormalPass::Relax { horizon } => Aim {
                firm: T::select(self.separation.below(rate.constant(horizon)), -self.mass * closing, never),
                soft: never,
            },
        }
    }

    /// The change of `impulse` that satisfies this row alone.
    #[inline(always)]
    fn wanted(&self, aim: Aim<T>, pass: NormalPass<'_, T>, impulse: T, speed: T) -> T {
        let firm = (aim.firm - self.mass * speed).greater(-impulse);
        let NormalPass::Push(&Softness { mass_scale, .. }) = pass else { return firm };
        ((aim.soft + (mass_scale * impulse - impulse)) - (mass_scale * self.mass) * speed).greater(firm)
    }
}

impl<T: Real> Normals<T> {
    pub fn splat(value: T) -> Self {
        let row = Row {
            arm: [value; 2],
            radius: value,
            mass: value,
            inverse_mass: value,
            first_separation: value,
            separation: value,
            impulse: value,
            total_impulse: value,
        };
        Self { count: 0, couplings: [value; _], points: [row; MAX_POINTS] }
    }

    /// Returns how the lift and the two rockings answer impulses on them. `count` is the most points in any lane.
    #[inline(always)]
    pub fn prepare(&mut self, frame: &Frame<T>, count: usize) -> Symmetric<T> {
        let ([a, b], [first, second]) = (&frame.masses, frame.tangents);
        let rocking = a.angular * frame.levers[0].cross(frame.normal) + b.angular * frame.levers[1].cross(frame.normal);
        let both = a.angular + b.angular;
        let lift = frame.coupling(frame.normal, frame.normal);
        self.count = count.next_power_of_two();
        Symmetric {
            diagonal: Vector::new(lift, first.dot(both * first), second.dot(both * second)),
            mixed: Vector::new(second.dot(both * first), second.dot(rocking), first.dot(rocking)),
        }
    }

    #[inline(always)]
    fn coupling(&self, a: usize, b: usize) -> T {
        self.couplings[triangular(a, b)]
    }

    /// Sets up the point at `offset` from the manifold's centre, in the lanes that use it.
    #[inline(always)]
    pub fn prepare_point(
        &mut self,
        index: usize,
        frame: &Frame<T>,
        response: &Symmetric<T>,
        is_used: T::Mask,
        (offset, separation): (Vector<T>, T),
        impulse: T,
    ) {
        let (row, zero) = (&mut self.points[index], impulse.constant(0.0));
        let arm = [offset.dot(frame.tangents[1]), -offset.dot(frame.tangents[0])];
        row.arm = [T::select(is_used, arm[0].flushed(), zero), T::select(is_used, arm[1].flushed(), zero)];
        row.radius = (row.arm[0] * row.arm[0] + row.arm[1] * row.arm[1]).root();
        // Locks can leave a body almost no way to give along the normal, and it must not shoot off along the rest.
        let least = (frame.masses[0].linear + frame.masses[1].linear).max_element() * zero.constant(LEAST_MOBILITY);
        let effect = *response * row.wrench(zero.constant(1.0));
        row.inverse_mass = row.opening(effect).greater(least);
        row.mass = T::select(is_used, row.inverse_mass.inverse_or_zero(), zero);
        (row.first_separation, row.separation) = (separation, separation);
        (row.impulse, row.total_impulse) = (T::select(is_used, impulse, zero), zero);
        for (other, row) in self.points[..=index].iter().enumerate() {
            self.couplings[triangular(index, other)] = row.opening(effect);
        }
    }

    /// The impulse of the last substep, to be applied again.
    #[inline(always)]
    pub fn warm_start(&self, frame: &Frame<T>) -> Relative<T> {
        let mut sum = self.points[0].wrench(self.points[0].impulse);
        for row in &self.points[1..self.count] {
            sum += row.wrench(row.impulse);
        }
        from_face(frame, sum)
    }

    /// Brings the separations up to date with the bodies' displacement since the start of the tick.
    #[inline(always)]
    pub fn follow(&mut self, frame: &Frame<T>, displacement: &Relative<T>) {
        let face = to_face(frame, displacement);
        for row in &mut self.points[..self.count] {
            row.separation = row.first_separation + row.opening(face);
        }
    }

    /// One step of steepest descent on all points together, and then sweeps of Gauss–Seidel.
    #[inline(always)]
    pub fn solve(
        &mut self,
        frame: &Frame<T>,
        velocity: &Relative<T>,
        pass: NormalPass<'_, T>,
        timing: &Timing,
    ) -> Relative<T> {
        let face = to_face(frame, velocity);
        let rate = face.x.constant(1.0 / timing.substep);
        let sum = match self.count {
            1 => self.solve_points::<1>(face, pass, rate),
            2 => self.solve_points::<2>(face, pass, rate),
            _ => self.solve_points::<MAX_POINTS>(face, pass, rate),
        };
        from_face(frame, sum)
    }

    #[inline(always)]
    fn solve_points<const N: usize>(&mut self, face: Vector<T>, pass: NormalPass<'_, T>, rate: T) -> Vector<T> {
        let zero = rate.constant(0.0);
        let mut sweep = Sweep { aims: [Aim { firm: zero, soft: zero }; N], speeds: [zero; N], impulses: [zero; N] };
        for (index, row) in self.points[..N].iter().enumerate() {
            (sweep.aims[index], sweep.speeds[index]) = (row.aim(pass, rate), row.opening(face));
            sweep.impulses[index] = row.impulse;
        }
        if N == 1 {
            sweep.pass_over(self, pass, None);
        } else {
            let has_several = zero.below(self.points[1].mass);
            sweep.descend(self, pass, has_several);
            sweep.pass_over(self, pass, None);
            // A tall stack leans unless rocking is solved better than one sweep leaves it.
            sweep.pass_over(self, pass, Some(has_several));
        }
        let mut sum = Vector::splat(zero);
        for (row, impulse) in self.points.iter_mut().zip(sweep.impulses) {
            sum += row.wrench(impulse - row.impulse);
            row.impulse = impulse;
        }
        sum
    }

    /// Adds the substep's impulses to the tick's.
    #[inline(always)]
    pub fn end_substep(&mut self) {
        for row in &mut self.points[..self.count] {
            row.total_impulse = row.total_impulse + row.impulse;
        }
    }

    /// Sends each point that was hit away at `restitution` times its speed at the moment of impact.
    ///
    /// `before` is the velocity at the start of the tick, and `fall` the acceleration along the normal. Both speeds
    /// are taken half a substep on, where the integrator conserves energy exactly. The impulse is not kept for the
    /// warm start, since the next tick does not repeat it.
    #[inline(always)]
    pub fn bounce(
        &mut self,
        frame: &Frame<T>,
        [before, after]: [&Relative<T>; 2],
        restitution: T,
        fall: T,
        timing: &Timing,
    ) -> Relative<T> {
        let (before, face) = (to_face(frame, before), to_face(frame, after));
        let (zero, half_kick) = (fall.constant(0.0), fall * fall.constant(0.5 * timing.substep));
        let (mut shortfalls, mut masses, mut impulses) = ([zero; MAX_POINTS], [zero; MAX_POINTS], [zero; MAX_POINTS]);
        for (index, row) in self.points[..self.count].iter().enumerate() {
            let approach = row.opening(before) + half_kick;
            let impact_squared = approach * approach - (fall + fall) * row.first_separation.greater(zero);
            let leaving_squared =
                restitution * restitution * impact_squared + (fall + fall) * row.separation.greater(zero);
            let was_hit = approach.below(zero) & zero.below(row.total_impulse) & zero.below(restitution);
            let bounces = was_hit & zero.constant(BOUNCE_SPEED * BOUNCE_SPEED).below(impact_squared);
            shortfalls[index] = leaving_squared.greater(zero).root() - half_kick - row.opening(face);
            (masses[index], impulses[index]) = (T::select(bounces, row.mass, zero), row.impulse);
        }
        let mut sum = Vector::splat(zero);
        for _ in 0..BOUNCE_SWEEPS {
            for (index, row) in self.points[..self.count].iter_mut().enumerate() {
                let change = (masses[index] * shortfalls[index]).greater(-impulses[index]);
                (impulses[index], row.total_impulse) = (impulses[index] + change, row.total_impulse + change);
                for (other, shortfall) in shortfalls[..self.count].iter_mut().enumerate() {
                    *shortfall = *shortfall - self.couplings[triangular(index, other)] * change;
                }
                sum += row.wrench(change);
            }
        }
        from_face(frame, sum)
    }

    /// The sum of the impulses, and of each times its distance from the centre: what friction has to work with.
    #[inline(always)]
    pub fn load(&self) -> (T, T) {
        let (mut force, mut moment) = (self.points[0].impulse, self.points[0].impulse * self.points[0].radius);
        for row in &self.points[1..self.count] {
            (force, moment) = (force + row.impulse, moment + row.impulse * row.radius);
        }
        (force, moment)
    }
}

/// The points of a manifold during one pass.
struct Sweep<T, const N: usize> {
    aims: [Aim<T>; N],
    speeds: [T; N],
    impulses: [T; N],
}

impl<T: Real, const N: usize> Sweep<T, N> {
    /// Gauss–Seidel, in the lanes of a mask or else in all.
    #[inline(always)]
    fn pass_over(&mut self, normals: &Normals<T>, pass: NormalPass<'_, T>, mask: Option<T::Mask>) {
        for (index, row) in normals.points[..N].iter().enumerate() {
            let mut change = row.wanted(self.aims[index], pass, self.impulses[index], self.speeds[index]);
            if let Some(mask) = mask {
                change = T::select(mask, change, change.constant(0.0));
            }
            self.impulses[index] = self.impulses[index] + change;
            for (other, speed) in self.speeds.iter_mut().enumerate() {
                *speed = *speed + normals.coupling(index, other) * change;
            }
        }
    }

    /// Moves every point towards the impulse that it wants, as far as they can all go together. Sweeps alone favour the
    /// first corner, so a box that lands flat would leave with a spin; this solves it exactly.
    #[inline(always)]
    fn descend(&mut self, normals: &Normals<T>, pass: NormalPass<'_, T>, mask: T::Mask) {
        let zero = self.speeds[0].constant(0.0);
        let (mut changes, mut effects, mut slope, mut curvature) = ([zero; N], [zero; N], zero, zero);
        for (index, row) in normals.points[..N].iter().enumerate() {
            changes[index] = row.wanted(self.aims[index], pass, self.impulses[index], self.speeds[index]);
            slope = slope + changes[index] * (changes[index] * row.inverse_mass);
        }
        for (index, effect) in effects.iter_mut().enumerate() {
            *effect = normals.coupling(index, 0) * changes[0];
            for (other, &change) in changes.iter().enumerate().skip(1) {
                *effect = *effect + normals.coupling(index, other) * change;
            }
            curvature = curvature + changes[index] * *effect;
        }
        let share = T::select(mask, T::select(slope.below(curvature), slope / curvature, zero.constant(1.0)), zero);
        for index in 0..N {
            self.impulses[index] = self.impulses[index] + changes[index] * share;
            self.speeds[index] = self.speeds[index] + effects[index] * share;
        }
    }
}

/// The place of an element of a symmetric matrix, of which only the lower half is kept.
#[inline(always)]
fn triangular(a: usize, b: usize) -> usize {
    a.max(b) * (a.max(b) + 1) / 2 + a.min(b)
}

/// The lift and the two rocking parts of a motion.
#[inline(always)]
fn to_face<T: Real>(frame: &Frame<T>, motion: &Relative<T>) -> Vector<T> {
    Vector::new(
        motion.linear.dot(frame.normal),
        motion.angular.dot(frame.tangents[0]),
        motion.angular.dot(frame.tangents[1]),
    )
}

#[inline(always)]
fn from_face<T: Real>(frame: &Frame<T>, impulse: Vector<T>) -> Relative<T> {
    Relative {
        linear: frame.normal * impulse.x,
        angular: frame.tangents[0] * impulse.y + frame.tangents[1] * impulse.z,
    }
}
