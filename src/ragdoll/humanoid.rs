//! A ready human figure. Its shares of mass are Dempster's, as Winter gives them in *Biomechanics and Motor Control of
//! Human Movement*.

use super::bone::capsule_between;
use super::{Bone, Ragdoll};
use crate::error::check_range;
use crate::joint::{Axis, ConeTwist, Hinge};
use crate::math::{Quat, Vec3};
use crate::{ColliderDef, Error, Shape, limits};

/// The figure that the numbers below describe, in metres and kilograms.
const HEIGHT: f32 = 1.75;
const MASS: f32 = 70.0;
/// The share of a joint's torque that it takes to move it when it is limp. Without it a head lolls for a minute.
const FRICTION_SHARE: f32 = 0.01;

/// A part of the trunk or of the left side.
struct Part {
    name: &'static str,
    parent: &'static str,
    pivot: [f32; 3],
    solid: Solid,
    /// In hundredths of the whole.
    mass: f32,
    /// In N·m.
    torque: f32,
    joint: Joint,
}

enum Solid {
    /// Its tips and its radius.
    Capsule([f32; 3], [f32; 3], f32),
    /// Its centre and its size.
    Box([f32; 3], [f32; 3]),
}

enum Joint {
    /// The axis, and how far it bends from straight.
    Hinge(Vec3, f32),
    /// The axis; how far it swings across and fore and aft; how far the cone leans forwards; and its twist each way.
    Cone(Vec3, [f32; 2], f32, f32),
}

const DOWN: Vec3 = Vec3::new(0.0, -1.0, 0.0);

#[rustfmt::skip]
const TRUNK: [Part; 4] = [
    Part { name: "pelvis", parent: "", pivot: [0.0, 0.98, 0.0], mass: 14.2, torque: 0.0,
        solid: Solid::Capsule([-0.16, 0.97, 0.0], [0.16, 0.97, 0.0], 0.1), joint: Joint::Hinge(Vec3::X, 0.0) },
    Part { name: "belly", parent: "pelvis", pivot: [0.0, 1.06, 0.0], mass: 13.9, torque: 400.0,
        solid: Solid::Capsule([-0.15, 1.15, 0.0], [0.15, 1.15, 0.0], 0.1),
        joint: Joint::Cone(Vec3::Y, [0.35, 0.5], 0.2, 0.3) },
    Part { name: "chest", parent: "belly", pivot: [0.0, 1.24, 0.0], mass: 21.6, torque: 300.0,
        solid: Solid::Capsule([-0.175, 1.37, 0.0], [0.175, 1.37, 0.0], 0.115),
        joint: Joint::Cone(Vec3::Y, [0.3, 0.4], 0.1, 0.4) },
    Part { name: "head", parent: "chest", pivot: [0.0, 1.5, 0.0], mass: 8.1, torque: 50.0,
        solid: Solid::Capsule([0.0, 1.52, 0.0], [0.0, 1.75, 0.0], 0.095),
        joint: Joint::Cone(Vec3::Y, [0.6, 0.8], 0.0, 1.1) },
];

#[rustfmt::skip]
const SIDE: [Part; 5] = [
    Part { name: "upper_arm", parent: "chest", pivot: [0.19, 1.43, 0.0], mass: 2.8, torque: 100.0,
        solid: Solid::Capsule([0.19, 1.43, 0.0], [0.48, 1.43, 0.0], 0.045),
        joint: Joint::Cone(Vec3::X, [1.65, 1.35], 0.5, 1.2) },
    Part { name: "forearm", parent: "upper_arm", pivot: [0.48, 1.43, 0.0], mass: 2.2, torque: 70.0,
        solid: Solid::Capsule([0.47, 1.43, 0.0], [0.87, 1.43, 0.0], 0.04), joint: Joint::Hinge(DOWN, 2.5) },
    Part { name: "thigh", parent: "pelvis", pivot: [0.09, 0.92, 0.0], mass: 10.0, torque: 300.0,
        solid: Solid::Capsule([0.09, 0.91, 0.0], [0.09, 0.48, 0.0], 0.07),
        joint: Joint::Cone(DOWN, [0.8, 1.2], 0.75, 0.6) },
    Part { name: "shin", parent: "thigh", pivot: [0.09, 0.49, 0.0], mass: 4.65, torque: 250.0,
        solid: Solid::Capsule([0.09, 0.5, 0.0], [0.09, 0.08, 0.0], 0.05), joint: Joint::Hinge(Vec3::X, 2.4) },
    Part { name: "foot", parent: "shin", pivot: [0.09, 0.08, 0.0], mass: 1.45, torque: 150.0,
        solid: Solid::Box([0.09, 0.035, 0.05], [0.09, 0.07, 0.25]), joint: Joint::Cone(DOWN, [0.35, 0.6], -0.2, 0.3) },
];

