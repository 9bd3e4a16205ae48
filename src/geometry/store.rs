//! Geometry that many snapshots and commands name by its digest, so that a file holds it once.

use std::collections::BTreeMap;

use super::{Shape, StoredShape};
use crate::{Digest, Error};

/// Hulls, meshes and heightfields, by their digests. Writing bytes adds to it, and reading them looks in it.
///
/// ```
/// use samestep::{BodyDef, BodyKind, Shape, ShapeStore, Snapshot, World};
///
/// let mut world = World::new();
/// world.spawn(BodyDef::new(BodyKind::Static, Shape::heightfield(1.0, 65, [0.0; 65 * 65])?))?;
///
/// let mut shapes = ShapeStore::default();
/// let bytes = world.state().to_bytes_sharing(&mut shapes);
/// assert!(bytes.len() < 500 && shapes.iter().count() == 1);
/// assert_eq!(Snapshot::from_bytes_sharing(&bytes, &shapes)?.hash(), world.hash());
/// # Ok::<(), samestep::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct ShapeStore(BTreeMap<Digest, Shape>);

impl ShapeStore {
    /// Files a shape under the digest that [`Self::iter`] gave for it.
    pub fn insert(&mut self, digest: Digest, shape: Shape) {
        self.0.insert(digest, shape);
    }

    /// The shape that is filed under a digest.
    pub fn get(&self, digest: &Digest) -> Option<&Shape> {
        self.0.get(digest)
    }

    /// Every shape, in the order of their digests.
    pub fn iter(&self) -> impl Iterator<Item = (&Digest, &Shape)> {
        self.0.iter()
    }

    /// A shape's digest, or the shape itself if that is only a few numbers.
    pub(crate) fn store(&mut self, shape: &Shape) -> StoredShape {
        if shape.form().heap_bytes() == 0 {
            return shape.stored();
        }
        let digest = shape.digest();
        self.0.entry(digest).or_insert_with(|| shape.clone());
        StoredShape::Shared(digest)
    }

    pub(crate) fn load(&self, stored: StoredShape) -> Result<Shape, Error> {
        match stored {
            StoredShape::Shared(digest) if self.0.contains_key(&digest) => Ok(self.0[&digest].clone()),
            _ => Shape::from_stored(stored),
        }
    }
}
