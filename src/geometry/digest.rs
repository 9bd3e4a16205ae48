//! The name of a shape: BLAKE3 over its kind and its numbers.
//!
//! Numbers are little-endian, and text and lists are led by their length, so no two shapes share their bytes.

use crate::Digest;
use crate::math::Vec3;

/// Items hashed at a time. One by one, the calls cost more than the hashing.
const BATCH: usize = 512;

pub(super) struct Digester(blake3::Hasher);

impl Digester {
    pub fn new(kind: &str) -> Self {
        let mut digester = Self(blake3::Hasher::new());
        digester.list(kind.as_bytes(), |byte| [byte]);
        digester
    }

    pub fn numbers(&mut self, numbers: &[f32]) -> &mut Self {
        self.list(numbers, f32::to_le_bytes)
    }

    pub fn points(&mut self, points: &[Vec3]) -> &mut Self {
        self.list(points, |point| -> [u8; 12] { std::array::from_fn(|byte| point[byte / 4].to_le_bytes()[byte % 4]) })
    }

    /// Adds the digest of a part.
    pub fn part(&mut self, digest: &Digest) -> &mut Self {
        self.0.update(digest.as_bytes());
        self
    }

    pub fn list<T: Copy, const N: usize>(&mut self, items: &[T], bytes: impl Fn(T) -> [u8; N]) -> &mut Self {
        self.length(items.len());
        let mut buffer = [[0; N]; BATCH];
        for batch in items.chunks(BATCH) {
            buffer.iter_mut().zip(batch).for_each(|(room, &item)| *room = bytes(item));
            self.0.update(buffer[..batch.len()].as_flattened());
        }
        self
    }

    pub fn finish(&self) -> Digest {
        Digest::from_bytes(self.0.finalize().into())
    }

    fn length(&mut self, length: usize) {
        self.0.update(&(length as u64).to_le_bytes());
    }
}
