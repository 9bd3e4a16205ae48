//! The part of a body that stepping never changes, which all snapshots share.

use super::{BodyKind, Collider, Fitting, Nature};
use crate::error::check_range;
use crate::geometry::MassProperties;
use crate::math::{Matrix, Quat, Real, Symmetric, Vec3};
use crate::{Digest, Error, Shape, limits};

/// A body's nature and colliders, and what follows from them.
pub(crate) struct Definition {
    pub nature: Nature,
    pub parts: Box<[Part]>,
    /// The centre of mass, from the body's origin; zero unless the body is dynamic.
    pub centre: Vec3,
    /// In kg; zero unless the body is dynamic, and so are the inverses.
    pub mass: f32,
    pub inverse_mass: f32,
    /// About the centre, in the body's frame.
    pub inverse_inertia: Symmetric<f32>,
    pub extent: Extent,
    pub digest: Digest,
}

/// A collider on a body.
pub(crate) struct Part {
    pub shape: Shape,
    pub fitting: Fitting,
    /// No point of the shape is further than this from its own origin.
    pub reach: f32,
    /// Whether the shape's frame is the body's.
    pub is_centred: bool,
}

/// How far a body reaches. Spheres and capsules count as their cores plus a rounding, which turning does not move.
pub(crate) struct Extent {
    /// The middle of the box round the cores, in the body's frame.
    pub middle: Vec3,
    /// Half the size of that box.
    pub half: Vec3,
    pub rounding: f32,
    /// Turning by a radian about the centre moves no surface further than this.
    pub swing: f32,
    /// No point of the body is further than this from the centre.
    pub reach: f32,
    /// Half the thickness of the thinnest collider.
    pub inner_radius: f32,
}

impl Definition {
    pub fn new(nature: Nature, colliders: &[Collider]) -> Result<Self, Error> {
        check_range("the number of colliders", colliders.len() as f64, limits::COLLIDERS)?;
        nature.mass.map(|mass| check_range("mass", mass, limits::MASS)).transpose()?;
        let parts: Box<[Part]> = colliders.iter().map(Part::new).collect::<Result<_, _>>()?;
        let properties =
            (nature.kind == BodyKind::Dynamic).then(|| mass_properties(&parts, nature.mass)).transpose()?;
        let centre = properties.map_or(Vec3::ZERO, |properties| properties.centre.narrow().flushed());
        let turning = properties.filter(|_| !nature.lock_rotation);
        let described: Vec<_> = parts.iter().map(|part| (part.shape.digest(), part.fitting)).collect();
        Ok(Self {
            nature,
            centre,
            mass: properties.map_or(0.0, |properties| properties.mass as f32),
            inverse_mass: properties.map_or(0.0, |properties| (1.0 / properties.mass) as f32),
            inverse_inertia: turning.map(|properties| inverse_inertia(properties.inertia)).unwrap_or_default(),
            extent: Extent::new(&parts, centre),
            digest: Digest::of(&(nature, described)),
            parts,
        })
    }

    #[inline(always)]
    pub fn is_dynamic(&self) -> bool {
        self.nature.kind == BodyKind::Dynamic
    }

    /// From the origin to the centre of mass, in the world's orientation.
    #[inline(always)]
    pub fn centre_offset(&self, rotation: Quat) -> Vec3 {
        if self.centre == Vec3::ZERO { Vec3::ZERO } else { rotation * self.centre }
    }
}

impl Part {
    fn new(collider: &Collider) -> Result<Self, Error> {
        let (fitting, form) = (collider.fitting.checked()?, collider.shape.form());
        Ok(Self {
            shape: collider.shape.clone(),
            fitting,
            reach: form.core_reach(Vec3::ZERO) + form.rounding(),
            is_centred: fitting.position == Vec3::ZERO && fitting.rotation == Quat::IDENTITY,
        })
    }
}

impl Extent {
    fn new(parts: &[Part], centre: Vec3) -> Self {
        let (mut min, mut max) = (Vec3::splat(f32::INFINITY), Vec3::splat(f32::NEG_INFINITY));
        let (mut rounding, mut swing, mut reach, mut inner_radius) = (0.0, 0.0, 0.0, f32::MAX);
        for Part { shape, fitting, .. } in parts {
            let (form, bounds) = (shape.form(), shape.form().bounds());
            let middle = fitting.position + fitting.rotation * ((bounds.min + bounds.max) * 0.5);
            let core = (bounds.max - bounds.min) * 0.5 - Vec3::splat(form.rounding());
            let half = Matrix::from_rotation(fitting.rotation).abs() * core;
            (min, max) = (min.min(middle - half), max.max(middle + half));

            let core_reach = form.core_reach(fitting.rotation.inverse() * (centre - fitting.position));
            rounding = form.rounding().greater(rounding);
            swing = core_reach.greater(swing);
            reach = (core_reach + form.rounding()).greater(reach);
            if form.inner_radius() > 0.0 {
                inner_radius = form.inner_radius().lesser(inner_radius);
            }
        }
        Self { middle: (min + max) * 0.5, half: (max - min) * 0.5, rounding, swing, reach, inner_radius }
    }
}

fn mass_properties(parts: &[Part], mass: Option<f32>) -> Result<MassProperties, Error> {
    let of_part = |Part { shape, fitting, .. }: &Part| {
        let properties = shape.form().mass_properties().ok_or(Error::DynamicMesh)?;
        Ok(properties.scaled(fitting.density.into()).transformed(fitting.position, fitting.rotation))
    };
    let whole = MassProperties::combined(&parts.iter().map(of_part).collect::<Result<Vec<_>, Error>>()?);
    match mass {
        Some(mass) => Ok(whole.scaled(f64::from(mass) / whole.mass)),
        None => check_range("the mass that the density gives", whole.mass, limits::MASS).map(|()| whole),
    }
}

fn inverse_inertia(inertia: Symmetric<f64>) -> Symmetric<f32> {
    // A needle's moments can differ by more than an `f32` holds, and then its inverse, once turned into the world's
    // frame, is no longer positive. Raising the least moment changes no body under 300 times as long as it is thick.
    let floor = inertia.diagonal.max_element() * 1e-5;
    let is_needle =
        inertia.inverse().diagonal.max_element() * floor > 1.0 || inertia.inverse().diagonal.min_element() <= 0.0;
    let inertia =
        if is_needle { inertia + Symmetric::from_diagonal(crate::math::DVec3::splat(floor)) } else { inertia };
    let inverse = inertia.inverse();
    // What is left of a product of inertia that should be zero would be subnormal in the solver.
    let noise = inverse.diagonal.min_element() * 1e-9;
    let mixed = inverse.mixed.to_array().map(|element| if element.abs() < noise { 0.0 } else { element as f32 });
    Symmetric { diagonal: inverse.diagonal.narrow(), mixed: mixed.into() }
}
