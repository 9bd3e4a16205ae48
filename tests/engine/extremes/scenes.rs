//! Worlds that have very many of one thing, for the tests and for `benches/extremes.rs`.

use samestep::math::Vec3;
use samestep::{BodyDef, ColliderDef, World};

use crate::support::*;

/// The body that touches all the others, where there is one. It starts at this velocity.
pub const HUB: u64 = 0;
pub const GLIDE: Vec3 = Vec3::new(3.0, 0.0, 1.0);

fn world_of(bodies: impl IntoIterator<Item = BodyDef>) -> World {
    let mut world = World::new();
    world.set_threads(1).unwrap();
    bodies.into_iter().for_each(|body| _ = world.add(body));
    world
}

/// A square of places, a metre apart and centred on the origin.
fn square(count: u32) -> impl Iterator<Item = Vec3> {
    let side = count.isqrt();
    (0..side * side).map(move |index| {
        let [x, z] = [index % side, index / side].map(|cell| cell as f32 - side as f32 / 2.0);
        Vec3::new(x, 0.0, z)
    })
}

fn slick_cube(place: Vec3) -> ColliderDef {
    ColliderDef::new(cube(1.0)).friction(0.0).position(place)
}

fn tiles(count: u32, body: fn(ColliderDef) -> BodyDef) -> BodyDef {
    let mut tiles = square(count).map(slick_cube);
    let first = body(tiles.next().unwrap());
    tiles.fold(first, BodyDef::collider)
}

fn paving(count: u32) -> impl Iterator<Item = BodyDef> {
    square(count).map(|place| fixed(slick_cube(Vec3::ZERO), (place - Vec3::Y * 0.5).to_array()))
}

fn hub(collider: ColliderDef) -> BodyDef {
    dynamic(collider, [0.3, 0.5, 0.3]).key(HUB).velocity(GLIDE)
}

/// Every pair of them touches.
pub fn bodies_on_one_spot(count: u32) -> World {
    let shapes = [sphere(0.5), cube(1.0), capsule(0.3, 1.0)];
    world_of(shapes.iter().cycle().take(count as usize).map(|shape| dynamic(shape.clone(), [0.0, 1.0, 0.0])))
}

pub fn slab_on_tiles(count: u32) -> World {
    let side = count.isqrt() as f32 - 6.0;
    world_of(paving(count).chain([hub(ColliderDef::new(cuboid(side, 1.0, side)))]))
}

pub fn compound_on_compound(count: u32) -> World {
    let inner = (count.isqrt() - 6).pow(2);
    world_of([tiles(count, |first| fixed(first, [0.0, -0.5, 0.0])), tiles(inner, hub)])
}

pub fn crates_on_a_raft(count: u32) -> World {
    let side = count.isqrt() as f32 + 2.0;
    let crates = square(count).map(|place| dynamic(cube(0.5), (place + Vec3::Y * 1.25).to_array()).velocity(GLIDE));
    world_of(crates.chain([floor_of_ice(), hub(ColliderDef::new(cuboid(side, 1.0, side)))]))
}

pub fn static_bodies(count: u32) -> World {
    world_of(paving(count).chain([hub(slick_cube(Vec3::ZERO))]))
}

fn floor_of_ice() -> BodyDef {
    fixed(ColliderDef::new(samestep::Shape::plane()).friction(0.0), [0.0; 3])
}
