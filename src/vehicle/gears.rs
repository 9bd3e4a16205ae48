//! Changes gear, and reads the pedals as the gearbox means them.

use super::{Gearbox, Running, VehicleDefinition};
use crate::math::Real;
use crate::tolerances::CRAWL_SPEED;

impl Running {
    pub(crate) fn shift(&mut self, gearbox: &Gearbox, gear: i32) {
        if gear != self.gear {
            self.shifting = if self.gear == 0 { 0.0 } else { gearbox.shift_time };
            self.gear = gear;
        }
    }

    /// The throttle that the engine gets and the foot brake, each from 0 to 1.
    pub(crate) fn pedals(&self, gearbox: &Gearbox) -> [f32; 2] {
        let (throttle, brake) = (self.controls.throttle, self.controls.brake);
        let [throttle, brake] = match gearbox.is_automatic {
            true if self.is_opposed() => [0.0, brake.greater(throttle.abs())],
            true => [throttle.abs(), brake],
            false => [throttle.greater(0.0), brake],
        };
        [if self.shifting > 0.0 { 0.0 } else { throttle }, brake]
    }

    /// Whether the throttle asks for the other way than the vehicle goes.
    fn is_opposed(&self) -> bool {
        self.speed.abs() > CRAWL_SPEED && self.controls.throttle * self.speed < 0.0
    }

    /// An automatic gearbox goes by the speed over the ground, so spinning or locked wheels do not make it hunt. Nor
    /// does a hill, which slows a chassis of this `mass` by `climb` m/s²: it changes up only to a gear that would hold.
    pub(crate) fn change_gear(&mut self, definition: &VehicleDefinition, [mass, climb]: [f32; 2], tick: f32) {
        let (gearbox, throttle) = (&definition.def.gearbox, self.controls.throttle);
        self.shifting = (self.shifting - tick).greater(0.0).flushed();
        if !gearbox.is_automatic || self.shifting > 0.0 {
            return;
        }
        let (engine, leverage) =
            (&definition.def.engine, definition.shaft.terms.iter().fold(0.0, |sum, term| sum + term.1));
        let share_at = |speed: f32, gear: i32| speed * leverage * gearbox.ratio(gear) / engine.speeds()[1];
        let share = |gear: i32| share_at(self.speed, gear);
        let holds = |gear: i32| {
            let after = share_at(self.speed - climb * gearbox.shift_time, gear);
            let thrust = engine.torque.at(after * engine.max_rpm) * gearbox.ratio(gear) * leverage;
            climb <= 0.0
                || (after > (1.1 * gearbox.shift_down).lesser(0.9 * share(gear)) && thrust > 1.15 * mass * climb)
        };
        let lowest_under = |most: f32| (1..gearbox.top_gear()).find(|&gear| share(gear) < most);
        let best = lowest_under(gearbox.shift_up).unwrap_or(gearbox.top_gear());
        let gear = match self.gear {
            _ if throttle < 0.0 && !self.is_opposed() => -1,
            ..=0 if throttle > 0.0 && !self.is_opposed() => best,
            gear @ ..=0 => gear,
            gear if share(gear) < gearbox.shift_down => {
                // The lower gear must leave room, or it would change up again at once.
                lowest_under(0.8 * gearbox.shift_up).map_or(gear, |lower| lower.min(gear))
            }
            gear if best > gear && holds(best) => best,
            gear => gear,
        };
        self.shift(gearbox, gear);
    }
}
