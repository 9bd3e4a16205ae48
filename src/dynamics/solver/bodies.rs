//! The solver's view of the awake bodies: three rows for each, which lanes gather and scatter.
//!
//! After the bodies come a row of zeros, which stands for all that rests, and a *sink* for each block, which takes the
//! writes that must go nowhere. That keeps branches out of the scatter.

#![allow(unsafe_code, reason = "blocks of one stage write disjoint rows")]

use std::ops::Range;
use std::sync::Arc;

use crate::dynamics::{Definition, Motion};
use crate::lanes::{Lanes, MAX_WIDTH, Row};
use crate::math::{Matrix, Real, Symmetric, Vec3, Vector};
use crate::parallel::Shared;
use crate::settings::Timing;

/// Rows from one sink to the next, so that no two share a cache line.
const SINK_STRIDE: usize = 2;

/// A slot for each lane.
pub(super) type Slots = [u32; MAX_WIDTH];

/// A velocity or a small displacement.
#[derive(Clone, Copy)]
pub(super) struct Twist<T> {
    pub linear: Vector<T>,
    pub angular: Vector<T>,
}

#[derive(Clone, Copy)]
pub(super) struct InverseMass<T> {
    pub linear: T,
    /// In the world's frame.
    pub angular: Symmetric<T>,
}

#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Aligned(Row);

#[derive(Default)]
pub(super) struct Storage([Vec<Aligned>; 3]);

#[derive(Clone, Copy)]
pub(super) struct Bodies<'a> {
    definitions: &'a [Arc<Definition>],
    motions: Shared<'a, Motion>,
    /// Linear, 0, angular, 0.
    velocities: Shared<'a, Aligned>,
    /// Since the start of the tick: linear, the body's swing, angular, 0.
    displacements: Shared<'a, Aligned>,
    /// The inverse inertia's diagonal, the inverse mass, the mixed elements, the share of gravity.
    masses: Shared<'a, Aligned>,
}

impl Storage {
    pub fn view<'a>(
        &'a mut self,
        definitions: &'a [Arc<Definition>],
        motions: &'a mut [Motion],
        blocks: usize,
    ) -> Bodies<'a> {
        let [velocities, displacements, masses] = self.0.each_mut().map(|rows| {
            rows.truncate(motions.len());
            rows.resize(motions.len() + SINK_STRIDE * (blocks + 2), Aligned::default());
            Shared::new(rows)
        });
        Bodies { definitions, motions: Shared::new(motions), velocities, displacements, masses }
    }
}

/// The work on whole bodies, between the passes over contacts.
#[derive(Clone, Copy)]
pub(super) enum BodyJob {
    Load,
    Accelerate,
    Move,
    Store,
}

impl Bodies<'_> {
    pub fn resting_slot(&self) -> u32 {
        self.definitions.len() as u32
    }

    pub fn sink(&self, block: usize) -> u32 {
        (self.definitions.len() + SINK_STRIDE * (block + 1)) as u32
    }

    /// # Safety
    /// No other thread may use these slots meanwhile.
    #[inline(always)]
    pub unsafe fn run(&self, job: BodyJob, slots: Range<usize>, timing: &Timing) {
        // SAFETY: the caller gives this thread the slots, and each is borrowed once at a time.
        let rows =
            |slot| unsafe { [self.velocities, self.displacements, self.masses].map(|rows| &mut rows.get_mut(slot).0) };
        // SAFETY: as above.
        let motion = |slot| unsafe { self.motions.get_mut(slot) };
        match job {
            BodyJob::Load => slots.for_each(|slot| load(&self.definitions[slot], motion(slot), rows(slot))),
            BodyJob::Accelerate => {
                let kick = join(timing.gravity * timing.substep, 0.0, Vec3::ZERO, 0.0);
                for [velocity, _, mass] in slots.map(rows) {
                    add_scaled(velocity, &kick, mass[7]);
                }
            }
            BodyJob::Move => {
                for [velocity, displacement, _] in slots.map(rows) {
                    add_scaled(displacement, velocity, timing.substep);
                }
            }
            BodyJob::Store => slots.for_each(|slot| {
                let [velocity, displacement] =
                    [0, 1].map(|row| split(*rows(slot)[row]).0).map(|twist| [twist.linear, twist.angular]);
                motion(slot).advance(&self.definitions[slot], velocity, displacement, timing);
            }),
        }
    }

    /// # Safety
    /// No other thread may write these slots' velocities meanwhile.
    #[inline(always)]
    pub unsafe fn velocities<L: Lanes>(&self, zero: L, slots: &Slots) -> Twist<L> {
        // SAFETY: passed on from the caller.
        split(unsafe { gather(zero, self.velocities, slots) }).0
    }

    /// # Safety
    /// No other thread may use these slots' velocities meanwhile.
    #[inline(always)]
    pub unsafe fn set_velocities<L: Lanes>(&self, zero: L, slots: &Slots, twist: Twist<L>) {
        L::scatter(
            join(twist.linear, zero, twist.angular, zero),
            #[inline(always)]
            // SAFETY: passed on from the caller.
            |lane, row| unsafe { self.velocities.get_mut(slots[lane] as usize).0 = row },
        );
    }

    /// The displacements, and each body's swing.
    ///
    /// # Safety
    /// No [`BodyJob`] may run meanwhile.
    #[inline(always)]
    pub unsafe fn displacements<L: Lanes>(&self, zero: L, slots: &Slots) -> (Twist<L>, L) {
        // SAFETY: only body jobs write displacements.
        split(unsafe { gather(zero, self.displacements, slots) })
    }

    /// # Safety
    /// No [`BodyJob`] may run meanwhile.
    #[inline(always)]
    pub unsafe fn inverse_masses<L: Lanes>(&self, zero: L, slots: &Slots) -> InverseMass<L> {
        // SAFETY: only body jobs write masses.
        let (Twist { linear: diagonal, angular: mixed }, linear) = split(unsafe { gather(zero, self.masses, slots) });
        InverseMass { linear, angular: Symmetric { diagonal, mixed } }
    }
}

