//! Water, through the public interface. Each expected value comes from Archimedes or from the drag equation.

#[path = "../engine/support.rs"]
#[allow(dead_code, reason = "the engine's tests use the rest")]
mod support;

use std::f32::consts::PI;

use samestep::joint::{Fixed, JointDef};
use samestep::math::{self, Position, Quat, Vec3};
use samestep::water::Water;
use samestep::{BodyDef, BodyId, ColliderDef, DebugLayer, Error, Event, Filter, Shape, Snapshot, Subject, World};

use crate::support::*;

const POOL: BodyId = BodyId::from_key(0);

fn basin(shape: Shape) -> ColliderDef {
    ColliderDef::new(shape).sensor(true)
}

/// Its surface is at y = 0.
fn flooded(mut world: World, water: Water) -> World {
    world.add(kinematic(basin(cuboid(400.0, 100.0, 400.0)), [0.0, -50.0, 0.0]).key(0));
    world.set_water(POOL, water).unwrap();
    world
}

fn pool() -> World {
    flooded(World::new(), Water::default())
}

fn slab(density: f32, height: f64) -> BodyDef {
    dynamic(ColliderDef::new(cuboid(2.0, 0.5, 2.0)).density(density), [0.0, height, 0.0])
}

/// The force that the water puts on a body that is held still.
fn lift(mut world: World, body: BodyDef) -> Vec3 {
    let body = world.add(body.can_sleep(false));
    let joint = world.add_joint(JointDef::to_world(Fixed::default(), body)).unwrap();
    world.run(60);
    Vec3::Y * (world.body(body).unwrap().mass() * G) - world.joint(joint).unwrap().force()
}

#[test]
fn slabs_float_as_deep_as_their_density_says_and_sleep() {
    for (density, rate) in [(250.0, 60.0), (500.0, 30.0), (750.0, 240.0), (10.0, 60.0)] {
        let mut world = flooded(world_with(|settings| settings.rate = rate), Water::default());
        let slab = world.add(slab(density, 1.0));
        world.run(15 * rate as u32);
        let depth = 0.5 * density / 1000.0;
        assert_near(0.25 - world.place(slab).y, depth, 0.01 * depth);
        assert!(world.sleeps(slab), "{density}");
    }
}

#[test]
fn a_sphere_that_is_held_part_under_is_lifted_by_its_cap_whatever_its_mass() {
    for mass in [10.0, 200.0, 5000.0] {
        let force = lift(pool(), dynamic(sphere(0.5), [0.0, 0.25, 0.0]).mass(mass));
        assert_near((force - Vec3::Y * 802.7).length(), 0.0, 4.0);
    }
}

#[test]
fn every_convex_shape_and_a_compound_displace_their_own_volume() {
    let lying = degrees(Vec3::Z, 90.0);
    let cone = || Shape::cone(0.6, 1.2).unwrap();
    let at_surface = |shape: Shape| dynamic(shape, Position::ORIGIN).mass(300.0);
    let bodies = [
        (at_surface(hull_box(1.0, 2.0, 0.5)).rotation(degrees([1.0, 2.0, 3.0], 40.0)), 0.5),
        (at_surface(capsule(0.3, 1.6)).rotation(degrees(Vec3::X, 25.0)), 0.5 * PI * 0.09 * (1.0 + 0.4)),
        (at_surface(Shape::cylinder(0.5, 2.0).unwrap()).rotation(lying), 0.25 * PI),
        (at_surface(cone()), 0.875 * PI * 0.36 * 0.4),
        (at_surface(cone()).rotation(degrees(Vec3::X, 180.0)), 0.125 * PI * 0.36 * 0.4),
        (
            at_surface(cube(1.0))
                .collider(ColliderDef::new(sphere(0.5)).position([0.0, -2.0, 0.0]))
                .collider(basin(cube(9.0)).density(0.0)),
            0.5 + PI / 6.0,
        ),
    ];
    for (body, volume) in bodies {
        assert_near(lift(pool(), body).y, 1000.0 * G * volume, 5.0 * G * volume);
    }
}

