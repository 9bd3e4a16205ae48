//! The part of a body that stepping never changes, which all snapshots share.

use super::{Locks, Nature, Parts};
use crate::error::check_range;
use crate::geometry::{Geometry, MassProperties};
use crate::math::{DVec3, Matrix, Quat, Real, Symmetric, Vec3};
use crate::tolerances::EVEN_INERTIA_SHARE;
use crate::{BodyKind, Digest, Error, limits};

/// Of a character and a soft body that were given none, in kg.
const CHARACTER_MASS: f32 = 70.0;
const SOFT_MASS: f32 = 1.0;

/// A body's nature and colliders, and what follows from them. What every step reads comes first.
#[repr(C)]
pub(crate) struct Definition {
    /// The centre of mass, from the body's origin; zero unless the body is dynamic.
    pub centre: Vec3,
    pub extent: Extent,
    pub has_sensor: bool,
    /// Whether turning changes the body's axis of spin, as it does unless its three moments are equal.
    pub precesses: bool,
    pub parts: Parts,
    /// In kg; zero for a static or kinematic body. The inverses are zero unless it is dynamic.
    pub mass: f32,
    pub inverse_mass: f32,
    /// About the centre, in the body's frame.
    inverse_inertia: Symmetric<f32>,
    /// The inertia over its largest moment.
    pub inertia_shape: Symmetric<f32>,
    pub nature: Nature,
    pub digest: Digest,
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
    /// Half the thickness of the thinnest solid collider.
    pub inner_radius: f32,
}

impl Definition {
    pub fn new(nature: Nature, parts: Parts) -> Result<Self, Error> {
        let (nature, summary) = (nature.checked()?, parts.summary());
        if nature.kind == BodyKind::Soft
            && !parts.only().is_some_and(|part| matches!(part.shape.geometry(), Geometry::Empty))
        {
            return Err(Error::WrongKind { kind: nature.kind, refused: "shape or further collider" });
        }
        if matches!(nature.kind, BodyKind::Character | BodyKind::Soft) && nature.locks != Locks::NONE {
            return Err(Error::WrongKind { kind: nature.kind, refused: "locks" });
        }
        let dynamic = (nature.kind == BodyKind::Dynamic).then(|| mass_properties(&nature, summary.mass)).transpose()?;
        let centre = dynamic.map_or(Vec3::ZERO, |properties| properties.centre.narrow().flushed());
        let inertia = dynamic.map(|properties| conditioned(properties.inertia));
        let shape =
            inertia.map(|inertia| narrow(inertia.scaled(1.0 / inertia.diagonal.max_element()))).unwrap_or_default();
        let is_uneven = shape.diagonal.min_element() < 1.0 - EVEN_INERTIA_SHARE
            || shape.mixed.abs().max_element() > EVEN_INERTIA_SHARE;
        let ((swing, reach), bounds) = (parts.reach(centre, &summary), summary.bounds);
        let own_mass = match nature.kind {
            BodyKind::Character => nature.mass.unwrap_or(CHARACTER_MASS),
            BodyKind::Soft => nature.mass.unwrap_or(SOFT_MASS),
            _ => 0.0,
        };
        Ok(Self {
            centre,
            extent: Extent {
                middle: bounds.centre(),
                half: bounds.size() * 0.5,
                rounding: summary.rounding,
                swing,
                reach,
                inner_radius: summary.inner_radius,
            },
            has_sensor: summary.has_sensor,
            precesses: inertia.is_some() && is_uneven && nature.locks.rotation == [false; 3],
            mass: dynamic.map_or(own_mass, |properties| properties.mass as f32),
            inverse_mass: dynamic.map_or(0.0, |properties| (1.0 / properties.mass) as f32),
            inverse_inertia: inertia.map(|inertia| narrow(inertia.inverse())).unwrap_or_default(),
            inertia_shape: shape,
            digest: Digest::of(&(&nature, parts.next_index, &parts.digests()[..])),
            nature,
            parts,
        })
    }

    #[inline(always)]
    pub fn is_dynamic(&self) -> bool {
        self.inverse_mass > 0.0
    }

    #[inline(always)]
    pub fn is_character(&self) -> bool {
        self.nature.kind == BodyKind::Character
    }

    #[inline(always)]
    pub fn is_soft(&self) -> bool {
        self.nature.kind == BodyKind::Soft
    }

