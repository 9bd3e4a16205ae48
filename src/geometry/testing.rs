//! What the tests of several shapes share.

use super::{Aabb, HeightfieldEdit, MassProperties, Polytope, Shape, Surface, TriangleTag};
use crate::math::{Quat, Random, Real, Vec3};

impl Random {
    pub(super) fn index(&mut self, bound: usize) -> usize {
        self.range(0..bound as u32) as usize
    }

    /// A point of the cube from -1 to 1.
    pub(super) fn point(&mut self) -> Vec3 {
        [(); 3].map(|()| self.range(-1.0..1.0)).into()
    }

    pub(super) fn rotation(&mut self) -> Quat {
        Quat::from([(); 4].map(|()| self.range(-1.0..1.0))).normalize()
    }

    pub(super) fn aabb(&mut self, spread: f32, size: f32) -> Aabb {
        let min = self.point() * spread;
        Aabb { min, max: min + self.point().abs() * size }
    }
}

pub(super) fn one_of_each() -> Vec<Shape> {
    let (corner, tag) = ([Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z], TriangleTag { material: 3, user_data: 4 });
    let faces = [[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3], [0, 1, 2], [3, 2, 1]];
    let mesh = Shape::mesh(corner, [[0, 1, 2], [1, 1, 2], [0, 2, 3]]).unwrap();
    let field = Shape::heightfield(0.5, 3, [0.0, 0.1, 0.2, 0.3, 0.4, 0.5]).unwrap();
    let solids = [Shape::sphere(0.3), Shape::capsule(0.3, 0.6), Shape::cuboid([0.3; 3]), Shape::hull(corner)];
    let tapered =
        [Shape::cone(0.3, 1.0), Shape::tapered_cylinder(0.2, 0.5, 0.4), Shape::tapered_capsule(0.1, 0.3, 1.0)];
    let meshes = [Shape::mesh(corner, faces), mesh.tagged([tag; 3]), mesh.scaled([1.0, -2.0, 3.0]), Ok(mesh)];
    let marked = field.edited(&HeightfieldEdit::new(1, 0, 1).holes([true]).tags([tag]));
    let others = [marked, field.scaled([2.0; 3]), Ok(field), Ok(Shape::plane()), Ok(Shape::empty())];
    solids.into_iter().chain(tapered).chain(meshes).chain(others).map(Result::unwrap).collect()
}

/// The triangles in a box, ascending.
pub(super) fn found_in(surface: &dyn Surface, bounds: &Aabb) -> Vec<u32> {
    let mut found = Vec::new();
    surface.triangles_in(bounds, &mut |triangle| found.push(triangle));
    found.sort();
    found
}

#[track_caller]
pub(super) fn assert_same_mass(actual: MassProperties, expected: MassProperties, tolerance: f64) {
    let moment = expected.inertia.diagonal.length();
    let errors = [
        (actual.mass - expected.mass).abs() / expected.mass,
        (actual.centre - expected.centre).length() / (moment / expected.mass).root(),
        (actual.inertia.diagonal - expected.inertia.diagonal).length() / moment,
        (actual.inertia.mixed - expected.inertia.mixed).length() / moment,
    ];
    assert!(errors.iter().all(|&error| error <= tolerance), "{actual:?} is not {expected:?}");
}

/// Checks all that [`Polytope`] promises. Vertices may be off their planes by `tolerance`.
#[track_caller]
pub(super) fn assert_well_formed(polytope: Polytope<'_>, tolerance: f32) {
    let Polytope { vertices, planes, edges, outlines, .. } = polytope;
    assert_eq!(vertices.len() + planes.len(), edges.len() + 2, "Euler's formula");
    assert_eq!(outlines.len(), 2 * edges.len());
    for (face, plane) in planes.iter().enumerate() {
        let corners: Vec<_> = polytope.outline(face).iter().map(|&vertex| vertices[usize::from(vertex)]).collect();
        assert!((plane.normal.length() - 1.0).abs() < 1e-6);
        assert!(vertices.iter().all(|&vertex| plane.distance(vertex) <= tolerance));
        assert!(corners.iter().all(|&corner| plane.distance(corner) >= -tolerance));
        for i in 0..corners.len() {
            let [a, b, c] = [0, 1, 2].map(|step| corners[(i + step) % corners.len()].widen());
            assert!((b - a).cross(c - b).dot(plane.normal.widen()) > 0.0, "outlines turn left");
        }
    }
    let runs = |face: u16, from: u16, to: u16| {
        let outline = polytope.outline(face.into());
        (0..outline.len()).any(|i| outline[i] == from && outline[(i + 1) % outline.len()] == to)
    };
    for edge in edges {
        let [from, to] = edge.vertices;
        assert!(runs(edge.faces[0], from, to) && runs(edge.faces[1], to, from), "{edge:?}");
    }
}
