//! Times one move of a character, and one resize, in samestep, Rapier and Jolt.
//!
//! Each has a capsule of 1.8 m with a radius of 0.3 m, a slope limit of 45° and a step height of 0.3 m, and keeps to the
//! ground. They take turns at each course, and each counts at its best.

use std::hint::black_box;
use std::time::Instant;

use oxijolt as jolt;
use peers::Result;
use rapier3d::control::{CharacterAutostep, CharacterLength, KinematicCharacterController};
use rapier3d::prelude as rapier;
use samestep::character::Controller;
use samestep::math::{Quat, sin};
use samestep::{BodyDef, BodyId, BodyKind, Shape, World};

const MOVES: u32 = 240;
const ROUNDS: usize = 200;
const TICK: f32 = 1.0 / 60.0;
const RADIUS: f32 = 0.3;
const HEIGHTS: [f32; 2] = [1.8, 1.1];
const STEP: f32 = 0.3;
/// What gravity adds to each move, in m/s.
const SINKING: f32 = 9.81 * TICK;

type Triple = [f32; 3];

enum Solid {
    Box { size: Triple, middle: Triple },
    Mesh { vertices: Vec<Triple>, triangles: Vec<[u32; 3]> },
}

/// What is done at each of the moves, and among what.
struct Course {
    name: &'static str,
    solids: Vec<Solid>,
    /// Nothing for a resize.
    velocity: Option<Triple>,
}

fn courses() -> [Course; 5] {
    let floor = || Solid::Box { size: [100.0, 1.0, 100.0], middle: [0.0, -0.5, 0.0] };
    let wall = || Solid::Box { size: [100.0, 4.0, 1.0], middle: [0.0, 2.0, 0.85] };
    let step = |index: u8| {
        let index = f32::from(index);
        Solid::Box { size: [0.35, 0.2 * (index + 1.0), 4.0], middle: [0.6 + 0.35 * index, 0.1 * (index + 1.0), 0.0] }
    };
    let place = |index: u32| (index as f32 - 50.0) * 0.5;
    let corners = (0..101 * 101).map(|index| [place(index % 101), place(index / 101)]);
    let cells = (0..100 * 100).map(|index| index / 100 * 101 + index % 100);
    let hills = Solid::Mesh {
        vertices: corners.map(|[x, z]| [x, 0.4 * sin(x) * sin(0.8 * z), z]).collect(),
        triangles: cells.flat_map(|c| [[c, c + 101, c + 1], [c + 1, c + 101, c + 102]]).collect(),
    };
    let course = |name, solids, velocity| Course { name, solids, velocity };
    [
        course("On a plane", vec![floor()], Some([3.0, 0.0, 1.0])),
        course("Up stairs", (0..30).map(step).chain([floor()]).collect(), Some([2.0, 0.0, 0.0])),
        course("Along a wall", vec![floor(), wall()], Some([3.0, 0.0, 1.0])),
        course("On a mesh", vec![hills], Some([3.0, 0.0, 1.0])),
        course("A resize", vec![floor(), wall()], None),
    ]
}

trait Walker {
    fn go_home(&mut self) -> Result<()>;
    fn walk(&mut self, velocity: Triple) -> Result<()>;
    fn resize(&mut self, height: f32) -> Result<()>;
    fn feet(&self) -> Result<Triple>;
}

struct Samestep(World, BodyId);

impl Samestep {
    fn new(solids: &[Solid]) -> Result<Self> {
        let mut world = World::new();
        for solid in solids {
            world.spawn(match solid {
                Solid::Box { size, middle } => BodyDef::new(BodyKind::Static, Shape::cuboid(*size)?).position(*middle),
                Solid::Mesh { vertices, triangles } => {
                    BodyDef::new(BodyKind::Static, Shape::mesh(vertices.iter().copied(), triangles.iter().copied())?)
                }
            })?;
        }
        let id = world.spawn(BodyDef::character(RADIUS, HEIGHTS[0])?.controller(Controller::default().walks(false)))?;
        world.step()?;
        Ok(Self(world, id))
    }
}

