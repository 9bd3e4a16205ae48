//! Materials, filters, rules and hooks decide how, and whether, two colliders push each other.

use samestep::math::{Position, Vec3};
use samestep::{BodyDef, BodyId, ColliderDef, Combine, Error, Filter, Material, PairTable, Shape, TriangleTag, World};

use crate::support::*;

fn ground(collider: impl FnOnce(ColliderDef) -> ColliderDef) -> BodyDef {
    fixed(collider(ColliderDef::new(cuboid(200.0, 1.0, 200.0))), [0.0, -0.5, 0.0])
}

/// The coefficient of friction that slows a puck which slides at `velocity`.
fn friction_on(ground: BodyDef, material: Material, velocity: Vec3) -> f32 {
    let mut world = World::new();
    world.add(ground);
    let puck = world
        .add(dynamic(ColliderDef::new(cuboid(1.0, 0.1, 1.0)).material(material), [0.0, 0.05, 0.0]).velocity(velocity));
    world.run(30);
    (velocity.length() - world.velocity(puck).length()) / (0.5 * G)
}

#[test]
fn friction_combines_in_five_ways_and_the_later_wins() {
    let ways = [
        (Combine::GeometricMean, 0.4),
        (Combine::Average, 0.5),
        (Combine::Min, 0.2),
        (Combine::Multiply, 0.16),
        (Combine::Max, 0.8),
    ];
    for (way, want) in ways {
        let rough = Material::default().friction(0.8).combine_friction(Combine::GeometricMean);
        let smooth = Material::default().friction(0.2).combine_friction(way);
        assert_near(friction_on(ground(|floor| floor.material(rough)), smooth, Vec3::X * 8.0), want, 0.005);
    }
}

#[test]
fn restitution_combines_as_asked() {
    let mut world = space();
    world.add(ground(|floor| floor.restitution(0.5)));
    let material = Material::default().restitution(0.8).combine_restitution(Combine::Multiply);
    let ball = world
        .add(dynamic(ColliderDef::new(sphere(0.5)).material(material), [0.0, 1.0, 0.0]).velocity([0.0, -5.0, 0.0]));
    world.run(20);
    assert_near(world.velocity(ball).y, 2.0, 1e-3);
}

#[test]
fn a_grain_slides_one_way_and_grips_the_other() {
    let ski = Material::default().friction(0.8).grain(Vec3::Z, 0.1).combine_friction(Combine::Multiply);
    for (direction, want) in [(Vec3::Z, 0.1), (Vec3::X, 0.8)] {
        assert_near(friction_on(ground(|floor| floor.friction(1.0)), ski, direction * 8.0), want, 0.005);
    }
}

#[test]
fn each_triangle_has_its_own_material() {
    let tags = (0..8).map(|triangle| TriangleTag { material: u16::from(triangle % 4 >= 2), user_data: 0 });
    let palette = [0.02, 0.72].map(|friction| Material::default().friction(friction));
    let mesh = ColliderDef::new(terrain(2, 20.0, |_, _| 0.0).tagged(tags).unwrap()).triangle_materials(palette);
    for (x, want) in [(10.0, 0.1), (-10.0, 0.6)] {
        assert_near(friction_on(fixed(mesh.clone(), [x, 0.0, 0.0]), Material::default(), Vec3::Z * 8.0), want, 0.005);
    }
}

#[test]
fn rolling_and_spinning_resistance_give_their_torque() {
    let mut world = World::new();
    world.add(ground(|floor| floor.material(Material::default().rolling_resistance(0.02).spinning_resistance(0.01))));
    let roller =
        world.add(dynamic(sphere(0.5), [0.0, 0.5, 0.0]).velocity([2.0, 0.0, 0.0]).angular_velocity([0.0, 0.0, -4.0]));
    let top = world.add(dynamic(sphere(0.5), [0.0, 0.5, 5.0]).angular_velocity([0.0, 5.0, 0.0]));
    world.run(120);
    assert_near(world.velocity(roller).x, 2.0 - 2.0 * 5.0 / 7.0 * 0.02 * G / 0.5, 0.01);
    assert_near(world.spin(top).y, 5.0 - 2.0 * 0.01 * G / (0.4 * 0.25), 0.02);
    world.run(400);
    assert!(world.sleeps(roller) && world.sleeps(top));
}

#[test]
fn a_conveyor_that_is_switched_on_wakes_its_load_and_carries_it() {
    let mut world = World::new();
    let belt = world.add(floor().rotation(degrees(Vec3::Y, 90.0)));
    let parcel = world.add(dynamic(cube(1.0), [0.0, 0.5, 0.0]));
    world.run(60);
    world.set_material(first_collider(belt), Material::default().surface_velocity([2.0, 0.0, 0.0])).unwrap();
    world.run(60);
    assert_near((world.velocity(parcel) + Vec3::Z * 2.0).length(), 0.0, 1e-3);
}

/// A sleeping ball on a floor, each with its filter.
fn ball_on_floor(ball: Filter, floor: Filter) -> (World, BodyId, BodyId) {
    let mut world = World::new();
    let (floor, ball) = (
        world.add(ground(|collider| collider.filter(floor))),
        world.add(dynamic(ColliderDef::new(sphere(0.5)).filter(ball), [0.0, 0.5, 0.0])),
    );
    world.run(60);
    (world, ball, floor)
}

