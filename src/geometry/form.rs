//! The list of the kinds of shape, and what each of them must be able to say about itself.

use std::ops::Deref;
use std::sync::Arc;

use super::{
    Aabb, Capsule, Cone, Cuboid, Empty, HalfSpace, Heightfield, Hull, MassProperties, Mesh, Scaled, Sphere,
    StoredShape, Surface, TaperedCapsule, outline,
};
use crate::Digest;
use crate::error::Error;
use crate::math::Vec3;

/// A shape in its own frame: a core, and all that is within its rounding of that core.
///
/// The provided methods are those of a surface, so a solid gives its own mass, radii and outline.
pub(crate) trait Form: Sync {
    /// The smallest box that holds the shape, rounding included.
    fn bounds(&self) -> Aabb;

    /// At a density of 1 kg/m³. `None` for a surface, which encloses nothing, and for a half-space.
    fn mass_properties(&self) -> Option<MassProperties> {
        None
    }

    /// The centre of a solid's volume, and so a point well inside it. The origin, for other shapes.
    fn centroid(&self) -> Vec3 {
        Vec3::ZERO
    }

    /// The radius of a ball about the centroid that fits inside. Zero for a surface.
    fn inner_radius(&self) -> f32 {
        0.0
    }

    /// How far the surface stands off the core.
    fn rounding(&self) -> f32 {
        0.0
    }

    /// The greatest distance from a point to the core. For a surface it may be more.
    fn core_reach(&self, from: Vec3) -> f32 {
        self.bounds().reach(from)
    }

    /// The shape, if it is a bounded convex solid.
    fn as_convex(&self) -> Option<&dyn Convex> {
        None
    }

    /// The shape, if it is made of triangles.
    fn as_surface(&self) -> Option<&dyn Surface> {
        None
    }

    /// Draws the shape as lines, each from one point to another.
    fn outline(&self, line: &mut dyn FnMut(Vec3, Vec3)) {
        if let Some(surface) = self.as_surface() {
            outline::surface(surface, line);
        }
    }

    /// The memory behind the shape's pointers, whether or not another shape shares it.
    fn heap_bytes(&self) -> usize {
        0
    }

    /// Equal for shapes that are equal bit for bit, and only for those. It costs the same for a shape of any size.
    fn digest(&self) -> Digest;

    /// All that it takes to make the shape again.
    fn stored(&self) -> StoredShape;
}

/// A bounded convex solid.
pub(crate) trait Convex: Form {
    /// A point of the core that is furthest along `direction`, which may have any length.
    fn support(&self, direction: Vec3) -> Vec3;

    /// The same solid with each coordinate multiplied by that of `scale`, if that is a shape of this kind.
    fn scaled(&self, scale: Vec3) -> Result<Geometry, Error>;
}

/// A shape, by kind. It dereferences to its [`Form`].
#[derive(Clone, Debug)]
pub(crate) enum Geometry {
    Sphere(Sphere),
    Capsule(Capsule),
    Cuboid(Cuboid),
    Hull(Arc<Hull>),
    Mesh(Arc<Mesh>),
    Cone(Cone),
    TaperedCapsule(TaperedCapsule),
    HalfSpace,
    Empty,
    Heightfield(Arc<Heightfield>),
    /// A mesh or heightfield. Scaling a solid gives another of its own kind.
    Scaled(Arc<Scaled>),
}

impl Deref for Geometry {
    type Target = dyn Form;

    #[inline]
    fn deref(&self) -> &Self::Target {
        match self {
            Self::Sphere(sphere) => sphere,
            Self::Capsule(capsule) => capsule,
            Self::Cuboid(cuboid) => cuboid,
            Self::Hull(hull) => &**hull,
            Self::Mesh(mesh) => &**mesh,
            Self::Cone(cone) => cone,
            Self::TaperedCapsule(capsule) => capsule,
            Self::HalfSpace => &HalfSpace,
            Self::Empty => &Empty,
            Self::Heightfield(field) => &**field,
            Self::Scaled(scaled) => &**scaled,
        }
    }
}
