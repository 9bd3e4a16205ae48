//! Dynamic bodies, sensors, queries and sleep.

use samestep::character::{Controller, Footing};
use samestep::joint::{Axis, Distance, Fixed, JointDef, Slider, Spring};
use samestep::math::Vec3;
use samestep::{BodyKind, ColliderDef, Event, Locks, Probe};

use crate::rig::*;

#[test]
fn it_pushes_a_crate_that_its_force_can_move_and_no_other() {
    // Friction holds a crate with half of its weight.
    for (mass, moves) in [(0.5, true), (5.0, true), (60.0, true), (100.0, false), (5000.0, false)] {
        let mut rig = Rig::on_a_floor([dynamic(cube(1.0), [1.0, 0.5, 0.0]).mass(mass)]);
        rig.stand(60);
        rig.walk([2.0, 0.0, 0.0], 180);
        let body = rig.world.body(key(1)).unwrap();
        assert_near(body.velocity().x, if moves { 2.0 } else { 0.0 }, 0.1);
        assert!(moves || (rig.world.place(key(1)).x - 1.0).abs() < 2e-3, "{mass}: {body:?}");
        assert!((body.rotation() * Vec3::Y).y > 0.999 && rig.place().y.abs() < 1e-3, "{mass}: {body:?}");
    }
}

#[test]
fn its_force_on_a_body_is_the_same_however_many_contacts_it_has() {
    for count in [1, 12] {
        let slat = |at: u32| ColliderDef::new(cuboid(0.2, 0.1, 1.0)).position([0.0, 0.1 * at as f32, 0.0]);
        let block = (1..count).map(slat).fold(dynamic(slat(0), [0.11 + REACH, 0.4, 0.0]), |body, it| body.collider(it));
        let block = block.mass(500.0).gravity_scale(0.0).locks(Locks::ROTATION);
        let mut rig = Rig::new(hero([0.0; 3]).controller(Controller::default().push_force(250.0)), [block, floor()]);
        rig.walk([3.0, 0.0, 0.0], 60);
        assert_near(rig.world.velocity(key(1)).x, 250.0 / 500.0, 0.01);
    }
}

#[test]
fn it_cannot_ram_a_heavy_crate_with_a_light_one() {
    let crates = [(1.0, 5.0), (4.0, 5000.0)].map(|(x, mass)| dynamic(cube(1.0), [x, 0.5, 0.0]).mass(mass));
    let mut rig = Rig::on_a_floor(crates);
    rig.walk([4.0, 0.0, 0.0], 180);
    assert_near(rig.world.place(key(2)).x, 4.0, 2e-3);
    assert_near(rig.place().x, 2.5 - REACH, 0.03);
}

#[test]
fn it_kicks_a_ball_and_steps_onto_a_pallet() {
    let mut rig = Rig::on_a_floor([dynamic(sphere(0.11), [1.0, 0.11, 0.0]).mass(0.4)]);
    assert_near(highest(&rig.walk([2.0, 0.0, 0.0], 120)), 0.0, 1e-3);
    assert!(rig.world.place(key(1)).x > rig.place().x && rig.place().x > 3.6);

    let mut rig = Rig::on_a_floor([dynamic(cuboid(1.2, 0.15, 1.2), [2.0, 0.075, 0.0]).mass(20.0)]);
    assert_near(highest(&rig.walk([2.0, 0.0, 0.0], 120)), 0.15, 5e-3);
    assert_at(rig.world.place(key(1)), [2.0, 0.075, 0.0], 0.01);
}

#[test]
fn a_spring_scale_shows_its_weight() {
    for plate in [4.0, 200.0] {
        let body = dynamic(cuboid(2.0, 0.2, 2.0), [0.0, -0.1, 0.0]).mass(plate).gravity_scale(0.0).can_sleep(false);
        let mut rig = Rig::new(hero([0.0, 0.5, 0.0]).mass(80.0), [body]);
        let spring = Distance::spring(Spring::with_stiffness(8000.0, 900.0));
        rig.world.add_joint(JointDef::to_world(Slider::new(Axis::FREE), key(1)).axis(Vec3::Y)).unwrap();
        rig.world.add_joint(JointDef::to_world(spring, key(1)).anchors([0.0, 5.0, 0.0], [0.0, -0.1, 0.0])).unwrap();
        assert_grounded(&rig.stand(400)[30..]);
        assert_near(rig.place().y, -80.0 * G / 8000.0, 2e-3);
    }
}