#[test]
fn colliders_meet_only_if_both_masks_and_their_group_agree() {
    let (any, table) = (Filter::default(), PairTable::new().ignore(1, 2).unwrap());
    for (ball, floor, meets) in [
        (Filter::new(2, 4), Filter::new(4, 2), true),
        (Filter::new(2, 4), Filter::new(4, 1), false),
        (Filter::new(2, 1), Filter::new(4, 2), false),
        (any.group(7, 1, &table), any.group(7, 2, &table), false),
        (any.group(7, 1, &table), any.group(7, 3, &table), true),
        (any.group(7, 1, &table), any.group(8, 2, &table), true),
    ] {
        let (world, ball, _) = ball_on_floor(ball, floor);
        assert_eq!(world.sleeps(ball), meets);
    }
}

#[test]
fn changing_a_filter_drops_a_sleeper() {
    let (mut world, ball, floor) = ball_on_floor(Filter::default(), Filter::default());
    world.set_filter(first_collider(floor), Filter::new(1, 0)).unwrap();
    world.run(6);
    assert_near(world.velocity(ball).y, -G / 10.0, 1e-4);
}

#[test]
fn a_pair_is_ignored_for_exactly_its_ticks() {
    let (mut world, ball, floor) = ball_on_floor(Filter::default(), Filter::default());
    world.ignore_pair(floor, ball, 3).unwrap();
    world.run(3);
    assert_near(world.velocity(ball).y, -G / 20.0, 1e-5);
    world.run(1);
    assert!(world.velocity(ball).y > -0.01);
}

#[test]
fn a_rule_that_runs_out_wakes_its_pair_and_a_removed_body_takes_its_rules() {
    let mut world = space();
    let [a, b] = [1, 2].map(|key| world.add(dynamic(sphere(0.5), [0.1 * key as f32, 0.0, 0.0]).key(key)));
    world.ignore_pair(a, b, 100).unwrap();
    world.run(100);
    assert!(world.sleeps(a) && world.sleeps(b));
    world.run(90);
    assert_near((world.place(b) - world.place(a)).x, 1.0, 0.01);

    world.ignore_pair(a, b, u64::MAX).unwrap();
    world.remove(b).unwrap();
    world.add(dynamic(sphere(0.5), Position::ORIGIN + world.place(a) + Vec3::X * 0.1).key(2));
    world.run(90);
    assert_near((world.place(b) - world.place(a)).x, 1.0, 0.01);
}

#[test]
fn a_mass_scale_of_zero_makes_one_of_a_pair_immovable_to_the_other() {
    let mut world = space();
    let (crate_, player) = (
        world.add(dynamic(sphere(0.5), [2.0, 0.0, 0.0])),
        world.add(dynamic(sphere(0.5), [0.0; 3]).mass(1.0).velocity(Vec3::X * 3.0)),
    );
    world.set_pair_mass_scales(player, crate_, [0.0, 1.0]).unwrap();
    world.run(60);
    assert_eq!(world.velocity(player).x, 3.0);
    assert_near(world.velocity(crate_).x, 3.0, 0.01);
}

#[test]
fn a_one_way_platform_is_jumped_through_and_landed_on() {
    for shape in [sphere(0.3), cube(0.6), capsule(0.2, 0.6)] {
        for (speed, lands) in [(5.5, false), (8.0, true), (40.0, true)] {
            let mut world = World::new();
            world.add(fixed(ColliderDef::new(cuboid(4.0, 0.2, 4.0)).one_way(Vec3::Y), [0.0, 1.4, 0.0]));
            let jumper =
                world.add(dynamic(shape.clone(), [0.0; 3]).velocity(Vec3::Y * speed).locks(samestep::Locks::ROTATION));
            world.run(24);
            assert_near(world.velocity(jumper).y, speed - 0.4 * G, 1e-3);
            world.run(540);
            assert_eq!((world.place(jumper).y - 1.8).abs() < 0.002, lands, "{shape:?} at {speed}");
        }
    }
}

fn hooked_floor() -> (World, BodyId) {
    let mut world = World::new();
    world.add(ground(|floor| floor.hooked(true)));
    let body = world.add(dynamic(cube(1.0), [0.0, 0.5, 0.0]).velocity([3.0, 0.0, 0.0]));
    (world, body)
}

#[test]
fn a_hook_alters_contacts_and_its_answers_repeat_the_step_without_it() {
    let ((mut world, body), (mut replay, _)) = (hooked_floor(), hooked_floor());
    for _ in 0..30 {
        world.step_with(|_, rules| rules.friction = 0.1).unwrap();
        let mut answers = world.state().hook_answers().iter();
        replay.step_with(|_, rules| *rules = answers.next().unwrap().rules).unwrap();
    }
    assert_near(world.velocity(body).x, 3.0 - 0.05 * G, 0.01);
    assert_eq!(replay.hash(), world.hash());
}

#[test]
fn a_hook_lets_a_bullet_through_a_pane() {
    let mut world = space();
    world.add(fixed(ColliderDef::new(cuboid(0.01, 4.0, 4.0)).hooked(true), [0.0; 3]));
    let [fast, slow] = [(0.0, 600.0), (1.0, 60.0)]
        .map(|(y, speed)| world.add(dynamic(Shape::sphere(0.02).unwrap(), [-0.5, y, 0.0]).velocity([speed, 0.0, 0.0])));
    world.step_with(|contact, rules| rules.is_solid = contact.speed < 100.0).unwrap();
    assert_near(world.place(fast).x, 9.5, 1e-4);
    assert_near(world.place(slow).x, -0.025, 0.002);
}

#[test]
fn a_bad_answer_refuses_the_step() {
    let (mut world, _) = hooked_floor();
    let before = world.hash();
    assert!(matches!(world.step_with(|_, rules| rules.friction = f32::NAN), Err(Error::OutOfRange { .. })));
    assert_eq!(world.hash(), before);
}
