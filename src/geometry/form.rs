//! The list of the kinds of shape, and what each of them must be able to say about itself.

use std::ops::Deref;
use std::sync::Arc;

use super::{Aabb, Capsule, Cuboid, Hull, MassProperties, Mesh, Sphere, StoredShape};
use crate::math::Vec3;

/// A shape in its own frame: a core, and all that is within its rounding of that core.
pub(crate) trait Form {
    /// The smallest box that holds the shape, rounding included.
    fn bounds(&self) -> Aabb;

    /// At a density of 1 kg/m³. `None` for a surface, which encloses nothing.
    fn mass_properties(&self) -> Option<MassProperties>;

    /// The radius of a ball about the centroid that fits inside. Zero for a surface.
    fn inner_radius(&self) -> f32;

    /// How far the surface stands off the core.
    fn rounding(&self) -> f32 {
        0.0
    }

    /// The greatest distance from a point to the core. For a surface it may be more.
    fn core_reach(&self, from: Vec3) -> f32;

    /// Equal for shapes that are equal bit for bit, and only for those. It costs the same for a shape of any size.
    fn digest(&self) -> [u8; 32];

    /// All that it takes to make the shape again.
    fn stored(&self) -> StoredShape;
}

/// A shape, by kind. It dereferences to its [`Form`].
#[derive(Clone, Debug)]
pub(crate) enum Geometry {
    Sphere(Sphere),
    Capsule(Capsule),
    Cuboid(Cuboid),
    Hull(Arc<Hull>),
    Mesh(Arc<Mesh>),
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
        }
    }
}
