//! Soft bodies against rigid ones.

use samestep::math::{self, Position, Vec3};
use samestep::soft::{Pin, SoftDef};
use samestep::{BodyDef, ColliderDef, Filter, Shape, World};

use crate::rig::*;

fn draped(mass: f32, table: BodyDef) -> Rig {
    let mut rig = Rig::new(soft(mass, 1.6), sheet(30), [table, floor()]);
    rig.world.run(600);
    rig
}

#[test]
fn a_draped_cloth_sleeps_until_its_box_goes() {
    let (shape, place) = (cuboid(1.0, 1.4, 1.0), [0.0, 0.7, 0.0]);
    for (mass, table) in [
        (1.0, fixed(shape.clone(), place)),
        (100.0, fixed(shape.clone(), place)),
        (1.0, dynamic(shape, place).mass(20.0)),
    ] {
        let mut rig = draped(mass, table);
        assert!(rig.sleeps(), "{mass} kg: {}", most(rig.view().velocities().iter().map(|it| it.length())));
        assert_near(rig.place(465).y, 1.41, 0.003);
        assert!(rig.lowest() < 1.0);
        rig.world.remove(key(1)).unwrap();
        rig.world.run(30);
        assert!(rig.place(465).y < 1.1);
    }
}

#[test]
fn a_fall_of_five_metres_ends_on_top_of_a_thin_slab_or_a_mesh_at_any_rate() {
    let field = Shape::heightfield(0.5, 20, [0.0; 400]).unwrap();
    let grounds = [
        fixed(cuboid(6.0, 0.02, 6.0), [0.0, -0.01, 0.0]),
        fixed(hull_box(6.0, 0.02, 6.0), [0.0, -0.01, 0.0]),
        fixed(terrain(20, 0.4, |x, z| 0.1 + 0.1 * math::sin(3.0 * x) * math::sin(2.0 * z)), Position::ORIGIN),
        fixed(field, [-5.0, 0.0, -5.0]),
    ];
    for (rate, ground) in [30.0, 47.0, 60.0, 240.0].into_iter().flat_map(|rate| grounds.clone().map(|it| (rate, it))) {
        let body = soft(1.0, 5.5).rotation(degrees([1.0, 0.0, 0.5], 30.0));
        let mut rig = Rig::within(world_with(|settings| settings.rate = rate), body, airless(sheet(14)), [ground]);
        for _ in 0..2 * rate as u32 {
            rig.world.run(1);
            assert!(rig.lowest() > 0.0, "at {rate} Hz: {}", rig.lowest());
        }
        assert!(rig.lowest() < 0.1);
    }
}

#[test]
fn no_particle_ends_inside_any_shape() {
    let shapes = [
        sphere(0.6),
        capsule(0.4, 1.2),
        Shape::cylinder(0.5, 1.2).unwrap(),
        Shape::cone(0.7, 1.2).unwrap(),
        hull_box(1.0, 1.2, 0.7),
        Shape::tapered_capsule(0.5, 0.3, 1.2).unwrap(),
    ];
    for shape in shapes {
        let mut rig = Rig::new(
            soft(1.0, 2.0),
            sheet(16),
            [
                fixed(ColliderDef::new(shape.clone()).friction(2.0), [0.0, 0.6, 0.0]),
                fixed(Shape::plane(), Position::ORIGIN),
            ],
        );
        rig.world.run(180);
        let query = rig.world.query().ignoring(rig.id);
        assert!(
            rig.places()
                .iter()
                .all(|&place| !query.any(samestep::Probe::point(Position::ORIGIN + place).within(0.005)).unwrap()),
            "{shape:?}"
        );
        assert!(most(rig.places().iter().map(|place| place.y)) > 1.15, "{shape:?}");
    }
}

#[test]
fn friction_holds_a_cloth_on_a_slope_or_lets_it_slide_as_a_block_would() {
    let (tilt, (sine, cosine)) = (degrees(Vec3::Z, 20.0), math::sin_cos(20_f32.to_radians()));
    for (friction, acceleration) in [(0.5, 0.0), (0.2, G * (sine - 0.2 * cosine))] {
        let mut def = airless(sheet(8));
        def.friction = friction;
        let slope = fixed(ColliderDef::new(Shape::plane()).friction(friction), Position::ORIGIN).rotation(tilt);
        let mut rig = Rig::within(sleepless(), soft(1.0, 0.0107).rotation(tilt), def, [slope]);
        rig.world.run(120);
        assert_near(rig.world.place(rig.id).x / -cosine, 2.0 * acceleration, 0.001 + 0.04 * acceleration);
    }
}

#[test]
fn a_hammock_carries_a_crate_and_they_sleep_together() {
    for mass in [1.0, 3.0] {
        let load = dynamic(cube(0.5), [0.0, 0.6, 0.0]).mass(20.0);
        let mut rig = Rig::new(soft(mass, 0.0), sheet(21), [load]).pinned((0..21).chain(420..441), Pin::World);
        rig.world.run(900);
        assert!(
            rig.world.place(key(1)).y > -0.1 && rig.stretch() < 0.1,
            "{:?} {}",
            rig.world.body(key(1)),
            rig.stretch()
        );
        assert!(rig.sleeps() && rig.world.sleeps(key(1)), "{:?}", rig.world.body(key(1)));
    }
}

