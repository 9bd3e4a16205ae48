//! A collider that a body has been given, with what follows from it.

use super::{ColliderDef, Fitting};
use crate::broad_phase::Bounds;
use crate::geometry::{Aabb, MassProperties};
use crate::math::{DVec3, Matrix, Position, Quat, Vec3};
use crate::proximity::Placed;
use crate::{Error, Shape};

#[derive(Clone)]
#[repr(C)]
pub(crate) struct Part {
    /// The part of the collider's id that tells it from the body's others.
    pub index: u32,
    /// No point of the shape is further than this from its own origin.
    pub reach: f32,
    /// Half the shape's thickness; zero for a surface.
    pub inner_radius: f32,
    /// Whether the shape's frame is the body's.
    is_centred: bool,
    /// Whether its contacts need nothing but a friction and a restitution.
    pub is_plain: bool,
    pub shape: Shape,
    pub fitting: Fitting,
}

impl Part {
    pub fn new(index: u32, collider: ColliderDef) -> Result<Self, Error> {
        let (fitting, form) = (collider.fitting.checked()?, collider.shape.form());
        let materials = fitting.palette.iter().flat_map(|palette| palette.iter()).chain([&fitting.material]);
        Ok(Self {
            index,
            reach: form.core_reach(Vec3::ZERO) + form.rounding(),
            inner_radius: form.inner_radius(),
            is_centred: fitting.position == Vec3::ZERO && fitting.rotation == Quat::IDENTITY,
            is_plain: materials.into_iter().all(|material| material.is_plain())
                && !fitting.is_hooked
                && fitting.one_way.is_none(),
            shape: collider.shape,
            fitting,
        })
    }

    pub fn to_def(&self) -> ColliderDef {
        ColliderDef { shape: self.shape.clone(), fitting: self.fitting.clone() }
    }

    #[inline(always)]
    pub fn is_solid(&self) -> bool {
        self.fitting.is_enabled && !self.fitting.is_sensor
    }

    /// Whether the two push each other.
    #[inline(always)]
    pub fn collides_with(&self, other: &Self) -> bool {
        self.is_solid() && other.is_solid() && self.fitting.filter.meets(&other.fitting.filter)
    }

    /// The shape, for a body that is turned by `rotation` and has its origin at `origin`.
    #[inline(always)]
    pub fn placed(&self, origin: DVec3, rotation: Quat) -> Placed<'_> {
        let (position, rotation) = if self.is_centred {
            (origin, rotation)
        } else {
            (origin + rotation.widen() * self.fitting.position.widen(), rotation * self.fitting.rotation)
        };
        Placed { geometry: self.shape.geometry(), position, rotation, reach: self.reach }
    }

    /// The box round the shape's core, in the body's frame.
    pub(super) fn core_box(&self) -> Aabb {
        let (bounds, rounding) = (self.shape.form().bounds(), Vec3::splat(self.shape.form().rounding()));
        self.in_body(&Aabb { min: bounds.min + rounding, max: bounds.max - rounding })
    }

    /// The box in the body's frame round one in the shape's.
    pub fn in_body(&self, bounds: &Aabb) -> Aabb {
        let middle = self.fitting.position + self.fitting.rotation * bounds.centre();
        let half = Matrix::from_rotation(self.fitting.rotation).abs() * (bounds.size() * 0.5);
        Aabb { min: middle - half, max: middle + half }
    }

    /// The box round the whole shape, in the body's frame.
    pub fn whole_box(&self) -> Aabb {
        self.in_body(&self.shape.form().bounds())
    }

    /// The same, as if the body were at the world's origin.
    pub(super) fn local_bounds(&self) -> Bounds {
        let bounds = self.whole_box();
        Bounds::new(Position::ORIGIN, bounds.min, bounds.max)
    }

    /// In the body's frame. A shape that has no inside has none.
    pub(super) fn mass_properties(&self) -> Option<MassProperties> {
        let Fitting { density, position, rotation, .. } = self.fitting;
        Some(self.shape.form().mass_properties()?.scaled(density.into()).transformed(position, rotation))
    }
}
