//! Joints, through the public interface. Each expected value comes from mechanics.

mod axes;
mod breaking;
mod editing;
mod holding;
mod kinds;
mod mapping;
mod ragdolls;
mod rig;
mod six_dof;
#[path = "../engine/support.rs"]
#[allow(dead_code, reason = "the engine's tests use the rest")]
mod support;
