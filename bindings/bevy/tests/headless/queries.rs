//! Queries answer in entities.

use bevy::ecs::system::RunSystemOnce;
use bevy::prelude::*;
use bevy_samestep::Part;
use bevy_samestep::prelude::*;
use samestep::{BodyDef, BodyKind, Filter, Probe, Shape};

use crate::support::*;

/// Cubes at x = 2, 4, 6 and 8: a sensor, a plain one, a part on layer 2, and one that has no entity.
fn row() -> (Game, [Entity; 4]) {
    let mut game = Game::new();
    let sensor = game.spawn((RigidBody::STATIC, cube().sensor(true), at(2.0, 0.0, 0.0)));
    let plain = game.spawn((RigidBody::STATIC, cube(), at(4.0, 0.0, 0.0)));
    let body = game.spawn(RigidBody::KINEMATIC);
    let part = game.spawn((cube().filter(Filter::new(2, u64::MAX)), at(6.0, 0.0, 0.0), ChildOf(body)));
    let nameless = BodyDef::new(BodyKind::Static, Shape::cuboid([1.0; 3]).unwrap()).position([8.0, 0.0, 0.0]);
    game.physics_mut().world_mut().spawn(nameless).unwrap();
    game.run(1);
    (game, [sensor, plain, body, part])
}

#[test]
fn a_ray_meets_the_first_collider_that_its_search_sees() {
    let (mut game, [sensor, plain, body, part]) = row();
    let check = move |spatial: SpatialQuery| {
        let is_part = |seen: Part| seen.collider == part;
        for (search, entity, distance) in [
            (spatial.search(), Some(plain), 3.5),
            (spatial.search().sensors(true), Some(sensor), 1.5),
            (spatial.search().layers(2), Some(body), 5.5),
            (spatial.search().kinds([BodyKind::Kinematic]), Some(body), 5.5),
            (spatial.search().matching(&is_part), Some(body), 5.5),
            (spatial.search().ignoring(plain).ignoring(body), None, 7.5),
        ] {
            let hit = search.cast_ray(Vec3::ZERO, Vec3::X, 20.0).unwrap().unwrap();
            assert_eq!(
                (hit.entity(), hit.distance, hit.point, hit.normal),
                (entity, distance, Vec3::X * distance, Vec3::NEG_X)
            );
        }
    };
    game.world_mut().run_system_once(check).unwrap();
}

#[test]
fn shapes_and_points_find_what_is_near() {
    let (game, [_, plain, body, part]) = row();
    let (search, ball) = (game.physics().search(), Collider::sphere(1.0));
    assert_near(search.cast_shape(&ball, Vec3::ZERO, Vec3::X, 9.0).unwrap().unwrap().distance, 2.5, 1e-3);
    let overlaps = search.overlapping(&ball, Vec3::X * 5.2).unwrap();
    let parts = Vec::from_iter(overlaps.iter().map(|hit| hit.part.unwrap()));
    assert_eq!(parts, [Part { body, collider: part }, Part { body: plain, collider: plain }]);
    assert_near(overlaps[0].depth, 0.7, 1e-3);
    assert_at(search.nearest(Vec3::new(4.0, 3.0, 0.0), 9.0).unwrap().unwrap().point, [4.0, 0.5, 0.0], 1e-4);
    assert_eq!(search.all(Probe::ray([0.0; 3], [1.0, 0.0, 0.0], 20.0)).unwrap().len(), 3);
    assert_eq!(search.any(Probe::point([5.0, 0.0, 0.0])), Ok(false));
    assert_eq!(search.cast_ray(Vec3::ZERO, Vec3::ZERO, 1.0), Err(samestep::Error::NoDirection.into()));
}
