//! The engine, the clutch, the differentials and a tracked vehicle's steering.
//!
//! A rotor that grips is as hard to speed up as its share of the vehicle, and one that slides is not. The rows here
//! reckon with whichever holds, and leave the rotors faster than that until their tyres are solved.

use super::tyre::Rotor;
use crate::lanes::Lanes;
use crate::tolerances::{CLUTCH_BITE_SHARE, LIMITER_SHARE};
use crate::vehicle::{Coupling, RPM, VehicleDefinition};

pub(super) struct Drivetrain<L> {
    pub rotors: Vec<Rotor<L>>,
    /// For each rotor: the speed that its tyres will leave it, and what a unit impulse adds to that.
    settled: Vec<[L; 2]>,
    pub coupling_impulses: Vec<L>,
    pub power: Power<L>,
    /// The most that the clutch passes on in this substep.
    clutch_limit: L,
}

/// The engine's side of the shaft.
pub(super) struct Power<L> {
    pub throttle: L,
    /// How far its pedal is down.
    pub clutch: L,
    /// The gearbox's, or zero.
    pub ratio: L,
    pub track_lead: L,
    pub engine_speed: L,
    pub clutch_impulse: L,
}

impl<L: Lanes> Drivetrain<L> {
    pub fn new(zero: L) -> Self {
        let power = Power {
            throttle: zero,
            clutch: zero,
            ratio: zero,
            track_lead: zero,
            engine_speed: zero,
            clutch_impulse: zero,
        };
        Self { rotors: Vec::new(), settled: Vec::new(), coupling_impulses: Vec::new(), power, clutch_limit: zero }
    }

    /// Its rotors stand still and its couplings carry nothing, until they are given their numbers.
    #[inline(always)]
    pub fn prepare(&mut self, definition: &VehicleDefinition, power: Power<L>) {
        let zero = power.ratio.constant(0.0);
        self.rotors.clear();
        for mass in &definition.rotor_masses {
            let inverse_mass = zero.constant(1.0 / mass);
            self.rotors.push(Rotor { speed: zero, inverse_mass, brake: zero, brake_limit: zero, burden: zero });
        }
        self.settled.resize(self.rotors.len(), [zero; 2]);
        self.coupling_impulses.resize(definition.couplings.len(), zero);
        self.power = power;
    }

    /// Runs the engine for a substep, and repeats the last one's impulses.
    #[inline(always)]
    pub fn warm_start(&mut self, definition: &VehicleDefinition, substep: L) {
        let (engine, Power { throttle, clutch, ratio, engine_speed: speed, .. }) =
            (&definition.def.engine, &self.power);
        let ([idle, most], zero, one) = (engine.speeds(), substep.constant(0.0), substep.constant(1.0));
        let (idle, per_range) = (zero.constant(idle), zero.constant(1.0 / (most - idle)));
        let (throttle, clutch, ratio, speed) = (*throttle, *clutch, *ratio, *speed);

        // The clutch bites as either of its sides comes up from idle.
        let mut far_side = zero;
        for &(rotor, weight) in &definition.shaft.terms {
            far_side = far_side + zero.constant(weight) * self.rotors[rotor].speed;
        }
        let bite = (speed.greater(ratio * far_side) - idle) * per_range * zero.constant(1.0 / CLUTCH_BITE_SHARE);
        let bite = L::select(zero.below(ratio.magnitude()), bite.within(zero, one), zero);
        self.clutch_limit = bite * bite * (one - clutch) * zero.constant(engine.clutch_torque) * substep;
        let passed = self.power.clutch_impulse.within(-self.clutch_limit, self.clutch_limit);

        let revs = (speed - idle) * per_range;
        let open = throttle * ((one - revs) * zero.constant(1.0 / LIMITER_SHARE)).within(zero, one);
        let drag = (one - open) * zero.constant(engine.drag) * (zero.constant(0.3) + zero.constant(0.7) * revs);
        let torque = open * engine.torque.in_lanes(speed * zero.constant(1.0 / RPM)) - drag;
        self.power.engine_speed = speed + (torque * substep - passed) * zero.constant(1.0 / engine.inertia);
        self.power.clutch_impulse = passed;

        for rotor in &mut self.rotors {
            rotor.speed = rotor.speed + rotor.brake * rotor.inverse_mass;
        }
        self.apply(&definition.shaft, ratio * passed);
        for index in 0..definition.couplings.len() {
            self.apply(&definition.couplings[index], self.coupling_impulses[index]);
        }
    }

