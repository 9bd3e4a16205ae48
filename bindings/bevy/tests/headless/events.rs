//! The engine's events come as messages, and to observers.

use bevy::prelude::*;
use bevy_samestep::Part;
use bevy_samestep::prelude::*;

use crate::support::*;

fn whole(entity: Entity) -> Option<Part> {
    Some(Part { body: entity, collider: entity })
}

#[test]
fn an_impact_is_one_message_and_reaches_each_sides_observers_from_that_side() {
    #[derive(Component)]
    struct Felt(Impact);

    let (mut game, ground) = Game::on_ground();
    game.listen::<Impact>();
    game.listen::<ContactBegan>();
    let body = game.spawn((balloon().0, at(0.0, 2.0, 0.0), Velocity::linear(Vec3::Y * -4.0)));
    let foot = game.spawn((Collider::sphere(0.5), ChildOf(body)));
    for entity in [body, ground] {
        game.entity(entity)
            .observe(|hit: On<Impact>, mut commands: Commands| _ = commands.entity(hit.entity).insert(Felt(*hit)));
    }
    game.run(40);
    let (own, other) = (game.get::<Felt>(body).0, game.get::<Felt>(ground).0);
    assert_eq!((game.heard::<Impact>(), game.heard::<ContactBegan>().len()), (&[own][..], 1));
    assert_eq!((own.collider, own.other, own.normal), (foot, whole(ground), Vec3::Y));
    assert_eq!((other.other, other.normal), (Some(Part { body, collider: foot }), Vec3::NEG_Y));
    assert_near(own.speed, 4.0, 1e-3);
}

#[test]
fn a_contact_ends_in_the_name_of_a_despawned_entity_though_its_key_is_taken() {
    let (mut game, ground) = Game::on_ground();
    game.listen::<ContactEnded>();
    let old = game.spawn((ball(), Key(1), at(0.0, 0.5, 0.0)));
    game.run(5);
    game.entity(old).despawn();
    game.spawn((ball(), Key(1), at(0.0, 9.0, 0.0)));
    game.run(5);
    assert!(matches!(game.heard(), [ContactEnded { entity, other, .. }] if (*entity, *other) == (old, whole(ground))));
}

#[test]
fn a_sensor_tells_of_a_visit_and_an_observer_may_despawn_the_visitor() {
    let mut game = Game::new();
    game.listen::<SensorEntered>();
    game.listen::<SensorExited>();
    let goal = game.spawn((RigidBody::STATIC, cube().sensor(true), at(3.0, 0.0, 0.0)));
    game.entity(goal).observe(|entered: On<SensorEntered>, mut commands: Commands| {
        commands.entity(entered.visitor.unwrap().body).despawn();
    });
    let ball = game.spawn((balloon(), Velocity::linear(Vec3::X * 6.0)));
    game.run(19);
    assert_eq!(game.heard::<SensorEntered>(), []);
    game.run(4);
    let pair = (whole(goal), whole(ball));
    assert!(matches!(game.heard(), [SensorEntered { sensor, visitor, .. }] if (*sensor, *visitor) == pair));
    assert!(matches!(game.heard(), [SensorExited { sensor, visitor, .. }] if (*sensor, *visitor) == pair));
}

#[test]
fn a_body_sleeps_wakes_and_freezes_at_the_edge_of_the_world() {
    let mut game = Game::new();
    game.listen::<FellAsleep>();
    game.listen::<Woke>();
    game.listen::<Frozen>();
    let ball = game.spawn((balloon(), at(1_999_990.0, 0.0, 0.0)));
    game.run(60);
    game.edit::<Velocity>(ball).linear.x = 100.0;
    game.run(60);
    assert!(matches!(game.heard(), [FellAsleep { entity, .. }] if *entity == ball));
    assert!(matches!(game.heard(), [Woke { entity, .. }] if *entity == ball));
    assert!(matches!(game.heard(), [Frozen { entity, .. }] if *entity == ball));
}
