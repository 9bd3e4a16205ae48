//! A sphere or capsule against a box or hull.
//!
//! While the core is outside, its closest points give the normal. Once it is inside, the separating-axis test does.

use super::clip::sides;
use super::manifold::highest;
use super::polytopes::silhouette_axis;
use super::round::{self, CROSSING_DISTANCE};
use super::segment::Stretch;
use super::{Manifold, Round, Segment};
use crate::geometry::{Block, Plane, Polytope};
use crate::math::{Real, Vec3};
use crate::tolerances::{EDGE_PREFERENCE, SAME_PATCH_COSINE};

pub(super) fn collide(round: &Round, base: &Polytope<'_>, margin: f32) -> Option<Manifold> {
    let core = &round.core;
    let height_over = |plane: &Plane| plane.distance(core.start).lesser(plane.distance(core.end()));
    let (face, height) = highest(base.planes.iter().map(height_over));
    if height > round.radius + margin {
        return None;
    }
    let plane = &base.planes[face];
    let over = core.behind(sides(base, face));
    let on_face = || round.on_face(plane, over?, margin);
    if over.is_some_and(|over| covers_lowest_end(core, plane, over)) && height > 0.0 {
        return on_face();
    }
    let pierces = height <= 0.0
        && core.behind(base.planes.iter().map(|plane| (plane.normal, plane.normal * plane.offset))).is_some();
    if !pierces {
        let edges = base.edges.iter().map(|edge| Segment::of_edge(base, edge));
        let (nearest, nearness) = highest(edges.map(|edge| -gap(core, &edge).length_squared()));
        if -nearness > CROSSING_DISTANCE * CROSSING_DISTANCE {
            let edge = Round { core: Segment::of_edge(base, &base.edges[nearest]), radius: 0.0 };
            let on_edge = round::collide(round, &edge, margin)?;
            let flat = on_edge.normal.dot(plane.normal) > SAME_PATCH_COSINE;
            return flat.then(on_face).flatten().or(Some(on_edge));
        }
    }
    match silhouette_axis(base, core, |_, _| true) {
        Some(axis) if axis.separation > height + EDGE_PREFERENCE || over.is_none() => {
            let centre = core.at(core.closest(&axis.edge).0);
            Manifold::within(margin, axis.normal, [round.point(centre, axis.normal, axis.separation)])
        }
        _ => on_face().or_else(|| round.on_face(plane, Stretch(0.0, 1.0), margin)),
    }
}

/// The same for the box from `min` to `max`, whose closest point needs no search over edges.
#[inline(always)]
pub(super) fn collide_block(round: &Round, min: Vec3, max: Vec3, margin: f32) -> Option<Manifold> {
    let core = &round.core;
    let outside = |t: f32| core.at(t) - core.at(t).max(min).min(max);
    let t = if round.is_sphere() { 0.0 } else { nearest_to_block(core, min, max, outside) };
    let (gap, range) = (outside(t), round.radius + margin);
    if gap.length_squared() > range * range {
        return None;
    }
    let distance = gap.length();
    if distance <= CROSSING_DISTANCE {
        return collide(round, &Block::new(min, max).polytope(), margin);
    }
    let normal = gap / distance;
    let single = || Manifold::within(margin, normal, [round.point(core.at(t), normal, distance)]);
    if round.is_sphere() {
        let is_face = gap.to_array().into_iter().filter(|&part| part != 0.0).count() == 1;
        return single().map(|manifold| Manifold { is_face, ..manifold });
    }
    let axes = [Vec3::X, Vec3::Y, Vec3::Z];
    let corner = Vec3::new(pick(normal.x, min.x, max.x), pick(normal.y, min.y, max.y), pick(normal.z, min.z, max.z));
    let (axis, cosine) = highest(normal.abs().to_array());
    if cosine > SAME_PATCH_COSINE {
        let normal = axes[axis] * pick(normal[axis], -1.0, 1.0);
        let (u, v) = (axes[(axis + 1) % 3], axes[(axis + 2) % 3]);
        let over = core.behind([(u, max), (-u, min), (v, max), (-v, min)]);
        let face = Plane { normal, offset: normal.dot(corner) };
        return over.and_then(|over| round.on_face(&face, over, margin)).or_else(single);
    }
    // Nearest to an edge, or to a corner and so to the end of one. A capsule may lie along it.
    let (axis, _) = highest((-normal.abs()).to_array());
    let (mut start, mut end) = (corner, corner);
    let near = core.span.length() + range;
    (start[axis], end[axis]) = (min[axis].greater(core.start[axis] - near), max[axis].lesser(core.start[axis] + near));
    round::collide(round, &Round { core: Segment::between(start, end), radius: 0.0 }, margin)
}

#[inline(always)]
fn pick(sign: f32, negative: f32, positive: f32) -> f32 {
    if sign < 0.0 { negative } else { positive }
}

/// The slope of the squared distance along the core rises in straight pieces, which meet where the core crosses the
/// box's planes. This finds the piece in which the slope is zero.
#[inline(always)]
fn nearest_to_block(core: &Segment, min: Vec3, max: Vec3, outside: impl Fn(f32) -> Vec3) -> f32 {
    let sample = |t: f32| (t, outside(t).dot(core.span));
    let (mut low, mut high) = (sample(0.0), sample(1.0));
    if low.1 >= 0.0 || high.1 <= 0.0 {
        return if low.1 >= 0.0 { 0.0 } else { 1.0 };
    }
    for axis in 0..3 {
        for bound in [min[axis], max[axis]] {
            let t = (bound - core.start[axis]) / core.span[axis];
            if low.0 < t && t < high.0 {
                let next = sample(t);
                *(if next.1 < 0.0 { &mut low } else { &mut high }) = next;
            }
        }
    }
    low.0 + (high.0 - low.0) * (low.1 / (low.1 - high.1))
}

/// Whether the end of the core that is nearest to a face lies over it, which makes that face the nearest feature.
#[inline(always)]
pub(super) fn covers_lowest_end(core: &Segment, face: &Plane, over: Stretch) -> bool {
    let rise = face.normal.dot(core.span);
    (rise >= 0.0 && over.0 == 0.0) || (rise <= 0.0 && over.1 == 1.0)
}

/// The shortest vector from `edge` to `core`.
#[inline(always)]
fn gap(core: &Segment, edge: &Segment) -> Vec3 {
    let (on_core, on_edge) = core.closest(edge);
    core.at(on_core) - edge.at(on_edge)
}