impl Walker for Samestep {
    fn go_home(&mut self) -> Result<()> {
        Ok(self.0.teleport(self.1, [0.0; 3], Quat::IDENTITY)?)
    }

    fn walk(&mut self, [x, _, z]: Triple) -> Result<()> {
        black_box(self.0.move_character(self.1, [x, -SINKING, z].map(|speed| speed * TICK))?);
        Ok(())
    }

    fn resize(&mut self, height: f32) -> Result<()> {
        Ok(self.0.resize_character(self.1, RADIUS, height)?)
    }

    fn feet(&self) -> Result<Triple> {
        Ok(self.0.body(self.1)?.position().to_array().map(|metres| metres as f32))
    }
}

struct Rapier {
    world: rapier::PhysicsWorld,
    controller: KinematicCharacterController,
    /// What rays and bodies would meet. It is far away, so that no filter has to leave it out.
    collider: rapier::ColliderHandle,
    height: f32,
    feet: rapier::Vector,
}

impl Rapier {
    const GAP: f32 = 0.02;

    fn new(solids: &[Solid]) -> Result<Self> {
        let mut world = rapier::PhysicsWorld::new();
        for solid in solids {
            let collider = match solid {
                Solid::Box { size: [x, y, z], middle } => {
                    rapier::ColliderBuilder::cuboid(x / 2.0, y / 2.0, z / 2.0).translation((*middle).into())
                }
                Solid::Mesh { vertices, triangles } => {
                    rapier::ColliderBuilder::trimesh(vertices.iter().map(|&it| it.into()).collect(), triangles.clone())?
                }
            };
            world.insert_collider(collider, None);
        }
        let collider =
            world.insert_collider(rapier::ColliderBuilder::ball(1.0).translation(rapier::Vector::Y * 99.0), None);
        world.step();
        let step = CharacterLength::Absolute(STEP);
        let min_width = CharacterLength::Absolute(RADIUS / 2.0);
        let controller = KinematicCharacterController {
            offset: CharacterLength::Absolute(Self::GAP),
            autostep: Some(CharacterAutostep { max_height: step, min_width, include_dynamic_bodies: false }),
            snap_to_ground: Some(step),
            ..Default::default()
        };
        Ok(Self { world, controller, collider, height: HEIGHTS[0], feet: rapier::Vector::ZERO })
    }

    fn capsule(height: f32) -> rapier::Capsule {
        let [low, high] = [RADIUS, height - RADIUS].map(|y| rapier::Vector::Y * (Self::GAP + y));
        rapier::Capsule::new(low, high, RADIUS)
    }
}

impl Walker for Rapier {
    fn go_home(&mut self) -> Result<()> {
        self.feet = rapier::Vector::ZERO;
        Ok(())
    }

    fn walk(&mut self, [x, _, z]: Triple) -> Result<()> {
        let (from, by) = (rapier::Pose::from_translation(self.feet), rapier::Vector::new(x, -SINKING, z) * TICK);
        let (queries, capsule) = (self.world.query_pipeline(), Self::capsule(self.height));
        self.feet +=
            self.controller.move_shape(TICK, &queries, &capsule, &from, by, |hit| _ = black_box(hit)).translation;
        Ok(())
    }

    /// Rapier's controller has no size. This is the least that a game does in its place.
    fn resize(&mut self, height: f32) -> Result<()> {
        let (pose, capsule) = (rapier::Pose::from_translation(self.feet), Self::capsule(height));
        if height > self.height && self.world.query_pipeline().intersect_shape(pose, &capsule).next().is_some() {
            return Err("no room".into());
        }
        self.world.colliders[self.collider].set_shape(rapier::SharedShape::new(capsule));
        self.height = height;
        Ok(())
    }

