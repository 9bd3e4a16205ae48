//! Lists that are sorted into runs of equal keys.

use std::mem;
use std::ops::Add;

/// Turns the length of each run into its start, for a counting sort, and returns their sum.
#[inline]
pub(crate) fn counts_to_starts<T: Copy + Default + Add<Output = T>>(counts: &mut [T]) -> T {
    counts.iter_mut().fold(T::default(), |before, count| before + mem::replace(count, before))
}

/// The values of one key, among ascending pairs.
#[inline]
pub(crate) fn run_of(key: u32, pairs: &[(u32, u32)]) -> impl Iterator<Item = u32> {
    let rest = &pairs[pairs.partition_point(|&(other, _)| other < key)..];
    rest.iter().take_while(move |&&(other, _)| other == key).map(|&(_, value)| value)
}
