//! Vehicles, through the public interface. Each expected value comes from geometry or mechanics.

mod drivetrain;
mod grounds;
mod limits;
mod presets;
mod rig;
mod state;
#[path = "../engine/support.rs"]
#[allow(dead_code, reason = "the engine's tests use the rest")]
mod support;
mod suspension;
mod tyres;
