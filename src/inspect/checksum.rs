//! A quick hash of a value, for checks that run on every tick.
//!
//! Each number goes straight into one round of Yann Collet's XXH64. Laying the numbers out as bytes first, as a
//! [`Digest`](crate::Digest) does, takes longer than hashing them.

use serde::Serialize;

use super::walk::{Leaf, Visitor, Walk};

const PRIMES: [u64; 3] = [0x9e37_79b1_85eb_ca87, 0xc2b2_ae3d_27d4_eb4f, 0x1656_67b1_9e37_79f9];

/// A 64-bit hash of a value, which is the same on every platform. A change to any one number always changes it. It is
/// no defence against forgery, and a `HashMap` enters it in its own, unrepeatable order.
///
/// ```
/// use samestep::inspect::checksum;
///
/// assert_ne!(checksum(&("score", 0.0_f32)), checksum(&("score", -0.0_f32)));
/// ```
pub fn checksum(value: &(impl Serialize + ?Sized)) -> u64 {
    let mut walk = Walk(Mixer([PRIMES[1], PRIMES[2]]));
    let is_whole = value.serialize(&mut walk).is_ok();
    walk.0.mix(is_whole.into());
    let [a, b] = walk.0.0;
    let hash = a.wrapping_add(b.rotate_left(27));
    let hash = (hash ^ (hash >> 33)).wrapping_mul(PRIMES[1]);
    let hash = (hash ^ (hash >> 29)).wrapping_mul(PRIMES[2]);
    hash ^ (hash >> 32)
}

/// Two sums that take the words in turn, so that the processor works on both at once.
struct Mixer([u64; 2]);

impl Mixer {
    #[inline(always)]
    fn mix(&mut self, word: u64) {
        let [a, b] = self.0;
        self.0 = [b, a.wrapping_add(word.wrapping_mul(PRIMES[1])).rotate_left(31).wrapping_mul(PRIMES[0])];
    }

    fn mix_bytes(&mut self, bytes: &[u8]) {
        self.mix(bytes.len() as u64);
        let (words, rest) = bytes.as_chunks();
        words.iter().for_each(|&word| self.mix(u64::from_le_bytes(word)));
        if !rest.is_empty() {
            self.mix(rest.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte)));
        }
    }
}

impl Visitor for Mixer {
    #[inline(always)]
    fn leaf(&mut self, leaf: Leaf<'_>) {
        match leaf {
            Leaf::Bool(flag) | Leaf::IsSome(flag) => self.mix(flag.into()),
            Leaf::Signed(number) => self.mix(number as u64),
            Leaf::Unsigned(number) => self.mix(number),
            Leaf::WideSigned(number) => self.mix_bytes(&number.to_le_bytes()),
            Leaf::WideUnsigned(number) => self.mix_bytes(&number.to_le_bytes()),
            Leaf::F32(number) => self.mix(number.to_bits().into()),
            Leaf::F64(number) => self.mix(number.to_bits()),
            Leaf::Text(text) => self.mix_bytes(text.as_bytes()),
            Leaf::Bytes(bytes) => self.mix_bytes(bytes),
            Leaf::Variant(index, _) => self.mix(index.into()),
            Leaf::Length(length) => self.mix(length as u64),
        }
    }
}
