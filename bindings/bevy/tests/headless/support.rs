//! An app with a clock that the test turns.

use std::time::Duration;

use bevy::ecs::component::Mutable;
use bevy::ecs::schedule::SingleThreadedExecutor;
use bevy::prelude::*;
use bevy::tasks::{ComputeTaskPool, TaskPoolBuilder};
use bevy::time::TimeUpdateStrategy;
use bevy_samestep::Error;
use bevy_samestep::prelude::*;

pub const GRAVITY: f32 = 9.81;

#[derive(Deref, DerefMut)]
pub struct Game(pub App);

/// Every message of one type so far.
#[derive(Resource)]
struct Heard<M>(Vec<M>);

impl Game {
    /// Each update is one tick, and `Transform`s are those of the last.
    pub fn new() -> Self {
        Self::with(|_| {})
    }

    pub fn with(prepare: impl FnOnce(&mut App)) -> Self {
        // On a small machine Bevy would have one thread for it.
        ComputeTaskPool::get_or_init(|| TaskPoolBuilder::new().num_threads(3).build());
        let mut game = Self(App::new());
        game.add_plugins((MinimalPlugins, TransformPlugin, SamestepPlugin::default()));
        game.insert_resource(Interpolation::Off).insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
        game.listen::<Refused>();
        prepare(&mut game);
        // Unoptimised, handing systems to other threads takes most of a test's time.
        for (_, schedule) in game.world_mut().resource_mut::<Schedules>().iter_mut() {
            schedule.set_executor(SingleThreadedExecutor::new());
        }
        // No time passes in the first update.
        game.update();
        game
    }

    /// With a floor at y = 0.
    pub fn on_ground() -> (Self, Entity) {
        let mut game = Self::new();
        let ground = game.spawn((RigidBody::STATIC, Collider::plane()));
        (game, ground)
    }

    pub fn set_frame_rate(&mut self, rate: f64) {
        self.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f64(1.0 / rate)));
    }

    pub fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.world_mut().spawn(bundle).id()
    }

    pub fn entity(&mut self, entity: Entity) -> EntityWorldMut<'_> {
        self.world_mut().entity_mut(entity)
    }

    /// Updates until at least this many more ticks have passed.
    pub fn run(&mut self, ticks: u64) {
        let end = self.tick() + ticks;
        for _ in 0..ticks * 20 {
            if self.tick() < end {
                self.update();
            }
        }
        assert!(self.tick() >= end, "the game stopped at tick {}", self.tick());
    }

    pub fn tick(&self) -> u64 {
        self.physics().world().tick().0
    }

    pub fn physics(&self) -> &Physics {
        self.world().resource()
    }

    pub fn physics_mut(&mut self) -> Mut<'_, Physics> {
        self.world_mut().resource_mut()
    }

    pub fn body(&self, entity: Entity) -> samestep::Body<'_> {
        self.physics().body(entity).unwrap()
    }

    pub fn get<C: Component>(&self, entity: Entity) -> &C {
        self.world().get(entity).unwrap()
    }

    pub fn edit<C: Component<Mutability = Mutable>>(&mut self, entity: Entity) -> Mut<'_, C> {
        self.world_mut().get_mut(entity).unwrap()
    }

    pub fn place(&self, entity: Entity) -> Vec3 {
        self.get::<Transform>(entity).translation
    }

    pub fn listen<M: Message + Clone>(&mut self) {
        let keep =
            |mut messages: MessageReader<M>, mut heard: ResMut<Heard<M>>| heard.0.extend(messages.read().cloned());
        self.insert_resource(Heard::<M>(Vec::new())).add_systems(Last, keep);
    }

    pub fn heard<M: Message>(&self) -> &[M] {
        &self.world().resource::<Heard<M>>().0
    }

    /// Takes the refusals so far. A test that leaves any fails.
    pub fn refusals(&mut self) -> Vec<(Entity, Error)> {
        let heard = std::mem::take(&mut self.world_mut().resource_mut::<Heard<Refused>>().0);
        heard.into_iter().map(|refused| (refused.entity.unwrap(), refused.error)).collect()
    }
}

impl Drop for Game {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            assert_eq!(self.refusals(), []);
        }
    }
}

pub fn at(x: f32, y: f32, z: f32) -> Transform {
    Transform::from_xyz(x, y, z)
}

/// A ball of 2 kg and radius 0.5 m.
pub fn ball() -> (RigidBody, Collider) {
    (RigidBody::DYNAMIC.mass(2.0), Collider::sphere(0.5))
}

/// The same ball, without weight.
pub fn balloon() -> (RigidBody, Collider) {
    (RigidBody::DYNAMIC.mass(2.0).gravity_scale(0.0), Collider::sphere(0.5))
}

pub fn cube() -> Collider {
    Collider::cuboid(1.0, 1.0, 1.0)
}

#[track_caller]
pub fn assert_near(found: f32, expected: f32, tolerance: f32) {
    assert!((found - expected).abs() <= tolerance, "{found} is not within {tolerance} of {expected}");
}

#[track_caller]
pub fn assert_at(found: Vec3, expected: [f32; 3], tolerance: f32) {
    assert!(found.abs_diff_eq(expected.into(), tolerance), "{found} is not within {tolerance} of {expected:?}");
}
