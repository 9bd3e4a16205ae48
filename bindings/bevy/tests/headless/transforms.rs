//! `Transform`s are blended for drawing, teleport when edited, and never feed back.

use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;
use bevy_samestep::Error;
use bevy_samestep::prelude::*;
use samestep::Digest;

use crate::support::*;

#[test]
fn an_interpolated_body_moves_evenly_at_any_frame_rate() {
    for rate in [24.0, 75.0, 144.0] {
        let mut game = Game::new();
        let ball = game.spawn((balloon(), Velocity::linear(Vec3::X * 6.0)));
        game.insert_resource(Interpolation::On);
        game.set_frame_rate(rate);
        game.run(2);
        for _ in 0..50 {
            let before = game.place(ball).x;
            game.update();
            assert_near(game.place(ball).x - before, 6.0 / rate as f32, 1e-4);
        }
    }
}

#[test]
fn a_game_that_reads_and_writes_transforms_in_ticks_gets_the_same_bits_at_any_frame_rate() {
    #[derive(Resource, Default)]
    struct Hashes(Vec<Digest>);

    fn nudge(physics: Res<Physics>, mut place: Single<&mut Transform, With<Key>>, mut hashes: ResMut<Hashes>) {
        hashes.0.push(physics.hash());
        if hashes.0.len().is_multiple_of(7) {
            place.translation.y = place.translation.x + 1.0;
        }
    }

    let runs =
        [(Interpolation::Off, 60.0), (Interpolation::On, 23.0), (Interpolation::On, 144.0)].map(|(mode, rate)| {
            let (mut game, _) = Game::on_ground();
            game.init_resource::<Hashes>().insert_resource(mode).add_systems(FixedUpdate, nudge);
            game.spawn((ball(), Key(1), at(0.0, 2.0, 0.0), Velocity { linear: Vec3::X, angular: Vec3::ONE }));
            game.set_frame_rate(rate);
            game.run(100);
            game.world().resource::<Hashes>().0[..100].to_vec()
        });
    assert!(runs.iter().all(|run| *run == runs[0]));
}

#[test]
fn a_teleport_between_ticks_shows_at_once_and_takes_no_blended_number() {
    let [mut game, mut twin] = [Game::new(), Game::new()];
    let [ball, unmoved] = [&mut game, &mut twin].map(|game| {
        game.insert_resource(Interpolation::On);
        game.set_frame_rate(250.0);
        let ball = game.spawn((balloon(), Velocity { linear: Vec3::X * 6.0, angular: Vec3::ONE }));
        game.run(5);
        ball
    });
    game.edit::<Transform>(ball).translation.y = 40.0;
    for _ in 0..20 {
        game.update();
        twin.update();
        assert_eq!(game.place(ball).y, 40.0);
    }
    assert_eq!(game.body(ball).position().x, twin.body(unmoved).position().x);
    assert_eq!(game.body(ball).rotation(), twin.body(unmoved).rotation());
}

#[test]
fn an_edit_between_apply_and_step_is_not_lost() {
    let lift = |physics: Res<Physics>, mut place: Single<&mut Transform, With<RigidBody>>| {
        if physics.world().tick().0 == 3 {
            place.translation.y = 9.0;
        }
    };
    let mut game = Game::new();
    game.add_systems(FixedPostUpdate, lift.after(SamestepSystems::Apply).before(SamestepSystems::Step));
    let ball = game.spawn((balloon(), Velocity::linear(Vec3::X * 6.0)));
    game.run(10);
    assert_at(game.body(ball).position().to_bevy(), [1.0, 9.0, 0.0], 1e-5);
}

#[test]
fn turning_a_far_body_keeps_its_exact_position() {
    let mut game = Game::new();
    let ball = game.spawn((balloon(), at(1e6, 0.0, 0.0), Velocity::linear(Vec3::X * 0.6)));
    for tick in 0..60 {
        game.run(1);
        game.edit::<Transform>(ball).rotation = Quat::from_rotation_y(tick as f32);
    }
    // A tick's centimetre is less than half of the gap between two `f32`s here.
    assert_near((game.body(ball).position().to_array()[0] - 1e6) as f32, 0.6, 1e-4);
}

#[test]
fn a_teleport_straight_in_the_world_reaches_the_transform() {
    let mut game = Game::new();
    let wall = game.spawn((RigidBody::STATIC, cube()));
    game.run(3);
    game.physics_mut().edit(wall, |world, body| world.teleport(body, [1.0, 2.0, 3.0], None)).unwrap();
    game.run(1);
    assert_eq!(game.place(wall), Vec3::new(1.0, 2.0, 3.0));
}

#[test]
fn a_body_under_a_parent_is_where_bevy_draws_it_and_goes_along_with_that() {
    let mut game = Game::new();
    let turned = Transform::from_rotation(Quat::from_rotation_z(FRAC_PI_2)).with_scale(Vec3::splat(2.0));
    let level = game.spawn((RigidBody::STATIC, turned.with_translation(Vec3::X * 10.0)));
    let room = game.spawn((at(1.0, 0.0, 0.0), ChildOf(level)));
    let ball = game.spawn((balloon(), ChildOf(room), at(0.0, 1.0, 0.0), Velocity::linear(Vec3::Y)));
    let check = |game: &mut Game, expected| {
        game.run(60);
        assert_at(game.body(ball).position().to_bevy(), expected, 1e-3);
        assert_at(game.get::<GlobalTransform>(ball).translation(), expected, 1e-3);
    };
    check(&mut game, [8.0, 3.0, 0.0]);
    game.edit::<Transform>(room).translation.z = 1.0;
    check(&mut game, [8.0, 4.0, 2.0]);
    game.edit::<Transform>(level).translation.x = 20.0;
    check(&mut game, [18.0, 5.0, 2.0]);
}

#[test]
fn a_body_under_a_moving_body_is_refused() {
    let mut game = Game::new();
    let outer = game.spawn(ball());
    let inner = game.spawn((ball(), ChildOf(outer)));
    game.run(2);
    assert_eq!(game.refusals(), [(inner, Error::InsideMovingBody(outer))]);
}

#[test]
fn a_body_that_is_turned_in_every_frame_is_still_drawn_moving_evenly() {
    let mut game = Game::new();
    game.add_systems(Update, |mut place: Single<&mut Transform, With<RigidBody>>| place.rotate_y(0.01));
    let ball = game.spawn((balloon(), Velocity::linear(Vec3::X * 6.0)));
    game.insert_resource(Interpolation::On);
    game.set_frame_rate(240.0);
    game.run(2);
    let start = *game.get::<Transform>(ball);
    for frame in 1..=50 {
        game.update();
        assert_near(game.place(ball).x - start.translation.x, frame as f32 * 6.0 / 240.0, 1e-4);
    }
    assert_near(game.get::<Transform>(ball).rotation.angle_between(start.rotation), 0.5, 1e-3);
}
