//! BLAKE3 digests of values, over the same canonical bytes in which snapshots store them.

use std::fmt;

use postcard::ser_flavors::Flavor;
use serde::{Deserialize, Serialize, Serializer};

/// A BLAKE3 hash of a body or of a whole world. It prints as 64 hexadecimal digits, or as many as a precision asks.
///
/// ```
/// let hash = samestep::World::new().hash();
/// assert_eq!(hash.to_string().parse(), Ok(hash));
/// assert!(format!("{hash:.16}").parse::<samestep::Digest>().is_err());
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Digest([u8; 32]);

impl Digest {
    /// The hash's bytes. Any few of them make a shorter hash.
    pub const fn as_bytes(&self) -> &[u8; 32] {
        &self.0
    }

    /// The hash that has these bytes.
    pub const fn from_bytes(bytes: [u8; 32]) -> Self {
        Self(bytes)
    }

    /// The digest of a value that is usually under a kilobyte.
    pub(crate) fn of(value: &(impl Serialize + ?Sized)) -> Self {
        Self::buffered::<1024>(value)
    }

    /// The digest of a value, hashed `N` bytes at a time. BLAKE3 is fastest on 16 KB and more.
    pub(crate) fn buffered<const N: usize>(value: &(impl Serialize + ?Sized)) -> Self {
        let mut buffer = [0; N];
        let stream = Stream { hasher: blake3::Hasher::new(), buffer: &mut buffer, filled: 0 };
        postcard::serialize_with_flavor(value, stream).expect("the engine's types have known lengths")
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&blake3::Hash::from_bytes(self.0).to_hex())
    }
}

impl fmt::Debug for Digest {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

/// A value that adds nothing to a hash when it is missing. So a new part of some objects changes no other's hash.
#[derive(PartialEq)]
pub(crate) struct IfAny<T>(pub Option<T>);

impl<T: Serialize> Serialize for IfAny<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match &self.0 {
            Some(value) => value.serialize(serializer),
            None => serializer.serialize_unit(),
        }
    }
}

/// The digest of a set, which follows insertions and removals in any order.
#[derive(Clone, Copy, Default, PartialEq, Serialize)]
pub(crate) struct DigestSum([u64; 4]);

impl DigestSum {
    pub fn add(&mut self, digest: &Digest) {
        self.combine(digest, u64::wrapping_add);
    }

    pub fn subtract(&mut self, digest: &Digest) {
        self.combine(digest, u64::wrapping_sub);
    }

    fn combine(&mut self, digest: &Digest, operation: fn(u64, u64) -> u64) {
        for (sum, word) in self.0.iter_mut().zip(digest.0.as_chunks().0) {
            *sum = operation(*sum, u64::from_le_bytes(*word));
        }
    }
}

struct Stream<'a, const N: usize> {
    hasher: blake3::Hasher,
    buffer: &'a mut [u8; N],
    filled: usize,
}

impl<const N: usize> Stream<'_, N> {
    #[cold]
    fn spill(&mut self, mut bytes: &[u8]) {
        while let Some((fitting, rest)) = bytes.split_at_checked(N - self.filled) {
            self.buffer[self.filled..].copy_from_slice(fitting);
            self.hasher.update(self.buffer);
            (self.filled, bytes) = (0, rest);
        }
        self.buffer[..bytes.len()].copy_from_slice(bytes);
        self.filled = bytes.len();
    }
}

impl<const N: usize> Flavor for Stream<'_, N> {
    type Output = Digest;

    #[inline(always)]
    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        self.try_extend(&[byte])
    }

    #[inline(always)]
    fn try_extend(&mut self, bytes: &[u8]) -> postcard::Result<()> {
        match self.buffer.get_mut(self.filled..self.filled + bytes.len()) {
            Some(room) => {
                room.copy_from_slice(bytes);
                self.filled += bytes.len();
            }
            None => self.spill(bytes),
        }
        Ok(())
    }

    fn finalize(mut self) -> postcard::Result<Digest> {
        Ok(Digest(self.hasher.update(&self.buffer[..self.filled]).finalize().into()))
    }
}