#[test]
fn a_crate_that_lands_on_its_corner_comes_to_rest_in_a_hammock() {
    let tilt = math::Quat::from_axis_angle(Vec3::new(0.6, 0.0, 0.8), 0.3);
    let load = dynamic(cube(0.5), [0.0, 0.36, 0.05]).mass(20.0).rotation(tilt);
    let mut rig = Rig::new(soft(1.0, 0.0), sheet(21), [load]).pinned((0..21).chain(420..441), Pin::World);
    rig.world.run(1000);
    assert!(rig.world.sleeps(key(1)) && rig.world.place(key(1)).y > 0.0, "{:?}", rig.world.body(key(1)));
}

#[test]
fn a_blow_is_shared_by_momentum() {
    let ball = dynamic(sphere(0.4), [0.0, 2.0, 0.0]).mass(3.0).velocity([0.0, -8.0, 0.0]);
    let mut rig = Rig::within(space(), soft(1.0, 0.0), airless(sheet(16)), [ball]);
    rig.world.run(90);
    assert_near(3.0 * rig.world.velocity(key(1)).y + rig.world.velocity(rig.id).y, -24.0, 0.3);
    assert!(rig.world.velocity(rig.id).y < -4.0);
}

#[test]
fn what_is_smaller_than_the_weave_does_not_slip_through() {
    for speed in [1.0, 30.0, 150.0] {
        let pellet = dynamic(sphere(0.02), [0.13, 3.0, 0.07]).mass(0.02).velocity([0.0, -speed, 0.0]);
        let rim = (0..49).filter(|at| [0, 6].contains(&(at % 7)) || [0, 6].contains(&(at / 7)));
        let mut rig = Rig::new(soft(5.0, 0.0), sheet(7), [pellet]).pinned(rim, Pin::World);
        for _ in 0..90 {
            rig.world.run(1);
            let Vec3 { x, y, z } = rig.world.place(key(1));
            assert!(y > -0.3 || x.abs() > 1.0 || z.abs() > 1.0, "at {speed} m/s");
        }
    }
    let bar = fixed(capsule(0.01, 2.0), [0.0, -1.0, 0.0]).rotation(degrees(Vec3::X, 90.0));
    let mut rig = Rig::new(soft(1.0, 0.0), SoftDef::rope([-1.0, 0.0, 0.0], [1.0, 0.0, 0.0], 10).unwrap(), [bar]);
    rig.world.run(240);
    assert_near(most(rig.places().iter().map(|place| place.y)), -1.0, 0.15);
}

#[test]
fn a_moving_body_wakes_a_cloth_and_a_falling_cloth_wakes_a_body() {
    let mut rig = Rig::new(
        soft(1.0, 0.01),
        sheet(8),
        [kinematic(cuboid(1.0, 1.0, 4.0), [-3.0, 0.0, 0.0]).velocity([1.0, 0.0, 0.0]), floor()],
    );
    rig.world.run(60);
    assert!(rig.sleeps());
    rig.world.run(120);
    assert!(least(rig.places().iter().map(|place| place.x)) > 0.45);

    let mut rig =
        Rig::new(soft(50.0, 6.0), airless(sheet(8)), [dynamic(cube(1.0), [0.0, 0.5, 0.0]).mass(50.0), floor()]);
    rig.world.run(45);
    assert!(rig.world.sleeps(key(1)));
    rig.world.run(25);
    assert!(!rig.world.sleeps(key(1)));
}

#[test]
fn filters_and_rules_let_it_pass() {
    let lands = |change: fn(&mut World, samestep::BodyId)| {
        let mut rig = Rig::new(soft(1.0, 0.2), sheet(4), [floor()]);
        change(&mut rig.world, rig.id);
        rig.world.run(60);
        rig.lowest() > 0.0
    };
    assert!(lands(|_, _| ()));
    assert!(!lands(|world, id| world.set_filter(first_collider(id), Filter::new(1, 2)).unwrap()));
    assert!(!lands(|world, id| world.ignore_pair(id, key(1), u64::MAX).unwrap()));
}

#[test]
fn a_crate_rests_on_a_rug_and_does_not_press_it_through_the_floor() {
    let grounds = [
        floor(),
        fixed(terrain(8, 1.0, |_, _| 0.0), Position::ORIGIN),
        fixed(cuboid(6.0, 0.02, 6.0), [0.0, -0.01, 0.0]),
    ];
    for ((mass, height), ground) in
        [(1.0, 0.27), (20.0, 2.0), (500.0, 2.0)].into_iter().flat_map(|it| grounds.clone().map(|ground| (it, ground)))
    {
        let load = dynamic(cube(0.5), [0.03, height, 0.02]).mass(mass);
        let mut rig = Rig::new(soft(1.0, 0.01), sheet(12), [load, ground]);
        for _ in 0..240 {
            rig.world.run(1);
            assert!(rig.lowest() > 0.0, "{mass} kg: {}", rig.lowest());
        }
        assert!(rig.sleeps(), "{mass} kg: {:?}", rig.world.body(key(1)));
        assert_near(rig.world.place(key(1)).y, 0.27, 0.003);
    }
}
