//! The vehicles of one register, as they are read at the start of a tick and written at its end.
//!
//! None of this is generic over lanes, so it is compiled once.

#![allow(unsafe_code, reason = "blocks of one stage share no dynamic body")]

use arrayvec::ArrayVec;

use super::balance::{aim, weight_shift};
use super::sheet::Sheet;
use super::{Tread, Undercarriage};
use crate::body::{Definition, Motion};
use crate::dynamics::solver::bodies::{Bodies, join};
use crate::dynamics::solver::end::{Bearer, End};
use crate::lanes::{MAX_WIDTH, Row};
use crate::limits;
use crate::math::{Real, Vec3, quick};
use crate::settings::Timing;
use crate::vehicle::{Running, Shares, VehicleDefinition, WheelFrame, WheelImpulses, WheelState};

/// They have one definition, and if there are several, none stands on an awake body.
pub(super) struct Convoy<'a> {
    pub definition: &'a VehicleDefinition,
    pub members: ArrayVec<(&'a mut Running, &'a Undercarriage), MAX_WIDTH>,
    /// The lanes to fill.
    pub width: usize,
}

/// What the wheels of one vehicle need to know of its body.
pub(super) struct Chassis<'a> {
    pub end: End,
    body: &'a Definition,
    motion: &'a Motion,
    shares: Shares,
    /// The grip across acts this far from the tread.
    aside: Vec3,
}