/// # Safety
/// No other thread may write these rows meanwhile.
#[inline(always)]
unsafe fn gather<L: Lanes>(zero: L, rows: Shared<'_, Aligned>, slots: &Slots) -> [L; 8] {
    zero.gather(
        #[inline(always)]
        // SAFETY: passed on from the caller.
        |lane| unsafe { rows.get(slots[lane] as usize).0 },
    )
}

#[inline(always)]
fn load(definition: &Definition, motion: &Motion, [velocity, displacement, mass]: [&mut Row; 3]) {
    let inertia = definition.inverse_inertia.rotated(Matrix::from_rotation(motion.rotation));
    *velocity = join(motion.velocity, 0.0, motion.angular_velocity, 0.0);
    *displacement = join(Vec3::ZERO, definition.extent.swing, Vec3::ZERO, 0.0);
    *mass =
        join(inertia.diagonal, definition.inverse_mass, inertia.mixed, if definition.is_dynamic() { 1.0 } else { 0.0 });
}

#[inline(always)]
fn add_scaled(sum: &mut Row, row: &Row, scale: f32) {
    let (mut result, row) = (*sum, *row);
    for column in 0..8 {
        result[column] += row[column] * scale;
    }
    *sum = result;
}

#[inline(always)]
pub(super) fn join<T: Real>(first: Vector<T>, fourth: T, second: Vector<T>, eighth: T) -> [T; 8] {
    [first.x, first.y, first.z, fourth, second.x, second.y, second.z, eighth]
}

/// The two vectors of a row, and the number between them.
#[inline(always)]
pub(super) fn split<T: Real>([a, b, c, fourth, d, e, f, _]: [T; 8]) -> (Twist<T>, T) {
    (Twist { linear: Vector::new(a, b, c), angular: Vector::new(d, e, f) }, fourth)
}

impl<T: Real> Twist<T> {
    #[inline(always)]
    pub fn splat(value: T) -> Self {
        Self { linear: Vector::splat(value), angular: Vector::splat(value) }
    }

    /// The motion of the point at `lever` from the centre.
    #[inline(always)]
    pub fn at(&self, lever: Vector<T>) -> Vector<T> {
        self.linear + self.angular.cross(lever)
    }
}

impl<T: Real> InverseMass<T> {
    #[inline(always)]
    pub fn splat(value: T) -> Self {
        Self { linear: value, angular: Symmetric { diagonal: Vector::splat(value), mixed: Vector::splat(value) } }
    }

    /// The change of velocity from an impulse and a couple at `lever` from the centre.
    #[inline(always)]
    pub fn response(&self, lever: Vector<T>, impulse: &Twist<T>) -> Twist<T> {
        Twist {
            linear: impulse.linear * self.linear,
            angular: self.angular * (lever.cross(impulse.linear) + impulse.angular),
        }
    }
}
