//! The engine, the clutch, the differentials and a tracked vehicle's steering.
//!
//! A rotor that grips is as hard to speed up as its share of the vehicle, and one that slides is not. The rows here
//! reckon with whichever holds, and leave the rotors faster than that until their tyres are solved.

use super::tyre::Rotor;
use crate::math::Real;
use crate::tolerances::{CLUTCH_BITE_SHARE, LIMITER_SHARE};
use crate::vehicle::{Coupling, RPM, Running, VehicleDefinition};

#[derive(Default)]
pub(super) struct Drivetrain {
    pub rotors: Vec<Rotor>,
    /// For each rotor: the speed that its tyres will leave it, and what a unit impulse adds to that.
    settled: Vec<[f32; 2]>,
    throttle: f32,
    ratio: f32,
    /// The most that the clutch passes on in this substep.
    clutch_limit: f32,
    track_lead: f32,
}

impl Drivetrain {
    pub fn prepare(&mut self, definition: &VehicleDefinition, running: &Running, throttle: f32) {
        self.rotors.clear();
        self.rotors
            .extend(definition.rotor_masses.iter().map(|mass| Rotor { inverse_mass: 1.0 / mass, ..Rotor::default() }));
        for (hub, wheel) in definition.hubs.iter().zip(&running.wheels) {
            (self.rotors[hub.rotor].speed, self.rotors[hub.rotor].brake) = (wheel.speed, wheel.impulses.brake);
        }
        let is_driving = running.shifting == 0.0 && !definition.shaft.terms.is_empty();
        self.ratio = if is_driving { definition.def.gearbox.ratio(running.gear) } else { 0.0 };
        (self.throttle, self.track_lead) = (throttle, running.track_lead(definition));
    }

    /// Runs the engine for a substep, and repeats the last one's impulses.
    pub fn warm_start(&mut self, definition: &VehicleDefinition, running: &mut Running, substep: f32) {
        let (engine, speed) = (&definition.def.engine, running.engine_speed);
        let [idle, most] = engine.speeds();
        let revs = |speed: f32| (speed - idle) / (most - idle);

        // The clutch bites as either of its sides comes up from idle.
        let far_side = self.ratio * definition.shaft.sum(|rotor, weight| weight * self.rotors[rotor].speed);
        let bite = (revs(speed.greater(far_side)) / CLUTCH_BITE_SHARE).within(0.0, 1.0);
        let engaged = if self.ratio == 0.0 { 0.0 } else { bite * bite * (1.0 - running.controls.clutch) };
        self.clutch_limit = engaged * engine.clutch_torque * substep;
        running.clutch_impulse = running.clutch_impulse.within(-self.clutch_limit, self.clutch_limit);

        let open = self.throttle * ((1.0 - revs(speed)) / LIMITER_SHARE).within(0.0, 1.0);
        let drag = (1.0 - open) * engine.drag * (0.3 + 0.7 * revs(speed));
        let gain = ((open * engine.torque.at(speed / RPM) - drag) * substep - running.clutch_impulse) / engine.inertia;
        running.engine_speed = speed + gain;

        for rotor in &mut self.rotors {
            rotor.speed += rotor.brake * rotor.inverse_mass;
        }
        let others = definition.couplings.iter().zip(running.coupling_impulses.iter().copied());
        for (coupling, impulse) in [(&definition.shaft, self.ratio * running.clutch_impulse)].into_iter().chain(others)
        {
            for &(rotor, weight) in &coupling.terms {
                self.rotors[rotor].speed += weight * impulse * self.rotors[rotor].inverse_mass;
            }
        }
    }

    /// The rotors' tyres must just have been solved.
    pub fn solve(&mut self, definition: &VehicleDefinition, running: &mut Running, substep: f32) {
        self.settled.clear();
        self.settled.extend(self.rotors.iter().map(|it| [it.speed, 1.0 / (1.0 / it.inverse_mass + it.burden)]));

        let (ratio, limit, ease) = (self.ratio, self.clutch_limit, 1.0 / definition.def.engine.inertia);
        if limit > 0.0 {
            let [speed, mobility] = self.measure(&definition.shaft);
            let wanted = (running.engine_speed - ratio * speed) / (ease + ratio * ratio * mobility);
            let change = accumulate(&mut running.clutch_impulse, wanted, limit);
            running.engine_speed -= change * ease;
            self.apply(&definition.shaft, ratio * change);
        }
        let (torque, differentials) = ((ratio * running.clutch_impulse).abs(), definition.def.differentials.len());
        for (index, (coupling, impulse)) in definition.couplings.iter().zip(&mut running.coupling_impulses).enumerate()
        {
            let ([speed, mobility], aim) =
                (self.measure(coupling), if index < differentials { 0.0 } else { self.track_lead });
            let limit = coupling.locking * torque + coupling.preload * substep;
            self.apply(coupling, accumulate(impulse, (aim - speed) * mobility.inverse_or_zero(), limit));
        }
    }

    /// Ends a substep. The engine holds its idle speed, and the throttle alone takes it no further than its limit.
    pub fn govern(&self, definition: &VehicleDefinition, running: &mut Running) {
        let [idle, most] = definition.def.engine.speeds();
        let highest = if running.clutch_impulse < 0.0 { f32::INFINITY } else { most };
        running.engine_speed = running.engine_speed.within(idle, highest);
    }

    /// A coupling's speed, and what a unit impulse adds to it.
    fn measure(&self, coupling: &Coupling) -> [f32; 2] {
        [
            coupling.sum(|rotor, weight| weight * self.settled[rotor][0]),
            coupling.sum(|rotor, weight| weight * weight * self.settled[rotor][1]),
        ]
    }

    fn apply(&mut self, coupling: &Coupling, impulse: f32) {
        for &(rotor, weight) in &coupling.terms {
            self.rotors[rotor].speed += weight * impulse * self.rotors[rotor].inverse_mass;
            self.settled[rotor][0] += weight * impulse * self.settled[rotor][1];
        }
    }
}

/// Adds to an impulse as far as its limit allows, and returns how much that was.
fn accumulate(impulse: &mut f32, more: f32, limit: f32) -> f32 {
    let total = (*impulse + more).within(-limit, limit);
    total - std::mem::replace(impulse, total)
}
