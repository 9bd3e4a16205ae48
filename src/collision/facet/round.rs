//! A sphere or capsule against a triangle.

use super::super::general::Witness;
use super::super::manifold::highest;
use super::super::round::{self, CROSSING_DISTANCE};
use super::super::round_on_polytope::{covers_lowest_end, gap};
use super::super::{Manifold, Round};
use super::{Facet, Part, is_beyond};
use crate::math::Real;
use crate::tolerances::SAME_PATCH_COSINE;

impl Facet<'_> {
    #[inline]
    pub(super) fn collide_round(&self, round: &Round, margin: f32) -> Option<Manifold> {
        let core = &round.core;
        if self.plane.distance(core.start).lesser(self.plane.distance(core.end())) > round.radius + margin {
            return None;
        }
        let range = round.radius + margin;
        for (outward, corner) in self.sides() {
            if is_beyond(outward, outward.dot(core.start - corner).lesser(outward.dot(core.end() - corner)), range) {
                return None;
            }
        }
        let over = core.behind(self.sides());
        let on_face = || round.on_face(&self.plane, over?, margin);
        let pierces = |t: f32| self.plane.distance(core.at(t)) <= 0.0;
        if over.is_some_and(|over| covers_lowest_end(core, &self.plane, over) || pierces(over.0) || pierces(over.1)) {
            return on_face();
        }
        let (index, nearness) = highest((0..3).map(|index| -gap(core, &self.edge(index)).length_squared()));
        if -nearness > range * range {
            return None;
        }
        let edge = self.edge(index);
        let on_edge = round::collide(round, &Round { core: edge, radius: 0.0 }, margin)?;
        let part = match core.closest(&edge).1 {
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
