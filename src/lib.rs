//! A deterministic 3D physics engine for rollback netcode.
//!
//! Equal states and equal commands give equal bits on every platform, and saving or restoring a [`World`] copies a few
//! pointers. Units are metres, kilograms, seconds and radians, and y is up.
//!
//! ```
//! use samestep::{BodyDef, BodyKind, Shape, World};
//!
//! let mut world = World::new();
//! world.spawn(BodyDef::new(BodyKind::Static, Shape::cuboid([20.0, 1.0, 20.0])?))?;
//! let ball = world.spawn(BodyDef::new(BodyKind::Dynamic, Shape::sphere(0.5)?).position([0.0, 5.0, 0.0]))?;
//! let saved = world.save();
//! world.apply_impulse(ball, [900.0, 0.0, 0.0])?; // a prediction…
//! world.step()?;
//! world.restore(&saved); // …that turned out wrong
//! assert_eq!(world.hash(), saved.hash());
//! # Ok::<(), samestep::Error>(())
//! ```

mod body;
mod broad_phase;
pub mod character;
mod collision;
#[macro_use]
mod command;
mod digest;
mod dynamics;
mod envelope;
mod error;
mod float_mode;
mod geometry;
mod id;
pub mod inspect;
pub mod joint;
mod lanes;
mod limits;
pub mod math;
mod parallel;
mod proximity;
mod query;
pub mod ragdoll;
pub mod rollback;
mod runs;
mod selftest;
mod settings;
pub mod soft;
mod state;
mod tolerances;
pub mod vehicle;
mod vocabulary;
pub mod water;
mod world;

pub use body::{BodyDef, ColliderDef, Combine, Filter, Inertia, Locks, Material, PairTable};
pub use command::{Applied, Command};
pub use digest::Digest;
pub use dynamics::{ContactRules, Event, HookAnswer, HookedContact, Touch};
pub use error::Error;
pub use float_mode::check as check_float_mode;
pub use geometry::{HeightfieldEdit, Shape, ShapeStore, ShapeView, TriangleTag};
pub use id::{BodyId, ColliderId, JointId, Tick};
pub use parallel::Executor;
pub use query::{Hit, HitTriangle, Probe, ProbeView, Query};
pub use selftest::{SelftestError, SelftestReport, selftest, selftest_hashes};
pub use settings::Settings;
pub use state::{Body, Character, Collider, ContactPoint, ContactView, DebugLayer, DebugLine, Joint, Memory, Snapshot};
pub use state::{ObjectDifference, SoftBody, Vehicle, Wheel, WheelContact};
pub use vocabulary::{BodyKind, SimdLevel, Subject};
pub use world::{Observer, Resimulation, Stats, World};

/// Rises whenever the same commands come to give other bits. Peers compare it before a match.
pub const SIMULATION_VERSION: u32 = 5;

/// The examples in the manual are compiled and run with the others.
#[cfg(doctest)]
mod manual {
    macro_rules! pages {
        ($($name:ident = $file:literal,)*) => {$(
            #[doc = include_str!(concat!("../docs/", $file, ".md"))]
            struct $name;
        )*};
    }

    pages! {
        Bodies = "bodies",
        Characters = "characters",
        Determinism = "determinism",
        Joints = "joints",
        Maths = "maths",
        Queries = "queries",
        Ragdolls = "ragdolls",
        Shapes = "shapes",
        SoftBodies = "soft-bodies",
        Vehicles = "vehicles",
        Water = "water",
    }
}