/// Each unsafe method needs that no other thread writes the vehicles' bodies or their grounds meanwhile.
impl Convoy<'_> {
    pub unsafe fn chassis<'b>(&self, bodies: &Bodies<'b>) -> ArrayVec<Chassis<'b>, MAX_WIDTH> {
        let def = &self.definition.def;
        let chassis = |(running, under): &(&mut Running, &Undercarriage)| {
            let slot = under.slot.unwrap_or_default();
            // SAFETY: passed on from the caller.
            let (body, motion) = (&*bodies.definitions[slot as usize], unsafe { bodies.motions.get(slot as usize) });
            // SAFETY: passed on from the caller.
            let end = unsafe { End::new(Some(Bearer::own(slot, -body.centre_offset(motion.rotation))), bodies) };
            let aside = def.balance.map_or(Vec3::ZERO, |_| motion.rotation * weight_shift(def, running, body.centre));
            Chassis { end, body, motion, shares: Shares::new(&def.wheels, body.centre), aside }
        };
        self.members.iter().map(chassis).collect()
    }

    /// The numbers of [`super::drivetrain::Power`] in its order, the foot brake and the handbrake.
    pub fn controls(&self) -> Sheet<1> {
        let (definition, gearbox) = (self.definition, &self.definition.def.gearbox);
        let row = |(running, _): &(&mut Running, _)| {
            let Running { controls, gear, shifting, engine_speed, clutch_impulse, .. } = **running;
            let ([throttle, brake], lead) = (running.pedals(gearbox), running.track_lead(definition));
            let ratio = if shifting == 0.0 && !definition.shaft.terms.is_empty() { gearbox.ratio(gear) } else { 0.0 };
            [[throttle, controls.clutch, ratio, lead, engine_speed, clutch_impulse, brake, controls.handbrake]]
        };
        Sheet::new(self.width, self.members.iter().map(row))
    }

    /// The impulses of up to eight couplings, from `first` on.
    pub fn couplings(&self, first: usize) -> Sheet<1> {
        let row = |(running, _): &(&mut Running, _)| {
            [std::array::from_fn(|index| running.coupling_impulses.get(first + index).copied().unwrap_or_default())]
        };
        Sheet::new(self.width, self.members.iter().map(row))
    }

    /// The rows of [`super::corner::Corner::new`]. A wheel with nothing under it has no directions and no friction.
    pub fn wheel(&self, index: usize, chassis: &[Chassis<'_>]) -> Sheet<4> {
        let wheel = &self.definition.def.wheels[index];
        let rows = |((running, under), chassis): (&(&mut Running, &Undercarriage), &Chassis<'_>)| {
            let (state, mass) = (&running.wheels[index], chassis.body.mass * chassis.shares.of(wheel));
            let WheelImpulses { spring, stop, along, across, brake, press } = state.impulses;
            let Some(Tread { footprint, pinned, .. }) = &under.treads[index] else {
                let (none, length) = (Vec3::ZERO, 2.0 * wheel.suspension.travel + wheel.radius);
                let spin = join(none, 0.0, Vec3::new(0.0, brake, state.speed), 0.0);
                return [join(none, mass, none, 1.0), join(none, length, none, 0.0), [0.0; 8], spin];
            };
            let (frame, normal) =
                (WheelFrame::new(wheel, state.steering, chassis.motion.rotation), footprint.patch.normal);
            let (point, forward) =
                (frame.tread(wheel, footprint.length, normal), normal.cross(frame.rotation * Vec3::X));
            [
                join(point, mass, normal, normal.dot(frame.up)),
                join(forward, footprint.length, footprint.belt, footprint.swallowed),
                join(chassis.aside, footprint.friction, pinned.map_or(Vec3::ZERO, |(_, support)| -support), 0.0),
                [spring, stop, along, across, pinned.map_or(0.0, |_| press), brake, state.speed, 0.0],
            ]
        };
        Sheet::new(self.width, self.members.iter().zip(chassis).map(rows))
    }

    /// Lets each rider choose a lean, if the vehicles have any.
    pub unsafe fn riders(&mut self, chassis: &[Chassis<'_>], bodies: &Bodies<'_>, timing: &Timing) -> Option<Sheet<3>> {
        let (definition, balance) = (self.definition, self.definition.def.balance?);
        let rows = |((running, under), chassis): (&mut (&mut Running, &Undercarriage), &Chassis<'_>)| {
            let mut treads = under.treads.iter().zip(&definition.def.wheels);
            let touching =
                treads.find_map(|(tread, wheel)| tread.filter(|it| it.footprint.length <= wheel.suspension.travel));
            let ground = touching.map(|Tread { footprint, bearer, .. }| {
                // SAFETY: passed on from the caller.
                let end = unsafe { End::new(bearer, bodies) };
                // SAFETY: likewise.
                let velocity = unsafe { end.velocity(bodies) };
                velocity.at(end.lever(Vec3::ZERO)) + footprint.belt
            });
            aim((&balance, definition), running, (chassis.body, chassis.motion, &chassis.end.mass), ground, timing)
                .unwrap_or_default()
        };
        Some(Sheet::new(self.width, self.members.iter_mut().zip(chassis).map(rows)))
    }

    /// Leaves a wheel as the state may hold it, from the rows of [`super::corner::Corner::results`]. If it touches the
    /// ground, it adds its speed and 1 to its vehicle's `sums`.
    pub fn store_wheel(&mut self, index: usize, sheet: &Sheet<2>, sums: &mut [[f32; 2]], timing: &Timing) {
        let wheel = &self.definition.def.wheels[index];
        for (lane, ((running, under), sum)) in self.members.iter_mut().zip(sums).enumerate() {
            let [[compression, rolled, load, ground_speed, slip_ratio, slip_angle, ..], impulses] = sheet.lane(lane);
            let [spring, stop, along, across, press, brake, speed, _] = impulses;
            let (state, travel) = (&mut running.wheels[index], wheel.suspension.travel);
            let touching = under.treads[index].as_ref().filter(|_| compression >= 0.0 || load > 0.0);
            let [slip_ratio, slip_angle] = touching.map_or([0.0; 2], |_| [slip_ratio.flushed(), slip_angle.flushed()]);
            *state = WheelState {
                length: (travel - compression.within(0.0, travel)).flushed(),
                steering: state.steering,
                roll: quick::unwrap(state.roll + rolled / wheel.radius, 0.0).flushed(),
                speed: speed.flushed().within(-limits::SPEED, limits::SPEED),
                load: (load / timing.tick).flushed(),
                slip_ratio,
                slip_angle,
                impulses: WheelImpulses { spring, stop, along, across, brake, press }.flushed(),
                patch: touching.map(|tread| tread.footprint.patch),
            };
            touching.inspect(|_| *sum = [sum[0] + ground_speed, sum[1] + 1.0]);
        }
    }

    pub fn store_couplings(&mut self, first: usize, sheet: &Sheet<1>) {
        for (lane, (running, _)) in self.members.iter_mut().enumerate() {
            let [row]: [Row; 1] = sheet.lane(lane);
            running.coupling_impulses[first..]
                .iter_mut()
                .zip(row)
                .for_each(|(kept, impulse)| *kept = impulse.flushed());
        }
    }

    /// The sheet starts with the engine's speed, and the impulses of the clutch and of the rider.
    pub fn store_rest(&mut self, sheet: &Sheet<1>, sums: &[[f32; 2]]) {
        for (lane, ((running, _), &[speeds, count])) in self.members.iter_mut().zip(sums).enumerate() {
            [running.engine_speed, running.clutch_impulse, running.lean_impulse, ..] =
                sheet.lane(lane)[0].map(Real::flushed);
            if count > 0.0 {
                running.speed = (speeds / count).flushed();
            }
        }
    }
}
