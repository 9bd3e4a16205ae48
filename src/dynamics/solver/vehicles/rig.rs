//! A register of vehicles through a tick. Their rows are laid out at its start, and then follow the bodies by their
//! linear law.

#![allow(unsafe_code, reason = "blocks of one stage share no dynamic body")]

use arrayvec::ArrayVec;

use super::balance::Rider;
use super::convoy::Convoy;
use super::corner::Corner;
use super::drivetrain::{Drivetrain, Power};
use super::row::Party;
use super::sheet::Sheet;
use crate::dynamics::solver::bodies::{Bodies, Twist};
use crate::dynamics::solver::joints::{Pass, Phase};
use crate::lanes::{Lanes, MAX_WIDTH};
use crate::settings::Timing;
use crate::tolerances::BEARING_ACCELERATION;
use crate::vehicle::VehicleDefinition;

pub(super) struct Rig<L> {
    zero: L,
    /// From its first tick on.
    chassis: Option<Party<L>>,
    corners: Vec<Corner<L>>,
    drivetrain: Drivetrain<L>,
    rider: Option<Rider<L>>,
    /// How hard the foot brake and the handbrake are on, from 0 to 1.
    brakes: [L; 2],
}

/// For each unsafe method, no other thread may meanwhile write the vehicles' bodies, or read those that they push.
impl<L: Lanes> Rig<L> {
    pub fn new(zero: L) -> Self {
        Self {
            zero,
            chassis: None,
            corners: Vec::new(),
            drivetrain: Drivetrain::new(zero),
            rider: None,
            brakes: [zero; 2],
        }
    }

    /// Vehicles go through the same passes as joints.
    #[inline(never)]
    pub unsafe fn run(&mut self, job: Phase, convoy: &mut Convoy<'_>, bodies: &Bodies<'_>, timing: &Timing) {
        // SAFETY: passed on from the caller.
        self.zero.vectorize(
            #[inline(always)]
            || unsafe {
                let (definition, substep) = (convoy.definition, self.zero.constant(timing.substep));
                if let Phase::Prepare = job {
                    self.prepare(convoy, bodies, timing);
                }
                let Some(chassis) = &self.chassis else { return };
                let (mut velocity, moved) = (chassis.velocity(bodies), chassis.displacement(bodies));
                match job {
                    Phase::WarmStart => velocity = self.warm_start(definition, [velocity, moved], bodies, substep),
                    Phase::Solve(pass) => velocity = self.solve(definition, pass, [velocity, moved], bodies, substep),
                    Phase::Prepare | Phase::Store => {}
                }
                if let Some(chassis) = &self.chassis {
                    chassis.set_velocity(bodies, velocity);
                }
                if !matches!(job, Phase::WarmStart | Phase::Solve(Pass::Push)) {
                    self.measure(definition, velocity, bodies);
                }
                if let Phase::Store = job {
                    self.store(convoy, timing);
                }
            },
        );
    }

    #[inline(always)]
    unsafe fn prepare(&mut self, convoy: &mut Convoy<'_>, bodies: &Bodies<'_>, timing: &Timing) {
        let (zero, definition) = (self.zero, convoy.definition);
        let [throttle, clutch, ratio, track_lead, engine_speed, clutch_impulse, brake, handbrake] =
            convoy.controls().columns(zero, 0);
        self.drivetrain
            .prepare(definition, Power { throttle, clutch, ratio, track_lead, engine_speed, clutch_impulse });
        self.brakes = [brake, handbrake];
        for (index, impulses) in self.drivetrain.coupling_impulses.chunks_mut(8).enumerate() {
            impulses.copy_from_slice(&convoy.couplings(8 * index).columns(zero, 0)[..impulses.len()]);
        }

        // SAFETY: passed on from the caller.
        let each = unsafe { convoy.chassis(bodies) };
        let ends: ArrayVec<_, MAX_WIDTH> = each.iter().map(|chassis| chassis.end).collect();
        let chassis = self.chassis.insert(Party::new(zero, &ends));
        self.corners.clear();
        for index in 0..definition.hubs.len() {
            let wheel =
                (&definition.def.wheels[index], &convoy.wheel(index, &each), &convoy.members[0].1.treads[index]);
            let rotor = &mut self.drivetrain.rotors[definition.hubs[index].rotor];
            // SAFETY: passed on from the caller.
            self.corners.push(unsafe { Corner::new(wheel, chassis, rotor, bodies) });
        }
        self.rider = None;
        // SAFETY: passed on from the caller.
        if let Some(sheet) = unsafe { convoy.riders(&each, bodies, timing) } {
            self.rider = Some(Rider::new(zero, &sheet));
        }
    }

    /// This and the next take the chassis's velocity and displacement, and return its new velocity.
    #[inline(always)]
    unsafe fn warm_start(
        &mut self,
        definition: &VehicleDefinition,
        [mut velocity, moved]: [Twist<L>; 2],
        bodies: &Bodies<'_>,
        substep: L,
    ) -> Twist<L> {
        self.twist_bars(definition);
        self.drivetrain.warm_start(definition, substep);
        self.set_brakes(definition, substep);
        if let Some(rider) = &mut self.rider {
            rider.warm_start(&moved, &mut velocity);
        }
        for (corner, hub) in self.corners.iter_mut().zip(&definition.hubs) {
            // SAFETY: passed on from the caller.
            unsafe {
                let mut velocities = corner.with_ground(velocity, bodies);
                corner.strut.warm_start(corner.bars, &mut velocities, substep);
                corner.grip.warm_start(&mut self.drivetrain.rotors[hub.rotor], &mut velocities);
                velocity = corner.part(velocities, bodies);
                corner.press(None, bodies);
            }
        }
        velocity
    }

