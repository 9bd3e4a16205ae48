//! The solver's view of the awake bodies: a few rows for each, which lanes gather and scatter.
//!
//! After the bodies come a row of zeros, which stands for all that rests, and a *sink* for each block, which takes the
//! writes that must go nowhere. That keeps branches out of the scatter.

#![allow(unsafe_code, reason = "blocks of one stage write disjoint rows")]

use std::ops::Range;
use std::sync::Arc;

use super::Load;
use crate::body::{Definition, Glide, Locks, Motion, Path};
use crate::lanes::{Lanes, MAX_WIDTH, Row, native};
use crate::math::{DVec3, Quat, Real, Symmetric, Vec3, Vector};
use crate::parallel::Shared;
use crate::settings::Timing;
use crate::{BodyId, limits};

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
    /// Along each of the world's axes, which differ only if some are locked.
    pub linear: Vector<T>,
    /// In the world's frame.
    pub angular: Symmetric<T>,
}

#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub(super) struct Aligned(pub Row);

#[derive(Default)]
pub(super) struct Storage([Vec<Aligned>; 9]);

#[derive(Clone, Copy)]
pub(super) struct Bodies<'a> {
    pub definitions: &'a [Arc<Definition>],
    loads: &'a [(BodyId, Load)],
    moments: &'a [f32],
    pub motions: Shared<'a, Motion>,
    pub paths: Shared<'a, Path>,
    /// Linear, 0, angular, 0.
    velocities: Shared<'a, Aligned>,
    /// Since the start of the tick: linear, the body's swing, angular, 0.
    displacements: Shared<'a, Aligned>,
    /// The inverse inertia's diagonal, the inverse mass, the mixed elements, the share of gravity.
    pub masses: Shared<'a, Aligned>,
    /// What gravity and forces add to the velocities in a substep.
    kicks: Shared<'a, Aligned>,
    /// The share of the velocities that damping leaves in a substep.
    keeps: Shared<'a, Aligned>,
    /// The rotation at the start of the tick, and the one at which the inertia is taken.
    pub starts: Shared<'a, Aligned>,
    /// In the body's frame: the inertia's shape, with 1 between its halves if the body precesses, and 1 after them if
    /// it is dynamic and joints hold it.
    pub shapes: Shared<'a, Aligned>,
    /// The last two are only for bodies that joints hold. First the rotation, as it is in this substep.
    pub rotations: Shared<'a, Aligned>,
    /// Its row of masses, in its own frame if it precesses.
    pub own_masses: Shared<'a, Aligned>,
}

impl Storage {
    pub fn view<'a>(
        &'a mut self,
        definitions: &'a [Arc<Definition>],
        motions: &'a mut [Motion],
        paths: &'a mut [Path],
        loads: &'a [(BodyId, Load)],
        moments: &'a [f32],
        blocks: usize,
    ) -> Bodies<'a> {
        for rows in &mut self.0 {
            rows.truncate(motions.len());
            rows.resize(motions.len() + SINK_STRIDE * (blocks + 2), Aligned::default());
        }
        let [rotations, others @ ..] = &mut self.0;
        rotations[motions.len()].0 = join(Vec3::ZERO, 1.0, Vec3::ZERO, 0.0);
        let rotations = Shared::new(rotations);
        let [velocities, displacements, masses, kicks, keeps, shapes, own_masses, starts] =
            others.each_mut().map(|rows| Shared::new(rows));
        let (motions, paths) = (Shared::new(motions), Shared::new(paths));
        Bodies {
            definitions,
            loads,
            moments,
            motions,
            paths,
            velocities,
            displacements,
            masses,
            kicks,
            keeps,
            rotations,
            shapes,
            own_masses,
            starts,
        }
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

impl<'a> Bodies<'a> {
    pub fn resting_slot(&self) -> u32 {
        self.definitions.len() as u32
    }

    pub fn sink(&self, block: usize) -> u32 {
        (self.definitions.len() + SINK_STRIDE * (block + 1)) as u32
    }

