//! What the fuzzers share: their first inputs, and the oracles of the engine's own tests.

#[path = "../../tests/rollback/brawl.rs"]
pub mod brawl;
pub mod proving_ground;
#[path = "../../tests/engine/script/mod.rs"]
pub mod script;
pub mod seeds;
#[path = "../../tests/engine/support.rs"]
pub mod support;
