//! The sides of all triangles, sorted so that those on one edge lie together.

/// One side of one triangle.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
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
    pub fn new(triangles: &[[u32; 3]]) -> Self {
        let mut all = Vec::with_capacity(3 * triangles.len());
        for (&[a, b, c], triangle) in triangles.iter().zip(0..) {
            for (side, from, to) in [(0, a, b), (1, b, c), (2, c, a)] {
                all.push(HalfEdge { ends: [from.min(to), from.max(to)], backward: to < from, triangle, side });
            }
        }
        // No two are equal, so there is only one sorted order.
        all.sort_unstable();
        Self(all)
    }

    /// The half-edges of each edge, forward ones first. Edges come in order of their ends.
    pub fn by_edge(&self) -> impl Iterator<Item = &[HalfEdge]> {
        self.0.chunk_by(|a, b| a.ends == b.ends)
    }
}
