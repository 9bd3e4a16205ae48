//! A checked description of a vehicle and what follows from it, which all snapshots share.
//!
//! What spins as one is a *rotor*: a wheel, or a track with its wheels. Its speed is that of its tread, in m/s, and its
//! inertia is the mass that would go that fast.

use super::{Cast, Differential, VehicleDef, WheelDef};
use crate::geometry::Aabb;
use crate::math::{self, Real, Vec3};
use crate::tolerances::WHEEL_HEADROOM;
use crate::{Digest, Error, Shape};

pub(crate) struct VehicleDefinition {
    pub def: VehicleDef,
    /// One for each wheel.
    pub hubs: Vec<Hub>,
    /// In kg.
    pub rotor_masses: Vec<f32>,
    /// The speed of the gearbox's output, in rad/s.
    pub shaft: Coupling,
    /// One for each differential, in rad/s, and then the left track's lead over the right, in m/s.
    pub couplings: Vec<Coupling>,
    /// From the foremost wheel to the hindmost, and from the leftmost to the rightmost, in metres.
    pub wheelbase: f32,
    pub gauge: f32,
    /// The greatest of the wheels' steering angles.
    pub lock: f32,
    /// Round all that the wheels' casts cover, in the chassis.
    pub envelope: Aabb,
    pub digest: Digest,
}

/// What follows for one wheel.
pub(crate) struct Hub {
    pub rotor: usize,
    /// What is cast, unless a ray is. A cylinder's axis is its y.
    pub shape: Option<Shape>,
    /// At the tread, in N.
    pub brake: f32,
    pub handbrake: f32,
    /// Its x over its distance ahead of the axle that does not steer.
    pub ackermann: f32,
    /// The slip at which each of its tyre's curves peaks.
    pub peaks: [f32; 2],
}

/// A weighted sum of the rotors' speeds.
#[derive(Default)]
pub(crate) struct Coupling {
    pub terms: Vec<(usize, f32)>,
    /// The torque that it can pass for each N·m of the shaft's.
    pub locking: f32,
    /// What it can pass in any case.
    pub preload: f32,
}

impl VehicleDefinition {
    pub fn new(def: VehicleDef) -> Result<Self, Error> {
        let def = def.checked()?;
        let rotors = rotors(&def)?;
        let mut rotor_masses = vec![0.0; rotors.iter().max().map_or(0, |last| last + 1)];
        for (wheel, &rotor) in def.wheels.iter().zip(&rotors) {
            rotor_masses[rotor] += wheel.inertia / (wheel.radius * wheel.radius);
        }
        let per_drive = def.wheels.iter().fold(0.0, |sum, wheel| sum + wheel.drive).inverse_or_zero();
        let term = |wheel: usize, weight: f32| (rotors[wheel], weight / def.wheels[wheel].radius);
        let driven = (0..rotors.len()).filter(|&wheel| def.wheels[wheel].drive > 0.0);
        let shaft = Coupling::of(driven.map(|wheel| term(wheel, def.wheels[wheel].drive * per_drive)));
        let differential = |Differential { sides, bias_ratio, preload }: &Differential| {
            let weighted = sides
                .iter()
                .zip([1.0, -1.0])
                .flat_map(|(side, sign)| side.iter().map(move |&wheel| term(wheel as usize, sign / side.len() as f32)));
            let drive = sides.iter().flatten().fold(0.0, |sum, &wheel| sum + def.wheels[wheel as usize].drive);
            let locking = 0.5 * drive * per_drive * (bias_ratio - 1.0) / (bias_ratio + 1.0);
            Coupling { locking, preload: *preload, ..Coupling::of(weighted) }
        };
        let tracks = def.tracks.map(|tracks| Coupling { preload: tracks.force, ..Coupling::of([(0, 1.0), (1, -1.0)]) });
        let [wheelbase, gauge] = [2, 0].map(|axis| def.span(axis)).map(|[least, most]| most - least);
        Ok(Self {
            hubs: def.wheels.iter().zip(&rotors).map(|(wheel, &rotor)| Hub::new(&def, wheel, rotor)).collect(),
            couplings: def.differentials.iter().map(differential).chain(tracks).collect(),
            lock: def.wheels.iter().fold(0.0, |most, wheel| wheel.steering.abs().greater(most)),
            envelope: Aabb::around(def.wheels.iter().flat_map(envelope)),
            digest: Digest::of(&def),
            rotor_masses,
            shaft,
            wheelbase,
            gauge,
            def,
        })
    }

