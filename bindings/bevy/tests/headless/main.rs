//! The plugin in apps that have no window. They are one program, since linking Bevy takes longer than any of them.

#![allow(clippy::type_complexity, reason = "a query's type is its meaning")]

mod bodies;
mod characters;
mod colliders;
mod events;
#[cfg(feature = "gizmos")]
mod gizmos;
#[cfg(feature = "ggrs")]
mod hierarchies;
mod joints;
#[cfg(feature = "mesh")]
mod meshes;
mod order;
#[cfg(feature = "ggrs")]
mod peers;
mod queries;
mod refusals;
#[cfg(feature = "ggrs")]
mod rollback;
mod support;
mod transforms;
mod vehicles;
