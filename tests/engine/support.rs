//! Short ways to build scenes and read them.

use samestep::math::{Position, Quat, Vec3};
use samestep::{BodyDef, BodyId, BodyKind, ColliderDef, ColliderId, Event, Settings, Shape, World};

pub const G: f32 = 9.81;

#[track_caller]
pub fn assert_near(got: f32, want: f32, within: f32) {
    assert!((got - want).abs() <= within, "got {got}, want {want} ± {within}");
}

pub fn world_with(change: impl FnOnce(&mut Settings)) -> World {
    let mut settings = Settings::default();
    change(&mut settings);
    World::with_settings(settings).unwrap()
}

pub fn space() -> World {
    world_with(|settings| settings.gravity = Vec3::ZERO)
}

pub fn sleepless() -> World {
    world_with(|settings| settings.sleep = false)
}

pub fn cuboid(x: f32, y: f32, z: f32) -> Shape {
    Shape::cuboid([x, y, z]).unwrap()
}

pub fn cube(size: f32) -> Shape {
    cuboid(size, size, size)
}

pub fn sphere(radius: f32) -> Shape {
    Shape::sphere(radius).unwrap()
}

pub fn capsule(radius: f32, height: f32) -> Shape {
    Shape::capsule(radius, height).unwrap()
}

/// The same solid as [`cuboid`], as a hull.
pub fn hull_box(x: f32, y: f32, z: f32) -> Shape {
    let side = |corner: u32, bit: u32, size: f32| if corner >> bit & 1 == 0 { -size / 2.0 } else { size / 2.0 };
    Shape::hull((0..8).map(|corner| [side(corner, 0, x), side(corner, 1, y), side(corner, 2, z)])).unwrap()
}

/// A square of triangles, centred on the origin and facing up.
pub fn terrain(cells: u32, cell: f32, height: impl Fn(f32, f32) -> f32) -> Shape {
    let (row, place) = (cells + 1, |index: u32| (index as f32 - cells as f32 / 2.0) * cell);
    let vertices =
        (0..row * row).map(|index| (place(index % row), place(index / row))).map(|(x, z)| [x, height(x, z), z]);
    let corners = (0..cells * cells).map(|index| index / cells * row + index % cells);
    Shape::mesh(vertices, corners.flat_map(|c| [[c, c + row, c + 1], [c + 1, c + row, c + row + 1]])).unwrap()
}

pub fn dynamic(collider: impl Into<ColliderDef>, position: impl Into<Position>) -> BodyDef {
    BodyDef::new(BodyKind::Dynamic, collider).position(position)
}

pub fn fixed(collider: impl Into<ColliderDef>, position: impl Into<Position>) -> BodyDef {
    BodyDef::new(BodyKind::Static, collider).position(position)
}

pub fn kinematic(collider: impl Into<ColliderDef>, position: impl Into<Position>) -> BodyDef {
    BodyDef::new(BodyKind::Kinematic, collider).position(position)
}

/// A slab whose top is at y = 0.
pub fn floor() -> BodyDef {
    fixed(cuboid(200.0, 1.0, 200.0), [0.0, -0.5, 0.0])
}

pub fn degrees(axis: impl Into<Vec3>, degrees: f32) -> Quat {
    Quat::from_axis_angle(axis, degrees.to_radians())
}

/// Calls that the tests expect to succeed.
pub trait Sure {
    fn add(&mut self, body: BodyDef) -> BodyId;
    fn run(&mut self, steps: u32);
    fn place(&self, body: BodyId) -> Vec3;
    fn velocity(&self, body: BodyId) -> Vec3;
    fn spin(&self, body: BodyId) -> Vec3;
    fn sleeps(&self, body: BodyId) -> bool;
}

impl Sure for World {
    fn add(&mut self, body: BodyDef) -> BodyId {
        self.spawn(body).unwrap()
    }

    fn run(&mut self, steps: u32) {
        (0..steps).for_each(|_| self.step().unwrap());
    }

    fn place(&self, body: BodyId) -> Vec3 {
        self.body(body).unwrap().position() - Position::ORIGIN
    }

    fn velocity(&self, body: BodyId) -> Vec3 {
        self.body(body).unwrap().velocity()
    }

    fn spin(&self, body: BodyId) -> Vec3 {
        self.body(body).unwrap().angular_velocity()
    }

    fn sleeps(&self, body: BodyId) -> bool {
        self.body(body).unwrap().is_asleep()
    }
}

/// A tower of unit cubes that stands on `base`.
pub fn tower(world: &mut World, base: Vec3, height: u32) -> Vec<BodyId> {
    (0..height)
        .map(|level| world.add(dynamic(cube(1.0), Position::ORIGIN + base + Vec3::Y * (level as f32 + 0.5))))
        .collect()
}

pub fn key(key: u64) -> BodyId {
    BodyId::from_key(key)
}

pub fn most(values: impl IntoIterator<Item = f32>) -> f32 {
    values.into_iter().max_by(f32::total_cmp).unwrap()
}

pub fn least(values: impl IntoIterator<Item = f32>) -> f32 {
    values.into_iter().min_by(f32::total_cmp).unwrap()
}

pub fn first_collider(body: BodyId) -> ColliderId {
    ColliderId::new(body, 0)
}

/// All the events of the next steps.
pub fn events_of(world: &mut World, steps: u32) -> Vec<Event> {
    let step = |_| {
        world.run(1);
        world.events().to_vec()
    };
    (0..steps).flat_map(step).collect()
}

/// Checks that a body without friction keeps its velocity across a level ground.
#[track_caller]
pub fn assert_glides(ground: BodyDef, collider: ColliderDef, height: f64, velocity: Vec3) {
    let mut world = sleepless();
    world.add(ground);
    let slider = world.add(dynamic(collider.friction(0.0), [-8.0, height, -3.0]));
    world.run(30);
    world.set_velocity(slider, velocity).unwrap();
    for _ in 0..110 {
        world.run(1);
        assert_near((world.velocity(slider) - velocity).length(), 0.0, 0.01);
    }
}
