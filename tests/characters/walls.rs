//! Walls, corners, doorways and ceilings.

use samestep::math::{Position, Vec3};
use samestep::{ColliderDef, Filter};

use crate::rig::*;

#[test]
fn it_slides_along_a_wall_of_any_make_at_the_speed_of_its_wish() {
    let bricks = (0..60).map(|at| fixed(cuboid(1.0, 3.0, 0.3), [1.5, 1.5, 0.3 * at as f32 - 1.0])).collect();
    let sheet = fixed(terrain(60, 0.4, |_, _| 0.0), [1.0, 0.0, 0.0]).rotation(degrees(Vec3::Z, 90.0));
    for bodies in [vec![wall(1.0)], bricks, vec![sheet]] {
        for along in [0.2, 3.0] {
            let mut rig = Rig::on_a_floor(bodies.clone());
            rig.walk([4.0, 0.0, along], 180);
            assert_at(rig.place(), [1.0 - REACH, 0.0, 3.0 * along], 0.01);
            assert_at(rig.view().wall().unwrap().normal, -Vec3::X, 0.01);
        }
    }
}

#[test]
fn it_leaves_a_wall_that_it_starts_on_at_full_speed() {
    let mut rig = Rig::on_a_floor([wall(0.3)]);
    rig.walk([0.0, 0.0, 3.0], 60);
    assert_at(rig.place(), [0.3 - REACH, 0.0, 3.0], 1e-4);
}

#[test]
fn it_comes_to_rest_in_a_corner_of_any_angle() {
    for (half, make) in [10.0_f32, 22.0, 45.0, 70.0].into_iter().flat_map(|half| BOXES.map(|make| (half, make))) {
        let walls = [half, -half].map(|angle| {
            let turn = degrees(Vec3::Y, angle);
            let middle = turn * Vec3::new(0.0, 2.0, 0.5 * angle.signum());
            fixed(make(30.0, 4.0, 1.0), Position::from([5.0, 0.0, 0.0]) + middle).rotation(turn)
        });
        let mut rig = Rig::on_a_floor(walls);
        rig.walk([4.0, 0.0, 0.3], 200);
        let rest = rig.place();
        assert_at(rest, [5.0 - REACH / samestep::math::sin(half.to_radians()), 0.0, 0.0], 4e-3);
        rig.walk([4.0, 0.0, 0.3], 60).iter().for_each(|frame| assert_at(frame.place, rest, 2e-5));
        rig.walk([-2.0, 0.0, 0.0], 30);
        assert_at(rig.place(), rest - Vec3::X, 4e-3);
    }
}

#[test]
fn it_slides_along_the_crease_of_a_ramp_and_a_ceiling() {
    let mut rig = Rig::on_a_floor([ramp(20.0, cuboid), fixed(cuboid(40.0, 1.0, 40.0), [0.0, 3.0, 0.0])]);
    let frames = rig.walk([3.0, 0.0, 2.0], 180);
    assert_grounded(&frames);
    assert_near(rig.place().y, 2.5 - 1.81, 2e-3);
    assert_near(rig.place().z, 6.0, 0.01);
}

#[test]
fn it_fits_through_a_doorway_that_is_wider_than_itself() {
    let reach = |width: f32| {
        let posts = [-1.0, 1.0].map(|side| fixed(cuboid(0.2, 3.0, 5.0), [2.0, 1.5, side * (2.5 + width / 2.0) + 0.1]));
        Rig::on_a_floor(posts).walk([2.0, 0.0, 0.0], 180)[179].place.x
    };
    assert!(reach(0.63) > 5.0 && reach(0.59) < 1.9, "{} {}", reach(0.63), reach(0.59));
}

#[test]
fn no_speed_takes_it_through_a_sheet_from_either_side() {
    for (speed, angle) in [(50.0, 90.0), (4000.0, 90.0), (4000.0, -90.0)] {
        let sheet = fixed(terrain(2, 20.0, |_, _| 0.0), [7.0, 0.0, 0.0]).rotation(degrees(Vec3::Z, angle));
        assert_near(Rig::on_a_floor([sheet]).walk([speed, 0.0, 0.0], 20)[19].place.x, 7.0 - REACH, 1e-3);
    }
}

#[test]
fn it_passes_what_its_filter_or_a_rule_says_and_any_sensor() {
    let screen = |x: f32, collider: ColliderDef| fixed(collider, [x, 0.0, 0.0]);
    let slab = || ColliderDef::new(cuboid(0.1, 9.0, 9.0));
    let screens = [slab().filter(Filter::new(2, !0)), slab().sensor(true), slab().enabled(false), slab(), slab()];
    let screens = (1..).zip(screens).map(|(x, collider)| screen(x as f32, collider));
    let mut rig = Rig::new(hero([0.0; 3]).filter(Filter::new(1, !2)), screens.chain([floor()]));
    rig.world.ignore_pair(rig.hero, key(4), u64::MAX).unwrap();
    rig.walk([3.0, 0.0, 0.0], 120);
    assert_near(rig.place().x, 4.95 - REACH, 1e-4);
}
