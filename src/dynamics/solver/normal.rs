//! The rows that keep a manifold's points apart: `s ≥ 0`, `λ ≥ 0`, `s·λ = 0`.
//!
//! A flat face can only *lift* along the normal and *rock* about the two tangents. With those three speeds as `u`, a
//! point opens at `ṡ = (1, p, q) · u`, where `(p, q)` is its arm about the tangents; and an impulse `λ` there changes
//! `u` by `K (1, p, q) λ`. Separations follow the same linear law, which is exact for a rolling sphere, where turning
//! an anchor with the body would lift it off the ground.

use super::frame::{Frame, Relative};
use super::softness::Softness;
use crate::collision::MAX_POINTS;
use crate::math::{Real, Symmetric, Vector};
use crate::settings::Timing;
use crate::tolerances::{BOUNCE_SPEED, LEAST_MOBILITY, PUSH_OUT_SPEED, SINKING_SPEED};

/// Sweeps over the points of a bounce, which has no later pass to even it out.
const BOUNCE_SWEEPS: usize = 6;

#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct Normals<T> {
    /// `K`.
    response: Symmetric<T>,
    /// The most points that any lane has. A lane's unused points have no mass, so skipping them changes nothing.
    pub count: usize,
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
pub(super) enum Pass<'a, T> {
    /// An overlap is pushed out softly.
    Push(&'a Softness<T>),
    /// An overlap is only kept from growing, and a gap wider than `horizon` is left alone.
    Relax { horizon: f32 },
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

    #[inline(always)]
    fn effect(&self, response: &Symmetric<T>) -> Vector<T> {
        *response * Vector::new(self.mass.constant(1.0), self.arm[0], self.arm[1])
    }

    /// The impulse that satisfies this row alone. `rate` is substeps per second.
    #[inline(always)]
    fn wanted_impulse(&self, face: Vector<T>, pass: Pass<'_, T>, rate: T) -> T {
        let zero = rate.constant(0.0);
        let stopping = self.impulse - self.mass * self.opening(face);
        let rigid = stopping - self.mass * (self.separation.greater(zero) * rate);
        match pass {
            Pass::Push(softness) => {
                let push = (-self.separation * softness.bias_rate).lesser(rate.constant(PUSH_OUT_SPEED));
                // A spring lets through a share of any speed, and a share of a bullet's is a wall's thickness.
                let least = stopping - self.mass * rate.constant(SINKING_SPEED);
                T::select(
                    zero.below(self.separation),
                    rigid,
                    (softness.mass_scale * (stopping + self.mass * push)).greater(least),
                )
            }
            Pass::Relax { horizon } => T::select(self.separation.below(rate.constant(horizon)), rigid, zero),
        }
        .greater(zero)
    }

    #[inline(always)]
    fn change_to(&mut self, impulse: T, response: &Symmetric<T>, face: &mut Vector<T>, sum: &mut Vector<T>) {
        let change = impulse - self.impulse;
        self.impulse = impulse;
        *face += self.effect(response) * change;
        *sum += self.wrench(change);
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
        Self { response: Symmetric::from_diagonal(Vector::splat(value)), count: 0, points: [row; MAX_POINTS] }
    }

    #[inline(always)]
    pub fn prepare(&mut self, frame: &Frame<T>, count: usize) {
        let ([a, b], [first, second]) = (&frame.masses, frame.tangents);
        let rocking = a.angular * frame.levers[0].cross(frame.normal) + b.angular * frame.levers[1].cross(frame.normal);
        let both = a.angular + b.angular;
        let lift = frame.coupling(frame.normal, frame.normal);
        self.response = Symmetric {
            diagonal: Vector::new(lift, first.dot(both * first), second.dot(both * second)),
            mixed: Vector::new(second.dot(both * first), second.dot(rocking), first.dot(rocking)),
        };
        self.count = count;
    }

    /// The least mass against rocking about any tangent, or a little less.
    #[inline(always)]
    pub fn rolling_mass(&self) -> T {
        (self.response.diagonal.y.greater(self.response.diagonal.z) + self.response.mixed.x.magnitude())
            .inverse_or_zero()
    }

    /// Sets up the point at `offset` from the manifold's centre, in the lanes that use it.
    #[inline(always)]
    pub fn prepare_point(
        &mut self,
        index: usize,
        frame: &Frame<T>,
        is_used: T::Mask,
        offset: Vector<T>,
        separation: T,
        impulse: T,
    ) {
        let (row, zero) = (&mut self.points[index], impulse.constant(0.0));
        let arm = [offset.dot(frame.tangents[1]), -offset.dot(frame.tangents[0])];
        row.arm = [T::select(is_used, arm[0].flushed(), zero), T::select(is_used, arm[1].flushed(), zero)];
        row.radius = (row.arm[0] * row.arm[0] + row.arm[1] * row.arm[1]).root();
        // Locks can leave a body almost no way to give along the normal, and it must not shoot off along the rest.
        let least = (frame.masses[0].linear + frame.masses[1].linear).max_element() * zero.constant(LEAST_MOBILITY);
        row.inverse_mass = row.opening(row.effect(&self.response)).greater(least);
        row.mass = T::select(is_used, row.inverse_mass.inverse_or_zero(), zero);
        (row.first_separation, row.separation) = (separation, separation);
        (row.impulse, row.total_impulse) = (T::select(is_used, impulse, zero), zero);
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
        pass: Pass<'_, T>,
        timing: &Timing,
    ) -> Relative<T> {
        let mut face = to_face(frame, velocity);
        let (rate, mut sum) = (face.x.constant(1.0 / timing.substep), Vector::splat(face.x.constant(0.0)));
        if self.count > 1 {
            sum = self.descend(face, pass, rate);
            face += self.response * sum;
        }
        for row in &mut self.points[..self.count] {
            let impulse = row.wanted_impulse(face, pass, rate);
            row.change_to(impulse, &self.response, &mut face, &mut sum);
        }
        // A tall stack leans unless rocking is solved better than one sweep leaves it.
        if self.count > 1 {
            let has_several = rate.constant(0.0).below(self.points[1].mass);
            for row in &mut self.points[..self.count] {
                let impulse = T::select(has_several, row.wanted_impulse(face, pass, rate), row.impulse);
                row.change_to(impulse, &self.response, &mut face, &mut sum);
            }
        }
        from_face(frame, sum)
    }

    /// Moves every point towards the impulse that it wants, as far as they can all go together, and returns the sum.
    /// Sweeps alone favour the first corner, so a box that lands flat would leave with a spin; this solves it exactly.
    #[inline(always)]
    fn descend(&mut self, face: Vector<T>, pass: Pass<'_, T>, rate: T) -> Vector<T> {
        let zero = rate.constant(0.0);
        let (mut changes, mut sum, mut slope) = ([zero; MAX_POINTS], Vector::splat(zero), zero);
        for (row, change) in self.points[..self.count].iter().zip(&mut changes) {
            *change = row.wanted_impulse(face, pass, rate) - row.impulse;
            sum += row.wrench(*change);
            slope = slope + *change * (*change * row.inverse_mass);
        }
        let curvature = sum.dot(self.response * sum);
        let share = T::select(slope.below(curvature), slope / curvature, rate.constant(1.0));
        let share = T::select(zero.below(self.points[1].mass), share, zero);
        for (row, change) in self.points[..self.count].iter_mut().zip(changes) {
            row.impulse = row.impulse + change * share;
        }
        sum * share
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
        let (before, mut face) = (to_face(frame, before), to_face(frame, after));
        let (zero, half_kick) = (fall.constant(0.0), fall * fall.constant(0.5 * timing.substep));
        let (mut targets, mut masses, mut impulses) = ([zero; MAX_POINTS], [zero; MAX_POINTS], [zero; MAX_POINTS]);
        for (index, row) in self.points[..self.count].iter().enumerate() {
            let approach = row.opening(before) + half_kick;
            let impact_squared = approach * approach - (fall + fall) * row.first_separation.greater(zero);
            let leaving_squared =
                restitution * restitution * impact_squared + (fall + fall) * row.separation.greater(zero);
            let was_hit = approach.below(zero) & zero.below(row.total_impulse) & zero.below(restitution);
            let bounces = was_hit & zero.constant(BOUNCE_SPEED * BOUNCE_SPEED).below(impact_squared);
            targets[index] = leaving_squared.greater(zero).root() - half_kick;
            (masses[index], impulses[index]) = (T::select(bounces, row.mass, zero), row.impulse);
        }
        let mut sum = Vector::splat(zero);
        for _ in 0..BOUNCE_SWEEPS {
            for (index, row) in self.points[..self.count].iter_mut().enumerate() {
                let change = (masses[index] * (targets[index] - row.opening(face))).greater(-impulses[index]);
                (impulses[index], row.total_impulse) = (impulses[index] + change, row.total_impulse + change);
                face += row.effect(&self.response) * change;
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