    pub fn heap_bytes(&self) -> usize {
        let terms = self.couplings.iter().chain([&self.shaft]).map(|coupling| size_of_val(&*coupling.terms));
        size_of::<Self>() + size_of_val(&*self.def.wheels) + size_of_val(&*self.hubs) + terms.sum::<usize>()
    }
}

/// Each wheel's rotor. The left and the right track come first.
fn rotors(def: &VehicleDef) -> Result<Vec<usize>, Error> {
    let mut next = if def.tracks.is_some() { 2.. } else { 0.. };
    let rotor = |wheel: &WheelDef| match def.tracks {
        Some(_) if wheel.steering == 0.0 => usize::from(wheel.position.x >= 0.0),
        _ => next.next().unwrap_or_default(),
    };
    let rotors: Vec<usize> = def.wheels.iter().map(rotor).collect();
    match def.tracks {
        Some(_) if !rotors.contains(&0) => Err(Error::NoWheels { of: "the left track" }),
        Some(_) if !rotors.contains(&1) => Err(Error::NoWheels { of: "the right track" }),
        _ => Ok(rotors),
    }
}

/// Two corners of a box round a wheel's cast, however it is steered.
fn envelope(wheel: &WheelDef) -> [Vec3; 2] {
    let level = math::sqrt(wheel.radius * wheel.radius + 0.25 * wheel.width * wheel.width);
    let half = Vec3::new(level, wheel.radius, level);
    [
        wheel.position - half - Vec3::Y * wheel.suspension.travel,
        wheel.position + half + Vec3::Y * (WHEEL_HEADROOM * wheel.radius),
    ]
}

impl Hub {
    fn new(def: &VehicleDef, wheel: &WheelDef, rotor: usize) -> Self {
        let (middle, count) = (def.middle(), def.wheels.len() as f32);
        let fronts = def.wheels.iter().filter(|wheel| wheel.position.z < middle).count() as f32;
        let (brake, handbrake) = match def.brakes.front_bias {
            bias if wheel.position.z < middle => (bias / fronts, 0.0),
            _ if fronts == 0.0 => (1.0 / count, 1.0 / count),
            bias => ((1.0 - bias) / (count - fronts), 1.0 / (count - fronts)),
        };
        let fixed = def.wheels.iter().filter(|wheel| wheel.steering == 0.0);
        let (fixed, sum) = fixed.fold((0.0, 0.0), |(count, sum), wheel| (count + 1.0, sum + wheel.position.z));
        let ahead = if fixed > 0.0 { sum / fixed } else { middle } - wheel.position.z;
        let shape = match wheel.cast {
            Cast::Ray => None,
            Cast::Sphere => Some(Shape::sphere(wheel.radius)),
            Cast::Cylinder => Some(Shape::cylinder(wheel.radius, wheel.width)),
        };
        Self {
            rotor,
            shape: shape.map(|shape| shape.expect("a checked wheel has a shape's size")),
            brake: def.brakes.torque * brake / wheel.radius,
            handbrake: def.brakes.handbrake * handbrake / wheel.radius,
            ackermann: if ahead.abs() > 0.1 * wheel.radius { wheel.position.x / ahead } else { 0.0 },
            peaks: [&wheel.tyre.along, &wheel.tyre.across].map(|curve| curve.peak()[0]),
        }
    }
}

impl Coupling {
    /// Terms of one rotor are added up.
    fn of(terms: impl IntoIterator<Item = (usize, f32)>) -> Self {
        let mut sums: Vec<(usize, f32)> = Vec::new();
        for (rotor, weight) in terms {
            match sums.iter_mut().find(|(known, _)| *known == rotor) {
                Some((_, sum)) => *sum += weight,
                None => sums.push((rotor, weight)),
            }
        }
        Self { terms: sums, ..Self::default() }
    }
}
