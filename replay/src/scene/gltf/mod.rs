//! glTF 2.0 files, with the physics of `KHR_physics_rigid_bodies` and `KHR_implicit_shapes`.
//!
//! A [`Scene`](crate::Scene) plays such a file as it plays any other. A [`Model`] puts it into a game's own world.
//!
//! One file gives one hash on every platform. So the JSON is read by the exact parser of scene files and transforms are
//! multiplied here, in a written order: in the `gltf` crate, another crate's cargo features decide how numbers round.

mod affine;
mod file;
mod geometry;
mod instance;
mod model;
mod physics;
mod problem;

use std::path::Path;

pub(super) use self::geometry::read_mesh;
pub use self::instance::{Instance, Placement};
pub use self::model::Model;
pub use self::problem::{Problem, Warning};

pub(super) fn has_extension(path: &Path) -> bool {
    path.extension().is_some_and(|found| ["gltf", "glb"].iter().any(|known| found.eq_ignore_ascii_case(known)))
}
