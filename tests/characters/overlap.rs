//! Being put in things, and being squeezed.

use samestep::character::Footing;
use samestep::math::{Quat, Vec3};

use crate::rig::*;

#[test]
fn it_comes_straight_up_out_of_a_floor() {
    let floors =
        || [floor(), fixed(terrain(40, 0.3, |_, _| 0.0), [0.0; 3]), fixed(hull_box(9.0, 3.0, 9.0), [0.0, -1.5, 0.0])];
    for (depth, floor) in [0.005, 0.1, 0.3, 0.6].into_iter().flat_map(|depth| floors().map(|floor| (depth, floor))) {
        let frames = Rig::new(hero([0.11, -depth, 0.07]), [floor]).stand(5);
        println!("{depth} {frames:?}");
        assert_grounded(&frames[1..]);
        assert_at(frames[4].place, [0.11, 0.0, 0.07], 2e-3);
    }
}

#[test]
fn it_comes_out_of_a_thin_wall_on_the_side_that_it_is_on() {
    for (x, make) in [-0.2, -0.01, 0.01, 0.2_f32].into_iter().flat_map(|x| [cuboid, hull_box].map(|make| (x, make))) {
        let mut rig = Rig::new(hero([x, 0.0, 0.0]), [floor(), fixed(make(0.1, 6.0, 6.0), [0.0, 3.0, 0.0])]);
        rig.tick();
        assert_at(rig.place(), [x.signum() * (0.05 + REACH), 0.0, 0.0], 1e-3);
    }
}

#[test]
fn under_any_low_ceiling_it_stays_put_and_says_so() {
    for (height, make) in [0.5, 0.8, 1.0, 1.4, 1.7].into_iter().flat_map(|height| BOXES.map(|make| (height, make))) {
        let slabs = [-0.05, height + 0.05].map(|y| fixed(make(20.0, 0.1, 20.0), [1.0, y, 3.0]));
        let mut rig = Rig::new(hero([0.0; 3]), slabs);
        let frames = rig.stand(60);
        assert!(frames.iter().all(|frame| frame.is_squeezed && frame.place == Vec3::ZERO), "{height}: {:?}", frames[0]);
        rig.world.remove(key(2)).unwrap();
        assert!(!rig.tick().is_squeezed);
    }
}

#[test]
fn a_room_of_its_own_height_and_a_passage_of_its_own_width_do_not_squeeze_it() {
    let mut rig = Rig::on_a_floor([wall(0.3), wall(-0.3), fixed(cuboid(9.0, 1.0, 60.0), [0.0, 2.3, 0.0])]);
    assert!(rig.walk([0.0, 0.0, 2.0], 60).iter().all(|frame| !frame.is_squeezed && frame.footing == Footing::Grounded));
    assert_at(rig.place(), [0.0, 0.0, 2.0], 1e-3);
}

#[test]
fn a_crusher_never_drives_it_through_what_is_behind() {
    for (speed, make) in [0.7, 4.0, 50.0].into_iter().flat_map(|speed| BOXES.map(|make| (speed, make))) {
        let crushers = [
            kinematic(make(0.5, 4.0, 4.0), [-1.0, 2.0, 0.0]).velocity(Vec3::X * speed),
            kinematic(make(4.0, 0.5, 4.0), [0.0, 2.5, 0.0]).velocity(Vec3::Y * -speed),
            kinematic(make(4.0, 0.5, 4.0), [0.0, -0.25, 0.0]).velocity(Vec3::Y * speed),
        ];
        for (which, crusher) in crushers.into_iter().enumerate() {
            let slabs = [-0.05, 3.05].map(|y| fixed(make(20.0, 0.1, 20.0), [0.0, y, 0.0]));
            let frames = Rig::new(hero([0.0; 3]), slabs.into_iter().chain([wall(1.0), crusher])).stand(360);
            let is_in_the_room =
                |place: Vec3| place.x < 0.701 && (-0.011..1.201).contains(&place.y) && place.z.abs() < 0.05;
            let outside = frames.iter().find(|frame| !is_in_the_room(frame.place));
            assert!(outside.is_none(), "{speed} {which}: {outside:?}");
            assert!(frames.iter().any(|frame| frame.is_squeezed) && !frames[359].is_squeezed, "{speed} {which}");
        }
    }
}

#[test]
fn a_teleport_frees_it_and_meets_nothing_on_the_way() {
    let mut rig = Rig::on_a_floor([fixed(cuboid(4.0, 0.1, 4.0), [0.0, 1.0, 0.0]), wall(5.0)]);
    assert!(rig.tick().is_squeezed);
    rig.world.teleport(rig.hero, [9.0, 0.0, 0.0], Quat::IDENTITY).unwrap();
    let frame = rig.tick();
    assert_eq!((frame.is_squeezed, frame.footing, frame.place), (false, Footing::Grounded, Vec3::X * 9.0));
}

#[test]
fn a_crusher_that_goes_back_leaves_it_where_it_was() {
    for (depth, make) in [30, 60, 75, 100].into_iter().flat_map(|depth| BOXES.map(|make| (depth, make))) {
        let press = kinematic(make(4.0, 0.2, 4.0), [0.3, 1.92, 0.1]);
        let lift = kinematic(make(4.0, 3.0, 4.0), [0.3, -1.5, 0.1]);
        for (bodies, speed) in [([press, floor()], -1.0), ([lift, floor().position([0.0, 2.32, 0.0])], 1.0)] {
            let mut rig = Rig::new(hero([0.0; 3]), bodies);
            for speed in [speed, -speed] {
                rig.world.set_velocity(key(1), Vec3::Y * speed).unwrap();
                assert!(rig.stand(depth).iter().all(|frame| frame.place.length() < 0.03), "{depth}: {:?}", rig.view());
            }
            assert!(!rig.tick().is_squeezed);
        }
    }
}
