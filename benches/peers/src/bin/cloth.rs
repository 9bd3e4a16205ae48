//! Times ten cloths of 32 × 32 particles that fall over spheres, in samestep and Jolt, at the same stretch.
//!
//! Both have the same particles, edges and diagonals, no bending and no sleep, on one thread. Jolt gets the fewest
//! iterations with which it stretches no more than samestep. They take turns, and each counts at its best.

use std::time::Instant;

use glam::Vec3;
use oxijolt as jolt;
use peers::Result;
use samestep::soft::SoftDef;
use samestep::{BodyDef, BodyId, BodyKind, Shape, World};

const STEPS: u32 = 180;
const ROUNDS: usize = 5;
const RADIUS: f32 = 0.5;
/// Of a cloth, in kg.
const MASS: f32 = 1024.0;
/// Of a diagonal, in m/N.
const SHEAR: f32 = 1e-4;

fn places() -> impl Iterator<Item = [[f32; 3]; 2]> {
    (0..10_u8).map(|index| [1.5, 2.5].map(|y| [4.0 * f32::from(index), y, 0.0]))
}

trait Draper {
    fn step(&mut self) -> Result<()>;
    /// Of the first cloth.
    fn particles(&self) -> Result<Vec<Vec3>>;
}

struct Samestep(World, BodyId);

impl Samestep {
    fn new(cloth: &SoftDef) -> Result<Self> {
        let mut world = World::new();
        world.set_threads(1)?;
        for (key, [sphere, above]) in (0..).zip(places()) {
            world.spawn(BodyDef::new(BodyKind::Static, Shape::sphere(RADIUS)?).position(sphere))?;
            let body = world.spawn(BodyDef::soft().key(key).mass(MASS).position(above).can_sleep(false))?;
            world.set_soft_body(body, cloth.clone())?;
        }
        Ok(Self(world, BodyId::from_key(0)))
    }
}

impl Draper for Samestep {
    fn step(&mut self) -> Result<()> {
        Ok(self.0.step()?)
    }

    fn particles(&self) -> Result<Vec<Vec3>> {
        Ok(self.0.soft_body(self.1)?.vertices().map(|vertex| vertex.to_array().into()).collect())
    }
}

struct Jolt(jolt::PhysicsWorld, Vec<jolt::BodyId>);

impl Jolt {
    fn new(cloth: &SoftDef, iterations: u32) -> Result<Self> {
        let mut world = jolt::PhysicsWorld::new(jolt::WorldSettings::default().max_bodies(256).single_threaded())?;
        let vertices = cloth.particles.iter().map(|place| jolt::SoftBodyVertex::new(place.to_array().into()));
        let mut shared = jolt::SoftBodySharedSettings::builder(vertices.collect(), cloth.triangles.clone());
        for (pairs, compliance) in [(&cloth.diagonals, SHEAR), (&cloth.edges, 0.0)] {
            shared =
                pairs.iter().fold(shared, |shared, &vertices| shared.edge(jolt::SoftBodyEdge { vertices, compliance }));
        }
        let (shared, mut cloths) = (shared.build()?, Vec::new());
        for [sphere, above] in places() {
            let ball = jolt::BodySettings::new_static().position(sphere.into()).friction(cloth.friction);
            world.create_body(&jolt::Shape::new_sphere(RADIUS)?, &ball)?;
            let settings = jolt::SoftBodySettings::default().position(above.into()).num_iterations(iterations);
            let settings = settings.vertex_radius(cloth.radius).friction(cloth.friction).allow_sleeping(false);
            cloths.push(world.create_soft_body(&shared, &settings)?);
        }
        world.optimize_broad_phase();
        Ok(Self(world, cloths))
    }
}

impl Draper for Jolt {
    fn step(&mut self) -> Result<()> {
        if self.0.step(1.0 / 60.0)?.is_complete() { Ok(()) } else { Err("Jolt ran out of room".into()) }
    }

    fn particles(&self) -> Result<Vec<Vec3>> {
        let vertices = self.0.soft_body(self.1[0])?.vertices();
        Ok(vertices.iter().map(|vertex| <[f32; 3]>::from(vertex.position).into()).collect())
    }
}

/// The mean time of a step in milliseconds, and the mean over the steps of the worst edge's stretch, in per cent.
fn run(mut draper: impl Draper, cloth: &SoftDef) -> Result<[f32; 2]> {
    let [mut time, mut stretch] = [0.0; 2];
    for _ in 0..STEPS {
        let start = Instant::now();
        draper.step()?;
        time += start.elapsed().as_secs_f32();
        let now = draper.particles()?;
        let each = cloth.edges.iter().map(|edge| edge.map(|end| end as usize));
        let each =
            each.map(|[a, b]| now[a].distance(now[b]) / (cloth.particles[a] - cloth.particles[b]).length() - 1.0);
        stretch += each.fold(0.0, f32::max);
    }
    Ok([time * 1e3, stretch * 1e2].map(|sum| sum / STEPS as f32))
}

fn main() -> Result<()> {
    println!(
        "| Rate | Stretch | samestep | Jolt's iterations | Stretch | Jolt | Lead |\n|---|--:|--:|--:|--:|--:|--:|"
    );
    for rate in [960.0, 480.0, 240.0] {
        let mut cloth = SoftDef::cloth([2.0; 2], [32; 2])?;
        (cloth.rate, cloth.shear, cloth.damping) = (rate, Some(SHEAR), 0.0);
        let [mut ours, stretch] = run(Samestep::new(&cloth)?, &cloth)?;
        let (mut iterations, mut jolt) = (0, [f32::INFINITY; 2]);
        while jolt[1] > stretch && iterations < 64 {
            iterations += 1;
            jolt = run(Jolt::new(&cloth, iterations)?, &cloth)?;
        }
        let [mut theirs, their_stretch] = jolt;
        for _ in 0..ROUNDS {
            ours = ours.min(run(Samestep::new(&cloth)?, &cloth)?[0]);
            theirs = theirs.min(run(Jolt::new(&cloth, iterations)?, &cloth)?[0]);
        }
        println!(
            "| {rate} Hz | {stretch:.1}% | {ours:.2} ms | {iterations} | {their_stretch:.1}% | {theirs:.2} ms | {:.1} |",
            theirs / ours
        );
    }

    let mut world = World::new();
    world.spawn(BodyDef::new(BodyKind::Static, Shape::plane()))?;
    let body = world.spawn(BodyDef::soft().position([0.0, 0.1, 0.0]))?;
    world.set_soft_body(body, SoftDef::cloth([2.0; 2], [32; 2])?)?;
    let mut kept = |steps| (0..steps).try_for_each(|_| world.step()).map(|()| world.state().memory().awake);
    println!("\nA kept tick takes {} bytes with one cloth awake, and {} once it sleeps.", kept(5)?, kept(200)?);
    Ok(())
}