    #[inline(always)]
    unsafe fn solve(
        &mut self,
        definition: &VehicleDefinition,
        pass: Pass,
        [mut velocity, moved]: [Twist<L>; 2],
        bodies: &Bodies<'_>,
        substep: L,
    ) -> Twist<L> {
        if let Some(rider) = &mut self.rider {
            rider.solve(&mut velocity);
        }
        for corner in &mut self.corners {
            // SAFETY: passed on from the caller.
            unsafe {
                if pass == Pass::Relax {
                    corner.follow(moved, bodies);
                }
                let mut velocities = corner.with_ground(velocity, bodies);
                corner.strut.solve(&mut velocities, pass, substep);
                velocity = corner.part(velocities, bodies);
                corner.press(Some(substep), bodies);
            }
        }
        // The drivetrain needs tyres that have been solved since the warm start.
        for round in u8::from(pass == Pass::Relax)..2 {
            if round == 1 {
                self.drivetrain.solve(definition, substep);
            }
            // SAFETY: passed on from the caller.
            velocity = unsafe { self.solve_tyres(definition, velocity, bodies) };
        }
        if pass == Pass::Relax {
            self.drivetrain.govern(definition);
            for (corner, hub) in self.corners.iter_mut().zip(&definition.hubs) {
                corner.load = corner.load + corner.strut.load();
                corner.rolled = corner.rolled + self.drivetrain.rotors[hub.rotor].speed * substep;
            }
        }
        velocity
    }

    #[inline(always)]
    fn store(&self, convoy: &mut Convoy<'_>, timing: &Timing) {
        let (zero, Drivetrain { rotors, coupling_impulses, power, .. }) = (self.zero, &self.drivetrain);
        let mut sums = [[0.0; 2]; MAX_WIDTH];
        for (index, (corner, hub)) in self.corners.iter().zip(&convoy.definition.hubs).enumerate() {
            convoy.store_wheel(index, &corner.results(&rotors[hub.rotor]), &mut sums, timing);
        }
        for (index, impulses) in coupling_impulses.chunks(8).enumerate() {
            let mut row = [zero; 8];
            row[..impulses.len()].copy_from_slice(impulses);
            convoy.store_couplings(8 * index, &Sheet::of([row]));
        }
        let lean = self.rider.as_ref().map_or(zero, |rider| rider.impulse);
        convoy.store_rest(
            &Sheet::of([[power.engine_speed, power.clutch_impulse, lean, zero, zero, zero, zero, zero]]),
            &sums,
        );
    }

    #[inline(always)]
    unsafe fn measure(&mut self, definition: &VehicleDefinition, velocity: Twist<L>, bodies: &Bodies<'_>) {
        for ((corner, wheel), hub) in self.corners.iter_mut().zip(&definition.def.wheels).zip(&definition.hubs) {
            // SAFETY: passed on from the caller.
            let velocities = unsafe { corner.with_ground(velocity, bodies) };
            corner.grip.measure(&wheel.tyre, hub.peaks, &self.drivetrain.rotors[hub.rotor], &velocities);
        }
    }

    #[inline(always)]
    unsafe fn solve_tyres(
        &mut self,
        definition: &VehicleDefinition,
        mut velocity: Twist<L>,
        bodies: &Bodies<'_>,
    ) -> Twist<L> {
        let rotors = &mut self.drivetrain.rotors;
        for rotor in &mut *rotors {
            rotor.burden = self.zero;
        }
        for (corner, hub) in self.corners.iter_mut().zip(&definition.hubs) {
            // SAFETY: passed on from the caller.
            unsafe {
                let mut velocities = corner.with_ground(velocity, bodies);
                corner.grip.solve(&mut rotors[hub.rotor], &mut velocities, corner.strut.load(), corner.mass);
                velocity = corner.part(velocities, bodies);
            }
        }
        velocity
    }

    #[inline(always)]
    fn twist_bars(&mut self, definition: &VehicleDefinition) {
        for corner in &mut self.corners {
            corner.bars = [self.zero; 2];
        }
        for bar in &definition.def.anti_roll_bars {
            let (a, b, stiffness) = (bar.wheels[0] as usize, bar.wheels[1] as usize, self.zero.constant(bar.stiffness));
            let force = stiffness * (self.corners[a].strut.rise() - self.corners[b].strut.rise());
            for (wheel, force) in [(a, force), (b, -force)] {
                let bars = &mut self.corners[wheel].bars;
                *bars = [bars[0] + force, bars[1] + stiffness];
            }
        }
    }

    /// Rolling resistance acts as a brake. A wheel in the air has a little too, so that it stops in the end.
    #[inline(always)]
    fn set_brakes(&mut self, definition: &VehicleDefinition, substep: L) {
        let (zero, [brake, handbrake], rotors) = (self.zero, self.brakes, &mut self.drivetrain.rotors);
        for rotor in &mut *rotors {
            rotor.brake_limit = zero;
        }
        for ((corner, wheel), hub) in self.corners.iter().zip(&definition.def.wheels).zip(&definition.hubs) {
            let (mut foot, load) = (brake * zero.constant(hub.brake) * substep, corner.strut.load());
            if definition.def.brakes.anti_lock {
                foot = foot.lesser(corner.grip.safe_brake(load));
            }
            let borne = load.greater(zero.constant(BEARING_ACCELERATION) * corner.mass * substep);
            let others = handbrake * zero.constant(hub.handbrake) * substep
                + zero.constant(wheel.tyre.rolling_resistance) * borne;
            rotors[hub.rotor].brake_limit = rotors[hub.rotor].brake_limit + (foot + others);
        }
    }
}
