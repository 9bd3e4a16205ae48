//! Springs, stops, bars and casts.

use samestep::math::{self, Position, Vec3};
use samestep::vehicle::{AntiRollBar, Cast};
use samestep::{BodyDef, Shape};

use crate::rig::*;

#[test]
fn sag_and_loads_at_rest_match_the_mass_and_where_it_is() {
    for (cast, rate) in CASTS.into_iter().zip([30.0, 60.0, 240.0]) {
        let world = world_with(|settings| (settings.sleep, settings.rate) = (false, rate));
        let body = chassis().centre_of_mass([0.0, 0.0, -0.35]);
        let mut rig = Rig::within(world, body, with_wheels(plain(2), |wheel| wheel.cast = cast), [floor()]);
        rig.drive(released(), 4 * rate as u32);
        for (wheel, share) in rig.view().wheels().zip([0.625, 0.625, 0.375, 0.375]) {
            assert_near(wheel.compression(), SAG, 2e-4);
            assert_within_share(wheel.load(), 0.5 * share * MASS * G, 0.002);
            let (hub, contact) = (wheel.position() - Position::ORIGIN, wheel.contact().unwrap());
            assert_near(hub.y, RADIUS, 2e-4);
            assert_near((contact.point - wheel.position() + Vec3::Y * RADIUS).length(), 0.0, 2e-4);
            assert_eq!((contact.collider.body(), contact.normal), (key(1), Vec3::Y));
        }
    }
}

#[test]
fn the_chassis_bounces_at_the_frequency_and_damping_of_its_springs() {
    let def = with_wheels(plain(2), |wheel| wheel.suspension.damping_ratio = 0.1);
    let mut rig = Rig::new(chassis().position([0.0, f64::from(HEIGHT + 0.05), 0.0]), def, [road(1.0)]);
    let heights = rig.watch(released(), 60, |rig| rig.place().y - HEIGHT);
    let crest = (20..60).max_by(|&a, &b| heights[a].total_cmp(&heights[b])).unwrap();
    assert_near((crest + 1) as f32 / 60.0, 1.0 / 1.5, 1.0 / 60.0);
    // The implicit step adds a damping ratio of half the angle of a substep, 0.02.
    assert_within_share(heights[crest], 0.05 * math::exp(-std::f32::consts::TAU * 0.12), 0.03);
}

#[test]
fn a_bar_as_stiff_as_half_a_spring_halves_the_roll() {
    let roll = |stiffness: f32| {
        let mut def = plain(2);
        def.anti_roll_bars = vec![AntiRollBar::new([0, 1], stiffness), AntiRollBar::new([2, 3], stiffness)];
        let mut rig = Rig::new(chassis(), def, [road(1.0)]);
        for _ in 0..240 {
            rig.world.apply_torque(rig.id, [0.0, 0.0, -2000.0]).unwrap();
            rig.world.run(1);
        }
        rig.lean()
    };
    let spring = 0.25 * MASS * G / SAG;
    assert_within_share(roll(0.0), 2000.0 / (4.0 * spring * 0.64 - MASS * G * HEIGHT), 0.05);
    assert_within_share(roll(0.5 * spring), 2000.0 / (8.0 * spring * 0.64 - MASS * G * HEIGHT), 0.05);
}

#[test]
fn the_hard_stop_carries_what_the_springs_cannot() {
    let mut rig = Rig::new(chassis().gravity_scale(6.0), plain(2), [road(1.0)]);
    rig.drive(released(), 120);
    assert_near(rig.place().y, RADIUS, 1e-3);
    assert_within_share(rig.view().wheels().map(|wheel| wheel.load()).sum(), 6.0 * MASS * G, 0.01);
}

#[test]
fn a_cast_wheel_bridges_a_slot_as_a_circle_does() {
    let slab = |z: f64| fixed(cuboid(10.0, 1.0, 10.0), [0.0, -0.5, z]);
    let sheet = |z: f64| fixed(terrain(4, 2.5, |_, _| 0.0), [0.0, 0.0, z]);
    let sides: [[BodyDef; 2]; 2] = [[slab(3.1), slab(-7.1)], [sheet(3.1), sheet(-7.1)]];
    for (cast, speed) in [
        (Cast::Sphere, 0.5),
        (Cast::Sphere, 3.0),
        (Cast::Cylinder, 0.5),
        (Cast::Cylinder, 1.5),
        (Cast::Cylinder, 6.0),
        (Cast::Cylinder, 20.0),
    ] {
        for ground in sides.clone() {
            let mut rig = Rig::rolling(with_wheels(plain(2), |wheel| wheel.cast = cast), speed, ground);
            let hubs = rig.watch(released(), (90.0 / speed) as u32, |rig| rig.wheel(0).position() - Position::ORIGIN);
            assert!(hubs.last().unwrap().z < -2.3, "{cast:?} stopped at {:?}", hubs.last());
            let dip = RADIUS - least(hubs.iter().map(|hub| hub.y));
            assert!(dip < 0.017 && (speed > 1.0 || dip > 0.013), "{cast:?} at {speed} m/s dips by {dip}");
        }
    }
}

