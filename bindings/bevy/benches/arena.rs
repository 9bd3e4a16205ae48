//! What the plugin adds to a step of the arena workload, on one thread.
//!
//! ```sh
//! benches/workloads target/scenes arena
//! cargo bench --manifest-path bindings/bevy/Cargo.toml --no-default-features -- "$PWD/target/scenes/arena.json"
//! ```
//!
//! A bare world and some apps take turns at each tick, and each tick counts at its best of several rounds. One app only
//! steps a bare world in `FixedPostUpdate`. What a frame of the others takes beyond that is the plugin's: all of its
//! systems, the kicks by `Velocity`, the messages and the interpolation. All must end with one hash.

use std::time::{Duration, Instant};
use std::{env, fs};

use bevy::app::TaskPoolOptions;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_samestep::prelude::*;
use samestep::{BodyDef, BodyId, BodyKind, Digest, Shape};
use serde_json::Value;

const ROUNDS: usize = 15;
const SLEEPERS: u64 = 10_000;

#[derive(Clone)]
struct Scene {
    bodies: Vec<(RigidBody, Shape, Vec3)>,
    /// For each tick, the places of the bodies that are thrown, and their velocities.
    kicks: Vec<Vec<(usize, Vec3)>>,
}

impl Scene {
    fn read(path: &str) -> Result<Self> {
        let file: Value = serde_json::from_str(&fs::read_to_string(path)?)?;
        let number = |value: &Value| value.as_f64().expect("a number") as f32;
        let vector = |value: &Value| Vec3::from_array([0, 1, 2].map(|axis| number(&value[axis])));
        let listed = file["body"].as_array().ok_or("the scene has no bodies")?;
        let mut scene = Self { bodies: Vec::new(), kicks: vec![Vec::new(); number(&file["steps"]) as usize] };
        for body in listed {
            let shape = match body["shape"].as_object().and_then(|shape| shape.iter().next()) {
                Some((kind, size)) if kind == "box" => Shape::cuboid(vector(size).to_array()),
                Some((kind, radius)) if kind == "sphere" => Shape::sphere(number(radius)),
                Some((kind, size)) if kind == "capsule" => {
                    Shape::capsule(number(&size["radius"]), number(&size["height"]))
                }
                _ => return Err("arena has only boxes, spheres and capsules".into()),
            };
            let kind = if body["kind"] == "static" { RigidBody::STATIC } else { RigidBody::DYNAMIC };
            scene.bodies.push((kind, shape?, vector(&body["position"])));
        }
        for kick in file["action"].as_array().into_iter().flatten() {
            let body = listed.iter().position(|body| body["name"] == kick["body"]).ok_or("a kick names no body")?;
            scene.kicks[number(&kick["tick"]) as usize].push((body, vector(&kick["velocity"])));
        }
        Ok(scene)
    }

    /// The same, with weightless balls far overhead, which soon sleep.
    fn with_sleepers(mut self) -> Result<Self> {
        let (body, ball) = (RigidBody::DYNAMIC.gravity_scale(0.0), Shape::sphere(0.5)?);
        let place = |index| Vec3::new((index % 100 * 2) as f32, 500.0, (index / 100 * 2) as f32);
        self.bodies.extend((0..SLEEPERS).map(|index| (body, ball.clone(), place(index))));
        Ok(self)
    }
}

trait Runner {
    fn tick(&mut self);
    fn hash(&self) -> Digest;
}

#[derive(Resource)]
struct Bare(samestep::World, Scene);

impl Bare {
    fn new(scene: &Scene) -> Self {
        let mut world = samestep::World::new();
        for (key, (body, shape, place)) in (0..).zip(&scene.bodies) {
            let def = BodyDef::new(body.kind, shape.clone()).gravity_scale(body.gravity_scale);
            world.spawn(def.key(key).position(place.to_array())).unwrap();
        }
        Self(world, scene.clone())
    }
}

impl Runner for Bare {
    fn tick(&mut self) {
        let Self(world, scene) = self;
        for &(body, velocity) in &scene.kicks[world.tick().0 as usize] {
            world.set_velocity(BodyId::from_key(body as u64), velocity.to_array()).unwrap();
        }
        world.step().unwrap();
    }

