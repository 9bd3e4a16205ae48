//! Lifts, belts, turntables and walls that move.

use samestep::joint::{Axis, JointDef, Motor, Slider};
use samestep::math::{Position, Vec3, sin};
use samestep::{ColliderDef, Material, Shape};

use crate::rig::*;

#[test]
fn it_rides_a_platform_without_lag_however_that_jerks() {
    let mut rig = Rig::new(hero([1.0, 0.0, 0.0]), [kinematic(cuboid(4.0, 0.2, 4.0), [0.0, -0.1, 0.0])]);
    for tick in 0..300 {
        let velocity = Vec3::new(if tick % 40 < 20 { 60.0 } else { -45.0 }, 30.0 * sin(tick as f32 * 0.3), 2.0);
        rig.world.set_velocity(key(1), velocity).unwrap();
        assert_grounded(&rig.stand(1));
        assert_at(
            rig.world.body(rig.hero).unwrap().position() - rig.world.body(key(1)).unwrap().position(),
            [1.0, 0.1, 0.0],
            1e-3,
        );
        assert_at(rig.view().ground().unwrap().velocity, velocity, 1e-4);
    }
}

#[test]
fn a_turntable_carries_it_round_and_turns_it() {
    let table = kinematic(Shape::cylinder(5.0, 0.2).unwrap(), [0.0, -0.1, 0.0]).angular_velocity(Vec3::Y * 2.0);
    let mut rig = Rig::new(hero([3.0, 0.0, 0.0]), [table]);
    assert_grounded(&rig.stand(600));
    let turn = rig.world.body(key(1)).unwrap().rotation();
    assert_at(rig.place(), turn * Vec3::X * 3.0, 2e-3);
    assert_near(rig.view().body().rotation().angle_between(turn), 0.0, 2e-3);
}

#[test]
fn a_belt_carries_it_until_a_wall_holds_it() {
    let belt = ColliderDef::new(cuboid(20.0, 1.0, 4.0)).material(Material::default().surface_velocity([2.0, 0.0, 0.0]));
    let mut rig = Rig::new(hero([0.0; 3]), [fixed(belt, [0.0, -0.5, 0.0]), wall(3.0)]);
    rig.walk([-0.5, 0.0, 0.0], 60);
    assert_at(rig.place(), [1.5, 0.0, 0.0], 1e-4);
    assert!(rig.stand(90).iter().all(|frame| !frame.is_squeezed));
    assert_at(rig.place(), [3.0 - REACH, 0.0, 0.0], 1e-3);
}

#[test]
fn a_jump_on_a_train_lands_where_it_began() {
    let mut rig =
        Rig::new(hero([0.0; 3]), [kinematic(cuboid(4.0, 0.2, 4.0), [0.0, -0.1, 0.0]).velocity([30.0, 2.0, 0.0])]);
    rig.stand(5);
    rig.world.jump(rig.hero, 4.0).unwrap();
    rig.stand(24);
    assert_near(rig.place().y - rig.world.place(key(1)).y - 0.1, 4.0 * 0.4 - 0.5 * G * 0.16, 1e-3);
    assert_grounded(&rig.stand(60)[30..]);
    assert_at(rig.place() - rig.world.place(key(1)), [0.0, 0.1, 0.0], 0.01);
}

#[test]
fn it_rides_a_dynamic_lift_that_starts_at_once() {
    let mut rig = Rig::new(hero([0.5, 0.0, 0.0]), [dynamic(cuboid(3.0, 0.2, 3.0), [0.0, -0.1, 0.0]).mass(200.0)]);
    let drive = |speed| Slider::new(Axis::FREE.motor(Motor::velocity(speed, 1e7)));
    let rail = JointDef::to_world(drive(0.0), key(1)).axis([1.0, 2.0, 0.0]);
    let rail = rig.world.add_joint(rail).unwrap();
    for speed in [0.0, 4.0, -4.0, 0.0, 2.0] {
        rig.world.set_joint_kind(rail, drive(speed)).unwrap();
        for _ in 0..50 {
            assert_grounded(&rig.stand(1));
            assert_at(rig.place() - rig.world.place(key(1)), [0.5, 0.1, 0.0], 3e-3);
        }
        assert_near(rig.world.velocity(key(1)).length(), speed.abs(), 0.01);
    }
}

#[test]
fn a_wall_pushes_it_at_any_speed_and_even_if_it_sleeps() {
    for (speed, make) in [0.5, 5.0, 90.0].into_iter().flat_map(|speed| BOXES.map(|make| (speed, make))) {
        let mut rig = Rig::on_a_floor([kinematic(make(0.1, 4.0, 4.0), [-0.6, 2.0, 0.0])]);
        rig.stand(60);
        assert!(rig.world.sleeps(rig.hero));
        rig.world.set_velocity(key(1), Vec3::X * speed).unwrap();
        for _ in 0..60 {
            assert_grounded(&rig.stand(1));
            assert!(rig.place().x - rig.world.place(key(1)).x > 0.05 + REACH - 1e-3);
        }
        assert_at(rig.place(), [speed - 0.55 + REACH, 0.0, 0.0], 2e-3);
    }
}

#[test]
fn a_wall_that_only_passes_by_leaves_it_alone() {
    let door = kinematic(cube(2.0), Position::from([-5.0, 1.0, 1.0 + REACH + 0.002])).velocity(Vec3::X * 20.0);
    assert!(Rig::on_a_floor([door]).stand(40).iter().all(|frame| frame.place.length() < 1e-5));
}
