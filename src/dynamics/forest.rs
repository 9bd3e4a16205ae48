//! Union–find, for grouping the bodies that are linked.

/// The root of a slot's tree, in a forest in which a root is its own parent. It halves the path on the way.
#[inline]
pub(crate) fn find_root(parents: &mut [u32], mut slot: u32) -> u32 {
    while parents[slot as usize] != slot {
        parents[slot as usize] = parents[parents[slot as usize] as usize];
        slot = parents[slot as usize];
    }
    slot
}
