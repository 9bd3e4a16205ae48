//! Characters, through the public interface. Each expected value comes from geometry or mechanics.

mod bodies;
mod commands;
mod crowd;
mod each_other;
mod ground;
mod overlap;
mod riding;
mod rig;
mod state;
#[path = "../engine/support.rs"]
#[allow(dead_code, reason = "the engine's tests use the rest")]
mod support;
mod walker;
mod walls;
