//! Controls go into a vehicle, and the poses of its wheels come out.

use bevy::prelude::*;
use bevy_samestep::prelude::*;
use samestep::vehicle::Preset;

use crate::support::*;

fn car() -> (Game, Entity, [Entity; 4]) {
    let (mut game, _) = Game::on_ground();
    let car = game.spawn((Vehicle::preset(Preset::car([1.8, 0.8, 4.2], 1500.0).unwrap()), at(0.0, 0.8, 0.0)));
    let wheels = [0, 1, 2, 3].map(|index| game.spawn((Wheel(index), ChildOf(car))));
    game.run(120);
    (game, car, wheels)
}

#[test]
fn its_wheels_stand_on_the_ground_and_carry_its_weight() {
    let (game, car, wheels) = car();
    for (wheel, def) in wheels.into_iter().zip(&game.get::<Vehicle>(car).wheels) {
        assert_near(game.get::<GlobalTransform>(wheel).translation().y, def.radius, 0.01);
    }
    let load: f32 = game.physics().vehicle(car).unwrap().wheels().map(|wheel| wheel.load()).sum();
    assert_near(load, 1500.0 * GRAVITY, 150.0);
}

#[test]
fn it_drives_forwards_on_wheels_that_roll_and_then_steers_right() {
    let (mut game, car, [wheel, ..]) = car();
    game.edit::<VehicleControls>(car).throttle = 0.4;
    game.run(120);
    let VehicleState { speed, gear, .. } = *game.get(car);
    assert!(speed > 2.0 && gear > 0);
    assert_near(game.get::<Velocity>(car).linear.z, -speed, 0.05);
    let before = game.get::<Transform>(wheel).rotation;
    game.run(1);
    let rolled =
        game.get::<Transform>(wheel).rotation.angle_between(before) * game.get::<Vehicle>(car).wheels[0].radius;
    assert_near(rolled * 60.0, speed, 0.1 * speed);
    game.edit::<VehicleControls>(car).steering = 1.0;
    game.run(60);
    assert!(game.place(car).x > 0.5);
}

#[test]
fn larger_wheels_lift_it_and_without_any_it_lies_on_the_ground() {
    let (mut game, car, wheels) = car();
    let height = game.place(car).y;
    game.edit::<Vehicle>(car).wheels.iter_mut().for_each(|wheel| wheel.radius += 0.05);
    game.run(180);
    assert_near(game.place(car).y, height + 0.05, 0.01);
    game.entity(car).remove::<Vehicle>();
    wheels.into_iter().for_each(|wheel| game.entity(wheel).despawn());
    game.run(120);
    assert_near(game.place(car).y, 0.4, 0.01);
}

#[test]
fn a_wheel_that_comes_while_it_sleeps_is_placed_and_one_too_many_is_refused() {
    let (mut game, car, [first, ..]) = car();
    game.run(240);
    let [late, fifth] = [0, 4].map(|index| game.spawn((Wheel(index), ChildOf(car))));
    game.run(3);
    assert!(game.body(car).is_asleep());
    assert_eq!(game.get::<Transform>(late), game.get::<Transform>(first));
    assert_eq!(game.refusals(), [(fifth, bevy_samestep::Error::NoWheel(4))]);
}
