//! The `materials` and `user_data` of a mesh's triangles or a heightfield's cells.

use samestep::TriangleTag;

use crate::scene::error::Fault;
use crate::scene::field::Field;

/// A place in the collider's `triangle_materials`.
pub(super) fn material(field: Field<'_>) -> Result<u16, Fault> {
    field.whole(u16::MAX.into()).map(|index| index as u16)
}

/// Pairs the two lists up. Where one is missing or shorter, it counts as zeros.
pub(super) fn zip(materials: &[u16], user_data: &[u32]) -> Vec<TriangleTag> {
    let tag = |index| TriangleTag {
        material: materials.get(index).copied().unwrap_or(0),
        user_data: user_data.get(index).copied().unwrap_or(0),
    };
    (0..materials.len().max(user_data.len())).map(tag).collect()
}
