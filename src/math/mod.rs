//! Arithmetic that gives the same bits on every platform, for the engine and for game code.
//!
//! Everything here is built from integer operations and from IEEE 754 addition, subtraction, multiplication,
//! division, square root and comparison, in a written order. [`glam`] types convert to and from these types, but take
//! no part in the arithmetic: their sums run in a different order on each instruction set.

mod angle;
mod elementary;
pub(crate) mod fingerprint;
mod fixed_point;
mod float;
mod matrix;
mod pose;
mod position;
mod quaternion;
pub(crate) mod quick;
mod random;
mod real;
mod root;
mod rotation;
mod series;
mod stick;
mod turn;
mod vector;

pub use angle::Angle;
pub use elementary::{Scalar, acos, asin, atan2, cos, exp, ln, sin, sin_cos, sqrt, tan};
pub(crate) use float::wide_atan2;
pub(crate) use matrix::{Matrix, Symmetric};
pub use pose::Pose;
pub use position::{Fixed, Position};
pub use quaternion::{Quat, Quaternion};
pub use random::{Random, Uniform};
pub(crate) use real::Real;
pub use stick::Stick;
pub(crate) use vector::DVec3;
pub use vector::{Vec3, Vector};
