//! Snapshots, hashes, diffs and memory.

use allocation_counter::measure;
use samestep::character::Controller;
use samestep::joint::{Fixed, JointDef};
use samestep::math::{Quat, Vec3};
use samestep::{Command, Resimulation, ShapeStore, Snapshot, Subject, World};

use crate::rig::*;

#[test]
fn a_snapshot_in_bytes_goes_on_as_the_world_does_whether_it_is_awake_asleep_or_edited() {
    let mut rig = Rig::on_a_floor([hero([5.0, 0.0, 0.0]), hero([9.0, 0.0, 0.0])]);
    rig.walk([1.0, 0.0, 0.0], 50);
    rig.world.jump(rig.hero, 4.0).unwrap();
    rig.world.crouch(key(1), 1.0).unwrap();
    let mut copy = World::new();
    copy.restore(&Snapshot::from_bytes(&rig.world.save().to_bytes()).unwrap());
    for _ in 0..200 {
        assert_eq!(copy.hash(), rig.world.hash());
        copy.run(1);
        rig.tick();
    }
}

#[test]
fn a_wish_shows_in_the_hashes_and_in_a_comparison() {
    let mut rig = Rig::on_a_floor([]);
    let [a, b] = [1.0, 2.0].map(|speed| {
        rig.world.walk(rig.hero, Vec3::Y * speed).unwrap();
        rig.world.save()
    });
    assert_ne!(a.hash(), b.hash());
    assert_ne!(a.body(rig.hero).unwrap().hash(), b.body(rig.hero).unwrap().hash());
    let differences = a.compare(&b);
    assert_eq!((differences[0].subject, &*differences[0].fields[0].path), (Subject::Character(rig.hero), "wish.y"));
}

#[test]
fn its_spawn_survives_bytes() {
    let spawn = Command::Spawn(hero([1.0; 3]).controller(Controller::default().step_height(0.5)));
    let mut shapes = ShapeStore::default();
    let copy = Command::from_bytes(&spawn.to_bytes(&mut shapes), &shapes).unwrap();
    let [a, b] = [spawn, copy].map(|command| {
        let mut world = World::new();
        world.apply(&command).map(|()| world.hash()).unwrap()
    });
    assert_eq!(a, b);
}

#[test]
fn walking_allocates_nothing() {
    let hill = fixed(terrain(100, 0.25, |x, z| 0.1 * samestep::math::sin(x + z)), [0.0, -0.1, 0.0]);
    let mut rig = Rig::new(hero([-10.0, 0.0, 0.0]), [hill]);
    rig.walk([2.0, 0.0, 0.0], 300);
    assert_eq!(measure(|| rig.world.run(200)).count_total, 0);
}

#[test]
fn a_correction_reaches_what_it_holds_and_what_it_stood_on() {
    let table = kinematic(cuboid(4.0, 1.0, 4.0), [0.0, -0.5, 0.0]).angular_velocity(Vec3::Y * 2.0);
    let others = (0..20).map(|at| dynamic(sphere(0.5), [3.0 * at as f32, 0.0, 900.0]));
    let mut rig =
        Rig::new(hero([1.0, 0.0, 0.0]), [table, dynamic(cube(0.2), [1.0, 4.0, 0.0])].into_iter().chain(others));
    rig.world.add_joint(JointDef::new(Fixed::new(), rig.hero, key(2))).unwrap();
    rig.world.set_resimulation(Resimulation::Checked, 8).unwrap();
    rig.stand(5);
    let (saved, place) = (rig.world.save(), rig.place());
    rig.stand(8);
    rig.world.restore(&saved);
    rig.world.apply_impulse(key(2), Vec3::X * 50.0).unwrap();
    rig.stand(8);
    assert!(rig.world.stats().reused_bodies > 0);
    rig.world.restore(&saved);
    rig.world.teleport(key(1), [100.0, 0.0, 0.0], Quat::IDENTITY).unwrap();
    assert_at(rig.stand(8)[0].place, place, 0.05);
}