    /// The rotors' tyres must just have been solved.
    #[inline(always)]
    pub fn solve(&mut self, definition: &VehicleDefinition, substep: L) {
        let (zero, ratio) = (substep.constant(0.0), self.power.ratio);
        for index in 0..self.rotors.len() {
            let Rotor { speed, burden, .. } = self.rotors[index];
            self.settled[index] =
                [speed, zero.constant(1.0) / (zero.constant(definition.rotor_masses[index]) + burden)];
        }

        let (ease, [speed, mobility]) =
            (zero.constant(1.0 / definition.def.engine.inertia), self.measure(&definition.shaft));
        let wanted = (self.power.engine_speed - ratio * speed) / (ease + ratio * ratio * mobility);
        let change = accumulate(&mut self.power.clutch_impulse, wanted, self.clutch_limit);
        self.power.engine_speed = self.power.engine_speed - change * ease;
        self.apply(&definition.shaft, ratio * change);

        let torque = (ratio * self.power.clutch_impulse).magnitude();
        for index in 0..definition.couplings.len() {
            let coupling = &definition.couplings[index];
            let aim = if index < definition.def.differentials.len() { zero } else { self.power.track_lead };
            let [speed, mobility] = self.measure(coupling);
            let limit = zero.constant(coupling.locking) * torque + zero.constant(coupling.preload) * substep;
            let change =
                accumulate(&mut self.coupling_impulses[index], (aim - speed) * mobility.inverse_or_zero(), limit);
            self.apply(coupling, change);
        }
    }

    /// Ends a substep. The engine holds its idle speed, and the throttle alone takes it no further than its limit.
    #[inline(always)]
    pub fn govern(&mut self, definition: &VehicleDefinition) {
        let ([idle, most], zero) = (definition.def.engine.speeds(), self.clutch_limit.constant(0.0));
        let highest =
            L::select(self.power.clutch_impulse.below(zero), zero.constant(f32::INFINITY), zero.constant(most));
        self.power.engine_speed = self.power.engine_speed.within(zero.constant(idle), highest);
    }

    /// A coupling's speed, and what a unit impulse adds to it.
    #[inline(always)]
    fn measure(&self, coupling: &Coupling) -> [L; 2] {
        let [mut speed, mut mobility] = [self.clutch_limit.constant(0.0); 2];
        for &(rotor, weight) in &coupling.terms {
            speed = speed + speed.constant(weight) * self.settled[rotor][0];
            mobility = mobility + speed.constant(weight * weight) * self.settled[rotor][1];
        }
        [speed, mobility]
    }

    #[inline(always)]
    fn apply(&mut self, coupling: &Coupling, impulse: L) {
        for &(index, weight) in &coupling.terms {
            let (share, rotor, [speed, ease]) =
                (impulse.constant(weight) * impulse, &mut self.rotors[index], self.settled[index]);
            rotor.speed = rotor.speed + share * rotor.inverse_mass;
            self.settled[index][0] = speed + share * ease;
        }
    }
}

/// Adds to an impulse as far as its limit allows, and returns how much that was.
#[inline(always)]
fn accumulate<L: Lanes>(impulse: &mut L, more: L, limit: L) -> L {
    let total = (*impulse + more).within(-limit, limit);
    total - std::mem::replace(impulse, total)
}
