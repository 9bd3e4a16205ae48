//! A body follows its components, and they follow it.

use bevy::ecs::entity_disabling::Disabled;
use bevy::prelude::*;
use bevy_samestep::prelude::*;
use samestep::{BodyDef, BodyId, BodyKind, Locks, Settings, Shape};

use crate::support::*;

#[test]
fn a_body_falls_freely_and_its_components_show_it() {
    let mut game = Game::new();
    let ball = game.spawn((ball(), at(0.0, 10.0, 0.0), Velocity::linear(Vec3::X * 3.0)));
    game.run(60);
    assert_at(game.place(ball), [3.0, 10.0 - GRAVITY / 2.0, 0.0], 0.03);
    assert_at(game.get::<Velocity>(ball).linear, [3.0, -GRAVITY, 0.0], 1e-3);
    assert_eq!(game.get::<GlobalTransform>(ball).translation(), game.place(ball));
}

#[test]
fn components_give_the_bits_that_the_engine_gives_alone() {
    let mut game = Game::new();
    let body = RigidBody::DYNAMIC.mass(3.0).centre_of_mass(Vec3::X * 0.1).inertia([1.0, 2.0, 2.5]).damping(0.1, 0.2);
    game.spawn((body.gravity_scale(0.5).debris(true), cube().friction(0.9), Key(4), Velocity::angular(Vec3::ONE)));
    game.run(100);

    let (mut world, shape) = (samestep::World::new(), Shape::cuboid([1.0; 3]).unwrap());
    let def = BodyDef::new(BodyKind::Dynamic, samestep::ColliderDef::new(shape).friction(0.9)).key(4).damping(0.1, 0.2);
    let def = def.mass(3.0).centre_of_mass([0.1, 0.0, 0.0]).inertia([1.0, 2.0, 2.5]).gravity_scale(0.5).debris(true);
    world.spawn(def.angular_velocity([1.0; 3])).unwrap();
    (0..100).for_each(|_| world.step().unwrap());
    assert_eq!(game.physics().hash(), world.hash());
}

#[test]
fn settings_give_the_rate_of_the_fixed_clock() {
    let mut settings = Settings::default();
    settings.rate = 125.0;
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, SamestepPlugin::with_settings(settings).unwrap()));
    assert_eq!(app.world().resource::<Time<Fixed>>().timestep().as_millis(), 8);
    settings.rate = 0.0;
    assert!(SamestepPlugin::with_settings(settings).is_err());
}

#[test]
fn a_force_lasts_and_an_impulse_acts_once() {
    let mut game = Game::new();
    let pushed = game.spawn((balloon(), Force::new(Vec3::X * 6.0)));
    let turned = game.spawn((balloon(), at(0.0, 5.0, 0.0), Force::torque(Vec3::Y * 0.4)));
    let struck = game.spawn((balloon(), at(0.0, 9.0, 0.0)));
    game.run(30);
    game.physics_mut().apply_impulse(struck, Vec3::Z * 8.0).unwrap();
    game.run(30);
    assert_at(game.get::<Velocity>(pushed).linear, [6.0 / 2.0, 0.0, 0.0], 1e-3);
    assert_at(game.get::<Velocity>(turned).angular, [0.0, 0.4 / (0.4 * 2.0 * 0.25), 0.0], 1e-3);
    assert_at(game.get::<Velocity>(struck).linear, [0.0, 0.0, 8.0 / 2.0], 1e-5);
}

#[test]
fn an_edit_of_one_axis_of_the_velocity_leaves_an_impulse_along_another() {
    let mut game = Game::new();
    let ball = game.spawn(balloon());
    game.run(1);
    game.edit::<Velocity>(ball).linear.y = 5.0;
    game.physics_mut().apply_impulse(ball, Vec3::X * 2.0).unwrap();
    game.run(1);
    assert_eq!(game.get::<Velocity>(ball).linear, Vec3::new(1.0, 5.0, 0.0));
}

#[test]
fn editing_a_field_edits_the_same_body() {
    let mut game = Game::new();
    let ball = game.spawn((RigidBody::STATIC, Collider::sphere(0.5)));
    game.run(5);
    let id = game.body(ball).id();
    *game.edit(ball) = RigidBody::DYNAMIC.mass(7.0).gravity_scale(-1.0).locks(Locks::XY_PLANE);
    game.run(60);
    assert_eq!((game.body(ball).id(), game.body(ball).mass(), game.body(ball).locks()), (id, 7.0, Locks::XY_PLANE));
    assert_near(game.get::<Velocity>(ball).linear.y, GRAVITY, 1e-3);

    game.edit::<RigidBody>(ball).is_enabled = false;
    let place = game.place(ball);
    game.run(10);
    assert_eq!(game.place(ball), place);
    *game.edit(ball) = RigidBody::STATIC;
    game.run(1);
    assert_eq!(*game.get::<Velocity>(ball), Velocity::default());
}

#[test]
fn a_kinematic_body_carries_its_load_to_a_target() {
    let mut game = Game::new();
    let lift = game.spawn((RigidBody::KINEMATIC, cube()));
    let load = game.spawn((ball(), at(0.0, 1.0, 0.0)));
    game.run(1);
    for tick in 1..=100 {
        game.physics_mut().move_to(lift, Vec3::Y * 0.01 * tick as f32, Quat::IDENTITY).unwrap();
        game.run(1);
    }
    assert_at(game.place(lift), [0.0, 1.0, 0.0], 1e-4);
    assert_at(game.place(load), [0.0, 2.0, 0.0], 0.01);
}

