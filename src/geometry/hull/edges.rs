//! The edges of a hull, found from its outlines. Finding them proves that the faces close up like a sphere's.

use std::collections::BTreeMap;

use super::{require, sides};
use crate::error::Error;
use crate::geometry::Edge;

/// Each edge once, running from its lower vertex, in order of its vertices.
pub(super) fn pair_up(vertex_count: usize, outlines: &[&[u16]]) -> Result<Vec<Edge>, Error> {
    let mut owners = BTreeMap::new();
    let mut degrees = vec![0_u32; vertex_count];
    for (outline, face) in outlines.iter().zip(0_u16..) {
        for [from, to] in sides(outline) {
            require(usize::from(from) < vertex_count, "a face names a missing vertex")?;
            require(owners.insert([from, to], face).is_none(), "two faces run the same way along an edge")?;
            degrees[usize::from(from)] += 1;
        }
    }
    let mut edges = Vec::with_capacity(owners.len() / 2);
    for (&[from, to], &face) in &owners {
        let &twin = owners.get(&[to, from]).ok_or(Error::MalformedHull { reason: "it is not closed" })?;
        require(twin != face, "a face borders itself")?;
        if from < to {
            edges.push(Edge { vertices: [from, to], faces: [face, twin] });
        }
    }
    require(degrees.iter().all(|&degree| degree >= 3), "a vertex is in under three faces")?;
    require(vertex_count + outlines.len() == edges.len() + 2, "it breaks Euler's formula")?;
    Ok(edges)
}