    /// Whether other bodies act on it, so that it sleeps and wakes with them.
    #[inline(always)]
    pub fn is_mover(&self) -> bool {
        self.mass > 0.0
    }

    /// From the origin to the centre of mass, in the world's orientation.
    #[inline(always)]
    pub fn centre_offset(&self, rotation: Quat) -> Vec3 {
        if self.centre == Vec3::ZERO { Vec3::ZERO } else { rotation * self.centre }
    }

    /// The acceleration that gravity gives the body.
    #[inline(always)]
    pub fn fall(&self, gravity: Vec3) -> Vec3 {
        if self.is_dynamic() {
            Locks::free(self.nature.locks.translation, gravity * self.nature.gravity_scale)
        } else {
            Vec3::ZERO
        }
    }

    /// In the body's frame, as though it had no locks.
    #[inline(always)]
    pub fn own_inverse_inertia(&self) -> Symmetric<f32> {
        self.inverse_inertia
    }

    /// In the world's frame, with nothing left of the locked axes.
    #[inline(always)]
    pub fn inverse_inertia(&self, rotation: Quat) -> Symmetric<f32> {
        let free = || self.inverse_inertia.rotated(Matrix::from_rotation(rotation));
        match self.nature.locks.rotation {
            [false, false, false] if self.precesses => free(),
            [false, false, false] => self.inverse_inertia,
            locks => locked(free(), locks),
        }
    }
}

/// The response that is left when a bearing cancels all turning about some axes: a Schur complement for each.
/// Zeroing their rows alone would make a tilted body too easy to turn about the others.
fn locked(mut response: Symmetric<f32>, locks: [bool; 3]) -> Symmetric<f32> {
    for (axis, direction) in [Vec3::X, Vec3::Y, Vec3::Z].into_iter().enumerate().filter(|&(axis, _)| locks[axis]) {
        let column = response * direction;
        let share = column * column[axis].inverse_or_zero();
        response.diagonal -= Vec3::new(column.x * share.x, column.y * share.y, column.z * share.z);
        response.mixed -= Vec3::new(column.y * share.z, column.z * share.x, column.x * share.y);
    }
    let [x, y, z] = locks;
    Symmetric {
        diagonal: Locks::free(locks, response.diagonal.max(Vec3::ZERO)),
        mixed: Locks::free([y | z, z | x, x | y], response.mixed),
    }
}

fn mass_properties(nature: &Nature, of_colliders: Option<MassProperties>) -> Result<MassProperties, Error> {
    let mut whole = of_colliders.ok_or(Error::DynamicMesh)?;
    match nature.mass.map(f64::from) {
        // With nothing to share the mass among, it turns as a ball of a metre across would.
        Some(mass) if whole.mass == 0.0 => whole = MassProperties::principal(mass, DVec3::splat(0.1 * mass)),
        Some(mass) => whole = whole.scaled(mass / whole.mass),
        None => check_range("the mass that the density gives", whole.mass, limits::MASS)?,
    }
    whole.centre = nature.centre_of_mass.map_or(whole.centre, Vec3::widen);
    if let Some(inertia) = nature.inertia {
        whole.inertia =
            Symmetric::from_diagonal(inertia.moments.widen()).rotated(Matrix::from_rotation(inertia.rotation.widen()));
    }
    Ok(whole)
}

/// A needle's moments can differ by more than an `f32` holds, and then its inverse, once turned into the world's frame,
/// is no longer positive. Raising the least moment changes no body under 300 times as long as it is thick.
fn conditioned(inertia: Symmetric<f64>) -> Symmetric<f64> {
    let (floor, inverse) = (inertia.diagonal.max_element() * 1e-5, inertia.inverse().diagonal);
    let is_sound = inverse.max_element() * floor <= 1.0 && inverse.min_element() > 0.0;
    if is_sound { inertia } else { inertia + Symmetric::from_diagonal(DVec3::splat(floor)) }
}

fn narrow(tensor: Symmetric<f64>) -> Symmetric<f32> {
    // What is left of a product of inertia that should be zero would be subnormal in the solver.
    let noise = tensor.diagonal.min_element() * 1e-9;
    let mixed = tensor.mixed.to_array().map(|element| if element.magnitude() < noise { 0.0 } else { element as f32 });
    Symmetric { diagonal: tensor.diagonal.narrow(), mixed: mixed.into() }
}
