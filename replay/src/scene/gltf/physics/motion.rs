//! A node's `motion`, in which a mass or a moment of zero is infinite.

use samestep::math::Vec3;
use samestep::{BodyKind, Inertia, Locks};

use super::{Part, amount};
use crate::scene::error::Fault;
use crate::scene::field::Field;
use crate::scene::gltf::Warning;
use crate::scene::gltf::affine::{Affine, Triple, narrow};
use crate::scene::gltf::file::{File, rotation, triple};

#[rustfmt::skip]
const KEYS: &[&str] = &[
    "isKinematic", "mass", "centerOfMass", "inertiaDiagonal", "inertiaOrientation", "linearVelocity", "angularVelocity",
    "gravityFactor",
];
/// Stands for an infinite mass or moment that has a velocity, which a lock would take away.
const IMMENSE: f32 = 1e12;
/// Times the least moment, it stands for an infinite one. The engine keeps no wider ratio than ten times this.
const MOMENT_RATIO: f32 = 1e4;
/// Of a body that has no mass and no solid collider, in kg.
const DEFAULT_MASS: f32 = 1.0;
/// A spin under this, in rad/s, is an exporter's rounding.
const STILL: f64 = 1e-5;

pub(super) struct Motion {
    pub kind: BodyKind,
    mass: Option<f32>,
    centre: Option<Vec3>,
    inertia: Option<Inertia>,
    locks: Locks,
    gravity_scale: f32,
    velocity: Triple,
    angular_velocity: Triple,
    /// If it can turn about only one of its axes, a frame in the body with that for its x.
    pub axle: Option<Affine>,
}

impl Motion {
    pub fn read(file: &File<'_>, node: usize, field: Field<'_>) -> Result<Self, Fault> {
        let (table, node) = (file.object(field, KEYS)?, &file.nodes[node]);
        let to_body = node.pose().at([0.0; 3]).inverse();
        let mass = table.read("mass", amount)?;
        let moments: Option<[f32; 3]> = table.read("inertiaDiagonal", |moments| moments.numbers(amount))?;
        let principal = table.read("inertiaOrientation", rotation)?.unwrap_or(Affine::IDENTITY);
        let centre = table.read("centerOfMass", triple)?.map(|it| narrow(to_body.vector(node.world.vector(it))));
        let velocity = table.read("linearVelocity", triple)?.unwrap_or_default();
        let spin = table.read("angularVelocity", triple)?.unwrap_or_default();
        // The inertia that follows from an infinite mass is infinite too.
        let is_immovable = mass == Some(0.0) && moments.is_none_or(|moments| moments == [0.0; 3]);
        let is_kinematic = table.read("isKinematic", Field::flag)?.unwrap_or(false) || is_immovable;
        let mut motion = Self {
            kind: if is_kinematic { BodyKind::Kinematic } else { BodyKind::Dynamic },
            mass,
            centre,
            inertia: None,
            locks: Locks::NONE,
            gravity_scale: table.read("gravityFactor", Field::number)?.unwrap_or(1.0),
            velocity: node.axes.vector(velocity),
            // The mirror image of a spin turns the other way.
            angular_velocity: node.axes.vector(spin).map(|part| if node.axes.is_mirror() { -part } else { part }),
            axle: None,
        };
        if is_kinematic {
            if centre.is_some_and(|centre| centre.cross(narrow(spin)) != Vec3::ZERO) {
                file.warn(field, Warning::KinematicCentre);
            }
            return Ok(motion);
        }
        if mass == Some(0.0) {
            motion.mass = (velocity != [0.0; 3]).then_some(IMMENSE);
            (motion.locks.translation, motion.gravity_scale) = ([motion.mass.is_none(); 3], 0.0);
        }
        if let Some(moments) = moments {
            let axes = (to_body * node.axes.at([0.0; 3]) * principal).rigid();
            let warning = motion.set_inertia(moments, axes, principal.inverse().vector(spin));
            warning.into_iter().for_each(|warning| file.warn(field, warning));
        }
        Ok(motion)
    }

    /// The spin is about the principal axes.
    fn set_inertia(&mut self, moments: [f32; 3], axes: Affine, spin: Triple) -> Option<Warning> {
        let finite = Vec::from_iter((0..3).filter(|&axis| moments[axis] > 0.0));
        let is_held = (0..3).all(|axis| finite.contains(&axis) || spin[axis].abs() < STILL);
        let least = finite.iter().map(|&axis| moments[axis]).min_by(f32::total_cmp);
        let infinite = least.map_or(IMMENSE, |least| least * MOMENT_RATIO);
        let moments = moments.map(|moment| if moment > 0.0 { moment } else { infinite }).into();
        self.inertia = Some(Inertia { moments, rotation: axes.quat() });
        match finite[..] {
            [] if is_held => (self.inertia, self.locks.rotation) = (None, [true; 3]),
            [axis] if is_held => self.axle = Some(axes * Affine::x_to(axis)),
            [] | [_, _, _] => {}
            _ => return Some(Warning::LargeInertia),
        }
        None
    }

    pub fn apply(&self, part: Part, has_solid: bool) -> Part {
        let mut def = part.def;
        if self.kind == BodyKind::Dynamic {
            def = def.locks(self.locks).gravity_scale(self.gravity_scale);
            let mass = self.mass.or((!has_solid).then_some(DEFAULT_MASS));
            def = mass.into_iter().fold(def, |def, mass| def.mass(mass));
            def = self.centre.into_iter().fold(def, |def, centre| def.centre_of_mass(centre));
            def = self.inertia.into_iter().fold(def, |def, inertia| def.inertia(inertia));
        }
        Part { def, velocity: self.velocity, angular_velocity: self.angular_velocity, ..part }
    }
}
