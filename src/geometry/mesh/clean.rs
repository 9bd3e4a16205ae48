//! Drops degenerate triangles, welds vertices that are at one place, and drops those that no triangle uses.
//!
//! Nothing moves and what stays keeps its order, so cleaning a clean mesh changes nothing. Welding within a distance
//! would not have that property.

use super::corners;
use crate::error::Error;
use crate::geometry::limits::{MIN_TRIANGLE_ASPECT, MIN_TRIANGLE_HEIGHT};
use crate::math::{Real, Vec3};

pub(super) struct Cleaned {
    pub vertices: Vec<Vec3>,
    pub triangles: Vec<[u32; 3]>,
    /// The places in the input of the degenerate triangles.
    pub dropped: Vec<u32>,
}

pub(super) fn clean(mut vertices: Vec<Vec3>, triangles: Vec<[u32; 3]>) -> Result<Cleaned, Error> {
    // Adding +0 turns -0 into +0 and changes nothing else, so equal places have equal bits.
    vertices.iter_mut().for_each(|vertex| *vertex += Vec3::ZERO);
    let (count, originals) = (vertices.len() as u32, first_at_same_place(&vertices));
    let (mut kept, mut dropped) = (Vec::with_capacity(triangles.len()), Vec::new());
    for (indices, triangle) in triangles.into_iter().zip(0..) {
        if let Some(&index) = indices.iter().find(|&&index| index >= count) {
            return Err(Error::IndexOutOfRange { triangle, index, vertices: count });
        } else if is_degenerate(corners(&vertices, indices)) {
            dropped.push(triangle);
        } else {
            kept.push(indices.map(|index| originals[index as usize]));
        }
    }
    if kept.is_empty() {
        return Err(Error::EmptyMesh);
    }
    let vertices = without_unused(&vertices, kept.as_flattened_mut());
    Ok(Cleaned { vertices, triangles: kept, dropped })
}

/// For each vertex, the first that has its coordinates.
fn first_at_same_place(vertices: &[Vec3]) -> Vec<u32> {
    let mut places: Vec<_> = vertices.iter().map(|vertex| vertex.to_array().map(f32::to_bits)).zip(0_u32..).collect();
    // No two entries are equal, so there is only one sorted order.
    places.sort_unstable();
    let mut originals = vec![0; vertices.len()];
    for copies in places.chunk_by(|a, b| a.0 == b.0) {
        for &(_, vertex) in copies {
            originals[vertex as usize] = copies[0].1;
        }
    }
    originals
}

fn is_degenerate(corners: [Vec3; 3]) -> bool {
    let [a, b, c] = corners.map(Vec3::widen);
    let longest = [b - a, c - b, a - c].map(|side| side.length_squared()).into_iter().fold(0.0, Real::greater).root();
    let twice_area = (b - a).cross(c - a).length();
    twice_area <= longest * MIN_TRIANGLE_HEIGHT.greater(longest * MIN_TRIANGLE_ASPECT)
}

/// Returns the vertices that `indices` name, and renumbers `indices` to match.
fn without_unused(vertices: &[Vec3], indices: &mut [u32]) -> Vec<Vec3> {
    let mut used = vec![false; vertices.len()];
    for &index in &*indices {
        used[index as usize] = true;
    }
    let (mut kept, mut numbers) = (Vec::new(), Vec::with_capacity(vertices.len()));
    for (&vertex, used) in vertices.iter().zip(used) {
        numbers.push(kept.len() as u32);
        kept.extend(used.then_some(vertex));
    }
    for index in indices {
        *index = numbers[*index as usize];
    }
    kept
}
