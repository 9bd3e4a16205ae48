//! What a shape is, for those who draw it.

use super::{Geometry, Polytope, Shape, StoredShape};
use crate::Digest;
use crate::math::Vec3;

/// The kind and the size of a [`Shape`], in metres, as its constructor takes them.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum ShapeView {
    /// A [sphere](Shape::sphere) of this radius.
    Sphere(f32),
    /// A [box](Shape::cuboid) with edges of these lengths.
    Cuboid(Vec3),
    /// A capsule, which may be [tapered](Shape::tapered_capsule).
    Capsule {
        /// At the bottom and at the top.
        radii: [f32; 2],
        /// With both caps.
        height: f32,
    },
    /// A cylinder, which may be [tapered](Shape::tapered_cylinder) as far as a cone.
    Cylinder {
        /// At the bottom and at the top.
        radii: [f32; 2],
        /// From end to end.
        height: f32,
    },
    /// A hull, a mesh or a heightfield, which has [triangles](Shape::triangles). Equal digests mean equal triangles.
    Triangles(Digest),
    /// [Endless ground](Shape::plane).
    Plane,
    /// [Nothing](Shape::empty).
    Empty,
}

impl Shape {
    /// Its kind and size. This costs the same for a shape of any size.
    ///
    /// ```
    /// use samestep::{Shape, ShapeView};
    ///
    /// assert_eq!(Shape::cone(0.5, 2.0)?.view(), ShapeView::Cylinder { radii: [0.5, 0.0], height: 2.0 });
    /// # Ok::<(), samestep::Error>(())
    /// ```
    pub fn view(&self) -> ShapeView {
        let triangles = || ShapeView::Triangles(self.digest());
        if let Geometry::Hull(_) | Geometry::Mesh(_) | Geometry::Heightfield(_) | Geometry::Scaled(_) = self.0 {
            return triangles();
        }
        match self.stored() {
            StoredShape::Sphere { radius } => ShapeView::Sphere(radius),
            StoredShape::Cuboid { size } => ShapeView::Cuboid(size),
            StoredShape::Capsule { radius, half_height } => {
                ShapeView::Capsule { radii: [radius; 2], height: 2.0 * (half_height + radius) }
            }
            StoredShape::TaperedCapsule { bottom_radius, top_radius, height } => {
                ShapeView::Capsule { radii: [bottom_radius, top_radius], height }
            }
            StoredShape::Cone { bottom_radius, top_radius, height } => {
                ShapeView::Cylinder { radii: [bottom_radius, top_radius], height }
            }
            StoredShape::HalfSpace => ShapeView::Plane,
            StoredShape::Empty => ShapeView::Empty,
            _ => triangles(),
        }
    }

    /// Calls `visit` with each triangle of a hull, a mesh or a heightfield, counter-clockwise as seen from its front.
    /// Other shapes have none.
    pub fn triangles(&self, mut visit: impl FnMut([Vec3; 3])) {
        if let Geometry::Hull(hull) = &self.0 {
            let polytope @ Polytope { vertices, planes, .. } = hull.polytope();
            for outline in (0..planes.len()).map(|face| polytope.outline(face)) {
                let fan = outline[1..].windows(2).map(|edge| [outline[0], edge[0], edge[1]]);
                fan.for_each(|corners| visit(corners.map(|corner| vertices[usize::from(corner)])));
            }
        } else if let Some(surface) = self.form().as_surface() {
            surface.triangles_in(&surface.bounds(), &mut |triangle| visit(surface.corners(triangle)));
        }
    }
}
