//! The plain enums that errors name, and which so come before all that can fail.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{BodyId, ColliderId, JointId};

/// What moves a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum BodyKind {
    /// Nothing but a teleport.
    Static,
    /// The velocity or the target that the game gives it. It pushes dynamic bodies, and nothing pushes it.
    Kinematic,
    /// Gravity, contacts, forces and impulses.
    Dynamic,
    /// Its [controller](crate::character). Such a body comes only from
    /// [`BodyDef::character`](crate::BodyDef::character).
    Character,
    /// Its [particles](crate::soft). Such a body comes only from [`BodyDef::soft`](crate::BodyDef::soft).
    Soft,
}

impl fmt::Display for BodyKind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Static => "static",
            Self::Kinematic => "kinematic",
            Self::Dynamic => "dynamic",
            Self::Character => "character",
            Self::Soft => "soft",
        })
    }
}

/// Names one of a joint's six degrees of freedom.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Dof {
    /// Along the axis: a slider's travel, or the stretch of a distance joint or a pulley.
    X,
    /// Along the normal: a wheel's suspension.
    Y,
    /// Along the third axis.
    Z,
    /// About the axis: a hinge's angle, a twist, or a wheel's spin.
    AboutX,
    /// About the normal: a wheel's steering.
    AboutY,
    /// About the third axis.
    AboutZ,
}

/// An object in a state.
// Files name a variant by its place, so variants are only ever appended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Subject {
    /// The tick, the id counters and the settings.
    World,
    /// A body, without its colliders.
    Body(BodyId),
    /// A collider.
    Collider(ColliderId),
    /// One of the manifolds of two colliders, counted from 0.
    Contact([ColliderId; 2], u32),
    /// The rule for a pair of bodies.
    Rule([BodyId; 2]),
    /// A sensor, and a collider that is in it.
    Overlap([ColliderId; 2]),
    /// What the last step left to be read: its events, the hook's answers and the bodies that came to rest.
    LastStep,
    /// A joint.
    Joint(JointId),
    /// What a character has beyond its body.
    Character(BodyId),
    /// What a vehicle has beyond its chassis.
    Vehicle(BodyId),
    /// The water that a body holds, or the wave that it is in.
    Water(BodyId),
    /// A soft body's particles and pins.
    SoftBody(BodyId),
}

/// A set of vector instructions. All give the same results.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SimdLevel {
    /// One lane, on any processor.
    Scalar,
    /// Sixteen lanes on narrower registers: the form that AVX-512 runs, for testing where there is none. Wasm lacks
    /// it, since it would add to every download.
    Emulated16,
    /// Four lanes on x86.
    Sse2,
    /// Eight lanes on x86.
    Avx2,
    /// Sixteen lanes on x86.
    Avx512,
    /// Four lanes on 64-bit ARM.
    Neon,
    /// Four lanes on WebAssembly built with `simd128`.
    Wasm,
}
