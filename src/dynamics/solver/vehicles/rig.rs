//! One vehicle's rows through a tick. They are laid out at its start, and then follow the bodies by their linear law.

#![allow(unsafe_code, reason = "blocks of one stage share no dynamic body")]

use super::balance::Rider;
use super::drivetrain::Drivetrain;
use super::row::{Pair, Row};
use super::suspension::Strut;
use super::tyre::Grip;
use super::{Tread, Undercarriage};
use crate::dynamics::solver::bodies::{Bodies, Twist};
use crate::dynamics::solver::end::{Bearer, End};
use crate::dynamics::solver::joints::{JointJob, Pass};
use crate::limits;
use crate::math::{Real, Vec3, quick};
use crate::settings::Timing;
use crate::tolerances::{BEARING_ACCELERATION, HEAVIEST_WHEEL_TREAD, TRODDEN_SPEED};
use crate::vehicle::{
    Footprint, Running, Shares, VehicleDefinition, VehicleRecord, Wheel, WheelFrame, WheelImpulses, WheelState,
};

pub(in crate::dynamics::solver) struct Rig {
    chassis: End,
    corners: Vec<Corner>,
    drivetrain: Drivetrain,
    rider: Option<Rider>,
    /// How hard the foot brake is on, from 0 to 1.
    brake: f32,
}

/// One wheel.
struct Corner {
    /// The part of the chassis's that rests on it, in kg.
    mass: f32,
    /// The force and the stiffness of its anti-roll bars in this substep.
    bars: [f32; 2],
    /// The sum of the tick's impulses along the normal, and how far the tread has gone.
    load: f32,
    rolled: f32,
    rows: Option<Rows>,
}

/// Of a wheel that has something under it.
struct Rows {
    ground: End,
    footprint: Footprint,
    strut: Strut,
    grip: Grip,
    /// A light body that the wheel presses against the ground, with the most force that it takes.
    pinned: Option<(End, Row, f32)>,
}

impl Default for Rig {
    fn default() -> Self {
        Self {
            chassis: End::resting(),
            corners: Vec::new(),
            drivetrain: Drivetrain::default(),
            rider: None,
            brake: 0.0,
        }
    }
}

/// For each of these, no other thread may meanwhile write the vehicle's bodies, or read those that it pushes.
impl Rig {
    /// Vehicles go through the same passes as joints.
    pub unsafe fn run(
        &mut self,
        job: JointJob,
        (vehicle, under): (&mut VehicleRecord, &Undercarriage),
        bodies: &Bodies<'_>,
        timing: &Timing,
    ) {
        // SAFETY: passed on from the caller.
        unsafe {
            match job {
                JointJob::Prepare => self.prepare(vehicle, under, bodies, timing),
                JointJob::WarmStart => self.warm_start(vehicle, bodies, timing),
                JointJob::Solve(pass) => self.solve(vehicle, pass, bodies, timing),
                JointJob::Store => self.store(vehicle, bodies, timing),
            }
        }
    }

