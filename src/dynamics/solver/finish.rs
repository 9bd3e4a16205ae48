//! Ends the bodies' tick: caps their motion, turns them, and writes them back into the state.

#![allow(unsafe_code, reason = "blocks of one stage write disjoint rows")]

use std::ops::Range;

use super::bodies::{Bodies, Slots, gather, join, split};
use super::turning::tensor;
use crate::body::{Path, capped, precess};
use crate::lanes::{Lanes, MAX_WIDTH, Row, native};
use crate::limits::{ANGULAR_SPEED, SPEED};
use crate::math::{Quat, Quaternion, Vector, quick};
use crate::settings::Timing;

impl Bodies<'_> {
    /// # Safety
    /// No other thread may use these slots meanwhile.
    #[inline(never)]
    pub(super) unsafe fn finish<L: Lanes>(&self, zero: L, slots: Range<usize>, timing: &Timing) {
        let mut rows = [[[0.0; 8]; MAX_WIDTH]; 3];
        for first in slots.clone().step_by(L::WIDTH) {
            // Spare lanes repeat the last body.
            let lanes = std::array::from_fn(|lane| (first + lane).min(slots.end - 1) as u32);
            zero.vectorize(
                #[inline(always)]
                || {
                    // SAFETY: passed on from the caller.
                    for (columns, rows) in unsafe { self.outcome(zero, &lanes, timing) }.iter().zip(&mut rows) {
                        L::rows(columns, rows);
                    }
                },
            );
            // SAFETY: passed on from the caller.
            unsafe { self.store_all(first..slots.end.min(first + L::WIDTH), &rows, timing) };
        }
    }

    #[inline(never)]
    unsafe fn store_all(
        &self,
        slots: Range<usize>,
        [velocities, moved, rotations]: &[[Row; MAX_WIDTH]; 3],
        timing: &Timing,
    ) {
        native!(for (lane, slot) in (0..MAX_WIDTH).zip(slots) {
            // SAFETY: passed on from the caller.
            unsafe { self.store(slot, [&velocities[lane], &moved[lane], &rotations[lane]], timing) };
        });
    }

    /// The rows of velocities, displacements and rotations, fit for the state.
    #[inline(always)]
    unsafe fn outcome<L: Lanes>(&self, zero: L, slots: &Slots, timing: &Timing) -> [[L; 8]; 3] {
        // SAFETY: passed on from the caller.
        let (velocity, (moved, _), [x, y, z, w, ax, ay, az, aw], shape) = unsafe {
            let (starts, shapes) = (gather(zero, self.starts, slots), gather(zero, self.shapes, slots));
            (self.velocities(zero, slots), self.displacements(zero, slots), starts, shapes)
        };
        let (start, attitude) = (Quaternion::from_xyzw(x, y, z, w), Quaternion::from_xyzw(ax, ay, az, aw));
        let ((inertia, precesses), is_held) = (tensor(shape), zero.below(shape[7]));
        let (shift, turn) =
            (capped(moved.linear, SPEED * timing.tick), capped(moved.angular, ANGULAR_SPEED * timing.tick));

        let turned = (quick::rotation(turn) * start).normalize();
        let turned = Quaternion::select(zero.below(turn.length_squared()), turned, start);
        let (spin, wobbles) = (capped(velocity.angular, ANGULAR_SPEED), zero.below(precesses) & !is_held);
        let (mut rotation, spin) = precess(&inertia, [turned, attitude], spin, timing.tick, wobbles);
        if L::any(is_held) {
            // SAFETY: passed on from the caller.
            rotation = Quaternion::select(is_held, unsafe { self.rotations(zero, slots) }, rotation);
        }
        // Only a solver that has broken down leaves a rotation of another length.
        let rotation = rotation.flushed();
        let is_sound = (rotation.dot(rotation) - zero.constant(1.0)).magnitude().below(zero.constant(1e-3));
        let rotation = Quaternion::select(is_sound, rotation, start);
        [
            join(capped(velocity.linear, SPEED), zero, capped(spin, ANGULAR_SPEED), zero),
            join(shift, zero, turn, zero),
            join(rotation.vector(), rotation.w, Vector::splat(zero), zero),
        ]
    }

    #[inline(always)]
    unsafe fn store(&self, slot: usize, [velocity, moved, &[x, y, z, w, ..]]: [&Row; 3], timing: &Timing) {
        // SAFETY: passed on from the caller.
        let (motion, path) = unsafe { (self.motions.get_mut(slot), self.paths.get_mut(slot)) };
        let ((velocity, _), (moved, _)) = (split(*velocity), split(*moved));
        *path = Path::new(motion, &self.definitions[slot], moved.linear, moved.angular);
        let velocities = [velocity.linear, velocity.angular];
        motion.advance(&self.definitions[slot], path, Quat::from_xyzw(x, y, z, w), velocities, timing);
    }
}
