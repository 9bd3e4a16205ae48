//! The name of a shape: BLAKE3 over its kind and its numbers.
//!
//! Numbers are little-endian, and text and lists are led by their length, so no two shapes share their bytes.

use crate::math::Vec3;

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
        self.length(points.len());
        for point in points {
            self.0.update(point.to_array().map(f32::to_le_bytes).as_flattened());
        }
        self
    }

    pub fn list<T: Copy, const N: usize>(&mut self, items: &[T], bytes: impl Fn(T) -> [u8; N]) -> &mut Self {
        self.length(items.len());
        for &item in items {
            self.0.update(&bytes(item));
        }
        self
    }

    pub fn finish(&self) -> [u8; 32] {
        self.0.finalize().into()
    }

    fn length(&mut self, length: usize) {
        self.0.update(&(length as u64).to_le_bytes());
    }
}
