//! What the public queries do not reach: bare support functions, overlaps of any two shapes, and sweeps that turn.

mod impact;
mod shapes;
mod support_functions;

use super::{Closest, Guest, Placed};
use crate::Shape;
use crate::math::{Quat, Random, Vec3};

fn turned(random: &mut Random) -> Quat {
    Quat::from_scaled_axis(random.unit_vector() * random.range(0.0..3.0_f32))
}

fn place(shape: &Shape, position: Vec3, rotation: Quat) -> Placed<'_> {
    Placed::new(shape.geometry(), position.widen(), rotation)
}

/// `None` unless `a` is convex.
fn closest(a: &Placed<'_>, b: &Placed<'_>, max_distance: f64) -> Option<Closest> {
    Guest::new(a)?.closest(b, max_distance)
}

/// One of each convex kind, about `size` across.
fn solids(size: f32) -> Vec<Shape> {
    let corners = [[-0.5, -0.4, -0.5], [0.5, -0.4, -0.4], [0.0, -0.5, 0.5], [0.1, 0.5, 0.0], [0.4, 0.3, 0.3]];
    let shapes = [
        Shape::sphere(0.5 * size),
        Shape::capsule(0.3 * size, 1.2 * size),
        Shape::cuboid(Vec3::new(1.0, 0.6, 0.8) * size),
        Shape::hull(corners.map(|corner| Vec3::from(corner) * size)),
        Shape::cylinder(0.5 * size, 0.8 * size),
        Shape::cone(0.5 * size, size),
    ];
    shapes.into_iter().map(Result::unwrap).collect()
}

/// A square of triangles at y = 0, which faces up.
fn sheet(size: f32, cells: u32) -> Shape {
    let (row, at) = (cells + 1, |index: u32| size * (index as f32 / cells as f32 - 0.5));
    let vertices = (0..row * row).map(|index| [at(index % row), 0.0, at(index / row)]);
    let corners = (0..cells * cells).map(|index| index / cells * row + index % cells);
    Shape::mesh(vertices, corners.flat_map(|c| [[c, c + row, c + 1], [c + 1, c + row, c + row + 1]])).unwrap()
}