#[test]
fn a_tilted_raft_rights_itself_and_a_tall_post_falls_over() {
    for (density, tilt) in [(500.0, 40.0), (30.0, 70.0), (800.0, 25.0)] {
        let mut world = pool();
        let raft = world.add(slab(density, 0.3).rotation(degrees([1.0, 0.0, 0.4], tilt)));
        let post = world.add(
            dynamic(ColliderDef::new(cuboid(0.3, 3.0, 0.3)).density(400.0), [9.0, 0.0, 0.0])
                .rotation(degrees(Vec3::Z, 2.0)),
        );
        world.run(1500);
        let up = |body| (world.body(body).unwrap().rotation() * Vec3::Y).y;
        assert!(
            up(raft) > 0.9998 && up(post).abs() < 0.02 && world.sleeps(raft),
            "{density}: {} {}",
            up(raft),
            up(post)
        );
    }
}

#[test]
fn a_very_light_cube_is_never_thrown_higher_than_it_fell_from() {
    let turns = [Quat::IDENTITY, degrees(Vec3::Z, 10.0), degrees([1.0, 0.3, 1.0], 50.0)];
    for (rate, drag) in [(30.0, 1.0), (60.0, 1.0), (60.0, 0.0), (240.0, 1.0)] {
        for (height, turn) in [0.9, 2.0, 20.0].into_iter().flat_map(|height| turns.map(|turn| (height, turn))) {
            let mut world = flooded(world_with(|settings| settings.rate = rate), Water::default().drag(drag, drag));
            let cube = world.add(dynamic(cube(1.0), [0.0, height, 0.0]).rotation(turn).mass(1.0));
            for _ in 0..20 * rate as u32 {
                world.run(1);
                assert!(
                    f64::from(world.place(cube).y) <= height,
                    "from {height} m at {rate} Hz: {:?}",
                    world.body(cube)
                );
            }
            assert_near(world.place(cube).y, 0.499, 0.001);
            assert!(drag == 0.0 || world.sleeps(cube), "from {height} m at {rate} Hz: {:?}", world.body(cube));
        }
    }
}

#[test]
fn drag_gives_a_stone_and_a_cork_their_terminal_speeds_and_a_current_carries_a_raft() {
    for density in [3000.0, 5.0] {
        let mut world = pool();
        let body = world.add(dynamic(ColliderDef::new(cube(0.5)).density(density), [0.0, -50.0, 0.0]));
        for _ in 0..300 {
            world.run(1);
            // `½ ρ A v (v + 0.5 m/s)` is the weight in water.
            let terminal = math::sqrt(0.0625 + (density - 1000.0_f32).abs() * G * 0.5 / 500.0) - 0.25;
            assert!(world.velocity(body).length() < 1.02 * terminal);
            assert!(world.tick().0 < 290 || world.velocity(body).length() > 0.99 * terminal);
        }
    }
    let mut world = flooded(World::new(), Water::default().current([1.5, 0.0, 0.0]));
    let raft = world.add(slab(400.0, 0.0).angular_velocity([0.0, 3.0, 0.0]));
    world.run(3600);
    assert_near((world.velocity(raft) - Vec3::X * 1.5).length() + world.spin(raft).length(), 0.0, 0.01);
}

#[test]
fn a_raft_carries_a_crate() {
    let mut world = pool();
    let (raft, _) = (world.add(slab(100.0, 0.2)), world.add(dynamic(cube(0.5), [0.0, 0.7, 0.0]).mass(800.0)));
    world.run(900);
    assert_near(0.25 - world.place(raft).y, 0.25, 0.003);
}

#[test]
fn waters_that_abut_lift_once_and_none_lifts_beyond_its_sensors_or_its_filter() {
    let tiles = |filter: Filter| {
        let mut world = World::new();
        for x in [-5.0, 5.0] {
            let tile = world.add(fixed(basin(cuboid(10.0, 4.0, 10.0)).filter(filter), [x, -2.0, 0.0]));
            world.set_water(tile, Water::default()).unwrap();
        }
        world
    };
    let at = |filter, place: [f64; 3]| lift(tiles(filter), dynamic(cube(1.0), place)).y;
    assert_near(at(Filter::default(), [0.0; 3]), 500.0 * G, 20.0);
    for (filter, place) in [
        (Filter::default(), [10.3, 0.0, 0.0]),
        (Filter::default(), [3.0, -4.3, 0.0]),
        (Filter::new(1, 2), [3.0, 0.0, 0.0]),
    ] {
        assert_near(at(filter, place), 0.0, 20.0);
    }
}

#[test]
fn entering_and_leaving_are_events() {
    let mut world = pool();
    let stone = world.add(slab(2000.0, 1.0));
    let passes = |event: &Event| match *event {
        Event::Enter { sensor, other, .. } => Some((true, sensor.body(), other.body())),
        Event::Exit { sensor, other, .. } => Some((false, sensor.body(), other.body())),
        _ => None,
    };
    assert_eq!(
        Vec::from_iter(events_of(&mut world, 2400).iter().filter_map(passes)),
        [(true, POOL, stone), (false, POOL, stone)]
    );
}