    /// `held` are those of the slots that joints hold.
    ///
    /// # Safety
    /// No other thread may use these slots meanwhile.
    #[inline(always)]
    pub unsafe fn run<L: Lanes>(&self, zero: L, job: BodyJob, slots: Range<usize>, held: &[u32], timing: &Timing) {
        // SAFETY: the caller gives this thread the slots, and each row is borrowed once at a time.
        unsafe {
            match job {
                BodyJob::Load => {
                    self.load_all(slots, timing);
                    self.load_held(held);
                }
                BodyJob::Accelerate => {
                    let part = |rows: Shared<'a, Aligned>| rows.part(slots.clone());
                    let (velocities, keeps, kicks) = (part(self.velocities), part(self.keeps), part(self.kicks));
                    for index in 0..slots.end - slots.start {
                        let velocity = &mut velocities.get_mut(index).0;
                        *velocity = scale_and_add(*velocity, keeps.get(index).0, kicks.get(index).0);
                    }
                }
                BodyJob::Move => {
                    let (velocities, substep) = (self.velocities.part(slots.clone()), [timing.substep; 8]);
                    let displacements = self.displacements.part(slots.clone());
                    for index in 0..slots.end - slots.start {
                        let displacement = &mut displacements.get_mut(index).0;
                        *displacement = scale_and_add(velocities.get(index).0, substep, *displacement);
                    }
                    self.turn_held(zero, held, timing.substep);
                }
                BodyJob::Store => self.finish(zero, slots, timing),
            }
        }
    }

    /// The rotation at which a body's inertia is taken: that of its impact, since a rod may turn a long way before it.
    #[inline(always)]
    fn attitude(&self, slot: usize, motion: &Motion, timing: &Timing) -> Quat {
        match self.moments.get(slot) {
            Some(&moment) if moment > 0.0 => {
                (Quat::from_scaled_axis(motion.angular_velocity * (moment * timing.tick)) * motion.rotation).normalize()
            }
            _ => motion.rotation,
        }
    }

    /// # Safety
    /// No other thread may use these slots meanwhile.
    #[inline(never)]
    unsafe fn load_all(self, slots: Range<usize>, timing: &Timing) {
        native!(for slot in slots {
            // SAFETY: passed on from the caller.
            unsafe { self.load(slot, timing) };
        });
    }

