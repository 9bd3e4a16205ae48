//! Parents, the order of parts and meshes come through a rollback as they were.

use bevy::prelude::*;
use bevy_ggrs::prelude::*;
use bevy_samestep::Error;
use bevy_samestep::prelude::*;

use crate::rollback::{assert_agree, sync_test};
use crate::support::*;

/// Plays a level with and without rollback, with something done in each of some ticks.
fn play(level: fn(&mut Game), script: fn(u64, &mut World)) -> Game {
    let [game, plain] = [7, 0].map(|depth| {
        let mut game = sync_test(depth, |app| {
            let act = move |world: &mut World| script(world.resource::<Physics>().world().tick().0, world);
            app.rollback_component_with_clone::<Name>().add_systems(GgrsSchedule, act.before(SamestepSystems::Apply));
        });
        level(&mut game);
        game.run(40);
        game
    });
    assert_agree(&game, &plain, 40);
    game
}

fn named(world: &mut World, name: &str) -> Entity {
    world.query::<(Entity, &Name)>().iter(world).find(|(_, it)| it.as_str() == name).unwrap().0
}

fn despawn(world: &mut World, name: &str) {
    let entity = named(world, name);
    world.despawn(entity);
}

fn turned() -> Transform {
    at(-9.0, 1.0, -4.37e-8).with_rotation(Quat::from_rotation_y(1.0))
}

#[test]
fn a_revived_body_is_under_its_parent_though_that_is_not_rolled_back() {
    let level = |game: &mut Game| {
        let room = game.spawn(turned());
        game.spawn((Name::new("ball"), ball(), at(1.0, 2.0, 0.0), ChildOf(room), Rollback));
    };
    play(level, |tick, world| _ = (tick == 20).then(|| despawn(world, "ball")));
}

#[test]
fn a_part_that_goes_before_its_body_comes_back_on_it() {
    let level = |game: &mut Game| {
        let body = game.spawn((Name::new("body"), ball(), at(0.0, 2.0, 0.0), Rollback));
        game.spawn((Name::new("part"), cube(), at(1.0, 0.0, 0.0), ChildOf(body), Rollback));
    };
    play(level, |tick, world| match tick {
        20 => despawn(world, "part"),
        22 => despawn(world, "body"),
        _ => {}
    });
}

#[test]
fn a_body_outlives_a_parent_whose_spawn_is_undone() {
    let level = |game: &mut Game| _ = game.spawn((Name::new("ball"), ball(), at(0.0, 2.0, 0.0), Rollback));
    let game = play(level, |tick, world| {
        if tick == 20 {
            let ball = named(world, "ball");
            world.spawn((at(5.0, 0.0, 0.0), Rollback)).add_child(ball);
        }
    });
    assert_eq!(game.physics().world().bodies().count(), 2);
}

#[test]
fn parts_in_one_place_keep_the_order_of_their_spawning_when_their_body_is_made_anew() {
    let level = |game: &mut Game| {
        let body = game.spawn((Name::new("body"), RigidBody::DYNAMIC, at(0.0, 2.0, 0.0), Rollback));
        let parts = [0.3, 0.4, 0.5].map(|radius| game.spawn((Collider::sphere(radius), Rollback)));
        game.entity(parts[0]).insert(Name::new("in another archetype"));
        game.entity(body).add_children(&[parts[2], parts[0], parts[1]]);
    };
    play(level, |tick, world| {
        if tick == 20 {
            let body = named(world, "body");
            world.entity_mut(body).insert(Key(9));
        }
    });
}

#[test]
fn scenery_under_turned_scenery_is_left_exactly_as_it_is() {
    let level = |game: &mut Game| {
        let room = game.spawn((RigidBody::STATIC, cube(), turned()));
        let shelf = game.spawn((Name::new("shelf"), RigidBody::STATIC, cube(), turned(), ChildOf(room)));
        game.spawn((RigidBody::STATIC, cube(), turned(), ChildOf(shelf)));
        game.spawn((ball(), at(0.0, 2.0, 0.0), ChildOf(shelf), Rollback));
    };
    let mut game = play(level, |_, _| {});
    let shelf = named(game.world_mut(), "shelf");
    assert_eq!(*game.get::<Transform>(shelf), turned());
}

#[test]
fn moving_a_parent_that_is_not_rolled_back_is_told() {
    let mut game = sync_test(0, |_| {});
    let room = game.spawn(turned());
    game.spawn((ball(), ChildOf(room), Rollback));
    game.run(5);
    game.edit::<Transform>(room).translation.x = 0.0;
    game.run(1);
    assert!(game.refusals().contains(&(room, Error::NotRolledBack)));
}
