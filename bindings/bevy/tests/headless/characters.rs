//! A character does as its input says, and its state tells how it stands.

use bevy::prelude::*;
use bevy_samestep::prelude::*;
use samestep::character::Controller;

use crate::support::*;

fn hero() -> (Game, Entity) {
    let (mut game, _) = Game::on_ground();
    let hero = game.spawn(Character::new(0.3, 1.8));
    game.run(2);
    (game, hero)
}

#[test]
fn it_walks_at_the_speed_that_it_is_given_while_it_is_turned() {
    let (mut game, hero) = hero();
    game.edit::<CharacterInput>(hero).walk = Vec3::X * 3.0;
    for tick in 0..60 {
        game.edit::<Transform>(hero).rotation = Quat::from_rotation_y(0.01 * tick as f32);
        game.run(1);
        assert!(game.get::<CharacterState>(hero).is_grounded());
    }
    assert_at(game.place(hero), [3.0, 0.0, 0.0], 0.01);
    assert_near(game.body(hero).rotation().to_bevy().to_scaled_axis().y, 0.59, 1e-3);
    assert_eq!(game.get::<CharacterState>(hero).ground_normal, Some(Vec3::Y));
}

#[test]
fn it_jumps_once_to_the_height_that_its_speed_gives() {
    let (mut game, hero) = hero();
    game.edit::<CharacterInput>(hero).jump = Some(5.0);
    game.run(30);
    assert_near(game.place(hero).y, 25.0 / (2.0 * GRAVITY), 0.05);
    assert!(!game.get::<CharacterState>(hero).is_grounded());
    game.run(120);
    assert!(game.get::<CharacterState>(hero).is_grounded() && game.body(hero).is_asleep());
}

#[test]
fn it_crouches_and_grows_when_there_is_room() {
    let (mut game, hero) = hero();
    game.edit::<CharacterInput>(hero).crouch = Some(1.0);
    game.run(1);
    assert!(matches!(game.get(hero), CharacterState { height: 1.0, is_crouching: true, .. }));
    game.edit::<CharacterInput>(hero).crouch = None;
    let roof = game.spawn((RigidBody::STATIC, cube(), at(0.0, 2.5, 0.0)));
    game.run(1);
    game.edit::<Character>(hero).height = 2.5;
    game.run(5);
    assert_eq!((game.refusals().len(), game.get::<CharacterState>(hero).height), (1, 1.8));
    game.entity(roof).despawn();
    game.run(1);
    assert_eq!(game.get::<CharacterState>(hero).height, 2.5);
}

#[test]
fn a_game_can_move_it_by_itself_as_far_as_a_wall() {
    let (mut game, hero) = hero();
    game.spawn((RigidBody::STATIC, Collider::cuboid(1.0, 9.0, 9.0), at(2.0, 0.0, 0.0)));
    game.edit::<Character>(hero).controller = Controller::default().walks(false);
    game.run(1);
    let moved = game.physics_mut().move_character(hero, Vec3::new(3.0, 0.0, 1.0)).unwrap();
    game.run(1);
    assert_at(moved, [1.5 - 0.3, 0.0, 1.0], 0.02);
    assert_at(game.place(hero), moved.into(), 1e-4);
}

#[test]
fn it_has_hitboxes_and_can_become_a_rigid_body() {
    let (mut game, hero) = hero();
    let head = game.spawn((Collider::sphere(0.2), at(0.0, 2.0, 0.0), ChildOf(hero)));
    game.run(1);
    let hit = |game: &Game, y| game.physics().search().cast_ray(Vec3::new(-5.0, y, 0.0), Vec3::X, 9.0).unwrap();
    assert_eq!([2.0, 1.0].map(|y| hit(&game, y).unwrap().part.unwrap().collider), [head, hero]);
    game.entity(hero).remove::<Character>();
    game.run(1);
    assert_eq!((game.body(hero).kind(), hit(&game, 1.0)), (samestep::BodyKind::Dynamic, None));
}
