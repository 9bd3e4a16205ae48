//! Times closest-hit rays between random points in a level's bounds, in samestep and in Rapier.
//!
//! Both engines get the same triangles and the same rays, on one thread, through their public interfaces, and both
//! return a distance and a normal. Rapier's triangles stop a ray from either side, so samestep's are asked to as well.

use std::error::Error;
use std::hint::black_box;
use std::time::Instant;

use rapier3d::prelude::{ColliderBuilder, PhysicsWorld, Ray, Vector};
use samestep::math::{Random, Vec3};
use samestep::{BodyDef, BodyKind, Probe, Shape, World};

const RAYS: usize = 200_000;
/// The engines take turns at runs of this many rays, and each run counts at its best, to leave out other programs' time.
const RUN: usize = 4000;
const ROUNDS: usize = 15;
/// Two hits this close, in metres, are the same. Rapier works in `f32`, which a grazing ray magnifies.
const SAME_HIT: f32 = 0.01;
/// The share of rays on which the engines may differ: those that Rapier lets through a seam, or that graze an edge.
const MOST_DIFFERING: f64 = 1e-4;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

#[derive(Default)]
struct Level {
    vertices: Vec<[f32; 3]>,
    triangles: Vec<[u32; 3]>,
}

struct Segment {
    origin: [f32; 3],
    direction: [f32; 3],
    length: f32,
}

fn main() -> Result<()> {
    let level = Level::read(&std::env::args().nth(1).ok_or("usage: samestep-rays LEVEL.obj")?)?;
    let (ours, theirs, segments) = (level.in_samestep()?, level.in_rapier()?, level.segments());

    let (query, pipeline) = (ours.query().back_faces(true), theirs.query_pipeline());
    let samestep = |segment: &Segment| {
        let hit = query.closest(Probe::ray(segment.origin, segment.direction, segment.length));
        black_box(hit.expect("the ray is within the limits")).map(|hit| hit.distance as f32)
    };
    let rapier = |segment: &Segment| {
        let ray = Ray::new(Vector::from(segment.origin), Vector::from(segment.direction));
        black_box(pipeline.cast_ray_and_get_normal(&ray, segment.length, true)).map(|(_, hit)| hit.time_of_impact)
    };

    let hits = segments.iter().filter_map(samestep).count();
    let differing = segments.iter().filter(|segment| !agree(samestep(segment), rapier(segment))).count();
    println!("{} triangles, {RAYS} rays, {hits} hits, {differing} that differ", level.triangles.len());

    let mut best = vec![[u128::MAX; 2]; RAYS.div_ceil(RUN)];
    for _ in 0..ROUNDS {
        for (run, [ours, theirs]) in segments.chunks(RUN).zip(&mut best) {
            (*ours, *theirs) = (time(run, samestep).min(*ours), time(run, rapier).min(*theirs));
        }
    }
    let [ours, theirs] = [0, 1].map(|engine| best.iter().map(|run| run[engine]).sum::<u128>() as f64);
    let per_ray = RAYS as f64;
    println!("samestep {:.0} ns a ray, Rapier {:.0} ns, lead {:.2}", ours / per_ray, theirs / per_ray, theirs / ours);
    if differing as f64 > MOST_DIFFERING * per_ray { Err("the engines disagree".into()) } else { Ok(()) }
}

fn agree(ours: Option<f32>, theirs: Option<f32>) -> bool {
    ours.zip(theirs).map_or(ours == theirs, |(ours, theirs)| (ours - theirs).abs() <= SAME_HIT)
}

/// In nanoseconds.
fn time(segments: &[Segment], cast: impl Fn(&Segment) -> Option<f32>) -> u128 {
    let start = Instant::now();
    black_box(segments.iter().filter_map(cast).count());
    start.elapsed().as_nanos()
}

impl Level {
    fn read(path: &str) -> Result<Self> {
        let options = tobj::LoadOptions { triangulate: true, ..Default::default() };
        let mut level = Self::default();
        for model in tobj::load_obj(path, &options).map_err(|error| format!("{path}: {error}"))?.0 {
            let first = level.vertices.len() as u32;
            level.vertices.extend(model.mesh.positions.as_chunks::<3>().0);
            level.triangles.extend(model.mesh.indices.as_chunks::<3>().0.iter().map(|at| at.map(|at| first + at)));
        }
        Ok(level)
    }

    fn in_samestep(&self) -> Result<World> {
        let mut world = World::new();
        let mesh = Shape::mesh(self.vertices.iter().copied(), self.triangles.iter().copied())?;
        world.spawn(BodyDef::new(BodyKind::Static, mesh))?;
        world.step()?;
        Ok(world)
    }

    fn in_rapier(&self) -> Result<PhysicsWorld> {
        let mut world = PhysicsWorld::new();
        let vertices = self.vertices.iter().copied().map(Vector::from).collect();
        world.insert_collider(ColliderBuilder::trimesh(vertices, self.triangles.clone())?, None);
        world.step();
        Ok(world)
    }

    /// Each joins two points that are drawn evenly from the level's bounding box.
    fn segments(&self) -> Vec<Segment> {
        let corners = || self.vertices.iter().copied().map(Vec3::from);
        let [min, max] = [Vec3::min, Vec3::max].map(|pick| corners().reduce(pick).unwrap_or_default());
        let mut random = Random::new(1);
        let mut point = || Vec3::from([0, 1, 2].map(|axis| min[axis] + (max[axis] - min[axis]) * random.next_f32()));
        let segment = |from: Vec3, to: Vec3| Segment {
            origin: from.into(),
            direction: (to - from).normalize_or_zero().into(),
            length: (to - from).length(),
        };
        (0..RAYS).map(|_| segment(point(), point())).collect()
    }
}
