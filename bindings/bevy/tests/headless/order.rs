//! No result depends on the order of spawning, on entity ids, or on the order of a query.

use bevy::prelude::*;
use bevy_samestep::prelude::*;
use samestep::joint::Ball;
use samestep::math::Random;

use crate::support::*;

#[derive(Component)]
struct Unrelated;

#[derive(Component)]
struct OtherArchetype;

fn shuffled(count: u64, random: &mut Random) -> Vec<u64> {
    let mut all = Vec::from_iter(0..count);
    all.sort_by_cached_key(|_| random.next_u64());
    all
}

/// Key 0 is the floor. The rest stand in loose columns, which topple into each other.
fn keyed(key: u64) -> impl Bundle {
    let mut random = Random::new(key);
    let [x, z] = [key % 5, key / 5 % 5].map(|column| column as f32 * 1.5 + random.range(-0.2..0.2));
    let shape = [cube(), Collider::sphere(0.5), Collider::capsule(0.3, 1.2)][key as usize % 3].clone();
    match key {
        0 => (Key(key), RigidBody::STATIC, Collider::plane(), Transform::IDENTITY),
        _ => (Key(key), RigidBody::DYNAMIC.damping(0.1, 0.5), shape, at(x, 1.0 + (key / 25) as f32 * 1.4, z)),
    }
}

/// Throws a tenth of the bodies towards the middle each second, in whatever order the query has.
fn kick(physics: Res<Physics>, mut bodies: Query<(&Key, &Transform, &mut Velocity)>) {
    let tick = physics.world().tick().0;
    if tick.is_multiple_of(60) {
        for (_, place, mut velocity) in bodies.iter_mut().filter(|(key, ..)| key.0 > 0 && key.0 % 10 == tick / 60 % 10)
        {
            velocity.linear = Vec3::new(-place.translation.x / 2.0, 4.0, -place.translation.z / 2.0);
        }
    }
}

#[test]
fn two_apps_agree_for_3600_ticks_though_one_spawns_its_200_bodies_in_another_order_among_1000_others() {
    let [mut tidy, mut messy] = [(); 2].map(|()| Game::with(|app| _ = app.add_systems(FixedUpdate, kick)));
    let in_tidy = Vec::from_iter((0..200).map(|key| tidy.spawn(keyed(key))));
    let mut in_messy = [Entity::PLACEHOLDER; 200];
    for index in shuffled(1200, &mut Random::new(7)) {
        if index < 200 {
            let entity = messy.spawn(keyed(index));
            if index % 3 == 1 {
                messy.entity(entity).insert(OtherArchetype);
            }
            in_messy[index as usize] = entity;
        } else {
            messy.spawn((Unrelated, at(index as f32, 0.0, 0.0)));
        }
    }
    for tick in 0..3600 {
        tidy.update();
        messy.update();
        assert_eq!(tidy.physics().hash(), messy.physics().hash(), "at tick {tick}");
    }
    assert_eq!((tidy.tick(), tidy.physics().world().bodies().count()), (3600, 200));
    assert!(tidy.physics().world().stats().awake_bodies >= 19, "the last to be thrown are still moving");
    for (a, b) in in_tidy.into_iter().zip(in_messy) {
        assert_eq!(tidy.get::<Transform>(a), messy.get::<Transform>(b));
    }
}

#[test]
fn bodies_parts_and_joints_without_keys_agree_if_they_are_in_different_places() {
    let hashes = [1, 2].map(|seed| {
        let (mut game, mut random, mut bodies) = (Game::new(), Random::new(seed), [Entity::PLACEHOLDER; 6]);
        for index in shuffled(6, &mut random) {
            let body = game.spawn((RigidBody::DYNAMIC, at(2.0 * index as f32, 0.0, 0.0)));
            for part in shuffled(3, &mut random) {
                game.spawn((Collider::sphere(0.2 + 0.1 * part as f32), at(0.0, part as f32, 0.0), ChildOf(body)));
            }
            bodies[index as usize] = body;
        }
        for index in shuffled(6, &mut random).into_iter().map(|index| index as usize) {
            let mut joint = Joint::to_world(Ball::new(), bodies[index]);
            joint.first = bodies[..index].last().copied();
            game.spawn(joint);
        }
        game.run(60);
        assert_eq!(game.physics().world().joints().count(), 6);
        game.physics().hash()
    });
    assert_eq!(hashes[0], hashes[1]);
}

#[test]
fn bodies_in_one_place_get_their_ids_in_the_order_of_spawning() {
    let mut game = Game::new();
    let entities = Vec::from_iter((0..9).map(|_| game.spawn(())));
    entities.iter().rev().for_each(|&entity| _ = game.entity(entity).insert(RigidBody::STATIC));
    game.run(1);
    assert!(entities.iter().rev().map(|&entity| game.body(entity).id()).is_sorted());
}

#[test]
fn a_reset_world_equals_a_new_one() {
    let [mut fresh, mut used] = [Game::new(), Game::new()];
    let old = used.spawn(ball());
    used.spawn((RigidBody::STATIC, Collider::plane()));
    used.run(17);
    used.entity(old).despawn();
    used.physics_mut().reset();
    fresh.spawn((RigidBody::STATIC, Collider::plane()));
    for game in [&mut fresh, &mut used] {
        game.spawn((ball(), at(-9.0, 3.0, 0.0)));
        game.run(1);
        game.spawn((ball(), at(0.0, 3.0, 0.0)));
        game.run(90);
    }
    assert_eq!(fresh.physics().hash(), used.physics().hash());
}
