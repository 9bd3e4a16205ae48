//! Pins on the world and on bodies.

use samestep::Shape;
use samestep::math::{Position, Vec3};
use samestep::soft::{Pin, SoftDef};

use crate::rig::*;

fn rope() -> SoftDef {
    SoftDef::rope([0.0; 3], [0.0, -2.0, 0.0], 21).unwrap()
}

#[test]
fn a_pin_that_moves_wakes_its_body_and_one_that_is_freed_lets_it_fall() {
    let mut rig = Rig::new(soft(0.2, 0.0), rope(), []).pinned([0], Pin::World);
    rig.world.run(90);
    assert!(rig.sleeps() && rig.place(0) == Vec3::ZERO);
    let hash = rig.world.hash();
    rig.world.move_pin(rig.id, 0, Position::ORIGIN).unwrap();
    assert_eq!(rig.world.hash(), hash);

    for tick in 1..=300 {
        let target = Vec3::X * (0.1 * tick as f32);
        rig.world.move_pin(rig.id, 0, Position::ORIGIN + target).unwrap();
        rig.world.run(1);
        assert_near((rig.place(0) - target).length(), 0.0, 1e-5);
        assert!((rig.place(20) - target).length() < 2.02);
    }
    let mut rig = rig.pinned([0], Pin::Free);
    rig.world.run(60);
    assert!(rig.view().pins().len() == 0 && rig.place(0).y < -1.0);
}

#[test]
fn a_light_rope_holds_a_heavy_load_and_swings_it_as_a_pendulum() {
    for mass in [1.0, 500.0] {
        let load = dynamic(sphere(0.05), [0.0, -2.0, 0.0]).mass(mass).velocity([0.5, 0.0, 0.0]);
        let mut def = airless(rope());
        def.radius = 0.002;
        let mut rig = Rig::new(soft(0.02, 0.0), def, [load]).pinned([0], Pin::World).pinned([20], Pin::Body(key(1)));
        let places = (0..170).map(|_| {
            rig.world.run(1);
            rig.world.place(key(1))
        });
        let places: Vec<_> = places.collect();
        assert!(places.iter().all(|place| (place.length() - 2.0).abs() < 0.01), "{mass} kg");
        // Its period is 2.84 s.
        assert!(
            places[83].x > 0.0 && places[87].x < 0.0 && least(places.iter().map(|place| place.x)) < -0.2,
            "{mass} kg: {:?}",
            places[85]
        );
    }
}

#[test]
fn a_body_feels_the_weight_of_what_is_pinned_to_it() {
    let balloon = dynamic(sphere(0.1), [0.0, 0.2, 0.0]).mass(2.0).gravity_scale(-1.0);
    let mut rig = Rig::new(soft(1.0, 0.0), airless(rope()), [balloon]).pinned([0], Pin::Body(key(1)));
    rig.world.run(120);
    assert_near(rig.world.velocity(key(1)).y, 2.0 * G / 3.0, 0.05);
    assert_near(rig.world.velocity(rig.id).y, 2.0 * G / 3.0, 0.05);
}

#[test]
fn it_follows_an_anchor_that_is_far_from_it_and_falls_when_that_is_removed() {
    let hook = kinematic(Shape::empty(), [30.0, 0.0, 0.0]);
    let mut rig = Rig::new(soft(0.2, 0.0), rope(), [hook]).pinned([0], Pin::Body(key(1)));
    rig.world.run(90);
    assert!(rig.sleeps());
    rig.world.set_velocity(key(1), [0.0, 0.02, 0.0]).unwrap();
    rig.world.run(300);
    assert_near(rig.place(20).y, -1.9, 0.005);
    rig.world.remove(key(1)).unwrap();
    assert_eq!(rig.view().pins().len(), 0);
    rig.world.run(60);
    assert!(rig.place(0).y < -1.0);
}

#[test]
fn a_teleport_takes_the_particles_and_the_worlds_pins_along() {
    let mut rig = Rig::new(soft(0.2, 0.0), rope(), []).pinned([0, 20], Pin::World);
    rig.world.teleport(rig.id, [50.0, 0.0, 0.0], degrees(Vec3::Z, 90.0)).unwrap();
    rig.world.run(30);
    assert_near((rig.place(0) - Vec3::X * 49.0).length() + (rig.place(20) - Vec3::X * 51.0).length(), 0.0, 1e-4);
}

#[test]
fn a_body_that_is_teleported_takes_along_what_hangs_from_it() {
    let holder = dynamic(cube(0.2), [0.0, 0.1, 0.0]).mass(80.0);
    let mut rig = Rig::within(space(), soft(0.5, 0.0), rope(), [holder]).pinned([0], Pin::Body(key(1)));
    rig.world.teleport(key(1), [50.0, 0.0, 0.0], degrees(Vec3::Z, 90.0)).unwrap();
    rig.world.run(10);
    assert_near(rig.world.velocity(key(1)).length() + (rig.place(20) - Vec3::X * 52.1).length(), 0.0, 0.01);
}