#[test]
fn a_sleeper_wakes_when_its_water_changes_and_rides_a_tide() {
    type Change = fn(&mut World) -> Result<(), Error>;
    let changes: [(Change, f32); 4] = [
        (|world| world.set_water(POOL, Water::default().density(2000.0)), 0.125),
        (|world| world.set_velocity(POOL, [0.0, 0.03, 0.0]), 0.3),
        (|world| world.teleport(POOL, [0.0, -51.0, 0.0], Quat::IDENTITY), -1.0),
        (|world| world.set_water(POOL, None), -0.5 * G * 100.0),
    ];
    for (change, rise) in changes {
        let mut world = pool();
        let raft = world.add(slab(500.0, 0.0));
        world.run(90);
        assert!(world.sleeps(raft));
        change(&mut world).unwrap();
        world.run(600);
        assert_near(world.place(raft).y, rise, 0.01 + 0.002 * rise.abs());
    }
}

#[test]
fn water_that_rises_to_a_sleeper_lifts_it() {
    let mut world = pool();
    let (_, raft) = (world.add(fixed(cube(4.0), [0.0, -1.0, 0.0])), world.add(slab(500.0, 1.25)));
    world.set_velocity(POOL, [0.0, 0.2, 0.0]).unwrap();
    world.run(120);
    assert!(world.sleeps(raft));
    world.run(480);
    assert_near(world.place(raft).y, 2.0, 0.05);
}

#[test]
fn a_wave_is_one_bodys_water_for_one_step() {
    let mut world = pool();
    let (raft, normal) = (world.add(slab(500.0, 3.0)), degrees(Vec3::Z, 10.0) * Vec3::Y);
    for _ in 0..600 {
        world.apply_wave(raft, Water::default(), [0.0, 3.0, 0.0], normal).unwrap();
        let saved = Snapshot::from_bytes(&world.save().to_bytes()).unwrap();
        assert_eq!(saved.hash(), world.hash());
        world.restore(&saved);
        world.run(1);
    }
    assert_near(normal.dot(world.place(raft) - Vec3::Y * 3.0), 0.0, 0.005);
    assert!((world.body(raft).unwrap().rotation() * Vec3::Y).dot(normal) > 0.9995);
    world.run(1);
    assert_near(world.velocity(raft).y, -G / 60.0, 0.005);
}

#[test]
fn water_is_in_hashes_differences_and_lines_and_is_refused_where_it_cannot_be() {
    let mut world = pool();
    let (rock, raft) = (world.add(floor()), world.add(slab(500.0, 9.0)));
    world.run(2);
    let before = world.save();
    assert!(matches!(world.set_water(rock, Water::default()), Err(Error::NoSensor { .. })));
    assert!(matches!(world.set_water(raft, Water::default()), Err(Error::WrongKind { .. })));
    assert!(matches!(world.set_water(POOL, Water::default().density(0.0)), Err(Error::OutOfRange { .. })));
    assert!(world.apply_wave(raft, Water::default(), Position::ORIGIN, Vec3::ZERO).is_err());
    assert_eq!(world.hash(), before.hash());

    world.set_water(POOL, Water::default().density(900.0)).unwrap();
    let differences = before.compare(world.state());
    assert!(differences.iter().any(|it| it.subject == Subject::Water(POOL) && it.fields[0].path == "water.density"));
    let mut heights = Vec::new();
    world.state().debug_lines(DebugLayer::Water, |line| heights.push(line.from.to_array()[1]));
    assert_eq!(heights, [0.0; 6]);
}

#[test]
fn a_hull_has_the_same_drag_in_one_piece_or_in_four() {
    let speeds = [1, 4].map(|pieces| {
        let length = 4.0 / pieces as f32;
        let piece = |index: u32| ColliderDef::new(cuboid(1.0, 0.5, length)).position(Vec3::Z * (length * index as f32));
        let mut world = pool();
        let boat =
            world.add((1..pieces).map(piece).fold(dynamic(piece(0), Position::ORIGIN), BodyDef::collider).mass(1000.0));
        for _ in 0..900 {
            world.apply_force(boat, [0.0, 0.0, 500.0]).unwrap();
            world.run(1);
        }
        world.velocity(boat).z
    });
    assert_near(speeds[1], speeds[0], 0.01);
}
