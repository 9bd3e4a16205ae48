//! The edges of a polytope against the three sides of a triangle, which take a lane each.

use super::super::Segment;
use super::super::manifold::highest;
use super::super::polytopes::EdgeAxis;
use crate::geometry::{Edge, Polytope};
use crate::lanes::{Quad, quad};
use crate::math::{Real, Vec3, Vector};
use crate::tolerances::PARALLEL_SINE;

#[derive(Default)]
pub(in crate::collision) struct Outlines {
    /// For each face, its normal's product with each side.
    facings: Vec<[f32; 4]>,
}

impl Outlines {
    /// The best axis across an edge of the hull and a side of the triangle, out of the hull, and which side that is. A
    /// side meets only the edges on the hull's outline as seen along it.
    #[inline(always)]
    pub(super) fn edges_axis(
        &mut self,
        hull: &Polytope<'_>,
        [a, b, c]: [Vec3; 3],
        front: Vec3,
    ) -> Option<(EdgeAxis, usize)> {
        let zero = quad();
        let sides = Segment::between(zero.vectors([a, b, c, c]), zero.vectors([b, c, a, a]));
        self.facings.resize(hull.planes.len(), [0.0; 4]);
        for (facing, plane) in self.facings.iter_mut().zip(hull.planes) {
            *facing = zero.vector(plane.normal).dot(sides.span).to_array();
        }
        let (facings, outward) = (&self.facings[..], sides.span.cross(zero.vector(front)));
        // Measuring from a near point of a side keeps precision, however long it is.
        let near = sides.at(sides.nearest(zero.vector(hull.vertices[0])));
        let parallel_squared = zero.constant(PARALLEL_SINE * PARALLEL_SINE) * sides.span.length_squared();

        let (mut best, mut normals, mut places) = (zero.constant(f32::NEG_INFINITY), Vector::splat(zero), zero);
        for (first, edges) in (0..).step_by(u64::BITS as usize).zip(hull.edges.chunks(u64::BITS as usize)) {
            // Which edges are on an outline is as good as random, so they are marked first and visited after.
            let mut marks = 0_u64;
            for edge in edges.iter().rev() {
                marks = marks << 1 | u64::from(zero.bits(outline(edge, facings, parallel_squared).0) != 0);
            }
            while let Some(edge) = edges.get(marks.trailing_zeros() as usize) {
                let (is_on_outline, [on_left, on_right]) = outline(edge, facings, parallel_squared);
                let face = |side: usize| zero.vector(hull.planes[usize::from(edge.faces[side])].normal);
                // The blend of the two normals that is at right angles to the side.
                let direction = face(0) * on_right.magnitude() + face(1) * on_left.magnitude();
                let scale = direction.length().inverse_or_zero();
                let normal = direction * scale;
                let separation = normal.dot(near - zero.vector(hull.vertices[usize::from(edge.vertices[0])]));
                let wins =
                    is_on_outline & direction.dot(outward).below(zero) & zero.below(scale) & best.below(separation);
                let place = zero.constant((first + marks.trailing_zeros() as i32) as f32);
                (best, places) = (Real::select(wins, separation, best), Real::select(wins, place, places));
                normals = Vector::select(wins, normal, normals);
                marks &= marks - 1;
            }
        }
        let (side, separation) = highest(best.to_array().into_iter().take(3));
        let normal = Vec3::new(normals.x.to_array()[side], normals.y.to_array()[side], normals.z.to_array()[side]);
        let edge = Segment::of_edge(hull, &hull.edges[places.to_array()[side] as usize]);
        (separation > f32::NEG_INFINITY).then_some((EdgeAxis { normal, separation, edge }, side))
    }
}

/// The lanes in which an edge is on the outline, and the facings of its two faces.
#[inline(always)]
fn outline<Q: Quad>(edge: &Edge, facings: &[[f32; 4]], parallel_squared: Q) -> (Q::Mask, [Q; 2]) {
    let facing = |side: usize| parallel_squared.with(facings[usize::from(edge.faces[side])]);
    let (left, right) = (facing(0), facing(1));
    (
        (left * right).below(left.constant(0.0)) & !((left - right) * (left - right)).below(parallel_squared),
        [left, right],
    )
}
