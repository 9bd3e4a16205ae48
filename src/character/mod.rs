//! Characters: capsules that walk, climb steps, ride platforms and push things.
//!
//! A character is a body of its own [kind](crate::BodyKind::Character), so ids, keys, filters, sensors, queries and
//! events work for it as for any other. Its position is at its feet, and its up is its own y axis.
//!
//! ```
//! use samestep::character::Footing;
//! use samestep::{BodyDef, BodyKind, Shape, World};
//!
//! let mut world = World::new();
//! world.spawn(BodyDef::new(BodyKind::Static, Shape::plane()))?;
//! let hero = world.spawn(BodyDef::character(0.3, 1.8)?)?;
//! world.walk(hero, [3.0, 0.0, 0.0])?;
//! for _ in 0..60 {
//!     world.step()?;
//! }
//! assert!((world.body(hero)?.position().to_array()[0] - 3.0).abs() < 1e-4);
//! assert_eq!(world.character(hero)?.footing(), Footing::Grounded);
//! # Ok::<(), samestep::Error>(())
//! ```

// A move is worked out in `f64`, from the feet at its start, against the convex pieces of whatever is near. It reads
// the world and changes nothing: the caller writes the result.

mod capsule;
mod footing;
mod fragment;
mod mover;
mod overlap;
mod planes;
mod pushing;
mod stance;
mod stride;
mod surface;
mod surroundings;
mod walker;
mod wardrobe;

pub(crate) use mover::{Buffers, Mover};
pub(crate) use stance::{Spot, Stance};
pub use surface::{Footing, Movement, Surface};
pub(crate) use surroundings::{Neighbour, Neighbours, carried};

pub use crate::body::Controller;