impl Ragdoll {
    /// A human figure of this height in metres and mass in kg. See [`Bone::humanoid`].
    ///
    /// # Errors
    /// [`Error::OutOfRange`] unless the height is from 0.1 to 100 m and the mass is within a body's limits.
    pub fn humanoid(height: f32, mass: f32) -> Result<Self, Error> {
        Self::new(Bone::humanoid(height, mass)?, mass)
    }
}

impl Bone {
    /// The 14 bones of a [humanoid](Ragdoll::humanoid), for a game that wants to change them or add to them.
    ///
    /// It stands on the origin with its arms out, faces +z, and has its left towards +x, as glTF's figures do. They are
    /// `pelvis`, `belly`, `chest` and `head`; then `left_` with `upper_arm`, `forearm`, `thigh`, `shin` and `foot`; and
    /// then `right_` with the same.
    ///
    /// # Errors
    /// As for [`Ragdoll::humanoid`].
    pub fn humanoid(height: f32, mass: f32) -> Result<Vec<Self>, Error> {
        check_range("height", height, limits::HUMANOID_HEIGHT)?;
        check_range("mass", mass, limits::MASS)?;
        let sides = [(&TRUNK[..], "", 1.0), (&SIDE, "left_", 1.0), (&SIDE, "right_", -1.0)];
        let parts = sides.into_iter().flat_map(|(parts, prefix, x)| parts.iter().map(move |part| (part, prefix, x)));
        parts.map(|(part, prefix, x)| part.bone(prefix, x, height / HEIGHT, mass / MASS)).collect()
    }
}

impl Part {
    /// `x` is -1 for a mirror image. `size` and `weight` are shares of the described figure's.
    fn bone(&self, prefix: &str, x: f32, size: f32, weight: f32) -> Result<Bone, Error> {
        let mirror = |vector: Vec3| Vec3::new(vector.x * x, vector.y, vector.z);
        let place = |point: [f32; 3]| mirror(point.into()) * size;
        let collider = match self.solid {
            Solid::Capsule(from, to, radius) => capsule_between(place(from), place(to), radius * size)?,
            Solid::Box(centre, sides) => {
                ColliderDef::new(Shape::cuboid(Vec3::from(sides) * size)?).position(place(centre))
            }
        };
        let bone = Bone::new(format!("{prefix}{}", self.name), place(self.pivot), collider).mass(self.mass);
        if self.parent.is_empty() {
            return Ok(bone);
        }
        let parent_prefix = if TRUNK.iter().any(|part| part.name == self.parent) { "" } else { prefix };
        let torque = self.torque * size * weight;
        let (bone, friction) =
            (bone.parent(format!("{parent_prefix}{}", self.parent)).torque(torque), torque * FRICTION_SHARE);
        Ok(match self.joint {
            // An axis of turning is reversed in a mirror.
            Joint::Hinge(axis, bend) => {
                bone.joint(Hinge::new(Axis::FREE.limits(0.0..=bend).friction(friction))).axis(mirror(axis) * x)
            }
            Joint::Cone(axis, [across, fore_and_aft], lean, twist) => {
                let centre = Quat::from_axis_angle(Vec3::Z, lean) * Vec3::X;
                let cone = ConeTwist::new(across, fore_and_aft).centre(centre).twist(-twist..=twist);
                bone.joint(cone.friction(friction)).axis(mirror(axis)).normal(Vec3::Z)
            }
        })
    }
}
