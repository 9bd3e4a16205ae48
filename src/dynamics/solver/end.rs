//! One body, as water, particles and wheels read and write it outside the lanes.

#![allow(unsafe_code, reason = "blocks of one stage share no dynamic body")]

use super::bodies::{Bodies, InverseMass, Twist};
use crate::dynamics::Side;
use crate::lanes::MAX_WIDTH;
use crate::math::{Position, Vec3};

/// An awake body that bears a load. Points on it are given from some origin, such as that of a vehicle's chassis.
#[derive(Clone, Copy)]
pub(crate) struct Bearer {
    pub slot: u32,
    /// From its centre to that origin.
    offset: Vec3,
    /// The factor on its inverse mass, which is zero unless it is dynamic.
    pub mass_scale: f32,
    pub is_dynamic: bool,
}

impl Bearer {
    /// Unless the body rests.
    pub fn new(origin: Position, body: Side<'_>, mass_scale: f32) -> Option<Self> {
        let is_dynamic = body.definition.is_dynamic();
        let (offset, mass_scale) =
            (|| origin - body.motion.centre(body.definition), if is_dynamic { mass_scale } else { 0.0 });
        body.slot.map(|slot| Self { slot, offset: offset(), mass_scale, is_dynamic })
    }

    /// A dynamic body as it is.
    pub(super) fn own(slot: u32, offset: Vec3) -> Self {
        Self { slot, offset, mass_scale: 1.0, is_dynamic: true }
    }
}

#[derive(Clone, Copy)]
pub(super) struct End {
    /// Unless it rests.
    pub slot: Option<u32>,
    pub is_pushed: bool,
    pub offset: Vec3,
    pub mass: InverseMass<f32>,
}

/// Each unsafe method needs that no other thread writes the body meanwhile, nor reads it if it is pushed.
impl End {
    pub fn resting() -> Self {
        Self { slot: None, is_pushed: false, offset: Vec3::ZERO, mass: InverseMass::splat(0.0) }
    }

    pub unsafe fn new(body: Option<Bearer>, bodies: &Bodies<'_>) -> Self {
        let Some(Bearer { slot, offset, mass_scale, is_dynamic }) = body else { return Self::resting() };
        let mobility = bodies.definitions[slot as usize].nature.locks.mobility();
        // SAFETY: passed on from the caller.
        let (mass, _) = unsafe { bodies.inverse_masses(0.0, &[slot; MAX_WIDTH]) };
        Self { slot: Some(slot), is_pushed: is_dynamic, offset, mass: mass.scaled(mobility, mass_scale) }
    }

    /// From its centre to a point.
    #[inline(always)]
    pub fn lever(&self, point: Vec3) -> Vec3 {
        self.offset + point
    }

    #[inline(always)]
    pub unsafe fn velocity(&self, bodies: &Bodies<'_>) -> Twist<f32> {
        // SAFETY: passed on from the caller.
        self.slot.map_or(Twist::splat(0.0), |slot| unsafe { bodies.velocities(0.0, &[slot; MAX_WIDTH]) })
    }

    #[inline(always)]
    pub unsafe fn displacement(&self, bodies: &Bodies<'_>) -> Twist<f32> {
        // SAFETY: passed on from the caller.
        self.slot.map_or(Twist::splat(0.0), |slot| unsafe { bodies.displacements(0.0, &[slot; MAX_WIDTH]).0 })
    }

    #[inline(always)]
    pub unsafe fn set_velocity(&self, bodies: &Bodies<'_>, velocity: Twist<f32>) {
        if let Some(slot) = self.slot.filter(|_| self.is_pushed) {
            // SAFETY: passed on from the caller.
            unsafe { bodies.set_velocities(0.0, &[slot; MAX_WIDTH], velocity) }
        }
    }

    /// Applies an impulse at its centre.
    pub unsafe fn strike(&self, bodies: &Bodies<'_>, impulse: &Twist<f32>) {
        // SAFETY: passed on from the caller.
        unsafe { self.set_velocity(bodies, self.mass.pushed(&self.velocity(bodies), impulse)) }
    }
}

impl Twist<f32> {
    #[inline(always)]
    pub fn plus(&self, other: &Self, times: f32) -> Self {
        Self { linear: self.linear + other.linear * times, angular: self.angular + other.angular * times }
    }
}
