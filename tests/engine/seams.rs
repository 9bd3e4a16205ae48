//! A flat surface is flat, however many bodies, parts or meshes it is made of, and a real step still blocks.

use samestep::math::Vec3;
use samestep::{BodyDef, ColliderDef, Locks, Shape, World};

use crate::support::*;

/// Each is flat at y = 0 from x = -1 to 15.
fn grounds() -> Vec<Vec<BodyDef>> {
    let places = || (0..8).map(|index| 2.0 * index as f32);
    let part = |x: f32| ColliderDef::new(cube(2.0)).position([x, 0.0, 0.0]);
    let compound = |first: BodyDef| places().skip(1).fold(first, |body, x| body.collider(part(x)));
    let mixed = |x: f32| match x as u32 % 6 {
        0 => fixed(terrain(2, 1.0, |_, _| 0.0), [x, 0.0, 0.0]),
        2 => kinematic(hull_box(2.0, 2.0, 2.0), [x, -1.0, 0.0]),
        _ => fixed(Shape::heightfield(1.0, 3, [0.0; 9]).unwrap(), [x - 1.0, 0.0, -1.0]),
    };
    let locks = Locks { translation: [true; 3], rotation: [true; 3] };
    vec![
        places().map(|x| fixed(cube(2.0), [x, -1.0, 0.0])).collect(),
        vec![compound(fixed(part(0.0), [0.0, -1.0, 0.0]))],
        vec![compound(dynamic(part(0.0), [0.0, -1.0, 0.0]).locks(locks))],
        places().map(mixed).collect(),
    ]
}

#[test]
fn nothing_trips_on_a_flush_seam() {
    let sliders = [
        (sphere(0.1), 0.1),
        (sphere(0.5), 0.5),
        (cube(0.2), 0.1),
        (capsule(0.3, 1.0), 0.5),
        (Shape::cylinder(0.3, 0.2).unwrap(), 0.1),
    ];
    for (index, ground) in grounds().into_iter().enumerate() {
        for (shape, height) in sliders.clone() {
            for (speed, ticks) in [(0.9, 150), (5.0, 150), (40.0, 19)] {
                let mut world = sleepless();
                ground.iter().for_each(|body| _ = world.add(body.clone()));
                // A capsule would topple from its end by itself.
                let locks = if height == 0.5 { Locks::ROTATION } else { Locks::NONE };
                let slider =
                    world.add(dynamic(ColliderDef::new(shape.clone()).friction(0.0), [0.0, height, 0.0]).locks(locks));
                world.run(30);
                let velocity = Vec3::new(speed, 0.0, 0.02 * speed);
                world.set_velocity(slider, velocity).unwrap();
                for tick in 0..ticks {
                    world.run(1);
                    let error = (world.velocity(slider) - velocity).length();
                    assert!(error < 0.03, "{shape:?} at {speed} m/s on ground {index} is off by {error} at {tick}");
                }
            }
        }
    }
}

#[test]
fn a_low_step_blocks_a_box_and_a_wall_blocks_the_edge_of_a_wedge() {
    let wedge = Shape::hull([[0.2, 0.0, -0.2], [0.2, 0.0, 0.2], [-0.2, 0.0, -0.2], [-0.2, 0.0, 0.2], [-0.2, 0.1, 0.0]])
        .unwrap();
    let puck = ColliderDef::new(cuboid(0.4, 0.1, 0.4)).position([0.0, 0.05, 0.0]);
    for (slider, rise) in [(puck, 0.01), (ColliderDef::new(wedge), 1.0)] {
        let mut world = World::new();
        world.add(fixed(cuboid(4.0, 2.0, 4.0), [0.0, -1.0, 0.0]));
        world.add(fixed(cuboid(4.0, 2.0, 4.0), [4.0, rise - 1.0, 0.0]));
        let slider =
            world.add(dynamic(slider.friction(0.0), [0.0; 3]).velocity([2.0, 0.0, 0.0]).locks(Locks::ROTATION));
        for _ in 0..120 {
            world.run(1);
            assert!(world.place(slider).x < 1.802);
        }
    }
}