    unsafe fn prepare(
        &mut self,
        vehicle: &mut VehicleRecord,
        under: &Undercarriage,
        bodies: &Bodies<'_>,
        timing: &Timing,
    ) {
        let (VehicleRecord { definition, running, .. }, slot) = (vehicle, under.slot.unwrap_or_default());
        let (def, body) = (&definition.def, &*bodies.definitions[slot as usize]);
        // SAFETY: passed on from the caller.
        let motion = unsafe { bodies.motions.get(slot as usize) };
        let own = Bearer::own(slot, -body.centre_offset(motion.rotation));
        // SAFETY: passed on from the caller.
        self.chassis = unsafe { End::new(Some(own), bodies) };
        let [throttle, brake] = running.pedals(&def.gearbox);
        self.brake = brake;
        self.drivetrain.prepare(definition, running, throttle);

        let shares = Shares::new(&def.wheels, body.centre);
        let aside =
            def.balance.map_or(Vec3::ZERO, |_| motion.rotation * Rider::weight_shift(def, running, body.centre));
        self.corners.clear();
        for ((wheel, state), tread) in def.wheels.iter().zip(&mut running.wheels).zip(&under.treads) {
            let (mass, frame) = (body.mass * shares.of(wheel), WheelFrame::new(wheel, state.steering, motion.rotation));
            // SAFETY: passed on from the caller.
            let rows =
                tread.map(|tread| unsafe { Rows::new(&tread, (wheel, &frame, aside), mass, &self.chassis, bodies) });
            match &rows {
                None => state.impulses = WheelImpulses::default(),
                Some(Rows { pinned: None, .. }) => state.impulses.press = 0.0,
                Some(_) => {}
            }
            self.corners.push(Corner { mass, bars: [0.0; 2], load: 0.0, rolled: 0.0, rows });
        }
        self.rider = def.balance.and_then(|balance| {
            let mut touching =
                self.corners.iter().filter_map(|it| it.rows.as_ref()).filter(|it| it.strut.reaches_ground());
            let ground = touching.next().map(|rows| {
                // SAFETY: passed on from the caller.
                let velocity = unsafe { rows.ground.velocity(bodies) };
                velocity.at(rows.ground.lever(Vec3::ZERO)) + rows.footprint.belt
            });
            Rider::new((&balance, definition), running, (body, motion, &self.chassis.mass), ground, timing)
        });
        // SAFETY: passed on from the caller.
        unsafe { self.measure(definition, bodies) }
    }

    unsafe fn warm_start(&mut self, vehicle: &mut VehicleRecord, bodies: &Bodies<'_>, timing: &Timing) {
        let VehicleRecord { definition, running, .. } = vehicle;
        self.twist_bars(definition);
        self.drivetrain.warm_start(definition, running, timing.substep);
        self.set_brakes(definition, running, timing.substep);
        // SAFETY: passed on from the caller.
        unsafe {
            let mut chassis = self.chassis.velocity(bodies);
            if let Some(rider) = &mut self.rider {
                rider.warm_start(running.lean_impulse, &self.chassis.displacement(bodies), &mut chassis);
            }
            for ((corner, state), hub) in self.corners.iter_mut().zip(&running.wheels).zip(&definition.hubs) {
                let (Some(rows), impulses) = (&mut corner.rows, &state.impulses) else { continue };
                rows.strut.wind(corner.bars, timing.substep);
                with_ground(rows.ground, &mut chassis, bodies, |velocities| {
                    rows.strut.row.apply(impulses.spring + impulses.stop, velocities);
                    rows.grip.warm_start(impulses, &mut self.drivetrain.rotors[hub.rotor], velocities);
                });
                rows.with_pinned(bodies, |row, _, velocities| row.apply(impulses.press, velocities));
            }
            self.chassis.set_velocity(bodies, chassis);
        }
    }

    unsafe fn solve(&mut self, vehicle: &mut VehicleRecord, pass: Pass, bodies: &Bodies<'_>, timing: &Timing) {
        let (VehicleRecord { definition, running, .. }, substep) = (vehicle, timing.substep);
        // SAFETY: passed on from the caller.
        unsafe {
            let (mut chassis, moved) = (self.chassis.velocity(bodies), self.chassis.displacement(bodies));
            self.rider.iter().for_each(|rider| rider.solve(&mut running.lean_impulse, &mut chassis));
            for (corner, WheelState { impulses, .. }) in self.corners.iter_mut().zip(&mut running.wheels) {
                let Some(rows) = &mut corner.rows else { continue };
                if pass == Pass::Relax {
                    rows.strut.follow(&[moved, rows.ground.displacement(bodies)]);
                }
                with_ground(rows.ground, &mut chassis, bodies, |it| rows.strut.solve(impulses, it, pass, substep));
                rows.with_pinned(bodies, |row, force, velocities| {
                    let wanted =
                        impulses.press + (TRODDEN_SPEED - row.along(velocities)) * row.mobility.inverse_or_zero();
                    let most = (impulses.spring + impulses.stop).lesser(force * substep);
                    row.change(&mut impulses.press, wanted.within(0.0, most), velocities);
                });
            }
            if pass == Pass::Push {
                self.solve_tyres(definition, running, &mut chassis, bodies);
            }
            self.drivetrain.solve(definition, running, substep);
            self.solve_tyres(definition, running, &mut chassis, bodies);
            self.chassis.set_velocity(bodies, chassis);
            if pass == Pass::Relax {
                self.drivetrain.govern(definition, running);
                self.measure(definition, bodies);
                for ((corner, state), hub) in self.corners.iter_mut().zip(&running.wheels).zip(&definition.hubs) {
                    corner.load += state.impulses.spring + state.impulses.stop;
                    corner.rolled += self.drivetrain.rotors[hub.rotor].speed * substep;
                }
            }
        }
    }

