//! Acceleration, jumps and crouching.

use samestep::character::{Controller, Footing};
use samestep::math::Vec3;

use crate::rig::*;

#[test]
fn it_speeds_up_and_brakes_at_its_acceleration() {
    let mut rig =
        Rig::new(hero([0.0; 3]).controller(Controller::default().acceleration(6.0).air_acceleration(1.0)), [floor()]);
    for (wish, ticks, speed) in [(4.0, 20, 2.0), (4.0, 40, 4.0), (0.0, 30, 1.0)] {
        rig.walk([wish, 0.0, 0.0], ticks);
        assert_near(rig.world.velocity(rig.hero).x, speed, 1e-3);
    }
    rig.world.jump(rig.hero, 5.0).unwrap();
    rig.tick();
    rig.walk([4.0, 0.0, 0.0], 30);
    assert_near(rig.world.velocity(rig.hero).x, 0.9 + 0.5, 1e-3);
}

#[test]
fn a_jump_is_a_parabola_and_there_is_no_second_in_the_air() {
    let mut rig = Rig::on_a_floor([]);
    for tick in 1..=60 {
        if tick == 1 || tick == 3 {
            rig.world.jump(rig.hero, 5.0).unwrap();
        }
        let (frame, time) = (rig.tick(), tick as f32 / 60.0);
        assert_near(frame.place.y, 5.0 * time - 0.5 * G * time * time, 1e-4);
        assert_eq!(frame.footing, Footing::Airborne);
    }
    assert_grounded(&rig.stand(20)[1..]);
}

#[test]
fn a_jump_may_be_late_or_early_by_its_grace() {
    let jumps_after_leaving = |ticks: u32| {
        let mut rig = Rig::new(hero([0.0; 3]), [floor()]);
        rig.tick();
        rig.world.remove(key(1)).unwrap();
        rig.stand(ticks);
        rig.world.jump(rig.hero, 5.0).unwrap();
        highest(&rig.stand(30)) > 0.5
    };
    assert_eq!([1, 6, 7].map(jumps_after_leaving), [true, true, false]);

    // It lands in its 28th tick.
    let jumps_before_landing = |ticks: u32| {
        let mut rig = Rig::new(hero([0.0, 1.0, 0.0]), [floor()]);
        rig.stand(28 - ticks);
        rig.world.jump(rig.hero, 5.0).unwrap();
        highest(&rig.stand(40)[20..]) > 0.5
    };
    assert_eq!([1, 6, 7].map(jumps_before_landing), [true, true, false]);
}

#[test]
fn a_ceiling_ends_a_jump_at_once() {
    let mut rig = Rig::on_a_floor([fixed(cuboid(9.0, 1.0, 9.0), [0.0, 2.7, 0.0])]);
    rig.world.jump(rig.hero, 9.0).unwrap();
    rig.stand(3);
    assert_near(rig.place().y, 2.2 - 1.81, 1e-4);
    assert_eq!(rig.view().ceiling().map(|ceiling| ceiling.collider.body()), Some(key(1)));
    rig.stand(12);
    assert_near(rig.place().y, 2.2 - 1.81 - 0.5 * G * 0.2 * 0.2, 1e-3);
}

#[test]
fn it_crouches_through_a_tunnel_and_stands_up_when_it_is_out() {
    let mut rig = Rig::on_a_floor([fixed(cuboid(2.0, 2.0, 9.0), [2.0, 2.2, 0.0])]);
    rig.walk([2.0, 0.0, 0.0], 60);
    assert_near(rig.place().x, 1.0 - REACH, 1e-4);
    rig.world.crouch(rig.hero, 1.0).unwrap();
    rig.walk([2.0, 0.0, 0.0], 30);
    rig.world.crouch(rig.hero, None).unwrap();
    rig.walk([2.0, 0.0, 0.0], 30);
    assert_eq!((rig.view().height(), rig.view().is_crouching()), (1.0, true));
    assert_grounded(&rig.walk([2.0, 0.0, 0.0], 30));
    assert_eq!((rig.view().height(), rig.view().is_crouching()), (1.8, false));
    assert_near(rig.place().x, 4.0 - REACH, 0.02);
}

#[test]
fn it_can_jump_out_of_a_pit_with_steep_sides() {
    let pit = terrain(4, 1.0, |x, z| if (x, z) == (0.0, 0.0) { -2.0 } else { 0.0 });
    let mut rig = Rig::new(hero([0.0; 3]), [fixed(pit, [0.0; 3])]);
    assert_eq!(rig.stand(100)[99].footing, Footing::Steep);
    rig.world.jump(rig.hero, 6.5).unwrap();
    rig.walk([1.2, 0.0, 0.0], 80);
    assert_eq!((rig.view().footing(), rig.place().x > 1.0), (Footing::Grounded, true));
}

#[test]
fn an_impulse_throws_it_by_its_mass() {
    let mut rig = Rig::new(hero([0.0; 3]).mass(50.0), [floor()]);
    rig.tick();
    rig.world.apply_impulse(rig.hero, Vec3::new(2.0, 0.5 * G, 0.0) * 50.0).unwrap();
    assert_near(highest(&rig.stand(90)), G / 8.0, 1e-3);
    assert_at(rig.place(), [2.0, 0.0, 0.0], 0.04);
}

#[test]
fn neither_a_teleport_nor_a_throw_leaves_it_a_jump() {
    let mut rig = Rig::on_a_floor([]);
    rig.tick();
    rig.world.set_velocity(rig.hero, Vec3::Y * 10.0).unwrap();
    rig.world.jump(rig.hero, 5.0).unwrap();
    assert_near(highest(&rig.stand(150)), 10.0 * 10.0 / (2.0 * G), 0.01);
    rig.world.teleport(rig.hero, [0.0, 20.0, 0.0], samestep::math::Quat::IDENTITY).unwrap();
    rig.world.jump(rig.hero, 5.0).unwrap();
    assert!(highest(&rig.stand(30)) < 20.0);
}

#[test]
fn a_light_box_on_its_head_does_not_end_a_jump() {
    let mut rig = Rig::on_a_floor([dynamic(cube(0.3), [0.0, 1.95, 0.0]).mass(1.0)]);
    rig.stand(10);
    rig.world.jump(rig.hero, 5.0).unwrap();
    assert_near(highest(&rig.stand(60)), 5.0 * 5.0 / (2.0 * G), 0.2);
}
