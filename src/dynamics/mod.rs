//! Bodies, their contacts, and the solver that moves them.

mod body_def;
mod collider;
mod contact;
mod definition;
mod event;
mod motion;
mod pair;
mod solver;

pub(crate) use body_def::Nature;
pub use body_def::{BodyDef, BodyKind};
pub use collider::Collider;
pub(crate) use collider::Fitting;
pub(crate) use contact::{Contact, ContactKey};
pub(crate) use definition::Definition;
pub use event::Event;
pub(crate) use motion::{Motion, check_position, check_rotation};
pub(crate) use pair::{Pair, Side};
pub(crate) use solver::{Link, Problem, Solver};
