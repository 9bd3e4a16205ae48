//! Colliders can be added, moved, switched and removed while the world runs, and sensors report what is in them.

use samestep::math::{Position, Quat, Vec3};
use samestep::{BodyId, ColliderDef, ColliderId, Error, Event, HeightfieldEdit, Shape, World};

use crate::support::*;

fn sensor(shape: Shape) -> ColliderDef {
    ColliderDef::new(shape).sensor(true).density(0.0)
}

/// The enters, as `true`, and the exits of the next steps.
fn sensed(world: &mut World, steps: u32) -> Vec<(bool, ColliderId, ColliderId)> {
    let change = |event: &Event| match *event {
        Event::Enter { sensor, other, .. } => Some((true, sensor, other)),
        Event::Exit { sensor, other, .. } => Some((false, sensor, other)),
        _ => None,
    };
    events_of(world, steps).iter().filter_map(change).collect()
}

#[test]
fn a_sensor_pushes_nothing_wakes_nothing_and_keeps_its_sleeping_occupant() {
    let mut world = World::new();
    world.add(floor());
    let body = world.add(dynamic(cube(1.0), [0.0, 0.5, 0.0]));
    world.run(60);
    let gate = first_collider(world.add(fixed(sensor(cube(3.0)), [0.0; 3])));
    assert_eq!(sensed(&mut world, 30), [(true, gate, first_collider(body))]);
    assert!(world.sleeps(body));
    assert_eq!(world.state().occupants(gate).collect::<Vec<_>>(), [first_collider(body)]);
    world.remove(body).unwrap();
    assert_eq!(sensed(&mut world, 3), [(false, gate, first_collider(body))]);
}

#[test]
fn a_hitbox_is_moved_and_switched_every_tick() {
    let mut world = World::new();
    let (fighter, rival) =
        (world.add(kinematic(capsule(0.3, 1.8), [0.0; 3])), world.add(kinematic(capsule(0.3, 1.8), [1.5, 0.0, 0.0])));
    let (fist, torso) = (world.add_collider(fighter, sensor(sphere(0.1)).user_data(7)).unwrap(), first_collider(rival));
    for (reach, is_on, want) in [
        (0.5, true, None),
        (1.15, true, Some(true)),
        (1.2, true, None),
        (1.2, false, Some(false)),
        (1.2, true, Some(true)),
        (0.5, true, Some(false)),
    ] {
        world.move_collider(fist, [reach, 0.0, 0.0], Quat::IDENTITY).unwrap();
        world.set_collider_enabled(fist, is_on).unwrap();
        assert_eq!(sensed(&mut world, 1), Vec::from_iter(want.map(|enters| (enters, fist, torso))));
    }
    assert_eq!(world.state().collider(fist).unwrap().user_data(), 7);
}

#[test]
fn mass_follows_the_colliders_and_a_removed_id_is_never_reused() {
    let mut world = space();
    let body = world.add(dynamic(cube(1.0), [0.0; 3]).angular_velocity(Vec3::Z));
    let weight = world.add_collider(body, ColliderDef::new(cube(1.0)).position([2.0, 0.0, 0.0])).unwrap();
    assert_eq!((world.body(body).unwrap().mass(), world.velocity(body)), (2000.0, Vec3::Y));
    world.remove_collider(weight).unwrap();
    assert_eq!((world.body(body).unwrap().mass(), world.velocity(body)), (1000.0, Vec3::ZERO));
    assert!(matches!(world.remove_collider(weight), Err(Error::NoSuchCollider { .. })));
    assert!(matches!(world.remove_collider(first_collider(body)), Err(Error::OutOfRange { .. })));
    assert_eq!(world.add_collider(body, cube(1.0)).unwrap().index(), 2);
}

#[test]
fn a_sleeper_settles_onto_its_new_shape() {
    let mut world = World::new();
    world.add(floor());
    let body = world.add(dynamic(cube(1.0), [0.0, 0.5, 0.0]));
    world.run(60);
    world.set_shape(first_collider(body), sphere(0.2)).unwrap();
    world.run(60);
    assert_near(world.place(body).y, 0.2, 0.001);
}

/// Sleeping balls at x = 10 and x = 40, on a ground.
fn two_sleepers(ground: samestep::BodyDef) -> (World, BodyId, [BodyId; 2]) {
    let mut world = World::new();
    let ground = world.add(ground);
    let balls = [10.0, 40.0].map(|x| world.add(dynamic(sphere(0.3), [x, 0.3, 10.0])));
    world.run(60);
    assert!(balls.iter().all(|&ball| world.sleeps(ball)));
    (world, ground, balls)
}

#[test]
fn removing_one_block_of_thousands_drops_only_what_lay_on_it_and_shares_the_rest() {
    let block = |index: u32| ColliderDef::new(cube(1.0)).position([(index % 100) as f32, -0.5, (index / 100) as f32]);
    let (mut world, level, [near, far]) =
        two_sleepers((1..10_000).fold(fixed(block(0), [0.0; 3]), |body, index| body.collider(block(index))));
    let saved = world.save();
    let used = allocation_counter::measure(|| world.remove_collider(ColliderId::new(level, 1010)).unwrap());
    assert!(used.bytes_current < saved.memory().definitions as i64 / 50, "{used:?}");
    world.run(12);
    assert_near(world.velocity(near).y, -G / 5.0, 1e-3);
    assert!(world.sleeps(far) && world.stats().awake_bodies == 1);
    assert_eq!(samestep::Snapshot::from_bytes(&world.save().to_bytes()).unwrap().hash(), world.hash());
}

#[test]
fn digging_in_a_large_heightfield_wakes_and_copies_only_what_is_near() {
    let field = Shape::heightfield(1.0, 2048, std::iter::repeat_n(0.0, 2048 * 2048)).unwrap();
    let (mut world, ground, [near, far]) = two_sleepers(fixed(field, Position::ORIGIN));
    let saved = world.save();
    let pit = HeightfieldEdit::new(8, 8, 5).heights([-1.0; 25]);
    let used = allocation_counter::measure(|| world.edit_heightfield(first_collider(ground), pit).unwrap());
    assert!(used.bytes_total < saved.memory().geometry as u64 / 200, "{used:?}");
    for _ in 0..60 {
        world.run(1);
        assert!(world.sleeps(far));
    }
    assert_near(world.place(near).y, -0.7, 0.002);
}