#[test]
fn it_weighs_nothing_on_a_crate_that_falls_with_it() {
    let mut rig = Rig::new(hero([0.0, 0.5, 0.0]), [dynamic(cube(1.0), [0.0; 3]).mass(5.0)]);
    assert_grounded(&rig.stand(60));
    assert_near(rig.world.velocity(key(1)).y, -G, 0.2);
}

#[test]
fn a_shot_bounces_off_it_with_a_hit_and_does_not_move_it() {
    for speed in [10.0, 900.0] {
        let shot = ColliderDef::new(sphere(0.05)).restitution(0.5);
        let mut rig = Rig::on_a_floor([dynamic(shot, [-3.0, 1.0, 0.0]).mass(1.0).gravity_scale(0.0)]);
        rig.stand(60);
        rig.world.set_velocity(key(1), Vec3::X * speed).unwrap();
        let (events, hero) = (events_of(&mut rig.world, 30), rig.hero);
        assert!(events.iter().any(|event| matches!(event, Event::Hit { b, .. } if b.body() == hero)));
        assert_near(rig.world.velocity(key(1)).x, -0.5 * speed, 0.02 * speed);
        assert_at(rig.place(), [0.0; 3], 1e-5);
    }
}

#[test]
fn a_heavy_body_shoves_it_as_far_as_a_wall() {
    let sled =
        dynamic(ColliderDef::new(cube(2.0)).friction(0.0), [-2.0, 1.0, 0.0]).mass(2000.0).velocity(Vec3::X * 5.0);
    let mut rig = Rig::on_a_floor([sled, wall(4.0)]);
    rig.stand(40);
    assert!(rig.place().x > 2.0 && rig.world.velocity(key(1)).x > 4.8, "{:?}", rig.place());
    rig.stand(60);
    assert_near(rig.place().x, 4.0 - REACH, 0.1);
    assert!(rig.world.place(key(1)).x < rig.place().x - 1.28);
}

#[test]
fn rays_and_sensors_find_it() {
    let mut rig = Rig::on_a_floor([fixed(ColliderDef::new(cuboid(0.01, 4.0, 4.0)).sensor(true), [3.3, 0.0, 0.0])]);
    let query = rig.world.query().kinds([BodyKind::Character]);
    let hit = query.closest(Probe::ray([0.0, 5.0, 0.0], -Vec3::Y, 9.0)).unwrap().unwrap();
    assert_eq!(hit.collider.body(), rig.hero);
    assert_near(hit.distance as f32, 3.2, 1e-5);
    rig.world.walk(rig.hero, [120.0, 0.0, 0.0]).unwrap();
    let (events, hero) = (events_of(&mut rig.world, 4), rig.hero);
    assert!(events.iter().any(|event| matches!(event, Event::Enter { other, .. } if other.body() == hero)));
}

#[test]
fn it_carries_what_is_joined_to_it() {
    let mut rig = Rig::on_a_floor([dynamic(cube(0.4), [0.4, 1.0, 0.0]).mass(5.0)]);
    rig.world.add_joint(JointDef::new(Fixed::new(), rig.hero, key(1))).unwrap();
    rig.stand(60);
    rig.walk([2.0, 0.0, 0.0], 60);
    assert_at(rig.place(), [2.0, 0.0, 0.0], 1e-4);
    assert_at(rig.world.place(key(1)), [2.4, 1.0, 0.0], 5e-3);
}

#[test]
fn it_sleeps_with_its_ground_and_falls_when_that_goes() {
    for kind in [BodyKind::Static, BodyKind::Kinematic, BodyKind::Dynamic] {
        let stand = samestep::BodyDef::new(kind, cube(1.0)).position([0.0, 0.5, 0.0]);
        let mut rig = Rig::new(hero([0.0, 1.0, 0.0]), [stand, floor()]);
        rig.stand(90);
        assert_eq!((rig.world.awake_bodies().count(), rig.view().footing()), (0, Footing::Grounded));
        rig.stand(1);
        assert_eq!(rig.world.stats().awake_bodies, 0);
        rig.world.remove(key(1)).unwrap();
        rig.stand(60);
        assert_at(rig.place(), [0.0; 3], 1e-3);
    }
}
