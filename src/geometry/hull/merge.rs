//! Joins nearly coplanar triangles into polygons, so that a hull rests on a whole face and not on half of one.
//!
//! A polygon grows by one triangle at a time, which removes one edge and no vertex. It is judged as a whole at each
//! step, so a curve cannot creep in by many small bends, and the surface is a valid hull throughout.

use std::collections::BTreeMap;

use super::face::{Face, area_vector};
use super::quickhull::Surface;
use super::sides;
use crate::math::DVec3;

/// The outlines of the faces: convex, and flat to within `tolerance`.
pub(super) fn polygons(surface: &Surface, tolerance: f64) -> Vec<Vec<u16>> {
    let area = |triangle: &[u16; 3]| area_vector(&surface.vertices, triangle).length_squared();
    let mut seeds = surface.triangles.clone();
    // Large triangles have the truest normals.
    seeds.sort_by(|a, b| area(b).total_cmp(&area(a)));
    let mut merger = Merger::new(surface, tolerance);
    seeds.into_iter().filter_map(|seed| merger.grow(seed)).collect()
}

struct Merger<'a> {
    vertices: &'a [DVec3],
    tolerance: f64,
    /// For each edge of each triangle that is in no polygon yet, that triangle's third vertex.
    free: BTreeMap<[u16; 2], u16>,
    /// How many edges meet at each vertex.
    degrees: Vec<u16>,
}

impl<'a> Merger<'a> {
    fn new(surface: &'a Surface, tolerance: f64) -> Self {
        let corners = surface.triangles.iter().flat_map(|&[a, b, c]| [([a, b], c), ([b, c], a), ([c, a], b)]);
        let free: BTreeMap<_, _> = corners.collect();
        let mut degrees = vec![0; surface.vertices.len()];
        for &vertex in free.values() {
            degrees[usize::from(vertex)] += 1;
        }
        Self { vertices: &surface.vertices, tolerance, free, degrees }
    }

    /// The polygon around `seed`, unless another has taken it.
    fn grow(&mut self, seed: [u16; 3]) -> Option<Vec<u16>> {
        self.claim(seed)?;
        let mut outline = seed.to_vec();
        // A triangle that was turned down may fit once the plane has settled, so go round until none does.
        let (mut side, mut refusals) = (0, 0);
        while refusals < outline.len() {
            if let Some(wider) = self.absorb(&outline, side) {
                (outline, refusals) = (wider, 0);
            } else {
                (side, refusals) = ((side + 1) % outline.len(), refusals + 1);
            }
        }
        Some(outline)
    }

    /// Takes the triangle across one side of the outline if it fits, and returns the outline with it.
    fn absorb(&mut self, outline: &[u16], side: usize) -> Option<Vec<u16>> {
        let (from, to) = (outline[side], outline[(side + 1) % outline.len()]);
        let &apex = self.free.get(&[to, from])?;
        let ends = [from, to].map(usize::from);
        if outline.contains(&apex) || ends.iter().any(|&end| self.degrees[end] <= 3) {
            return None;
        }
        let wider = [&outline[..=side], &[apex], &outline[side + 1..]].concat();
        Face::fit(self.vertices, &wider).filter(|face| face.warp() <= self.tolerance)?;
        self.claim([to, from, apex])?;
        for end in ends {
            self.degrees[end] -= 1;
        }
        Some(wider)
    }

    /// `None` if the triangle is already in a polygon.
    fn claim(&mut self, triangle: [u16; 3]) -> Option<()> {
        sides(&triangle).try_for_each(|side| self.free.remove(&side).map(drop))
    }
}