    fn feet(&self) -> Result<Triple> {
        Ok(self.feet.into())
    }
}

struct Jolt(jolt::PhysicsWorld, jolt::CharacterId, jolt::ExtendedUpdateSettings);

impl Jolt {
    fn new(solids: &[Solid]) -> Result<Self> {
        let mut world = jolt::PhysicsWorld::new(jolt::WorldSettings::default().single_threaded())?;
        for solid in solids {
            let (shape, middle) = match solid {
                Solid::Box { size, middle } => (jolt::Shape::new_box(size.map(|size| size / 2.0).into())?, *middle),
                Solid::Mesh { vertices, triangles } => {
                    let vertices: Vec<_> = vertices.iter().map(|&vertex| vertex.into()).collect();
                    (jolt::Shape::new_mesh(&vertices, triangles)?.0, [0.0; 3])
                }
            };
            world.create_body(&shape, &jolt::BodySettings::new_static().position(middle.into()))?;
        }
        world.optimize_broad_phase();
        let settings = jolt::CharacterSettings::humanoid(HEIGHTS[0], RADIUS)?
            .max_slope_angle(45_f32.to_radians())
            .supporting_volume([0.0, 1.0, 0.0].into(), -RADIUS);
        let id = world.create_character(&settings, [0.0; 3].into(), jolt::Quat::IDENTITY)?;
        Ok(Self(world, id, jolt::ExtendedUpdateSettings::default().walk_stairs_step_up([0.0, STEP, 0.0].into())))
    }
}

impl Walker for Jolt {
    fn go_home(&mut self) -> Result<()> {
        Ok(self.0.character_mut(self.1)?.set_position([0.0; 3].into())?)
    }

    fn walk(&mut self, [x, _, z]: Triple) -> Result<()> {
        self.0.character_mut(self.1)?.set_linear_velocity([x, -SINKING, z].into())?;
        Ok(self.0.update_character(self.1, TICK, [0.0, -9.81, 0.0].into(), &self.2, &jolt::QueryFilter::new())?)
    }

    /// The binding has no `SetShape`. This is the search for contacts that it makes.
    fn resize(&mut self, _: f32) -> Result<()> {
        Ok(self.0.refresh_character_contacts(self.1, &jolt::QueryFilter::new())?)
    }

    fn feet(&self) -> Result<Triple> {
        Ok(self.0.character(self.1)?.position().into())
    }
}

/// The mean time of a move, in microseconds.
fn time(walker: &mut dyn Walker, course: &Course) -> Result<f64> {
    walker.go_home()?;
    let start = Instant::now();
    for count in 1..=MOVES {
        match course.velocity {
            Some(velocity) => walker.walk(velocity)?,
            None => walker.resize(HEIGHTS[count as usize % 2])?,
        }
    }
    Ok(start.elapsed().as_secs_f64() * 1e6 / f64::from(MOVES))
}

fn main() -> Result<()> {
    println!("| | samestep | Rapier | Jolt | Lead |\n|---|--:|--:|--:|--:|");
    for course in courses() {
        let solids = &course.solids;
        let walkers: [&mut dyn Walker; 3] =
            [&mut Samestep::new(solids)?, &mut Rapier::new(solids)?, &mut Jolt::new(solids)?];
        let mut entrants = walkers.map(|walker| (walker, f64::INFINITY));
        for _ in 0..ROUNDS {
            for (walker, best) in &mut entrants {
                *best = time(*walker, &course)?.min(*best);
            }
        }
        let ends = entrants.iter().map(|(walker, _)| walker.feet()).collect::<Result<Vec<_>>>()?;
        eprintln!("{}: they end at {ends:.2?}", course.name);
        let [ours, rapier, jolt] = entrants.map(|(_, best)| best);
        println!(
            "| {} | {ours:.2} µs | {rapier:.2} µs | {jolt:.2} µs | {:.1}× |",
            course.name,
            rapier.min(jolt) / ours
        );
    }
    Ok(())
}
