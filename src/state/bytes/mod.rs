//! Snapshots as bytes, which are the same on every platform. `docs/formats.md` gives the layout.

mod attachments;
mod frames;
mod joints;
mod read;
mod write;

use serde::{Deserialize, Serialize};

use super::Snapshot;
use crate::body::{Fitting, Motion, Nature};
use crate::dynamics::Contact;
use crate::{Error, ShapeStore, float_mode};

/// A body whose colliders name their shapes by a place in the shapes' section.
#[derive(Serialize, Deserialize)]
struct StoredBody {
    nature: Nature,
    /// The index, the shape and the rest of each.
    colliders: Vec<(u32, u32, Fitting)>,
    next_collider: u32,
    motion: Motion,
}

#[derive(Serialize, Deserialize)]
struct StoredGroup {
    members: Vec<StoredBody>,
    contacts: Vec<Contact>,
}

impl Snapshot {
    /// The whole state, geometry included, with its format version, simulation version and checksum.
    pub fn to_bytes(&self) -> Vec<u8> {
        write::write(self, None)
    }

    /// As [`Self::to_bytes`], but hulls, meshes and heightfields go to `shapes`, and the bytes only name them.
    pub fn to_bytes_sharing(&self, shapes: &mut ShapeStore) -> Vec<u8> {
        write::write(self, Some(shapes))
    }

    /// As [`Self::to_bytes_sharing`] for each, but the second lists the first's shapes before its own. A body that has
    /// not changed then has equal bytes in both.
    pub(crate) fn to_bytes_alike(states: [&Self; 2], shapes: &mut ShapeStore) -> [Vec<u8>; 2] {
        write::write_alike(states, shapes)
    }

    /// Reads what [`Self::to_bytes`] wrote, on any platform. The bytes need not be trusted.
    ///
    /// A snapshot from another [simulation version](crate::SIMULATION_VERSION) loads and steps, but not to the bits
    /// that the other version would give.
    ///
    /// # Errors
    /// [`Error::Foreign`], [`Error::Newer`] or [`Error::Damaged`], or whatever error a command
    /// would get for a value that is out of its limits.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Self::from_bytes_sharing(bytes, &ShapeStore::default())
    }

    /// The [simulation version](crate::SIMULATION_VERSION) of the build that wrote a snapshot's bytes.
    ///
    /// # Errors
    /// [`Error::Foreign`], [`Error::Newer`] or [`Error::Damaged`].
    pub fn simulation_version_of(bytes: &[u8]) -> Result<u32, Error> {
        Ok(frames::SNAPSHOT.open(bytes)?.simulation_version)
    }

    /// Reads what [`Self::to_bytes_sharing`] wrote.
    ///
    /// # Errors
    /// As for [`Self::from_bytes`], and [`Error::MissingShape`].
    pub fn from_bytes_sharing(bytes: &[u8], shapes: &ShapeStore) -> Result<Self, Error> {
        float_mode::check()?;
        read::read(bytes, shapes)
    }
}