#[test]
fn a_body_goes_with_its_entity_or_its_component_and_while_the_entity_is_disabled() {
    let mut game = Game::new();
    let [despawned, stripped, disabled] = [0.0, 2.0, 4.0].map(|x| game.spawn((balloon(), at(x, 0.0, 0.0))));
    game.run(1);
    game.entity(despawned).despawn();
    game.entity(stripped).remove::<(RigidBody, Collider)>();
    game.entity(disabled).insert(Disabled);
    game.run(1);
    assert_eq!(game.physics().world().bodies().count(), 0);
    game.entity(disabled).remove::<Disabled>();
    game.run(1);
    assert_eq!(game.body(disabled).position().to_bevy(), Vec3::X * 4.0);
}

#[test]
fn edits_are_found_among_many_sleepers_however_bevy_stores_them() {
    #[derive(Component)]
    #[component(storage = "SparseSet")]
    struct Shelved;

    let hashes = [false, true].map(|is_sparse| {
        let mut game = Game::with(|app| {
            if is_sparse {
                app.world_mut().register_disabling_component::<Shelved>();
            }
        });
        let all = Vec::from_iter((0..200_u8).map(|x| game.spawn((balloon(), at(3.0 * f32::from(x), 0.0, 0.0)))));
        game.run(60);
        assert_eq!(game.physics().world().awake_bodies().count(), 0);
        game.edit::<Transform>(all[63]).translation.y = 9.0;
        game.edit::<Velocity>(all[64]).linear.y = 2.0;
        game.edit::<RigidBody>(all[199]).gravity_scale = 1.0;
        game.run(1);
        assert_eq!((game.body(all[63]).position().to_bevy().y, game.body(all[64]).velocity().y), (9.0, 2.0));
        assert_eq!(game.body(all[199]).gravity_scale(), 1.0);
        game.physics().hash()
    });
    assert_eq!(hashes[0], hashes[1]);
}

#[test]
fn a_clone_of_a_moving_body_starts_where_it_is_drawn_however_many_others_move() {
    for sleepers in [0, 9_u8] {
        let mut game = Game::new();
        game.insert_resource(Interpolation::On);
        game.set_frame_rate(144.0);
        (0..sleepers).for_each(|x| _ = game.spawn((balloon(), at(3.0 * f32::from(x), 9.0, 0.0))));
        let original = game.spawn((balloon(), Velocity::linear(Vec3::X * 6.0)));
        game.run(60);
        let clone = game.entity(original).clone_and_spawn();
        *game.edit::<Velocity>(clone) = Velocity::default();
        game.edit::<Transform>(clone).translation.z = 5.0;
        let drawn = game.edit::<Transform>(clone).translation;
        game.run(1);
        assert!(game.body(clone).position().to_bevy().abs_diff_eq(drawn, 1e-6));
    }
}

#[test]
fn a_body_that_is_spawned_through_a_deferred_world_takes_part_in_that_tick() {
    let spawn = |mut world: bevy::ecs::world::DeferredWorld| _ = world.commands().spawn(RigidBody::STATIC);
    let mut game = Game::with(|app| _ = app.add_systems(FixedUpdate, spawn));
    game.run(3);
    assert_eq!(game.physics().world().bodies().count(), 3);
}

#[test]
fn a_key_can_pass_to_another_entity_within_a_tick() {
    let mut game = Game::new();
    let old = game.spawn((balloon(), Key(9)));
    game.run(1);
    let new = game.spawn((balloon(), Key(9)));
    game.entity(old).insert(Key(10));
    game.run(1);
    assert_eq!([9, 10].map(|key| game.physics().entity_of(BodyId::from_key(key))), [Some(new), Some(old)]);
}

#[test]
fn a_body_that_is_removed_from_the_world_takes_its_components_along() {
    let mut game = Game::new();
    let ball = game.spawn(ball());
    game.run(1);
    game.physics_mut().edit(ball, |world, body| world.remove(body)).unwrap();
    game.run(2);
    assert!(!game.entity(ball).contains::<RigidBody>() && game.physics().body_id(ball).is_err());
}

#[test]
fn a_sleeper_is_not_written_to_and_marking_it_changed_does_not_wake_it() {
    let (mut game, _) = Game::on_ground();
    let ball = game.spawn((ball(), at(0.0, 0.5, 0.0)));
    game.insert_resource(Interpolation::On);
    game.run(60);
    let written = |game: &mut Game| game.entity(ball).get_change_ticks::<Transform>().unwrap().changed;
    let before = written(&mut game);
    game.run(10);
    assert_eq!(written(&mut game), before);

    game.edit::<Transform>(ball).set_changed();
    game.edit::<Velocity>(ball).set_changed();
    game.edit::<RigidBody>(ball).set_changed();
    game.edit::<Collider>(ball).set_changed();
    game.run(1);
    assert!(game.body(ball).is_asleep());
}

#[test]
fn a_large_world_steps_on_bevys_threads_to_the_same_bits() {
    let (mut game, _) = Game::on_ground();
    for index in 0..1500 {
        game.spawn((
            RigidBody::DYNAMIC,
            cube(),
            at((index % 30) as f32, 0.5 + (index / 900) as f32, (index / 30 % 30) as f32),
        ));
    }
    game.run(1);
    let mut alone = samestep::World::new();
    alone.restore(game.physics().world().state());
    game.run(10);
    (0..10).for_each(|_| alone.step().unwrap());
    assert_eq!(game.physics().hash(), alone.hash());
    assert_eq!(game.physics().world().threads(), 3);
}
