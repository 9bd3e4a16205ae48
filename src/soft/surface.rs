//! What follows from a soft body's triangles.

use std::collections::BTreeMap;

use crate::Error;
use crate::math::Vec3;

/// In m³. A surface round less is two sheets back to back, and holds no pressure.
const LEAST_VOLUME: f64 = 1e-10;

/// Leaves for each particle its third of each of its triangles, as an area along the normal. On a closed surface that
/// is also the gradient of the volume.
#[inline]
pub(crate) fn area_vectors(triangles: &[[u32; 3]], positions: &[Vec3], areas: &mut Vec<Vec3>) {
    areas.clear();
    areas.resize(positions.len(), Vec3::ZERO);
    for triangle in triangles {
        let [a, b, c] = triangle.map(|corner| positions[corner as usize]);
        let third = (b - a).cross(c - a) * (1.0 / 6.0);
        triangle.iter().for_each(|&corner| areas[corner as usize] += third);
    }
}

/// For each side of a triangle, with its lower particle first: the far corners of the triangles that run along it, and
/// of those that run against it.
pub(super) fn wings(triangles: &[[u32; 3]]) -> BTreeMap<[u32; 2], [Vec<u32>; 2]> {
    let mut wings: BTreeMap<_, [Vec<u32>; 2]> = BTreeMap::new();
    for [from, to, far] in triangles.iter().flat_map(|&[a, b, c]| [[a, b, c], [b, c, a], [c, a, b]]) {
        wings.entry([from.min(to), from.max(to)]).or_default()[usize::from(from > to)].push(far);
    }
    wings
}

/// In m³, and negative if the surface is inside out.
pub(super) fn enclosed_volume(triangles: &[[u32; 3]], positions: &[Vec3]) -> Result<f32, Error> {
    if let Some((&particles, _)) = wings(triangles).iter().find(|(_, [along, against])| along.len() != against.len()) {
        return Err(Error::NotClosed { edge: Some(particles) });
    }
    let volume = triangles.iter().fold(0.0, |sum, triangle| {
        let [a, b, c] = triangle.map(|corner| positions[corner as usize].widen());
        sum + a.dot(b.cross(c)) / 6.0
    });
    if volume.abs() > LEAST_VOLUME { Ok(volume as f32) } else { Err(Error::NotClosed { edge: None }) }
}
