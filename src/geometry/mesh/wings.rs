//! Finds the neighbour across each edge, and how the surface bends there.
//!
//! A neighbour runs the edge the other way. Where several do, as where a wall stands on a floor, it is the first that
//! is met by turning about the edge out of the triangle's front: the one that bounds the same open space. The triangles
//! of an edge are sorted by angle, so that even thousands on one edge cost O(n log n).

use super::edges::{HalfEdge, HalfEdges};
use super::{Crease, Triangle, corners};
use crate::math::{DVec3, Real, Vec3};

/// A whole turn, in the units of [`pseudo_angle`].
const TURN: f64 = 4.0;
/// A triangle within this angle, about a tenth of a degree, is the other face of a two-sided sheet. It is met last,
/// whichever way rounding has tipped it.
const BACK_TO_BACK: f64 = 1e-3;

pub(super) fn attach(vertices: &[Vec3], half_edges: &HalfEdges, triangles: &mut [Triangle]) {
    let mut fan = Vec::new();
    for edge in half_edges.by_edge() {
        let (forward, backward) = edge.split_at(edge.partition_point(|half| !half.backward));
        for (seekers, candidates) in [(forward, backward), (backward, forward)] {
            match (seekers, candidates) {
                ([], _) | (_, []) => {}
                (_, [only]) => seekers.iter().for_each(|seeker| join(vertices, triangles, seeker, only)),
                _ => join_first_met(vertices, triangles, seekers, candidates, &mut fan),
            }
        }
    }
}

/// `fan` is scratch.
fn join_first_met(
    vertices: &[Vec3],
    triangles: &mut [Triangle],
    seekers: &[HalfEdge],
    candidates: &[HalfEdge],
    fan: &mut Vec<(f64, HalfEdge)>,
) {
    // Angles grow counter-clockwise about the seekers' direction of travel, which is out of their fronts.
    let [from, to, _] = from_side(triangles, &seekers[0]).map(|vertex| vertices[vertex as usize].widen());
    let axis = (to - from).normalize_or_zero();
    let zero = axis.perpendicular();
    let quarter = axis.cross(zero);
    let angle = |triangles: &[Triangle], half: &HalfEdge| {
        let spoke: DVec3 = vertices[from_side(triangles, half)[2] as usize].widen() - from;
        pseudo_angle(spoke.dot(zero), spoke.dot(quarter))
    };
    fan.clear();
    fan.extend(candidates.iter().map(|half| (angle(triangles, half), *half)));
    fan.sort_by(|a, b| a.0.total_cmp(&b.0));
    for seeker in seekers {
        let start = angle(triangles, seeker) + BACK_TO_BACK;
        let start = if start < TURN { start } else { start - TURN };
        let first = fan.partition_point(|&(angle, _)| angle < start) % fan.len();
        join(vertices, triangles, seeker, &fan[first].1);
    }
}

fn join(vertices: &[Vec3], triangles: &mut [Triangle], half: &HalfEdge, neighbour: &HalfEdge) {
    let [to, from, wing] = from_side(triangles, neighbour);
    let (triangle, side) = (&mut triangles[half.triangle as usize], usize::from(half.side));
    triangle.wings[side] = wing;
    triangle.creases[side] = Crease::of_edge(triangle.normal, corners(vertices, [from, to, wing]));
}

/// Where a half-edge starts, where it ends, and its triangle's far vertex.
fn from_side(triangles: &[Triangle], half: &HalfEdge) -> [u32; 3] {
    [0, 1, 2].map(|step| triangles[half.triangle as usize].vertices[(usize::from(half.side) + step) % 3])
}

/// Grows with the angle of `(x, y)`, by one for each quarter turn, and needs no trigonometry.
fn pseudo_angle(x: f64, y: f64) -> f64 {
    let cosine_like = x * (x.abs() + y.abs()).inverse_or_zero();
    if y < 0.0 { 3.0 + cosine_like } else { 1.0 - cosine_like }
}
