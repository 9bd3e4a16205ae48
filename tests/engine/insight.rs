//! What a game can read about a step: contacts, moved bodies, lines, times and memory.

use samestep::math::{Position, Vec3};
use samestep::{DebugLayer, Shape, ShapeView, World};

use crate::support::*;

#[test]
fn contacts_carry_the_weight_awake_and_asleep() {
    let mut world = World::new();
    let ground = world.add(floor());
    let cubes = tower(&mut world, Vec3::ZERO, 2);
    for (steps, awake) in [(25, 2), (60, 0)] {
        world.run(steps);
        assert_eq!(world.state().contacts().count(), awake);
        let counts = [ground, cubes[0], cubes[1]].map(|body| world.state().contacts_of(body).len());
        assert_eq!(counts, [1, 2, 1]);
        let contact = world.state().contacts_of(ground)[0];
        assert_eq!((contact.normal(), contact.points().len()), (Vec3::Y, 4));
        assert_near(contact.impulse(), 2000.0 * G / 60.0, 3.0);
        for point in contact.points() {
            assert_near(((point.position - Position::ORIGIN).abs() - Vec3::new(0.5, 0.0, 0.5)).length(), 0.0, 0.002);
        }
    }
}

#[test]
fn moved_bodies_include_those_that_stopped_in_the_last_step() {
    let mut world = World::new();
    world.add(floor());
    let body = world.add(dynamic(cube(1.0), [0.0, 0.6, 0.0]));
    while !world.sleeps(body) {
        world.run(1);
    }
    assert_eq!(world.state().moved_bodies().map(|body| body.id()).collect::<Vec<_>>(), [body]);
    world.run(1);
    assert_eq!(world.state().moved_bodies().count(), 0);
}

#[test]
fn each_layer_draws_a_cube_on_a_floor() {
    let mut world = World::new();
    world.add(floor());
    let body = world.add(dynamic(cube(1.0), [3.0, 0.5, 0.0]).name("crate").user_data(9));
    world.run(2);
    assert_eq!((world.body(body).unwrap().name(), world.body(body).unwrap().user_data()), ("crate", 9));
    for (layer, count, length) in [
        (DebugLayer::Shapes, 12, 1.0),
        (DebugLayer::Boxes, 12, 1.02),
        (DebugLayer::Contacts, 4, 0.1),
        (DebugLayer::Centres, 3, 0.2),
    ] {
        let mut lines = Vec::new();
        world.state().debug_lines(layer, |line| lines.extend((line.body == body).then_some(line)));
        assert_eq!(lines.len(), count);
        for line in lines {
            assert_near((line.to - line.from).length(), length, 1e-3);
            assert!((line.from - Position::from([3.0, 0.5, 0.0])).length() < 0.9);
        }
    }
}

#[test]
fn every_stage_is_timed_and_memory_moves_from_edits_to_awake_to_resting() {
    let mut world = World::new();
    world.add(fixed(terrain(50, 4.0, |_, _| 0.0), [0.0; 3]));
    (0..400)
        .for_each(|index| _ = tower(&mut world, Vec3::new((index % 20 * 2) as f32, 0.0, (index / 20 * 2) as f32), 1));
    let [spawned, awake, asleep] = [0, 10, 60].map(|steps| {
        world.run(steps);
        world.state().memory()
    });
    assert!(
        spawned.edits > 0 && awake.edits == 0 && asleep.awake < awake.awake / 4 && asleep.resting > 50 * awake.resting
    );
    assert!(asleep.geometry > 5000 * 12 && asleep.geometry == spawned.geometry);
    let stages: Vec<_> = world.stage_times().iter().map(|&(stage, _)| stage).collect();
    assert_eq!((stages.len(), stages[0], stages[23]), (24, "apply_edits", "sleep"));
}

#[test]
fn sleeping_islands_hold_the_bodies_that_touch_and_no_scenery() {
    let mut world = World::new();
    world.add(floor());
    let towers = [0.0, 5.0].map(|x| tower(&mut world, Vec3::X * x, 2));
    let islands = |world: &World| Vec::from_iter(world.state().sleeping_islands().map(Vec::from_iter));
    world.run(5);
    assert!(islands(&world).is_empty());
    world.run(80);
    assert_eq!(islands(&world), towers);
}

#[test]
fn a_shape_tells_its_size_or_its_triangles() {
    assert_eq!(capsule(0.25, 2.0).view(), ShapeView::Capsule { radii: [0.25; 2], height: 2.0 });
    assert_eq!(cuboid(1.0, 2.0, 3.0).view(), ShapeView::Cuboid(Vec3::new(1.0, 2.0, 3.0)));
    let area = |shape: &Shape, facing: Vec3| {
        let mut sum = 0.0;
        shape.triangles(|[a, b, c]| sum += (b - a).cross(c - a).dot(facing).clamp(0.0, f32::MAX) / 2.0);
        sum
    };
    let field = terrain(4, 1.0, |_, _| 0.0);
    let mirrored = field.scaled([-2.0, 1.0, 1.0]).unwrap();
    assert_eq!([area(&field, Vec3::Y), area(&mirrored, Vec3::Y), area(&mirrored, -Vec3::Y)], [16.0, 32.0, 0.0]);
    assert_eq!([area(&hull_box(1.0, 2.0, 3.0), Vec3::X), area(&sphere(1.0), Vec3::X)], [6.0, 0.0]);
    assert!(field.view() == terrain(4, 1.0, |_, _| 0.0).view() && field.view() != mirrored.view());
}
