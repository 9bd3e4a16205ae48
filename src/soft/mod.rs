//! Soft bodies: rope, cloth, balloons and jelly.
//!
//! A soft body is a body of its own [kind](crate::BodyKind::Soft) that has been given particles. So ids, keys, names,
//! filters, sleep and queries work for it as for any other. Its position and velocity are those of its centre of mass.
//!
//! ```
//! use samestep::soft::{Pin, SoftDef};
//! use samestep::{BodyDef, World};
//!
//! let mut world = World::new();
//! let curtain = world.spawn(BodyDef::soft().mass(0.5).position([0.0, 2.0, 0.0]))?;
//! world.set_soft_body(curtain, SoftDef::cloth([2.0, 1.0], [21, 11])?)?;
//! world.pin(curtain, Vec::from_iter(0..21), Pin::World)?;
//! for _ in 0..600 {
//!     world.step()?;
//! }
//! let hem = world.soft_body(curtain)?.position(21 * 11 - 1)?;
//! assert!((hem.to_array()[1] - 1.0).abs() < 0.02);
//! # Ok::<(), samestep::Error>(())
//! ```

mod batch;
mod builders;
mod crossings;
mod definition;
mod field;
mod meeting;
mod record;
mod soft_def;
mod surface;
mod tethers;
mod view;

pub(crate) use batch::Batch;
pub(crate) use crossings::{Catch, Marks};
pub(crate) use definition::SoftDefinition;
pub(crate) use meeting::{Meeting, Plane, Touch};
pub use record::Pin;
pub(crate) use record::{Fastening, SoftRecord, Supple};
pub use soft_def::SoftDef;
pub(crate) use surface::area_vectors;
pub(crate) use tethers::Tether;