#[test]
fn the_seams_of_flat_ground_are_not_felt_at_speed() {
    let field = Shape::heightfield(1.1, 200, [0.0; 200 * 200]).unwrap();
    let tiles = (0..60).map(|tile| fixed(cuboid(9.0, 1.0, 2.0), [0.0, -0.5, 4.0 - 2.0 * f64::from(tile)])).collect();
    let grounds =
        [vec![fixed(terrain(160, 1.3, |_, _| 0.0), [0.3, 0.0, 0.0])], vec![fixed(field, [-100.0, 0.0, -150.0])], tiles];
    for (cast, ground) in CASTS.into_iter().flat_map(|cast| grounds.clone().map(|ground| (cast, ground))) {
        let mut rig = Rig::rolling(with_wheels(plain(2), |wheel| wheel.cast = cast), 60.0, ground);
        for load in
            rig.watch(released(), 90, |rig| rig.view().wheels().map(|it| it.load()).collect::<Vec<_>>())[5..].concat()
        {
            assert_within_share(load, 0.25 * MASS * G, 0.01);
        }
    }
}

#[test]
fn a_jump_of_five_metres_lands_on_the_wheels() {
    let grounds =
        [fixed(terrain(40, 5.0, |_, _| 0.0), Position::ORIGIN), fixed(cuboid(200.0, 0.02, 200.0), [0.0, -0.01, 0.0])];
    for (cast, ground) in CASTS.into_iter().flat_map(|cast| grounds.clone().map(|ground| (cast, ground))) {
        for pitch in [0.0, 8.0] {
            let body =
                chassis().position([0.0, 5.6, 0.0]).velocity([0.0, 0.0, -15.0]).rotation(degrees(Vec3::X, pitch));
            let mut rig = Rig::new(body, with_wheels(plain(2), |wheel| wheel.cast = cast), [ground.clone()]);
            let hubs = rig.watch(released(), 240, |rig| {
                least(rig.view().wheels().map(|it| (it.position() - Position::ORIGIN).y))
            });
            assert!(least(hubs.iter().copied()) > RADIUS - 0.02, "{cast:?}: {}", least(hubs));
            assert_near(rig.place().y, HEIGHT, 0.002);
        }
    }
}

#[test]
fn a_kerb_at_speed_is_no_ramp() {
    for (speed, start) in [10.0, 20.0, 40.0].into_iter().flat_map(|speed| [0.0, 0.1, 0.2, 0.3].map(|it| (speed, it))) {
        let mut rig =
            Rig::rolling(plain(2), speed, [road(1.0), fixed(cuboid(9.0, 0.24, 200.0), [0.0, 0.0, -105.0 - start])]);
        let heights = rig.watch(released(), 120, |rig| rig.place().y - HEIGHT);
        assert!(most(heights.iter().copied()) < 0.12 + 0.06, "at {speed} m/s it rises by {}", most(heights));
        assert!(rig.speed() > 0.95 * speed);
    }
}

#[test]
fn a_wheel_beside_a_wall_still_stands_on_the_floor_of_the_same_mesh() {
    let corners = [[-9.0, 0.0], [1.0, 0.0], [1.0, 3.0]].into_iter().flat_map(|[x, y]| [[x, y, -9.0], [x, y, 9.0]]);
    let mesh = Shape::mesh(corners, [[0, 1, 2], [2, 1, 3], [2, 3, 4], [4, 3, 5]]).unwrap();
    let mut rig =
        Rig::new(chassis(), with_wheels(plain(2), |wheel| wheel.cast = Cast::Sphere), [fixed(mesh, Position::ORIGIN)]);
    rig.drive(released(), 120);
    rig.view().wheels().for_each(|wheel| assert_near(wheel.compression(), SAG, 1e-3));
}
