//! Deterministic 3D physics for Bevy, on the [`samestep`] engine, alone or under `bevy_ggrs`.
//!
//! Components say what bodies there are. Each tick brings the engine's world in line with them, steps it, and writes
//! the result back. The project's `docs/bevy.md` is the manual.
//!
//! ```
//! use bevy::prelude::*;
//! use bevy_samestep::prelude::*;
//!
//! fn level(mut commands: Commands) {
//!     commands.spawn((RigidBody::STATIC, Collider::plane()));
//!     commands.spawn((RigidBody::DYNAMIC, Collider::sphere(0.5), Transform::from_xyz(0.0, 5.0, 0.0)));
//! }
//!
//! App::new().add_plugins((MinimalPlugins, SamestepPlugin::default())).add_systems(Startup, level).update();
//! ```

#![allow(clippy::type_complexity, reason = "a query's type is its meaning")]

mod components;
mod convert;
mod error;
mod events;
#[cfg(feature = "ggrs")]
mod ggrs;
#[cfg(feature = "gizmos")]
mod gizmos;
mod inputs;
mod interpolation;
mod kept;
#[cfg(feature = "mesh")]
mod mesh;
mod outputs;
mod physics;
mod placed;
mod placement;
mod plugin;
mod query;
mod refusal;
mod sync;
mod threads;

pub use components::{
    Character, CharacterInput, CharacterState, Collider, Force, Joint, Key, RigidBody, Vehicle, VehicleControls,
    VehicleState, Velocity, Wheel,
};
pub use convert::{ToBevy, ToEngine};
pub use error::Error;
pub use events::{
    ContactBegan, ContactEnded, FellAsleep, Frozen, Impact, JointBroke, Part, SensorEntered, SensorExited, Woke,
};
#[cfg(feature = "ggrs")]
pub use ggrs::SamestepGgrsPlugin;
#[cfg(feature = "gizmos")]
pub use gizmos::{PhysicsGizmos, SamestepGizmosPlugin};
pub use interpolation::Interpolation;
#[cfg(feature = "mesh")]
pub use mesh::ColliderFromMesh;
pub use physics::Physics;
pub use plugin::{SamestepPlugin, SamestepSystems};
pub use query::{Hit, Search, SpatialQuery};
pub use refusal::Refused;
pub use samestep;

/// What most games use. None of its names is in Bevy's prelude.
pub mod prelude {
    #[cfg(feature = "mesh")]
    pub use crate::ColliderFromMesh;
    #[cfg(feature = "ggrs")]
    pub use crate::SamestepGgrsPlugin;
    pub use crate::{
        Character, CharacterInput, CharacterState, Collider, ContactBegan, ContactEnded, FellAsleep, Force, Frozen,
        Impact, Interpolation, Joint, JointBroke, Key, Physics, Refused, RigidBody, SamestepPlugin, SamestepSystems,
        SensorEntered, SensorExited, SpatialQuery, ToBevy, ToEngine, Vehicle, VehicleControls, VehicleState, Velocity,
        Wheel, Woke, samestep,
    };
    #[cfg(feature = "gizmos")]
    pub use crate::{PhysicsGizmos, SamestepGizmosPlugin};
}

#[cfg(all(doctest, feature = "ggrs", feature = "gizmos", feature = "mesh"))]
#[doc = include_str!("../../../docs/bevy.md")]
struct Manual;
