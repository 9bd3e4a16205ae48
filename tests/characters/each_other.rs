//! Characters among characters.

use samestep::character::Controller;
use samestep::math::Vec3;
use samestep::{Event, World};

use crate::rig::*;

/// The speed of two who meet head on.
fn contest(forces: [f32; 2], wishes: [f32; 2]) -> f32 {
    let [first, second] = forces.map(|force| Controller::default().push_force(force));
    let mut rig = Rig::new(hero([0.0; 3]).controller(first), [hero([1.0, 0.0, 0.0]).controller(second), floor()]);
    rig.world.walk(key(1), Vec3::X * wishes[1]).unwrap();
    let frames = rig.walk(Vec3::X * wishes[0], 90);
    assert!((2.0 * 0.3..0.7).contains(&(rig.world.place(key(1)).x - rig.place().x)));
    frames[89].place.x - frames[29].place.x
}

#[test]
fn two_share_their_closing_speed_by_their_forces() {
    assert_near(contest([400.0, 400.0], [2.0, -2.0]), 0.0, 1e-3);
    assert_near(contest([400.0, 400.0], [2.0, 0.0]), 1.0, 1e-3);
    assert_near(contest([900.0, 300.0], [2.0, -2.0]), 1.0, 1e-3);
    assert_near(contest([0.0, 400.0], [2.0, 0.0]), 0.0, 1e-3);
}

#[test]
fn two_on_one_spot_part_and_then_sleep_for_good() {
    let mut rig = Rig::on_a_floor([hero([0.0; 3])]);
    rig.stand(60);
    assert_near((rig.place() - rig.world.place(key(1))).length(), 0.61, 1e-3);
    assert_eq!(rig.world.awake_bodies().count(), 0);
    assert!(!events_of(&mut rig.world, 90).iter().any(|event| matches!(event, Event::Wake { .. })));
}

#[test]
fn a_wall_pushes_a_row_and_a_fast_train_carries_one() {
    let row = || (1..4).map(|place| hero([0.62 * place as f32, 0.0, 0.0]));
    let mut rig = Rig::on_a_floor(row().chain([kinematic(cube(4.0), [-2.5, 2.0, 0.0]).velocity(Vec3::X)]));
    rig.stand(120);
    // Each goes half of its way in a tick, and so lags by two.
    assert_near(rig.world.place(key(3)).x, 1.5 + REACH + 3.0 * 0.61, 3.0 * 2.0 / 60.0);

    let train = kinematic(cuboid(9.0, 1.0, 4.0), [0.0, -0.5, 0.0]).velocity(Vec3::X * 60.0);
    let mut rig = Rig::new(hero([0.0; 3]), row().chain([train]));
    rig.stand(60);
    (1..4).for_each(|place| assert_at(rig.world.place(key(place)), [60.0 + 0.62 * place as f32, 0.0, 0.0], 1e-3));
}

#[test]
fn the_order_of_their_spawning_changes_no_bit() {
    let hashes = [[0, 1, 2, 3, 4], [3, 1, 4, 0, 2]].map(|order| {
        let mut world = World::new();
        world.add(floor().key(9));
        for index in order {
            let way = degrees(Vec3::Y, 71.0 * index as f32) * Vec3::X;
            let id = world.add(hero(samestep::math::Position::ORIGIN + way * 2.0).key(index));
            world.walk(id, way * -3.0).unwrap();
        }
        world.run(120);
        world.hash()
    });
    assert_eq!(hashes[0], hashes[1]);
}

#[test]
fn one_carries_another_on_its_head() {
    let mut rig = Rig::on_a_floor([hero([0.08, 1.8, 0.0])]);
    rig.stand(10);
    rig.walk([3.0, 0.0, 0.0], 60);
    assert_at(rig.place(), [3.0, 0.0, 0.0], 1e-4);
    assert_at(rig.world.place(key(1)), [3.08, 1.8, 0.0], 0.06);
}
