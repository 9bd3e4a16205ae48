//! The C interface. `docs/c.md` is its manual, and `include/samestep.h` is made from these files by `tests/header`.
//!
//! All that trusts the caller is in [`boundary`]. The other modules are safe code, whose doc comments are written for
//! the header.
//!
//! The interface only grows. A function, a constant and a struct without a `size` never change. A struct with a `size`
//! gains fields at its end, from its old `size_of` on and so never in its padding, with defaults that act as before.

#![expect(unsafe_code, reason = "the lint counts `no_mangle`; a test keeps unsafe blocks within `boundary`")]
#![allow(missing_debug_implementations, reason = "no Rust program uses these types")]

#[macro_use]
mod boundary;

mod bodies;
mod colliders;
mod commands;
mod hook;
mod joints;
mod library;
mod materials;
mod maths;
mod queries;
mod ragdolls;
mod read;
mod replay;
mod rollback;
mod shapes;
mod snapshots;
mod soft;
mod status;
mod values;
mod vehicles;
mod world;

/// What nearly every module needs.
mod prelude {
    pub use crate::boundary::*;
    pub use crate::read::{View, inspect};
    pub use crate::status::{Failure, Outcome, SstStatus};
    pub use crate::values::*;
    pub use crate::world::{SstWorld, edit};
}
