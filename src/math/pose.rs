//! A position and a rotation.

use super::{Position, Quat};

/// Where a body is, and how it is turned.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pose {
    /// Of the body's origin.
    pub position: Position,
    /// Of unit length.
    pub rotation: Quat,
}
