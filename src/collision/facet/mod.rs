//! A convex shape against one triangle of a surface, which is solid only from its front.
//!
//! A triangle's edge or corner may push only in directions in which the surface falls away from it. In any other, a
//! neighbour is in the way and the contact would be a ghost, which trips bodies on a flat floor.

mod backing;
mod general;
mod outline;
mod polytope;
mod round;

pub(super) use self::outline::Outlines;
use super::patches::Guest;
use super::{Features, Manifold, Round, Segment, Solid};
use crate::geometry::{Crease, Plane, Surface};
use crate::lanes::{Quad, quad};
use crate::math::{DVec3, Real, Vec3, Vector};
use crate::tolerances::{BEND_COSINE, FAR_CORNER, HIDDEN_SLOPE};

/// A triangle, as seen from the guest's origin.
#[derive(Clone, Copy)]
pub(super) struct Facet<'a> {
    surface: &'a dyn Surface,
    pub triangle: u32,
    corners: [Vec3; 3],
    pub plane: Plane,
    /// A bit for each edge that the guest reaches over.
    straddled: u32,
}

#[derive(Clone, Copy)]
enum Part {
    Edge(usize),
    Corner(usize),
}

impl<'a> Facet<'a> {
    #[inline(always)]
    pub fn new(surface: &'a dyn Surface, triangle: u32, [a, b, c, normal]: [Vec3; 4], place: DVec3) -> Self {
        let (a, b, c) = (a.widen() - place, b.widen() - place, c.widen() - place);
        let is_far = a.length_squared() > FAR_CORNER * FAR_CORNER;
        let precise = if is_far { (b - a).cross(c - a).normalize_or_zero() } else { normal.widen() };
        let plane = Plane { normal, offset: precise.dot(a) as f32 };
        Self { surface, triangle, corners: [a.narrow(), b.narrow(), c.narrow()], plane, straddled: 0b111 }
    }

    /// Whether a guest may reach the triangle. It notes the edges that the guest reaches over.
    #[inline(always)]
    pub fn is_near(&mut self, guest: &Guest<'_>) -> bool {
        let is_near;
        (is_near, self.straddled) = match &guest.solid {
            Solid::Round(Round { core, radius }) => {
                self.straddled_edges(&[core.start, core.end()], radius + guest.margin)
            }
            Solid::Polytope(polytope) => self.straddled_edges(polytope.vertices, guest.margin),
            _ => (true, 0b111),
        };
        is_near
    }

    /// The guest must be [near](Self::is_near).
    #[inline(always)]
    pub fn collide(&self, guest: &Guest<'_>, features: &mut Features) -> Option<Manifold> {
        match &guest.solid {
            Solid::Round(round) => self.collide_round(round, guest.margin),
            Solid::Polytope(polytope) => self.collide_polytope(polytope, guest, features),
            _ => self.collide_general(guest, features),
        }
    }

    /// Whether a guest's lowest point, which is `depth` behind the plane, is at least as far inside every edge. Then
    /// the face is its shortest way out, whatever lies beyond them.
    #[inline(always)]
    fn is_squarely_under(&self, lowest: Vec3, depth: f32) -> bool {
        let inside =
            |(outward, corner): (Vec3, Vec3)| is_beyond(outward, outward.dot(corner - lowest), depth.greater(0.0));
        let [a, b, c] = self.sides();
        inside(a) & inside(b) & inside(c)
    }

    /// False if all points are further than `range` outside one edge or in front of the plane; and a bit for each edge
    /// that some of them reach over. The three sides and the plane take a lane each.
    #[inline(always)]
    fn straddled_edges(&self, points: &[Vec3], range: f32) -> (bool, u32) {
        let (zero, [a, b, c]) = (quad(), self.corners);
        let (from, normal) =
            (zero.vectors([a, b, c, self.plane.normal * self.plane.offset]), zero.vector(self.plane.normal));
        let sides = (zero.vectors([b, c, a, a]) - from).cross(normal);
        let outward = Vector::select(zero.below(zero.with([0.0, 0.0, 0.0, 1.0])), normal, sides);
        let (mut least, mut most) = (zero.constant(f32::INFINITY), zero.constant(f32::NEG_INFINITY));
        for &point in points {
            let outside = outward.dot(zero.vector(point) - from);
            (least, most) = (outside.lesser(least), outside.greater(most));
        }
        let is_beyond =
            zero.below(least) & (zero.constant(range * range) * outward.length_squared()).below(least * least);
        (zero.bits(is_beyond) == 0, zero.bits(!most.below(zero)) & 0b111)
    }

    /// Whether a part may push along `normal`.
    fn is_exposed(&self, part: Part, normal: Vec3) -> bool {
        let (Part::Edge(index) | Part::Corner(index)) = part;
        let from = self.surface.corners(self.triangle)[index];
        let falls_away = |to: Vec3| normal.dot(to - from) <= HIDDEN_SLOPE * (to - from).length();
        match part {
            Part::Edge(_) => self.surface.wing(self.triangle, index).is_none_or(falls_away),
            Part::Corner(_) => self.surface.all_neighbours(self.triangle, index, &falls_away),
        }
    }

    /// Whether a hidden part is met from round a sharp edge, where a guest reaches far behind this triangle's plane
    /// without entering the surface. A spike that has entered near the edge does not count, if the neighbour would
    /// ignore it. `lowest` is the guest's point that is furthest behind the plane.
    fn is_round_the_bend(&self, part: Part, normal: Vec3, guest: &Guest<'_>, lowest: Vec3) -> bool {
        let edges = match part {
            Part::Edge(index) => [index; 2],
            Part::Corner(index) => [index, (index + 2) % 3],
        };
        let has_entered = self.is_squarely_under(lowest, 0.0) && -self.plane.distance(lowest) < guest.margin;
        let is_bend = |edge: usize| {
            self.crease(edge) == Crease::Sharp && (!has_entered || self.neighbour_faces(edge, guest.centre))
        };
        normal.dot(self.plane.normal) < BEND_COSINE && edges.into_iter().any(is_bend)
    }

    /// Whether a point is in front of the neighbour across an edge.
    fn neighbour_faces(&self, edge: usize, point: Vec3) -> bool {
        self.neighbour_normal(edge).is_some_and(|normal| normal.dot(point - self.corners[edge]) >= 0.0)
    }

    /// The normal, of any length, of the neighbour across an edge.
    fn neighbour_normal(&self, edge: usize) -> Option<Vec3> {
        let from = self.surface.corners(self.triangle)[edge];
        self.surface.wing(self.triangle, edge).map(|wing| (wing - from).cross(self.edge(edge).span))
    }

    #[inline(always)]
    fn crease(&self, edge: usize) -> Crease {
        self.surface.crease(self.triangle, edge)
    }

    #[inline(always)]
    fn edge(&self, index: usize) -> Segment {
        Segment::between(self.corners[index], self.corners[(index + 1) % 3])
    }

    #[inline(always)]
    fn sides(&self) -> [(Vec3, Vec3); 3] {
        let ([a, b, c], normal) = (self.corners, self.plane.normal);
        [((b - a).cross(normal), a), ((c - b).cross(normal), b), ((a - c).cross(normal), c)]
    }
}

/// Whether a dot product with `direction`, which may have any length, stands for at least `distance` along it.
#[inline(always)]
fn is_beyond(direction: Vec3, product: f32, distance: f32) -> bool {
    (product >= 0.0) & (product * product >= distance * distance * direction.length_squared())
}