    /// Leaves the vehicle as the state may hold it.
    unsafe fn store(&mut self, vehicle: &mut VehicleRecord, bodies: &Bodies<'_>, timing: &Timing) {
        let VehicleRecord { definition, running, .. } = vehicle;
        // SAFETY: passed on from the caller.
        unsafe { self.measure(definition, bodies) };
        let (mut speeds, mut count) = (0.0, 0.0);
        let wheels = definition.def.wheels.iter().zip(&definition.hubs);
        for ((corner, state), (wheel, hub)) in self.corners.iter().zip(&mut running.wheels).zip(wheels) {
            let touching = corner.rows.as_ref().filter(|rows| rows.strut.reaches_ground() || corner.load > 0.0);
            let [slip_ratio, slip_angle] = touching.map_or([0.0; 2], |rows| rows.grip.slips.map(Real::flushed));
            let rotor = &self.drivetrain.rotors[hub.rotor];
            *state = WheelState {
                length: (wheel.suspension.travel - corner.rise()).flushed(),
                steering: state.steering,
                roll: quick::unwrap(state.roll + corner.rolled / wheel.radius, 0.0).flushed(),
                speed: rotor.speed.flushed().within(-limits::SPEED, limits::SPEED),
                load: (corner.load / timing.tick).flushed(),
                slip_ratio,
                slip_angle,
                impulses: WheelImpulses { brake: rotor.brake, ..state.impulses }.flushed(),
                patch: touching.map(|rows| rows.footprint.patch),
            };
            touching.inspect(|rows| (speeds, count) = (speeds + rows.grip.speed, count + 1.0));
        }
        if count > 0.0 {
            running.speed = (speeds / count).flushed();
        }
        let own = [&mut running.engine_speed, &mut running.clutch_impulse, &mut running.lean_impulse];
        own.into_iter().chain(&mut running.coupling_impulses).for_each(|number| *number = number.flushed());
    }

    unsafe fn measure(&mut self, definition: &VehicleDefinition, bodies: &Bodies<'_>) {
        for ((corner, wheel), hub) in self.corners.iter_mut().zip(&definition.def.wheels).zip(&definition.hubs) {
            let Some(Rows { ground, grip, .. }) = &mut corner.rows else { continue };
            // SAFETY: passed on from the caller.
            let velocities = unsafe { [self.chassis.velocity(bodies), ground.velocity(bodies)] };
            grip.measure(&wheel.tyre, hub.peaks, &self.drivetrain.rotors[hub.rotor], &velocities);
        }
    }

    unsafe fn solve_tyres(
        &mut self,
        definition: &VehicleDefinition,
        running: &mut Running,
        chassis: &mut Twist<f32>,
        bodies: &Bodies<'_>,
    ) {
        let rotors = &mut self.drivetrain.rotors;
        rotors.iter_mut().for_each(|rotor| rotor.burden = 0.0);
        for ((corner, state), hub) in self.corners.iter_mut().zip(&mut running.wheels).zip(&definition.hubs) {
            let rotor = &mut rotors[hub.rotor];
            match &mut corner.rows {
                // SAFETY: passed on from the caller.
                Some(Rows { ground, grip, .. }) => unsafe {
                    with_ground(*ground, chassis, bodies, |it| grip.solve(&mut state.impulses, rotor, it, corner.mass));
                },
                None => rotor.spin_down(),
            }
        }
    }

