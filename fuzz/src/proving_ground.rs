//! Trying a shape in a world.

use samestep::math::Vec3;
use samestep::{Shape, World};

use crate::script::soundness::assert_usable;
use crate::support::*;

/// It saves and loads, and bodies can meet it, both as scenery and as a body of its own if it has a mass.
pub fn assert_shape_usable(shape: &Shape) {
    assert_eq!(Shape::from_bytes(&shape.to_bytes()).expect("a shape must decode").to_bytes(), shape.to_bytes());
    let mut corner = Vec3::ZERO;
    shape.triangles(|[first, ..]| corner = first);

    let mut world = World::new();
    world.add(fixed(shape.clone(), [0.0; 3]));
    let visitors = [shape.clone(), sphere(0.3), cube(0.5), Shape::cylinder(0.3, 0.5).unwrap()];
    for (visitor, place) in visitors.into_iter().zip([Vec3::Y, corner + Vec3::Y, corner, corner + Vec3::X]) {
        drop(world.spawn(dynamic(visitor, place.to_array()).velocity([1.0, -20.0, 0.5])));
    }
    assert_usable(world.state(), 3);
}
