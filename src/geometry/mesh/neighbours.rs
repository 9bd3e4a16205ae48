//! For each vertex, the vertices that share an edge with it: ascending, each once, all in one array.

use super::edges::HalfEdges;

#[derive(Clone)]
pub(super) struct Neighbours {
    lists: Vec<u32>,
    /// Where each vertex's list starts, and then where the last one ends.
    starts: Vec<u32>,
}

impl Neighbours {
    pub fn new(vertex_count: usize, half_edges: &HalfEdges) -> Self {
        let links = || half_edges.by_edge().map(|edge| edge[0].ends).flat_map(|[low, high]| [[low, high], [high, low]]);
        let mut starts = vec![0; vertex_count + 1];
        for [vertex, _] in links() {
            starts[vertex as usize + 1] += 1;
        }
        for vertex in 0..vertex_count {
            starts[vertex + 1] += starts[vertex];
        }
        // Edges come in order of their ends, so each list fills in ascending order.
        let (mut lists, mut next) = (vec![0; starts[vertex_count] as usize], starts.clone());
        for [vertex, neighbour] in links() {
            lists[next[vertex as usize] as usize] = neighbour;
            next[vertex as usize] += 1;
        }
        Self { lists, starts }
    }

    pub fn heap_bytes(&self) -> usize {
        size_of_val(&self.lists[..]) + size_of_val(&self.starts[..])
    }

    #[inline]
    pub fn of(&self, vertex: u32) -> &[u32] {
        &self.lists[self.starts[vertex as usize] as usize..self.starts[vertex as usize + 1] as usize]
    }
}
