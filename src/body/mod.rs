//! What a body is: its nature, its colliders and their materials, and its motion.

mod body_def;
mod collider;
mod controller;
mod definition;
mod filter;
mod gyroscope;
mod material;
mod motion;
mod nature;
mod part;
mod parts;
mod path;

pub use body_def::BodyDef;
pub use collider::ColliderDef;
pub(crate) use collider::Fitting;
pub use controller::Controller;
pub(crate) use controller::Size;
pub(crate) use definition::Definition;
pub use filter::{Filter, PairTable};
pub(crate) use gyroscope::{precess, wobble};
pub use material::{Combine, Material};
pub(crate) use motion::{Glide, Motion, capped, check_position, check_rotation, within_world};
pub(crate) use nature::Nature;
pub use nature::{Inertia, Locks};
pub(crate) use part::Part;
pub(crate) use parts::Parts;
pub(crate) use path::{Path, Traveller};
