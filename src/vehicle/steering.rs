//! Turns the steering, and with it each wheel.

use super::{Running, VehicleDefinition};
use crate::body::Motion;
use crate::math::{self, Real, Vec3, quick};

impl Running {
    pub(crate) fn steer(&mut self, definition: &VehicleDefinition, chassis: &Motion, tick: f32) {
        let (def, wished) = (&definition.def, self.controls.steering);
        let is_reached = (wished - self.steering).abs() * def.steering.time <= tick;
        let step = || (tick / def.steering.time).copysign(wished - self.steering);
        self.steering = if is_reached { wished } else { (self.steering + step()).flushed() };

        let share = self.steering * self.usable_lock(definition, chassis);
        // A wheel that leans turns further on the ground than at its head.
        let upright = if def.balance.is_some() { math::cos(self.lean) } else { 1.0 };
        for ((state, wheel), hub) in self.wheels.iter_mut().zip(&def.wheels).zip(&definition.hubs) {
            state.steering = if wheel.steering * share == 0.0 {
                0.0
            } else {
                let tangent = math::tan(wheel.steering * share) * upright;
                quick::atan2(tangent, (1.0 - hub.ackermann * tangent).greater(0.0)).flushed()
            };
        }
    }

    /// The share of the lock that full steering gives at this speed.
    fn usable_lock(&self, definition: &VehicleDefinition, chassis: &Motion) -> f32 {
        let Some(cornering) = definition.def.steering.cornering else { return 1.0 };
        let angle = quick::atan2(definition.wheelbase * cornering, self.speed * self.speed);
        // Steering into a slide must first reach the way that the vehicle is going.
        let slides = self.wheels.iter().zip(&definition.def.wheels).filter(|(_, wheel)| wheel.steering == 0.0);
        let slide = slides.fold(0.0, |most: f32, (state, _)| (state.slip_angle * self.steering.signum()).greater(most));
        let is_forwards = chassis.velocity.dot(chassis.rotation * -Vec3::Z) > 0.0;
        let angle = if is_forwards && definition.def.balance.is_none() { angle + slide } else { angle };
        if angle < definition.lock { angle / definition.lock } else { 1.0 }
    }

    /// How much faster the left track is to go than the right, in m/s.
    pub(crate) fn track_lead(&self, definition: &VehicleDefinition) -> f32 {
        let full = definition.def.tracks.map_or(0.0, |tracks| tracks.speed);
        let safe = definition.def.steering.cornering.map(|cornering| cornering * definition.gauge);
        let is_too_fast = |safe: &f32| *safe < full * self.speed.abs();
        self.steering * safe.filter(is_too_fast).map_or(full, |safe| safe / self.speed.abs())
    }
}
