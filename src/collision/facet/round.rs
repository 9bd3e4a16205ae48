//! A sphere or capsule against a triangle.

use super::super::general::Witness;
use super::super::manifold::highest;
use super::super::round::{self, CROSSING_DISTANCE};
use super::super::round_on_polytope::covers_lowest_end;
use super::super::{Manifold, Round, Segment};
use super::{Facet, Part};
use crate::lanes::{Quad, quad};
use crate::tolerances::SAME_PATCH_COSINE;

impl Facet<'_> {
    #[inline(always)]
    pub(super) fn collide_round(&self, round: &Round, margin: f32) -> Option<Manifold> {
        let (core, range) = (&round.core, round.radius + margin);
        let over = core.behind(self.sides());
        let on_face = || round.on_face(&self.plane, over?, margin);
        let pierces = |t: f32| self.plane.distance(core.at(t)) <= 0.0;
        if over.is_some_and(|over| covers_lowest_end(core, &self.plane, over) || pierces(over.0) || pierces(over.1)) {
            return on_face();
        }
        let (zero, [a, b, c]) = (quad(), self.corners);
        let edges = Segment::between(zero.vectors([a, b, c, a]), zero.vectors([b, c, a, b]));
        let cores = Segment { start: zero.vector(core.start), span: zero.vector(core.span) };
        let (on_core, on_edges) =
            if round.is_sphere() { (zero, edges.nearest(cores.start)) } else { cores.closest_lanes(&edges) };
        let nearness = -(cores.at(on_core) - edges.at(on_edges)).length_squared();
        let (index, nearness) = highest(nearness.to_array().into_iter().take(3));
        if -nearness > range * range {
            return None;
        }
        let (edge, nearest) = (self.edge(index), (on_core.to_array()[index], on_edges.to_array()[index]));
        let on_edge = round::collide_at(round, &Round { core: edge, radius: 0.0 }, nearest, margin)?;
        let part = match nearest.1 {
            0.0 => Part::Corner(index),
            1.0 => Part::Corner((index + 1) % 3),
            _ => Part::Edge(index),
        };
        let crosses = -nearness <= CROSSING_DISTANCE * CROSSING_DISTANCE;
        if crosses || on_edge.normal.dot(self.plane.normal) > SAME_PATCH_COSINE {
            match on_face() {
                // Rounding can leave a point that is right over an edge outside both of its triangles.
                None => self.is_exposed(part, on_edge.normal).then_some(on_edge),
                // The end of a steep capsule, just past a ridge, is lower than all of it that is over the face.
                Some(face) if !crosses && self.is_exposed(part, on_edge.normal) => {
                    let (deepest, _) = highest(on_edge.points().iter().map(|point| -point.separation));
                    Witness { normal: on_edge.normal, point: on_edge.points()[deepest] }.complete(Some(face))
                }
                face => face,
            }
        } else if self.is_exposed(part, on_edge.normal) {
            Some(on_edge)
        } else {
            on_face()
        }
    }
}
