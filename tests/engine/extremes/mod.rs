//! At the limits the state stays finite, and memory grows no faster than the job. `benches/extremes.rs` has the time.

mod scenes;

use samestep::math::Vec3;
use samestep::{BodyId, ColliderDef, Shape, World};

use self::scenes::{GLIDE, HUB};
use crate::script::soundness::{assert_sound, assert_usable};
use crate::support::*;

/// The world after some steps, and the most memory that it has taken for each of its bodies, colliders and contacts.
fn play(scene: fn(u32) -> World, count: u32, steps: u32) -> (World, usize) {
    let mut played = None;
    let used = allocation_counter::measure(|| played.insert(scene(count)).run(steps));
    let world = played.unwrap();
    let things = world.bodies().map(|body| 1 + body.colliders().count()).sum::<usize>() + world.stats().contacts;
    (world, used.bytes_max as usize / things)
}

#[track_caller]
fn assert_scales(scene: fn(u32) -> World, count: u32, steps: u32) -> World {
    let [(_, few), (world, many)] = [count / 4, count].map(|count| play(scene, count, steps));
    // A list may have just doubled.
    assert!(many < 2 * few, "{few} bytes for each, and then {many}");
    assert_sound(world.state());
    world
}

#[track_caller]
fn assert_glides(world: &World) {
    let hub = BodyId::from_key(HUB);
    assert_near((world.velocity(hub) - GLIDE).length(), 0.0, 0.03);
    assert_near(world.place(hub).y, 0.5, 0.005);
}

#[test]
fn bodies_on_one_spot_keep_every_contact_and_part_no_faster_than_a_column_would() {
    let world = assert_scales(scenes::bodies_on_one_spot, 240, 2);
    assert_eq!(world.stats().contacts, 240 * 239 / 2);
    // Each is pushed out of its neighbour at 3 m/s, and the column's middle stands still.
    assert!(world.bodies().all(|body| body.velocity().length() < 3.0 * 120.0));
}

#[test]
fn a_body_with_10_000_contacts_glides_over_their_seams() {
    for (scene, count) in [(scenes::slab_on_tiles as fn(_) -> _, 106 * 106), (scenes::compound_on_compound, 57 * 57)] {
        let world = assert_scales(scene, count, 25);
        assert!(world.stats().contacts >= 10_000);
        assert_glides(&world);
    }
}

#[test]
fn a_raft_carries_10_000_crates() {
    let world = assert_scales(scenes::crates_on_a_raft, 10_000, 10);
    assert!(world.stats().contacts > 10_000);
    assert_glides(&world);
}

#[test]
fn static_bodies_cost_a_step_nothing() {
    let world = assert_scales(scenes::static_bodies, 40_000, 30);
    assert!(world.stats().awake_bodies == 1 && world.stats().pairs <= 9);
    assert_glides(&world);
}

#[test]
fn the_least_and_greatest_bodies_meet_at_full_speed() {
    let solids = |size: f32| {
        [sphere(size / 2.0), cube(size), hull_box(size, size, size), Shape::cone(size / 2.0, size).unwrap()]
    };
    let extremes: Vec<_> = ([1e-3, 1.0, 1e5].into_iter())
        .flat_map(|size| solids(size).map(|shape| (shape, size)))
        .flat_map(|(shape, size)| [1e-9, 1e15].map(|mass| (shape.clone(), size, mass)))
        .collect();
    for (index, first) in extremes.iter().enumerate() {
        for second in &extremes[index..] {
            let mut world = World::new();
            world.add(fixed(terrain(2, 100.0, |_, _| -1.0), [0.0; 3]));
            for ((shape, size, mass), side) in [(first, 1.0), (second, -1.0)] {
                let collider = ColliderDef::new(shape.clone()).restitution(1.0).friction(100.0);
                let body = dynamic(collider, [side * (size / 2.0 + 50.0), 0.0, 0.0]).mass(*mass);
                world.add(body.velocity(Vec3::X * (-5e3 * side)).angular_velocity(Vec3::Z * 2e3));
            }
            assert_usable(world.state(), 4);
        }
    }
}