    fn hash(&self) -> Digest {
        self.0.hash()
    }
}

impl Runner for App {
    fn tick(&mut self) {
        self.update();
    }

    fn hash(&self) -> Digest {
        self.world().get_resource::<Bare>().map_or_else(|| self.world().resource::<Physics>().hash(), Bare::hash)
    }
}

/// An app whose every update is one tick.
fn app(build: impl FnOnce(&mut App)) -> Box<dyn Runner> {
    let mut app = App::new();
    app.add_plugins(MinimalPlugins.set(TaskPoolPlugin { task_pool_options: TaskPoolOptions::with_num_threads(1) }));
    build(&mut app);
    // Waking another thread for a system costs more than all that is measured, and varies more.
    for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
        schedule.set_executor(bevy::ecs::schedule::SingleThreadedExecutor::new());
    }
    app.insert_resource(TimeUpdateStrategy::FixedTimesteps(1)).update();
    Box::new(app)
}

fn bare_app(scene: &Scene) -> Box<dyn Runner> {
    app(|app| {
        _ = app.insert_resource(Bare::new(scene)).add_systems(FixedPostUpdate, |mut bare: ResMut<Bare>| bare.tick())
    })
}

fn plugin_app(scene: &Scene, interpolation: Interpolation) -> Box<dyn Runner> {
    app(|app| {
        app.add_plugins(SamestepPlugin::default()).insert_resource(interpolation);
        let entities = Vec::from_iter((0..).zip(&scene.bodies).map(|(key, (body, shape, place))| {
            let parts = (*body, Key(key), Collider::new(shape.clone()), Transform::from_translation(*place));
            app.world_mut().spawn(parts).id()
        }));
        let kicks = scene.kicks.clone();
        app.add_systems(FixedUpdate, move |physics: Res<Physics>, mut velocities: Query<&mut Velocity>| {
            for &(body, velocity) in &kicks[physics.world().tick().0 as usize] {
                velocities.get_mut(entities[body]).unwrap().linear = velocity;
            }
        });
    })
}

/// Prints the mean cost of a tick from `first` on.
fn compare(title: &str, scene: &Scene, first: usize) {
    let mut best = vec![[Duration::MAX; 4]; scene.kicks.len()];
    for round in 0..ROUNDS {
        let [off, on] = [Interpolation::Off, Interpolation::On].map(|mode| plugin_app(scene, mode));
        let mut runners = [Box::new(Bare::new(scene)), bare_app(scene), off, on];
        // A runner keeps the processor's caches for some ticks, as a game does.
        for ticks in best.chunks_mut(20) {
            for runner in (0..4).map(|turn| (turn + round) % 4) {
                for times in &mut *ticks {
                    let start = Instant::now();
                    runners[runner].tick();
                    times[runner] = times[runner].min(start.elapsed());
                }
            }
        }
        assert!(runners.iter().all(|runner| runner.hash() == runners[0].hash()), "the runs differ");
    }
    let mean = |runner: usize| {
        best[first..].iter().map(|times| times[runner].as_secs_f64()).sum::<f64>() * 1e6 / (best.len() - first) as f64
    };
    let moving = scene.bodies.iter().filter(|(body, ..)| body.kind == BodyKind::Dynamic).count();
    println!(
        "{title}, {moving} bodies: a step takes {:.1} µs, and {:.1} µs in an app without the plugin",
        mean(0),
        mean(1)
    );
    for (runner, mode) in [(2, "off"), (3, "on")] {
        let added = mean(runner) - mean(1);
        println!("  with interpolation {mode}, the plugin adds {added:.1} µs, or {:.1}%", 100.0 * added / mean(0));
    }
}

fn main() -> Result {
    let path = env::args().skip(1).find(|argument| !argument.starts_with('-'));
    let scene = Scene::read(&path.ok_or("give the path of the arena.json that benches/workloads writes")?)?;
    // The plugin makes its bodies in the first tick, and a bare world before that.
    compare("arena", &scene, 1);
    compare("arena and sleepers", &scene.with_sleepers()?, 60);
    Ok(())
}
