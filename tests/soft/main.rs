//! Soft bodies, through the public interface. Each expected value comes from geometry or mechanics.

mod blows;
mod contacts;
mod limits;
mod materials;
mod pins;
mod rig;
mod state;
#[path = "../engine/support.rs"]
#[allow(dead_code, reason = "the engine's tests use the rest")]
mod support;
