//! Joints: what they are, and the parts from which they are described.
//!
//! A joint has a *frame* on each of its two bodies, and governs the second frame as the first sees it. The frames' x
//! is the joint's axis. Add one with [`World::add_joint`](crate::World::add_joint).
//!
//! ```
//! use samestep::joint::{Axis, Hinge, JointDef, Motor};
//! use samestep::{BodyDef, BodyKind, Shape, World};
//!
//! let mut world = World::new();
//! let door = world.spawn(BodyDef::new(BodyKind::Dynamic, Shape::cuboid([1.0, 2.0, 0.05])?))?;
//! let opening = Axis::FREE.limits(0.0..=1.5).motor(Motor::velocity(2.0, 500.0));
//! let hinge = JointDef::to_world(Hinge::new(opening), door).anchor([-0.5, 0.0, 0.0]).axis([0.0, 1.0, 0.0]);
//! let hinge = world.add_joint(hinge)?;
//! for _ in 0..120 {
//!     world.step()?;
//! }
//! assert!((world.joint(hinge)?.angle() - 1.5).abs() < 1e-3);
//! # Ok::<(), samestep::Error>(())
//! ```

mod axis;
mod definition;
mod freedoms;
mod impulses;
mod joint_def;
mod kinds;
mod measure;
mod mount;
mod recipe;
mod spring;
mod strain;

pub use crate::vocabulary::Dof;
pub use axis::{Axis, Limits, Motor};
pub(crate) use definition::{JointDefinition, JointNature};
pub(crate) use joint_def::orientation;
pub use joint_def::{Frame, JointDef};
pub use kinds::*;
pub(crate) use measure::{Gradient, Measure, Pose};
pub(crate) use mount::{End, Mount};
pub(crate) use recipe::{Law, Layout, MAX_AXES, MAX_IMPULSES, Terms};
pub use spring::{Drive, Spring};
pub(crate) use strain::Strain;
