//! Drops the vertices that only rounding has lifted off a face or an edge, and with them the slivers they cause.
//!
//! No dropped vertex ends up more than twice the tolerance outside the hull of the rest. That is the true distance:
//! the height over the faces' planes would let the tip of a needle go.

use super::distance::distance_to_hull;
use crate::math::{DVec3, Vec3};

/// The vertices that stand out from the hull of the others, in their order.
pub(super) fn corners(vertices: &[DVec3], tolerance: f64) -> Vec<Vec3> {
    let prominence = |vertex: usize, kept: &[bool]| {
        let others = (0..vertices.len()).filter(|&other| kept[other] && other != vertex);
        distance_to_hull(vertices[vertex], others.map(|other| vertices[other]))
    };
    let mut kept = vec![true; vertices.len()];
    let mut doubtful: Vec<_> = (0..vertices.len()).map(|vertex| (vertex, prominence(vertex, &kept))).collect();
    doubtful.retain(|&(_, height)| height <= tolerance);
    // The flattest go first, so that a true corner outlasts the points that crowd it.
    doubtful.sort_by(|a, b| a.1.total_cmp(&b.1));
    for &(vertex, _) in &doubtful {
        kept[vertex] = prominence(vertex, &kept) > tolerance;
    }
    // On a fine curve, losses that are each within the tolerance add up.
    for &(vertex, _) in doubtful.iter().rev() {
        kept[vertex] = kept[vertex] || prominence(vertex, &kept) > 2.0 * tolerance;
    }
    vertices.iter().zip(kept).filter(|&(_, kept)| kept).map(|(vertex, _)| vertex.narrow()).collect()
}
