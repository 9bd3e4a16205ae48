//! A function for each of the engine's commands, named after it. A test finds a command that has none.

mod bodies;
mod characters;
mod colliders;
mod forces;
mod joints;
mod media;
mod vehicles;
