//! The sides of all triangles, sorted so that those on one edge lie together.

use crate::runs::counts_to_starts;

/// One side of one triangle.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct HalfEdge {
    /// The lower vertex, then the higher.
    pub ends: [u32; 2],
    /// Whether the triangle runs from the higher to the lower.
    pub backward: bool,
    pub triangle: u32,
    pub side: u8,
}

pub(super) struct HalfEdges(Vec<HalfEdge>);

impl HalfEdges {
    pub fn new(vertex_count: usize, triangles: &[[u32; 3]]) -> Self {
        let half_edges = triangles.iter().zip(0..).flat_map(|(&[a, b, c], triangle)| {
            [(0, a, b), (1, b, c), (2, c, a)].map(|(side, from, to)| HalfEdge {
                ends: [from.min(to), from.max(to)],
                backward: to < from,
                triangle,
                side,
            })
        });
        // A counting sort by the lower vertex leaves short runs.
        let mut starts = vec![0_u32; vertex_count];
        half_edges.clone().for_each(|half| starts[half.ends[0] as usize] += 1);
        let mut all = vec![HalfEdge::default(); counts_to_starts(&mut starts) as usize];
        half_edges.for_each(|half| {
            let start = &mut starts[half.ends[0] as usize];
            all[*start as usize] = half;
            *start += 1;
        });
        // No two are equal, so there is only one sorted order.
        all.chunk_by_mut(|a, b| a.ends[0] == b.ends[0]).for_each(<[_]>::sort_unstable);
        Self(all)
    }

    /// The half-edges of each edge, forward ones first. Edges come in order of their ends.
    pub fn by_edge(&self) -> impl Iterator<Item = &[HalfEdge]> {
        self.0.chunk_by(|a, b| a.ends == b.ends)
    }
}
