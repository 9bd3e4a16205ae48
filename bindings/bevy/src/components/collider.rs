//! A shape on a body.

use std::sync::Arc;

use bevy::prelude::*;
use samestep::{Filter, Material, Shape};

use super::Born;
use crate::placement::Placement;
use crate::{Error, ToEngine};

/// A part of the nearest [`RigidBody`](crate::RigidBody) at or above its entity. `Transform`s place and scale it, and
/// editing a field edits it. Clones share their shape.
///
/// No constructor fails: a bad shape is [`Refused`](crate::Refused) when a tick comes to it.
#[derive(Component, Clone, Debug, PartialEq)]
#[require(Transform, Born)]
#[must_use]
#[non_exhaustive]
pub struct Collider {
    form: Form,
    /// In kg/m³. The default is 1,000.
    pub density: f32,
    /// Its friction, its bounce and more.
    pub material: Material,
    /// The materials from which the triangles of a mesh or heightfield choose, by their tags.
    pub triangle_materials: Vec<Material>,
    /// Which colliders it meets.
    pub filter: Filter,
    /// Whether it only reports what overlaps it.
    pub is_sensor: bool,
    /// Whether it is switched on.
    pub is_enabled: bool,
    /// Whether its contacts are shown to the [hook](crate::Physics::set_hook).
    pub is_hooked: bool,
    /// The only direction in which it pushes, if there is one.
    pub one_way: Option<Vec3>,
}

/// A shape, or why there is none. Only its clones equal it, so no comparison looks at a triangle.
#[derive(Clone, Debug)]
struct Form(Arc<Result<Shape, Error>>);

impl PartialEq for Form {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Collider {
    /// A collider of any of the engine's shapes.
    pub fn new(shape: Shape) -> Self {
        Self::of(Ok::<_, Error>(shape))
    }

    pub(crate) fn of(shape: Result<Shape, impl Into<Error>>) -> Self {
        Self {
            form: Form(Arc::new(shape.map_err(Into::into))),
            density: 1000.0,
            material: Material::default(),
            triangle_materials: Vec::new(),
            filter: Filter::default(),
            is_sensor: false,
            is_enabled: true,
            is_hooked: false,
            one_way: None,
        }
    }

    /// A ball.
    pub fn sphere(radius: f32) -> Self {
        Self::of(Shape::sphere(radius))
    }

    /// A box, from its full edge lengths, as for Bevy's `Cuboid::new`.
    pub fn cuboid(x: f32, y: f32, z: f32) -> Self {
        Self::of(Shape::cuboid([x, y, z]))
    }

    /// A capsule along y. The height includes both caps, unlike the length of Bevy's `Capsule3d`.
    pub fn capsule(radius: f32, height: f32) -> Self {
        Self::of(Shape::capsule(radius, height))
    }

    /// A cylinder along y.
    pub fn cylinder(radius: f32, height: f32) -> Self {
        Self::of(Shape::cylinder(radius, height))
    }

    /// A cone whose tip is at `height / 2` on y.
    pub fn cone(radius: f32, height: f32) -> Self {
        Self::of(Shape::cone(radius, height))
    }

    /// All that is under y = 0.
    pub fn plane() -> Self {
        Self::new(Shape::plane())
    }

    /// The convex hull of some points.
    pub fn hull(points: impl IntoIterator<Item = Vec3>) -> Self {
        Self::of(Shape::hull(points.into_iter().map(ToEngine::to_engine)))
    }

    /// Terrain from heights, row by row. See [`Shape::heightfield`].
    pub fn heightfield(cell: f32, columns: u32, heights: impl IntoIterator<Item = f32>) -> Self {
        Self::of(Shape::heightfield(cell, columns, heights))
    }

    setters! {
        /// Sets its density, in kg/m³.
        density(density: f32) => density = density;
        /// Sets all of its material.
        material(material: Material) => material = material;
        /// Sets its material's friction.
        friction(friction: f32) => material.friction = friction;
        /// Sets its material's restitution.
        restitution(restitution: f32) => material.restitution = restitution;
        /// Sets the materials of its triangles.
        triangle_materials(materials: Vec<Material>) => triangle_materials = materials;
        /// Sets which colliders it meets.
        filter(filter: Filter) => filter = filter;
        /// Sets whether it only reports what overlaps it.
        sensor(is_sensor: bool) => is_sensor = is_sensor;
        /// Sets whether it is switched on.
        enabled(is_enabled: bool) => is_enabled = is_enabled;
        /// Sets whether its contacts are shown to the hook.
        hooked(is_hooked: bool) => is_hooked = is_hooked;
        /// Sets the only direction in which it pushes.
        one_way(direction: Vec3) => one_way = Some(direction);
    }

    /// Its shape, before any scale.
    ///
    /// # Errors
    /// Whatever kept the constructor from making it.
    pub fn shape(&self) -> Result<&Shape, Error> {
        (*self.form.0).as_ref().map_err(Error::clone)
    }

    /// Takes another collider's shape, and keeps all else.
    pub fn set_shape_of(&mut self, other: &Self) {
        self.form = other.form.clone();
    }

    /// The engine's collider, at a place in its body.
    pub(crate) fn at(&self, placement: &Placement) -> Result<samestep::ColliderDef, Error> {
        let collider = samestep::ColliderDef::new(self.shape()?.scaled(placement.scale)?)
            .position(placement.position)
            .rotation(placement.rotation)
            .density(self.density)
            .material(self.material)
            .triangle_materials(self.triangle_materials.iter().copied())
            .filter(self.filter)
            .sensor(self.is_sensor)
            .enabled(self.is_enabled)
            .hooked(self.is_hooked);
        Ok(match self.one_way {
            Some(direction) => collider.one_way(direction.to_engine()),
            None => collider,
        })
    }
}

impl From<Shape> for Collider {
    fn from(shape: Shape) -> Self {
        Self::new(shape)
    }
}
