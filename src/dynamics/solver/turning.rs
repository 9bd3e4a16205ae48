//! Turns the bodies that joints hold, once in every substep and in lanes, with their inertia and their wobble.
//!
//! Other bodies are turned once a tick. A joint cannot wait for that: its levers would be stale, and a thin rod's easy
//! axis would no longer lie along it.

#![allow(unsafe_code, reason = "blocks of one stage write disjoint rows")]

use super::bodies::{Bodies, Slots, Twist, gather, join, scatter, split};
use crate::body::wobble;
use crate::lanes::{Lanes, MAX_WIDTH};
use crate::math::{Matrix, Quaternion, Symmetric, Vec3, Vector, quick};

impl Bodies<'_> {
    /// # Safety
    /// No other thread may use these slots meanwhile.
    pub(super) unsafe fn load_held(&self, slots: &[u32]) {
        for slot in slots.iter().map(|&slot| slot as usize) {
            let definition = &*self.definitions[slot];
            let inverse = definition.own_inverse_inertia();
            // SAFETY: passed on from the caller.
            unsafe {
                let rotation = self.motions.get(slot).rotation;
                self.rotations.get_mut(slot).0 = join(rotation.vector(), rotation.w, Vec3::ZERO, 0.0);
                self.shapes.get_mut(slot).0[7] = definition.is_dynamic().into();
                self.own_masses.get_mut(slot).0 = match definition.precesses {
                    true => join(inverse.diagonal, definition.inverse_mass, inverse.mixed, 0.0),
                    false => self.masses.get(slot).0,
                };
            }
        }
    }

    /// # Safety
    /// No other thread may use these slots meanwhile.
    #[inline(always)]
    pub(super) unsafe fn turn_held<L: Lanes>(&self, zero: L, slots: &[u32], substep: f32) {
        for chunk in slots.chunks(L::WIDTH) {
            // Spare lanes repeat a body, and so write the same bits again.
            let mut slots = [chunk[0]; MAX_WIDTH];
            slots[..chunk.len()].copy_from_slice(chunk);
            // SAFETY: passed on from the caller.
            unsafe {
                let (velocity, rotation) = (self.velocities(zero, &slots), self.rotations(zero, &slots));
                let ((shape, precesses), (mass, inverse_mass)) =
                    (tensor(gather(zero, self.shapes, &slots)), tensor(gather(zero, self.own_masses, &slots)));
                let precesses = zero.below(precesses);
                let (rotation, angular) = turn(rotation, velocity.angular, &shape, precesses, substep);
                let turned = mass.rotated(Matrix::from_rotation(rotation));
                let diagonal = Vector::select(precesses, turned.diagonal, mass.diagonal);
                let mixed = Vector::select(precesses, turned.mixed, mass.mixed);
                self.set_velocities(zero, &slots, Twist { angular, ..velocity });
                scatter(self.rotations, &slots, join(rotation.vector(), rotation.w, Vector::splat(zero), zero));
                scatter(self.masses, &slots, join(diagonal, inverse_mass, mixed, zero));
            }
        }
    }

    /// The rotations of bodies that joints hold.
    ///
    /// # Safety
    /// No body job may write these slots meanwhile.
    #[inline(always)]
    pub(super) unsafe fn rotations<L: Lanes>(&self, zero: L, slots: &Slots) -> Quaternion<L> {
        // SAFETY: only body jobs write rotations.
        let [x, y, z, w, ..] = unsafe { gather(zero, self.rotations, slots) };
        Quaternion::from_xyzw(x, y, z, w)
    }
}

#[inline(always)]
pub(super) fn tensor<L: Lanes>(row: [L; 8]) -> (Symmetric<L>, L) {
    let (Twist { linear: diagonal, angular: mixed }, fourth) = split(row);
    (Symmetric { diagonal, mixed }, fourth)
}

/// The rotation and the spin after a substep. A body that turns by over a radian in it does not wobble.
#[inline(always)]
fn turn<L: Lanes>(
    rotation: Quaternion<L>,
    spin: Vector<L>,
    shape: &Symmetric<L>,
    precesses: L::Mask,
    substep: f32,
) -> (Quaternion<L>, Vector<L>) {
    let (one, turn) = (spin.x.constant(1.0), spin * spin.x.constant(substep));
    let wobbles = precesses & turn.length_squared().below(one);
    let (step, own_spin) = wobble(shape, rotation.inverse() * spin, turn.length_squared().lesser(one), substep);
    let turned = Quaternion::select(wobbles, rotation * step, quick::rotation(turn) * rotation).normalize();
    let turned = Quaternion::select(one.constant(0.0).below(turn.length_squared()), turned, rotation);
    (turned, Vector::select(wobbles, turned * own_spin, spin))
}