    /// # Safety
    /// No other thread may use this slot meanwhile.
    #[inline(always)]
    unsafe fn load(&self, slot: usize, timing: &Timing) {
        // SAFETY: passed on from the caller.
        let (definition, motion) = (&*self.definitions[slot], unsafe { self.motions.get(slot) });
        let (start, attitude) = (motion.rotation, self.attitude(slot, motion, timing));
        let (nature, inertia, shape) =
            (&definition.nature, definition.inverse_inertia(attitude), definition.inertia_shape);
        let is_free = definition.is_dynamic() && motion.glide != Glide::ToSleep;
        let mut acceleration =
            Twist { linear: if is_free { definition.fall(timing.gravity) } else { Vec3::ZERO }, angular: Vec3::ZERO };
        if let Ok(found) = self.loads.binary_search_by_key(&motion.id, |&(id, _)| id) {
            let Load { force, torque } = self.loads[found].1;
            let capped = |change: DVec3, speed: f32| {
                change.clamp_length((2.0 * speed / timing.substep).into()).narrow().flushed()
            };
            let force = Locks::free(nature.locks.translation, force).widen();
            acceleration.linear += capped(force * definition.inverse_mass.into(), limits::SPEED);
            acceleration.angular = capped(inertia.widen() * torque.widen(), limits::ANGULAR_SPEED);
        }
        let keep = |damping: f32| {
            Vec3::splat(if is_free && damping > 0.0 { 1.0 / (1.0 + damping * timing.substep) } else { 1.0 })
        };
        // SAFETY: passed on from the caller.
        let set = |rows: Shared<'_, Aligned>, row: Row| unsafe { rows.get_mut(slot).0 = row };
        set(self.velocities, join(motion.velocity, 0.0, motion.angular_velocity, 0.0));
        set(self.displacements, join(Vec3::ZERO, definition.extent.swing, Vec3::ZERO, 0.0));
        set(
            self.masses,
            join(
                inertia.diagonal,
                definition.inverse_mass,
                inertia.mixed,
                if is_free { nature.gravity_scale } else { 0.0 },
            ),
        );
        set(self.starts, join(start.vector(), start.w, attitude.vector(), attitude.w));
        set(self.shapes, join(shape.diagonal, definition.precesses.into(), shape.mixed, 0.0));
        set(self.kicks, join(acceleration.linear * timing.substep, 0.0, acceleration.angular * timing.substep, 0.0));
        set(self.keeps, join(keep(nature.linear_damping), 0.0, keep(nature.angular_damping), 0.0));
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
        // SAFETY: passed on from the caller.
        unsafe { scatter(self.velocities, slots, join(twist.linear, zero, twist.angular, zero)) }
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

    /// The inverse masses, and each body's share of gravity.
    ///
    /// # Safety
    /// No other thread may write these slots' masses meanwhile. A [`BodyJob`] does, and a gang does for its own bodies.
    #[inline(always)]
    pub unsafe fn inverse_masses<L: Lanes>(&self, zero: L, slots: &Slots) -> (InverseMass<L>, L) {
        // SAFETY: passed on from the caller.
        let row = unsafe { gather(zero, self.masses, slots) };
        let (Twist { linear: diagonal, angular: mixed }, linear) = split(row);
        (InverseMass { linear: Vector::splat(linear), angular: Symmetric { diagonal, mixed } }, row[7])
    }
}

/// # Safety
/// No other thread may write these rows meanwhile.
#[inline(always)]
pub(super) unsafe fn gather<L: Lanes>(zero: L, rows: Shared<'_, Aligned>, slots: &Slots) -> [L; 8] {
    zero.gather(
        #[inline(always)]
        // SAFETY: passed on from the caller.
        |lane| unsafe { rows.get(slots[lane] as usize).0 },
    )
}

/// # Safety
/// No other thread may use these rows meanwhile.
#[inline(always)]
pub(super) unsafe fn scatter<L: Lanes>(rows: Shared<'_, Aligned>, slots: &Slots, columns: [L; 8]) {
    L::scatter(
        columns,
        #[inline(always)]
        // SAFETY: passed on from the caller.
        |lane, row| unsafe { rows.get_mut(slots[lane] as usize).0 = row },
    );
}

#[inline(always)]
fn scale_and_add(mut row: Row, scale: Row, add: Row) -> Row {
    for column in 0..8 {
        row[column] = row[column] * scale[column] + add[column];
    }
    row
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
        Self {
            linear: Vector::splat(value),
            angular: Symmetric { diagonal: Vector::splat(value), mixed: Vector::splat(value) },
        }
    }

    /// This inverse mass times `scale`, and along each axis times its `mobility` too.
    #[inline(always)]
    pub fn scaled(&self, mobility: Vector<T>, scale: T) -> Self {
        Self { linear: self.linear.times(mobility) * scale, angular: self.angular.scaled(scale) }
    }

    /// The velocity after an impulse at the centre.
    #[inline(always)]
    pub fn pushed(&self, velocity: &Twist<T>, impulse: &Twist<T>) -> Twist<T> {
        let linear = velocity.linear + impulse.linear.times(self.linear);
        Twist { linear, angular: velocity.angular + self.angular * impulse.angular }
    }

    /// The change of velocity from an impulse and a couple at `lever` from the centre.
    #[inline(always)]
    pub fn response(&self, lever: Vector<T>, impulse: &Twist<T>) -> Twist<T> {
        Twist {
            linear: impulse.linear.times(self.linear),
            angular: self.angular * (lever.cross(impulse.linear) + impulse.angular),
        }
    }
}
