//! A shape on a body, with its place, its material and its filter.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Filter, Material, check_rotation};
use crate::error::{check_direction, check_range, check_vector};
use crate::math::{Quat, Vec3};
use crate::{Error, Shape, limits};

/// A [`Shape`] with a material and a place on its body. Its numbers are checked when a body is given it.
///
/// ```
/// use samestep::{ColliderDef, Shape};
///
/// let rubber_tip = ColliderDef::new(Shape::sphere(0.1)?).position([0.0, 1.0, 0.0]).friction(1.2).restitution(0.8);
/// let hitbox = ColliderDef::new(Shape::cuboid([0.5, 0.2, 0.2])?).sensor(true).density(0.0).user_data(3);
/// # Ok::<(), samestep::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct ColliderDef {
    pub(crate) shape: Shape,
    pub(crate) fitting: Fitting,
}

/// All of a collider but its shape.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[repr(C)]
pub(crate) struct Fitting {
    pub is_enabled: bool,
    pub is_sensor: bool,
    pub is_hooked: bool,
    pub filter: Filter,
    pub material: Material,
    /// For a surface's triangles, by their tags.
    pub palette: Option<Arc<[Material]>>,
    /// The unit direction in the collider's frame in which it pushes, if it pushes only one way.
    pub one_way: Option<Vec3>,
    pub position: Vec3,
    pub rotation: Quat,
    pub density: f32,
    pub user_data: u64,
}

impl ColliderDef {
    /// A solid collider at its body's origin, as dense as water, with the default [`Material`] and [`Filter`].
    pub fn new(shape: Shape) -> Self {
        let fitting = Fitting {
            is_enabled: true,
            is_sensor: false,
            is_hooked: false,
            filter: Filter::default(),
            material: Material::default(),
            palette: None,
            one_way: None,
            position: Vec3::ZERO,
            rotation: Quat::IDENTITY,
            density: 1000.0,
            user_data: 0,
        };
        Self { shape, fitting }
    }

    fn with(mut self, change: impl FnOnce(&mut Fitting)) -> Self {
        change(&mut self.fitting);
        self
    }

    /// Replaces the shape.
    pub fn shape(self, shape: Shape) -> Self {
        Self { shape, ..self }
    }

    /// Where the shape's origin is in the body, in metres.
    pub fn position(self, position: impl Into<Vec3>) -> Self {
        self.with(|fitting| fitting.position = position.into())
    }

    /// How the shape is turned in the body.
    pub fn rotation(self, rotation: impl Into<Quat>) -> Self {
        self.with(|fitting| fitting.rotation = rotation.into())
    }

    /// In kg/m³. It counts for a sensor and for a collider that is switched off too, so give a hitbox 0.
    pub fn density(self, density: f32) -> Self {
        self.with(|fitting| fitting.density = density)
    }

    /// Replaces the whole material.
    pub fn material(self, material: Material) -> Self {
        self.with(|fitting| fitting.material = material)
    }

    /// The [friction](Material::friction) of its material.
    pub fn friction(self, friction: f32) -> Self {
        self.with(|fitting| fitting.material.friction = friction)
    }

    /// The [restitution](Material::restitution) of its material.
    pub fn restitution(self, restitution: f32) -> Self {
        self.with(|fitting| fitting.material.restitution = restitution)
    }

    /// The materials of a mesh's or heightfield's triangles, by the index in each one's tag. A triangle whose index
    /// is past the end has the collider's own material.
    pub fn triangle_materials(self, materials: impl IntoIterator<Item = Material>) -> Self {
        self.with(|fitting| {
            fitting.palette = Some(materials.into_iter().collect::<Arc<[_]>>()).filter(|all| !all.is_empty())
        })
    }

    /// Which colliders it meets.
    pub fn filter(self, filter: Filter) -> Self {
        self.with(|fitting| fitting.filter = filter)
    }

    /// Whether it only reports what enters and leaves it, and pushes nothing.
    pub fn sensor(self, is_sensor: bool) -> Self {
        self.with(|fitting| fitting.is_sensor = is_sensor)
    }

    /// Whether it is switched on. Contacts, sensors and queries pass by one that is not.
    pub fn enabled(self, is_enabled: bool) -> Self {
        self.with(|fitting| fitting.is_enabled = is_enabled)
    }

    /// Makes it push only within 60° of `direction`, in its own frame. A body that comes from any other side passes
    /// through, as through a platform that is jumped onto from below.
    pub fn one_way(self, direction: impl Into<Vec3>) -> Self {
        self.with(|fitting| fitting.one_way = Some(direction.into()))
    }

    /// Whether its contacts are shown to the hook of [`World::step_with`](crate::World::step_with).
    pub fn hooked(self, is_hooked: bool) -> Self {
        self.with(|fitting| fitting.is_hooked = is_hooked)
    }

    /// A number of the game's own. It is part of the state, so peers must agree on it.
    pub fn user_data(self, user_data: u64) -> Self {
        self.with(|fitting| fitting.user_data = user_data)
    }
}

impl From<Shape> for ColliderDef {
    fn from(shape: Shape) -> Self {
        Self::new(shape)
    }
}

impl Fitting {
    /// The fitting as the state holds it, if it is within the limits.
    pub fn checked(self) -> Result<Self, Error> {
        check_vector("a collider's position", self.position, limits::COLLIDER_OFFSET)?;
        if self.density != 0.0 {
            check_range("density", self.density, limits::DENSITY)?;
        }
        self.filter.check()?;
        let palette = self.palette.as_deref().map(|materials| {
            check_range("the number of materials", materials.len() as f64, limits::MATERIALS)?;
            materials.iter().map(|material| material.checked()).collect::<Result<_, _>>()
        });
        Ok(Self {
            position: self.position.flushed(),
            rotation: check_rotation(self.rotation)?,
            material: self.material.checked()?,
            palette: palette.transpose()?,
            one_way: self.one_way.map(|direction| check_direction("the length of one_way", direction)).transpose()?,
            ..self
        })
    }

    /// The material of the triangles whose tags have this index. A convex shape's index is 0.
    #[inline]
    pub fn material_of(&self, index: u16) -> &Material {
        self.palette.as_deref().and_then(|palette| palette.get(usize::from(index))).unwrap_or(&self.material)
    }
}
