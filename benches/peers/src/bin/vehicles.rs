//! Times 100 four-wheeled cars that drive in circles on the mesh of the hills workload, in samestep and Jolt.
//!
//! Both have the chassis, wheels, springs and drive of samestep's preset, and a driver who holds a speed. Each runs on
//! one thread. They take turns, and each counts at its best.

use std::time::Instant;

use oxijolt as jolt;
use peers::Result;
use samestep::math::{cos, sin};
use samestep::vehicle::{Cast, Controls, Preset};
use samestep::{BodyDef, BodyId, BodyKind, Shape, World};

const STEPS: u32 = 600;
const ROUNDS: usize = 5;
const SIZE: [f32; 3] = [1.8, 0.8, 4.2];
/// In m/s.
const SPEED: f32 = 4.0;

type Triple = [f32; 3];

fn height(x: f32, z: f32) -> f32 {
    sin(x / 3.0) + cos(z / 4.0)
}

fn hills() -> (Vec<Triple>, Vec<[u32; 3]>) {
    let corners = (0..101 * 101).map(|index| [index % 101, index / 101].map(|place| place as f32 - 50.0));
    let cells = (0..100 * 100).map(|index| index / 100 * 101 + index % 100);
    (
        corners.map(|[x, z]| [x, height(x, z), z]).collect(),
        cells.flat_map(|c| [[c, c + 101, c + 1], [c + 1, c + 101, c + 102]]).collect(),
    )
}

fn starts() -> impl Iterator<Item = Triple> {
    let places = (0..100_u8).map(|index| [index % 10, index / 10].map(|place| 8.5 * f32::from(place) - 40.0));
    places.map(|[x, z]| [x, height(x, z) + 1.2, z])
}

fn throttle(speed: f32) -> f32 {
    (0.5 * (SPEED - speed) + 0.3).clamp(0.0, 1.0)
}

trait Race {
    fn step(&mut self) -> Result<()>;
    /// Of each car, in m/s.
    fn speeds(&self) -> Result<Vec<f32>>;
}

struct Samestep(World, Vec<BodyId>);

impl Samestep {
    fn new(preset: &Preset) -> Result<Self> {
        let (mut world, (vertices, triangles)) = (World::new(), hills());
        world.set_threads(1)?;
        world.spawn(BodyDef::new(BodyKind::Static, Shape::mesh(vertices, triangles)?))?;
        let mut cars = Vec::new();
        for start in starts() {
            let car = world.spawn(preset.chassis().position(start))?;
            world.set_vehicle(car, preset.vehicle.clone())?;
            cars.push(car);
        }
        Ok(Self(world, cars))
    }
}

impl Race for Samestep {
    fn step(&mut self) -> Result<()> {
        for (&car, speed) in self.1.iter().zip(self.speeds()?) {
            self.0.drive(car, Controls::default().throttle(throttle(speed)).steering(1.0))?;
        }
        Ok(self.0.step()?)
    }

    fn speeds(&self) -> Result<Vec<f32>> {
        self.1.iter().map(|&car| Ok(self.0.body(car)?.velocity().length())).collect()
    }
}

struct Jolt(jolt::PhysicsWorld, Vec<(jolt::BodyId, jolt::VehicleId)>);

impl Jolt {
    fn new(preset: &Preset) -> Result<Self> {
        let mut world = jolt::PhysicsWorld::new(
            jolt::WorldSettings::default()
                .max_bodies(356)
                .max_body_pairs(2048)
                .max_contact_constraints(1024)
                .single_threaded(),
        )?;
        let (vertices, triangles) = hills();
        let vertices: Vec<_> = vertices.into_iter().map(Into::into).collect();
        let ground = jolt::BodySettings::new_static().friction(1.0);
        world.create_body(&jolt::Shape::new_mesh(&vertices, &triangles)?.0, &ground)?;
        let hull = jolt::Shape::new_box(SIZE.map(|edge| edge / 2.0).into())?;
        let chassis = jolt::Shape::new_offset_center_of_mass(&hull, preset.centre_of_mass.to_array().into())?;
        let mut cars = Vec::new();
        for start in starts() {
            let body = jolt::BodySettings::new_dynamic().position(start.into()).mass(preset.mass).linear_damping(0.0);
            let body = world.create_body(&chassis, &body.angular_damping(0.0).allow_sleeping(false))?;
            cars.push((body, world.create_wheeled_vehicle(body, &Self::running_gear(preset))?));
        }
        world.optimize_broad_phase();
        Ok(Self(world, cars))
    }

