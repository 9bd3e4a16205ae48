//! A world, told as its difference from one that the reader has.
//!
//! Geometry that both worlds use is only named, so the reader shares its own and builds no tree again. New geometry is a
//! patch on that which has gone, which makes an edited heightfield cost its edit. The rest is a patch between the two
//! snapshots' bytes.

use serde::{Deserialize, Serialize};

use super::message::TRANSFER;
use super::patch::Patch;
use super::patched;
use crate::geometry::StoredShape;
use crate::rollback::RollbackError;
use crate::{Digest, Shape, ShapeStore, Snapshot};

#[derive(Serialize, Deserialize)]
pub(super) struct Difference {
    /// The base's shapes that the world no longer uses, ascending.
    gone: Vec<Digest>,
    new_shapes: Patch,
    snapshot: Patch,
}

impl Difference {
    pub fn new(base: &Snapshot, world: &Snapshot) -> Self {
        let [base_bytes, world_bytes] = Snapshot::to_bytes_alike([base, world], &mut ShapeStore::default());
        let (snapshot, old, new) = (Patch::new(&base_bytes, &world_bytes), geometry(base), geometry(world));
        let (gone, added) = (only_in(&old, &new), only_in(&new, &old));
        Self { new_shapes: Patch::new(&shape_bytes(&old, &gone), &shape_bytes(&new, &added)), gone, snapshot }
    }

    pub fn apply(&self, base: &Snapshot) -> Result<Snapshot, RollbackError> {
        let mut shapes = ShapeStore::default();
        let snapshot = patched(&self.snapshot, &base.to_bytes_sharing(&mut shapes))?;
        let added = patched(&self.new_shapes, &shape_bytes(&shapes, &self.gone))?;
        for stored in TRANSFER.decode::<Vec<StoredShape>>(&added)? {
            shapes.store(&Shape::from_stored(stored)?);
        }
        Ok(Snapshot::from_bytes_sharing(&snapshot, &shapes)?)
    }

    pub fn patches(&self) -> [&Patch; 2] {
        [&self.new_shapes, &self.snapshot]
    }
}

fn geometry(world: &Snapshot) -> ShapeStore {
    let mut shapes = ShapeStore::default();
    world.bodies().flat_map(|body| body.colliders()).for_each(|collider| drop(shapes.store(collider.shape())));
    shapes
}

fn only_in(shapes: &ShapeStore, other: &ShapeStore) -> Vec<Digest> {
    shapes.iter().map(|(&digest, _)| digest).filter(|digest| other.get(digest).is_none()).collect()
}

/// Each of the chosen shapes once, however often it is named.
fn shape_bytes(shapes: &ShapeStore, chosen: &[Digest]) -> Vec<u8> {
    let chosen = shapes.iter().filter(|(digest, _)| chosen.binary_search(digest).is_ok());
    let stored: Vec<StoredShape> = chosen.map(|(_, shape)| shape.stored()).collect();
    postcard::to_stdvec(&stored).expect("shapes have known lengths")
}