    fn twist_bars(&mut self, definition: &VehicleDefinition) {
        self.corners.iter_mut().for_each(|corner| corner.bars = [0.0; 2]);
        for bar in &definition.def.anti_roll_bars {
            let [a, b] = bar.wheels.map(|wheel| wheel as usize);
            let force = bar.stiffness * (self.corners[a].rise() - self.corners[b].rise());
            for (wheel, force) in [(a, force), (b, -force)] {
                let bars = &mut self.corners[wheel].bars;
                *bars = [bars[0] + force, bars[1] + bar.stiffness];
            }
        }
    }

    /// Rolling resistance acts as a brake. A wheel in the air has a little too, so that it stops in the end.
    fn set_brakes(&mut self, definition: &VehicleDefinition, running: &Running, substep: f32) {
        self.drivetrain.rotors.iter_mut().for_each(|rotor| rotor.brake_limit = 0.0);
        let wheels = definition.def.wheels.iter().zip(&definition.hubs);
        for ((corner, WheelState { impulses, .. }), (wheel, hub)) in
            self.corners.iter().zip(&running.wheels).zip(wheels)
        {
            let grip = corner.rows.as_ref().map(|rows| &rows.grip).filter(|_| definition.def.brakes.anti_lock);
            let foot = self.brake * hub.brake * substep;
            let load = (impulses.spring + impulses.stop).greater(BEARING_ACCELERATION * corner.mass * substep);
            self.drivetrain.rotors[hub.rotor].brake_limit += grip
                .map_or(foot, |grip| foot.lesser(grip.safe_brake(impulses)))
                + running.controls.handbrake * hub.handbrake * substep
                + wheel.tyre.rolling_resistance * load;
        }
    }
}

impl Corner {
    fn rise(&self) -> f32 {
        self.rows.as_ref().map_or(0.0, |rows| rows.strut.rise())
    }
}

/// These have the same safety contract as the methods of [`Rig`].
impl Rows {
    /// The grip across acts `aside` from the tread.
    unsafe fn new(
        tread: &Tread,
        (wheel, frame, aside): (&Wheel, &WheelFrame, Vec3),
        mass: f32,
        chassis: &End,
        bodies: &Bodies<'_>,
    ) -> Self {
        let Tread { footprint, bearer, pinned } = tread;
        // SAFETY: passed on from the caller.
        let (ground, normal) = (unsafe { End::new(*bearer, bodies) }, footprint.patch.normal);
        let point = frame.tread(wheel, footprint.length, normal);
        let row = |point, direction| Row::new([chassis, &ground], point, direction);
        let forward = normal.cross(frame.rotation * Vec3::X).normalize_or_zero();
        let pinned = pinned.map(|(body, support)| {
            // SAFETY: passed on from the caller.
            let end = unsafe { End::new(Some(body), bodies) };
            let force = HEAVIEST_WHEEL_TREAD * bodies.definitions[body.slot as usize].mass;
            (end, Row::new([&end, &ground], point, -support), force)
        });
        Self {
            strut: Strut::new(row(point, normal), &wheel.suspension, mass, footprint, normal.dot(frame.up)),
            grip: Grip::new([row(point, forward), row(point + aside, forward.cross(normal))], footprint),
            footprint: *footprint,
            ground,
            pinned,
        }
    }

    #[inline(always)]
    unsafe fn with_pinned(&self, bodies: &Bodies<'_>, work: impl FnOnce(&Row, f32, &mut Pair)) {
        let Some((end, row, force)) = &self.pinned else { return };
        // SAFETY: passed on from the caller.
        unsafe {
            let mut velocity = end.velocity(bodies);
            with_ground(self.ground, &mut velocity, bodies, |velocities| work(row, *force, velocities));
            end.set_velocity(bodies, velocity);
        }
    }
}

/// The ground is read and written for each wheel, since several may stand on one body.
#[inline(always)]
unsafe fn with_ground(ground: End, own: &mut Twist<f32>, bodies: &Bodies<'_>, work: impl FnOnce(&mut Pair)) {
    // SAFETY: passed on from the caller.
    let mut velocities = [*own, unsafe { ground.velocity(bodies) }];
    work(&mut velocities);
    *own = velocities[0];
    // SAFETY: passed on from the caller.
    unsafe { ground.set_velocity(bodies, velocities[1]) }
}