    fn running_gear(preset: &Preset) -> jolt::WheeledVehicleSettings {
        let (forward, wheels) = ([0.0, 0.0, -1.0].into(), &preset.vehicle.wheels);
        let wheel = |wheel: &samestep::vehicle::WheelDef| {
            let (frequency, damping) = (wheel.suspension.frequency, wheel.suspension.damping_ratio);
            jolt::WheelSettings::new(wheel.position.to_array().into())
                .wheel_forward(forward)
                .radius(wheel.radius)
                .width(wheel.width)
                .max_steer_angle(wheel.steering)
                .suspension_min_length(0.0)
                .suspension_max_length(wheel.suspension.travel)
                .suspension_spring(jolt::SpringSettings::FrequencyAndDamping { frequency, damping })
        };
        let axle = |left| jolt::VehicleDifferentialSettings::new(Some(left), Some(left + 1)).engine_torque_ratio(0.5);
        let tester = match wheels[0].cast {
            Cast::Ray => jolt::VehicleCollisionTester::ray(jolt::ObjectLayer::MOVING),
            Cast::Sphere => jolt::VehicleCollisionTester::cast_sphere(jolt::ObjectLayer::MOVING, wheels[0].width / 2.0),
            _ => jolt::VehicleCollisionTester::cast_cylinder(jolt::ObjectLayer::MOVING),
        };
        jolt::WheeledVehicleSettings::new(wheels.iter().map(wheel).collect(), vec![axle(0), axle(2)], tester)
            .forward(forward)
            .anti_roll_bars(vec![jolt::VehicleAntiRollBar::new(0, 1), jolt::VehicleAntiRollBar::new(2, 3)])
    }
}

impl Race for Jolt {
    fn step(&mut self) -> Result<()> {
        for (&(_, car), speed) in self.1.iter().zip(self.speeds()?) {
            let input = jolt::DriverInput { forward: throttle(speed), right: 1.0, ..Default::default() };
            self.0.vehicle_mut(car)?.set_driver_input(input)?;
        }
        if self.0.step(1.0 / 60.0)?.is_complete() { Ok(()) } else { Err("Jolt ran out of room".into()) }
    }

    fn speeds(&self) -> Result<Vec<f32>> {
        let speed = |&(body, _): &_| Ok(glam::Vec3::from(Triple::from(self.0.body(body)?.linear_velocity())).length());
        self.1.iter().map(speed).collect()
    }
}

/// The mean time of a step with its input, in milliseconds, and the cars' median speed at the end.
fn time(mut race: impl Race) -> Result<[f32; 2]> {
    let start = Instant::now();
    (0..STEPS).try_for_each(|_| race.step())?;
    let (elapsed, mut speeds) = (start.elapsed(), race.speeds()?);
    speeds.sort_by(f32::total_cmp);
    Ok([elapsed.as_secs_f32() * 1e3 / STEPS as f32, speeds[speeds.len() / 2]])
}

fn main() -> Result<()> {
    println!("| Cast | samestep | Jolt | Lead |\n|---|--:|--:|--:|");
    for cast in [Cast::Ray, Cast::Sphere, Cast::Cylinder] {
        let mut preset = Preset::car(SIZE, 1500.0)?;
        preset.vehicle.wheels.iter_mut().for_each(|wheel| wheel.cast = cast);
        let [mut ours, mut theirs] = [f32::INFINITY; 2];
        for round in 0..ROUNDS {
            let [[our_time, our_speed], [their_time, their_speed]] =
                [time(Samestep::new(&preset)?)?, time(Jolt::new(&preset)?)?];
            (ours, theirs) = (ours.min(our_time), theirs.min(their_time));
            if round == 0 {
                eprintln!("{cast:?}: the median car ends at {our_speed:.1} and {their_speed:.1} m/s");
            }
        }
        println!("| {cast:?} | {ours:.2} ms | {theirs:.2} ms | {:.1} |", theirs / ours);
    }
    Ok(())
}
